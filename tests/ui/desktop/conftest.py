"""Fixtures for the desktop's tests."""

import pytest

from game.play.jobs import InlineExecutor
from tests.support.player import fake_services
from tests.support.sessions import DeferredExecutor


@pytest.fixture
def home(tmp_path):
    """The folder in which `launch` keeps the user's files."""
    return tmp_path / "home"


@pytest.fixture
def worker():
    """A worker that does nothing until the test runs it."""
    return DeferredExecutor()


@pytest.fixture
def launch_deferring(launch, home, worker):
    """Start the desktop with `worker` in place of the workers that have these names."""

    def start(*names):
        def executor(name):
            return worker if name in names else InlineExecutor()

        return launch(services=fake_services(home, executor=executor))

    return start
