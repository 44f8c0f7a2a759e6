"""Row and column pairs, as people type and export them."""

import pytest

import game
from tests.support.patterns import pairs_of


@pytest.mark.parametrize(
    "text",
    [
        "3 14\n20 5\n",
        "20 5\n3 14\n3 14",
        "3\t14\n\n  20   5  \n",
        "3,14\n20, 5,\n,,\n",
        "sep=;\n3;14;;\n;20;5\n",
        '"3","14"\n\'20\' \'5\'\n""',
        "(3, 14),\n[20, 5]",
        "3.0 14.00\n2.000000000000000000e+01 5.\n",
        "3,0;14,0\n20,0;5,0\n",
        '"3,0","14,0"\n20,00\t5,00\n',
        "+3 014\n２０\u00a0５\n",
        "“3”,“14”\n20 | 5\n",
        "# one\n3 14 # two\n// three\n20 5 // four\n% five\n; and six too\n",
        "My glider 2\n\nrow,column\n3,14\n20,5\n",
        '"Exported on 2024-01-31",\n"Row";"Col"\n3;14\n20;5\n',
        "Generation 12\n3 14\n20 5\n",
        "column row\n14 3\n5 20\n",
        "# col, row\n14 3\n5.0 20\n",
        ",row,column\n0,3,14\n1,20,5\n",
        "```csv\n3,14\n20,5\n```\n",
        "Row number,Column number\n3,14\n20,5\n",
    ],
)
def test_untidy_pairs_give_the_same_cells_as_clean_ones(text):
    pattern = game.parse(text)
    assert (pairs_of(pattern), pattern.warnings, pattern.invalid) == ([(3, 14), (20, 5)], (), ())


def test_a_title_becomes_the_name():
    pattern = game.parse('"Two cells",,\n# far apart\n3,14\n')
    assert (pattern.name, pattern.comments) == ("Two cells", ("far apart",))


@pytest.mark.parametrize(
    ("text", "doubt"), [("x,y\n3,14\n", "row, column"), ("id,row,column,age\n1,3,14,0\n", "only the columns")]
)
def test_a_doubtful_heading_is_announced(text, doubt):
    pattern = game.parse(text)
    assert pairs_of(pattern) == [(3, 14)]
    assert doubt in pattern.warnings[0]


def test_every_invalid_line_is_listed_with_its_number():
    lines = ["a b", "1 1", "0 5", "", "2 -3", "1.5 2", "7", "1 2 3", "three four", "21 4", "4 31", "20 30"]
    pattern = game.parse("\n".join([*lines, "9" * 500 + " 1", "1-2", "<b>\x07"]), board=(30, 20))
    assert pairs_of(pattern) == [(1, 1), (20, 30)]
    assert [(each.line, each.reason.split(";")[0].split(",")[0], each.cell) for each in pattern.invalid] == [
        (1, "not two integers", None),
        (3, "the row is zero", None),
        (5, "the column is negative", None),
        *[(line, "not two integers", None) for line in (6, 7, 8, 9)],
        (10, "off the board", (20, 3)),
        (11, "off the board", (3, 30)),
        (13, "off the board", None),
        (14, "not two integers", None),
        (15, "not two integers", None),
    ]
    assert pattern.warnings[1] == "line 3: 0 5: the row is zero; counting starts at 1"
    assert pattern.invalid[-1].text == "<b>\ufffd"
    assert pattern.needs == (31, 21)


def test_no_size_is_offered_when_none_is_needed_or_none_would_do():
    assert game.parse("1 1\n0 0", board=(15, 15)).needs is None
    assert game.parse("1 1", board=[15, 15]).needs is None
    assert game.parse("1 30000\n30000 1", board=(15, 15)).needs is None


@pytest.mark.parametrize("text", ["0 0", "-1 4\n2 x\n", "1 2 3\n4 5 6\n", "a b\nc d\n", "row,column\nno,no"])
def test_attempts_with_no_valid_pair_are_listed_and_not_refused(text):
    pattern = game.parse(text)
    assert pattern.cells.size == 0
    assert [each.text for each in pattern.invalid] == text.removeprefix("row,column\n").splitlines()


def test_prose_with_a_stray_pair_is_refused():
    with pytest.raises(game.PatternError, match="no pattern"):
        game.parse("This line goes on about one thing and another.\n" * 20 + "1 2\n")


@pytest.mark.parametrize("text", ['{"a": 1}', "<b>1 2</b>", "0,1,7,0,1\n1,4,0,0,1\n"])
def test_other_data_with_numbers_in_it_is_refused(text):
    with pytest.raises(game.PatternError, match="no pattern"):
        game.parse(text)


def test_a_heading_alone_is_announced():
    assert "no pairs follow" in game.parse("row,column\n").warnings[0]


def test_a_long_list_of_invalid_lines_is_complete():
    pattern = game.parse("5 5\n" + "".join(f"{number} x\n0 {number}\n" for number in range(50_000)))
    assert pairs_of(pattern) == [(5, 5)]
    assert len(pattern.invalid) == len(pattern.warnings) == 100_000
    assert [each.line for each in pattern.invalid[::9999]] == list(range(2, 100_002, 9999))
    assert pattern.warnings[-2] == "line 100000: 49999 x: not two integers"


def test_pairs_keep_their_place_unless_a_margin_is_asked_for():
    pattern = game.parse("3 14\n")
    assert game.World.from_pattern(pattern).cells[2, 13] == 1
    assert game.World.from_pattern(pattern, margin=1).cells.tolist() == [[0, 0, 0], [0, 1, 0], [0, 0, 0]]


@pytest.mark.parametrize("error", ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?"])
@pytest.mark.parametrize("before", ["", "row,column\n", "5,5\n"])
def test_a_spreadsheet_error_is_an_invalid_pair_and_no_comment(before, error):
    pattern = game.parse(f"{before}{error},2\n2,3\n")
    assert [each.text for each in pattern.invalid] == [f"{error},2"] and not pattern.comments
