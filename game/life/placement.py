"""The choice of the board that a pattern opens on, and of its place there."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.common.errors import InputError, cause_of
from game.common.geometry import Area, live_bounds
from game.common.language import tr
from game.life.arguments import as_count
from game.life.limits import MAX_CELLS, MAX_SIDE, check_size
from game.life.pattern import Pattern
from game.life.rules import Rule

LEAST_ROOM = 100  # around a pattern for which nobody chose a board
MOST_ROOM = 512
_REACHES_OF_ROOM, _MOST_WIDE_ROOM = 40, 1500  # under a rule with a wide neighbourhood


class Placement(NamedTuple):
    """A board's size, and where the pattern's top left cell goes."""

    height: int
    width: int
    top: int
    left: int

    def board_with(self, cells: np.ndarray) -> np.ndarray:
        """The board, with the pattern's cells in their place."""
        board = np.zeros((self.height, self.width), np.uint8)
        board[Area(self.top, self.left, *cells.shape).slices] = cells
        return board


def check_is_pattern(pattern: object, kind: str) -> None:
    """Raise TypeError, with what to write instead, if `kind`'s `from_pattern` was given something else."""
    if not isinstance(pattern, Pattern):
        raise TypeError(
            f"from_pattern takes a Pattern, from game.load or game.parse, not {type(pattern).__name__}; "
            f"game.{kind}(cells) takes an array"
        )


def with_cells(pattern: Pattern) -> Pattern:
    """The pattern with its cells in an array. Raises InputError if no board could hold them."""
    if pattern.plane is None:
        return pattern
    area = pattern.plane.bounds or Area(0, 0, 0, 0)
    try:
        check_size(max(area.height, 1), max(area.width, 1))
    except InputError as error:
        raise InputError(
            tr("only the endless plane can hold this pattern: {cause}", cause=cause_of(error))
        ) from error
    return replace(pattern, cells=pattern.plane.window(*area), position=area.corner, plane=None)


def place(pattern: Pattern, rule: Rule, margin: int | None, size: tuple[int, int] | None) -> Placement:
    """Fit the whole pattern on a board within the limits, or raise ValueError. `size` is (width, height)."""
    if margin is not None and size is not None:
        raise InputError("give either a margin or a size, not both")
    if margin is not None:
        margin = as_count(margin, "the margin")
    if size is not None:
        placement = _on_board(pattern, as_count(size[1], "the height"), as_count(size[0], "the width"))
    elif pattern.board is not None:
        placement = _on_board(pattern, pattern.board.height, pattern.board.width)
    else:
        placement = _with_room(pattern, margin, rule.reach)
    if rule.rows_are_time:
        placement = placement._replace(top=0)
    check_size(placement.height, placement.width)
    _check_fit(pattern, placement)
    return placement


def resized_area(cells: np.ndarray, rule: Rule, generation: int, width: int, height: int) -> Area:
    """The area of a board that becomes a board of another size, with the live cells centred."""
    whole, living = Area(0, 0, *cells.shape), rule.living_rows(generation, len(cells))
    if (height, width) == cells.shape:
        return whole
    live = live_bounds(cells[living]) or whole
    top = live.top - (height - live.height) // 2
    if rule.rows_are_time:
        top = living.start - rule.living_rows(generation, height).start
    return Area(top, live.left - (width - live.width) // 2, height, width)


def _on_board(pattern: Pattern, height: int, width: int) -> Placement:
    rows, columns = pattern.cells.shape
    if pattern.origin is None and pattern.frame and pattern.frame.shape == (height, width):
        return Placement(height, width, -pattern.frame.top, -pattern.frame.left)
    if pattern.origin is None:
        return Placement(height, width, (height - rows) // 2, (width - columns) // 2)
    top, left = pattern.origin
    if pattern.board is not None and (pattern.board.height, pattern.board.width) != (height, width):
        # Another size than the file's: keep the boards' centres together, as far as the pattern stays on.
        top = max(0, min(top + height // 2 - pattern.board.height // 2, height - rows))
        left = max(0, min(left + width // 2 - pattern.board.width // 2, width - columns))
    return Placement(height, width, top, left)


def _with_room(pattern: Pattern, margin: int | None, reach: int) -> Placement:
    rows, columns = pattern.cells.shape
    if margin is None and pattern.origin is not None:
        top, left = pattern.origin
        room = _room(top + rows, left + columns, sides=1, reach=reach)
        return Placement(top + rows + room, left + columns + room, top, left)
    room = _room(rows, columns, sides=2, reach=reach) if margin is None else margin
    return Placement(max(1, rows + 2 * room), max(1, columns + 2 * room), room, room)


def _room(rows: int, columns: int, sides: int, reach: int) -> int:
    """A margin that grows with the pattern and the rule's reach, within the limits of a board."""
    longest = max(rows, columns)
    wanted = max(LEAST_ROOM, min(longest // 2, MOST_ROOM), min(_REACHES_OF_ROOM * reach, _MOST_WIDE_ROOM))
    room = min(wanted, max(0, MAX_SIDE - longest) // sides)
    while room and (rows + sides * room) * (columns + sides * room) > MAX_CELLS:
        room -= 1
    return room


def _check_fit(pattern: Pattern, placement: Placement) -> None:
    rows, columns = pattern.cells.shape
    height, width, top, left = placement
    if rows and (min(top, left) < 0 or top + rows > height or left + columns > width):
        if pattern.origin is not None and (pattern.board is None or (rows <= height and columns <= width)):
            rows, columns = rows + abs(top), columns + abs(left)
        raise InputError(
            f"the pattern needs a board of {columns:,} × {rows:,}, and does not fit on {width:,} × {height:,}"
        )
