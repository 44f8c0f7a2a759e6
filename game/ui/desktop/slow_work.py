"""The work that the user waits for, behind a progress dialog that can cancel it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from game.common.language import tr
from game.common.progress import Cancelled
from game.play.jobs import Job
from game.play.session import Session
from game.ui.desktop.held_input import HeldInput
from game.ui.desktop.messages import Messages
from game.ui.toolkit.dialogs import ProgressDialog

# Work that ends this soon needs no dialog. Input is held meanwhile, so keys typed just after it find it done.
DIALOG_DELAY_SECONDS = 0.3
# At exit, how long a save may go on, and how long a cancelled one has to remove its temporary file.
_LAST_SAVE_SECONDS, _CLEAN_UP_SECONDS = 30.0, 0.2


@dataclass(frozen=True)
class FileWrite:
    """The file that some work replaces. Unlike a result, that cannot be thrown away after a cancel."""

    name: str
    finish_at_exit: bool = False


class PendingMoves:
    """The wait for a session's moves to show on the board. Cancelling it leaves the moves alone."""

    progress = None

    def __init__(self, session: Session) -> None:
        self._session = session
        self.cancelled = False

    @property
    def done(self) -> bool:
        """Whether there is no more to wait for."""
        return self.cancelled or not self._session.busy

    def cancel(self) -> None:
        """Stop waiting."""
        self.cancelled = True

    def result(self) -> None:
        """There is none but the board."""


@dataclass(eq=False)
class _WatchedJob:
    """A job with its progress dialog, and what is to follow it."""

    job: Job[Any] | PendingMoves
    dialog: ProgressDialog
    done: Callable[[Any], object]
    failure: str
    writes: FileWrite | None
    # When the dialog opens; None once it has.
    dialog_due: float | None


class SlowWork:
    """The jobs that the user is waiting for. Input is held until each is done or has its dialog."""

    def __init__(self, messages: Messages) -> None:
        self._messages, self._gui = messages, messages.gui
        self._jobs: list[_WatchedJob] = []
        self.input = HeldInput(lambda: any(work.dialog_due is not None for work in self._jobs))

    @property
    def busy(self) -> bool:
        """Whether any job has yet to report."""
        return bool(self._jobs)

    def watch(
        self,
        title: str,
        job: Job[Any] | PendingMoves,
        done: Callable[[Any], object],
        failure: str,
        writes: FileWrite | None = None,
        dialog_delay: float = DIALOG_DELAY_SECONDS,
    ) -> None:
        """Have `done` called with a job's result; `failure` titles the message if it is refused."""
        due = self._gui.clock() + dialog_delay
        work = _WatchedJob(job, ProgressDialog(self._gui, title, job), done, failure, writes, due)
        if isinstance(job, Job) and job.done:
            self._finish(work)
        else:
            self._jobs.append(work)

    def update(self) -> None:
        """Hand over the results of finished work, and open a dialog for work that takes its time."""
        for work in list(self._jobs):
            if work.job.done:
                self._jobs.remove(work)
                work.dialog.close()
                self._finish(work)
            elif work.dialog_due is not None and self._gui.clock() >= work.dialog_due:
                work.dialog_due = None
                work.dialog.show()

    def close(self) -> None:
        """At exit: let a save that is still wanted finish, and cancel all other work."""
        for work in self._jobs:
            job = work.job
            if isinstance(job, Job) and work.writes is not None:
                if work.writes.finish_at_exit and not job.cancelled:
                    job.wait(_LAST_SAVE_SECONDS)
                job.cancel()
                job.wait(_CLEAN_UP_SECONDS)
            else:
                job.cancel()

    def _finish(self, work: _WatchedJob) -> None:
        if work.job.cancelled and work.writes is None:
            return
        with self._messages.showing_errors(work.failure):
            try:
                result = work.job.result()
            except Cancelled:
                if work.writes is not None:
                    self._messages.show_notice(
                        tr("Cancelled. Nothing was written to {name}.", name=work.writes.name)
                    )
                return
            work.done(result)
            if work.job.cancelled and work.writes is not None:
                self._messages.show_message(
                    tr("Too late to cancel"), tr("{name} had already been written.", name=work.writes.name)
                )
