"""Advancing a plane's cells: choosing between stepping, which keeps stats, and leaping, which does not."""

import math

from game.common.language import tr
from game.common.progress import Report
from game.life.plane import hashlife, stepping
from game.life.plane.forms import Form, as_tiles, as_tree, canonical
from game.life.plane.tree import Quadtree
from game.life.rules import Rule, RuleError

_SMALL_STEP = 64  # generations that are always stepped
_LONGEST_STEP = 10_000
_MOST_STEP_COST = 1e9  # nanoseconds
_MOST_UNCOUNTED = 1 << 13  # tiles that are stepped for their ages alone, once the stats are lost
_HIGHEST_NEAR = 31  # the height of the largest quadtree that can be made tiles
_WORK_PER_TILE, _LEAST_WORK, _LEAP_WORK = 1 << 10, 1 << 14, 1 << 24


def check_rule(rule: Rule) -> None:
    """Raise RuleError, saying why, unless a rule can run on the plane."""
    if rule.rows_are_time:
        raise RuleError(tr("{rule} is a 1D rule, which needs a board with edges", rule=rule))
    if rule.wide_counts:
        raise RuleError(
            tr("{rule} looks beyond the nearest cells, so it needs a board with edges", rule=rule)
        )
    if not rule.keeps_space_empty:
        raise RuleError(tr("{rule} brings empty space to life, so it needs a board with edges", rule=rule))


def work_of(cells: Form, counting: bool) -> int:
    """The `work` of a plane. It is large where a generation takes HashLife, which may mean a wait."""
    if isinstance(cells, Quadtree) and (
        cells.tile_count > _most_stepped(counting) or cells.height > _HIGHEST_NEAR
    ):
        return _LEAP_WORK + cells.node_count * _WORK_PER_TILE // 4
    return _LEAST_WORK + cells.tile_count * _WORK_PER_TILE


def run(
    cells: Form, rule: Rule, n: int, report: Report, counting: bool, may_leap: bool
) -> tuple[Form, int | None]:
    """The cells `n` generations on, and the births if all were stepped. `counting` is if they matter."""
    if not cells.population:
        return cells, 0
    tiles = None if may_leap and n > _LONGEST_STEP else as_tiles(cells, _most_stepped(counting))
    if tiles is None:
        return leap(cells, rule, n, report), None
    most_cost = _MOST_STEP_COST if may_leap and n > _SMALL_STEP else math.inf
    tiles, births, done = stepping.step(tiles, rule, n, report, most_cost)
    if done < n:
        return leap(tiles if done else cells, rule, n - done, _rest(report, done / n)), None
    return tiles, births


def leap(cells: Form, rule: Rule, n: int, report: Report) -> Quadtree:
    """The cells `n` generations on, by the quickest way."""
    done = 0
    if _may_be_chaotic(cells) and (tiles := as_tiles(cells, stepping.MOST_STEPPED)) is not None:
        tiles, done = stepping.run_while_chaotic(tiles, rule, n, report)
        cells = tiles if done else cells
    if done == n or not cells.population:
        return as_tree(cells)
    return hashlife.advance(
        cells if isinstance(cells, Quadtree) else canonical(cells), rule, n - done, _rest(report, done / n)
    )


def _may_be_chaotic(cells: Form) -> bool:
    """Whether few leaves come twice. Tiles do not know, so they all may be."""
    return cells.tile_count <= 4 * len(cells.leaves)


def _most_stepped(counting: bool) -> int:
    return stepping.MOST_STEPPED if counting else _MOST_UNCOUNTED


def _rest(report: Report, done: float) -> Report:
    return lambda share: report(done + share * (1 - done))
