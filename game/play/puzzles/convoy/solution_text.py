"""Shots as the text that the scores keep, such as `24 16 north-east 0; 25 29 south-east 1`."""

from collections.abc import Sequence

from game.play.puzzles.convoy.level import Level, Shot
from game.play.puzzles.shapes import DIAGONALS

_HEADINGS = {heading.label: heading for heading in DIAGONALS}


def solution_text(shots: Sequence[Shot]) -> str:
    """Each shot's row and column, counted from 1, its heading and its delay."""
    return "; ".join(f"{shot.row + 1} {shot.column + 1} {shot.heading.label} {shot.delay}" for shot in shots)


def read_solution(text: str, level: Level) -> tuple[Shot, ...]:
    """The shots in a text; none if it is damaged, or if the level no longer allows them."""
    try:
        shots = tuple(
            Shot(int(row) - 1, int(column) - 1, _HEADINGS[heading], int(delay))
            for row, column, heading, delay in map(str.split, text.split(";"))
        )
    except (ValueError, KeyError):
        return ()
    return () if level.first_objection(shots) else shots
