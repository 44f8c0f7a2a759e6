"""Leaps: many generations of the plane at once, without the stats of those in between."""

from game.life.universe import Universe
from game.play.session.history.costs import generation_work

ACCELERATING = -1
"""The leap that grows with the generation."""

LEAPS = (1 << 10, 1 << 13, 1 << 16, 1 << 20, 1 << 25, 1 << 30, ACCELERATING)
"""The speeds past top speed, as the generations in a frame."""

LAST_GENERATION = 10**100
"""Where every run ends, since the graph and the speed meter need figures that fit in floats."""

_MOST_STEPPED_WORK = 1 << 27
_LEAPS_TO_DOUBLE = 16
_JUMP_GROWTH = 8


def worth_leaping(world: Universe, generations: int) -> bool:
    """Whether the world can leap, and would take too long to run so far a generation at a time."""
    slow = generations * generation_work(world.work) > _MOST_STEPPED_WORK
    return world.extent is None and generations > 1 and slow


def power_of_two(most: int) -> int:
    """The largest power of two up to a number, and at least 1. HashLife leaps by these most quickly."""
    return 1 << max(0, most.bit_length() - 1)


def running_leap(leap: int, generation: int) -> int:
    """The length of the next leap of a run at one of the `LEAPS`."""
    return max(LEAPS[0], power_of_two(generation // _LEAPS_TO_DOUBLE)) if leap == ACCELERATING else leap


def jumping_leap(covered: int, left: int) -> int:
    """The length of the next leap of a jump. They grow, so that a slow pattern shows how far it has come."""
    return min(left, max(LEAPS[0], power_of_two(covered * _JUMP_GROWTH)))
