"""Fixtures for tests through the interface."""

import pytest

from tests.support.desktop_session import DesktopSession
from tests.support.player import DesktopPlayer


@pytest.fixture
def launch(tmp_path):
    """Start the desktop without a display, always in the same home."""
    players = []

    def start(**options):
        players.append(DesktopPlayer(tmp_path / "home", **options))
        return players[-1]

    yield start
    for each in players:
        each.leave()


@pytest.fixture
def player(launch):
    """A player at an empty 64 × 44 board."""
    return launch()


@pytest.fixture
def x11():
    """A real display."""
    with DesktopSession() as session:
        yield session
