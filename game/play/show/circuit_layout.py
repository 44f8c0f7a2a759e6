"""The layout of a WireWorld circuit."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from game.common.geometry import Cell
from game.life.rules import parse_rule
from game.play.show.placing import blank, centred
from game.play.show.scene import Cells, LayoutRequest, SceneBoard

_HEAD, _TAIL, _WIRE = 1, 2, 3
_CLOCKS, _CLOCK_PITCH = 8, 6
# Electrons leave the clocks on a common beat and go equal ways, so two reach a gate together or far apart.
_BEAT = 6
_CLOCK_BEATS = 3, 4, 5, 6
_GATES_PITCH = 3  # cells of straight wire after a gate
_COIL_TURNS, _COIL_PITCH = 8, 4


def _wire(board: Cells, *corners: Cell) -> None:
    """Lay wire through corners, each of which is straight or diagonally on from the last."""
    for start, end in pairwise(corners):
        count = max(abs(end[0] - start[0]), abs(end[1] - start[1])) + 1
        rows, columns = np.linspace(start, end, count).round().astype(int).T
        board[rows, columns] = _WIRE


def _clock(board: Cells, row: int, column: int, random: np.random.Generator) -> None:
    """A ring to the left of a cell, in which electrons go round on some of the beats."""
    beats = int(random.choice(_CLOCK_BEATS))
    length = beats * _BEAT // 2
    ring = [(row, column), *((row - 1, column - step) for step in range(1, length))]
    ring += [(row, column - length), *((row + 1, column - step) for step in range(length - 1, 0, -1))]
    for cell in ring:
        board[cell] = _WIRE
    for beat in random.choice(beats, beats // 2, replace=False):
        board[ring[beat * _BEAT + 3]], board[ring[beat * _BEAT + 2]] = _HEAD, _TAIL


def _gate(board: Cells, upper: int, lower: int, column: int) -> int:
    """Join two wires that end at a column in an exclusive-or gate, and return the column of its outlet."""
    middle, slope = (upper + lower) // 2, (lower - upper) // 2 - 2
    inlet = column + _GATES_PITCH + slope
    for row, side in ((upper, -1), (lower, 1)):
        _wire(board, (row, column), (row, inlet - slope), (middle + 2 * side, inlet))
    board[middle - 1 : middle + 2, inlet - 1 : inlet + 3] = _WIRE
    board[middle, inlet : inlet + 2] = 0
    return inlet + 2


@dataclass(frozen=True)
class Circuit:
    """Clocks with random rhythms, whose signals a tree of gates mixes and sends down a long coil."""

    def build(self, request: LayoutRequest) -> SceneBoard:
        """Set up the board."""
        board = blank(_CLOCKS * _CLOCK_PITCH - 3, 200)
        rows, column = list(range(1, len(board), _CLOCK_PITCH)), max(_CLOCK_BEATS) * _BEAT // 2
        for row in rows:
            _clock(board, row, column, request.random)
        while len(rows) > 1:
            pairs = list(zip(rows[::2], rows[1::2], strict=True))
            (column,) = {_gate(board, *pair, column) for pair in pairs}
            rows = [sum(pair) // 2 for pair in pairs]
        corners, column = [(rows[0], column), (rows[0], column + _COIL_PITCH - 1)], column + _COIL_PITCH
        row, foot = rows[0] - 1, len(board) - 1
        for turn in range(_COIL_TURNS):
            end, back = (foot, -1) if turn % 2 else (0, 1)
            corners += [
                (row, column),
                (end + back, column),
                (end, column + 1),
                (end, column + _COIL_PITCH - 1),
            ]
            row, column = end + back, column + _COIL_PITCH
        _wire(board, *corners)
        cells = board[:, :column].T if request.height > request.width else board[:, :column]
        return replace(centred(cells, replace(request, rule=parse_rule("WireWorld"))), repeats=True)
