"""The quests through their interface."""

from dataclasses import replace

import pytest

from game.play.puzzles.kinds import find_level
from game.play.puzzles.quest.level_file import bundled_quests
from game.play.puzzles.scores import Scores, Win
from game.play.storage.folders import Folders
from game.ui.puzzles.options import PuzzleOptions
from tests.support.desktop_session import eventually
from tests.support.player import fake_services
from tests.support.pseudo_language import PSEUDO, checking_text
from tests.support.puzzle_player import PuzzlePlayer

FIRST = bundled_quests()[0]


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
def test_a_failure_is_told_and_mended(tmp_path, touch):
    player = PuzzlePlayer(tmp_path, PuzzleOptions(), touch=touch)
    player.click("Keep still", "Run")
    assert "Nothing is drawn yet. Tap some cells first." in player.texts()
    player.drag(player.at(5, 5), player.at(5, 7))
    player.click("Run")
    assert "Not yet. It does not keep still. Cells that die: 2. Cells that are born: 2." in player.texts()
    player.tap(5, 7)
    player.drag(player.at(6, 5), player.at(6, 6), player.at(6, 9))
    player.click("Undo", "Hint")
    assert FIRST.hint in player.texts() and player.round.drawing == {(5, 5), (5, 6)}
    player.drag(player.at(6, 5), player.at(6, 6))
    player.click("Run")
    player.wait(2, rate=4)
    assert (
        "Done! It never changes." in player.texts() and player.shell.campaign.scores.best_win(FIRST) == Win()
    )
    player.click("Next quest")
    assert player.round.quest.name == "Blink"
    player.leave()


def test_the_keyboard_alone_wins_and_leaving_during_the_run_keeps_the_win(tmp_path):
    player = PuzzlePlayer(tmp_path, PuzzleOptions())
    player.press("Right", "Enter", "Up", "Enter", "Right", "Enter", "Right", "Enter", "Space", "N")
    quest = player.round.quest
    assert player.round.generation == 1 and not player.round.decided
    player.press("L")
    assert player.shell.campaign.scores.is_won(quest)
    player.leave()


def test_given_cells_stay_and_a_shown_answer_makes_a_win_assisted(tmp_path):
    quest = find_level("The eater")
    player = PuzzlePlayer(tmp_path, PuzzleOptions(start=quest))
    for cell in (*quest.given, (0, 0)):
        player.tap(*cell)
    assert player.round.cells == quest.given
    player.click("Hint", "Show an answer")
    for cell in quest.answer:
        player.tap(*cell)
    player.click("Run", "Skip to the end")
    assert "Finish" in player.texts() and player.shell.campaign.scores.best_win(quest).assisted
    player.leave()


def test_every_quest_in_a_longer_language(tmp_path):
    with checking_text():
        services = replace(fake_services(tmp_path), language=PSEUDO)
        player = PuzzlePlayer(tmp_path, PuzzleOptions(start=FIRST), size=(800, 600), services=services)
        player.press("F1", "Esc")
        for quest in bundled_quests():
            player.press("Space", "H")
            for cell in quest.answer:
                player.tap(*cell)
            player.press("Space", "Space")
            assert quest.moral in player.texts()
            player.press("Enter")
        assert player.dialog.title == "You have finished Quests"
        player.leave()


def test_a_quest_is_won_in_a_real_window(x11, tmp_path):
    """The headless player is a twin of the same size, which tells where things are."""
    twin, window = PuzzlePlayer(tmp_path, PuzzleOptions(start=FIRST)), x11.launch("puzzle", "Keep still")
    eventually(lambda: "Keep still" in window.title, "the quest")
    block = [(5, 5), (5, 6), (6, 5), (6, 6)]
    window.click(*(twin.at(*cell) for cell in block), twin.along("Run"))
    for cell in block:
        twin.tap(*cell)
    twin.click("Run", "Skip to the end")
    x, y = twin.along("Next quest", 0.08)
    eventually(lambda: (window.pixels()[y, x] == twin.screen()[y, x]).all(), "the verdict")
    assert Scores.for_user(Folders.for_user(), print).is_won(FIRST)
    window.click((x, y))
    eventually(lambda: "Blink" in window.title, "the next quest")
    twin.leave()


@pytest.mark.parametrize(
    ("name", "cell", "refusal"),
    [
        ("Keep still", (5, -1), None),
        ("Running repairs", (5, 11), "The blue cells are given, and stay."),
        ("Stop a glider", (0, 0), "Draw inside the frame."),
    ],
)
def test_a_refused_tap_names_only_what_is_on_the_board(tmp_path, name, cell, refusal):
    player = PuzzlePlayer(tmp_path, PuzzleOptions(start=find_level(name)))
    player.tap(*cell)
    assert player.round.refusal == refusal and not player.round.drawing
    player.leave()
