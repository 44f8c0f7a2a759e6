"""Estimates of how long things take, in cell updates. About a million of them take a millisecond at worst."""

from game.play.session.moves import Move

_GENERATION_OVERHEAD = 1 << 10
_MOVE_OVERHEAD = 1 << 18
_PASSES_PER_MOVE = 4


def generation_work(cells: int) -> int:
    """One generation of a world whose `work` is that many cells."""
    return cells + _GENERATION_OVERHEAD


def move_work(move: Move, cells: int) -> int:
    """One move other than plain running."""
    return _PASSES_PER_MOVE * max(cells, move.work) + _MOVE_OVERHEAD


def checkpoint_spacing(cells: int, hurried: bool = False) -> int:
    """The work between checkpoints: little enough to scrub, yet much more than making one takes.

    At top speed, the time spent on checkpoints is taken from the run, so they lie further apart.
    """
    if hurried:
        return max(1 << 27, 512 * cells)
    return max(1 << 24, 32 * cells)
