"""Random rules of the 3 × 3 square. None has B0, for which Golly runs a substitute."""

from base64 import b64encode

import numpy as np

from game.life.rules import parse_rule

_NEIGHBOURS = {"": 8, "H": 6, "V": 4}
FAMILIES = [*_NEIGHBOURS, *(f"MAP{letter}" for letter in _NEIGHBOURS)]


def random_rule(chance, family, states=2):
    """A rule of one of the FAMILIES, which are named by the marks in their spellings."""
    neighbours = _NEIGHBOURS[family.removeprefix("MAP")]
    if family.startswith("MAP"):
        outcomes = chance.random(2 << neighbours) < 0.5
        outcomes[0] = False
        return parse_rule(f"MAP{b64encode(np.packbits(outcomes).tobytes()).decode()}/{states}")
    birth, survival = (
        "".join(map(str, chance.choice(np.arange(least, neighbours + 1), neighbours // 2, replace=False)))
        for least in (1, 0)
    )
    return parse_rule(f"B{birth}/S{survival}/C{states}{family}")
