"""The commands that run the game: stepping, speed, Feed, undo, and moving along the timeline."""

from collections.abc import Callable, Iterable

from game.common.language import tr
from game.life.rules import RuleError
from game.play import parse_input
from game.play.session import Session, speed
from game.play.session.leaps import LAST_GENERATION
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.desktop.messages import sentence
from game.ui.toolkit.commands import Command
from game.ui.toolkit.dialogs import ProgressDialog

_PATIENCE_SECONDS, _NOTICE_SECONDS = 1.5, 0.5
_WORKING = tr("Working on it…")


class RunCommands(Feature):
    """The commands that run the game. It also keeps the profile's speed, and shows a jump's progress."""

    def __init__(self, context: DesktopContext) -> None:
        super().__init__(context)
        self._progress: ProgressDialog | None = None
        # The board's revision, and since when the next has been awaited.
        self._awaited: tuple[int, float] | None = None

    def commands(self) -> Iterable[Command]:
        """The run bar's commands, with undo and redo."""
        context = self.context

        def on_session(act: Callable[[Session], None]) -> Callable[[], None]:
            def run() -> None:
                context.view.end_gestures()
                act(context.session)

            return run

        def can_step() -> bool:
            return not context.session.frozen

        yield Command(
            "run.step",
            tr("Ste&p"),
            tr("Run one generation"),
            on_session(Session.step),
            ("N",),
            can_step,
            repeats=True,
        )
        yield Command(
            "run.start",
            tr("&Start"),
            tr("Let the board run (Space)"),
            lambda: context.session.start(),
            (),
            self._can_start,
        )
        yield Command(
            "run.stop",
            tr("St&op"),
            tr("Hold the board still (Space)"),
            lambda: context.session.stop(),
            (),
            self._is_running,
        )
        yield Command(
            "run.toggle", tr("Start or stop"), tr("Start or stop the board"), self._toggle, ("Space",)
        )
        yield Command(
            "run.back",
            tr("Step &back"),
            tr("Go back one step"),
            on_session(Session.step_back),
            ("B",),
            lambda: context.session.can_step_back,
            repeats=True,
        )
        yield Command(
            "run.go",
            tr("&Go to generation…"),
            tr("Jump to any generation"),
            self._ask_generation,
            ("Ctrl+G",),
        )
        yield Command(
            "run.step_size",
            tr("Step s&ize…"),
            tr("Run several generations in each step"),
            self._ask_step_size,
        )
        yield Command(
            "run.reset",
            tr("&Reset"),
            tr("Return to the board as it stood after the latest edit"),
            on_session(Session.reset),
            ("Ctrl+R",),
        )
        yield Command(
            "run.feed",
            tr("&Feed"),
            tr("Let more cells live and be born, in the next generation only"),
            self._feed,
            ("Shift+F",),
            lambda: not context.world.rule.rows_are_time,
            lambda: context.session.feed_armed,
        )
        yield Command(
            "run.freeze",
            tr("Free&ze"),
            tr("Let no generation run while this is ticked"),
            self._freeze,
            checked=lambda: context.session.frozen,
        )
        yield Command(
            "run.faster",
            tr("F&aster"),
            tr("Run faster: to top speed, then on the plane by leaps"),
            self._faster,
            ("+", "="),
            repeats=True,
        )
        yield Command(
            "run.slower",
            tr("Slo&wer"),
            tr("Run slower"),
            self._slower,
            ("-",),
            repeats=True,
        )
        yield Command(
            "edit.undo",
            tr("&Undo"),
            tr("Take back the latest change"),
            on_session(Session.undo),
            ("Ctrl+Z",),
            lambda: context.session.undo_label is not None,
            subject=lambda: context.session.undo_label,
            repeats=True,
        )
        yield Command(
            "edit.redo",
            tr("Re&do"),
            tr("Make the undone change again"),
            on_session(Session.redo),
            ("Ctrl+Y", "Ctrl+Shift+Z"),
            lambda: context.session.redo_label is not None,
            subject=lambda: context.session.redo_label,
            repeats=True,
        )

    def go_to(self, text: str) -> None:
        """Go to a typed generation; InputError says why not."""
        self.context.session.go_to(
            parse_input.count(
                text, tr("The generation"), 0, LAST_GENERATION, language=self.context.services.language
            )
        )

    def speed_text(self) -> str:
        """The speed in words."""
        session = self.context.session
        return speed.describe(self.context.profile.cycle_ms, session.leap, session.step_size)

    def set_cycle_time(self, text: str) -> None:
        """Set a typed cycle time; InputError says why not."""
        self.context.profile.cycle_ms = parse_input.number(
            text, tr("The cycle time"), 0, speed.SLOWEST_MS, "ms", language=self.context.services.language
        )

    def update(self) -> bool:
        """Follow the speed, and report on the session's slow work."""
        context, session = self.context, self.context.session
        if session.cycle_seconds != context.profile.cycle_ms / 1000:
            session.cycle_seconds = context.profile.cycle_ms / 1000
        if session.cycle_seconds or session.world.extent:
            session.leap = 0
        if session.error:
            context.show_message(tr("The board has stopped"), session.error)
            session.error = None
        if session.progress is None and self._progress is not None:
            self._progress.close()
            self._progress = None
        elif (
            session.progress is not None
            and self._progress is None
            and not (context.gui.covered or context.gui.held)
        ):
            self._progress = ProgressDialog(context.gui, tr("On the way to that generation"), session)
            self._progress.show()
        self._watch_for_slowness()
        return False

    def status(self) -> str:
        """Why nothing moves, or what the next generation will be."""
        session = self.context.session
        if session.frozen or session.feed_armed:
            return tr("Frozen") if session.frozen else tr("Feed is armed")
        size = session.step_size
        return tr("Step size {size}", size=parse_input.short_text(size)) if size > 1 else ""

    def _watch_for_slowness(self) -> None:
        """Tell of a board that is long in coming, as the first leap is while its kernel compiles."""
        context, session, now = self.context, self.context.session, self.context.services.clock()
        if not session.working or context.gui.covered:
            self._awaited = None
        elif self._awaited is None or self._awaited[0] != context.sandbox.revision:
            self._awaited = context.sandbox.revision, now
        elif now - self._awaited[1] > _PATIENCE_SECONDS and context.notice in ("", _WORKING):
            context.show_notice(_WORKING, _NOTICE_SECONDS)

    def _is_running(self) -> bool:
        return self.context.session.running

    def _can_start(self) -> bool:
        return not (self.context.session.running or self.context.session.frozen)

    def _toggle(self) -> None:
        if self._is_running():
            self.context.session.stop()
        elif self._can_start():
            self.context.session.start()
        else:
            self.context.show_notice(tr("The board is frozen. Untick Freeze to let it run."))

    def _feed(self) -> None:
        try:
            self.context.world.rule.fed()
        except RuleError as error:
            self.context.show_message(tr("Nothing to feed"), sentence(error))
        else:
            self.context.session.feed()

    def _freeze(self) -> None:
        self.context.session.frozen = not self.context.session.frozen

    def _faster(self) -> None:
        profile, session = self.context.profile, self.context.session
        if profile.cycle_ms != speed.TOP_SPEED:
            profile.cycle_ms = speed.faster(profile.cycle_ms)
        elif session.world.extent is None:
            session.leap = speed.next_leap(session.leap, 1)

    def _slower(self) -> None:
        profile, session = self.context.profile, self.context.session
        if session.leap:
            session.leap = speed.next_leap(session.leap, -1)
        else:
            profile.cycle_ms = speed.slower(profile.cycle_ms)

    def _ask_step_size(self) -> None:
        session = self.context.session

        def accept(text: str) -> None:
            session.step_size = parse_input.count(
                text, tr("The step size"), 1, LAST_GENERATION, language=self.context.services.language
            )

        question = tr("The generations in each step, such as 30 or 2^10:")
        self.context.prompt(tr("Step size"), question, str(session.step_size), accept)

    def _ask_generation(self) -> None:
        now = str(self.context.world.generation)
        self.context.prompt(
            tr("Go to generation"),
            tr("Earlier or still to come, such as 500, 1e12 or 2^40:"),
            now,
            self.go_to,
            tr("Go"),
        )
