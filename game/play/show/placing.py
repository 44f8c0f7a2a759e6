"""The functions that layouts share for turning, mirroring and placing patterns."""

from collections.abc import Callable
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from game.common.errors import InputError
from game.common.geometry import Area
from game.life.board.evolve import evolve
from game.life.pattern import crop
from game.life.rules import LIFE, Rule
from game.life.world import World
from game.play.show.scene import Cells, Framing, LayoutRequest, SceneBoard

# The show steps on the frame loop, which stays smooth up to about this many cells.
MAX_SHOW_CELLS = 1 << 21
# Cells beyond each side of the visible area.
MARGIN = 60
# How far a pattern is run to see whether it recurs: in generations, and in cell updates.
_LONGEST_PERIOD, _MOST_RECURRENCE_WORK = 300, 50_000_000

_Copy = Callable[[Cells], Cells]
_MIRRORS: tuple[_Copy, ...] = (np.fliplr, np.flipud)
# Each step doubles the copies. Those that turn or transpose need a square.
SYMMETRIES: dict[str, tuple[_Copy, ...]] = {
    "none": (),
    "mirror": _MIRRORS[:1],
    "quarters": _MIRRORS,
    "pinwheel": (np.rot90, np.flip),
    "kaleidoscope": (np.transpose, *_MIRRORS),
}


def blank(height: int, width: int) -> Cells:
    """An empty board, unless it would be too big to play smoothly."""
    if height * width > MAX_SHOW_CELLS:
        raise InputError(f"a board of {width} × {height} is over the show's {MAX_SHOW_CELLS:,} cells")
    return np.zeros((height, width), np.uint8)


def symmetric(cells: np.ndarray, symmetry: str, combine: np.ufunc = np.maximum) -> np.ndarray:
    """The cells combined with their images under a symmetry."""
    return reduce(lambda whole, copy: combine(whole, copy(whole)), SYMMETRIES[symmetry], cells)


def stamp(board: Cells, cells: Cells, top: int, left: int) -> None:
    """Add the cells to the board, if they fit whole."""
    place = board[max(top, 0) : top + cells.shape[0], max(left, 0) : left + cells.shape[1]]
    if top >= 0 and left >= 0 and place.shape == cells.shape:
        np.maximum(place, cells, out=place)


def _drift_and_growth(cells: Cells, rule: Rule) -> tuple[NDArray[np.float64], int]:
    """How far (down, across) the middle of a pattern's box moves in a while, and how much the box grows."""
    room = 160
    board = blank(cells.shape[0] + 2 * room, cells.shape[1] + 2 * room)
    stamp(board, cells, room, room)
    later, top, left = crop(evolve(board, 2 * room - 20, rule, False))
    growth = np.array(later.shape) - cells.shape
    return (np.array([top, left]) - room + growth / 2) * later.any(), int(growth.max())


def heading_of(cells: Cells, rule: Rule) -> tuple[int, int]:
    """Which way (dx, dy) a pattern travels or fires; (0, 0) if it stays or spreads evenly."""
    moved, _ = _drift_and_growth(cells, rule)
    dy, dx = np.sign(moved) * (np.abs(moved) > max(2, np.abs(moved).max() / 3))
    return int(dx), int(dy)


def travels(cells: Cells, rule: Rule) -> bool:
    """Whether a pattern moves off and leaves nothing behind, as a spaceship does."""
    moved, growth = _drift_and_growth(cells, rule)
    return bool(np.abs(moved).max() > 15 > growth)


def recurs(cells: Cells, rule: Rule, generations: int) -> bool:
    """Whether a pattern moves and keeps coming back as it began, as an oscillator or a gun does."""
    room = 24 * rule.reach
    board, box = np.pad(cells, room), Area(room, room, *cells.shape).slices
    live, moved = cells != 0, False
    for period in range(1, min(generations, _LONGEST_PERIOD, _MOST_RECURRENCE_WORK // board.size) + 1):
        board = evolve(board, 1, rule, False)
        # A gun's box also holds the gliders that are on their way out.
        if not np.array_equal(board[box][live], cells[live]):
            moved = True
        elif moved and np.array_equal(evolve(board, period, rule, False)[box], board[box]):
            return True
    return False


def facing(cells: Cells, heading: tuple[int, int], wanted: tuple[int, int]) -> Cells:
    """A pattern that heads (dx, dy), mirrored to head as wanted. Both are diagonal, or neither is."""
    if bool(heading[0]) != bool(wanted[0]):
        cells, heading = cells.T, (heading[1], heading[0])
    return cells[:: -1 if heading[1] != wanted[1] else 1, :: -1 if heading[0] != wanted[0] else 1]


def padded_for_phases(cells: Cells, period: int) -> Cells:
    """A periodic pattern in the smallest box that holds all of its phases."""
    first = phase = reach = np.pad(cells, min(period, 24))
    for _ in range(period):
        phase = evolve(phase, 1, LIFE, False)
        reach = np.maximum(reach, phase)
    box, top, left = crop(reach)
    return first[top : top + box.shape[0], left : left + box.shape[1]]


def centred(
    cells: Cells, request: LayoutRequest, framing: Framing = "wide", *, wrap: bool = False
) -> SceneBoard:
    """The cells in the middle of a visible area that has the screen's shape and grows if they need it to."""
    room = 1.0 if wrap else 1.25
    growth = max(1.0, room * cells.shape[0] / request.height, room * cells.shape[1] / request.width)
    return framed(
        cells, round(request.height * growth), round(request.width * growth), request, framing, wrap=wrap
    )


def framed(
    cells: Cells,
    height: int,
    width: int,
    request: LayoutRequest,
    framing: Framing = "wide",
    *,
    wrap: bool = False,
) -> SceneBoard:
    """The cells centred on a visible area of this size, with a margin all round unless the board wraps."""
    # Equal space on both sides keeps a symmetric pattern symmetric when it meets the edges.
    height += (height - cells.shape[0]) % 2
    width += (width - cells.shape[1]) % 2
    margin = 0 if wrap else MARGIN
    board = blank(max(height, cells.shape[0]) + 2 * margin, max(width, cells.shape[1]) + 2 * margin)
    stamp(board, cells, (board.shape[0] - cells.shape[0]) // 2, (board.shape[1] - cells.shape[1]) // 2)
    top, left = (board.shape[0] - height) // 2, (board.shape[1] - width) // 2
    visible = Area(top, left, height, width)
    return SceneBoard(World(board, request.rule or LIFE, wrap), visible, framing)


def from_first_row(row: Cells, request: LayoutRequest) -> SceneBoard:
    """A 1D automaton that fills the screen from the top. Scrolling would flicker, so the scene ends there."""
    board = blank(3 * request.height // 2, max(len(row), request.width + 2 * MARGIN))
    stamp(board, row[np.newaxis], 0, (board.shape[1] - len(row)) // 2)
    visible = Area(0, (board.shape[1] - request.width) // 2, request.height, request.width)
    return SceneBoard(World(board, request.rule or LIFE, True), visible, "descend", arranged=True)
