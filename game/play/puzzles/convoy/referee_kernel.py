"""The compiled twin of `referee.outcome`, which plays many games to their verdicts."""

import numpy as np
from numba import uint64

from game.life.compiling.jit import kernel
from game.play.puzzles.convoy.board_kernel import (
    ONE,
    ZERO,
    any_under,
    bracket,
    find_spaceship,
    first_place,
    launch,
    step,
    sweep,
)
from game.play.puzzles.convoy.packed_level import OUTCOME, Ending, PackedLevel
from game.play.puzzles.shapes import PERIOD

_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
_SALT = np.uint64(0xD6E8FEB86659FD93)
_HALF = np.uint64(32)


@kernel()
def _fingerprint(board: np.ndarray, first: int, last: int) -> np.uint64:
    """A 64-bit hash of the board, to which dead words add nothing."""
    total = ZERO
    for i in range(uint64(first), uint64(last + 1)):
        mixed = (board[i] ^ board[i] >> _HALF) * (i * _SALT | ONE)
        mixed = (mixed ^ mixed >> _HALF) * _SCRAMBLE
        total += mixed ^ mixed >> _HALF
    return total


@kernel()
def _first_seen(prints: np.ndarray, slots: np.ndarray, generation: int) -> int:
    """The first generation that had this one's fingerprint. `slots` is a hash table of generations."""
    slot = np.int64(prints[generation] >> _HALF) & (slots.size - 1)
    while slots[slot] >= 0 and prints[slots[slot]] != prints[generation]:
        slot = (slot + 1) & (slots.size - 1)
    if slots[slot] < 0:
        slots[slot] = generation
    return slots[slot]


@kernel()
def _population(board: np.ndarray) -> int:
    count = 0
    for word in board:
        while word:
            word &= word - ONE
            count += 1
    return count


@kernel()
def _damage(board: np.ndarray, guarded: np.ndarray, expected: np.ndarray, first: int, last: int) -> int:
    """The place of a protected cell that is not as it should be, or -1."""
    changed = ZERO
    for i in range(uint64(first), uint64(last + 1)):
        changed |= (board[i] ^ expected[i]) & guarded[i]
    return first_place(board ^ expected, guarded) if changed else -1


@kernel()
def _final_state(packed: PackedLevel, board: np.ndarray, sums: np.ndarray, period: int) -> tuple[int, int]:
    """The ending and its place for a board that has come round again."""
    if period > PERIOD:
        # Gliders can fly in a repeating board: from a gun, to the margin or into an eater.
        first, last = bracket(board, 0, board.size - 1)
        for _ in range(period):
            place = find_spaceship(packed, board, first, last)
            if place >= 0:
                return Ending.FIRING.value, place
            first, last = step(board, sums, packed.words, first, last)
    if packed.must_be_empty:
        place = first_place(board, ~(packed.guarded | packed.margin))
        if place >= 0:
            return Ending.DEBRIS.value, place
        place = first_place(board, packed.margin)
        if place >= 0:
            return Ending.HIDDEN_DEBRIS.value, place
    return Ending.WON.value, -1


@kernel()
def _play(
    packed: PackedLevel,
    shots: np.ndarray,
    deadline: int,
    patience: int,
    spare_faults: int,
    outcome: np.ndarray,
) -> None:
    board = packed.start.copy()
    sums = np.empty((2, board.size), np.uint64)
    prints = np.empty(deadline + patience + 1, np.uint64)
    slots = np.full(1 << int(np.log2(prints.size) + 2), -1, np.int16)
    words, margin, wall, guarded = packed.words, packed.margin, packed.wall, packed.guarded
    first, last = bracket(board, 0, board.size - 1)
    first_guarded, last_guarded = bracket(guarded, 0, board.size - 1)
    guarding = guarded[first_guarded] != ZERO
    ending, place, fired, faults, first_fault, last_stray = Ending.TIMEOUT.value, -1, 0, 0, -1, -1
    for generation in range(prints.size):
        when = generation
        while fired < len(shots) and shots[fired, 0] == generation and place < 0:
            first, last, place = launch(packed, board, shots[fired])
            fired += 1
        if place >= 0:
            ending = Ending.BLOCKED.value
            break
        damage = escape = -1
        if guarding:
            expected = packed.expected[generation % len(packed.expected)]
            damage = _damage(board, guarded, expected, first_guarded, last_guarded)
            if damage >= 0:
                guarding, faults = False, faults + 1
        if any_under(board, margin, first, last):
            ships, gliders, escape = sweep(packed, board, first, last)
            faults += ships
            last_stray = generation if gliders else last_stray
            if any_under(board, wall, first, last):
                ending, place = Ending.SPILLED.value, first_place(board, wall)
                break
        if faults and first_fault < 0:
            first_fault = generation
        if faults > spare_faults:
            ending, place = (Ending.DAMAGED.value, damage) if damage >= 0 else (Ending.ESCAPED.value, escape)
            break
        if fired == len(shots):
            prints[generation] = _fingerprint(board, first, last)
            when = _first_seen(prints, slots, generation)
            if when < generation:
                ending, place = _final_state(packed, board, sums, generation - when)
                if last_stray > when:
                    ending = Ending.FIRING.value
                break
        first, last = step(board, sums, words, first, last)
    if when > deadline:
        ending, when, place = Ending.TIMEOUT.value, deadline, -1
    outcome["ending"], outcome["generation"], outcome["place"] = ending, when, place
    outcome["faults"], outcome["first_fault"] = faults, first_fault
    outcome["population"] = _population(board)


@kernel()
def play_all(
    packed: PackedLevel, games: np.ndarray, deadline: int, patience: int, spare_faults: int
) -> np.ndarray:
    """An OUTCOME for each of [game, shot], whose shots are in order of delay.

    The final state must begin by `deadline`, and has `patience` more generations to come round again.
    Play goes on through `spare_faults` faults.
    """
    outcomes = np.empty(len(games), OUTCOME)
    for game in range(len(games)):
        _play(packed, games[game], deadline, patience, spare_faults, outcomes[game])
    return outcomes
