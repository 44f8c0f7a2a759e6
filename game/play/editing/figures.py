"""The cells of lines, rectangles and ellipses, as rows and columns counted from where a drag began."""

from collections.abc import Callable

import numpy as np

Points = tuple[np.ndarray, np.ndarray]
Figure = Callable[[int, int], Points]
"""A function from how far a drag has gone, down and across, to the cells that it draws."""


def line(down: int, across: int) -> Points:
    """A straight line, each cell of which touches the next."""
    steps = np.linspace((0, 0), (down, across), max(abs(down), abs(across)) + 1).round().astype(np.int64)
    return steps[:, 0], steps[:, 1]


def rectangle(down: int, across: int) -> Points:
    """The outline of the rectangle with these opposite corners."""
    rows, columns = line(down, 0)[0], line(0, across)[1]
    return (
        np.concatenate([rows, rows, np.zeros_like(columns), np.full_like(columns, down)]),
        np.concatenate([np.zeros_like(rows), np.full_like(rows, across), columns, columns]),
    )


def ellipse(down: int, across: int) -> Points:
    """The outline of the ellipse that fills that rectangle."""
    height, width = abs(down), abs(across)
    (rows, insets), (columns, drops) = _insets(height, width), _insets(width, height)
    return (
        np.concatenate([rows, rows, drops, height - drops]) + min(down, 0),
        np.concatenate([insets, width - insets, columns, columns]) + min(across, 0),
    )


def bridged(rows: np.ndarray, columns: np.ndarray) -> Points:
    """The cells, with one more in each gap that hexagons would leave.

    Among hexagons a cell does not touch the one below and to its left, so a fill would leak between them.
    """
    cells = set(zip(rows.tolist(), columns.tolist(), strict=True))
    bridges = [
        (row + 1, column)
        for row, column in cells
        if (row + 1, column - 1) in cells and cells.isdisjoint([(row, column - 1), (row + 1, column)])
    ]
    down, across = np.array(bridges, np.int64).reshape(-1, 2).T
    return np.concatenate([rows, down]), np.concatenate([columns, across])


def _insets(length: int, breadth: int) -> Points:
    """Each place along one side, with how far in the first cell is whose middle lies inside the ellipse."""
    places = np.arange(length + 1)
    half_chord = (breadth + 1) / 2 * np.sqrt(1 - ((2 * places - length) / (length + 1)) ** 2)
    return places, np.clip(np.ceil(breadth / 2 - half_chord), 0, breadth // 2).astype(np.int64)
