"""Stepping a board with numpy alone: far slower than the kernels, but with nothing to compile."""

import numpy as np

from game.life.steppers.ages import MAX_AGE

_CALL_SECONDS, _CELL_SECONDS = 25e-6, 4e-9


def step_seconds(cells: int) -> float:
    """About how long `step` takes for this many cells."""
    return _CALL_SECONDS + cells * _CELL_SECONDS


def step(cells: np.ndarray, table: np.ndarray, states: int, wrap: bool) -> np.ndarray:
    """A new uint8 array of the cells one generation on: a board, or a stack of them, [..., row, column].

    Under a 1D rule each row is stepped by itself.
    """
    *stack, height, width = cells.shape
    alive = np.zeros((*stack, height + 2, width + 2), np.uint16)
    alive[..., 1:-1, 1:-1] = cells if states == 2 else cells == 1
    if wrap:
        alive[..., 0, :], alive[..., -1, :] = alive[..., -2, :], alive[..., 1, :]
        alive[..., 0], alive[..., -1] = alive[..., -2], alive[..., 1]
    rows = alive[..., :-2] + 2 * alive[..., 1:-1] + 4 * alive[..., 2:]
    lives = table.take(rows[..., :-2, :] + 8 * rows[..., 1:-1, :] + 64 * rows[..., 2:, :])
    if states == 2:
        return lives
    decayed = (cells + np.uint8(1)) * ((cells > 0) & (cells < states - 1))
    return np.where((cells <= 1) & (lives == 1), np.uint8(1), decayed).astype(np.uint8, copy=False)


def run(
    cells: np.ndarray, ages: np.ndarray, n: int, table: np.ndarray, states: int, wrap: bool
) -> tuple[np.ndarray, np.ndarray, int]:
    """New cells and ages, one generation or more on, and the births on the way."""
    births = 0
    for _ in range(n):
        before, cells = cells, step(cells, table, states, wrap)
        ages, born = aged(before, cells, ages)
        births += born
    return cells, ages, births


def aged(before: np.ndarray, after: np.ndarray, ages: np.ndarray) -> tuple[np.ndarray, int]:
    """The ages after a generation that turned one board into the other, and its births."""
    lasting = np.logical_and(before, after)
    return (ages + (ages < MAX_AGE)) * lasting, int(np.count_nonzero(after)) - int(np.count_nonzero(lasting))
