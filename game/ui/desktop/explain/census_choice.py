"""What can be done with the chosen row of a census: visiting each of its objects, and copying."""

from collections.abc import Callable, Sequence
from functools import partial

from game.common.geometry import Area
from game.common.language import tr
from game.formats import rle_text
from game.play.spotting.census_rows import CensusRow, places_of
from game.ui.desktop.context import DesktopContext
from game.ui.desktop.features.editing import EditCommands
from game.ui.desktop.features.pattern_clipboard import copy_text
from game.ui.toolkit.buttons import Button, action
from game.ui.toolkit.control import Label
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import Column, EqualRow, LayoutItem
from game.ui.toolkit.style import SMALL

_LONGEST_SHOWN = 200  # characters of an apgcode, far more than fit
_CELL_POINTS = 6  # below which the view goes in on an object
_NO_ROW = tr("Choose a row to find or copy it.")


class CensusChoice:
    """The controls under the census, which act on the row that `chosen` gives."""

    def __init__(
        self, context: DesktopContext, editing: EditCommands, chosen: Callable[[], CensusRow | None]
    ) -> None:
        self._context, self._editing, self._chosen = context, editing, chosen
        self._places: Sequence[Area] = ()
        # The apgcode and the board's revision that the places are for.
        self._placed: tuple[str, int] | None = None
        self._index: int | None = None

    def layout(self, layer: Layer) -> LayoutItem:
        """The apgcode, over two rows of buttons."""

        def button(label: str, run: Callable[[], object], help_line: str) -> Button:
            command = action(label, run, help_line, enabled=lambda: self._chosen() is not None)
            return Button(layer, command, size=13)

        visits = (
            button(tr("Previous"), partial(self._visit, -1), tr("Stop, and select the one before")),
            button(tr("Next"), partial(self._visit, 1), tr("Stop, and select the next one")),
        )
        copies = (
            button(tr("Copy RLE"), partial(self._copy, True), tr("Copy the object alone, as RLE")),
            button(tr("Copy apgcode"), partial(self._copy, False), tr("Copy its whole apgcode")),
        )
        code = Label(
            layer, self._apgcode, layer.gui.style.theme.dim, size=SMALL, wrap=True, longest=[_NO_ROW]
        )
        return Column(code, *(EqualRow(*row, gap=6).sized(0, 30) for row in (visits, copies)), gap=6)

    def _apgcode(self) -> str:
        row = self._chosen()
        return row.apgcode[:_LONGEST_SHOWN] if row else _NO_ROW

    def _copy(self, as_rle: bool) -> None:
        context = self._context
        if (row := self._chosen()) is None:
            return
        if as_rle:
            copy_text(context, rle_text(row.cells, context.world.rule), tr("Copied the object as RLE"))
        else:
            copy_text(context, row.apgcode, tr("Copied the apgcode"))

    def _visit(self, step: int) -> None:
        if row := self._chosen():
            self._context.session.stop()
            self._context.with_current_board(partial(self._locate, row, step))

    def _locate(self, row: CensusRow, step: int) -> None:
        context = self._context
        asked = row.apgcode, context.sandbox.revision

        def found(places: Sequence[Area]) -> None:
            self._places, self._placed, self._index = places, asked, None
            self._select(row, step)

        if asked == self._placed:
            self._select(row, step)
        else:
            work = partial(places_of, context.world, row.apgcode)
            context.run_job(tr("Finding the objects"), work, found, tr("Could not find them"))

    def _select(self, row: CensusRow, step: int) -> None:
        context, view, count = self._context, self._context.view, len(self._places)
        if not count:
            context.show_notice(tr("None of them is on the board now."))
            return
        self._index = (min(step, 0) if self._index is None else self._index + step) % count
        area = self._places[self._index]
        view.use(self._editing.selection)
        self._editing.selection.select(area)
        if view.camera.size < (readable := context.gui.style.px(_CELL_POINTS)):
            view.navigator.fit(area.grown(max(area.shape)), 2 * readable)
        elif area & view.camera.in_view() != area:
            view.navigator.look_at(area)
        context.show_notice(
            tr("{name}: {number:,} of {count:,}", name=row.name, number=self._index + 1, count=count)
        )
