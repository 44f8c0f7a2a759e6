"""The board's size and edges, and the density of random boards."""

from collections.abc import Callable, Iterable

from game.life.objects.identity import counted
from game.play import typed
from game.play.moves import Resize, SetWrap, cells_cut_off
from game.ui.board.camera import LARGEST_CELL
from game.ui.commands import Command
from game.ui.desktop.table import Feature
from game.ui.widgets.dialogs import Message, Prompt


class Sizing(Feature):
    """Each `set_` method takes typed text, and raises InputError with the reason if it will not do."""

    def commands(self) -> Iterable[Command]:
        """Board size and edges."""
        table = self.table
        yield Command(
            "board.size", "&Board size…", "Type the board's width and height", self._ask, ("Ctrl+B",)
        )
        yield Command(
            "board.wrap",
            "&Wrap edges",
            "Join each edge to the opposite one",
            lambda: table.session.apply(SetWrap(not table.world.wrap)),
            checked=lambda: table.world.wrap,
        )

    def size_text(self) -> str:
        """The board's size as it is typed."""
        return "{} × {}".format(*self.table.size)

    def set_board_size(self, text: str) -> None:
        """Resize the board, and fit it in the view."""
        self._resize(*typed.board_size(text), self.table.view.camera.fit)

    def set_cell_size(self, text: str) -> None:
        """Fill the view with cells of that many pixels."""
        size, camera = (
            typed.whole_number(text, "The cell size", 1, LARGEST_CELL, "px"),
            self.table.view.camera,
        )
        width, height = (max(side, typed.SMALLEST_SIDE) for side in camera.capacity(size))
        typed.check_playable(width, height)
        self._resize(width, height, lambda: camera.centre(size))

    def set_density(self, text: str) -> None:
        """Set the share of live cells in a random new game."""
        self.table.profile.density = typed.whole_number(text, "The density", 0, 100, "%")

    def _resize(self, width: int, height: int, then: Callable[[], object]) -> None:
        table = self.table

        def resize() -> None:
            table.session.apply(Resize(width, height))
            table.once_landed(then)

        def confirm(lost: int) -> None:
            if lost:
                cells = counted(lost, "live cell")
                words = (
                    f"A board of {width:,} × {height:,} would cut off {cells}. Undo would bring them back."
                )
                Message(table.gui, "Cut off live cells?", words, [("&Resize", resize)]).show()
            else:
                resize()

        def count() -> None:
            world = table.world
            table.work(
                "Resizing", lambda _report: cells_cut_off(world, width, height), confirm, "Could not resize"
            )

        table.with_landed_board(count)

    def _ask(self) -> None:
        Prompt(
            self.table.gui, "Board size", "Width × height, in cells:", self.size_text(), self.set_board_size
        ).show()
