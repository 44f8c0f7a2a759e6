"""Detective's levels, their generator and their check."""

import json
from datetime import date
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import game
from game.cli import main
from game.common.errors import InputError
from game.play.puzzles.detective.generator import Difficulty, daily_level, make_level
from game.play.puzzles.detective.hints import easiest_deduction, reasoning
from game.play.puzzles.detective.level import bundled_levels
from game.play.puzzles.kinds import read_level

SAMPLE = Path(__file__).parents[3] / "samples/detective-v1.toml"


def solve(before, after):
    """Try every filling of one neighbourhood at a time, sharing no code with the game. -1 is hidden."""
    cells = np.pad([[".O".find(sign) for sign in row] for row in before], 1)
    for _ in range(cells.size):
        seen = cells.copy()
        for y, x in product(range(len(after)), range(len(after[0]))):
            square = cells[y : y + 3, x : x + 3]
            if (square < 0).any():
                ways = np.array(list(product(*([0, 1] if each < 0 else [each] for each in square.flat))))
                lives = (ways.sum(axis=1) == 3) | (ways[:, 4] == 1) & (ways.sum(axis=1) == 4)
                ways = ways[lives == (after[y][x] == "O")]
                square[:] = np.where((ways == ways[0]).all(axis=0), ways[0], -1).reshape(3, 3)
        if np.array_equal(seen, cells):
            break
    return cells[1:-1, 1:-1]


def assert_sound(before, after):
    answer = solve(before, after)
    assert "?" in "".join(before) and answer.min() >= 0
    assert ["".join(".O"[each] for each in row) for row in game.evolve(answer, 1)] == list(after)


def test_every_bundled_level_has_one_answer_that_takes_no_guess(capsys):
    assert main(["levels", "--kind", "detective", "--json"]) == 0
    levels = json.loads(capsys.readouterr().out)
    hidden = ["".join(level["before"]).count("?") for level in levels]
    assert len(levels) >= 30 and hidden[0] == 1 and hidden[5:] == sorted(hidden[5:])
    for level in levels:
        assert_sound(level["before"], level["after"])


@pytest.mark.parametrize("side", [3, 6, 8])
def test_a_level_made_to_order_is_sound_and_always_the_same(side, capsys):
    printed = []
    for seed in (7, 7, 8):
        assert (
            main(["levels", "--kind", "detective", "--seed", str(seed), "--size", str(side), "--json"]) == 0
        )
        printed += json.loads(capsys.readouterr().out)
    assert printed[0] == printed[1] != printed[2] and len(printed[0]["after"]) == side
    assert_sound(printed[0]["before"], printed[0]["after"])


def test_difficulty_is_the_share_that_is_hidden():
    assert ["".join(make_level(1, 8, each).before).count("?") for each in Difficulty] == [16, 32, 48]


def test_each_day_has_its_own_level():
    monday, friday = daily_level(date(2027, 1, 4)), daily_level(date(2027, 1, 8))
    assert monday == daily_level(date(2027, 1, 4)) and len(monday.given) > len(friday.given)
    assert_sound(friday.before, friday.after)


@pytest.mark.parametrize(
    ("row", "fault"),
    [("?????", "cannot be worked out"), (".OOO.", "no cell is hidden"), (".O.??", "nothing can")],
)
def test_an_unsound_level_is_told_of(row, fault, tmp_path, capsys):
    path = tmp_path / "level.toml"
    with open(SAMPLE) as sample:
        text = sample.read().replace(".O?O.", row)
    path.write_text(
        text.replace("..O..", ".....").replace('"....."', '"?????"', 4) if row == "?????" else text
    )
    assert main(["levels", str(path)]) == 1
    assert fault in capsys.readouterr().err


@pytest.mark.parametrize(("row", "cause"), [(".O?O", "equally long"), (".O#O.", "holds '#'")])
def test_a_faulty_file_names_the_field(row, cause, tmp_path):
    path = tmp_path / "level.toml"
    with open(SAMPLE) as sample:
        path.write_text(sample.read().replace(".O?O.", row))
    with pytest.raises(InputError, match=f"before: .*{cause}"):
        read_level(path)


def test_every_hint_of_every_level_gives_a_reason_that_contradicts_its_clue():
    for level in bundled_levels()[:24]:
        known = dict(level.given)
        while step := easiest_deduction(level.clues, known):
            words = reasoning(level.clues, step, known)
            assert ("“Is born" in words or "“Survives" in words) != level.clues.after[step.clue], words
            known[step.cell] = step.alive
        assert known == level.answer
