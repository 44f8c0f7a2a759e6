"""Hexagonal, von Neumann and MAP rules: their spellings, and their cells beside Golly's."""

import pickle

import numpy as np
import pytest

import game
from game.life.compiling.loading import forced
from game.life.pattern import crop
from game.life.rules import LIFE, RuleError, parse_rule
from tests.support import golly
from tests.support.programs import need
from tests.support.random_rules import FAMILIES, random_rule

LIFE_MAP = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"


@pytest.mark.parametrize(
    ("text", "ours", "gollys", "shape", "neighbours"),
    [
        ("b2s43h", "B2/S34H", "B2/S34H", "hexagon", 6),
        ("34/2/4H", "B2/S34/C4H", "34/2/4H", "hexagon", 6),
        ("B2S34C4H", "B2/S34/C4H", "34/2/4H", "hexagon", 6),
        ("012/13V", "B13/S012V", "B13/S012V", "square", 4),
        ("/2/3v", "B2/S/C3V", "/2/3V", "square", 4),
        ("MAPAR/Xfg==/4", "MAPAR/Xfg/4", "MAPAR/Xfg/4", "square", 4),
        (LIFE_MAP[:24] + "A/2", LIFE_MAP[:24] + "A", LIFE_MAP[:24] + "A", "hexagon", 6),
        (LIFE_MAP + "==", LIFE_MAP, LIFE_MAP, "square", 8),
    ],
)
def test_spellings(text, ours, gollys, shape, neighbours):
    rule = parse_rule(text)
    assert (rule, rule.golly_spelling, rule.cell_shape) == (ours, gollys, shape)
    assert len(rule.neighbourhood) == neighbours
    assert parse_rule(ours) == parse_rule(gollys) == pickle.loads(pickle.dumps(rule)) == rule


def test_lifes_map_is_life():
    rule = parse_rule(LIFE_MAP)
    assert np.array_equal(rule.table, LIFE.table)
    assert np.array_equal(rule.fed().table, LIFE.fed().table)
    assert (rule.birth, rule.survival, rule.totalistic) == ({3}, {2, 3}, True)


def test_feeding_and_ticking_keep_the_neighbourhood():
    rule = parse_rule("B2/S34H")
    assert rule.fed() == "B23456/S1234H"
    assert rule.toggled("B", 6).toggled("S", 3) == "B26/S4H"
    with pytest.raises(RuleError, match="only 6 neighbours"):
        rule.toggled("B", 7)


@pytest.mark.parametrize(
    ("text", "fault"),
    [("B7/S2H", "only 6"), ("B2/S5V", "only 4"), ("B2a/S2V", "only counts"), (LIFE_MAP[:-1], "86, 22 or 6")],
)
def test_a_mistyped_rule_is_told_its_fault(text, fault):
    with pytest.raises(RuleError, match=fault):
        parse_rule(text)


@pytest.mark.parametrize(
    "name", ["Conway--", "Conway-", "Life_", "-Life", "Li-fe", "Life'", "Day--and-Night"]
)
def test_a_name_is_never_guessed(name):
    with pytest.raises(RuleError, match=name):
        parse_rule(name)


@pytest.mark.parametrize("states", [2, 5])
@pytest.mark.parametrize("family", FAMILIES)
def test_random_rules_match_golly(family, states):
    need("bgolly")
    chance = np.random.default_rng([states, FAMILIES.index(family)])
    for wrap in (False, True):
        rule, cells = random_rule(chance, family, states), chance.integers(states, size=(37, 70))
        expected = golly.run_board(cells, 9, rule, wrap)
        for way in ("numpy", "kernels"):
            with forced(way):
                assert np.array_equal(crop(game.evolve(cells, 9, rule, wrap))[0], expected), rule
