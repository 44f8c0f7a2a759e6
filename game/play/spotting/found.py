"""The field guide's record of what has arisen by itself on the user's boards."""

from collections import defaultdict
from concurrent.futures import Executor

from game.play import library
from game.play.folders import Folders
from game.play.jobs import Job
from game.play.spotting.run import Run
from game.play.spotting.survey import Survey
from game.play.store import Notify, Store
from game.play.tomlfile import Fields

VERSION = 1


class Found:
    """The keys of the library's entries that have been found. `executor` must run its calls in order."""

    def __init__(self, folders: Folders, notify: Notify, executor: Executor) -> None:
        self._store = Store(folders.data / "found.toml", VERSION, notify)
        self._executor = executor
        self.keys = self._saved()

    def __contains__(self, entry: library.Entry) -> bool:
        return entry.key in self.keys

    def note(self, survey: Survey, run: Run) -> Job[list[library.Entry]]:
        """Mark and save what a survey of `run` shows that its first board did not hold. Gives what is new."""
        return Job.call(self._executor, self._note, survey, run)

    def close(self) -> None:
        """Wait for a save that is under way."""
        Job.call(self._executor, lambda: None).result()

    def _note(self, survey: Survey, run: Run) -> list[library.Entry]:
        named = defaultdict(list)
        for sighting in (*survey.objects, *survey.constellations):
            if sighting.name:
                named[sighting.name].append(sighting)
        new = [
            entry
            for name, sightings in named.items()
            if (entry := library.find(name)) is not None
            and entry not in self
            and not all(each.was_in(run.cells, run.generation, run.wrap) for each in sightings)
        ]
        if new:
            # Another window may have found others since the file was read.
            self.keys |= self._saved() | {entry.key for entry in new}
            self._store.write({"found": sorted(self.keys)})
        return new

    def _saved(self) -> frozenset[str]:
        return self._store.read(_read_keys) or frozenset()


def _read_keys(fields: Fields) -> frozenset[str]:
    return frozenset(fields.texts("found"))
