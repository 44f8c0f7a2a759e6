"""The user's own templates in the window: their list, and saving, renaming and deleting them."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from game.common.language import joined, tr
from game.life.pattern import crop
from game.life.rules import Rule
from game.play.jobs import Job
from game.play.storage.templates import Template, Templates, unused_name
from game.ui.board.selection import SelectTool
from game.ui.desktop.context import DesktopContext

_CANNOT_SAVE = tr("Could not save it")


class OwnTemplates:
    """The user's templates, read in the background. `changed` is called when a new list has come."""

    def __init__(self, context: DesktopContext, changed: Callable[[], object]) -> None:
        self.listed: list[Template] = []
        self._context, self._changed = context, changed
        self._folder = Templates(context.services.folders)
        self._reader = context.services.executor("templates")
        self._reading: Job[list[Template]] | None = None
        self._is_stale = False

    @property
    def is_awaited(self) -> bool:
        """Whether they are being read, with none to show meanwhile."""
        return self._reading is not None and not self.listed

    @property
    def problems(self) -> str:
        """Why any files are left out of the list, a line for each."""
        return joined("\n", self._folder.problems)

    def read(self) -> None:
        """Read the folder, after any reading that is under way."""
        self._is_stale = self._reading is not None
        if self._reading is None:
            self._reading = Job(self._reader, self._folder.all)
        self.update()

    def update(self) -> None:
        """Take in what has been read."""
        if self._reading is not None and self._reading.done:
            job, self._reading = self._reading, None
            self.listed = job.result()
            self._changed()
            if self._is_stale:
                self.read()

    def close(self) -> None:
        """Stop reading."""
        if self._reading is not None:
            self._reading.cancel()

    def ask_to_save(self, selection: SelectTool, then: Callable[[], object]) -> None:
        """Ask for a name, and keep the selection under it. `then` is called only if it was saved."""
        context = self._context

        def start() -> None:
            cells, ask = selection.cells(), partial(ask_for_name, context.world.rule)
            context.run_job(tr("Save as template"), lambda _report: crop(cells)[0], ask, _CANNOT_SAVE)

        def ask_for_name(rule: Rule, cells: NDArray[np.uint8]) -> None:
            if cells.size:
                keep = partial(save, rule, cells)
                context.prompt(tr("Save as template"), tr("A name for it:"), "", keep, tr("Save"))
            else:
                context.show_message(tr("Nothing to save"), tr("The selection has no live cells."))

        def save(rule: Rule, cells: NDArray[np.uint8], name: str) -> None:
            work = partial(self._folder.save, unused_name(name, self.listed), cells, rule)
            context.run_job(tr("Saving the template"), work, lambda _saved: then(), _CANNOT_SAVE)

        context.with_current_board(start)

    def ask_to_rename(self, template: Template) -> None:
        """Ask for a new name, and give it."""
        context = self._context

        def rename(name: str) -> None:
            work = partial(self._folder.rename, template, unused_name(name, self.listed, template))
            context.run_job(tr("Renaming"), work, lambda _renamed: self.read(), tr("Could not rename it"))

        context.prompt(tr("Rename the template"), tr("Its new name:"), template.name, rename, tr("Rename"))

    def ask_to_delete(self, template: Template) -> None:
        """Ask, and then delete its file."""

        def delete() -> None:
            with self._context.showing_errors(tr("Could not delete it")):
                self._folder.delete(template)
            self.read()

        words = tr("“{name}” will be gone for good.", name=template.name)
        self._context.show_message(tr("Delete the template?"), words, (tr("&Delete"), delete))
