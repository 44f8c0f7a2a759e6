"""A pattern's run with no window: its board or plane, and a watch on the edges."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from typing import NamedTuple

from game.cli.messages import TerminalBar, progress_bar, warn
from game.common.errors import InputError
from game.common.geometry import Area, live_bounds
from game.formats.opening import belongs_on_plane, open_universe
from game.life.limits import MAX_CELLS, MAX_SIDE, fits_a_board
from game.life.pattern import Pattern
from game.life.placement import LEAST_ROOM, place, with_cells
from game.life.plane.plane import Plane
from game.life.rules import Rule
from game.life.universe import Edges, Universe
from game.life.world import World

_MOST_ROOM = 2048
_NEAR = 8  # watching cells that are any nearer to an edge would take too many short steps
_SLICE_SECONDS = 0.5  # between chances to draw the bar, or to notice Ctrl+C
_MOST_GENERATIONS = 10**18 - 1  # on a board, whose generation must fit 64 bits
_LONGEST_ON_A_BOARD = 10**6  # generations, beyond which only the plane's leaps are quick enough


class Run(NamedTuple):
    """A finished run. `action` is where its cells went, on a board whose size nobody chose."""

    start: Universe
    end: Universe
    action: Area | None = None
    is_automatic: bool = False


class _EdgeReachedError(Exception):
    """The end of a run on a board that has turned out too small."""


def run_unasked(
    pattern: Pattern, rule: Rule, wrap: bool | None, generations: int, traced: bool = False
) -> Run:
    """The run of a pattern for which the user chose no size. With `traced`, its `action` is found too.

    Where no edges were chosen either, the answer is the endless plane's. A board gives it if it is large
    enough, as a board keeps every stat.
    """
    if wrap is not None or not belongs_on_plane(pattern, rule):
        return run_on_board(*_automatic_board(pattern, rule, wrap, generations), generations, traced)
    try:
        board, watched = _automatic_board(pattern, rule, None, generations)
    except InputError:  # No board holds it.
        return run_on_plane(pattern, rule, generations)
    room = _clearance(board, watched)
    if generations <= room:
        return run_on_board(board, watched, generations, traced, on_edge=None)
    endless = run_on_plane(pattern, rule, generations)
    start, end = endless.start.bounds, endless.end.bounds
    if generations <= _LONGEST_ON_A_BOARD and start and (end is None or end & start.grown(room) == end):
        with suppress(_EdgeReachedError):
            return run_on_board(board, watched, generations, traced, on_edge=_give_up)
    return endless


def run_on_plane(pattern: Pattern, rule: Rule, generations: int) -> Run:
    """The run of a pattern on the endless plane."""
    start = open_universe(pattern, rule=rule, edges=Edges.NONE)
    assert isinstance(start, Plane)
    with progress_bar("Running") as report:
        return Run(start, start.advance(generations, report))


def _warn_of_edge(world: World) -> None:
    warn(
        f"the pattern reaches the board's dead edge at about generation {world.generation:,}, "
        "and may then differ from an unbounded plane; choose the board with --margin or --size"
    )


def _give_up(_world: World) -> None:
    raise _EdgeReachedError


def run_on_board(
    start: World,
    watched: str,
    generations: int,
    traced: bool = False,
    on_edge: Callable[[World], None] | None = _warn_of_edge,
) -> Run:
    """The run of a board. `on_edge` is called once if cells come near a `watched` edge: t, b, l or r."""
    if generations > _MOST_GENERATIONS:
        raise InputError(
            f"a board runs for at most {_MOST_GENERATIONS:,} generations; the endless plane has no limit"
        )
    action: Area | None = None
    traced = traced and bool(watched)
    for world in _run_in_steps(
        start, generations, watched if on_edge else "", _NEAR if traced else None, on_edge
    ):
        if traced and (box := world.bounds):
            action = box | (action or box)
    return Run(start, world, action, bool(watched))


def _automatic_board(pattern: Pattern, rule: Rule, wrap: bool | None, generations: int) -> tuple[World, str]:
    """The pattern on a board that the user has not chosen, and those of its edges that nobody asked for."""
    pattern = with_cells(pattern)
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


def _near(rule: Rule) -> int:
    """The fewest generations from an edge at which cells are still watched."""
    return max(1, _NEAR // rule.reach)


def _with_fresh_room(world: World) -> World:
    """The cells in the middle of a new board if they are near an edge, which stands in for the plane."""
    reach, live = world.rule.reach, world.bounds
    if live and _clearance(world, "tblr") < _near(world.rule):
        height, width = live.grown(max(LEAST_ROOM, 2 * reach)).shape
        if fits_a_board(height, width):
            return world.resize(width, height)
    return world


def _run_in_steps(
    world: World, generations: int, watched: str, longest: int | None, on_edge: Callable[[World], None] | None
) -> Iterator[World]:
    """Worlds along a run, from the first to the last, at most `longest` generations apart."""
    yield world
    left, length = generations, 1
    with closing(TerminalBar(total=generations, unit=" generations")) as bar:
        while left:
            if watched == "tblr" and longest is None and world.rule.wide_counts:
                world = _with_fresh_room(world)
            # Nothing moves faster than the rule reaches, so the edges are safe for this long.
            safe = _clearance(world, watched) if watched else left
            if on_edge and watched and safe < _near(world.rule):
                bar.close()
                on_edge(world)
                watched = ""
                continue
            step = min(left, length, safe, longest or left)
            started = time.monotonic()
            world = world.advance(step)
            length = max(length, step * 4) if time.monotonic() - started < _SLICE_SECONDS else step
            left -= step
            bar.show(generations - left)
            yield world


def _clearance(world: World, watched: str) -> int:
    box = live_bounds(world.window(*world.living_area))
    if box is None:
        return 1 << 62
    gaps = {"l": box.left, "r": world.width - box.right}
    if not world.rule.rows_are_time:
        gaps |= {"t": box.top, "b": world.height - box.bottom}
    return min(gap for edge, gap in gaps.items() if edge in watched) // world.rule.reach
