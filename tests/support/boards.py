"""Boards and rules for engine tests: drawn as text, or made up by hypothesis."""

import numpy as np
from hypothesis import strategies as st

from game.life.rules import LIFE, IsotropicRule, LineRule, hensel
from game.life.rules.neighbourhood_rules import HEXAGONAL, VON_NEUMANN, CountRule

# Either side of a word, a tile and a vector, where the kernels change their ways.
HEIGHTS = st.sampled_from([1, 2, 3, 63, 64, 65, 128, 129]) | st.integers(1, 70)
WIDTHS = st.sampled_from([1, 2, 3, 31, 32, 33, 255, 256, 257, 288, 512, 769]) | st.integers(1, 70)
SEEDS = st.integers(0, 2**32)
_FEWER_NEIGHBOURS = {"hexagonal": HEXAGONAL, "neumann": VON_NEUMANN}


def drawn(picture):
    """Cells from rows separated by spaces, in which "." is dead, "o" alive and a digit that state."""
    return np.array([[".o23456789".index(mark) for mark in row] for row in picture.split()], np.uint8)


def random_rule(family, seed, birth_on_nothing=True):
    """A rule of one of FAMILIES. Birth is the rarer, as in the rules that people play."""
    random = np.random.default_rng(seed)

    def states():
        return int(random.choice([3, 4, 5, 8, 9, 25, 129, 256])) if "generations" in family else 2

    if family == "life":
        return LIFE
    if family == "1D":
        return LineRule(int(random.integers(256)))
    if around := _FEWER_NEIGHBOURS.get(family.split()[0]):
        birth, survival = (np.flatnonzero(random.random(len(around.bits)) < p) for p in (0.3, 0.45))
        return CountRule(around, around.squares(birth[birth >= (not birth_on_nothing)], survival), states())
    if "isotropic" in family:
        born, kept = (
            frozenset(a for a in hensel.NEIGHBOURHOODS if random.random() < p) for p in (0.25, 0.45)
        )
    else:
        born, kept = (
            hensel.every_arrangement(np.flatnonzero(random.random(9) < p).tolist()) for p in (0.3, 0.45)
        )
    return IsotropicRule(born if birth_on_nothing else born - {(0, "")}, kept, states())


PLANE_FAMILIES = [
    *("life", "life-like", "generations", "isotropic", "isotropic generations"),
    *("hexagonal", "neumann generations"),
]
FAMILIES = [*PLANE_FAMILIES, "1D"]


def random_cells(height, width, rule, seed, patches=0):
    """A soup with every state in it; with `patches`, only in so many small places, which may cross edges."""
    random = np.random.default_rng(seed)
    shape = (height, width)
    cells = np.where(
        random.random(shape) < 0.8, random.random(shape) < 0.45, random.integers(rule.states, size=shape)
    )
    kept = np.full(shape, not patches)
    for _ in range(patches):
        top, left = random.integers(height), random.choice([0, 512, random.integers(width)])
        kept[np.ix_(np.arange(top - 6, top + 6) % height, np.arange(left - 6, left + 6) % width)] = True
    return (cells * kept).astype(np.uint8)
