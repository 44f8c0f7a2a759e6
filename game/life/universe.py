"""The interface through which everything outside `life` reads and changes cells."""

from abc import ABC, abstractmethod
from enum import StrEnum
from typing import Any, Protocol, Self

import numpy as np

from game.common.geometry import Area
from game.common.showable import Showable
from game.life.rules import Rule
from game.life.surface import Surface, Topology


class Edges(StrEnum):
    """The kinds of edge, each equal to its word in commands."""

    DEAD = "dead"
    WRAP = "wrap"
    NONE = "none"
    JOINED = "joined"  # as `Universe.surface` says


class Packed(Protocol):
    """The compressed form of a universe, which its class can unpack."""

    @property
    def nbytes(self) -> int:
        """The memory that it takes."""

    @property
    def work(self) -> int:
        """The `work` of the universe."""

    def to_bytes(self) -> bytes:
        """The form in which it is saved."""


class Universe(Showable, ABC):
    """A board or a plane at one generation. It never changes: edits and advances return another.

    Coordinates and counts are Python integers of any size. A stat that was not kept is None. Edits leave out
    whatever is beyond `living_area`, and give age 0 to the cells that they change.
    """

    rule: Rule
    wrap: bool  # whether the edges are those of a plain torus
    surface: Surface | None = None  # how they are joined, if in any other way
    generation: int
    population: int  # non-dead cells in the living area
    births: int | None  # dead cells that the rule has brought to life, in total; edits do not count
    deaths: int | None

    @property
    @abstractmethod
    def edges(self) -> Edges:
        """What lies beyond the extent."""

    @property
    @abstractmethod
    def extent(self) -> Area | None:
        """All the cells that there are, or None where there are no edges."""

    @property
    def topology(self) -> Topology:
        """The `wrap` argument that gives another board these edges."""
        return self.surface or self.wrap

    @property
    def known_period(self) -> int | None:
        """A number of generations of which any multiple can be advanced at once, if one has been found."""
        return None

    @property
    def living_area(self) -> Area | None:
        """The part of the extent that edits and stats concern: all of it, or in 1D the newest row."""
        return self.extent

    @property
    @abstractmethod
    def bounds(self) -> Area | None:
        """The smallest area that holds every non-dead cell, or None if there is none."""

    @property
    @abstractmethod
    def dead(self) -> int | None:
        """The number of dead cells in the living area."""

    @property
    @abstractmethod
    def mean_age(self) -> float | None:
        """The mean age of the non-dead cells, or 0 if there are none."""

    @property
    @abstractmethod
    def nbytes(self) -> int:
        """The memory that it takes."""

    @property
    @abstractmethod
    def work(self) -> int:
        """About how many cells one generation, or one edit, has to handle."""

    def allowed_size(self, size: tuple[int, int]) -> tuple[int, int]:
        """The least width and height, from these up, that its edges allow: a sphere must be square."""
        return (max(size), max(size)) if self.surface and self.surface.letter == "S" else size

    def clip(self, area: Area) -> Area:
        """The part of an area that can be edited, which may be empty."""
        return area & (self.living_area or area)

    @abstractmethod
    def window(self, top: int, left: int, height: int, width: int, tiled: bool = False) -> np.ndarray:
        """The uint8 states of any area, only to be read. Beyond an edge they are dead.

        With `tiled`, joined edges give the cells that lie there instead.
        """

    @abstractmethod
    def age_window(self, top: int, left: int, height: int, width: int, tiled: bool = False) -> np.ndarray:
        """The uint32 ages of the cells of that `window`: 0 where dead, or where none is kept."""

    @abstractmethod
    def zoomed_window(self, top: int, left: int, height: int, width: int, block: int) -> np.ndarray:
        """A new array with the highest state in each square of `block` × `block` cells of an area."""

    @abstractmethod
    def density_window(self, top: int, left: int, height: int, width: int, block: int) -> np.ndarray:
        """A new uint8 array with ceil(255 × √share) for the share of each such square that is not dead."""

    @abstractmethod
    def advance(self, n: int = 1) -> Self:
        """The universe `n` generations on."""

    @abstractmethod
    def feed(self) -> Self:
        """The universe after one fed generation, in which more cells are born and more survive."""

    @abstractmethod
    def paint(self, rows: np.ndarray, columns: np.ndarray, state: int) -> Self:
        """The universe with a state at each of these rows and columns."""

    @abstractmethod
    def fill(self, area: Area, state: int, tiled: bool = False) -> Self:
        """The universe with one state in an area. With `tiled`, the area goes round a torus."""

    @abstractmethod
    def write(self, cells: np.ndarray, top: int, left: int) -> Self:
        """The universe with the non-dead cells of an array laid over it. They go round a torus."""

    @abstractmethod
    def restart(self, cells: np.ndarray | None = None, top: int = 0, left: int = 0) -> Self:
        """A new game at generation 0, holding only these cells, which it may adopt without copying."""

    @abstractmethod
    def resize(self, width: int, height: int) -> "Universe":
        """A board of that size with the live cells centred. In 1D the newest row stays the living row."""

    @abstractmethod
    def cut_off_by(self, width: int, height: int) -> int:
        """How many of the population `resize` would lose."""

    @abstractmethod
    def with_rule(self, rule: Rule) -> Self:
        """The universe under another rule. Cells in states that it lacks die."""

    @abstractmethod
    def with_edges(self, edges: Edges) -> "Universe":
        """The same cells within other edges."""

    @abstractmethod
    def pack(self) -> Packed:
        """Everything in it, compressed. This may be slow."""

    @classmethod
    @abstractmethod
    def unpack(cls, packed: Any) -> Self:
        """The universe from what its `pack` gave."""
