"""The field guide's record of what has arisen by itself on the user's boards."""

from collections import defaultdict
from concurrent.futures import Executor
from functools import partial

from game.common.progress import Report
from game.play import library
from game.play.jobs import Job
from game.play.spotting.survey import Survey
from game.play.spotting.unedited_run import UneditedRun
from game.play.storage.folders import Folders
from game.play.storage.toml_store import Notify, TomlStore
from game.play.storage.tomlfile import Fields

VERSION = 1
_LONGEST_SAVE_SECONDS = 1.0


class Finds:
    """The keys of the library's entries that have been found. `executor` must run its calls in order."""

    def __init__(self, folders: Folders, notify: Notify, executor: Executor) -> None:
        self._store = TomlStore(folders.data / "found.toml", VERSION, notify)
        self._executor = executor
        self._noting: Job[list[library.LibraryEntry]] | None = None
        self.keys = self._saved()

    def __contains__(self, entry: library.LibraryEntry) -> bool:
        return entry.key in self.keys

    def note(self, survey: Survey, run: UneditedRun) -> Job[list[library.LibraryEntry]]:
        """Mark and save what a survey of `run` shows that its first board did not hold. Gives what is new."""
        self._noting = Job(self._executor, partial(self._note, survey, run))
        return self._noting

    def close(self) -> None:
        """Give a find that is being saved a moment to reach the disk. A disk that hangs is not waited for."""
        if self._noting is not None and not self._noting.wait(_LONGEST_SAVE_SECONDS):
            self._noting.cancel()

    def _note(self, survey: Survey, run: UneditedRun, report: Report) -> list[library.LibraryEntry]:
        named = defaultdict(list)
        for sighting in (*survey.objects, *survey.constellations):
            if sighting.name:
                named[sighting.name].append(sighting)
        new = []
        for done, (name, sightings) in enumerate(named.items()):
            report(done / len(named))
            entry = library.find(name)
            placed = (each.was_in(run) for each in sightings)
            if entry is not None and entry not in self and not all(placed):
                new.append(entry)
        if new:
            # Another window may have found others since the file was read.
            self.keys |= self._saved() | {entry.key for entry in new}
            self._store.write({"found": sorted(self.keys)})
        return new

    def _saved(self) -> frozenset[str]:
        return self._store.read(_read_keys) or frozenset()


def _read_keys(fields: Fields) -> frozenset[str]:
    return frozenset(fields.texts("found"))
