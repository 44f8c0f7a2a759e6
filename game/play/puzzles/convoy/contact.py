"""The test for when a glider, flown through a recording, would first touch something.

`contact_kernel` is the compiled twin, for when every possible shot is tried.
"""

import numpy as np

from game.play.puzzles.convoy.packed_level import NEAR_SPRITE, OVERSHOOT, PAD, SPRITE_REACH, STENCIL_BIT
from game.play.puzzles.convoy.referee import Recording
from game.play.puzzles.integer_life import as_integer, next_generation
from game.play.puzzles.shapes import DIAGONALS, PERIOD

_STEPS = np.array([heading.value for heading in DIAGONALS])
_SPRITE_ROWS = np.arange(-SPRITE_REACH, SPRITE_REACH + 1)


def contacts(scene: Recording, shots: np.ndarray) -> np.ndarray:
    """The generation at which each of a shot array, added alone to `scene`, would meet something; else -1."""
    packed = scene.packed
    # Every moment of every flight, in order of shot and then of time.
    longest = PERIOD * (min(packed.height, packed.width) + OVERSHOOT + 1)
    generations = shots[:, :1] + np.arange(longest)
    cells = np.arange(longest) // PERIOD
    rows, columns = (shots[:, 1 + axis, None] + cells * _STEPS[shots[:, 3], axis, None] for axis in (0, 1))
    flying = (generations >= 0) & (generations <= scene.last)
    flying &= (rows >= -OVERSHOOT) & (rows <= packed.height + OVERSHOOT)
    flying &= (columns >= -OVERSHOOT) & (columns <= packed.width + OVERSHOOT)
    # Most of a flight is over rows in which nothing ever lives.
    used = np.bitwise_or.reduce(scene.boards).reshape(-1, packed.words).any(axis=1)
    flying &= np.convolve(used, np.ones(len(_SPRITE_ROWS)), "same").take(rows + PAD, mode="clip") > 0
    shot, age = np.nonzero(flying)

    around = _surroundings(scene, generations[flying], rows[flying], columns[flying])
    near = np.flatnonzero(around.any(axis=1))
    shot, age = shot[near], age[near]
    met = _interact(around[near], packed.sprites[shots[shot, 3], age % PERIOD].astype("<u2"))
    meeting, first = np.unique(shot[met], return_index=True)
    found = np.full(len(shots), -1)
    found[meeting] = generations[meeting, age[met][first]]
    return found


def _surroundings(
    scene: Recording, generations: np.ndarray, rows: np.ndarray, columns: np.ndarray
) -> np.ndarray:
    """The cells under a sprite at each of these times and cells: [moment, row], in rows of 16 bits."""
    data, row_bytes = scene.boards.view(np.uint8), scene.packed.words * 8
    byte, bit = np.divmod(columns + PAD - SPRITE_REACH, 8)
    starts = (generations * data.shape[1] + (rows + PAD) * row_bytes + byte)[:, None]
    starts = starts + _SPRITE_ROWS * row_bytes
    pairs = data.take(starts) | data.take(starts + 1).astype("<u2") << 8
    return (pairs >> bit.astype("<u2")[:, None] << STENCIL_BIT - SPRITE_REACH) & NEAR_SPRITE


def _interact(around: np.ndarray, gliders: np.ndarray) -> np.ndarray:
    """Whether each pair would do together anything but what they would do apart.

    They are stepped as one tall board, which spoils only the first and last row of each.
    """
    board, glider = as_integer(around), as_integer(gliders)
    apart = next_generation(board, 16) | next_generation(glider, 16)
    changed = board & glider | next_generation(board | glider, 16) ^ apart
    rows = np.frombuffer(changed.to_bytes(around.nbytes + 2, "little"), "<u2")[:-1]
    return np.count_nonzero(rows.reshape(around.shape)[:, 1:-1], axis=1) > 0
