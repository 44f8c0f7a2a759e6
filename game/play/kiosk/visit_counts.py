"""The count of visits on each day, and its file. Nothing in it tells when a visit was or what was done."""

import logging
import os
from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from statistics import median

from game.play.jobs import Job
from game.play.storage.folders import Folders
from game.play.storage.toml_store import TomlStore
from game.play.storage.tomlfile import Fields, read_toml

VERSION = 1
FILE_NAME = "visits.toml"
SERVICE_FOLDER = Path("/var/lib/gliderbox")
"""The data folder that the bundled service gives the kiosk."""

_log = logging.getLogger(__name__)
_SAVE_SECONDS = 2.0


@dataclass(frozen=True)
class DayCount:
    """A day's visits. Only the latest day has `seconds`, the sorted lengths that its median still needs."""

    visits: int = 0
    median_seconds: float = 0
    seconds: tuple[int, ...] = ()

    def with_visit(self, length: int) -> "DayCount":
        """The count with one more visit."""
        # A clock that was set back can return to a day whose lengths are gone.
        seconds = sorted([*(self.seconds or [round(self.median_seconds)] * self.visits), length])
        return DayCount(self.visits + 1, median(seconds), tuple(seconds))


def _read_days(fields: Fields) -> dict[date, DayCount]:
    tables, days = fields.table("days"), {}
    keys = tables.keys()
    for key in keys:
        try:
            day, table = date.fromisoformat(key), tables.table(key)
        except ValueError:
            tables.fail(key, "must be a table named by a date, such as 2026-03-14")
        days[day] = DayCount(
            table.integer("visits", minimum=0, maximum=1_000_000),
            table.number("median_seconds", minimum=0),
            tuple(table.integers("seconds", (), minimum=0)),
        )
    return days


class VisitCounts:
    """The visits of each day, which `executor` saves after each one."""

    def __init__(self, folders: Folders, executor: Executor) -> None:
        self._store = TomlStore(folders.data / FILE_NAME, VERSION, _log.warning)
        self._executor = executor
        self._saving: Job[None] | None = None
        self.days: Mapping[date, DayCount] = self._store.read(_read_days) or {}

    def add(self, day: date, seconds: float) -> None:
        """Count a visit of that length."""
        others = {each: DayCount(count.visits, count.median_seconds) for each, count in self.days.items()}
        self.days = others | {day: self.days.get(day, DayCount()).with_visit(round(seconds))}
        self._saving = Job.call(self._executor, self._save, self.days)

    def close(self) -> None:
        """Let the last count be saved."""
        if self._saving:
            self._saving.wait(_SAVE_SECONDS)
        self._executor.shutdown(wait=False)

    def _save(self, days: Mapping[date, DayCount]) -> None:
        tables = {
            day.isoformat(): {key: value for key, value in vars(count).items() if value != ()}
            for day, count in sorted(days.items())
        }
        self._store.write({"days": tables})


def visits_report(folders: Folders) -> str:
    """CSV with a row for each day that had a visit: the service's, if there is one, or else this user's."""
    paths = (folder / FILE_NAME for folder in (SERVICE_FOLDER, folders.data))
    rows = ["date,visits,median_seconds"]
    if path := next(filter(os.path.exists, paths), None):
        fields = read_toml(path)
        fields.version(VERSION, required=True)
        days = sorted(_read_days(fields).items())
        rows += [f"{day},{count.visits},{count.median_seconds:g}" for day, count in days]
    return "".join(f"{row}\n" for row in rows)
