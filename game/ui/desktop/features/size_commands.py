"""The commands for the board's size, and for the density of random boards."""

from collections.abc import Callable, Iterable

from game.common.geometry import Size
from game.common.language import tr
from game.play import parse_input
from game.play.session.moves import Resize
from game.ui.board.navigator import LARGEST_CELL
from game.ui.desktop.context import Feature
from game.ui.desktop.features.edge_commands import confirm_cut, leave_plane
from game.ui.toolkit.commands import Command

_SMALLEST_TYPED = 1e-100  # cell size, on the plane


def enlarge_label(size: Size) -> str:
    """The label of a button that offers a larger board."""
    return tr("&Enlarge the board to {width:,} × {height:,}", width=size[0], height=size[1])


class SizeCommands(Feature):
    """The commands for the board's size. Each `set_` method takes typed text, or raises InputError."""

    def commands(self) -> Iterable[Command]:
        """Board size."""
        yield Command(
            "board.size", tr("&Board size…"), tr("Type the board's width and height"), self._ask, ("Ctrl+B",)
        )

    def size_text(self) -> str:
        """The board's size as it is typed."""
        return "{} × {}".format(*self.context.size)

    def set_board_size(self, text: str) -> None:
        """Resize the board, and fit it in the view."""
        self._resize(
            *parse_input.board_size(text, language=self.context.services.language),
            self.context.view.navigator.fit,
        )

    def set_cell_size(self, text: str) -> None:
        """Fill the view with cells of that many pixels. On the plane that is only a zoom."""
        navigator, language = self.context.view.navigator, self.context.services.language
        what = tr("The cell size")
        if self.context.world.extent is None:
            typed = parse_input.number(text, what, _SMALLEST_TYPED, LARGEST_CELL, "px", language=language)
            navigator.centre(navigator.whole_size(typed))
            return
        size = parse_input.whole_number(text, what, 1, LARGEST_CELL, "px", language=language)
        width, height = (max(side, parse_input.SMALLEST_SIDE) for side in navigator.capacity(size))
        parse_input.check_playable(width, height)
        self._resize(width, height, lambda: navigator.centre(size))

    def set_density(self, text: str) -> None:
        """Set the share of live cells in a random new game."""
        self.context.profile.density = parse_input.whole_number(
            text, tr("The density"), 0, 100, "%", language=self.context.services.language
        )

    def _resize(self, width: int, height: int, then: Callable[[], object]) -> None:
        context = self.context

        def resize() -> None:
            context.session.apply(Resize(width, height))
            context.after_moves(then)

        def count() -> None:
            world = context.world
            if world.extent is None:
                leave_plane(context, size=(width, height))
                return
            context.run_job(
                tr("Resizing"),
                lambda _report: world.cut_off_by(width, height),
                lambda lost: confirm_cut(context, (width, height), lost, resize),
                tr("Could not resize"),
            )

        context.with_current_board(count)

    def _ask(self) -> None:
        self.context.prompt(
            tr("Board size"), tr("Width × height, in cells:"), self.size_text(), self.set_board_size
        )
