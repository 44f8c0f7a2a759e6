"""A pattern's run with no window: the board that it gets, a progress bar, and a watch on the edges."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from game.cli.messages import warn
from game.common.geometry import live_bounds
from game.common.progress import Report
from game.life.limits import MAX_CELLS, MAX_SIDE
from game.life.pattern import Pattern
from game.life.placement import place
from game.life.rules import Rule
from game.life.world import World

_MOST_ROOM = 2048
_NEAR = 8  # watching cells that are any nearer to an edge would take too many short steps
_SLICE_SECONDS = 0.5  # between chances to draw the bar, or to notice Ctrl+C


def automatic_board(pattern: Pattern, rule: Rule, wrap: bool | None, generations: int) -> tuple[World, str]:
    """The pattern on a board that the user has not chosen, and those of its edges that nobody asked for."""
    if pattern.board or wrap or not rule.keeps_space_empty:
        return World.from_pattern(pattern, rule=rule, wrap=wrap), ""
    # Pairs count from the top and left edges, so the file did ask for those.
    return _with_room(pattern, rule, generations), "br" if pattern.origin else "tblr"


def _with_room(pattern: Pattern, rule: Rule, generations: int) -> World:
    """The pattern with as much room as it could use in that many generations, within reason."""
    rows, columns = pattern.cells.shape
    top, left = pattern.origin or (0, 0)
    sides = 1 if pattern.origin else 2
    room = min(generations + _NEAR, _MOST_ROOM)
    least = place(pattern, rule, None, None)
    while (height := top + rows + sides * room) > least.height:
        width = left + columns + sides * room
        if height * width <= MAX_CELLS // 2 and max(height, width) <= MAX_SIDE:
            return World.from_pattern(pattern, size=(width, height), rule=rule)
        room = room * 3 // 4
    return World.from_pattern(pattern, rule=rule)


def run_in_steps(
    world: World, generations: int, watched: str = "", longest: int | None = None
) -> Iterator[World]:
    """Worlds along a run, from the first to the last, at most `longest` generations apart.

    Warns once if cells come near a `watched` edge: any of t, b, l and r.
    """
    yield world
    left, length = generations, 1
    with tqdm(total=generations, unit=" generations", delay=1, leave=False, disable=None) as bar:
        while left:
            # Nothing moves faster than a cell a generation, so the edges are safe for this long.
            safe = _clearance(world, watched) if watched else left
            if watched and safe < _NEAR:
                bar.clear()
                warn(
                    f"the pattern reaches the board's dead edge at about generation {world.generation:,}, "
                    "and may then differ from an unbounded plane; choose the board with --margin or --size"
                )
                watched = ""
                continue
            step = min(left, length, safe, longest or left)
            started = time.monotonic()
            world = world.advance(step)
            length = max(length, step * 4) if time.monotonic() - started < _SLICE_SECONDS else step
            left -= step
            bar.update(step)
            yield world


@contextmanager
def progress_bar(label: str, lasting: bool = False) -> Iterator[Report]:
    """A callback that draws a bar. Unless it is `lasting`, only on a terminal, and after a second."""
    bar = (
        tqdm(desc=label, total=1, bar_format="{l_bar}{bar}| {elapsed}<{remaining}")
        if lasting
        else tqdm(desc=label, total=1, bar_format="{l_bar}{bar}|", delay=1, leave=False, disable=None)
    )

    def show(share: float) -> None:
        bar.update(share - bar.n)

    with bar:
        yield show


def _clearance(world: World, watched: str) -> int:
    box = live_bounds(world.window(*world.living_area))
    if box is None:
        return 1 << 62
    gaps = {"l": box.left, "r": world.width - box.right}
    if not world.rule.rows_are_time:
        gaps |= {"t": box.top, "b": world.height - box.bottom}
    return min(gap for edge, gap in gaps.items() if edge in watched)
