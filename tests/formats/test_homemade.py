"""Grids, lists and pairs in the styles that people and their programs write."""

import csv
import json
import random
from pathlib import Path

import numpy as np
import pytest

import game
from game.common.progress import Cancelled
from game.life.pattern import Board, crop
from tests.support.patterns import GLIDER, pairs_of

FOLDER = Path(__file__).parent / "homemade"
EXPECTED = list(csv.DictReader((FOLDER / "expected.tsv").read_text().splitlines(), delimiter="\t"))
SYMBOLS = [
    *("01", ".#", ".*", "-x", "_0", "_@", ".1", "0X", "-+", "·█", "□■", "bo", "FT", ".%", "-#", ".!"),
    *(("false", "true"), ("False", "True"), ("0.0", "1.0"), ("0", "255"), ("dead", "alive"), " #", " X"),
]
HEADINGS = ["", "My soup\n", "{w} {h}\n", "{h}\n{w}\n", "Generation 4:\n{h} {w}\n", "# a (small) test\n\n"]


def drawn(pattern):
    return "/".join("".join(".O"[cell] for cell in row) for row in pattern.cells.tolist())


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["file"])
def test_the_samples(row):
    pattern = game.load(FOLDER / row["file"])
    warnings = " ".join(pattern.warnings)
    if row["reading"] == "warning":
        assert "PASTE" in warnings
    elif row["reading"] == "ambiguous":
        assert "may be the board's size" in warnings and (9, 9) in pairs_of(pattern)
    else:
        if row["reading"] == "shift":
            assert "shift" in warnings and pattern.invalid
            pattern = game.load(FOLDER / row["file"], shift=True)
        else:
            assert not warnings
        assert (drawn(pattern), pattern.rule) == (row["cells"], row["rule"])


def in_some_style(cells, chance):
    symbols = chance.choice(SYMBOLS)
    rows = [[symbols[cell] for cell in row] for row in cells]
    separators = (
        [",", ", ", ";", "\t", "|"] + [" "] * (symbols[0] != " ") + [""] * 4 * isinstance(symbols, str)
    )
    if chance.random() < 0.25:
        truths = np.array(cells, bool).tolist()
        return chance.choice(
            [
                json.dumps(cells, indent=chance.choice([None, 2])),
                json.dumps({"name": "a [b]", "size": [9, 9], "grid": truths}),
                json.dumps(["".join(".#"[cell] for cell in row) for row in cells], indent=1),
                json.dumps({"width": len(cells[0]), "cells": np.ravel(cells).tolist()}),
                f"grid = {truths}",
                f"{np.array(cells, float)!r}",
                f"{np.array(cells)}",
                "int a[9][9] = "
                + str(cells).translate({91: "{", 93: "}"}).replace("}, ", "}, // row\n")
                + ";",
                "\n".join(map(str, cells)),
            ]
        )
    separator = chance.choice(separators)
    heading = chance.choice(HEADINGS).format(h=len(cells), w=len(cells[0]))
    text = heading + "\n".join(separator.join(row) for row in rows) + chance.choice(["", "\n", "\n\n"])
    return text.replace("\n", chance.choice(["\n", "\r\n"]))


def test_random_grids_in_random_styles_are_read_back_exactly():
    chance = random.Random(16)
    for _ in range(1500):
        height, width, density = chance.randint(3, 12), chance.randint(3, 12), chance.uniform(0.1, 0.8)
        cells = [[int(chance.random() < density) for _ in range(width)] for _ in range(height)]
        cells[0][1], cells[1][1], cells[2][2] = 1, 0, 1
        text = in_some_style(cells, chance)
        assert game.parse(text).cells.tolist() == crop(np.array(cells))[0].tolist(), text


@pytest.mark.parametrize(
    "text",
    [
        "Glider\n7\n8\n     \n  X  \n   X \n XXX  \n      ",
        "20\n10 10\n" + "0000000000\n" * 500 + "0100000000\n0010000000\n1110000000",
        "#########\n# Glider\n#\n.#.\n..#\n###",
        "Glider\n======\n0 1 0\n\n0 0 1\n\n1 1 1\n",
        "+---+\n| # |\n|  #|\n|###|\n+---+",
        "|.#.|\n|..#|\n|###|",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "  A B C\n1 . x .\n2 . . x\n3 x x x",
        "0 1 0\n0 0 1\n1 1 1\n5 5",
        "0,1,0,\n0,0,1,\n1,1,1,\n",
        ",x,\n,,x\nx,x,x",
        '"0";"1,0";"0"\n"0";"0";"1"\n"1";"1";"1"',
        "bool a[] = {\n  0, 1, 0,\n  0, 0, 1,\n  1, 1, 1\n};",
        "[(-5, 0), (-4, 1), (-3, -1), (-3, 0), (-3, 1)]",
        json.dumps([[10**30 + row, column - 10**40] for row, column in np.argwhere(GLIDER).tolist()]),
        json.dumps([{"col": x, "row": y, "alive": bool(GLIDER[y][x])} for x in range(3) for y in range(3)]),
    ],
)
def test_quirks_give_a_glider(text):
    assert game.parse(text).cells.tolist() == GLIDER


def test_a_spoilt_first_row_does_not_pass_for_a_title():
    assert game.parse("01?0\n0010\n1110").warnings == ("line 1: '01?0' is no row, and was left out",)


def test_a_doubtful_choice_of_the_live_symbol_is_announced():
    pattern = game.parse("OXOO\nOOXO\nXXXO\nOOOO")
    assert pattern.cells.tolist() == GLIDER
    assert pattern.warnings == ("'X' was read as a live cell, and 'O' as a dead one",)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("0100\n0010\n0?10\n1110\n0000", 3, "'?'"),
        ("0100\n0010\n1110\n00?0", 4, "'?'"),
        ("[[0,1,0],\n[0,2,1]]", 2, "'2'"),
        ("[[5,1],\n[2,1.5]]", 2, "two integers"),
        ("[[0,1],\n[5,99999999999999999999]]", 2, "too far apart"),
        pytest.param("01" * 20_000 + "\n01", 1, "too large", id="too wide"),
    ],
)
def test_damage_is_refused_with_its_line(text, line, cause):
    with pytest.raises(game.PatternError) as refusal:
        game.parse(text)
    assert refusal.value.line == line and cause in str(refusal.value)


@pytest.mark.parametrize("text", ["1 1\n11 1\n1 11", "1,1\n1,2\n2,1", "# .#.\n###\n###\n1 1\n1 2\n2 1"])
def test_pairs_in_few_symbols_stay_pairs(text):
    pattern = game.parse(text)
    assert (pattern.format, np.count_nonzero(pattern.cells), pattern.warnings) == ("pairs", 3, ())


def test_a_shift_moves_pairs_only_as_far_as_it_must():
    assert pairs_of(game.parse("-2 5\n0 7", shift=True)) == [(1, 5), (3, 7)]
    assert pairs_of(game.parse("2 5", shift=True)) == [(2, 5)]
    assert game.parse("-20 5\n0 7", shift=True, board=(15, 15)).needs == (15, 21)


@pytest.mark.parametrize(
    "line", ["#R 23/36", "rule = HighLife", "B36/S23", "# Rule: B36/S23", "rule,B36/S23"]
)
@pytest.mark.parametrize("text", ["{}\n3 4\n", "3 4\n{}\n5 6", "{}\n0 1 0\n1 1 0"])
def test_a_rule_line_is_obeyed(line, text):
    pattern = game.parse(text.format(line))
    assert (pattern.rule, pattern.states_rule, pattern.warnings) == ("B36/S23", True, ())


@pytest.mark.parametrize("line", ["#R B36/S23:T10,8", "B36/S23:T10,8", "B36/S23:T10,8,,"])
@pytest.mark.parametrize(("cells", "origin"), [("1 2\n2 2", (0, 1)), ("0 1 0\n1 1 1", (3, 4))])
def test_on_a_stated_board_pairs_keep_their_places_and_a_grid_is_centred(line, cells, origin):
    pattern = game.parse(f"{line}\n{cells}")
    assert (pattern.rule, pattern.board, pattern.origin) == ("B36/S23", Board(10, 8, True), origin)
    assert not pattern.warnings


def test_a_remark_about_rules_stays_a_comment():
    assert game.parse("# rule of thumb\n3 4").comments == ("rule of thumb",)


@pytest.mark.parametrize(("board", "origin"), [("9x9", (4, 4)), ("10x10", (4, 4)), ("11x8", (3, 5))])
def test_an_mcell_pattern_lies_where_golly_puts_it(board, origin):
    assert game.parse(f"#MCell 4.20\n#BOARD {board}\n#L AA$AA").origin == origin


@pytest.mark.parametrize(
    "text", ["0 1 1\n" * 20_000, "[" + "[1, 2]," * 20_000 + "]", "[" * 99_999], ids=range(3)
)
def test_a_long_file_can_be_cancelled(text):
    calls = iter(range(40))

    def report(_share):
        if next(calls, None) is None:
            raise Cancelled

    with pytest.raises(Cancelled):
        game.parse(text, report=report)
