"""What Convoy says and keeps after a game: fates, assisted wins, the best solution and its GIF."""

from dataclasses import replace

import pygame
import pytest
from PIL import Image

from game.play.puzzles.convoy.level_file import bundled_levels
from game.play.puzzles.kinds import find_level
from game.play.puzzles.scores import Scores, Win
from game.play.puzzles.stars import Record
from game.ui.puzzles.options import PuzzleOptions
from tests.support.player import fake_services
from tests.support.pseudo_language import PSEUDO, checking_text
from tests.support.puzzle_player import PuzzlePlayer

FIRST = bundled_levels()[0]


@pytest.fixture
def start(tmp_path):
    players = []

    def open_at(name, scores=None, **options):
        players.append(
            PuzzlePlayer(tmp_path, PuzzleOptions(start=find_level(name), scores=scores), **options)
        )
        return players[-1]

    yield open_at
    for each in players:
        each.leave()


@pytest.mark.parametrize("size", [(1280, 800), (700, 1100)])
def test_a_miss_tells_each_fate_beside_the_field_and_shows_its_moment(start, size):
    player = start("about-turn", size=size)
    player.press("H", "H", "U")
    met = player.round.aim.meeting
    player.press("Space", "End")
    hit, missed = sorted(player.round.fates, key=lambda fate: "not hit" in fate.words)
    assert met.generation < hit.generation <= met.generation + 3 and missed.words.endswith(": not hit")
    field = player.shell.screen.view.camera.viewport
    assert not any(field.colliderect(pygame.Rect(each.rect)) for each in player.gui.top.controls)
    player.click(f"{hit.name}: broke up at generation {hit.generation}")
    assert player.round.generation < hit.generation
    player.wait(3, rate=4)
    assert player.round.generation == hit.generation and player.advice()[0] == hit.words
    player.click("Resume")
    player.watch()
    assert missed.words in player.texts()


def test_the_idea_costs_nothing_but_a_copied_hint_does_and_old_records_stay(start):
    player = start("1")
    scores, shot = player.shell.campaign.scores, FIRST.solutions[0][0]
    player.click("Hint")
    player.tap(26, 20)
    player.press("Space", "End", "C", "H")
    assert scores.record(FIRST) == Record(1, 50)
    player.tap(*shot.centre)
    player.press("Space", "End")
    assert player.texts()[0] == "Assisted win"
    assert scores.record(FIRST) == Record(1, 50) and scores.best_win(FIRST).cost == (1, 50)


def test_a_placed_hint_counts_until_it_is_cleared(start):
    player = start("1")
    player.press("H", "H", "U", "Right")
    assert player.round.attempt.assisted
    player.press("C")
    player.tap(26, 20)
    assert not player.round.attempt.assisted
    player.press("Ctrl+Z", "Ctrl+Z")
    assert player.round.attempt.assisted


@pytest.mark.parametrize("leave", ["L", "Esc", "Ctrl+Q"])
def test_a_win_that_is_left_unwatched_counts_and_can_be_replayed_in_a_later_run(start, leave):
    player = start("1")
    player.tap(26, 20)
    shots = player.shots
    player.press("Space", leave)
    player.leave()
    player = start("1")
    assert player.shell.campaign.scores.record(FIRST) == Record(1, 50)
    player.click("My best")
    player.watch()
    assert player.shots == shots and player.texts()[0] == "You win"


def test_a_damaged_best_solution_is_refused(start):
    scores = Scores()
    scores.keep_win(FIRST, Win(solution="1 1 north 0"))
    player = start("1", scores)
    player.click("My best")
    assert player.advice()[0] == "The saved solution does not fit this level."


def test_a_win_is_saved_as_a_gif_but_not_in_an_exhibit(start, tmp_path):
    player = start("1")
    player.tap(26, 20)
    player.press("Space", "End")
    player.click("Save GIF")
    player.press("Ctrl+A")
    player.type(str(tmp_path / "win"))
    player.press("Enter")
    assert player.dialog.title == "Exported win.gif"
    with Image.open(tmp_path / "win.gif") as gif:
        assert gif.n_frames == player.round.last_generation + 1
    player.leave()
    player = start("1", Scores())
    player.tap(26, 20)
    player.press("Space", "End")
    assert "Next level" in player.texts() and "Save GIF" not in player.texts()


@pytest.mark.parametrize(
    "level", [each for each in bundled_levels() if not each.ships], ids=lambda each: each.key
)
def test_a_level_with_only_guns_never_speaks_of_ships(start, level):
    player = start(level.name)
    said = [*player.advice(), *player.texts()]
    for key in ("Enter", "T", "T", "T", "H", "F1", "Esc", "Space", "End"):
        player.press(key)
        said += [*player.advice(), *player.texts()]
    assert any(words.startswith("Gun 1: ") for words in said) and not [
        each for each in said if "ship" in each
    ]


@pytest.mark.parametrize("size", [(800, 600), (700, 1100)])
def test_the_fullest_cards_and_the_longest_idea_fit_in_a_longer_language(start, tmp_path, size):
    with checking_text():
        player = start("armada", size=size, services=replace(fake_services(tmp_path), language=PSEUDO))
        player.press("H", "H", "H", "U", "Space", "End")
        assert len(player.round.fates) == 7
        player.shell.play(max(bundled_levels(), key=lambda level: len(level.idea)))
        player.press("H")
        player.shell.play(FIRST)
        player.tap(26, 20)
        player.press("Space", "End")
        assert player.texts()[0] == "You win"
