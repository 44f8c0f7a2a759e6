"""Running the game: stepping, speed, Feed, and moving along the timeline."""

from collections.abc import Callable, Iterable

from game.play import parse_input
from game.play.session import speed
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.toolkit.commands import Command
from game.ui.toolkit.dialogs import ProgressDialog, Prompt

_LAST_GENERATION = 10**12


class RunCommands(Feature):
    """Keeps the session at the profile's speed, and shows the progress of a long jump."""

    def __init__(self, context: DesktopContext) -> None:
        super().__init__(context)
        self._progress: ProgressDialog | None = None

    def commands(self) -> Iterable[Command]:
        """The control panel's commands, with undo and redo."""
        context = self.context

        def on_session(verb: str) -> Callable[[], None]:
            def run() -> None:
                context.view.end_gesture()
                getattr(context.session, verb)()

            return run

        def thawed() -> bool:
            return not context.session.frozen

        yield Command(
            "run.step", "Ste&p", "Run one generation", on_session("step"), ("N",), thawed, repeats=True
        )
        yield Command(
            "run.start",
            "&Start",
            "Let the board run (Space)",
            lambda: context.session.start(),
            (),
            self._can_start,
        )
        yield Command(
            "run.stop",
            "St&op",
            "Hold the board still (Space)",
            lambda: context.session.stop(),
            (),
            self._runs,
        )
        yield Command("run.toggle", "Start or stop", "Start or stop the board", self._toggle, ("Space",))
        yield Command(
            "run.back",
            "Step &back",
            "Go back one generation",
            on_session("step_back"),
            ("B",),
            lambda: context.session.can_step_back,
            repeats=True,
        )
        yield Command(
            "run.go", "&Go to generation…", "Jump to any generation", self._ask_generation, ("Ctrl+G",)
        )
        yield Command(
            "run.reset",
            "&Reset",
            "Return to the board as it stood after the latest edit",
            on_session("reset"),
            ("Ctrl+R",),
        )
        yield Command(
            "run.feed",
            "&Feed",
            "Let more cells live and be born, in the next generation only",
            lambda: context.session.feed(),
            ("Shift+F",),
            lambda: context.world.rule.can_feed,
            lambda: context.session.feed_armed,
        )
        yield Command(
            "run.freeze",
            "Free&ze",
            "Let no generation run while this is ticked",
            self._freeze,
            checked=lambda: context.session.frozen,
        )
        yield Command(
            "run.faster",
            "F&aster",
            "Run faster, up to top speed",
            lambda: self._change(speed.faster),
            ("+", "="),
            repeats=True,
        )
        yield Command(
            "run.slower", "Slo&wer", "Run slower", lambda: self._change(speed.slower), ("-",), repeats=True
        )
        yield Command(
            "edit.undo",
            "&Undo",
            "Take back the latest change",
            on_session("undo"),
            ("Ctrl+Z",),
            lambda: context.session.undo_label is not None,
            subject=lambda: context.session.undo_label,
            repeats=True,
        )
        yield Command(
            "edit.redo",
            "Re&do",
            "Make the undone change again",
            on_session("redo"),
            ("Ctrl+Y", "Ctrl+Shift+Z"),
            lambda: context.session.redo_label is not None,
            subject=lambda: context.session.redo_label,
            repeats=True,
        )

    def go_to(self, text: str) -> None:
        """Go to a typed generation; InputError says why not."""
        self.context.session.go_to(parse_input.whole_number(text, "The generation", 0, _LAST_GENERATION))

    def set_cycle_time(self, text: str) -> None:
        """Set a typed cycle time; InputError says why not."""
        self.context.profile.cycle_ms = parse_input.number(text, "The cycle time", 0, speed.SLOWEST_MS, "ms")

    def update(self) -> bool:
        """Follow the speed, and report on the session's slow work."""
        context, session = self.context, self.context.session
        if session.cycle_seconds != context.profile.cycle_ms / 1000:
            session.cycle_seconds = context.profile.cycle_ms / 1000
        if session.error:
            context.show_message("The board has stopped", session.error)
            session.error = None
        if session.progress is None and self._progress is not None:
            self._progress.close()
            self._progress = None
        elif (
            session.progress is not None
            and self._progress is None
            and not (context.gui.covered or context.gui.held)
        ):
            self._progress = ProgressDialog(context.gui, "On the way to that generation", session)
            self._progress.show()
        return False

    def status(self) -> str:
        """Why nothing moves, or what the next generation will be."""
        session = self.context.session
        return "Frozen" if session.frozen else "Feed is armed" if session.feed_armed else ""

    def _runs(self) -> bool:
        return self.context.session.running

    def _can_start(self) -> bool:
        return not (self.context.session.running or self.context.session.frozen)

    def _toggle(self) -> None:
        if self._runs():
            self.context.session.stop()
        elif self._can_start():
            self.context.session.start()
        else:
            self.context.show_notice("The board is frozen. Untick Freeze to let it run.")

    def _freeze(self) -> None:
        self.context.session.frozen = not self.context.session.frozen

    def _change(self, step: Callable[[float], float]) -> None:
        self.context.profile.cycle_ms = step(self.context.profile.cycle_ms)

    def _ask_generation(self) -> None:
        now = str(self.context.world.generation)
        Prompt(
            self.context.gui,
            "Go to generation",
            "An earlier one, or one still to come:",
            now,
            self.go_to,
            "Go",
        ).show()
