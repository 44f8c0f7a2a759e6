"""Stars against par, and each level's records for gliders and for generations."""

import atexit
import hashlib
import threading
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import lru_cache

from game.play.jobs import InlineExecutor, Job
from game.play.puzzles.convoy.level import Level
from game.play.puzzles.convoy.referee import Verdict
from game.play.storage.folders import Folders
from game.play.storage.toml_store import Notify, TomlStore
from game.play.storage.tomlfile import Fields

VERSION = 1
MAX_STARS = 3
# How long a process whose window has closed stays for a disk that does not answer.
_LAST_SAVE_SECONDS = 10


@dataclass(frozen=True)
class Record:
    """The fewest gliders and the fewest generations, which may come from different wins."""

    gliders: int
    generations: int

    def merged(self, other: "Record | None") -> "Record":
        """The best of both."""
        other = other or self
        return Record(min(self.gliders, other.gliders), min(self.generations, other.generations))


@dataclass(frozen=True)
class Stars:
    """The three stars: one for winning and one for each par."""

    won: bool = False
    gliders: bool = False
    generations: bool = False

    @classmethod
    def earned(cls, level: Level, record: Record | None) -> "Stars":
        """The stars that a record is worth. A level without a par has only the first to give."""
        if record is None or level.par is None:
            return cls(record is not None)
        return cls(True, record.gliders <= level.par.gliders, record.generations <= level.par.generations)

    @property
    def count(self) -> int:
        """From 0 to MAX_STARS."""
        return self.won + self.gliders + self.generations


@dataclass(frozen=True)
class ScoredGame:
    """What the result card shows: this game's stars, the records as they now stand, and which are new."""

    verdict: Verdict
    stars: Stars
    record: Record | None
    new_glider_record: bool = False
    new_generation_record: bool = False


class Scores:
    """The player's records. Without a store they last only as long as this object, as a kiosk wants."""

    def __init__(self, store: TomlStore | None = None, worker: Executor | None = None) -> None:
        self._store, self._worker = store, worker or InlineExecutor()
        self._records: dict[str, Record] = {}
        self._names: dict[str, str] = {}
        # The worker adds the records that other windows have saved.
        self._lock = threading.Lock()
        self._saving: Job[bool] | None = None
        self._merge_saved()

    @classmethod
    def for_user(cls, folders: Folders, notify: Notify, worker: Executor | None = None) -> "Scores":
        """Records that are kept between runs. They are saved on `worker`, or else at once."""
        return cls(TomlStore(folders.data / "scores.toml", VERSION, notify), worker)

    def record(self, level: Level) -> Record | None:
        """The level's records, if it has been won."""
        return self._records.get(fingerprint(level))

    def stars(self, level: Level) -> Stars:
        """The stars that the level's records are worth."""
        return Stars.earned(level, self.record(level))

    def submit(self, level: Level, verdict: Verdict) -> ScoredGame:
        """Note a finished game, and start to save any new record."""
        if not verdict.won:
            return ScoredGame(verdict, Stars(), self.record(level))
        score, old = Record(verdict.gliders, verdict.generation), self.record(level)
        best = self._keep(fingerprint(level), level.name, score)
        if best != old or self._unsaved:
            self._start_saving()
        fewer = old is None or score.gliders < old.gliders
        sooner = old is None or score.generations < old.generations
        return ScoredGame(verdict, Stars.earned(level, score), best, fewer, sooner)

    def close(self) -> None:
        """Let the worker go, without waiting. It still saves every record before the process ends."""
        if self._unsaved:
            self._start_saving()
        if self._saving and not self._saving.done:
            atexit.register(self._saving.wait, _LAST_SAVE_SECONDS)
        self._worker.shutdown(wait=False)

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
            entries = {key: self._entry(key) for key in self._records}
        return store.write({"levels": entries})

    def _keep(self, key: str, name: str, record: Record) -> Record:
        with self._lock:
            self._names[key] = name
            self._records[key] = record.merged(self._records.get(key))
            return self._records[key]

    def _entry(self, key: str) -> dict[str, object]:
        record = self._records[key]
        return {"name": self._names[key], "gliders": record.gliders, "generations": record.generations}

    def _merge_saved(self) -> None:
        saved = self._store.read(_read_entries) if self._store else None
        for key, name, record in saved or ():
            self._keep(key, self._names.get(key, name), record)


def _read_entries(fields: Fields) -> list[tuple[str, str, Record]]:
    levels = fields.table("levels")
    entries = []
    for key in levels.keys():  # noqa: SIM118 (Fields is not a dict)
        table = levels.table(key)
        record = Record(table.integer("gliders", minimum=0), table.integer("generations", minimum=0))
        entries.append((key, table.text("name", ""), record))
    return entries


@lru_cache(maxsize=256)
def fingerprint(level: Level) -> str:
    """Names a level by what is played, so that records survive a new name or par but not a new layout."""
    zones = [(z.row, z.column, z.height, z.width, [each.label for each in z.headings]) for z in level.zones]
    rules = [level.goal.value, level.width, level.height, level.max_delay, zones, sorted(level.protected)]
    return hashlib.sha256(repr(rules).encode() + level.cells.tobytes()).hexdigest()[:16]
