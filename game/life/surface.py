"""The surfaces that a board can be besides a walled rectangle and a plain torus, as Golly defines them."""

from dataclasses import dataclass, replace

import numpy as np

from game.common.errors import InputError
from game.common.language import tr

_NAMES = {
    "T": tr("shifted torus"),
    "P": tr("endless strip"),
    "K": tr("Klein bottle"),
    "C": tr("cross-surface"),
    "S": tr("sphere"),
}


@dataclass(frozen=True)
class Surface:
    """How a board's edges are joined: a Klein bottle, cross-surface, sphere, shifted torus, tube or strip."""

    letter: str  # Golly's
    axis: int = 0  # the size that has the twist, the shift or no end: 0 for the height, 1 for the width
    shift: int = 0

    def __post_init__(self) -> None:
        if self.letter not in _NAMES or self.axis not in (0, 1) or not isinstance(self.shift, int):
            raise InputError(f"{self} is no surface")

    @property
    def endless(self) -> bool:
        """Whether it is a tube or a strip, whose board grows along `axis`."""
        return self.letter in "TP" and not self.shift

    @property
    def name(self) -> str:
        """A few words for it."""
        return tr("endless tube") if self.endless and self.letter == "T" else _NAMES[self.letter]

    def spelling(self, width: int, height: int) -> str:
        """What follows the colon in Golly's rule, such as K40*,20."""
        if self.letter == "S":
            return f"S{width}"
        sizes = [str(height), str(width)]
        marks = "*" * (self.letter == "K") + (f"{self.shift:+}" if self.shift else "")
        sizes[self.axis] = "0" if self.endless else sizes[self.axis] + marks
        return f"{self.letter}{sizes[1]},{sizes[0]}"

    def fitted(self, shape: tuple[int, ...]) -> "Surface":
        """The surface for a board of this shape. Raises InputError if there is none."""
        if self.letter == "S" and shape[0] != shape[1]:
            raise InputError(tr("a sphere must be as wide as it is high"))
        if self.letter == "K" and self.shift:  # Only an even edge can be shifted, and all shifts are alike.
            return replace(self, shift=1 - shape[self.axis] % 2)
        return self

    def locate(
        self, rows: np.ndarray, columns: np.ndarray, shape: tuple[int, ...]
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The board's rows and columns for positions that may be beyond its edges, and which are on it."""
        along, other = np.broadcast_arrays(*((columns, rows) if self.axis else (rows, columns)))
        length, breadth = shape[self.axis], shape[1 - self.axis]
        laps, other_laps = along // length, other // breadth
        crossed, other_crossed = laps % 2 == 1, other_laps % 2 == 1
        found = np.ones(along.shape, bool)
        if self.endless:
            found = (laps == 0) & ((other_laps == 0) | (self.letter == "T"))
        elif self.letter == "T":
            along = along + other_laps * self.shift
        elif self.letter == "K":
            # Golly shifts this way round, though the diagram in its help shows the other.
            along = np.where(other_crossed, -1 - along - self.shift, along)
        elif self.letter == "C":
            along, other = np.where(other_crossed, -1 - along, along), np.where(crossed, -1 - other, other)
        else:  # Beyond one edge of a sphere lies its mirror image, with rows and columns exchanged.
            along, other = np.where(crossed, -1 - along, along), np.where(other_crossed, -1 - other, other)
            along, other = np.where(crossed != other_crossed, (other, along), (along, other))
        along, other = along % length, other % breadth
        return (other, along, found) if self.axis else (along, other, found)


Topology = bool | Surface
"""A board's edges, as a `wrap` argument takes them: dead, a plain torus, or another surface."""
