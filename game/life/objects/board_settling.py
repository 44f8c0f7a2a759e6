"""The search for the generation at which a board dies or begins to repeat.

A search holds one board still and steps a copy until it comes round again, which gives the period. Halving
the time before that then gives the first generation of the cycle. Whole boards are compared, never hashes.
Searches are generators that yield the work they have done, so that they can be rationed and cancelled.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from game.common.language import joined, ngettext, tr
from game.common.progress import Report
from game.life.arguments import as_count
from game.life.board.evolve import evolve
from game.life.board.torus import Shift, find_shift, shifts_to_return
from game.life.rules import Rule
from game.life.surface import Topology
from game.life.universe import Universe

# Work is counted in cell updates. One step of however small a board costs about this much in overheads.
_LEAST_STEP_WORK = 1 << 15
_OBSERVATION_WORK = 1 << 25
# Many generations in one call cost far less each than single steps that are compared.
_LEAP_DISCOUNT = 8
_LEAP_WORK = 1 << 26
# A watcher looks for periods up to this afresh all the time, so that the usual endings are noticed at once.
_SHORT_PERIODS = 60
_LARGEST_UNPACKED, _MOST_PACKED_STATES = 1 << 22, 16

_T = TypeVar("_T")
_Search = Generator[int, None, _T]


def describe_shift(shift: Shift) -> str:
    """A shift in words, such as "1 right and 1 down"; nothing for no shift."""
    ways = (tr("{cells:,} right"), tr("{cells:,} left"), tr("{cells:,} down"), tr("{cells:,} up"))
    lengths = (shift[0], -shift[0], shift[1], -shift[1])
    moves = [way.format(cells=cells) for way, cells in zip(ways, lengths, strict=True) if cells > 0]
    return tr("{across} and {down}", across=moves[0], down=moves[1]) if moves[1:] else joined("", moves)


@dataclass(frozen=True)
class Settling:
    """The cycle in which a run ends. On the plane, ships may leave it: it then has no period, which is 0."""

    generation: int  # the first of the cycle
    period: int  # generations until the board looks the same again, if perhaps shifted round a torus
    died: bool
    shift: Shift  # (dx, dy) in each period, right and down
    full_period: int  # generations until every cell is back in place; 0 for never
    escaping: int = 0  # ships that leave for good
    only_gliders: bool = False

    def describe(self) -> str:
        """A line for the status bar."""
        if self.only_gliders:
            return ngettext(
                "Settled at generation {generation:,}, with {count:,} glider flying away",
                "Settled at generation {generation:,}, with {count:,} gliders flying away",
                self.escaping,
                generation=self.generation,
            )
        if self.escaping:
            return ngettext(
                "Settled at generation {generation:,}, with {count:,} spaceship flying away",
                "Settled at generation {generation:,}, with {count:,} spaceships flying away",
                self.escaping,
                generation=self.generation,
            )
        if self.died:
            text = tr("Died out at generation {generation:,}")
        elif self.full_period == 1:
            text = tr("Still since generation {generation:,}")
        elif self.shift == (0, 0):
            text = tr("Repeating since generation {generation:,} with period {period:,}")
        elif not self.full_period:
            text = tr("Repeating since generation {generation:,} with period {period:,}, moving {moves}")
        else:
            text = tr(
                "Repeating since generation {generation:,} with period {period:,}, moving {moves}; "
                "back in place every {full_period:,}"
            )
        return text.format(moves=describe_shift(self.shift), **vars(self))


@dataclass
class _Reporter:
    """A search's `Report`, with the share that it was last told, for steps that do not know their share."""

    progress: Report | None
    share: float = 0.0

    def report(self, share: float) -> None:
        self.share = min(share, 1.0)
        self.again()

    def again(self) -> None:
        if self.progress:
            self.progress(self.share)


class _Moment:
    """A board cut down to what decides its future: in 1D, that is the newest row alone."""

    def __init__(
        self, cells: np.ndarray, rule: Rule, wrap: Topology, generation: int, check: Callable[[], None]
    ) -> None:
        self.rule, self.wrap, self.generation = rule, wrap, generation
        self.check = check  # raises to cancel a long comparison
        self.shape, self.size, self.population = cells.shape, cells.size, int(np.count_nonzero(cells))
        # A search holds many boards, so large ones are kept as bits: a row of them for each bit of a state.
        self._as_bits = rule.states <= _MOST_PACKED_STATES and cells.size > _LARGEST_UNPACKED
        self._kept = cells
        if self._as_bits:
            bits = range((rule.states - 1).bit_length())
            self._kept = np.array([np.packbits(cells & 1 << bit if len(bits) > 1 else cells) for bit in bits])

    @classmethod
    def of(cls, world: Universe, check: Callable[[], None]) -> "_Moment":
        assert world.living_area, "only a bounded board can be compared whole"
        return cls(world.window(*world.living_area), world.rule, world.topology, world.generation, check)

    @property
    def cells(self) -> np.ndarray:
        if not self._as_bits:
            return self._kept
        cells = np.unpackbits(self._kept[-1], count=self.size)
        for bits in self._kept[-2::-1]:
            cells += cells
            cells += np.unpackbits(bits, count=self.size)
        return cells.reshape(self.shape)

    @property
    def step_work(self) -> int:
        return max(self.size, _LEAST_STEP_WORK)

    def after(self, generations: int) -> "_Moment":
        self.check()
        cells = evolve(self.cells, generations, self.rule, self.wrap)
        return _Moment(cells, self.rule, self.wrap, self.generation + generations, self.check)

    def shift_to(self, later: "_Moment") -> Shift | None:
        """How far `later` has moved, or None if it is not the same picture."""
        if (self.population, self.shape) != (later.population, later.shape):
            return None
        if np.array_equal(self._kept, later._kept):
            return 0, 0
        return find_shift(self.cells, later.cells, self.check) if self.wrap is True else None

    def can_lead_to(self, other: "_Moment") -> bool:
        same_board = (self.shape, self.rule, self.wrap) == (other.shape, other.rule, other.wrap)
        return same_board and self.generation <= other.generation


class SettleWatcher:
    """A search for a cycle of any length in one run, whose boards it is shown in order, however far apart.

    It works a bounded amount at each `observe`, and keeps up to `horizon` generations ahead of the run when
    it can. It cannot see an edit or a fed generation, so each of those needs a new watcher. Only one thread
    may use it at a time.
    """

    def __init__(self, horizon: int = 256) -> None:
        self.settling: Settling | None = None
        # True when observing the same Universe again would find nothing new.
        self.caught_up = False
        self._horizon = as_count(horizon, "the horizon")
        self._reporter = _Reporter(None)
        self._latest: _Moment | None = None
        self._searches: list[_Search[Settling]] = []

    def observe(self, world: Universe, progress: Report | None = None) -> Settling | None:
        """Take in the run's latest Universe and search on. Returns the run's cycle, once that is known.

        The cycle's generation is the exact one to stop at. It may be still to come, or already past if the
        run is faster than the search. An earlier generation, or other rules or edges, start the watch afresh.
        """
        self._reporter.progress = progress
        self._reporter.report(0)
        moment, previous = _Moment.of(world, self._reporter.again), self._latest
        self._latest = moment
        if previous is None or not previous.can_lead_to(moment):
            self.settling = None
            self._searches = [self._watch(moment, growth=1), self._watch(moment, growth=2)]
        done = 0
        self.caught_up = self.settling is not None
        while done < _OBSERVATION_WORK and not self.caught_up:
            try:
                work = sum([next(search) for search in self._searches])
            except StopIteration as end:
                self.settling, self._searches, work = end.value, [], 0
            done += work
            self.caught_up = work == 0
            self._reporter.report(done / _OBSERVATION_WORK)
        return self.settling

    def _watch(self, start: _Moment, growth: int) -> _Search[Settling]:
        """Try one board after another for a cycle, allowing each `growth` times as long as the last."""
        anchor, window = start, _SHORT_PERIODS * growth
        outside, outside_window = start, 0
        while True:
            assert self._latest is not None
            if anchor.generation > self._latest.generation + self._horizon:
                yield 0
                continue
            if anchor.generation < self._latest.generation:
                anchor = self._latest
            period, end = yield from _come_round(anchor, window)
            if period:
                # A board that failed to come round in time enough is known to be from before the cycle.
                return (yield from _settling(outside if period <= outside_window else start, anchor, period))
            outside, outside_window = anchor, window
            anchor, window = end, window * growth


def _come_round(anchor: _Moment, window: int) -> _Search[tuple[int, _Moment]]:
    """Step until `anchor` recurs: its period, or 0 if it has not within `window`, and the board reached."""
    moment = anchor
    for period in range(1, window + 1):
        moment = moment.after(1)
        yield moment.step_work
        if anchor.shift_to(moment) is not None:
            return period, moment
    return 0, moment


def _leap(moment: _Moment, generations: int) -> _Search[_Moment]:
    """The board some generations on, reached in slices."""
    while generations > 0:
        stride = min(generations, max(_LEAP_WORK // moment.step_work, 1))
        moment, generations = moment.after(stride), generations - stride
        yield moment.step_work + stride * moment.size // _LEAP_DISCOUNT
    return moment


def _settling(start: _Moment, inside: _Moment, period: int) -> _Search[Settling]:
    """The cycle that `inside` is in, dated from the first generation of it at or after `start`."""
    early, first = start, inside.generation
    partner = yield from _leap(early, period)
    if early.shift_to(partner) is not None:
        first = early.generation
    while first - early.generation > 1:
        half = (first - early.generation) // 2
        middle = yield from _leap(early, half)
        middle_partner = yield from _leap(partner, half)
        if middle.shift_to(middle_partner) is None:
            early, partner = middle, middle_partner
        else:
            first = middle.generation
    shift = inside.shift_to((yield from _leap(inside, period)))
    assert shift is not None
    died = period == 1 and inside.population == 0
    return Settling(first, period, died, shift, period * shifts_to_return(inside.cells, shift, inside.check))
