"""The Plane: cells with no edges, with their rule, generation and totals, as one immutable value."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from operator import index
from typing import Any, Self

import numpy as np

from game.common.errors import InputError
from game.common.geometry import Area
from game.common.language import tr
from game.common.progress import Report, no_report
from game.life.arguments import as_cells, as_count
from game.life.limits import MAX_CELLS, MAX_SIDE, check_size
from game.life.pattern import Pattern
from game.life.placement import LEAST_ROOM, check_is_pattern
from game.life.plane import forms, running
from game.life.plane.budget import check_fits
from game.life.plane.forms import Form, Runs
from game.life.plane.leaves import cells_of, digits_for, leaves_of_array, leaves_of_runs, occupied
from game.life.plane.packed_plane import PackedPlane
from game.life.plane.running import check_rule
from game.life.plane.shading import shaded
from game.life.plane.tiles import Tiles
from game.life.plane.tree import Quadtree
from game.life.plane.tree_edits import cropped
from game.life.plane.tree_nodes import Nodes, nodes_of_tree, tree_of_nodes
from game.life.rules import LIFE, Rule, parse_rule
from game.life.universe import Edges, Universe
from game.life.world import World

_NO_CELLS = np.zeros((0, 0), np.uint8)


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Plane(Universe):
    """An endless plane at one generation. Its methods return new Planes, and any thread may read it.

    `births`, `deaths` and `mean_age` are exact until a leap, and then None. Ages then count from the leap.
    """

    rule: Rule
    generation: int
    births: int | None
    deaths: int | None
    population: int
    _cells: Form
    frame: Area | None  # the board or the grid that it was made from
    wrap = False

    def __init__(
        self, cells: Any, rule: Rule | str = LIFE, *, top: int = 0, left: int = 0, generation: int = 0
    ) -> None:
        rule = parse_rule(rule)
        check_rule(rule)
        placed = leaves_of_array(as_cells(cells, rule), index(top), index(left), digits_for(rule.states))
        form, generation = forms.form_of(placed), as_count(generation, "the generation")
        vars(self).update(rule=rule, generation=generation, births=0, deaths=0)
        vars(self).update(_cells=form, population=form.population, frame=None)

    @classmethod
    def from_pattern(cls, pattern: Pattern, *, rule: Rule | str | None = None) -> Self:
        """Put a pattern on the plane, at its origin if it has one. A board that it states is ignored."""
        check_is_pattern(pattern, "Plane")
        rule, (top, left) = parse_rule(pattern.rule if rule is None else rule), pattern.origin or (0, 0)
        cells = pattern.cells * (pattern.cells <= rule.states - 1)
        plane = cls(cells, rule, top=top, left=left, generation=pattern.generation)
        return plane._with(plane._cells, frame=pattern.frame and pattern.frame.moved(top, left))

    @classmethod
    def from_world(cls, world: World) -> Self:
        """A board's cells at the same places, with their ages and totals."""
        blank = cls(_NO_CELLS, world.rule, generation=world.generation)
        tiles = Tiles.of_array(world.cells, world.ages, 0, 0, blank._digits)
        return blank._with(tiles, births=world.births, deaths=world.deaths, frame=world.extent)

    @classmethod
    def from_nodes(
        cls, leaves: np.ndarray, levels: Sequence[np.ndarray], rule: Rule | str = LIFE, generation: int = 0
    ) -> Self:
        """The plane of a quadtree, given as `nodes` gives it, though nodes may be unused, empty or alike."""
        blank = cls(_NO_CELLS, rule, generation=generation)
        blank._check_state(leaves.max())
        tree = tree_of_nodes(leaves, [np.asarray(level, np.int32) for level in levels], blank._digits)
        check_fits(tree.node_count)
        return blank._with(tree)

    @classmethod
    def from_runs(
        cls,
        rows: np.ndarray,
        columns: np.ndarray,
        lengths: np.ndarray,
        states: np.ndarray,
        rule: Rule | str = LIFE,
        generation: int = 0,
    ) -> Self:
        """The plane of runs of like cells along rows, in any order."""
        blank = cls(_NO_CELLS, rule, generation=generation)
        blank._check_state(np.max(states, initial=0))
        return blank._with(forms.form_of(leaves_of_runs(rows, columns, lengths, states, blank._digits)))

    @property
    def edges(self) -> Edges:
        """None."""
        return Edges.NONE

    @property
    def extent(self) -> None:
        """None, as there are no edges."""

    @property
    def dead(self) -> None:
        """None, as there is no end to them."""

    @property
    def bounds(self) -> Area | None:
        """The top, left, height and width of the non-dead cells, or None if there are none."""
        return self._cells.bounds

    @property
    def mean_age(self) -> float | None:
        """The mean age of the non-dead cells, or 0 if there are none."""
        if self.births is None:
            return None
        total = int(self._cells.ages.sum(dtype=np.uint64)) if isinstance(self._cells, Tiles) else 0
        return total / self.population if total else 0.0

    @property
    def nbytes(self) -> int:
        """The memory of the cells and ages."""
        return self._cells.nbytes

    @cached_property
    def work(self) -> int:
        """About how many cells of a board take as long to run."""
        return running.work_of(self._cells, self.births is not None)

    @property
    def board_area(self) -> Area:
        """The area that `with_edges` makes a board: the one that it came from, if that holds them all."""
        bounds, board = self.bounds, self.frame
        if board is not None and (bounds is None or bounds & board == bounds):
            return board
        bounds = bounds or Area(0, 0, 0, 0)
        with_room = bounds.grown(LEAST_ROOM)
        return with_room if with_room.cell_count <= MAX_CELLS and max(with_room.shape) <= MAX_SIDE else bounds

    def window(self, top: int, left: int, height: int, width: int, tiled: bool = False) -> np.ndarray:
        """The uint8 states of an area."""
        area = _readable(top, left, height, width)
        return self._cells.window(area) if area.cell_count else np.zeros(area.shape, np.uint8)

    def age_window(self, top: int, left: int, height: int, width: int, tiled: bool = False) -> np.ndarray:
        """The ages of an area."""
        area = _readable(top, left, height, width)
        if isinstance(self._cells, Tiles) and area.cell_count:
            return self._cells.age_window(area)
        return np.zeros(area.shape, np.uint32)

    def zoomed_window(self, top: int, left: int, height: int, width: int, block: int) -> np.ndarray:
        """The highest state in each square of an area; quickest if they are aligned powers of two."""
        return shaded(self._tree, _readable(top, left, height, width, block), block, by_density=False)

    def density_window(self, top: int, left: int, height: int, width: int, block: int) -> np.ndarray:
        """The shade of each square of an area; quickest if they are aligned powers of two."""
        return shaded(self._tree, _readable(top, left, height, width, block), block, by_density=True)

    def nodes(self, side: int) -> Nodes:
        """The smallest quadtree, as `Quadtree` lays it out, over squares of states with a side of 1 to 16."""
        return nodes_of_tree(forms.canonical(self._cells), side)

    def runs(self) -> Iterator[Runs]:
        """The rows, columns, lengths and states of the runs of cells, in reading order, a batch at a time."""
        return forms.runs_of(self._cells)

    def live_cells(self, area: Area | None = None) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The rows, columns and states of the non-dead cells, or of those in an area, in reading order."""
        cells = self._cells if area is None else cropped(self._tree, area)
        check_fits(cells.population)
        return cells_of(cells.placed())

    def part(self, area: Area) -> Self:
        """A new game that holds only the cells of an area, where they are."""
        return self._with(cropped(self._tree, area), generation=0, births=0, deaths=0)

    def population_in(self, area: Area) -> int:
        """The number of non-dead cells in an area of any size."""
        return cropped(self._tree, area).population

    def advance(self, n: int = 1, report: Report | None = None) -> Self:
        """The Plane `n` generations on: by `step` if that is quick, and otherwise by `leap`."""
        return self._run(n, self.rule, report, may_leap=True)

    def step(self, n: int = 1, report: Report | None = None) -> Self:
        """The Plane `n` generations on, with its stats however long that takes, unless it is too large."""
        return self._run(n, self.rule, report, may_leap=False)

    def leap(self, n: int, report: Report | None = None) -> Self:
        """The Plane `n` generations on, without its stats."""
        if not (n := as_count(n, "the number of generations")):
            return self
        return self._later(n, running.leap(self._cells, self.rule, n, report or no_report), None)

    def feed(self) -> Self:
        """The Plane after one fed generation, in which more cells are born and more survive."""
        return self._run(1, self.rule.fed(), None, may_leap=False)

    def paint(self, rows: np.ndarray, columns: np.ndarray, state: int) -> Self:
        """The Plane with a state at these cells."""
        self._check_state(state)
        ones = np.ones(len(rows), np.int64)
        patch = leaves_of_runs(rows, columns, ones, ones * (2 * int(state) + 1), self._digits + 1)
        return self._edited(forms.patched(self._cells, patch))

    def fill(self, area: Area, state: int, tiled: bool = False) -> Self:
        """The Plane with one state in an area of any size."""
        self._check_state(state)
        return self._edited(forms.filled(self._cells, Area(*map(index, area)), int(state)))

    def write(self, cells: np.ndarray, top: int, left: int) -> Self:
        """The Plane with these non-dead cells laid over it."""
        placed = leaves_of_array(as_cells(cells, self.rule), index(top), index(left), self._digits)
        patch = np.concatenate([occupied(placed.leaves)[:, None], placed.leaves], axis=1)
        return self._edited(forms.patched(self._cells, placed._replace(leaves=patch)))

    def restart(self, cells: np.ndarray | None = None, top: int = 0, left: int = 0) -> Self:
        """The plane at generation 0, holding only these cells."""
        fresh = type(self)(_NO_CELLS if cells is None else cells, self.rule, top=top, left=left)
        return fresh._with(fresh._cells, frame=self.frame)

    def on_board(self, area: Area, wrap: bool = False) -> World:
        """The cells of an area as a board. Totals that were not kept start again from 0."""
        check_size(*area.shape)
        return World([[0]], self.rule, wrap, generation=self.generation).replace(
            cells=self.window(*area), ages=self.age_window(*area), births=self.births, deaths=self.deaths
        )

    def resize(self, width: int, height: int) -> World:
        """A board of that size, with dead edges and the live cells centred."""
        return self.on_board(self._centred(width, height))

    def cut_off_by(self, width: int, height: int) -> int:
        """How many of the population `resize` would lose."""
        return self.population - self.population_in(self._centred(width, height))

    def with_rule(self, rule: Rule) -> Self:
        """The Plane under another rule, if that can run on the plane."""
        check_rule(rule := parse_rule(rule))
        same = rule.states == self.rule.states
        return self._with(self._cells if same else forms.for_states(self._cells, rule.states), rule=rule)

    def with_edges(self, edges: Edges) -> Universe:
        """The Plane itself, or its `board_area` as a board. InputError says if that is too large."""
        return self if edges == Edges.NONE else self.on_board(self.board_area).with_edges(edges)

    def pack(self) -> PackedPlane:
        """The Plane without what it has worked out for views."""
        cells = self._cells
        bare = (
            Tiles(cells.keys, cells.leaves, cells.ages)
            if isinstance(cells, Tiles)
            else Quadtree(cells.leaves, cells.levels)
        )
        return PackedPlane(bare, self.rule, self.generation, self.births, self.deaths, self.frame, self.work)

    @classmethod
    def unpack(cls, packed: PackedPlane) -> Self:
        """The Plane that was packed."""
        blank = cls(_NO_CELLS, packed.rule, generation=packed.generation)
        return blank._with(copy(packed.cells), births=packed.births, deaths=packed.deaths, frame=packed.board)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Plane):
            return NotImplemented
        return self._summary() == other._summary() and forms.same_cells(self._cells, other._cells)

    def __hash__(self) -> int:
        return hash(self._summary())

    def __repr__(self) -> str:
        return f"<Plane {self.rule}, generation {self.generation}, population {self.population}>"

    @property
    def _digits(self) -> int:
        return digits_for(self.rule.states)

    @property
    def _tree(self) -> Quadtree:
        return forms.as_tree(self._cells)

    def _summary(self) -> tuple[object, ...]:
        return self.rule, self.generation, self.births, self.deaths, self.population

    def _check_state(self, state: int) -> None:
        if not self.rule.has_state(int(state)):
            raise InputError(tr("{rule} has no state {state}", rule=self.rule, state=int(state)))

    def _centred(self, width: int, height: int) -> Area:
        live = self.bounds or Area(0, 0, height, width)
        return Area(
            live.top - (height - live.height) // 2, live.left - (width - live.width) // 2, height, width
        )

    def _run(self, n: int, rule: Rule, report: Report | None, may_leap: bool) -> Self:
        if not (n := as_count(n, "the number of generations")):
            return self
        counting = self.births is not None
        return self._later(n, *running.run(self._cells, rule, n, report or no_report, counting, may_leap))

    def _later(self, n: int, cells: Form, born: int | None) -> Self:
        births = deaths = None
        if born is not None and self.births is not None and self.deaths is not None:
            births, deaths = self.births + born, self.deaths + self.population + born - cells.population
        return self._with(cells, generation=self.generation + n, births=births, deaths=deaths)

    def _edited(self, cells: Form) -> Self:
        """An edit that makes tiles into a quadtree loses their ages, and so the stats, as a leap does."""
        if isinstance(self._cells, Tiles) and isinstance(cells, Quadtree) and self._cells.ages.any():
            return self._with(cells, births=None, deaths=None)
        return self._with(cells)

    def _with(self, cells: Form, **fields: object) -> Self:
        changed = copy(self)
        vars(changed).pop("work", None)
        vars(changed).update(fields, _cells=cells, population=cells.population)
        return changed


def _readable(top: int, left: int, height: int, width: int, block: int = 1) -> Area:
    """An area in Python's integers, if an array can hold a value for each of its squares."""
    area = Area(index(top), index(left), as_count(height, "the height"), as_count(width, "the width"))
    if (area.height // block) * (area.width // block) > MAX_CELLS or max(area.shape) // block > MAX_CELLS:
        raise InputError(tr("at most {limit:,} cells of the plane can be taken at once", limit=MAX_CELLS))
    return area
