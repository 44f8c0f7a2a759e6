"""Kiosks for the tests to visit."""

import pytest

from tests.support.visitor import Visitor


@pytest.fixture
def visit(tmp_path):
    """Start a kiosk with some settings."""
    visitors = []

    def start(*arguments, **options):
        visitors.append(Visitor(tmp_path, *arguments, **options))
        return visitors[-1]

    yield start
    for each in visitors:
        each.leave()


@pytest.fixture
def visitor(visit):
    """A visitor at an empty board."""
    visitor = visit()
    visitor.arrive()
    visitor.tap("Clear")
    return visitor
