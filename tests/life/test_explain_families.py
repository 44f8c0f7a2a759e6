"""Why? under the families beyond Life's."""

import numpy as np
import pytest

import game
from game.formats.opening import open_universe
from game.life.explain import explain

RULES = (
    *("WireWorld", "LangtonsAnt_LLR", "Cyclic4", "Langtons-Loops", "B2/S34H", "B2/S1/C3V", "MAPARYXfg"),
    *("R2,C3,M1,S3..6,B4..5,NN", "R3,C0,M0,S14..20,B15..19,NC"),
)


@pytest.mark.parametrize("board", ["P8,8", "T8,8", "K8*,8", "C8,8", "S8", "T8+3,8"])
@pytest.mark.parametrize("rule", RULES)
def test_the_foretold_state_is_the_next(rule, board):
    empty = open_universe(game.parse(f"x = 1, y = 1, rule = {rule}:{board}\no!"))
    world = empty.restart(np.random.default_rng(1).integers(empty.rule.states, size=(8, 8), dtype=np.uint8))
    foretold = [[explain(world, row, column).next_state for column in range(8)] for row in range(8)]
    assert foretold == world.advance(1).cells.tolist()


@pytest.mark.parametrize(
    ("rule", "row", "text", "deciding"),
    [
        (
            "WireWorld",
            [1, 3, 3],
            "Becomes electron head: it touches 1 electron head, and wire needs one or two",
            [(3, 2)],
        ),
        (
            "Langtons-Ant",
            [0, 2, 0],
            "Becomes colour 1: on colour 0 the ant turns right, changes the colour and steps on",
            [(3, 4)],
        ),
        (
            "Langtons-Ant",
            [2, 0, 0],
            "Becomes ant facing east on colour 0: an ant steps in from the west",
            [(3, 2)],
        ),
        ("Cyclic4", [2, 1, 3], "Becomes colour 2: that comes next, and 1 neighbour has it", [(3, 2)]),
        ("Langtons-Loops", [1, 0, 0], "Becomes sheath: it is empty, and what decides is 1 × core", [(3, 2)]),
        (
            "R2,C0,M1,S3..5,B4..5,NM",
            [1, 1, 1],
            "Survives: 3 live cells within 2, counting itself; survival needs 3 to 5",
            None,
        ),
        ("B2/S34H", [1, 0, 1], "Is born: 2 neighbours is just right (a hexagon has six)", None),
    ],
)
def test_each_family_has_its_own_words(rule, row, text, deciding):
    found = explain(game.World(np.pad([row], ((3, 3), (2, 2))), rule), 3, 3)
    assert (found.text, found.deciding) == (text, deciding)
