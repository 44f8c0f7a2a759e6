"""The kernel that runs a packed board, one tile of 256 × 64 cells at a time.

Skipping. A tile can change only if it, or a cell that touches it, has just changed. So each tile that runs
records whom it wakes, and the others are passed over: both planes of live cells already hold their answer.
When neither stats nor dying states are kept, "changed" compares with two generations ago, which is what the
plane being overwritten holds. Then blinkers sleep as well as blocks.

Stats. Births are counted 256 cells at a time; deaths follow from the population. Ages are never counted up.
A generation writes one mask of its births. Every eighth merges the masks, and writes the binary digits of
each cell's latest birth, which `ages.py` subtracts at the end. A tile stays awake until its masks are merged.
"""

import numpy as np

from game.life.compiling.jit import helper, kernel
from game.life.steppers.kernels.lanes import (
    Lanes,
    count_bits,
    load,
    nonzero,
    splat,
    store,
    take_ticket,
    total,
)
from game.life.steppers.kernels.logic import digit_mask, next_alive, read_row
from game.life.steppers.packed_layout import (
    ABOVE,
    BATCH,
    BELOW,
    FIRST_DIGIT,
    HERE,
    LANES,
    SMALL_TOTAL_LENGTH,
    STRIP,
    TILE,
    WORD,
    PackedLayout,
)


@kernel(_nrt=False)
def run_pieces(
    words: np.ndarray,
    layout: PackedLayout,
    inside: np.ndarray,
    totals: np.ndarray | None,
    table: np.ndarray | None,
    wakes: np.ndarray,
    done: int,
    final: int,
    pieces: np.ndarray,
    tickets: np.ndarray,
) -> int:
    """Run pieces of the board for the generations after `done`, and return the births if stats are kept.

    A piece is (top, bottom, slope): its rows, and by how many each end moves inwards every generation. Rows
    before 0 count from the bottom. Threads that share `tickets` share out the pieces. `wakes` has a row for
    generation `done` and a blank one for each generation to run. `final` is the whole run's last.
    `inside` has a row's cells as set bits.
    """
    births = 0
    while True:
        piece = take_ticket(tickets)
        if piece >= len(pieces):
            return births
        for step in range(len(wakes) - 1):
            shrink = step * pieces[piece, 2]
            row, end = pieces[piece, 0] + shrink, pieces[piece, 1] - shrink
            while row < end:
                top = row + layout.height if row < 0 else row
                tile_row = top // TILE
                rows = min((tile_row + 1) * TILE - top, layout.height - top, end - row)
                row += rows
                due = wakes[step, tile_row, HERE] | wakes[step, tile_row - 1, BELOW]
                due |= wakes[step, tile_row + 1 - wakes.shape[1], ABOVE]
                if due:
                    woken = wakes[step + 1, tile_row]
                    generation = done + step + 1
                    births += _run_tiles(
                        words, layout, inside, totals, table, top, rows, generation, final, due, woken
                    )


@kernel(_nrt=False)
def join_edges(words: np.ndarray, layout: PackedLayout) -> None:
    """Make a newly packed board a torus."""
    for plane in range(FIRST_DIGIT):
        _copy_edges(words, layout, plane * layout.plane, np.int64(0), layout.height)


@helper
def _run_tiles(
    words: np.ndarray,
    layout: PackedLayout,
    inside: np.ndarray,
    totals: np.ndarray | None,
    table: np.ndarray | None,
    top: int,
    rows: int,
    generation: int,
    final: int,
    due: int,
    woken: np.ndarray,
) -> int:
    """Make one generation of some rows within a row of tiles, in the tiles that are due."""
    stride, last = layout.stride, layout.strips - 1
    new = (generation & 1) * layout.plane
    old = layout.plane - new
    compared = old if layout.state_digits or layout.birth_digits else new
    births = 0
    for strip in range(layout.strips):
        if not due & _bit(strip):
            continue
        start = (top + 1) * stride + (strip + 1) * LANES
        stop = start + rows * stride
        record = (strip * layout.height + top) * LANES  # where the tile starts in the planes of births
        first_was, last_was = load(words, compared + start), load(words, compared + stop - stride)
        # Each kind of total gets a loop of its own, as a test within one costs a tenth of its time.
        if totals is not None and len(totals) == SMALL_TOTAL_LENGTH:
            changes = _step(words, totals, None, True, old, new, compared, start, stop, stride)
        else:
            changes = _step(words, totals, table, False, old, new, compared, start, stop, stride)
        on_board = load(inside, strip * LANES)
        if strip == last and layout.width % STRIP:
            for index in range(new + start, new + stop, stride):
                store(words, index, load(words, index) & on_board)
        if layout.state_digits and _decay(words, layout, old, new, start, stop):
            woken[HERE] |= _bit(strip)
        lanes = nonzero(changes & on_board)
        if lanes:
            last_lane = (layout.width - 1) % STRIP // WORD if strip == last else LANES - 1
            tiles = _bit(strip) | (lanes & 1) * _bit(strip - 1 if strip else last)
            tiles |= (lanes >> last_lane) * _bit(0 if strip == last else strip + 1)
            first_change = first_was ^ load(words, new + start)
            last_change = last_was ^ load(words, new + stop - stride)
            woken[HERE] |= tiles
            woken[ABOVE] |= tiles if nonzero(first_change & on_board) else 0
            woken[BELOW] |= tiles if nonzero(last_change & on_board) else 0
            if layout.birth_digits:
                mask = _mask_plane(layout, generation % BATCH) + record
                births += _record_births(words, stride, old, new, start, stop, mask)
        if layout.birth_digits:
            if generation % BATCH == BATCH - 1 or generation == final:
                _merge_births(words, layout, record, record + rows * LANES, generation)
            else:
                woken[HERE] |= _bit(strip)
    if layout.wrap:
        _copy_edges(words, layout, new, top, top + rows)
    return births


@helper
def _bit(strip: int) -> int:
    return 1 << (strip & 63)


@helper
def _step(
    words: np.ndarray,
    totals: np.ndarray | None,
    table: np.ndarray | None,
    small: bool,
    old: int,
    new: int,
    compared: int,
    start: int,
    stop: int,
    stride: int,
) -> Lanes:
    """Make a tile's rows, two at a time. Returns the columns that differ from the plane `compared`."""
    above, upper = read_row(words, old + start - stride), read_row(words, old + start)
    changes, index = splat(0), start
    while True:
        lower = read_row(words, old + index + stride)
        alive = next_alive((above, upper, lower), lower, above, totals, table, small)
        changes |= alive ^ load(words, compared + index)
        store(words, new + index, alive)
        index += stride
        if index >= stop:
            return changes
        below = read_row(words, old + index + stride)
        alive = next_alive((upper, lower, below), upper, below, totals, table, small)
        changes |= alive ^ load(words, compared + index)
        store(words, new + index, alive)
        index += stride
        if index >= stop:
            return changes
        above, upper = lower, below


@helper
def _decay(words: np.ndarray, layout: PackedLayout, old: int, new: int, start: int, stop: int) -> bool:
    """Move a tile's dying cells on by a state, and undo births on top of them. True if it has any."""
    first = FIRST_DIGIT * layout.plane
    any_dying = splat(0)
    for index in range(start, stop, layout.stride):
        occupied = lasting = splat(0)
        for digit in range(layout.state_digits):
            bits = load(words, first + digit * layout.plane + index)
            occupied |= bits
            lasting |= bits ^ digit_mask(layout.states - 1, digit)
        alive = load(words, new + index) & (load(words, old + index) | ~occupied)
        store(words, new + index, alive)
        any_dying |= occupied & ~alive
        carry = occupied ^ alive  # the dying and the newly born both go up by one
        for digit in range(layout.state_digits):
            bits = load(words, first + digit * layout.plane + index)
            store(words, first + digit * layout.plane + index, (bits ^ carry) & lasting)
            carry &= bits
    return nonzero(any_dying) != 0


@helper
def _record_births(
    words: np.ndarray, stride: int, old: int, new: int, start: int, stop: int, mask: int
) -> int:
    """Write the mask of the cells of a tile that have just been born, and count them."""
    births: Lanes = splat(0)
    for index in range(start, stop, stride):
        born = load(words, new + index) & ~load(words, old + index)
        births += count_bits(born)
        store(words, mask, born)
        mask += LANES
    return total(births)


@helper
def _merge_births(words: np.ndarray, layout: PackedLayout, start: int, stop: int, generation: int) -> None:
    """Write the generation of its latest birth beside each cell that a tile's masks hold, and clear them."""
    first = (FIRST_DIGIT + layout.state_digits) * layout.plane
    for index in range(start, stop, LANES):
        born = ones = twos = fours = splat(0)
        for place in range(BATCH):
            mask = load(words, _mask_plane(layout, place) + index)
            born |= mask
            ones = _chosen(mask, digit_mask(place, 0), ones)
            twos = _chosen(mask, digit_mask(place, 1), twos)
            fours = _chosen(mask, digit_mask(place, 2), fours)
        if not nonzero(born):
            continue
        for place in range(BATCH):
            store(words, _mask_plane(layout, place) + index, splat(0))
        for digit in range(layout.birth_digits):
            at = first + digit * layout.plane + index
            store(words, at, _chosen(born, ones, load(words, at)))
            ones, twos, fours = twos, fours, digit_mask(generation, digit + 3)


@helper
def _mask_plane(layout: PackedLayout, place: int) -> int:
    """Where a mask starts. A run shorter than a batch reads generation 0's, which is blank, for the rest."""
    masks = FIRST_DIGIT + layout.state_digits + layout.birth_digits
    return (masks + (place if place < layout.birth_masks else 0)) * layout.plane


@helper
def _chosen(mask: Lanes, inside: Lanes, outside: Lanes) -> Lanes:
    return outside ^ mask & (inside ^ outside)


@helper
def _copy_edges(words: np.ndarray, layout: PackedLayout, plane: int, top: int, bottom: int) -> None:
    """On a torus, copy these rows' cells at each edge to just beyond the opposite edge."""
    stride, width = layout.stride, layout.width
    last_word, last_bit = (width - 1) // WORD, (width - 1) % WORD
    next_word, next_bit = width // WORD, width % WORD
    for row in range(top, bottom):
        first = np.uint64(plane + (row + 1) * stride + LANES)
        beyond = first + np.uint64(next_word)
        words[first - np.uint64(1)] = words[first + np.uint64(last_word)] >> last_bit << WORD - 1
        words[beyond] = words[beyond] & (1 << next_bit) - 1 | (words[first] & 1) << next_bit
    for row, copy in ((0, layout.height), (layout.height - 1, -1)):
        if top <= row < bottom:
            for index in range(plane + stride + LANES - 1, plane + 2 * stride + 1):
                words[index + copy * stride] = words[index + row * stride]
