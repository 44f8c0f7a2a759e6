"""Fixtures for the plane's tests."""

import pytest

from game.life.plane import budget


@pytest.fixture(autouse=True)
def usual_budget():
    """Put back the memory budget, which belongs to the whole process."""
    yield
    budget.set_memory_budget(budget.DEFAULT_BUDGET)
