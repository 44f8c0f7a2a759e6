"""Identify, the census and settling on boards that are too large to take in one piece."""

import numpy as np
import pytest

import game
from game.common.errors import InputError
from game.common.progress import Cancelled
from game.life.board.torus import find_shift
from game.life.compiling.loading import forced, loading_by
from game.life.objects import board_settling, canonical, sparse
from game.life.objects.cell_list import live_cells
from game.life.objects.effort import EffortMeter
from game.life.objects.kernels import KERNELS
from game.life.rules import parse_rule
from game.life.world import World
from tests.support.objects import BLOCK, GLIDER, board_of, forecast


def blocks(side):
    return np.tile(np.pad(np.ones((2, 2), np.uint8), 1), (side // 4, side // 4))


def cancel(*_share):
    raise Cancelled


def test_the_census_of_the_largest_soup_is_refused():
    board = np.tile(np.random.default_rng(1).integers(0, 2, (64, 64), np.uint8), (128, 128))
    with pytest.raises(InputError, match="live cells on a 8,192 × 8,192 board would take too much memory"):
        game.census(board)


def test_a_census_is_charged_for_the_rows_in_use(monkeypatch):
    monkeypatch.setattr("game.life.objects.effort.MEMORY", 2_000_000)
    near, far = (board_of(1000, 1000, (BLOCK, 5, 5), (BLOCK, row, 50)) for row in (5, 990))
    assert game.census(near) == {BLOCK: 2}
    with pytest.raises(InputError, match="too much memory"):
        game.census(far)


@pytest.mark.parametrize("wrap", [False, True])
def test_more_objects_than_fit_in_a_chunk_are_all_counted(wrap):
    assert game.census(np.roll(blocks(1100), 2 * wrap, (0, 1)), wrap=wrap) == {BLOCK: 275**2}


@pytest.mark.parametrize(("cells", "rule"), [(blocks(400), "B3/S23"), ([[1]], "B12345678/S012345678")])
def test_identify_refuses_what_is_or_grows_too_large(monkeypatch, cells, rule):
    monkeypatch.setattr("game.life.objects.effort.MEMORY", 1_000_000)
    with pytest.raises(InputError, match="too much memory"):
        game.identify(cells, rule)


@pytest.mark.parametrize("rule", ["B3/S23", "B1/S1", "B026/S1"])
def test_running_and_spelling_in_bands_changes_nothing(monkeypatch, rule):
    board = np.random.default_rng(4).integers(0, 2, (70, 30), np.uint8)
    board[20:45] = 0

    def outcome():
        cells = sparse.SparseStepper(parse_rule(rule), EffortMeter()).run(live_cells(board), 5)
        return cells.tolist(), canonical.canonical_spelling([cells])

    whole = outcome()
    monkeypatch.setattr(sparse, "SLICE", 23)
    monkeypatch.setattr(canonical, "_BAND_CELLS", 23)
    assert outcome() == whole


def test_a_wait_for_the_kernels_can_be_cancelled(monkeypatch):
    monkeypatch.setattr(KERNELS, "_module", None)
    reports = []

    def progress(share):
        reports.append(share)
        if len(reports) == 6:
            raise Cancelled

    with forced(None), loading_by(lambda kernels: None), pytest.raises(Cancelled):
        game.census(blocks(400), progress=progress)
    assert not KERNELS.ready and set(reports) == {0}


def test_a_search_for_a_shift_can_be_cancelled():
    board = board_of(20, 20, (GLIDER, 3, 3))
    with pytest.raises(Cancelled):
        find_shift(board, np.roll(board, 1, 0), cancel)


@pytest.mark.parametrize(("rule", "states"), [("B3/S23", 2), ("B2/S345/C5", 5)])
def test_boards_settle_alike_when_kept_as_bits(monkeypatch, rule, states):
    world = World(np.random.default_rng(2).integers(0, states, (12, 13)), rule, True)
    expected = forecast(world, 3000)
    monkeypatch.setattr(board_settling, "_LARGEST_UNPACKED", 0)
    assert forecast(world, 3000) == expected is not None
