"""The state and services that the desktop's features and panels share, and the base class of features."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import pygame

from game.common.errors import EXPECTED_ERRORS, cause_of
from game.common.geometry import Size
from game.common.language import tr, transformed
from game.common.progress import Cancelled, Report
from game.life.universe import Universe
from game.play.autosave.autosave import Autosave
from game.play.jobs import Job
from game.play.sandbox import Document, Sandbox
from game.play.session import Session
from game.play.sound.soundtrack import Soundtrack
from game.play.storage.profile import Profile
from game.ui.app import App
from game.ui.board.gestures import Tool
from game.ui.board.view import BoardView, PanTool
from game.ui.desktop.held_input import HeldInput
from game.ui.system.services import Services
from game.ui.toolkit.commands import Command, CommandTable
from game.ui.toolkit.dialogs import MessageDialog, ProgressDialog, Prompt
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import LayoutItem

Result = TypeVar("Result")
TabBuilder = Callable[[Layer], LayoutItem]
_NOTICE_SECONDS = 4.0
_CANNOT_GO_ON = tr("Could not go on")
# Work that ends this soon needs no dialog. Input is held meanwhile, so keys typed just after it find it done.
_DIALOG_DELAY_SECONDS = 0.3
# At exit, how long a save may go on, and how long a cancelled one has to remove its temporary file.
_LAST_SAVE_SECONDS, _CLEAN_UP_SECONDS = 30.0, 0.2


def _punctuated(words: str) -> str:
    words = words[0].upper() + words[1:] if words.partition(" ")[0].isalpha() else words
    return words if words.endswith((".", "?", "!", "。")) else f"{words}."


def sentence(error: BaseException) -> str:
    """Why something failed, as a sentence."""
    if isinstance(error, MemoryError):
        return tr("There is not enough memory for that.")
    return transformed(cause_of(error), _punctuated)


@dataclass(frozen=True)
class FileWrite:
    """The file that some work replaces. Unlike a result, that cannot be thrown away after a cancel."""

    name: str
    finish_at_exit: bool = False


class _PendingMoves:
    """The wait for a session's moves to show on the board. Cancelling it leaves the moves alone."""

    progress = None

    def __init__(self, session: Session) -> None:
        self._session = session
        self.cancelled = False

    @property
    def done(self) -> bool:
        return self.cancelled or not self._session.busy

    def cancel(self) -> None:
        self.cancelled = True

    def result(self) -> None:
        """There is none but the board."""


@dataclass(eq=False)
class _WatchedJob:
    """A job with its progress dialog, and what is to follow it."""

    job: Job[Any] | _PendingMoves
    dialog: ProgressDialog
    done: Callable[[Any], object]
    failure: str
    writes: FileWrite | None
    # When the dialog opens; None once it has.
    dialog_due: float | None


class DesktopContext:
    """The state that features share: the game, the board's view, the controls and the commands.

    It also shows their messages, and runs their slow work behind a progress dialog.
    """

    def __init__(
        self, app: App, profile: Profile, sandbox: Sandbox, autosave: Autosave, notify: Callable[[str], None]
    ) -> None:
        # Reports trouble with the user's stored files. It may be called from any thread.
        self.notify = notify
        self.app = app
        self.profile, self.sandbox, self.autosave = profile, sandbox, autosave
        self.gui = Gui(app.services.clock)
        self.view = BoardView(lambda: sandbox.world, PanTool())
        self.commands = CommandTable()
        self.soundtrack = Soundtrack(app.services.speaker, app.services.clock, lambda: profile.sound)
        # The side panel's tabs, by the id of the command that shows each, and the one on show.
        self.tabs: dict[str, TabBuilder] = {}
        self.tab = "tab.tank"
        # Whether the first frame is out. Until then no worker may import numba, which would hold it up.
        self.shown = False
        # Whether the user asked for the plane, and did not just open a pattern. If so, Clear stays on it.
        self.plane_by_choice = sandbox.world.extent is None and not sandbox.document.title
        self._notice = ("", 0.0)
        self._jobs: list[_WatchedJob] = []
        self.input = HeldInput(lambda: any(work.dialog_due is not None for work in self._jobs))
        self._waiting: list[tuple[Session, Callable[[], object]]] = []

    @property
    def session(self) -> Session:
        """The game that is on."""
        return self.sandbox.session

    @property
    def world(self) -> Universe:
        """Its board."""
        return self.sandbox.world

    @property
    def size(self) -> Size:
        """The board's width and height or, on the plane, those of the latest bounded board."""
        return self.sandbox.size

    @property
    def services(self) -> Services:
        """The app's services, whose language can change."""
        return self.app.services

    @property
    def notice(self) -> str:
        """The line that floats over the board just now."""
        return self._notice[0] if self.services.clock() < self._notice[1] else ""

    @property
    def busy(self) -> bool:
        """Whether some slow work has yet to report."""
        return bool(self._jobs or self._waiting)

    def show_notice(self, notice: str, seconds: float = _NOTICE_SECONDS) -> None:
        """Float a line over the board for a while."""
        self._notice = (notice, self.services.clock() + seconds)

    def show_message(
        self,
        title: str,
        words: str,
        *choices: tuple[str, Callable[[], object]],
        details: Sequence[str] = (),
        dismiss: str = "",
    ) -> MessageDialog:
        """Show a message that must be acknowledged. With `choices` it is a question."""
        dialog = MessageDialog(self.gui, title, words, choices, details=details, dismiss=dismiss)
        dialog.show()
        return dialog

    def prompt(
        self,
        title: str,
        question: str,
        text: str,
        accept: Callable[[str], object],
        label: str = Prompt.accept_label,
    ) -> None:
        """Ask for a line of text, which `accept` may refuse with InputError."""
        Prompt(self.gui, title, question, text, accept, label).show()

    @contextmanager
    def showing_errors(self, title: str) -> Iterator[None]:
        """Turn the refusal of bad input, or of the disk, into a message."""
        try:
            yield
        except EXPECTED_ERRORS as error:
            self.show_message(title, sentence(error))

    def add_tab(self, name: str, label: str, help_line: str, build: TabBuilder, key: str) -> Command:
        """Add a tab to the side panel, and return the command that shows it."""
        tab = f"tab.{name}"
        self.tabs[tab] = build
        return Command(
            tab, label, help_line, lambda: self.show_tab(tab), (key,), checked=lambda: self.tab == tab
        )

    def show_tab(self, tab: str) -> None:
        """Put a tab in the side panel, by the id of its command."""
        self.tab = tab
        self.gui.layers[0].rebuild()

    def tool_command(self, name: str, label: str, help_line: str, tool: Tool, key: str) -> Command:
        """The command that picks a tool. The rail shows it with the icon called `name`."""
        view = self.view
        return Command(
            f"tool.{name}",
            label,
            help_line,
            lambda: view.use(tool),
            (key,),
            checked=lambda: view.tool is tool,
        )

    def option(
        self, command_id: str, label: str, help_line: str, name: str, keys: tuple[str, ...] = ()
    ) -> Command:
        """The command that switches the profile's option `name`."""

        def is_on() -> bool:
            return bool(getattr(self.profile, name))

        return Command(
            command_id,
            label,
            help_line,
            lambda: setattr(self.profile, name, not is_on()),
            keys,
            checked=is_on,
        )

    def keep_board(self) -> None:
        """Keep the board among the recent ones, before something replaces it. Any notice about it goes."""
        self.show_notice("")
        self.view.end_gestures()
        self.autosave.set_aside()

    def replace_board(self, world: Universe, label: str, document: Document | None = None) -> None:
        """Start a new game on `world`."""
        self.keep_board()
        self.plane_by_choice = False
        self.sandbox.load(world, label, document)

    def after_moves(self, then: Callable[[], object]) -> None:
        """Call `then` when the moves made so far show on the board."""
        self._waiting.append((self.session, then))

    def with_current_board(self, then: Callable[[], object]) -> None:
        """Like `after_moves`, but at once if it can be, and with no input in between. A jump ends here."""
        self.end_input()
        if self.session.busy or self._waiting:
            self._watch(
                tr("Finishing the last move"),
                _PendingMoves(self.session),
                lambda _: then(),
                _CANNOT_GO_ON,
            )
        else:
            with self.showing_errors(_CANNOT_GO_ON):
                then()

    def end_input(self) -> None:
        """End the gesture under way, and a long jump where it has got to."""
        self.view.end_gestures()
        if self.session.busy and not self.session.running:
            self.session.stop()

    def run_job(
        self,
        title: str,
        work: Callable[[Report], Result],
        done: Callable[[Result], object],
        failure: str,
        writes: FileWrite | None = None,
        dialog_delay: float = _DIALOG_DELAY_SECONDS,
    ) -> None:
        """Work off the frame loop, behind a dialog that can cancel it; `failure` titles a refusal."""
        self.view.end_gestures()
        # A thread of its own, so that work which is stuck on a dead disk holds up no other.
        self._watch(title, Job(self.services.executor("files"), work), done, failure, writes, dialog_delay)

    def update(self) -> None:
        """Hand over the results of finished work, and open a dialog for work that takes its time."""
        self.view.follow_shape()
        while self._waiting and not self._waiting[0][0].busy:
            self._waiting.pop(0)[1]()
        for work in list(self._jobs):
            if work.job.done:
                self._jobs.remove(work)
                work.dialog.close()
                self._finish(work)
            elif work.dialog_due is not None and self.services.clock() >= work.dialog_due:
                work.dialog_due = None
                work.dialog.show()
        self.view.follow_shape()

    def end_work(self) -> None:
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

    def _watch(
        self,
        title: str,
        job: Job[Any] | _PendingMoves,
        done: Callable[[Any], object],
        failure: str,
        writes: FileWrite | None = None,
        dialog_delay: float = _DIALOG_DELAY_SECONDS,
    ) -> None:
        due = self.services.clock() + dialog_delay
        work = _WatchedJob(job, ProgressDialog(self.gui, title, job), done, failure, writes, due)
        if isinstance(job, Job) and job.done:
            self._finish(work)
        else:
            self._jobs.append(work)

    def _finish(self, work: _WatchedJob) -> None:
        if work.job.cancelled and work.writes is None:
            return
        with self.showing_errors(work.failure):
            try:
                result = work.job.result()
            except Cancelled:
                if work.writes is not None:
                    self.show_notice(tr("Cancelled. Nothing was written to {name}.", name=work.writes.name))
                return
            work.done(result)
            if work.job.cancelled and work.writes is not None:
                self.show_message(
                    tr("Too late to cancel"), tr("{name} had already been written.", name=work.writes.name)
                )


class Feature:
    """A part of the desktop: some commands, and perhaps work each frame and marks over the board."""

    def __init__(self, context: DesktopContext) -> None:
        self.context = context

    def commands(self) -> Iterable[Command]:
        """What it adds to the command table."""
        return ()

    def update(self) -> bool:
        """Called once a frame; says whether what it draws has changed."""
        return False

    def draw(self, surface: pygame.Surface) -> None:
        """Draw over the board."""

    def status(self) -> str:
        """What it adds to the status line."""
        return ""

    def close(self) -> None:
        """The desktop is closing."""
