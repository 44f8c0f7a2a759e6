"""The board's size and edges, and the density of random boards."""

from collections.abc import Callable, Iterable

from game.life.objects.identity import counted
from game.life.universe import Edges
from game.play import parse_input
from game.play.session.moves import Resize, SetEdges
from game.ui.board.camera import LARGEST_CELL
from game.ui.desktop.context import Feature
from game.ui.toolkit.commands import Command
from game.ui.toolkit.dialogs import MessageDialog, Prompt


class SizeCommands(Feature):
    """Each `set_` method takes typed text, and raises InputError with the reason if it will not do."""

    def commands(self) -> Iterable[Command]:
        """Board size and edges."""
        context = self.context
        yield Command(
            "board.size", "&Board size…", "Type the board's width and height", self._ask, ("Ctrl+B",)
        )
        yield Command(
            "board.wrap",
            "&Wrap edges",
            "Join each edge to the opposite one",
            lambda: context.session.apply(SetEdges(Edges.DEAD if context.world.wrap else Edges.WRAP)),
            checked=lambda: context.world.wrap,
        )

    def size_text(self) -> str:
        """The board's size as it is typed."""
        return "{} × {}".format(*self.context.size)

    def set_board_size(self, text: str) -> None:
        """Resize the board, and fit it in the view."""
        self._resize(*parse_input.board_size(text), self.context.view.camera.fit)

    def set_cell_size(self, text: str) -> None:
        """Fill the view with cells of that many pixels."""
        size, camera = (
            parse_input.whole_number(text, "The cell size", 1, LARGEST_CELL, "px"),
            self.context.view.camera,
        )
        width, height = (max(side, parse_input.SMALLEST_SIDE) for side in camera.capacity(size))
        parse_input.check_playable(width, height)
        self._resize(width, height, lambda: camera.centre(size))

    def set_density(self, text: str) -> None:
        """Set the share of live cells in a random new game."""
        self.context.profile.density = parse_input.whole_number(text, "The density", 0, 100, "%")

    def _resize(self, width: int, height: int, then: Callable[[], object]) -> None:
        context = self.context

        def resize() -> None:
            context.session.apply(Resize(width, height))
            context.after_moves(then)

        def confirm(lost: int) -> None:
            if lost:
                cells = counted(lost, "live cell")
                words = (
                    f"A board of {width:,} × {height:,} would cut off {cells}. Undo would bring them back."
                )
                MessageDialog(context.gui, "Cut off live cells?", words, [("&Resize", resize)]).show()
            else:
                resize()

        def count() -> None:
            world = context.world
            context.run_job(
                "Resizing", lambda _report: world.cut_off_by(width, height), confirm, "Could not resize"
            )

        context.with_current_board(count)

    def _ask(self) -> None:
        Prompt(
            self.context.gui, "Board size", "Width × height, in cells:", self.size_text(), self.set_board_size
        ).show()
