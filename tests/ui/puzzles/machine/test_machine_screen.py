"""Machines, played by mouse, by finger and by keyboard."""

import math
from dataclasses import replace
from random import Random

import pygame
import pytest

from game.play.puzzles.machine.lattice import cell_of
from game.play.puzzles.machine.level_file import bundled_levels
from game.play.puzzles.scores import Scores, Win
from game.play.storage.folders import Folders
from game.ui.puzzles.options import PuzzleOptions
from tests.support.desktop_session import eventually
from tests.support.player import fake_services
from tests.support.pseudo_language import PSEUDO, checking_text
from tests.support.puzzle_player import PuzzlePlayer

LEVELS = {level.name: level for level in bundled_levels()}


class MachinePlayer(PuzzlePlayer):
    def at(self, row, column):
        """The pixel at a spot."""
        return tuple(map(round, self.shell.screen.view.point(cell_of((row, column)))))

    @property
    def spots(self):
        return [part.spot for part in self.round.bench.parts]

    @property
    def win(self):
        return self.shell.campaign.scores.best_win(self.round.level)

    def verdict(self):
        """Run the machine, skip the replay, and read the screen."""
        self.press("Space", "End")
        self.frames(2)
        return self.texts()


@pytest.fixture
def start(tmp_path):
    players = []

    def start(name, **options):
        players.append(MachinePlayer(tmp_path, PuzzleOptions(list(LEVELS.values()), LEVELS[name]), **options))
        return players[-1]

    yield start
    for player in players:
        player.leave()


@pytest.mark.parametrize("touch", [False, True])
def test_parts_are_placed_turned_dragged_and_undone(start, touch):
    player = start("Sidestep", touch=touch)
    player.tap(4, 6)
    turned_left = player.round.bench.selected.mirrored
    player.tap(4, 6)
    assert player.round.bench.selected.mirrored != turned_left
    if turned_left:
        player.click("Undo")
    player.tap(3, 7)
    player.drag(player.at(3, 7), player.at(1, 9), player.at(2, 8))
    assert player.spots == [(4, 6), (2, 8)]
    player.click("Undo")
    assert player.spots == [(4, 6), (3, 7)]
    player.click("Redo")
    player.tap(2, 8)
    if "The lanes look right. Press Run." not in player.texts():
        player.click("Turn")
    player.click("Run")
    player.wait(9, rate=4)
    assert "It works!" in player.texts() and player.win == Win()
    player.click("Next level")
    assert player.round.level.name == "The long way round"


def test_the_keyboard_alone_reaches_the_tab_and_wins(tmp_path):
    player = MachinePlayer(tmp_path)
    player.press("Up")
    while player.shell.campaign.kind != "machine":
        player.press("Right")
    player.press("Down", "Enter", "Enter", "Down", "Enter")
    assert player.spots == [(4, 6)] and "It works!" in player.verdict()
    player.press("Enter")
    assert player.round.level.name == "Round the corner"
    player.leave()


def test_a_failure_is_told_and_shown_again(start):
    player = start("Stop this stream")
    assert {"It fails at generation 215", "A glider runs into a pond."} <= set(player.verdict())
    player.click("Show me")
    assert player.round.playhead.running and player.round.generation < 215 and player.win is None


def test_a_gate_is_run_against_every_input(start):
    player = start("AND")
    assert "A off, B on: A stream leaves the field. Every stream must end somewhere." in player.verdict()
    player.click("Gun")
    player.tap(2, 12)
    player.tap(7, 7)
    player.click("Run")
    shown = []
    while player.round.busy:
        player.frames(1, 0.25)
        shown.append(player.round.case)
    assert list(dict.fromkeys(shown)) == [0, 1, 2, 3] and "It works!" in player.texts()


def test_timing_lets_a_slow_gun_slip_through(start):
    player = start("Slip through")
    player.tap(7, 7)
    assert "A target that should be fed gets no stream." in player.verdict()
    player.click("Timing")
    assert "It works!" in player.verdict()


def test_the_idea_is_free_and_a_placed_hint_marks_the_win_which_counts_unwatched(start):
    player = start("NOT")
    player.click("Hint")
    assert LEVELS["NOT"].idea in player.texts() and not player.spots and not player.round.bench.assisted
    player.click("Hint", "Run", "Levels")
    assert player.shell.campaign.scores.best_win(LEVELS["NOT"]) == Win(assisted=True)


def test_the_last_cards_say_that_life_can_compute(start):
    player = start("OR")
    for level in bundled_levels()[:-1]:
        player.shell.campaign.scores.keep_win(level, Win())
    player.press("H", "H", "H", "H")
    assert any("Life can compute" in text for text in player.verdict())
    player.click("Finish")
    assert any(text.startswith("Life can compute") for text in player.texts())


@pytest.mark.parametrize("size", [(800, 600), (700, 1100)], ids=str)
def test_every_level_in_a_longer_language(tmp_path, size):
    with checking_text():
        options = PuzzleOptions(list(LEVELS.values()), scores=Scores(), scale=math.inf)
        player = MachinePlayer(
            tmp_path, options, size, services=replace(fake_services(tmp_path), language=PSEUDO)
        )
        for level in bundled_levels():
            player.shell.play(level)
            player.press("H")
        player.press("F1", "Esc", "Space", "End", "H", "H", "H", "Space", "End", "I")
        for control in player.gui.top.controls:
            if control.tip:
                player.gui.style.bubble(control.tip)
        player.leave()


@pytest.mark.parametrize("name", ["Two for one", "OR"])
def test_random_input_keeps_the_machine_legal(start, name):
    player, random, level = start(name, size=(800, 600)), Random(3), LEVELS[name]
    chords = [
        "1",
        "2",
        "Enter",
        "Left",
        "Up",
        "G",
        "T",
        "M",
        "Delete",
        "Ctrl+Z",
        "Ctrl+Y",
        "H",
        "Space",
        "End",
        "I",
    ]
    for _ in range(60):
        point = player.at(random.uniform(0, level.rows), random.uniform(0, level.columns))
        button = random.choice([pygame.BUTTON_LEFT] * 3 + [pygame.BUTTON_RIGHT])
        match random.randrange(5):
            case 0:
                player.move(point)
            case 1:
                player.down(point, button)
            case 2:
                player.up()
            case _:
                player.press(random.choice(chords))
        bench = player.round.bench
        assert all(bench.left(each) >= 0 for each in level.stock) and bench.selected in (None, *bench.parts)
        assert all(level.has_room(part, level.fixed + bench.parts[:n]) for n, part in enumerate(bench.parts))


def test_a_level_is_won_in_a_real_window(x11, tmp_path):
    """The headless player is a twin of the same size, which tells where things are."""
    level = LEVELS["NOT"]
    twin, window = MachinePlayer(tmp_path, PuzzleOptions(start=level)), x11.launch("puzzle", "NOT")
    eventually(lambda: "NOT" in window.title, "the level")
    window.click(twin.at(7, 5), twin.along("Run"))
    twin.tap(7, 5)
    twin.verdict()
    x, y = twin.along("Next level", 0.08)
    eventually(lambda: (window.pixels()[y, x] == twin.screen()[y, x]).all(), "the verdict")
    assert Scores.for_user(Folders.for_user(), print).best_win(level) == Win()
    window.click((x, y))
    eventually(lambda: "A but not B" in window.title, "the next level")
    twin.leave()
