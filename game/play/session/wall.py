"""Finding the first generation at which a dead edge changes a run."""

import hashlib
from collections import deque
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

import numpy as np

from game.common.geometry import Area, live_bounds
from game.common.progress import Report
from game.life.rules import Rule
from game.life.universe import Edges, Universe
from game.play.jobs import Job
from game.play.session.changes import Change, Edited, Ran
from game.play.session.session import Session

_MOST_AT_ONCE = 128  # generations between looks at whether the search is cancelled
_MOST_WAITING_BYTES = 1 << 27


class WallSearch:
    """A run of a bounded board, beside the real one, that looks for a birth beyond its edges.

    It keeps only the part that has cells, and skips as many generations as they need to reach an edge. It has
    nothing more to do once the board repeats.
    """

    def __init__(self, world: Universe, rule: Rule) -> None:
        assert world.extent is not None
        self.generation = world.generation
        self.repeats = False
        self._board, self._rule = world.extent, rule
        self._reach = max((max(map(abs, cell)) for cell in rule.neighbourhood), default=1)
        self._area, self._cells = world.extent, world.window(*world.extent)
        self._seen, self._moves = b"", 0

    def run(self, until: int, report: Report) -> int | None:
        """Go on to a generation, and return the first on the way that the edge changed, if there is one."""
        board = self._board
        while self.generation < until and not self.repeats:
            report(0.0)
            if (box := live_bounds(self._cells)) is None:
                self.repeats = True
                break
            cells, live = self._cells[box.slices], box.moved(*self._area.corner)
            self._note(cells, live)
            room = min(live.top, live.left, board.bottom - live.bottom, board.right - live.right)
            count = min(max(1, room // self._reach), _MOST_AT_ONCE, until - self.generation)
            self._area = live.grown(count * self._reach)
            self._cells = self._rule.stepper.evolve(np.pad(cells, count * self._reach), count, False)
            self.generation += count
            if np.count_nonzero(self._cells) > np.count_nonzero(self._cells[board.slices_in(self._area)]):
                return self.generation
        return None

    def _note(self, cells: np.ndarray, live: Area) -> None:
        """Brent's search for a cycle: compare with one earlier board, renewed ever less often."""
        digest = hashlib.blake2b(repr(live).encode() + cells.tobytes()).digest()
        self.repeats = digest == self._seen
        self._moves += 1
        if self._moves.bit_count() == 1:
            self._seen = digest


@dataclass
class _Stretch:
    """Generations that were run with no edit between them."""

    search: WallSearch
    until: int
    nbytes: int


class WallWatch:
    """A follower of one session, which finds where a dead edge first changes each of its games."""

    def __init__(self, session: Session, executor: Executor) -> None:
        self.generation: int | None = None
        """The first generation of this game that would have been different on the plane."""
        self._session, self._executor = session, executor
        self._stretches: deque[_Stretch] = deque()
        self._open: _Stretch | None = None
        self._job: Job[int | None] | None = None
        self._game, self._edits = session.game_start, session.edits
        session.listeners.append(self._note)

    def update(self) -> bool:
        """Search what has been run so far, and say whether `generation` has just been found."""
        while self._job is None or self._job.done:
            if self._job is not None:
                self.generation, self._job = self._job.result(), None
                if self.generation is not None:
                    self._forget()
                    return True
            if not self._stretches:
                break
            first = self._stretches[0]
            if first.search.generation < first.until and not first.search.repeats:
                self._job = Job(self._executor, partial(first.search.run, first.until))
            elif first is self._open:
                break
            else:
                self._stretches.popleft()
        return False

    def close(self) -> None:
        """Stop searching."""
        self._forget()

    def _forget(self) -> None:
        if self._job is not None:
            self._job.cancel()
        self._stretches.clear()
        self._open = self._job = None

    def _note(self, change: Change) -> None:
        before, after, session = change.before.world, change.after.world, self._session
        edited, self._edits = session.edits != self._edits, session.edits
        if edited:
            self._open = None
        if session.game_start != self._game or after.edges != Edges.DEAD:
            self._game, self.generation = session.game_start, None
            self._forget()
        elif isinstance(change, Ran):
            if self.generation is None and after.rule.runs_on_plane:
                self._add(before, after.generation, fed=edited)
        elif isinstance(change, Edited):
            # What was found may lie in a future that the edit has just discarded.
            if self.generation is not None and after.generation < self.generation:
                self.generation = None
        else:
            self._forget()

    def _add(self, start: Universe, until: int, fed: bool) -> None:
        if self._open is not None:
            self._open.until = until
        elif sum(stretch.nbytes for stretch in self._stretches) <= _MOST_WAITING_BYTES:
            search = WallSearch(start, start.rule.fed() if fed else start.rule)
            self._stretches.append(_Stretch(search, until, start.work))
            self._open = None if fed else self._stretches[-1]
