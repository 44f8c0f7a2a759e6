"""The form into which every rule table and rule tree is compiled."""

from dataclasses import dataclass

import numpy as np

from game.common.geometry import Cell

# Golly's orders, so that its trees need no rearranging. The cell itself comes last.
CROSS: tuple[Cell, ...] = ((-1, 0), (0, -1), (0, 1), (1, 0), (0, 0))
SQUARE: tuple[Cell, ...] = ((-1, -1), (-1, 1), (1, -1), (1, 1), *CROSS)
# In place of a root: each state of the cell itself has its own, and `nodes` starts with these.
ROOT_BY_STATE = (1 << 31) - 1


@dataclass(frozen=True, eq=False)
class DecisionTree:
    """A rule as a chain of look-ups: from `root`, `at = nodes[at + state]` for each cell of `order`.

    The last look-up gives the cell's next state.
    """

    nodes: np.ndarray  # flat int32
    root: int
    states: int
    corners: bool  # whether the diagonal neighbours are asked

    def __post_init__(self) -> None:
        self.nodes.flags.writeable = False

    @property
    def order(self) -> tuple[Cell, ...]:
        """The rows and columns, from a cell, of the cells that are asked."""
        return SQUARE if self.corners else CROSS

    def step(self, padded: np.ndarray) -> np.ndarray:
        """The next states of all but the outermost cells of an array, [..., row, column]."""
        height, width = padded.shape[-2:]
        at = np.array(self.root, np.int32)
        if self.root == ROOT_BY_STATE:
            at = self.nodes.take(padded[..., 1:-1, 1:-1])
        for down, across in self.order:
            asked = padded[..., 1 + down : height - 1 + down, 1 + across : width - 1 + across]
            at = self.nodes.take(at + asked)
        return at.astype(np.uint8)
