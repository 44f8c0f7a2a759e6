"""The two generations of a Detective level, as grids of cells."""

from collections.abc import Callable, Hashable

import pygame

from game.common.geometry import Area, Cell
from game.formats.palette import Colour, mix
from game.play.puzzles.detective.clues import Known
from game.play.puzzles.detective.round import DetectiveRound
from game.play.storage.themes import Theme
from game.ui.toolkit import paint
from game.ui.toolkit.control import Control
from game.ui.toolkit.layer import Layer

_LARGEST_CELL = 76
_RIM = 6


def _button(square: pygame.Rect) -> pygame.Rect:
    gap = max(1, square.width // 12)
    return pygame.Rect(square.x + gap // 2, square.y + gap // 2, square.width - gap, square.height - gap)


def draw_cell(surface: pygame.Surface, theme: Theme, square: pygame.Rect, alive: bool | None) -> None:
    """Draw a cell that is alive, dead or, with None, hidden."""
    colours = {True: theme.accent, False: theme.panel, None: mix(theme.control, theme.dim, 0.35)}
    paint.box(surface, colours[alive], _button(square), square.width // 6)


class GenerationGrid(Control):
    """One generation of a level, with the clue that the player or a hint is looking at outlined.

    `pointed` hears of each cell that the pointer moves to.
    """

    def __init__(
        self,
        layer: Layer,
        played: DetectiveRound,
        cursor: Callable[[], Cell | None],
        pointed: Callable[[Cell], object],
        is_before: bool,
    ) -> None:
        super().__init__(layer)
        self.behind = self.theme.field
        self._round, self._cursor, self._pointed, self.is_before = played, cursor, pointed, is_before
        self._board = played.level.clues.area

    def rect_of(self, area: Area) -> pygame.Rect:
        """The control's pixels that some cells cover."""
        rim, (height, width) = 2 * self.style.px(_RIM), self._board.shape
        room = (int(self.rect.width) - rim) // width, (int(self.rect.height) - rim) // height
        side = max(2, min(*room, self.style.px(_LARGEST_CELL)))
        left, top = (self.rect.width - side * width) // 2, (self.rect.height - side * height) // 2
        return pygame.Rect(
            left + area.left * side, top + area.top * side, area.width * side, area.height * side
        )

    def cell_at(self, position: tuple[int, int]) -> Cell | None:
        """The cell under a pixel of the window, if there is one."""
        (x, y), first = self.local(position), self.rect_of(Area(0, 0, 1, 1))
        cell = (y - first.top) // first.height, (x - first.left) // first.width
        return cell if self._board.holds(cell) else None

    def process_event(self, event: pygame.Event) -> bool:
        """Follow the pointer."""
        if hasattr(event, "pos") and (cell := self.cell_at(event.pos)):
            self._pointed(cell)
        return True

    def render_key(self) -> Hashable:
        """The marks, the hint and the cursor."""
        return tuple(self._round.marks.items()), self._round.hint, self._cursor()

    def paint(self, surface: pygame.Surface) -> None:
        """The cells, then the outlines."""
        played, theme = self._round, self.theme
        cells: Known = played.known if self.is_before else played.level.clues.after
        for cell in played.level.clues.after:
            self._draw_cell(surface, cell, cells.get(cell))
        if played.solved:
            return
        hint, cursor = played.hint, self._cursor()
        if cursor:
            self._outline(surface, cursor, theme.text, not (hint or played.broken))
        for clue in reversed(played.broken):
            self._outline(surface, clue, theme.danger, clue == played.broken[0] and not hint)
        if hint and hint.clue:
            self._outline(surface, hint.clue, theme.pointer, True)
        if hint and hint.cell and self.is_before:
            ring = _button(self.rect_of(Area(*hint.cell, 1, 1)))
            ring.inflate_ip(-ring.width // 4, -ring.width // 4)
            paint.box(surface, theme.pointer, ring, ring.width // 2, self.style.px(3))

    def _draw_cell(self, surface: pygame.Surface, cell: Cell, alive: bool | None) -> None:
        square, theme = self.rect_of(Area(*cell, 1, 1)), self.theme
        is_mark = self.is_before and cell in self._round.marks and not self._round.solved
        draw_cell(surface, theme, square, None if is_mark else alive)
        if is_mark:
            # A mark lies on its hidden cell, so that it can be told from what was given.
            draw_cell(surface, theme, square.inflate(-square.width // 4, -square.width // 4), alive)
        elif alive is None:
            size = max(6, round(square.width / self.style.scale * 0.42))
            self.style.write(surface, "?", _button(square), theme.text, size=size, bold=True, align="centre")

    def _outline(self, surface: pygame.Surface, clue: Cell, colour: Colour, with_neighbours: bool) -> None:
        px, own = self.style.px, Area(*clue, 1, 1)
        button = _button(self.rect_of(own))
        paint.box(surface, colour, button.inflate(px(2), px(2)), button.width // 5, px(3))
        if self.is_before and with_neighbours:
            around = self.rect_of(own.grown(1) & self._board).inflate(px(4), px(4))
            paint.box(surface, mix(colour, self.theme.field, 0.3), around, button.width // 4, px(2))
