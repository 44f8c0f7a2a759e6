"""The search that sets pars: the fewest gliders that it can win with, and the soonest that they can.

It is a beam search. One glider is tried every way. After that, the most promising attempts are each
given every further shot that meets something, until the effort for that many gliders is spent. Wins are
then sped up by taking out a shot and trying every replacement. So a par of one glider is exact, and
the others can perhaps be beaten.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product

import numpy as np

from game.common.progress import Report, no_report
from game.play.puzzles.convoy.batch import all_contacts, in_firing_order, play_games
from game.play.puzzles.convoy.level import Goal, Level, Shot
from game.play.puzzles.convoy.packed_level import Ending, shots_from
from game.play.puzzles.convoy.referee import record_game
from game.play.puzzles.shapes import DIAGONALS, PERIOD
from game.play.puzzles.stars import Par

EFFORT = 50_000
"""Games to play for each number of gliders, and again to speed the wins up."""

# The par for generations is rounded up to this, so that it does not demand the one best shot.
_PAR_STEP = 5
# Longer periods hardly arise by chance, and waiting for them would slow every game that times out.
_PATIENCE = 30
_KEPT_FROM_EACH = 400


@dataclass(frozen=True)
class FoundPar:
    """A par, and shots that meet both halves of it."""

    par: Par
    shots: tuple[Shot, ...]


def distinct_shots(level: Level, report: Report = no_report) -> np.ndarray:
    """A shot array with the earliest launch of each possible flight.

    A glider launched four generations later and a cell further on makes the same flight.
    """
    allowed = np.zeros((level.height, level.width, len(DIAGONALS)), bool)
    for zone in level.zones:
        allowed[np.ix_(zone.rows, zone.columns, [DIAGONALS.index(each) for each in zone.headings])] = True
    launches = np.argwhere(allowed)
    row, column, heading = launches.T
    down, right = np.array([each.value for each in DIAGONALS])[heading].T
    flights = np.stack([heading, row * down - column * right, -PERIOD * row * down])
    flights -= flights.min(axis=1, keepdims=True)
    # A flight's number is that of its launch at generation 0, plus the delay.
    flown = np.zeros(flights.max(axis=1) + np.array([1, 1, level.max_delay + 1]), bool)
    numbers = np.asarray(np.ravel_multi_index(flights, flown.shape))
    shots = []
    for delay in range(level.max_delay + 1):
        report(delay / (level.max_delay + 1))
        fresh = ~flown.take(numbers + delay)
        flown.put(numbers[fresh] + delay, True)
        shots.append(np.insert(launches[fresh], 0, delay, axis=1))
    return np.concatenate(shots)


def search(
    level: Level, effort: int = EFFORT, progress: Callable[[int], object] = lambda games: None
) -> FoundPar | None:
    """The best that can be found within the budget, or None.

    `progress` is told several times a second how many more games have been played, and may raise `Cancelled`.
    """
    # A level can have a million shots, and each makes a game of up to a dozen, so their numbers are small.
    every_shot = distinct_shots(level, _counting(progress)).astype(np.int16)
    searcher = _BeamSearch(level, effort, progress, every_shot)
    beam = [every_shot[:0]]
    for _ in range(level.budget):
        beam = searcher.widen(beam)
        if searcher.wins:
            searcher.speed_up_wins()
            generations, shots = min(searcher.wins.values(), key=lambda win: win[0])
            rounded = min(-(-generations // _PAR_STEP) * _PAR_STEP, level.time_limit)
            return FoundPar(Par(len(shots), rounded), shots_from(shots))
    return None


def _counting(progress: Callable[[int], object], games: int = 0) -> Report:
    """A `Report` for a piece of work that plays so many games."""
    told = 0

    def report(share: float) -> None:
        nonlocal told
        more = round(share * games) - told
        told += more
        progress(more)

    return report


@dataclass
class _BeamSearch:
    """One search: the shots to choose from, the attempts already extended, and the wins so far."""

    level: Level
    effort: int
    progress: Callable[[int], object]
    shots: np.ndarray
    wins: dict[bytes, tuple[int, np.ndarray]] = field(default_factory=dict)
    extended: set[bytes] = field(default_factory=set)

    @property
    def deadline(self) -> int:
        """Once there is a win, slower games are of no interest."""
        return min((generation for generation, _ in self.wins.values()), default=self.level.time_limit)

    @cached_property
    def unprotected(self) -> Level:
        """The level without its protected structures."""
        return replace(self.level, structures=tuple(s for s in self.level.structures if not s.protected))

    def extend(self, attempts: Iterable[np.ndarray]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Each attempt's games with one more shot, and their outcomes, until the effort is spent."""
        played = 0
        for attempt in attempts:
            if played >= self.effort:
                return
            if attempt.tobytes() in self.extended:
                continue
            self.extended.add(attempt.tobytes())
            useful = self._useful_after(shots_from(attempt))[:, None]
            before = np.broadcast_to(attempt, (len(useful), *attempt.shape))
            games = in_firing_order(np.concatenate([before, useful], axis=1))
            spare_faults = (
                0 if self.wins or len(attempt) + 1 == self.level.budget else len(self.level.ships) + 1
            )
            outcomes = self._play(self.level, games, self.deadline, spare_faults)
            self._note_wins(games, outcomes)
            # Finding that nothing is worth playing is work too.
            played += max(len(games), len(self.shots) // 10, 100)
            yield games, outcomes

    def _play(self, level: Level, games: np.ndarray, deadline: int | None, spare_faults: int) -> np.ndarray:
        return play_games(
            level, games, deadline, _PATIENCE, spare_faults, _counting(self.progress, len(games))
        )

    def _contacts(self, level: Level, fired: tuple[Shot, ...]) -> np.ndarray:
        report = _counting(self.progress)
        return all_contacts(record_game(level, fired, self.deadline, report), self.shots, report)

    def _useful_after(self, fired: tuple[Shot, ...]) -> np.ndarray:
        """The further shots that meet something other than a protected structure."""
        met = self._contacts(self.level, fired)
        useful = met >= 0
        if self.level.protected:
            useful &= met == self._contacts(self.unprotected, fired)
        return self.shots[useful]

    def _note_wins(self, games: np.ndarray, outcomes: np.ndarray) -> None:
        won = np.flatnonzero((outcomes["ending"] == Ending.WON) & (outcomes["faults"] == 0))
        quickest = games[won[np.argsort(outcomes["generation"][won], kind="stable")][:8]]
        for game, outcome in zip(quickest, play_games(self.level, quickest), strict=True):
            if outcome["ending"] == Ending.WON and not self.level.first_objection(shots_from(game)):
                self.wins[game.tobytes()] = int(outcome["generation"]), game

    def widen(self, beam: list[np.ndarray]) -> list[np.ndarray]:
        """Attempts with one more shot, the most promising first."""
        ranked = []
        for played, endings in self.extend(beam):
            # A blocked launch ends the game early, which would pass for a quick result.
            launched = endings["ending"] != Ending.BLOCKED
            games, outcomes = played[launched], endings[launched]
            costs = self._costs(games, outcomes)
            # The same collision a little further along the lane is worth less than a new one.
            kinds = outcomes[["ending", "faults", "population"]].tolist()
            seen: dict[tuple[int, ...], int] = {}
            for index in np.argsort(costs, kind="stable"):
                seen[kinds[index]] = seen.get(kinds[index], 0) + 1
                costs[index] += 15 * seen[kinds[index]]
            best = np.argsort(costs, kind="stable")[:_KEPT_FROM_EACH]
            ranked += [(costs[i], games[i].copy()) for i in best]
        return [game for _, game in sorted(ranked, key=lambda entry: entry[0])]

    def _costs(self, games: np.ndarray, outcomes: np.ndarray) -> np.ndarray:
        """How far from a quick win each game looks."""
        level = self.level
        faults = 1000 * outcomes["faults"] - outcomes["first_fault"]
        if level.protected and not self.wins and games.shape[1] < level.budget:
            # Only the first damage is counted, so progress shows in how long it is put off.
            faults += 30 * np.where(outcomes["faults"], level.time_limit - outcomes["first_fault"], 0)
            # Wrecking a protected structure, or a ship on it, would otherwise look like tidying up.
            outcomes = self._play(self.unprotected, games, None, len(level.ships))
            faults += 1000 * outcomes["faults"]
        unsettled = np.isin(outcomes["ending"], (Ending.TIMEOUT, Ending.SPILLED))
        firing = outcomes["ending"] == Ending.FIRING
        untidiness = 12 if level.goal is Goal.EMPTY else 1
        time = np.where(outcomes["faults"], 0.2, 1) * outcomes["generation"]
        return faults + 300 * unsettled + 1000 * firing + untidiness * outcomes["population"] + time

    def speed_up_wins(self) -> None:
        """Try every replacement for each shot of the quickest wins."""
        for _ in self.extend(self._wins_less_one_shot()):
            pass

    def _wins_less_one_shot(self) -> Iterator[np.ndarray]:
        while True:
            quickest = [shots for _, shots in sorted(self.wins.values(), key=lambda win: win[0])]
            rests = (np.delete(shots, i, axis=0) for shots, i in product(quickest, range(len(quickest[0]))))
            fresh = next((rest for rest in rests if rest.tobytes() not in self.extended), None)
            if fresh is None:
                return
            yield fresh
