"""Running tiles with the steppers of bounded boards, which keeps births and ages and suits chaos."""

from types import ModuleType

import numpy as np

from game.common.geometry import Area
from game.common.progress import Report
from game.life.compiling.loading import KernelSet
from game.life.plane.leaves import SIDE, covering, occupied, pack_leaves, populations
from game.life.plane.tiles import ROW, Tiles
from game.life.plane.tree import side_by_side, with_empty
from game.life.rules import LIFE, Rule
from game.life.steppers.ages import MAX_AGE, Ages
from game.life.steppers.table_stepper import TableStepper

MOST_STEPPED = 1 << 17  # tiles; one generation of more could not be cancelled soon enough
_LARGEST_BOARD = 1 << 25  # cells
_ROUND_CELLS = 3 << 28  # cell updates between reports, for a rule on bits
_USUAL_ROUND = 120  # generations; a multiple of the common periods, so that what merely repeats is seen to
_SCATTERED_ROUND, _ROUND_TILES = 32, 1 << 15  # the most generations, and tile updates, between reports
_LEAST_CHAOS = 256  # tiles
_REMEMBERED_ROUNDS = 24
_AROUND = np.array([down * ROW + across for down in (-1, 0, 1) for across in (-1, 0, 1)])

# Costs in nanoseconds. They only choose between ways that give the same cells.
_TILE_COST, _GENERATION_COST = 400, 10_000  # a generation of scattered tiles
_CELL_COST, _BOARD_COST, _ROUND_COST = 0.08, 5, 300_000  # a board's cell each generation, and once a round
_NUMPY_SLOWNESS = 8  # how many times as long scattered tiles take without their kernel
_SLOW_RULE = 16  # how many times as long a rule that is not run on bits takes


def step(tiles: Tiles, rule: Rule, n: int, report: Report, most_cost: float) -> tuple[Tiles, int, int]:
    """The tiles up to `n` generations on, the births, and the generations run.

    It stops early if the tiles grow too many, or once the whole run looks like costing over `most_cost`.
    """
    done, births, spent = 0, 0, 0.0
    while done < n and 0 < tiles.tile_count <= MOST_STEPPED:
        report(done / n)
        on_board, scattered = _board_cost(tiles, rule, n - done), _scattered_cost(tiles)
        if spent + min(n - done, MAX_AGE) * min(on_board, scattered) > most_cost:
            break
        if on_board < scattered:
            count, area = _round(tiles, rule, n - done)
            cells = np.ascontiguousarray(tiles.window(area))
            ages = Ages(cells, np.ascontiguousarray(tiles.age_window(area)))
            cells, ages, born, *_ = rule.stepper.run(cells, ages, count, False, 0)
            tiles = Tiles.of_array(cells, ages.part(), *area.corner, tiles.leaves.shape[1])
        elif (kernels := _scattered_kernels(tiles, rule, n - done, report)) is not None:
            count = min(n - done, _SCATTERED_ROUND, -(-_ROUND_TILES // tiles.tile_count))
            tiles, born = _step_by_kernel(kernels, tiles, rule.table, count)
        else:
            count, (tiles, born) = 1, _step_scattered(tiles, rule)
        done, births, spent = done + count, births + born, spent + count * min(on_board, scattered)
    return tiles, births, done if tiles.tile_count else n


def run_while_chaotic(tiles: Tiles, rule: Rule, n: int, report: Report) -> tuple[Tiles, int]:
    """The tiles, without ages, once new leaves stop appearing all over them; and the generations run.

    HashLife gains nothing where no square comes twice, and there a board is many times as fast.
    """
    done, seen = 0, [np.zeros(0, np.uint64)]
    while done < n and tiles.tile_count >= _LEAST_CHAOS:
        report(done / n)
        count, area = _round(tiles, rule, min(n - done, _USUAL_ROUND))
        if area.cell_count > _LARGEST_BOARD:
            break
        prints = _fingerprints(tiles.leaves)
        new = np.count_nonzero(~np.isin(prints, np.concatenate(seen)))
        if new * SIDE**2 * (24 if done else 4) < area.cell_count:
            break
        seen = [prints, *seen[:_REMEMBERED_ROUNDS]]
        cells = rule.stepper.evolve(np.ascontiguousarray(tiles.window(area)), count, False)
        tiles, done = Tiles.of_array(cells, None, *area.corner, tiles.leaves.shape[1]), done + count
    return tiles, done


def _fingerprints(leaves: np.ndarray) -> np.ndarray:
    """A number for each distinct leaf."""
    prints = np.zeros(len(leaves), np.uint64)
    for words in leaves.reshape(len(leaves), -1).view(np.uint64).T:
        prints = (prints ^ prints >> 29 ^ words) * np.uint64(0x9E3779B97F4A7C15)
    return np.unique(prints)


def _slowness(rule: Rule) -> int:
    return 1 if isinstance(rule.stepper, TableStepper) else _SLOW_RULE


def _round(tiles: Tiles, rule: Rule, n: int) -> tuple[int, Area]:
    """How many generations to run on one board, and a board whose edges they cannot reach."""
    assert tiles.bounds is not None
    affordable = _ROUND_CELLS // (tiles.bounds.cell_count * _slowness(rule))
    # A large board takes longer rounds, since unpacking its ages costs more than a wider margin does.
    longest = _USUAL_ROUND * max(1, min(tiles.bounds.shape) // 200)
    count = max(1, min(n, longest, affordable))
    return count, Area(*(value * SIDE for value in covering(tiles.bounds.grown(count))))


def _scattered_cost(tiles: Tiles) -> float:
    return _GENERATION_COST + _TILE_COST * tiles.tile_count


def _board_cost(tiles: Tiles, rule: Rule, n: int) -> float:
    """The cost of each generation on a board."""
    if tiles.bounds is None:
        return 0
    count, area = _round(tiles, rule, n)
    if area.cell_count > _LARGEST_BOARD:
        return np.inf
    return area.cell_count * (_CELL_COST * _slowness(rule) + _BOARD_COST / count) + _ROUND_COST / count


def _scattered_kernels(tiles: Tiles, rule: Rule, n: int, report: Report) -> ModuleType | None:
    """The kernel for scattered tiles, if it suits the rule and is ready or worth the wait."""
    if not (rule.two_state and isinstance(rule.stepper, TableStepper)):
        return None
    return SCATTERED_KERNELS.choose(min(n, MAX_AGE) * _NUMPY_SLOWNESS * _scattered_cost(tiles) / 1e9, report)


def _step_by_kernel(kernels: ModuleType, tiles: Tiles, table: np.ndarray, n: int) -> tuple[Tiles, int]:
    keys, words, ages, births = tiles.keys, np.ascontiguousarray(tiles.leaves[:, 0]), tiles.ages, 0
    for _ in range(n):
        if len(keys):
            keys, words, ages, born = kernels.step_tiles(keys, words, ages, table)
            births += born
    return Tiles(keys, words[:, None], ages), births


def _exercise() -> None:
    cell = Tiles.of_array(np.ones((1, 1), np.uint8), None, 0, 0, 1)
    _step_by_kernel(SCATTERED_KERNELS.load(), cell, LIFE.table, 1)


SCATTERED_KERNELS = KernelSet("game.life.plane.kernels.scattered", _exercise)


def _step_scattered(tiles: Tiles, rule: Rule) -> tuple[Tiles, int]:
    """One generation and its births. Each tile is given a border, and all are stepped as one board."""
    keys = _reached(tiles)
    around = keys[:, None] + _AROUND
    at = np.searchsorted(tiles.keys, around).clip(max=tiles.tile_count - 1)
    near = with_empty(tiles.leaves)[(at + 1) * (tiles.keys[at] == around)]
    # [tile, column of tiles, digit, row], with the row above and the row below
    lines = np.concatenate([near[:, :3, :, -1:], near[:, 3:6], near[:, 6:, :, :1]], axis=3)
    bordered = np.zeros((len(keys), SIDE + 2, SIDE + 2), np.uint8)
    for digit in range(near.shape[2]):
        west, centre, east = lines[:, :, digit].astype("<u4").swapaxes(0, 1)
        words = np.ascontiguousarray(west >> SIDE - 1 | centre << 1 | east << SIDE + 1)
        bits = np.unpackbits(words.view(np.uint8), bitorder="little").reshape(len(keys), SIDE + 2, -1)
        bordered |= bits[:, :, : SIDE + 2] * np.uint8(1 << digit)
    cells = _evolve_stack(bordered, rule)[:, 1:-1, 1:-1]
    before, after = near[:, 4], pack_leaves(cells, near.shape[2])
    lasting = occupied(before) & occupied(after)
    later = tiles.changed(keys, before, after, lasting, 1)
    return later, later.population - int(populations(lasting[:, None]).sum())


def _evolve_stack(squares: np.ndarray, rule: Rule) -> np.ndarray:
    """Squares one generation on, of which all but the borders are right. They are laid out as a board."""
    count, side, _ = squares.shape
    across = min(count, 256)
    laid = np.zeros((-(-count // across) * across, side, side), np.uint8)
    laid[:count] = squares
    board = rule.stepper.evolve(side_by_side(laid.reshape(-1, across, side, side)), 1, False)
    return board.reshape(-1, side, across, side).swapaxes(1, 2).reshape(-1, side, side)[:count]


def _reached(tiles: Tiles) -> np.ndarray:
    """The sorted keys of the tiles, and of the places that touch one of their cells."""
    words = occupied(tiles.leaves)
    rows = np.stack([words[:, 0], np.bitwise_or.reduce(words, axis=1), words[:, -1]], axis=1)
    touches = rows[:, :, None] & np.array([1, 0xFFFF, 0x8000], np.uint16)
    return np.unique((tiles.keys[:, None] + _AROUND)[touches.reshape(-1, 9) != 0])
