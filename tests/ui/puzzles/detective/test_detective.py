"""Detective through the interface."""

from dataclasses import replace

import pygame
import pytest

from game.common.geometry import Area
from game.play.puzzles.detective.level import bundled_levels
from game.play.puzzles.scores import Scores, Win
from game.play.storage.folders import Folders
from game.ui.puzzles.options import PuzzleOptions
from tests.support.desktop_session import eventually
from tests.support.player import fake_services
from tests.support.pseudo_language import PSEUDO, checking_text
from tests.support.puzzle_player import PuzzlePlayer

LEVELS = bundled_levels()


class Detective(PuzzlePlayer):
    def __init__(self, home, number=None, **options):
        super().__init__(
            home, PuzzleOptions(start=number and LEVELS[number - 1], kind="detective"), **options
        )

    def at(self, row, column):
        grid = self.shell.screen.grids[0]
        return grid.rect_of(Area(row, column, 1, 1)).move(grid.rect.topleft).center

    def says(self, words):
        return any(words in text for text in self.texts())

    def best_win(self):
        return Scores.for_user(self.app.services.folders, print).best_win(self.round.level)


@pytest.mark.parametrize("touch", [False, True])
def test_a_level_is_solved_by_taps_and_leads_to_the_next(tmp_path, touch):
    player = Detective(tmp_path, 6, touch=touch)
    level = player.round.level
    for cell in level.answer.keys() - level.given.keys():
        player.click("Alive" if level.answer[cell] else "Dead")
        player.tap(*cell)
    assert player.says("It is the glider") and player.best_win() == Win(assisted=False)
    player.click("Next level")
    assert player.round.level is LEVELS[6]


def test_the_way_to_mark_is_told_until_the_first_mark(tmp_path):
    player = Detective(tmp_path, 6)
    cell = min(player.round.level.answer.keys() - player.round.level.given.keys())
    player.move(player.at(*cell))
    assert player.says("Choose Alive or Dead") and player.says("Hidden neighbours")
    player.tap(*cell)
    assert not player.says("Choose Alive or Dead")


def test_clicks_that_all_come_within_one_frame_each_make_their_mark(tmp_path):
    player = Detective(tmp_path, 27)
    level = player.round.level
    for cell in level.answer.keys() - level.given.keys():
        button = pygame.BUTTON_LEFT if level.answer[cell] else pygame.BUTTON_RIGHT
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            pygame.event.post(pygame.Event(kind, pos=player.at(*cell), button=button))
    player.frames()
    assert player.round.solved


def test_the_last_level_offers_to_finish(tmp_path):
    player = Detective(tmp_path, len(LEVELS))
    for cell, alive in player.round.level.answer.items():
        player.round.mark(cell, alive)
    player.frames(2)
    assert "Next level" not in player.texts()
    player.click("Finish")
    assert "Today's case" in player.texts()


def test_a_broken_clue_shows_at_once_and_undo_mends_it(tmp_path):
    player = Detective(tmp_path, 1)
    player.tap(3, 2, pygame.BUTTON_RIGHT)
    assert player.says("Stays dead: it has 2 neighbours") and not player.round.solved
    assert (player.screen() == player.gui.style.theme.danger).all(axis=2).any()
    player.click("Undo")
    assert not player.round.marks and not (player.screen() == player.gui.style.theme.danger).all(axis=2).any()


def test_the_keyboard_alone(tmp_path):
    player = Detective(tmp_path, 3)
    player.press("Down", "D", "Backspace", "A", "Down", "Down", "Right", "Right", "Space")
    assert player.round.solved
    player.press("Enter")
    assert player.round.level is LEVELS[3]
    player.press("Esc")
    assert "Today's case" in player.texts()


def test_a_hint_points_then_explains_then_marks_and_the_win_is_assisted(tmp_path):
    player = Detective(tmp_path, 1)
    player.click("Hint")
    assert player.round.hint.clue and player.round.hint.cell is None
    player.click("Hint")
    assert player.says("Suppose the ringed cell were dead.") and player.round.hint.cell == (3, 2)
    player.click("Hint")
    assert player.best_win() == Win(assisted=True)
    player.click("Start again")
    player.tap(3, 2)
    assert player.best_win() == Win(assisted=False)


def test_new_levels_by_the_day_and_to_order(tmp_path):
    player = Detective(tmp_path)
    player.click("Today's case")
    player.frames(2)
    assert player.round.level.name.startswith("The case of 2") and len(player.round.level.after) == 8
    player.click("Levels", "New case", "5 × 5", "Easy", "Start")
    player.frames(2)
    first = player.round.level
    assert player.round.hidden == 6
    player.press(*"H" * 18, "N")
    player.frames(2)
    assert player.round.level != first and player.round.hidden == 6


@pytest.mark.parametrize("size", [(1280, 800), (800, 600), (720, 1280)])
def test_every_screen_in_a_longer_language(tmp_path, size):
    services = replace(fake_services(tmp_path), language=PSEUDO)
    with checking_text():
        player = Detective(tmp_path, size=size, services=services)
        player.click("New case")
        player.press("Esc")
        for level in (LEVELS[0], LEVELS[10], LEVELS[-1]):
            player.shell.play(level)
            player.press("F1", "Esc", "Down", "A", "H", "U", "D", "H", "R", *"H" * 6)


def test_a_level_is_won_in_a_real_window(x11, tmp_path):
    twin, window = Detective(tmp_path, 1), x11.launch("puzzle", "--kind", "detective", "1")
    window.click(twin.at(3, 2))
    assert eventually(lambda: Scores.for_user(Folders.for_user(), print).is_won(LEVELS[0]), "the win")
    twin.leave()
