"""Settings and fixtures for every test."""

import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from game.life.compiling.loading import forced

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["LANGUAGE"] = "en"
os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "0"
# A shell makes its background jobs ignore Ctrl+C, and the programs that tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keep each test, and each program that it starts, away from the real user's files."""
    home = tmp_path_factory.mktemp("home")
    for kind in ("CONFIG", "DATA", "STATE", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
    for kind in ("APPDATA", "LOCAL_APPDATA"):  # the same on Windows
        monkeypatch.setenv(f"WIN_PD_OVERRIDE_{kind}", str(home / kind.lower()))
    return home


@pytest.fixture(autouse=True, scope="session")
def kernels_by_default():
    """Send even small work to the kernels, so that no test's path depends on which tests ran before it."""
    with forced("kernels"):
        yield
