"""Small levels for puzzle tests, and a replay that owes nothing to the referee."""

from dataclasses import replace
from pathlib import Path

import numpy as np

import game
from game.play.puzzles.convoy.level import Goal, Level, Ship, Structure, Zone
from game.play.puzzles.shapes import Heading, shifted

SAMPLE_LEVEL = Path(__file__).parent.parent / "samples" / "level-v1.toml"
BLOCK = frozenset({(0, 0), (0, 1), (1, 0), (1, 1)})
_SOUTH_EAST_GLIDER = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], np.uint8)


def range_level(**changes):
    """One lightweight ship going east, above a zone that fires any way."""
    ships = (Ship("lwss", 8, 2, Heading.EAST),)
    level = Level("range", "Range", "Practice.", Goal.STABLE, 48, 32, 3, (Zone(20, 10, 9, 28),), ships)
    return replace(level, **{"max_delay": 30, **changes})


def largest_level_text():
    """A level at every limit of the format, whose zones allow about 900,000 flights."""
    lines = ['version = 1\nname = "Largest"\nbrief = "Stop them."\ngoal = "empty"']
    lines.append("width = 160\nheight = 160\nbudget = 12\ntime_limit = 2000\nmax_delay = 400")
    lines += [f"[[zone]]\nrow = {row}\ncolumn = 1\nheight = 72\nwidth = 160" for row in (1, 89)]
    lines += [
        f'[[ship]]\nkind = "hwss"\nrow = 78\ncolumn = {column}\nheading = "east"'
        for column in range(3, 60, 14)
    ]
    return "\n".join([*lines, "[par]\ngliders = 12\ngenerations = 2000\n"])


def block(row, column, protected=False):
    """A block with that top left cell."""
    return Structure((shifted(BLOCK, row, column),), protected)


def plain_life(level, shots, generations, margin):
    """Each generation of a game on an ordinary board, from which nothing is ever removed."""
    board = np.pad(level.cells, margin)
    for generation in range(generations + 1):
        for shot in shots:
            if shot.delay == generation:
                (down, right), top, left = shot.heading.value, margin + shot.row - 1, margin + shot.column - 1
                board[top : top + 3, left : left + 3] |= _SOUTH_EAST_GLIDER[::down, ::right]
        yield board
        board = np.array(game.evolve(board, 1))


def inside(board, margin):
    """The board without that much of its border."""
    return board[margin:-margin, margin:-margin]
