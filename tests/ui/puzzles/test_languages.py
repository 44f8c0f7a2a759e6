"""Every screen, card, tip and message of the puzzles in a longer language."""

from dataclasses import replace
from itertools import product

import pytest

from game.play.puzzles.convoy.level import Goal
from game.play.puzzles.convoy.level_file import bundled_levels
from game.play.puzzles.convoy.packed_level import Ending
from game.play.puzzles.stars import Record
from tests.support.player import fake_services
from tests.support.pseudo_language import checking_text, sweeps
from tests.support.puzzle_player import PuzzlePlayer
from tests.ui.puzzles.test_hosting import tour


@pytest.fixture(params=sweeps((1280, 800), (800, 600), (700, 1100)))
def player(tmp_path, request):
    language, size = request.param
    with checking_text(language=language):
        services = replace(fake_services(tmp_path), language=language)
        player = PuzzlePlayer(tmp_path, size=size, services=services)
        yield player
        player.leave()


def test_every_screen_and_tip(player):
    for _ in tour(player):
        for control in player.gui.top.controls:
            if control.tip:
                player.gui.style.bubble(control.tip)
    player.shell.recover("…")
    player.frames()


def test_every_level_with_its_record(player):
    for level in bundled_levels():
        player.shell.campaign.scores.submit(level, Record(level.budget, level.time_limit))
        player.shell.play(level)
        player.gui.update()
    player.shell.choose()
    player.frames()


def test_every_ending_and_the_advice_before_it(player):
    player.press("Enter", "Delete", "Enter", "[", "Enter", "Shift+Left", "Shift+Right", "Shift+Right")
    player.press("C", "H", "H", "U", "Space", "End")
    played = player.round
    for goal, ending in [*product(Goal, [Ending.WON]), *product([Goal.STABLE], Ending)]:
        player.press("Esc")
        played.replay = replace(
            played.replay, verdict=replace(played.replay.verdict, goal=goal, ending=ending)
        )
        player.press("Space")
        assert player.texts()[1] == played.replay.reason
