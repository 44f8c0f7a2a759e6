"""When to save the boards, and whether they hold the user's own work."""

import math
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial

from game.life.errors import InputError
from game.play.folders import Folders
from game.play.jobs import Job
from game.play.recovery.archive import Archive, RecentBoard
from game.play.recovery.boardfile import SavedTable
from game.play.store import Notify

_AFTER_EDIT_SECONDS = 1.0
_AFTER_STOPPING_SECONDS = 3.0
_WHILE_RUNNING_SECONDS = 30.0
_MEND_SECONDS = 5.0
_LOAD_SECONDS = 5.0


class Recovery:
    """Saves the table off the frame loop. Call its methods from one thread; `notify` may run on another."""

    def __init__(
        self, folders: Folders, notify: Notify, executor: Executor, clock: Callable[[], float]
    ) -> None:
        self._archive = Archive(folders.data / "boards", notify)
        self._executor = executor
        self._clock = clock
        self._lock = threading.Lock()
        self._chores: deque[Callable[[], object]] = deque()
        self._latest: Job[None] | None = None
        self._restored: SavedTable | None = None
        self._seen: tuple[int, int] | None = None
        self._touched: frozenset[str] = frozenset()
        self._edited = False
        self._load_expected_until = -math.inf
        self._save_by = self._save_if_still_at = math.inf
        self._mend_at = clock() + _MEND_SECONDS

    def restore(self) -> SavedTable | None:
        """The table that was saved last, by any copy."""
        with self._lock:
            if found := self._archive.restore():
                self._restored, self._touched = found
        return self._restored

    def tick(self, table: Callable[[], SavedTable], edits: int, revision: int) -> None:
        """Call this once a frame, with counters that go up on edits and on any change of the boards."""
        now = self._clock()
        if self._seen is None:
            self._load_expected_until = -math.inf
            if not self._carries_on(table()):
                self._save_by = now + _AFTER_EDIT_SECONDS
        elif edits != self._seen[0]:
            self._note_edits(table().active, edits - self._seen[0], now)
        elif revision != self._seen[1]:
            self._save_by = min(self._save_by, now + _WHILE_RUNNING_SECONDS)
            self._save_if_still_at = now + _AFTER_STOPPING_SECONDS
        self._seen = edits, revision
        if self._latest and not self._latest.done:
            return
        if now >= min(self._save_by, self._save_if_still_at):
            self._save_by = self._save_if_still_at = math.inf
            self._queue(self._saving(table()))
        elif now >= self._mend_at:
            self._mend_at = now + _MEND_SECONDS
            self._queue(partial(self._archive.mend, table(), self._touched, self._edited))

    def set_aside(self, table: SavedTable) -> None:
        """Keep a table among the recent boards. Call this just before an Open or a new game replaces it."""
        self._carries_on(table)
        self._queue(self._saving(table), self._archive.let_go, self._archive.refresh)
        self._touched, self._edited = frozenset(), False
        self._load_expected_until = self._clock() + _LOAD_SECONDS

    def save_now(self, table: SavedTable) -> None:
        """Save on this thread, after anything that is still queued."""
        self._carries_on(table)
        self._chores.append(self._saving(table))
        self._do_chores()

    def recent(self) -> list[RecentBoard]:
        """The last five boards other than the live one, the newest first."""
        if self._archive.recent is None:
            with self._lock:
                self._archive.refresh()
        return list(self._archive.recent or ())

    def open(self, recent: RecentBoard) -> SavedTable:
        """A recent board's table; InputError says why it cannot be had."""
        causes = ["That board is no longer there."]
        with self._lock:
            if table := self._archive.shelf.read(recent.path, causes.append):
                return table
            self._archive.refresh()
        raise InputError(causes[-1])

    def _carries_on(self, table: SavedTable) -> bool:
        """Whether the first table seen is the restored one. If not, that one must not be replaced by it."""
        restored, self._restored = self._restored, None
        if restored is None:
            return False
        unchanged = {game for game, world in restored.worlds.items() if table.worlds.get(game) == world}
        if unchanged == restored.worlds.keys():
            return True
        self._touched &= unchanged
        self._queue(self._archive.let_go, self._archive.refresh)
        return False

    def _note_edits(self, game: str, count: int, now: float) -> None:
        # The one change that follows `set_aside` is the new board's arrival, not the user's work on it.
        if count != 1 or now > self._load_expected_until:
            self._touched |= {game}
            self._edited = True
        self._load_expected_until = -math.inf
        self._save_by = min(self._save_by, now + _AFTER_EDIT_SECONDS)

    def _saving(self, table: SavedTable) -> Callable[[], None]:
        steady = SavedTable(dict(table.worlds), table.active, table.name)
        return partial(self._archive.save, steady, self._touched, self._edited)

    def _queue(self, *chores: Callable[[], object]) -> None:
        self._chores.extend(chores)
        self._latest = Job.call(self._executor, self._do_chores)

    def _do_chores(self) -> None:
        with self._lock:
            while self._chores:
                self._chores.popleft()()
