"""Catalogued Life patterns that a census does not count as one object, found by their looks instead."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np

from game.common.errors import InputError
from game.life.board.evolve import evolve
from game.play import library
from game.play.spotting.phases import Phase, PhaseLoop
from game.play.spotting.sighting import GUN, Sighting

# Named arrangements of objects that do not affect each other.
CONSTELLATIONS = ("bi-block", "block-on-boat", "bi-boat", "fleet", "honey-farm", "bakery", "traffic-light")
_PROBES = 32
_ROOM = 48  # for a gun's gliders to get clear before they meet a wall


@dataclass(frozen=True, eq=False)
class _Template:
    """An entry in one orientation. Its phases all fill the same box."""

    entry: library.LibraryEntry
    phases: tuple[Phase, ...]
    numbers: dict[bytes, int]
    # Cells that are the same in every phase, as rows of (row, column, state), beginning with a live one.
    probes: np.ndarray


def match_templates(cells: np.ndarray, generation: int, top: int, left: int) -> Iterator[Sighting]:
    """The guns and constellations in a part of a Life board, whose top left is at `top` and `left`."""
    border = max(max(template.phases[0].cells.shape) for template in _templates())
    board = np.pad(cells, border)
    flat, width = board.ravel(), board.shape[1]
    live = np.flatnonzero(flat)
    for template in _templates():
        offsets = template.probes[:, 0] * width + template.probes[:, 1]
        corners = live - offsets[0]
        for offset, state in zip(offsets[1:], template.probes[1:, 2], strict=True):
            corners = corners[flat[corners + offset] == state]
            if not len(corners):
                break
        entry, phases = template.entry, template.phases
        rows, columns = phases[0].cells.shape
        for row, column in (divmod(corner, width) for corner in corners.tolist()):
            number = template.numbers.get(board[row : row + rows, column : column + columns].tobytes())
            if number is not None:
                place = top + row - border, left + column - border
                yield Sighting(
                    entry.name, entry.kind, entry.apgcode, PhaseLoop(phases), generation - number, *place
                )


@cache
def _templates() -> tuple[_Template, ...]:
    entries = [entry for entry in library.catalogue() if entry.kind == GUN or entry.key in CONSTELLATIONS]
    return tuple(template for entry in entries for template in _orientations(entry))


def _orientations(entry: library.LibraryEntry) -> Iterator[_Template]:
    stack, seen = _boxes(entry), set()
    for mirrored, turns in product((stack, stack[:, ::-1]), range(4)):
        boxes = np.ascontiguousarray(np.rot90(mirrored, turns, axes=(1, 2)))
        numbers = {box.tobytes(): number for number, box in enumerate(boxes)}
        if (looks := (boxes.shape, frozenset(numbers))) not in seen:
            seen.add(looks)
            yield _Template(entry, tuple(Phase(box, 0, 0) for box in boxes), numbers, _probes(boxes))


def _boxes(entry: library.LibraryEntry) -> np.ndarray:
    """One period of what happens in a gun's own box, or in a constellation's with a clear ring round it."""
    period, ring = entry.period or 1, 0 if entry.kind == GUN else 2
    inside = (slice(_ROOM - ring, ring - _ROOM),) * 2
    board, boxes = evolve(np.pad(entry.cells, _ROOM), period), []
    for _ in range(period):
        boxes.append(board[inside])
        board = evolve(board, 1)
    return np.array(boxes)


def _probes(boxes: np.ndarray) -> np.ndarray:
    # Few cells of a board are alive, so live probes rule out the most places.
    alive, dead = np.argwhere(boxes.all(axis=0)), np.argwhere(~boxes.any(axis=0))
    if not len(alive):
        raise InputError("a template needs a cell that is always alive")
    chosen = np.vstack([alive[::-1][:1], alive[:_PROBES], dead[:: max(1, len(dead) // _PROBES)]])
    return np.column_stack([chosen, boxes[0][tuple(chosen.T)]])
