"""The kernel that turns the generations of birth, as `sweep.py` recorded them, into ages."""

import numpy as np

from game.life.compiling.jit import kernel
from game.life.steppers.kernels.lanes import (
    add_capped,
    load_some,
    only,
    splat,
    store,
    store_some,
    take_ticket,
    total,
)
from game.life.steppers.packed_layout import FIRST_DIGIT, LANES, TILE, WORD, PackedLayout


@kernel(_nrt=False)
def write_ages(
    words: np.ndarray,
    layout: PackedLayout,
    inside: np.ndarray,
    generations: int,
    first_row: int,
    old_ages: np.ndarray,
    ages: np.ndarray,
    tickets: np.ndarray,
) -> tuple[int, int]:
    """Fill in `ages`, which starts as zeros, after a run. Return the population and the sum of its ages.

    Both arrays of ages hold the rows from `first_row` on.
    Here a lane is one cell. Empty words are never touched, so the empty parts of a board take no memory.
    Threads that share `tickets` share out the rows, and each returns the totals of its own.
    """
    first_birth_digit = (FIRST_DIGIT + layout.state_digits) * layout.plane
    elapsed = splat(generations)
    population = total_age = 0
    while True:
        top = take_ticket(tickets) * TILE
        if top >= len(ages):
            return population, total_age
        for row in range(top, min(top + TILE, len(ages))):
            counted = high_halves = low_halves = splat(0)  # sums of half words cannot overflow in one row
            for word in range((layout.width + WORD - 1) // WORD):
                index = (first_row + row + 1) * layout.stride + LANES + word
                occupied = words[(generations & 1) * layout.plane + index] & inside[word]
                for digit in range(layout.state_digits):
                    occupied |= words[(FIRST_DIGIT + digit) * layout.plane + index]
                if not occupied:
                    continue
                record = (
                    first_birth_digit
                    + (word // LANES * layout.height + first_row + row) * LANES
                    + word % LANES
                )
                for part in range(0, WORD, LANES):
                    if not occupied >> part & (1 << LANES) - 1:
                        continue
                    born, born_in = 0, splat(0)
                    for digit in range(layout.birth_digits):
                        bits = words[np.uint64(record + digit * layout.plane)] >> part
                        born |= bits
                        born_in |= only(bits, splat(1 << digit))
                    cell, cells = row * layout.width + word * WORD + part, occupied >> part
                    age = only(cells, add_capped(load_some(old_ages, cell, cells & ~born), elapsed - born_in))
                    if word * WORD + part + LANES <= layout.width:
                        store(ages, cell, age)  # AMD's masked store is far slower
                    else:
                        store_some(ages, cell, cells, age)
                    counted += only(cells, splat(1))
                    high_halves += age >> 16
                    low_halves += age & splat(0xFFFF)
            population += total(counted)
            total_age += (total(high_halves) << 16) + total(low_halves)
