"""The World: a board with its rule, edges, generation and totals, as one immutable value."""

from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np

from game.common.errors import InputError
from game.common.geometry import Area, live_bounds
from game.common.language import tr
from game.life.arguments import as_cells, as_count, within_states
from game.life.board import edits
from game.life.board.evolve import checked_edges, stepper_on
from game.life.board.packed_world import PackedAges, PackedCells, PackedWorld
from game.life.board.repeats import Repeat, RepeatFinder
from game.life.board.windows import density_window, pooled_window, read_window, surface_window
from game.life.limits import check_size
from game.life.pattern import Pattern
from game.life.placement import check_is_pattern, place, resized_area, with_cells
from game.life.rules import LIFE, Rule, parse_rule
from game.life.steppers.ages import Ages
from game.life.surface import Surface, Topology
from game.life.universe import Edges, Universe


@dataclass(frozen=True, init=False, eq=False, repr=False)
class World(Universe):
    """A bounded board at one generation. Its methods return new Worlds, and its arrays are read-only.

    `population`, `dead` and `mean_age` concern the living rows: the whole board, or in 1D the newest row.
    """

    cells: np.ndarray  # uint8 states, [row, column]: 0 is dead, 1 alive, and any others are dying
    rule: Rule
    wrap: bool
    surface: Surface | None
    generation: int
    births: int
    deaths: int
    population: int  # non-dead cells
    age_store: Ages  # gives parts of `ages`, which on a huge board is slow to make whole
    _total_age: int
    _repeats: RepeatFinder

    def __init__(
        self, cells: Any, rule: Rule | str = LIFE, wrap: Topology = False, *, generation: int = 0
    ) -> None:
        rule = parse_rule(rule)
        board = as_cells(cells, rule)
        check_size(*board.shape)
        generation = as_count(generation, "the generation")
        self._set(generation=generation, births=0, deaths=0)
        self._begin_run(rule, wrap, board.shape)
        board = board.copy()
        self._set_board(board, Ages.newborn(board), self._population_of(board), 0)

    @classmethod
    def from_pattern(
        cls,
        pattern: Pattern,
        margin: int | None = None,
        *,
        size: tuple[int, int] | None = None,
        rule: Rule | str | None = None,
        wrap: Topology | None = None,
    ) -> "World":
        """Put a pattern on a board, never clipping it: ValueError says when it does not fit.

        The board is `size` (width, height) if given, or else the one that the file states, or else the
        pattern with `margin` dead cells on each side. With no margin either, it gets room to run.
        """
        check_is_pattern(pattern, "World")
        pattern, rule = with_cells(pattern), parse_rule(pattern.rule if rule is None else rule)
        cells = place(pattern, rule, margin, size).board_with(within_states(pattern.cells, rule))
        if wrap is None:
            wrap = pattern.board is not None and pattern.board.topology
        return cls(cells, rule, wrap, generation=0 if rule.rows_are_time else pattern.generation)

    @property
    def ages(self) -> np.ndarray:
        """The generations that each cell has survived, as uint32; 0 where dead."""
        return self.age_store.part()

    @property
    def height(self) -> int:
        """The number of rows."""
        return self.cells.shape[0]

    @property
    def width(self) -> int:
        """The number of columns."""
        return self.cells.shape[1]

    @property
    def living_rows(self) -> slice:
        """The rows that edits and stats concern."""
        return self.rule.living_rows(self.generation, self.height)

    @property
    def living_range(self) -> range:
        """The numbers of those rows."""
        return range(self.height)[self.living_rows]

    @property
    def dead(self) -> int:
        """The number of dead cells."""
        return self.cells[self.living_rows].size - self.population

    @property
    def mean_age(self) -> float:
        """The mean age of the non-dead cells, or 0 if there are none."""
        return self._total_age / self.population if self.population else 0.0

    @property
    def edges(self) -> Edges:
        """Dead, wrapping, or joined in another way."""
        return Edges.JOINED if self.surface else Edges.WRAP if self.wrap else Edges.DEAD

    @property
    def known_period(self) -> int | None:
        """A multiple of the board's period, once a long run has shown it."""
        repeat = self._repeats.repeat_at(self.generation)
        return repeat.period if repeat else None

    @property
    def extent(self) -> Area:
        """The whole board."""
        return Area(0, 0, *self.cells.shape)

    @property
    def living_area(self) -> Area:
        """The living rows."""
        rows = self.living_rows
        return Area.between(rows.start, 0, rows.stop, self.width)

    @property
    def bounds(self) -> Area | None:
        """The bounds of the non-dead cells, found by a pass over the board."""
        return live_bounds(self.cells)

    @property
    def nbytes(self) -> int:
        """The memory of the cells and ages."""
        return self.cells.nbytes + self.age_store.values.nbytes

    @property
    def work(self) -> int:
        """The board's area."""
        return self.cells.size

    def window(self, top: int, left: int, height: int, width: int, tiled: bool = False) -> np.ndarray:
        """The states of an area: a view, if it is on the board."""
        area = Area(top, left, height, width)
        if tiled and self.surface and area & self.extent != area:
            return surface_window(self.cells, self.surface, area)
        return read_window(self.cells.__getitem__, self.extent, area, tiled and self.wrap)

    def age_window(self, top: int, left: int, height: int, width: int, tiled: bool = False) -> np.ndarray:
        """The ages of an area: a view, if it is on a board that is not huge."""
        area = Area(top, left, height, width)
        return read_window(lambda part: self.age_store.part(*part), self.extent, area, tiled and self.wrap)

    def zoomed_window(self, top: int, left: int, height: int, width: int, block: int) -> np.ndarray:
        """The highest state in each square of an area."""
        return pooled_window(self.cells, Area(top, left, height, width), block)

    def density_window(self, top: int, left: int, height: int, width: int, block: int) -> np.ndarray:
        """How full each square of an area is."""
        return density_window(self.cells, Area(top, left, height, width), block)

    def advance(self, n: int = 1) -> "World":
        """The World `n` generations on. Once the board repeats, whole periods take no time."""
        world, finder = self, self._repeats
        end = self.generation + as_count(n, "the number of generations")
        lead_in = self.height if self.rule.rows_are_time else 0  # for older rows to scroll off
        while n := end - world.generation:
            if (repeat := finder.repeat_at(world.generation)) and n >= repeat.period:
                world = world._skip(repeat, n // repeat.period)
            else:
                world = world._run(finder.stretch(world.generation, n, lead_in), self.rule)
                finder.see(world.cells, self.rule, world.generation, world.births, end - world.generation)
        return world

    def feed(self) -> "World":
        """The World after one fed generation, in which more cells are born and more survive."""
        return self._run(1, self.rule.fed()).replace()

    def paint(self, rows: np.ndarray, columns: np.ndarray, state: int) -> "World":
        """The World with a state at these cells."""
        return self.replace(cells=edits.painted(self, rows, columns, state))

    def fill(self, area: Area, state: int, tiled: bool = False) -> "World":
        """The World with one state in an area."""
        return self.replace(cells=edits.filled(self, area, state, tiled))

    def write(self, cells: np.ndarray, top: int, left: int) -> "World":
        """The World with these non-dead cells laid over it."""
        return self.replace(cells=edits.written(self, cells, top, left))

    def restart(self, cells: np.ndarray | None = None, top: int = 0, left: int = 0) -> "World":
        """The same board at generation 0, holding only these cells."""
        board, population = edits.alone(self.extent, cells, top, left)
        ages = np.zeros(population, np.uint32)
        return self.replace(cells=board, ages=ages, generation=0, births=0, deaths=0)

    def resize(self, width: int, height: int) -> "World":
        """The World on a board of that size, with its ages."""
        area = resized_area(self.cells, self.rule, self.generation, width, height)
        # A view would keep the whole of the old board in memory.
        cells = np.require(self.window(*area), requirements=("C", "O"))
        return self.replace(cells=cells, ages=self.age_store.living_within(*area.slices_in(self.extent)))

    def cut_off_by(self, width: int, height: int) -> int:
        """How many of the population `resize` would lose."""
        kept = self.clip(resized_area(self.cells, self.rule, self.generation, width, height))
        return self.population - int(np.count_nonzero(self.window(*kept)))

    def with_rule(self, rule: Rule) -> "World":
        """The World under another rule."""
        return self.replace(rule=rule)

    def with_edges(self, edges: Edges) -> "World":
        """The World with dead or wrapping edges."""
        if edges == Edges.NONE:
            raise InputError(tr("a board's edges are either dead or wrapping"))
        return self if edges == Edges.JOINED else self.replace(wrap=edges == Edges.WRAP)

    def pack(self) -> PackedWorld:
        """The World compressed."""
        cells, ages = PackedCells.of(self.cells, self.rule.two_state), PackedAges.of(self.age_store.living())
        return PackedWorld(cells, ages, self.rule, self.topology, self.generation, self.births, self.deaths)

    @classmethod
    def unpack(cls, packed: PackedWorld) -> "World":
        """The World that was packed."""
        cells = packed.cells.unpack()
        ages = packed.ages.unpack(int(np.count_nonzero(cells)))
        blank = cls([[0]], packed.rule, generation=packed.generation)
        return blank.replace(
            cells=cells, ages=ages, wrap=packed.wrap, births=packed.births, deaths=packed.deaths
        )

    def replace(
        self,
        *,
        cells: np.ndarray | None = None,
        ages: np.ndarray | None = None,
        rule: Rule | str | None = None,
        wrap: Topology | None = None,
        generation: int | None = None,
        births: int | None = None,
        deaths: int | None = None,
    ) -> "World":
        """A World that differs in these ways. It adopts the arrays, which become read-only, without copying.

        `ages` has one for every cell, or is flat with one for each non-dead cell. New cells without new ages
        keep their ages where they are unchanged, and are otherwise 0 old. A rule with fewer states kills the
        dying cells for which it has no state.
        """
        rule = self.rule if rule is None else parse_rule(rule)
        if cells is not None:
            cells = as_cells(cells, rule)
            check_size(*cells.shape)
        else:
            cells = within_states(self.cells, rule) if rule.states < self.rule.states else self.cells
        if ages is None:
            store = self.age_store.after_edit(cells)
        elif np.shape(ages) == cells.shape or np.shape(ages) == (np.count_nonzero(cells),):
            store = Ages(cells, np.ascontiguousarray(ages, np.uint32))
        else:
            raise InputError(f"the ages have shape {np.shape(ages)}, but the cells {cells.shape}")
        changed = copy(self)
        changed._begin_run(rule, self.topology if wrap is None else wrap, cells.shape)
        for name, count in (("generation", generation), ("births", births), ("deaths", deaths)):
            if count is not None:
                changed._set(**{name: as_count(count, name)})
        same_rows = cells.shape == self.cells.shape and changed.living_rows == self.living_rows
        population, total_age = self.population, self._total_age
        if cells is not self.cells or not same_rows:
            population = changed._population_of(cells)
        if store.values is not self.age_store.values or not same_rows:
            total_age = store.total(rule.living_rows(changed.generation, len(cells)))
        changed._set_board(cells, store, population, total_age)
        return changed

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, World):
            return NotImplemented
        return self is other or (
            self._summary() == other._summary()
            and np.array_equal(self.cells, other.cells)
            and np.array_equal(self.age_store.values, other.age_store.values)
        )

    def __hash__(self) -> int:
        return hash(self._summary())

    def __repr__(self) -> str:
        return (
            f"<World {self.width} × {self.height}, {self.rule}, {self.edges} edges, "
            f"generation {self.generation}, population {self.population}>"
        )

    def __setstate__(self, fields: dict[str, Any]) -> None:
        self._set(**fields)
        for array in (self.cells, self.age_store.values):
            array.flags.writeable = False  # copies of arrays come back writeable

    def _summary(self) -> tuple[object, ...]:
        return (
            self.cells.shape,
            self.rule,
            self.topology,
            self.generation,
            self.births,
            self.deaths,
            self.population,
        )

    def _run(self, n: int, rule: Rule) -> "World":
        cells, ages, births, population, total_age = stepper_on(self.surface, rule).run(
            self.cells, self.age_store, n, self.wrap, self.generation
        )
        later = copy(self)
        deaths = self.population + births - population
        later._set(generation=self.generation + n, births=self.births + births, deaths=self.deaths + deaths)
        later._set_board(cells, ages, population, total_age)
        return later

    def _skip(self, repeat: Repeat, count: int) -> "World":
        ages, births = self.age_store.after_periods(repeat.period, count), repeat.births * count
        later = copy(self)
        later._set(generation=self.generation + repeat.period * count)
        later._set(births=self.births + births, deaths=self.deaths + births)
        later._set_board(self.cells, ages, self.population, ages.total(self.living_rows))
        return later

    def _begin_run(self, rule: Rule, edges: Topology, shape: tuple[int, ...]) -> None:
        wrap, surface = checked_edges(edges, rule, shape)
        self._set(rule=rule, wrap=wrap, surface=surface, _repeats=RepeatFinder())

    def _set(self, **fields: object) -> None:
        """Only for a World that is still being made."""
        vars(self).update(fields)

    def _set_board(self, cells: np.ndarray, ages: Ages, population: int, total_age: int) -> None:
        cells.flags.writeable = False
        self._set(cells=cells, age_store=ages, population=population, _total_age=total_age)

    def _population_of(self, cells: np.ndarray) -> int:
        return int(np.count_nonzero(cells[self.rule.living_rows(self.generation, len(cells))]))
