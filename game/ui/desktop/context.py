"""The state and services that the desktop's features and panels share, and the base class of features."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import pygame

from game.common.geometry import Size
from game.common.language import tr
from game.common.progress import Report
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
from game.ui.desktop.messages import Messages
from game.ui.desktop.slow_work import DIALOG_DELAY_SECONDS, FileWrite, PendingMoves, SlowWork
from game.ui.system.services import Services
from game.ui.toolkit.commands import Command, CommandTable
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import LayoutItem

Result = TypeVar("Result")
TabBuilder = Callable[[Layer], LayoutItem]
_CANNOT_GO_ON = tr("Could not go on")


class DesktopContext(Messages):
    """The state that features share: the game, the board's view, the controls and the commands."""

    def __init__(
        self, app: App, profile: Profile, sandbox: Sandbox, autosave: Autosave, notify: Callable[[str], None]
    ) -> None:
        super().__init__(Gui(app.services.clock))
        # Reports trouble with the user's stored files. It may be called from any thread.
        self.notify = notify
        self.app = app
        self.profile, self.sandbox, self.autosave = profile, sandbox, autosave
        self.view = BoardView(lambda: sandbox.world, PanTool())
        self.commands = CommandTable()
        self.soundtrack = Soundtrack(app.services.speaker, app.services.clock, lambda: profile.sound)
        # The side panel's tabs, by the id of the command that shows each, and the one on show.
        self.tabs: dict[str, TabBuilder] = {}
        self.tab = "tab.tank"
        # Whether asking for the tab that is on show hides the side panel, which makes `tab` blank.
        self.side_panel_hides = False
        # Until the first frame is out, no worker may import numba, which would hold it up.
        self.first_frame_is_out = False
        # Whether the user asked for the plane, and did not just open a pattern. If so, Clear stays on it.
        self.plane_by_choice = sandbox.world.extent is None and not sandbox.document.title
        self.work = SlowWork(self)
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
    def busy(self) -> bool:
        """Whether some slow work has yet to report."""
        return self.work.busy or bool(self._waiting)

    def add_tab(self, name: str, label: str, help_line: str, build: TabBuilder, key: str) -> Command:
        """Add a tab to the side panel, and return the command that shows it."""
        tab = f"tab.{name}"
        self.tabs[tab] = build

        def choose() -> None:
            self.show_tab("" if self.side_panel_hides and self.tab == tab else tab)

        return Command(tab, label, help_line, choose, (key,), checked=lambda: self.tab == tab)

    def show_tab(self, tab: str) -> None:
        """Put a tab in the side panel, by the id of its command. A blank one hides the panel."""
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
            self.work.watch(
                tr("Finishing the last move"),
                PendingMoves(self.session),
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
        dialog_delay: float = DIALOG_DELAY_SECONDS,
    ) -> None:
        """Work off the frame loop, behind a dialog that can cancel it; `failure` titles a refusal."""
        self.view.end_gestures()
        # A thread of its own, so that work which is stuck on a dead disk holds up no other.
        job = Job(self.services.executor("files"), work)
        self.work.watch(title, job, done, failure, writes, dialog_delay)

    def update(self) -> None:
        """Go on with whatever was waiting for moves or for a job."""
        self.view.follow_shape()
        while self._waiting and not self._waiting[0][0].busy:
            self._waiting.pop(0)[1]()
        self.work.update()
        self.view.follow_shape()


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
