"""A search for the lines that are plainly two integers, a block at a time with numpy."""

from typing import NamedTuple

import numpy as np

_LONGEST_NUMBER = 9
_DIGIT, _MINUS, _GAP, _END, _OTHER = range(5)

_KIND_OF = np.full(256, _OTHER, np.uint8)
_KIND_OF[list(b"0123456789")] = _DIGIT
_KIND_OF[ord("-")] = _MINUS
_KIND_OF[list(b" \t\v\f,;|\"'()[]{}")] = _GAP
_KIND_OF[ord("\n")] = _END


class Scan(NamedTuple):
    """The lines of a block, sorted by what they hold. They count from 0; blank ones appear nowhere."""

    starts: np.ndarray  # the offset of every line, and then of the end
    plain: np.ndarray  # the lines with two integers and nothing but separators around them
    values: np.ndarray  # those integers, a row for each line
    other: np.ndarray  # the remaining lines


def scan(block: bytes) -> Scan:
    """Sort the lines of a block into plain pairs of integers and everything else."""
    codes = np.frombuffer(b"\n" + block.removesuffix(b"\n") + b"\n", np.uint8)
    kinds = _KIND_OF.take(codes)
    if b".0" in block:
        _blank_out_point_zero(codes, kinds)
    starts = np.flatnonzero(kinds == _END)  # each is one short in `codes`, and so right in `block`
    is_digit = kinds == _DIGIT
    edges = np.flatnonzero(is_digit[1:] != is_digit[:-1])
    before, last = edges[0::2], edges[1::2]
    first_number = np.searchsorted(before, starts)
    numbers = np.diff(first_number)

    minus = np.flatnonzero(kinds == _MINUS)
    stray_minus = minus[(kinds[minus + 1] != _DIGIT) | (kinds[minus - 1] <= _MINUS)]
    faults = np.concatenate(
        (np.flatnonzero(kinds == _OTHER), stray_minus, last[last - before > _LONGEST_NUMBER])
    )
    faulty = np.zeros(numbers.size, bool)
    faulty[np.searchsorted(starts, faults) - 1] = True
    is_plain = (numbers == 2) & ~faulty
    plain = np.flatnonzero(is_plain)

    wanted = (first_number[plain, None] + np.arange(2)).ravel()
    before, last = before[wanted], last[wanted]
    lengths = last - before
    values = np.zeros(wanted.size, np.int64)
    for place in range(int(lengths.max(initial=0))):
        digits = (codes.take(last - place, mode="clip") - np.uint8(ord("0"))) * (lengths > place)
        values += digits.astype(np.int64) * 10**place
    values[kinds[before] == _MINUS] *= -1
    return Scan(starts, plain, values.reshape(-1, 2), np.flatnonzero(~is_plain & (faulty | (numbers > 0))))


def _blank_out_point_zero(codes: np.ndarray, kinds: np.ndarray) -> None:
    """Make the end of a spreadsheet's `3.0` count as a gap."""
    points = np.flatnonzero((codes[:-1] == ord(".")) & (codes[1:] == ord("0")))
    points = points[(kinds[points - 1] == _DIGIT) & np.isin(kinds[points + 2], (_GAP, _END))]
    kinds[points] = kinds[points + 1] = _GAP
