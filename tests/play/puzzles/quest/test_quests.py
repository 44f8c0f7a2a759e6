"""Every quest can be won, and not by doing nothing or by a cheap cheat."""

from pathlib import Path

import pytest

from game.cli import main
from game.common.errors import InputError
from game.play.puzzles.kinds import find_level, read_level
from game.play.puzzles.quest.judge import judge
from game.play.puzzles.quest.level_file import bundled_quests
from game.play.puzzles.shapes import shifted
from game.resources import LEVELS

BLOCK, BLINKER, GLIDER = "OO/OO", "OOO", ".O./..O/OOO"


def drawn(art, top=5, left=8):
    lines = enumerate(art.split("/"))
    return shifted(
        [(row, at) for row, line in lines for at, mark in enumerate(line) if mark == "O"], top, left
    )


@pytest.mark.parametrize("quest", bundled_quests(), ids=lambda quest: quest.key)
def test_the_answer_wins_and_nothing_or_one_cell_or_a_scribble_does_not(quest):
    assert judge(quest, quest.answer).won
    scribble = drawn("OOOOO/OOOOO/OOOOO", *quest.zone.corner) - quest.given
    for drawing in (frozenset(), frozenset([min(quest.answer)]), scribble):
        assert not judge(quest, drawing).won


def test_there_are_a_dozen_with_scores_of_their_own():
    assert len({quest.fingerprint for quest in bundled_quests()}) == len(bundled_quests()) >= 12


@pytest.mark.parametrize(
    ("name", "drawing", "account"),
    [
        ("Keep still", drawn("OO/O."), "Cells that die: 0. Cells that are born: 1."),
        ("Blink", drawn(BLOCK), "It never changes."),
        ("Blink", drawn("OOO/.O."), "From generation 9 it repeats, with a period of 2."),
        ("Running repairs", drawn(BLOCK, 0, 0), "Too many cells: 4, where this quest allows 2."),
        ("Slow fade", drawn("O/.O/..O"), "Everything has died by generation 2."),
        ("Five alive", drawn(BLOCK), "Too few cells: 4"),
        ("Plant a beehive", drawn(BLOCK), "It never changes."),
        ("Fivefold", drawn("OOOO"), "At its largest it has 6 cells."),
        ("A bigger beat", drawn("OOO....OOO"), "Those are separate things."),
        ("Set sail", drawn("....O/OO..../OO...."), "At generation 1 it stops changing, with 4 cells."),
        ("Homeward", drawn(GLIDER), "It travels down and to the right."),
        ("A long life", drawn(GLIDER), "It travels down and to the right."),
        ("A long life", drawn(BLINKER), "with a period of 2."),
        ("Stop a glider", drawn(BLOCK, 3, 6), "Draw inside the frame."),
        ("Stop a glider", drawn(BLOCK, 7, 15), "something flies off and leaves the rest."),
        ("Stop a glider", drawn(BLINKER, 9, 10), "It does not keep still."),
        ("Target practice", drawn("OO", 9, 12), "stops changing, with 4 cells."),
    ],
)
def test_a_cheat_fails_and_is_told_what_happened(name, drawing, account):
    verdict = judge(find_level(name), drawing)
    assert not verdict.won and account in verdict.account


@pytest.mark.parametrize(
    ("name", "art"),
    [
        ("Keep still", ".OO./O..O/.OO."),
        ("Slow fade", "OOOOOO"),
        ("Plant a beehive", "O/O/O/O"),
        ("A bigger beat", ".OOO/OOO."),
        ("Set sail", "O..O./....O/O...O/.OOOO"),
    ],
)
def test_other_answers_win_too(name, art):
    assert judge(find_level(name), drawn(art)).won


def test_a_faulty_board_is_named(tmp_path):
    text = (LEVELS / "quest" / "01-keep-still.toml").read_text()
    (tmp_path / "bad.toml").write_text(text.replace("++", "xx"))
    with pytest.raises(InputError, match="board: must be at most"):
        read_level(tmp_path / "bad.toml")


def test_the_version_1_sample_is_sound():
    assert main(["levels", str(Path(__file__).parents[3] / "samples/quest-v1.toml")]) == 0
