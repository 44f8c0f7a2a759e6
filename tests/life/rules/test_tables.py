"""Rule tables, rule trees and Larger than Life, against Golly and against their own numpy path."""

import os
import pickle
import random

import numpy as np
import pytest

import game
from game.formats.palette import Palette
from game.formats.rule_files.reader import load_rule
from game.life.compiling.loading import forced
from game.life.pattern import crop
from game.life.plane.edges import with_edges
from game.life.rules import RuleError, parse_rule, restore_rule
from game.life.rules.tables.neighbourhoods import NEIGHBOURHOODS
from game.life.rules.tables.tree_rule import read_rule
from game.life.steppers.decision_tree import ROOT_BY_STATE
from game.life.universe import Edges
from tests.support import golly_rules
from tests.support.tables import FALLING, INTRICATE, SPRAWLING, random_table, table

needs_golly = pytest.mark.skipif(
    not (golly_rules.INSTALLED or os.environ.get("CI")), reason="Golly is not installed"
)
SHAPES = [
    (name, symmetry) for name, each in NEIGHBOURHOODS.items() for symmetry in (*each.symmetries, "permute")
]
TREE = "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n"


def soup(rule, shape, seed=1):
    chance = np.random.default_rng(seed)
    return (chance.integers(1, min(rule.states, 12), shape) * (chance.random(shape) < 0.5)).astype(np.uint8)


@needs_golly
@pytest.mark.parametrize(("neighbourhood", "symmetry"), SHAPES)
def test_random_tables_match_golly(neighbourhood, symmetry, tmp_path):
    for wrap in (False, True):
        rule = read_rule(random_table(f"{symmetry}{wrap}", neighbourhood, symmetry))
        cells = soup(rule, (37, 44))
        ours = game.evolve(cells, 5, rule, wrap)
        assert not np.array_equal(ours, cells)
        assert np.array_equal(crop(ours)[0], golly_rules.run_board(tmp_path, cells, 5, rule, wrap))


@needs_golly
@pytest.mark.parametrize("seed", range(18))
def test_random_wide_rules_match_golly(seed, tmp_path):
    chance, shape, wrap = random.Random(seed), "MNC"[seed % 3], bool(seed % 2)
    reach, states = chance.choice([1, 2, 5, 9, 20]), chance.choice([0, 0, 3])
    size = len(parse_rule(f"R{reach},C0,M0,S1..1,B1..1,N{shape}").neighbourhood)
    survival, birth = (
        f"{max(1, size // chance.randint(4, 9))}..{size // chance.randint(2, 3)}" for _ in "SB"
    )
    rule = parse_rule(f"R{reach},C{states},M{chance.randrange(2)},S{survival},B{birth},N{shape}")
    cells = soup(rule, (61, 70), seed)
    cells[10:40, 20:50] = 0  # so that the counts differ widely
    ours = game.evolve(cells, 2, rule, wrap)
    assert ours.any()
    assert np.array_equal(crop(ours)[0], golly_rules.run_board(tmp_path, cells, 2, rule, wrap))


@needs_golly
@pytest.mark.parametrize("name", ["WireWorld", "Langtons-Ant", "LangtonsAnt_LLRR", "Langtons-Loops"])
def test_built_in_tables_are_gollys(name):
    ours, theirs = parse_rule(name), load_rule(golly_rules.RULES / f"{name}.rule")
    squares = np.random.default_rng(1).integers(0, ours.states, (700, 700), np.uint8)
    assert (str(ours), ours.states) == (name, theirs.states)
    assert np.array_equal(ours.tree.step(squares), theirs.tree.step(squares))


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize(
    "name", ["WireWorld", "Langtons-Ant", "Cyclic4", "Bosco's Rule", "R7,C4,M0,S9..40,B0..30,NC"]
)
def test_kernels_and_numpy_agree_on_cells_ages_and_births(name, wrap):
    rule = parse_rule(name)
    for shape in ((5, 3), (45, 52)):
        start = game.World(soup(rule, shape), rule, wrap)
        world, ages, births = start, np.zeros(shape, int), 0
        with forced("numpy"):
            for _ in range(270):
                was, world = world.cells != 0, world.advance()
                ages = (ages + 1) * (was & (world.cells != 0))
                births += np.count_nonzero(world.cells[~was])
        later = start.advance(270)
        assert later == world
        assert (later.ages.tolist(), later.births) == (ages.tolist(), births)


def test_langtons_ant_has_its_known_population_when_the_highway_is_under_way():
    cells = np.zeros((160, 160), np.uint8)
    cells[80, 80] = 2
    before = game.evolve(cells, 11_000, "Langton's Ant")
    assert np.count_nonzero(game.evolve(before, 104, "Langtons-Ant")) - np.count_nonzero(before) == 12


def test_wide_spellings():
    assert (
        parse_rule("5,34,45,34,58")
        == parse_rule("r5, c2, m1, s34..58, b34..45, nm")
        == parse_rule("Bosco's Rule")
    )
    cells = soup(parse_rule("Life"), (20, 20))
    assert np.array_equal(game.evolve(cells, 9, "1,3,3,3,4"), game.evolve(cells, 9))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("R501,C0,M1,S1..2,B1..2,NM", "from 1 to 500"),
        ("R1,C257,M1,S1..2,B1..2,NM", "2 to 256 states"),
        ("R1,C0,M1,S1..6,B1..2,NN", "S1..6: .* only 5 cells"),
        ("R1,C0,M1,S1..2,B3..2,NN", "B3..2: the lower"),
        ("LangtonsAnt_L", "2 to 51 turns"),
        ("Cyclic99", "3 to 32"),
    ],
)
def test_a_mistyped_rule_gives_the_cause(text, cause):
    with pytest.raises(RuleError, match=cause):
        parse_rule(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("@TABLE", "line 1: .* starts with @RULE"),
        ("@RULE ../up\n@TABLE", "line 1: @RULE needs a name"),
        ("@RULE Bare", "neither a @TABLE nor a @TREE"),
        ("@RULE T\n@TABLE\n0,0,0,0,0,1", "line 3: n_states, neighborhood and symmetries must come"),
        (table([], 257), "line 3: n_states"),
        (table([], neighbourhood="Margolus"), "line 4: 'Margolus' is not one of vonNeumann"),
        (table([], symmetry="rotate8"), "line 5: 'rotate8'"),
        (table(["0,0,1"]), "line 6: .* 6 entries"),
        (table(["000003"]), "line 6: there is no state 3"),
        (table(["0,0,0,0,q,1"]), "line 6: 'q'"),
        (table(["var a={1,2}", "0,0,0,0,1,a"]), "line 7: the result a"),
        (TREE.replace("3 1 1", "3 1 4"), "line 8: a node may only point"),
        (TREE.replace("1 0 1", "1 0 2"), "line 6: there is no state 2"),
        (TREE.replace("nodes=5", "nodes=6"), "line 10: num_nodes"),
        (SPRAWLING, "line 10: .* 500,000 transitions"),
        (INTRICATE, "too intricate"),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_table_gives_the_line_and_cause(text, cause):
    with pytest.raises(RuleError, match=cause):
        read_rule(text)


def test_a_table_brings_its_names_and_colours():
    rule = read_rule(FALLING)
    assert [rule.state_name(state) for state in range(3)] == ["empty", "rain", "<b>hail"]
    assert Palette().colours(rule)[:2].tolist() == [list(Palette().dead), [10, 20, 250]]
    graded = read_rule(table([], 4) + "@COLORS\n0 0 200 200 0 0 blue to red\n")
    assert graded.state_colours == {1: (0, 0, 200), 2: (100, 0, 100), 3: (200, 0, 0)}


def test_rules_that_only_share_a_name_differ():
    one, other = read_rule(table(["010001"])), read_rule(table(["010002"]))
    assert one == "Trial" == other
    assert one != other


@pytest.mark.parametrize(
    "rule", [read_rule(FALLING), read_rule(TREE), parse_rule("Cyclic"), parse_rule("1,3,3,3,4")]
)
def test_a_rule_is_restored_whole_and_says_why_it_is_not_fed(rule):
    assert restore_rule(rule.stored()) == rule == pickle.loads(pickle.dumps(rule))
    with pytest.raises(RuleError, match="cannot be fed"):
        game.World([[1]], rule).feed()


@needs_golly
def test_a_table_too_wide_for_one_tree_runs_alike_everywhere(tmp_path):
    pattern = game.load(golly_rules.RULES.parent / "Patterns/Other-Rules/animated-pixel-art-sample.zip")
    rule, cells = pattern.rule, np.pad(pattern.cells, 8)
    assert rule.tree.root == ROOT_BY_STATE
    (tmp_path / f"{rule}.rule").write_text(rule.source)
    later = game.evolve(cells, 5, rule=rule)
    assert not np.array_equal(later, cells)
    with forced("numpy"):
        assert np.array_equal(game.evolve(cells, 5, rule=rule), later)
    assert np.array_equal(crop(golly_rules.run_board(tmp_path, cells, 5, rule, False))[0], crop(later)[0])
    plane = with_edges(game.World(cells, rule), Edges.NONE).advance(256)
    assert np.array_equal(plane.window(0, 0, *cells.shape), game.evolve(cells, 256, rule=rule))
