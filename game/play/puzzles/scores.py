"""The player's records for each level, and the file that keeps them."""

import atexit
import threading
from concurrent.futures import Executor
from dataclasses import asdict, dataclass
from typing import Protocol

from game.play.jobs import InlineExecutor, Job
from game.play.puzzles.stars import Par, Record, Stars
from game.play.storage.folders import Folders
from game.play.storage.toml_store import Notify, TomlStore
from game.play.storage.tomlfile import Fields

VERSION = 1
# How long a process whose window has closed stays for a disk that does not answer.
_LAST_SAVE_SECONDS = 10


class ScoredLevel(Protocol):
    """A level of any kind, as far as scores need to know it."""

    @property
    def name(self) -> str:
        """What it is called."""

    @property
    def par(self) -> Par | None:
        """The scores to beat, if they have been set."""

    @property
    def fingerprint(self) -> str:
        """The key under which its records are kept."""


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
        self._names: dict[str, str] = {}
        # The worker adds the records that other windows have saved.
        self._lock = threading.Lock()
        self._saving: Job[bool] | None = None
        self._merge_saved()

    @classmethod
    def for_user(cls, folders: Folders, notify: Notify, worker: Executor | None = None) -> "Scores":
        """Records that are kept between runs. They are saved on `worker`, or else at once."""
        return cls(TomlStore(folders.data / "scores.toml", VERSION, notify), worker)

    def record(self, level: ScoredLevel) -> Record | None:
        """The level's records, if it has been won."""
        return self._records.get(level.fingerprint)

    def stars(self, level: ScoredLevel) -> Stars:
        """The stars that the level's records are worth."""
        return Stars.earned(level.par, self.record(level))

    def submit(self, level: ScoredLevel, score: Record | None) -> ScoredGame:
        """Note a finished game, which has no score if it was lost, and start to save any new record."""
        old = self.record(level)
        if score is None:
            return ScoredGame(Stars(), old)
        best = self._keep(level.fingerprint, level.name, score)
        if best != old or self._unsaved:
            self._start_saving()
        fewer = old is None or score.gliders < old.gliders
        sooner = old is None or score.generations < old.generations
        return ScoredGame(Stars.earned(level.par, score), best, fewer, sooner)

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
            entries = {key: {"name": self._names[key], **asdict(each)} for key, each in self._records.items()}
        return store.write({"levels": entries})

    def _keep(self, key: str, name: str, record: Record) -> Record:
        with self._lock:
            self._names[key] = name
            self._records[key] = record.merged(self._records.get(key))
            return self._records[key]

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
