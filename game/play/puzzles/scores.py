"""The player's records and best wins for each level, and the file that keeps them."""

import atexit
import threading
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import asdict, dataclass
from typing import Protocol, TypeVar

from game.play.jobs import InlineExecutor, Job
from game.play.puzzles.kind import PuzzleLevel
from game.play.puzzles.stars import Par, Record, Stars
from game.play.storage.folders import Folders
from game.play.storage.toml_store import Notify, TomlStore
from game.play.storage.tomlfile import Fields

T = TypeVar("T")
VERSION = 2
# How long a process whose window has closed stays for a disk that does not answer.
_LAST_SAVE_SECONDS = 10


class ScoredLevel(PuzzleLevel, Protocol):
    """A level that gives stars."""

    @property
    def par(self) -> Par | None:
        """The scores to beat, if they have been set."""


@dataclass(frozen=True)
class Win:
    """One win at a level of any kind."""

    # Whether hints did some of the work.
    assisted: bool = False
    # The moves, in whatever text the level's kind chooses.
    solution: str = ""
    # What the kind counts, most important first. Less is better.
    cost: tuple[int, ...] = ()

    def beats(self, other: "Win | None") -> bool:
        """Whether it should be kept in place of the other. Any win without hints beats any with them."""
        return other is None or (self.assisted, self.cost) < (other.assisted, other.cost)


@dataclass(frozen=True)
class ScoredGame:
    """The scoring of one game: its stars, the records as they now stand, and which of them are new."""

    stars: Stars
    record: Record | None
    new_glider_record: bool = False
    new_generation_record: bool = False


class Scores:
    """The player's records. Without a store they last only as long as this object, as a kiosk wants."""

    def __init__(self, store: TomlStore | None = None, worker: Executor | None = None) -> None:
        self._store, self._worker = store, worker or InlineExecutor()
        self._records: dict[str, Record] = {}
        self._wins: dict[str, Win] = {}
        self._names: dict[str, str] = {}
        # Workers add the records that other windows have saved, and those of games that were left.
        self._lock = threading.Lock()
        self._saving: Job[bool] | None = None
        self._merge_saved()

    @classmethod
    def for_user(cls, folders: Folders, notify: Notify, worker: Executor | None = None) -> "Scores":
        """Records that are kept between runs. They are saved on `worker`, or else at once."""
        return cls(TomlStore(folders.data / "scores.toml", VERSION, notify), worker)

    def record(self, level: PuzzleLevel) -> Record | None:
        """The level's records, if it has been won."""
        return self._records.get(level.fingerprint)

    def best_win(self, level: PuzzleLevel) -> Win | None:
        """The best win that was kept for the level."""
        return self._wins.get(level.fingerprint)

    def is_won(self, level: PuzzleLevel) -> bool:
        """Whether the level has a record or a kept win."""
        return level.fingerprint in self._records or level.fingerprint in self._wins

    def keep_win(self, level: PuzzleLevel, win: Win) -> bool:
        """Note a win, which sets no record. If it is the best so far, start to save it and say so."""
        best = win.beats(self.best_win(level))
        self._keep(level.fingerprint, level.name, None, win)
        if best or self._unsaved:
            self._start_saving()
        return best

    def stars(self, level: ScoredLevel) -> Stars:
        """The stars that the level's records are worth."""
        return Stars.earned(level.par, self.record(level))

    def submit(self, level: ScoredLevel, score: Record | None) -> ScoredGame:
        """Note a finished game, which has no score if it was lost, and start to save any new record."""
        old = self.record(level)
        if score is None:
            return ScoredGame(Stars(), old)
        self._keep(level.fingerprint, level.name, score, None)
        best = self.record(level)
        if best != old or self._unsaved:
            self._start_saving()
        fewer = old is None or score.gliders < old.gliders
        sooner = old is None or score.generations < old.generations
        return ScoredGame(Stars.earned(level.par, score), best, fewer, sooner)

    def close(self, after: Executor | None = None) -> None:
        """Let the worker go, behind the jobs that `after` has. All is saved before the process ends."""
        if self._store:
            atexit.register(Job.call(after or InlineExecutor(), self._finish).wait, _LAST_SAVE_SECONDS)

    def _finish(self) -> None:
        if self._unsaved:
            self._start_saving()
        self._worker.shutdown()

    @property
    def _unsaved(self) -> bool:
        """Whether the latest save has failed, or may yet."""
        return self._saving is not None and not (self._saving.done and self._saving.result())

    def _start_saving(self) -> None:
        if self._store:
            self._saving = Job.call(self._worker, self._save, self._store)

    def _save(self, store: TomlStore) -> bool:
        # Another window may have set records since they were read.
        self._merge_saved()
        with self._lock:
            entries: dict[str, dict[str, object]] = {key: {"name": name} for key, name in self._names.items()}
            for key, record in self._records.items():
                entries[key] |= asdict(record)
            for key, win in self._wins.items():
                entries[key]["best"] = asdict(win)
        return store.write({"levels": entries})

    def _keep(self, key: str, name: str, record: Record | None, win: Win | None) -> None:
        with self._lock:
            self._names[key] = name
            if record:
                self._records[key] = record.merged(self._records.get(key))
            if win and win.beats(self._wins.get(key)):
                self._wins[key] = win

    def _merge_saved(self) -> None:
        saved = self._store.read(_read_entries) if self._store else None
        for key, name, record, win in saved or ():
            self._keep(key, self._names.get(key, name), record, win)


def score_when_judged(verdict: Job[T], worker: Executor, score: Callable[[T], object]) -> None:
    """Score a game that has been left, without waiting: if need be on `worker`, behind its verdict."""
    Job.call(InlineExecutor() if verdict.done else worker, lambda: score(verdict.result()))


def _read_entries(fields: Fields) -> list[tuple[str, str, Record | None, Win | None]]:
    """Each level's key, name, record and best win. Version 1 is version 2 without any `best`."""
    levels = fields.table("levels")
    entries = []
    for key in levels.keys():  # noqa: SIM118 (Fields is not a dict)
        table, record, win = levels.table(key), None, None
        if table.has("best"):
            best = table.table("best")
            win = Win(
                best.flag("assisted", False), best.text("solution", ""), tuple(best.integers("cost", []))
            )
        if table.has("gliders") or not win:
            record = Record(table.integer("gliders", minimum=0), table.integer("generations", minimum=0))
        entries.append((key, table.text("name", ""), record, win))
    return entries
