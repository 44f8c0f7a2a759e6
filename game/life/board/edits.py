"""The cells of a bounded board after an edit."""

from collections.abc import Iterator

import numpy as np

from game.common.geometry import Area
from game.life.board.windows import copies, read_window
from game.life.universe import Universe

_Index = tuple[slice, slice]


def painted(board: Universe, rows: np.ndarray, columns: np.ndarray, state: int) -> np.ndarray:
    """The cells with a state at each of these rows and columns that can be edited."""
    cells = _copy_of(board)
    living = board.clip(Area(0, 0, *cells.shape))
    inside = (rows >= living.top) & (rows < living.bottom) & (columns >= 0) & (columns < living.right)
    cells[rows[inside].astype(np.intp), columns[inside].astype(np.intp)] = state
    return cells


def filled(board: Universe, area: Area, state: int, tiled: bool) -> np.ndarray:
    """The cells with one state in an area. With `tiled`, the area goes round a torus."""
    cells = _copy_of(board)
    for on_board, _ in _pieces(board, area, tiled):
        cells[on_board] = state
    return cells


def written(board: Universe, pattern: np.ndarray, top: int, left: int) -> np.ndarray:
    """The cells with the non-dead ones of an array laid over them. Those go round a torus."""
    cells = _copy_of(board)
    for on_board, part in _pieces(board, Area(top, left, *pattern.shape), tiled=True):
        np.copyto(cells[on_board], pattern[part], where=pattern[part] != 0)
    return cells


def alone(extent: Area, pattern: np.ndarray | None, top: int, left: int) -> tuple[np.ndarray, int]:
    """A board that holds only an array, of which it may be a view, and how many of its cells are not dead."""
    cells = np.zeros((1, 1), np.uint8) if pattern is None else pattern
    board = read_window(cells.__getitem__, Area(0, 0, *cells.shape), extent.moved(-top, -left))
    return board, int(np.count_nonzero(cells[extent.slices_in(Area(top, left, *cells.shape))]))


def _copy_of(board: Universe) -> np.ndarray:
    assert board.extent
    return board.window(*board.extent).copy()


def _pieces(board: Universe, area: Area, tiled: bool) -> Iterator[tuple[_Index, _Index]]:
    """The parts of an area that can be edited, each as an index of the board and of the area."""
    assert board.extent
    for lap in copies(area, board.extent, tiled and board.wrap):
        if board.rule.rows_are_time:  # Time does not wrap.
            lap = lap._replace(top=area.top, height=area.height)
        if (part := board.clip(lap)).cell_count:
            yield part.slices, part.slices_in(lap)
