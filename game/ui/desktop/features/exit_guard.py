"""The last save before the desktop closes, and the questions that follow if it fails."""

import sys
from contextlib import suppress

from game.common.language import tr
from game.ui.desktop.context import DesktopContext
from game.ui.desktop.features.saving import SaveCommands
from game.ui.toolkit.dialogs import MessageDialog


class ExitGuard:
    """The check on the way out of the desktop, which never loses work without saying so."""

    def __init__(self, context: DesktopContext, saving: SaveCommands) -> None:
        self._context, self._saving = context, saving
        self._question: MessageDialog | None = None
        self._settled = False

    def save_or_ask(self) -> bool:
        """Save, and say whether the program may end. If not, the user is being asked what to do."""
        context = self._context
        if failure := self._save():
            if self._question is not None:
                self._question.close()
            words = tr(
                "Gliderbox could not save in {folder}: {cause}.\n"
                "Save the board somewhere else, or your latest changes will be lost.",
                folder=context.autosave.writer.path,
                cause=failure,
            )
            save_as = tr("&Save as…"), lambda: self._saving.save_as(self._leave_unless_more)
            self._question = context.show_message(
                tr("Your board is not saved"), words, (tr("E&xit anyway"), self._leave), save_as
            )
        self._settled = not failure
        return self._settled

    def close(self) -> None:
        """Save unless that is settled. Nobody can be asked now, so a failure goes to standard error."""
        if not self._settled and (failure := self._save()):
            context = self._context
            context.app.status = context.app.status or 1
            with suppress(OSError):  # After SIGHUP the terminal may be gone.
                where = context.autosave.writer.path
                print(f"gliderbox: the board could not be saved in {where}: {failure}", file=sys.stderr)

    def _save(self) -> str | None:
        context = self._context
        try:
            context.view.end_gestures()
            context.sandbox.finish()
        finally:
            failure = context.autosave.save_now()
        return failure if context.autosave.has_work else None

    def _leave_unless_more(self) -> None:
        """A file holds one game's board, so the other's work may still be unsaved."""
        sandbox = self._context.sandbox
        for game, session in sandbox.sessions.items():
            if game != sandbox.game and session.edited_by_hand and session.world.population:
                words = tr(
                    "The {game} game has a board of yours too. Press {key} to see it and save it.",
                    game=game,
                    key=game[0],
                )
                self._context.show_message(tr("One board is saved"), words, (tr("E&xit anyway"), self._leave))
                return
        self._leave()

    def _leave(self) -> None:
        self._settled = True
        self._context.app.stop()
