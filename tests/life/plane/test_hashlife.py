"""Leaps under pressure: tiny budgets, cancels, threads, chaos and rule tables."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

import numpy as np
import pytest

from game.common.errors import InputError
from game.common.progress import Cancelled
from game.life.plane import budget, hashlife, node_table
from game.life.plane.plane import Plane
from game.life.rules import parse_rule
from game.life.world import World


def soup(side, seed, states=2):
    rng = np.random.default_rng(seed)
    return rng.integers(1, states, (side, side), np.uint8) * (rng.random((side, side)) < 0.4)


def assert_as_on_a_board(plane, cells, n):
    board = World(np.pad(cells, n), plane.rule).advance(n)
    assert plane.population == board.population
    assert np.array_equal(plane.window(-n, -n, *board.cells.shape), board.cells)


@pytest.fixture
def collections(monkeypatch):
    """A list that grows with each collection."""
    seen, collect = [], node_table.NodeTable._collect
    monkeypatch.setattr(node_table.NodeTable, "_collect", lambda *given: seen.append(1) or collect(*given))
    return seen


@pytest.mark.parametrize("seed", range(8))
def test_a_tiny_budget_changes_nothing(seed, collections):
    rule = ["B3/S23", "B36/S23", "B3/S23-a4i", "B34/S23/C3"][seed % 4]
    budget.set_memory_budget(budget.LEAST_BUDGET * (8 if "C" in rule else 1) + 500 * seed)
    cells = soup(56, seed)
    plane = Plane(cells, rule)
    for n in np.random.default_rng(seed).integers(1, 200, 4):
        plane = plane.leap(n)
    assert collections
    assert_as_on_a_board(plane, cells, plane.generation)


def test_a_pattern_that_outgrows_the_budget_is_refused():
    budget.set_memory_budget(budget.LEAST_BUDGET)
    with pytest.raises(InputError, match="memory budget"):
        Plane(soup(20, 1), "B2/S").leap(100_000)
    assert_as_on_a_board(Plane(soup(8, 1), "B2/S").leap(9), soup(8, 1), 9)
    with pytest.raises(InputError, match="memory budget"):
        Plane.from_runs([0], [0], [10**12], [1])


def test_a_cancel_at_any_report_leaves_later_leaps_right():
    budget.set_memory_budget(budget.LEAST_BUDGET)
    cells = soup(40, 5)
    for last in range(0, 40, 2):
        hashlife.forget()
        calls = count()

        def report(share, calls=calls, last=last):
            assert 0 <= share <= 1
            if next(calls) == last:
                raise Cancelled

        with pytest.raises(Cancelled):
            Plane(cells).leap(900, report)
        assert_as_on_a_board(Plane(cells).leap(70), cells, 70)


def test_threads_leap_under_different_rules_at_once():
    cells = soup(30, 2)
    with ThreadPoolExecutor(3) as pool:
        for plane in pool.map(lambda rule: Plane(cells, rule).leap(150), ["B3/S23", "B36/S23"] * 3):
            assert_as_on_a_board(plane, cells, 150)


def test_chaos_is_run_on_a_board(monkeypatch):
    cells = soup(512, 4)
    monkeypatch.setattr(hashlife, "advance", None)
    assert_as_on_a_board(Plane(cells).leap(200), cells, 200)


@pytest.mark.parametrize("name", ["WireWorld", "Langtons-Loops", "Cyclic14", "B2/S34H", "B2/S013V"])
def test_tables_and_other_neighbourhoods(name):
    rule = parse_rule(name)
    cells = soup(30, 6, rule.states)
    if not rule.keeps_space_empty:
        with pytest.raises(InputError, match="empty space"):
            Plane(cells, rule)
        return
    for plane in (Plane(cells, rule).leap(37), Plane(cells, rule).step(37)):
        assert_as_on_a_board(plane, cells, 37)
    apart = Plane(cells, rule).write(cells, 10**5, 10**5).step(5)
    assert_as_on_a_board(apart.part(apart.bounds._replace(height=100)), cells, 5)
