"""A player who clicks on everything twice."""

import pygame
import pytest

from game.play.puzzles.kinds import find_level
from game.ui.puzzles.options import PuzzleOptions
from tests.support.player import DesktopPlayer
from tests.support.puzzle_player import PuzzlePlayer


@pytest.fixture
def desktop(tmp_path):
    player = DesktopPlayer(tmp_path)
    yield player
    player.leave()


def twice(player, *labels):
    for label in labels:
        player.double_click(player.along(label))


def test_the_second_click_neither_shuts_a_menu_nor_draws_behind_it_but_steps_again(desktop):
    twice(desktop, "Help", "About")
    twice(desktop, desktop.dialog.buttons()[-1].name)
    assert not desktop.gui.covered and not desktop.alive()
    desktop.click_cells((5, 5), (5, 6), (5, 7))
    twice(desktop, "Step")
    assert desktop.world.generation == 2


def test_the_lesson_picks_a_cell_once_and_skips_no_answer(desktop):
    twice(desktop, "Help", "Learn")
    desktop.double_click(desktop.app.shell.view.camera.rect_of((4, 7, 1, 1)).center)
    twice(desktop, "Check")
    assert any(text.startswith("Right!") for text in desktop.texts())


def test_a_click_made_while_the_puzzles_open_does_not_land_on_back(desktop):
    desktop.click("Puzzles")
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        desktop.send(kind, pos=desktop.pointer, button=1, touch=False, clicks=1)
    assert desktop.control("Back").rect.collidepoint(desktop.pointer) and "Keep still" in desktop.texts()
    desktop.click("Back")
    assert desktop.app.shell is desktop.desktop


def test_a_quest_shows_its_verdict_and_one_hint(tmp_path):
    player = PuzzlePlayer(tmp_path, PuzzleOptions())
    twice(player, "Blink")
    assert not player.round.drawing and not player.round.refusal
    player.double_click(player.at(5, 5))
    twice(player, "Hint", "Run")
    player.wait(2, rate=4)
    assert player.round.drawing == {(5, 5)} and player.round.decided
    assert player.round.hint_shown and not player.round.answer_shown
    player.leave()


def test_a_glider_is_placed_and_fired_and_then_quick_taps_turn_it(tmp_path):
    level = find_level("About turn")
    player = PuzzlePlayer(tmp_path, PuzzleOptions(start=level))
    cell = level.zones[0].rows[1], level.zones[0].columns[1]
    player.tap(*cell)
    placed = player.shots
    player.click("Undo")
    player.double_click(player.at(*cell))
    assert player.shots == placed
    player.double_click(player.at(*cell))
    assert player.shots[0].heading.value == tuple(-each for each in placed[0].heading.value)
    twice(player, "Fire")
    assert player.round.playhead.running
    player.leave()


def test_no_tooltip_covers_the_verdict_while_the_pointer_stays_on_run(tmp_path):
    player = PuzzlePlayer(tmp_path, PuzzleOptions(start=find_level("Stop this stream")))
    player.click("Run")
    player.wait(8, rate=4)
    heading = next(each for each in player.gui.top.controls if "It fails" in str(each.render_key()))
    strip = slice(heading.rect.top, player.control("Replay").rect.top)
    told, run = player.screen()[strip], player.pointer
    player.move((640, 300))
    assert (player.screen()[strip] == told).all()
    player.move(run)
    player.wait(1, rate=4)
    assert (player.screen()[strip] != told).any()
    player.leave()
