"""One generation by table look-up."""

import numpy as np

from game.life.jit import kernel


@kernel()
def step(padded: np.ndarray, table: np.ndarray, states: int, out: np.ndarray) -> None:
    """Write the next generation of the padded board's interior."""
    for r in range(out.shape[0]):
        index = 0
        for c in range(out.shape[1] + 2):
            index = (index >> 1) & 0b011011011
            index |= (padded[r, c] == 1) << 2 | (padded[r + 1, c] == 1) << 5 | (padded[r + 2, c] == 1) << 8
            if c >= 2:
                state = padded[r + 1, c - 1]
                if state < 2 and table[index]:
                    out[r, c - 2] = 1
                else:
                    out[r, c - 2] = state + 1 if 0 < state < states - 1 else 0
