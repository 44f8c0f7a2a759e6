"""The World: a board with its rule, edges, generation and totals, as one immutable value."""

from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np

from game.common.errors import InputError
from game.life.arguments import as_cells, as_count, as_wrap
from game.life.board.ages import Ages
from game.life.board.evolve import evolve_with_stats
from game.life.limits import check_size
from game.life.pattern import Pattern
from game.life.placement import place
from game.life.rules import LIFE, Rule, parse_rule


@dataclass(frozen=True, init=False, eq=False, repr=False)
class World:
    """A bounded board at one generation. Its methods return new Worlds, and its arrays are read-only.

    `population`, `dead` and `mean_age` concern the living rows: the whole board, or in 1D the newest row.
    """

    cells: np.ndarray  # uint8 states, [row, column]: 0 is dead, 1 alive, and any others are dying
    rule: Rule
    wrap: bool
    generation: int
    births: int  # dead cells that the rule has brought to life, in total; edits do not count
    deaths: int
    population: int  # non-dead cells
    age_store: Ages  # gives parts of `ages`, which on a huge board is slow to make whole
    _total_age: int

    def __init__(
        self, cells: Any, rule: Rule | str = LIFE, wrap: bool = False, *, generation: int = 0
    ) -> None:
        rule = parse_rule(rule)
        board = as_cells(cells, rule)
        check_size(*board.shape)
        generation = as_count(generation, "the generation")
        self._set(rule=rule, wrap=as_wrap(wrap), generation=generation, births=0, deaths=0)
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
        wrap: bool | None = None,
    ) -> "World":
        """Put a pattern on a board, never clipping it: ValueError says when it does not fit.

        The board is `size` (width, height) if given, or else the one that the file states, or else the
        pattern with `margin` dead cells on each side. With no margin either, it gets room to run.
        """
        rule = parse_rule(pattern.rule if rule is None else rule)
        height, width, top, left = place(pattern, rule, margin, size)
        rows, columns = pattern.cells.shape
        cells = np.zeros((height, width), np.uint8)
        cells[top : top + rows, left : left + columns] = _within_states(pattern.cells, rule)
        if wrap is None:
            wrap = pattern.board is not None and pattern.board.wrap
        return cls(cells, rule, wrap, generation=pattern.generation if rule.dimensions == 2 else 0)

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

    def advance(self, n: int = 1) -> "World":
        """The World `n` generations on."""
        n = as_count(n, "the number of generations")
        return self._run(n, self.rule) if n else self

    def feed(self) -> "World":
        """The World after one fed generation, in which more cells are born and more survive."""
        return self._run(1, self.rule.fed())

    def replace(
        self,
        *,
        cells: np.ndarray | None = None,
        ages: np.ndarray | None = None,
        rule: Rule | str | None = None,
        wrap: bool | None = None,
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
            cells = _within_states(self.cells, rule) if rule.states < self.rule.states else self.cells
        if ages is None:
            store = self.age_store.after_edit(cells)
        elif np.shape(ages) == cells.shape or np.shape(ages) == (np.count_nonzero(cells),):
            store = Ages(cells, np.ascontiguousarray(ages, np.uint32))
        else:
            raise InputError(f"the ages have shape {np.shape(ages)}, but the cells {cells.shape}")
        changed = copy(self)
        changed._set(rule=rule, wrap=self.wrap if wrap is None else as_wrap(wrap))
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
        edges = "wrap" if self.wrap else "dead"
        return (
            f"<World {self.width} × {self.height}, {self.rule}, {edges} edges, "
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
            self.wrap,
            self.generation,
            self.births,
            self.deaths,
            self.population,
        )

    def _run(self, n: int, rule: Rule) -> "World":
        cells, ages, births, population, total_age = evolve_with_stats(
            self.cells, self.age_store, n, rule, self.wrap, self.generation
        )
        later = copy(self)
        deaths = self.population + births - population
        later._set(generation=self.generation + n, births=self.births + births, deaths=self.deaths + deaths)
        later._set_board(cells, ages, population, total_age)
        return later

    def _set(self, **fields: object) -> None:
        """Only for a World that is still being made."""
        vars(self).update(fields)

    def _set_board(self, cells: np.ndarray, ages: Ages, population: int, total_age: int) -> None:
        cells.flags.writeable = False
        self._set(cells=cells, age_store=ages, population=population, _total_age=total_age)

    def _population_of(self, cells: np.ndarray) -> int:
        return int(np.count_nonzero(cells[self.rule.living_rows(self.generation, len(cells))]))


def _within_states(cells: np.ndarray, rule: Rule) -> np.ndarray:
    """The cells, with those in dying states that the rule lacks made dead."""
    if cells.max(initial=0) < rule.states:
        return cells
    return cells * (cells < rule.states)
