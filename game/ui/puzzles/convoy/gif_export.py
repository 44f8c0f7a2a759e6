"""The saving of a replay as an animated GIF."""

import os
from functools import partial
from pathlib import Path

from game.common.errors import EXPECTED_ERRORS, cause_of
from game.common.language import tr
from game.common.progress import Report
from game.play.jobs import Job
from game.play.puzzles.convoy.referee import Recording
from game.ui.puzzles.screen import PuzzleHost
from game.ui.toolkit.dialogs import MessageDialog, ProgressDialog
from game.ui.toolkit.file_picker import SavePicker

_SECONDS_PER_FRAME = 0.06
_FAILURE = tr("Could not export {name}")


class GifExport:
    """The dialogs and the job that save one replay at a time."""

    def __init__(self, host: PuzzleHost) -> None:
        self._host = host
        self._folder = Path(host.profile.last_folder or os.path.expanduser("~"))
        self._saving: tuple[Job[None], ProgressDialog, Path] | None = None

    @property
    def busy(self) -> bool:
        """Whether a file is being written."""
        return self._saving is not None

    def ask(self, stem: str, recording: Recording) -> None:
        """Ask where to save a replay, and then start to."""
        title, start = tr("Export an animated GIF"), partial(self._start, recording)
        SavePicker(self._host.gui, title, self._folder, start, f"{stem}.gif", {".gif": "GIF"}).show()

    def update(self) -> None:
        """Once the job has ended, say how."""
        if not self._saving or not (self._saving[0].done or self._saving[0].cancelled):
            return
        (job, dialog, path), self._saving = self._saving, None
        dialog.close()
        if job.cancelled:
            return
        try:
            job.result()
        except EXPECTED_ERRORS as error:
            self._tell(_FAILURE.format(name=path.name), cause_of(error))
        else:
            self._tell(tr("Exported {name}", name=path.name), str(path))

    def cancel(self) -> None:
        """Give up any export, which leaves no file."""
        if self._saving:
            self._saving[0].cancel()

    def _start(self, recording: Recording, path: Path) -> None:
        if path.suffix.lower() != ".gif":
            words = tr("The name of a {format} must end in {suffix}.", format="GIF", suffix=".gif")
            self._tell(_FAILURE.format(name=path.name), words)
            return
        host, self._folder = self._host, path.parent
        palette, grid = host.profile.current_theme().palette, host.profile.show_grid

        def write(report: Report) -> None:
            from game.formats.images import export_gif  # Pillow is slow to import.

            export_gif(
                recording.world(0),
                path,
                palette,
                recording.last,
                _SECONDS_PER_FRAME,
                grid=grid,
                progress=report,
                following=lambda world: recording.world(world.generation + 1),
            )

        job = Job(host.worker, write)
        dialog = ProgressDialog(host.gui, tr("Exporting {name}", name=path.name), job)
        self._saving = job, dialog, path
        dialog.show()

    def _tell(self, title: str, words: str) -> None:
        MessageDialog(self._host.gui, title, words).show()
