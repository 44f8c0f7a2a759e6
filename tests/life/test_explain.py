"""The "Why?" lens agrees with the kernel, and its words fit the rule."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.common.geometry import Area
from game.life.explain import coming_changes, explain
from game.life.rules import hensel
from game.life.world import World
from tests.support.catalogues import language_of

ARRANGEMENTS = st.frozensets(st.sampled_from(sorted(hensel.NEIGHBOURHOODS)), max_size=30)
COUNTS = st.frozensets(st.integers(0, 8)).map(hensel.every_arrangement)
PLANE_RULES = st.builds(
    lambda born, kept, states: f"B{hensel.spell(born)}/S{hensel.spell(kept)}{states}",
    COUNTS | ARRANGEMENTS,
    COUNTS | ARRANGEMENTS,
    st.sampled_from(["", "", "/C3", "/C5"]),
)
LINE_RULES = st.integers(0, 255).map("W{}".format)
SLICES = st.builds(slice, st.none() | st.integers(-3, 10), st.none() | st.integers(-3, 12))


@st.composite
def worlds(draw, rules):
    empty = World(np.zeros((draw(st.integers(1, 8)), draw(st.integers(1, 8))), np.uint8), draw(rules))
    random = np.random.default_rng(draw(st.integers(0, 999)))
    shape = empty.cells.shape
    cells = np.where(random.random(shape) < random.random(), 1, random.integers(0, empty.rule.states, shape))
    return World(cells, empty.rule, draw(st.booleans())).advance(draw(st.sampled_from([0, 0, 1, 3, 9])))


def board(picture, rule="B3/S23", **options):
    return World([[".o23".index(mark) for mark in row] for row in picture.split()], rule, **options)


@settings(max_examples=300)
@given(worlds(PLANE_RULES), st.booleans())
def test_explanations_agree_with_the_kernel(world, fed):
    later = world.feed() if fed else world.advance(1)
    for (row, column), state in np.ndenumerate(world.cells):
        why = explain(world, row, column, fed)
        assert why.next_state == later.cells[row, column]
        assert why.live_neighbours == sum(world.cells[cell] == 1 for cell in why.neighbours)
        verdicts = {(0, 0): "Stays dead", (0, 1): "Is born", (1, 1): "Survives", (1, 2): "Starts to fade"}
        other = "Keeps fading" if why.next_state else "Dies"
        assert why.text.startswith(verdicts.get((state, why.next_state), other) + ": ")


@settings(max_examples=150)
@given(worlds(LINE_RULES))
def test_1d_explanations_agree_with_the_kernel(world):
    later, newest = world.advance(1), world.living_rows.start
    for (row, column), state in np.ndenumerate(world.cells):
        written = later.cells[later.living_rows.start, column]
        expected = state if row < newest else written if row <= newest + 1 else 0
        assert explain(world, row, column).next_state == expected


@settings(max_examples=300)
@given(worlds(PLANE_RULES | LINE_RULES), SLICES, SLICES, st.booleans())
def test_coming_changes_agree_with_the_kernel(world, rows, columns, fed):
    later = world.feed() if fed and world.rule.can_feed else world.advance(1)
    was, will_be = np.zeros((2, *world.cells.shape), bool)
    was[world.living_rows] = world.cells[world.living_rows] != 0
    will_be[world.living_rows] = later.cells[later.living_rows] != 0
    down, across = range(world.height)[rows], range(world.width)[columns]
    area = Area(down.start, across.start, len(down), len(across))
    births, deaths = coming_changes(world, area, fed)
    assert births.dtype == deaths.dtype == bool
    assert np.array_equal(births, (will_be & ~was)[rows, columns])
    assert np.array_equal(deaths, (was & ~will_be)[rows, columns])
    births, deaths = coming_changes(world, world.extent, fed)
    assert (births.sum(), deaths.sum()) == (later.births - world.births, later.deaths - world.deaths)


@pytest.mark.parametrize(
    ("picture", "rule", "text"),
    [
        ("ooo oo. ...", "B3/S23", "Dies: 4 neighbours is overcrowding"),
        ("o.. .o. ...", "B3/S23", "Dies: 1 neighbour is loneliness"),
        ("... .o. ...", "B3/S23", "Dies: 0 neighbours is loneliness"),
        ("oo. .o. ...", "B3/S23", "Survives: 2 neighbours is just right"),
        ("ooo ... ...", "B3/S23", "Is born: 3 neighbours is just right"),
        ("oo. ... ...", "B3/S23", "Stays dead: it has 2 neighbours, and birth needs 3"),
        ("oo. ... ...", "B36/S23", "Stays dead: it has 2 neighbours, and birth needs 3 or 6"),
        ("ooo oo. ...", "B3/S5678", "Dies: 4 neighbours is loneliness"),
        ("ooo oo. ...", "B3/S238", "Dies: it has 4 neighbours, and survival needs 2, 3 or 8"),
        ("oo. .o. ...", "B2/S", "Dies: no cell survives under this rule"),
        ("ooo ... ...", "B/S2", "Stays dead: no cell is born under this rule"),
        ("o.o ... ...", "B2-a/S12", "Is born: it has 2 neighbours, in an arrangement that this rule accepts"),
        (
            "oo. ... ...",
            "B2-a/S12",
            "Stays dead: it has 2 neighbours, but not in an arrangement that this rule accepts",
        ),
        (
            "o22 .o. ...",
            "B2/S345/C4",
            "Starts to fade: 1 neighbour is loneliness (fading cells do not count)",
        ),
        (
            "ooo .2. ...",
            "B2/S345/C4",
            "Keeps fading: it will be gone in 2 generations, whatever its neighbours do",
        ),
        ("oo. .3. ...", "B2/S345/C4", "Dies: it has finished fading"),
    ],
)
def test_the_words_come_from_the_rule(picture, rule, text):
    assert explain(board(picture, rule), 1, 1).text == text


@pytest.mark.parametrize(
    ("picture", "text"),
    [
        ("ooo oo. ...", "Survives: with feeding, 4 neighbours will do"),
        ("ooo o.o ...", "Is born: with feeding, 5 neighbours will do"),
        ("oo. .o. ...", "Survives: 2 neighbours is just right"),
        ("ooo ooo ...", "Dies: 5 neighbours is overcrowding, even with feeding"),
    ],
)
def test_feeding_is_credited_only_when_it_makes_the_difference(picture, text):
    assert explain(board(picture), 1, 1, fed=True).text == text


def test_edges_decide_which_neighbours_count():
    picture = "...o .... .... o..o"
    dead, wrapped = explain(board(picture), 0, 0), explain(board(picture, wrap=True), 0, 0)
    assert dead.neighbours == [(0, 1), (1, 0), (1, 1)]
    assert dead.text.endswith("birth needs 3 (beyond the edge, all is dead)")
    assert wrapped.neighbours == [(3, 3), (3, 0), (3, 1), (0, 3), (0, 1), (1, 3), (1, 0), (1, 1)]
    assert wrapped.text == "Is born: 3 neighbours is just right (the edges wrap round)"


@pytest.mark.parametrize(
    ("row", "neighbours", "text"),
    [
        (0, [], "Was alive in generation 0: only the newest row still acts"),
        (
            1,
            [(0, 2), (0, 3), (0, 4)],
            "Was alive in generation 1: rule 30 turns dead, alive, dead into alive",
        ),
        (2, [(2, 2), (2, 4)], "The cell below will be alive: rule 30 turns alive, dead, dead into alive"),
        (3, [(2, 2), (2, 3), (2, 4)], "Will be alive: rule 30 turns alive, dead, dead into alive"),
        (4, [], "Not written yet: this row is for generation 4"),
    ],
)
def test_each_row_of_a_1d_diagram_has_its_own_story(row, neighbours, text):
    why = explain(board("...o..." + " ......." * 4, "W30").advance(2), row, 3)
    assert (why.neighbours, why.text) == (neighbours, text)


def test_old_1d_rows_are_not_credited_to_a_rule_that_did_not_make_them():
    world = board("...o... ....... .......", "W30").advance(2).replace(rule="W0")
    assert explain(world, 1, 3).text == "Was alive in generation 1: only the newest row still acts"


def test_a_scrolled_diagram_knows_its_generations():
    assert "in generation 98:" in explain(board("..o.. ..... .....", "W30").advance(100), 0, 2).text


@given(worlds(PLANE_RULES | LINE_RULES), st.booleans())
def test_every_word_can_be_translated(world, fed):
    wordless = language_of(lambda message: "<" + "".join(re.findall("{.*?}", message)) + ">")
    for row, column in np.ndindex(world.cells.shape):
        assert not any(map(str.isalpha, wordless(explain(world, row, column, fed).text)))


def test_a_translation_may_be_partial():
    texts = {
        "Dies": "Stirbt",
        "{neighbours} is overcrowding": "{neighbours} sind zu viele",
        "{count} neighbours": "{count} Nachbarn",
    }
    text = explain(board("ooo oo. ..."), 1, 1).text
    assert language_of(texts.get)(text) == "Stirbt: 4 Nachbarn sind zu viele"


@pytest.mark.parametrize("cell", [(-1, 0), (0, 3), (2, 0)])
def test_a_cell_off_the_board_is_refused(cell):
    with pytest.raises(ValueError, match="not on the 3 × 2 board"):
        explain(board("... ..."), *cell)
