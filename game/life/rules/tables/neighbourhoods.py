"""The neighbourhoods of rule tables, and the symmetries that each may have."""

from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from game.common.geometry import Cell


class TableNeighbourhood(NamedTuple):
    """A table's neighbours in the order that it lists them, which is clockwise.

    Each symmetry but `permute` is a number of turns, and whether they are also mirrored.
    """

    cells: tuple[Cell, ...]
    symmetries: dict[str, tuple[int, bool]]

    def images(self, symmetry: str) -> np.ndarray:
        """Each order in which a symmetry lets the neighbours be read."""
        (turns, mirrored), count = self.symmetries[symmetry], len(self.cells)
        turned = np.arange(count) + np.arange(0, count, count // turns)[:, None]
        return (np.vstack([turned, -turned]) if mirrored else turned) % count


_N, _NE, _E, _SE, _S, _SW, _W, _NW = (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)
_NONE = {"none": (1, False)}
_SQUARE = _NONE | {"rotate4": (4, False), "rotate4reflect": (4, True), "reflect_horizontal": (1, True)}

PERMUTE = "permute"
NEIGHBOURHOODS = {
    "vonNeumann": TableNeighbourhood((_N, _E, _S, _W), _SQUARE),
    "Moore": TableNeighbourhood(
        (_N, _NE, _E, _SE, _S, _SW, _W, _NW), _SQUARE | {"rotate8": (8, False), "rotate8reflect": (8, True)}
    ),
    "hexagonal": TableNeighbourhood(
        (_N, _E, _SE, _S, _W, _NW),
        _NONE | {f"rotate{turns}": (turns, False) for turns in (2, 3, 6)} | {"rotate6reflect": (6, True)},
    ),
    "oneDimensional": TableNeighbourhood((_W, _E), _NONE | {"reflect": (2, False)}),
}


def distinct_orders(items: list[str]) -> np.ndarray:
    """Each different order of some items, as rows of indices."""
    ranked = sorted(range(len(items)), key=lambda index: (items.count(items[index]), items[index]))
    in_order = [items[index] for index in ranked]
    return np.array(ranked)[_arrangements(tuple(map(in_order.index, in_order)))]


@cache
def _arrangements(items: tuple[int, ...]) -> np.ndarray:
    return np.array(sorted(set(permutations(items))))
