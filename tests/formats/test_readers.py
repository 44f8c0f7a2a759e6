"""Each format as real files spell it, and the refusal of damaged ones."""

import codecs
import gzip
import pickle
import subprocess
import sys
from contextlib import ExitStack

import pytest

import game
from game.formats import UnsupportedPatternError
from game.formats.text.lines import BLOCK_BYTES
from game.life.pattern import Board
from tests.support.patterns import GLIDER, GLIDER_RLE, GLIDER_TEXTS, places, zipped

DISGUISES = {
    "plain": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "cr-crlf": lambda text: text.replace("\n", "\r\r\n").encode(),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be-unmarked": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
    "spaces": lambda text: ("\n \n\t " + text.replace("\n", " \t\n  ") + "\n\n").encode(),
    "web-spaces": lambda text: text.replace("\n", "\u00a0\u200b\n").encode(),
    "no-last-line-end": lambda text: text.rstrip().encode(),
    "dos-end": lambda text: text.encode() + b"\x1a",
}


@pytest.mark.parametrize("disguise", DISGUISES)
@pytest.mark.parametrize("kind", GLIDER_TEXTS)
def test_every_format_is_known_by_content_in_any_encoding(kind, disguise, tmp_path):
    path = tmp_path / "misleading.cells"
    path.write_bytes(DISGUISES[disguise](GLIDER_TEXTS[kind]))
    pattern = game.load(path)
    assert (pattern.format, pattern.cells.tolist(), pattern.rule) == (kind, GLIDER, "B3/S23")
    assert pattern.warnings == ()


@pytest.mark.parametrize(
    "text",
    [
        "bo$2bo$3o!",
        "#C no header\nbo$2b\no$3o!",
        "x=3,y=3\nbo$2bo$3o!",
        "  X = 0, Y = 0, RULE = b3/s23\n$$bob$2bo$3o2!",
        "x = 3, y = 3, skip = 1, rule = 23/3, fps = 10\nb o $ 2b o $ 3 o !",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3 bo$2bo$3o!",
        "x = 3, y = 3, rule = Life\n.A$2.A$3A!",
        "x = 3, y = 3\nbx$2by$zoo!",
        "x = 3, y = 3\nBO$2BO$3O!",
        "x = 3, y = 3\nbo$\n#C wow!\n2bo$3o!",
        "x = 13, y = 3\n1\n0b\nbo$12bo$10b3o!",
        "x = 3, y = 3, rule = LifeHistory\n.CB$2DE$ApAC$3B!",
        "#Life 1.05\nx = 3, y = 3\nbo$2bo$3o!",
        "Look what I found:\n\nCode: Select all\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\nNice, no?",
        "```\nx = 3, y = 3\nbo$2bo$3o!\n```",
        "\t.*.\n\t..*\n\t***",
        "A glider, as found in 1969.\n\n.O.\n..O\nOOO",
        ". O .\n. . O\nO O O",
        ".X\n..X\nXXX\n! a comment",
        "#P 5 5\n.*\n#P 5 6\n..*\n#P 5 7\n*\n#P 6 7\n**",
        "#Life 1.06\n#D text\n#N\n+1,0\n2\t1\n\n0 2\n1 2.0\n2 2\n2 2",
        "[M2]\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4",
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#CCOLORS 9\n#L .C$..B$3A",
        "https://catagolue.hatsya.com/object/xq4_456/b3s23",
        pytest.param(zipped({"glider.rle": GLIDER_RLE, "readme.txt": "Hello"}), id="zip"),
    ],
)
def test_quirks_give_a_glider(text):
    pattern = game.parse(text)
    assert (pattern.cells.tolist(), pattern.rule, pattern.warnings) == (GLIDER, "B3/S23", ())


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("#r 23/36\nx = 1, y = 1\no!", "B36/S23"),
        ("#r 23/36\nx = 1, y = 1, rule = B2/S\no!", "B2/S"),
        ("#R -5 -5\nx = 1, y = 1\no!", None),
        ("#random soup\nx = 1, y = 1, rule = \no!", None),
        ("x = 1, y = 1, rule = 345/2/4 # Star Wars\nA!", "B2/S345/C4"),
        ("x = 1, y = 1, rule = Day & Night\no!", "B3678/S34678"),
        ("x = 1, y = 1, rule = B36/S23History\nC!", "B36/S23"),
        ("#Life 1.05\n#R 125/36\n#P\n*", "B36/S125"),
        ("!Rule: B36/S23\nO", "B36/S23"),
        ("[M2]\n#R B36/S23\n*$", "B36/S23"),
        ("#MCell 2.0\n#GAME Generations\n#RULE /2/3\n#L AB", "B2/S/C3"),
        ("#MCell 2.0\n#GAME Rules table\n#RULE 1,2\n#GOLLY B2/S\n#L A", "B2/S"),
        ("xs4_33/b36s23", "B36/S23"),
    ],
)
def test_rules_are_found_wherever_they_are_kept(text, rule):
    pattern = game.parse(text)
    assert (pattern.rule, pattern.states_rule) == (rule or "B3/S23", rule is not None)


def test_states_past_24_have_a_prefix():
    assert game.parse("x = 5, y = 1, rule = /2/256\nXpA.2yO!").cells.tolist() == [[24, 25, 0, 255, 255]]
    assert game.parse("#MCell 4\n#RULE /2/99\n#L XaA.2bB").cells.tolist() == [[24, 25, 0, 50, 50]]


@pytest.mark.parametrize("shift", range(5))
def test_a_run_may_straddle_two_blocks(shift):
    body = "o" + " " * (BLOCK_BYTES - shift) + "12pBA!"
    assert game.parse(f"x = 1, y = 1, rule = /2/30\n{body}").cells.tolist() == [[1, *[26] * 12, 1]]


def test_blank_lines_are_rows_in_plaintext():
    assert places(game.parse("\nO.\n\n!aside\n\n.O\n").cells) == [(0, 0), (3, 1)]


def test_notes_are_kept_in_any_encoding():
    text = "#N Café\n#O Anon\n#N again\n#C <b>one</b>!\n#\n#C   two\nx = 1, y = 1\no! three\nfour"
    for data in (text.encode(), text.encode("latin-1"), text.encode("utf-16")):
        pattern = game.parse(data)
        assert (pattern.name, pattern.author) == ("Café", "Anon")
        assert pattern.comments == ("again", "<b>one</b>!", "", "  two", "three", "four")


@pytest.mark.parametrize(
    ("text", "board", "origin"),
    [
        ("x = 3, y = 3, rule = B3/S23:T30,20\nbo$2bo$3o!", Board(30, 20, True), (9, 14)),
        ("x = 9, y = 9, rule = B3/S23:p9\n$bo$2bo$3o!", Board(9, 9, False), (1, 0)),
        ("#CXRLE Pos=-15,7\nx = 3, y = 3, rule = Life:P30,20\nbo$2bo$3o!", Board(30, 20, False), (17, 0)),
        ("x = 3, y = 3, rule = B3/S23:T0,0\nbo$2bo$3o!", None, None),
        ("#CXRLE Pos=5,5\n" + GLIDER_RLE, None, None),
        (GLIDER_TEXTS["mcell"], Board(20, 20, True), (9, 9)),
        (GLIDER_TEXTS["macrocell"].replace("S23", "S23:P10,10"), Board(10, 10, False), (5, 5)),
    ],
)
def test_a_stated_board_fixes_the_place(text, board, origin):
    pattern = game.parse(text)
    assert (pattern.board, pattern.origin, pattern.warnings) == (board, origin, ())


def test_the_generation_is_kept():
    assert game.parse("#CXRLE Pos=0,0 Gen=1,234\n" + GLIDER_RLE).generation == 1234
    assert game.parse("[M2]\n#G 77\n*$").generation == 77


@pytest.mark.parametrize("text", ["", " \n", "x = 0, y = 0\n!", "[M2]\n", "#Life 1.06\n", "...", "xs0_0"])
def test_empty_patterns(text):
    pattern = game.parse(text)
    assert (pattern.cells.shape, pattern.warnings) == ((0, 0), ())


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("x = 3, y = 3\nbo$2bo$", "cut short"),
        (GLIDER_RLE * 2, "another pattern"),
        ("x = 2, y = 1, rule = LifeHistory\nAF!", "LifeHistory has boundary cells (state 6)"),
        ("#CXRLE Pos=90,0\nx = 1, y = 1, rule = Life:P9,9\no!", "moved onto it"),
        ("#CXRLE Gen=" + "9" * 30 + "\n" + GLIDER_RLE, "generation"),
        ("x = 1, y = 1, rule = W22\no!", "W22"),
        (" O\n  O\nOOO", "spaces"),
        ("[M2]\n*$\n**$\n", "cut short"),
        ("#MCell 4.20\n#RULE 23/3\n", "cut short"),
        pytest.param("#C\n" * 10_001 + GLIDER_RLE, "first 10,000", id="endless comments"),
    ],
)
def test_doubts_are_announced(text, warning):
    (given,) = game.parse(text).warnings
    assert warning in given


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("#C one\nx = 3, y = 3\nbo$\n2b?o$3o!", 4, "'?' has no place"),
        ("x = 3, y = 3\n", 1, "cut short"),
        ("x = 3, y = 3\nbo$\n2bo$3\n", 3, "middle of a run"),
        ("x = 3, y = 3, rule = /2/256\nA\nyX!", 3, "state 264"),
        ("x = 3, y = 3\nA$\nAC!", 3, "state 3"),
        ("#C\nx = 1, y = 1, rule = B39/S23\no!", 2, "only 8 neighbours"),
        ("x = 3, y = 3, rule = Life:P2,2\nbo$2bo$3o!", 1, "does not fit"),
        ("#N Glider\n#C It flies.\n", 1, "no cells"),
        ("!Name: x\n.O.\n..Q\nOOO", 3, "'Q'"),
        ("#Life 1.05\n#P one 2\n*", 2, "#P"),
        ("#Life 1.06\n0 0\n1 x\n", 3, "two integers"),
        ("#Life 1.06\nx y\n", 2, "two integers"),
        ("[M2]\n*$\n4 1 2 0 0", 3, "before it is defined"),
        ("[M2]\n*$\n5 1 0 0 0", 3, "level 3, not 4"),
        ("[M2]\n*********$", 2, "not a macrocell node"),
        ("#MCell 4\n#BOARD big\n#L A", 2, "board size"),
        ("#MCell 4\n#L A\n#D\n#L A%", 4, "'%'"),
        ("xs5_33", 1, "4 cells"),
        ("xs4_33\nxs4_33", 2, "one code"),
        ("Dear reader,\nthis letter has 2 lines and no cells.", 1, "no pattern"),
        ("Hello!", 1, "no pattern"),
        ("<html>\n<body>404</body>\n</html>", 1, "no pattern"),
        ('{"cells": 5, "name": "glider", "kind": "ship"}', 1, "no pattern"),
        (bytes(range(256)), None, "binary"),
        (bytes(100), None, "binary"),
        (b"\x89PNG\r\n", None, "picture"),
        (b"\xfd7zXZ\0", None, "xz"),
        (gzip.compress(GLIDER_RLE.encode(), mtime=0)[:-9], None, "gzip file is damaged"),
        pytest.param(zipped({"a.rle": "o!", "b.rle": "o!"}), None, "2 pattern files", id="zip of two"),
        pytest.param(zipped({"sheet.xml": "<a/>"}), None, "CSV", id="spreadsheet"),
    ],
)
def test_damage_is_refused_with_line_and_cause(text, line, cause):
    with pytest.raises(game.PatternError) as refusal:
        game.parse(text)
    assert refusal.value.line == line
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("rule", "named"),
    [
        ("NoSuchTable", "NoSuchTable"),
        ("B2o/S2m34H", "B2o/S2m34H"),
        ("JvN29", "JvN29.*built into Golly"),
        ("Conway--", "Conway--"),
        ("R2,C0,S2-3,5,B3,N+", "R2,C0,S2"),
        ("B3/S23:K10*,10*", "Klein bottle"),
        ("B03/S23:T0,10", "endless"),
        ("B3/S23:T10+2,10+1", "shift"),
        ("B3/S23:S10,12", "sphere"),
        ("B3/S23:T99999,99999", "too large"),
    ],
)
def test_an_unsupported_rule_is_named_and_its_cells_are_offered(rule, named):
    with pytest.raises(UnsupportedPatternError, match=named) as refusal:
        game.parse(f"#N Odd\nx = 3, y = 3, rule = {rule}\n.C$2.B$3A!")
    offered = pickle.loads(pickle.dumps(refusal.value)).pattern
    assert (offered.cells.tolist(), offered.name, offered.states_rule) == (GLIDER, "Odd", False)


def test_a_file_that_cannot_be_read_says_why(tmp_path):
    for path, cause in ((tmp_path / "absent", "No such file"), (tmp_path, "directory"), ("a\0b", "null")):
        with pytest.raises(game.PatternError, match=cause):
            game.load(path)


def test_a_file_opens_in_a_program_that_has_many_others_open(tmp_path):
    resource = pytest.importorskip("resource")
    (tmp_path / "a.rle").write_text(GLIDER_RLE)
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    with ExitStack() as undo:
        resource.setrlimit(resource.RLIMIT_NOFILE, (2048, limits[1]))
        undo.callback(resource.setrlimit, resource.RLIMIT_NOFILE, limits)
        for _ in range(1024):
            undo.enter_context((tmp_path / "a.rle").open())
        assert game.load(tmp_path / "a.rle").cells.tolist() == GLIDER


def test_reading_text_needs_no_slow_library():
    script = (
        f"import sys, game; [game.parse(text) for text in {list(GLIDER_TEXTS.values())!r}];"
        "game.load('acorn'); print({'numba', 'pygame', 'PIL'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.parametrize("fence", ["```\n{}\n```\n", "```text\r\n{}\r\n```", "[code]{}[/code]"])
@pytest.mark.parametrize(
    "text", ["x = 3, y = 1\n3o!", "3o!", "OOO", "#Life 1.06\n0 0\n1 0\n2 0", "[M2]\n***$", "xp2_111"]
)
def test_a_pattern_pasted_with_its_code_fence(fence, text):
    pattern = game.parse(fence.format(text))
    assert (pattern.cells.tolist(), list(pattern.warnings)) == ([[1, 1, 1]], [])


def test_rle_of_no_stated_size_goes_at_the_top_left_of_its_board():
    assert game.parse("x = 0, y = 0, rule = B3/S23:P30,20\n$2b3o!").origin == (1, 2)


@pytest.mark.parametrize("script", ["-- A loop\nlocal g = golly()\n", "# A loop\nimport golly as g\n"])
def test_a_script_for_golly_is_refused_as_one(script):
    with pytest.raises(ValueError, match="script for Golly"):
        game.parse(script + 'g.putcells(g.parse("2o$2o!"))\n')
