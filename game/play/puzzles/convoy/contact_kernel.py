"""The compiled twin of `contact.contacts`."""

import numpy as np

from game.life.compiling.jit import kernel
from game.play.puzzles.convoy.board_kernel import ONE, ZERO, add_bits, place_of, survivors, window
from game.play.puzzles.convoy.packed_level import NEAR_SPRITE, OVERSHOOT, SPRITE_REACH, PackedLevel
from game.play.puzzles.shapes import DIAGONALS, PERIOD

_STEPS = np.array([heading.value for heading in DIAGONALS])
_NEAR = np.uint64(NEAR_SPRITE)


@kernel()
def _next_row(above: int, row: int, below: int) -> int:
    low_above, high_above = add_bits(above << ONE, above, above >> ONE)
    low, high = add_bits(row << ONE, row, row >> ONE)
    low_below, high_below = add_bits(below << ONE, below, below >> ONE)
    return survivors(row, (low_above, low, low_below), (high_above, high, high_below))


@kernel()
def _interact(board: np.ndarray, glider: np.ndarray) -> bool:
    """Whether the two would do together anything but what they would do apart."""
    for row in range(1, glider.size - 1):
        a, b, c = board[row - 1], board[row], board[row + 1]
        x, y, z = glider[row - 1], glider[row], glider[row + 1]
        if b & y or _next_row(a | x, b | y, c | z) != _next_row(a, b, c) | _next_row(x, y, z):
            return True
    return False


@kernel()
def first_contacts(packed: PackedLevel, frames: np.ndarray, shots: np.ndarray) -> np.ndarray:
    """For each shot, the last generation of its undisturbed flight, or -1 if it meets nothing."""
    contacts = np.full(len(shots), -1)
    around = np.empty(2 * SPRITE_REACH + 1, np.uint64)
    boards, words, stride = frames.ravel(), packed.words, packed.words * 64
    for index in range(len(shots)):
        delay, start_row, start_column, heading = shots[index]
        for generation in range(max(delay, 0), len(frames)):
            cells, phase = divmod(generation - delay, PERIOD)
            row, column = start_row + cells * _STEPS[heading, 0], start_column + cells * _STEPS[heading, 1]
            if max(-row, -column, row - packed.height, column - packed.width) > OVERSHOOT:
                break
            top = generation * frames.shape[1] * 64 + place_of(row - SPRITE_REACH, column, words)
            anything = ZERO
            for line in range(around.size):
                around[line] = window(boards, top + line * stride) & _NEAR
                anything |= around[line]
            if anything and _interact(around, packed.sprites[heading, phase]):
                contacts[index] = generation
                break
    return contacts
