"""The collections that the Patterns tab lists after the library: Golly's, and those that the user adds."""

import os
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from game.common.errors import EXPECTED_ERRORS
from game.common.language import tr
from game.common.progress import Report
from game.formats import UnsupportedPatternError
from game.formats.rule_files.golly import golly_collection
from game.play.jobs import Job
from game.play.storage.pattern_collections import CollectedFile, list_collection
from game.ui.desktop.context import DesktopContext
from game.ui.desktop.features.opening import starting_folder
from game.ui.desktop.messages import sentence
from game.ui.toolkit.file_picker import FilePicker
from game.ui.toolkit.thumbnails import overview

_LARGEST_PREVIEWED = 1 << 20  # bytes of a file


def preview(file: CollectedFile, report: Report) -> NDArray[np.uint8]:
    """A file's cells, shrunk if they are a plane; none if it is large or cannot be read."""
    nothing = np.zeros((0, 0), np.uint8)
    try:
        if file.member is None and os.path.getsize(file.path) > _LARGEST_PREVIEWED:
            return nothing
        pattern = file.read(None, report)
    except UnsupportedPatternError as error:
        pattern = error.pattern
    except EXPECTED_ERRORS:
        return nothing
    return overview(pattern)


class _CollectionPicker(FilePicker):
    """A form that picks a zip file, or with no name the folder that it shows."""

    accept_label = tr("Add")

    def submit(self) -> None:
        """Enter the named folder, or pick the named file or else this folder."""
        if self.name.strip():
            super().submit()
        else:
            self.finish(self.folder)


class PatternCollections:
    """The collections, by their paths. Each is listed in the background when it is first asked for."""

    def __init__(self, context: DesktopContext, show: Callable[[Path | None], None]) -> None:
        self._context, self._show = context, show
        self._lister = context.services.executor("collections")
        self._listing: dict[Path, Job[list[CollectedFile]]] = {}
        self._files: dict[Path, list[CollectedFile]] = {}
        self.problems: dict[Path, str] = {}
        """Why a collection could not be listed."""

    @cached_property
    def _golly(self) -> Path | None:
        return golly_collection()

    @property
    def paths(self) -> list[Path]:
        """Golly's, then the user's."""
        added = map(Path, self._context.profile.collections)
        return list(dict.fromkeys([self._golly, *added] if self._golly else added))

    def title(self, path: Path) -> str:
        """What a collection is called."""
        return tr("Golly's collection") if path == self._golly else path.name or str(path)

    def files(self, path: Path) -> list[CollectedFile] | None:
        """A collection's files, or None while they are being listed."""
        if path not in self._files and path not in self._listing:
            self._listing[path] = Job(self._lister, partial(list_collection, path))
        return self._files.get(path)

    def update(self) -> bool:
        """Take in what has been listed, and say whether there was any."""
        done = [path for path, job in self._listing.items() if job.done]
        for path in done:
            try:
                self._files[path] = self._listing.pop(path).result()
            except EXPECTED_ERRORS as error:
                self._files[path], self.problems[path] = [], sentence(error)
        return bool(done)

    def close(self) -> None:
        """Stop listing."""
        for job in self._listing.values():
            job.cancel()

    def manage(self, shown: Path | None) -> None:
        """Ask for a collection to add. If the one that is `shown` is the user's, offer to remove it too."""
        if shown is None or str(shown) not in self._context.profile.collections:
            self._pick()
            return
        self._context.show_message(
            tr("Collections"),
            tr(
                "You can add another, or take “{name}” off the list. Its files stay where they are.",
                name=shown.name,
            ),
            (tr("&Add another…"), self._pick),
            (tr("&Remove"), partial(self._remove, shown)),
        )

    def _pick(self) -> None:
        folder = starting_folder(self._context.profile)
        _CollectionPicker(
            self._context.gui, tr("Add a folder or zip file of patterns"), folder, self._add
        ).show()

    def _add(self, path: Path) -> None:
        context, path = self._context, Path(os.path.abspath(path))

        def keep(files: list[CollectedFile]) -> None:
            if not files:
                context.show_message(failure, tr("There is no pattern file in it."))
                return
            self._files[path] = files
            self.problems.pop(path, None)
            if path not in self.paths:
                context.profile.collections = [*context.profile.collections, str(path)]
            self._show(path)

        failure = tr("Could not add {name}", name=path.name)
        context.run_job(tr("Reading the patterns"), partial(list_collection, path), keep, failure)

    def _remove(self, path: Path) -> None:
        profile = self._context.profile
        profile.collections = [each for each in profile.collections if each != str(path)]
        self._show(None)
