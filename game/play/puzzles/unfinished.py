"""The work that the player has left on each level, and the file that keeps it."""

import threading
from concurrent.futures import Executor
from dataclasses import asdict, dataclass
from typing import Protocol

from game.play.jobs import InlineExecutor, Job
from game.play.puzzles.kind import PuzzleLevel
from game.play.storage.folders import Folders
from game.play.storage.toml_store import Notify, TomlStore
from game.play.storage.tomlfile import Fields

VERSION = 1
# Levels that are made to order would otherwise pile up.
_MOST_LEVELS = 300


@dataclass(frozen=True)
class LevelWork:
    """What the player has put on a level, in its kind's own spelling, and whether hints did some of it."""

    moves: str = ""
    assisted: bool = False

    def words(self) -> list[list[str]]:
        """The words of each move. Semicolons stand between moves."""
        return [move.split() for move in self.moves.split(";") if move.strip()]


class Round(Protocol):
    """A level of any kind in play."""

    @property
    def work(self) -> LevelWork:
        """What the player has put on it."""

    def resume(self, work: LevelWork) -> None:
        """Put that work on it, unless it does not fit."""

    def leave(self) -> None:
        """Stop whatever runs in the background."""


class UnfinishedLevels:
    """The work on each level. Without a store it lasts only as long as this object, as a kiosk wants."""

    def __init__(self, store: TomlStore | None = None, worker: Executor | None = None) -> None:
        self._store, self._worker = store, worker or InlineExecutor()
        self._known = (store.read(_read_entries) if store else None) or {}
        # Only this window's changes are saved, so that another's survive.
        self._changes: dict[str, LevelWork] = {}
        self._lock = threading.Lock()

    @classmethod
    def for_user(cls, folders: Folders, notify: Notify, worker: Executor) -> "UnfinishedLevels":
        """Work that is kept between runs, and saved on `worker`."""
        return cls(TomlStore(folders.data / "unfinished.toml", VERSION, notify), worker)

    def work_on(self, level: PuzzleLevel) -> LevelWork:
        """The work that was left on a level, which may be none."""
        return self._known.get(level.fingerprint, LevelWork())

    def keep(self, level: PuzzleLevel, work: LevelWork) -> None:
        """Note the work on a level, and start to save it if it has changed."""
        work = work if work.moves else LevelWork()
        if work != self.work_on(level):
            with self._lock:
                self._known[level.fingerprint] = self._changes[level.fingerprint] = work
            if self._store:
                Job.call(self._worker, self._save, self._store)

    def _save(self, store: TomlStore) -> None:
        with self._lock:
            changes = dict(self._changes)
        others = {key: work for key, work in (store.read(_read_entries) or {}).items() if key not in changes}
        entries = [(key, asdict(work)) for key, work in (others | changes).items() if work.moves]
        if store.write({"levels": dict(entries[-_MOST_LEVELS:])}):
            with self._lock:
                self._changes = {key: work for key, work in self._changes.items() if changes.get(key) != work}


def _read_entries(fields: Fields) -> dict[str, LevelWork]:
    levels = fields.table("levels")
    tables = {key: levels.table(key) for key in levels.keys()}  # noqa: SIM118 (Fields is not a dict)
    return {key: LevelWork(each.text("moves"), each.flag("assisted", False)) for key, each in tables.items()}
