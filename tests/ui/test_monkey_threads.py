"""The monkey and the soak, through the real frame loop with real threads.

GLIDERBOX_MONKEY_EVENTS sets how many events each shell gets, and GLIDERBOX_SOAK_SECONDS the kiosk's time.
"""

import os

import pytest

from game.play.jobs import Job
from game.play.storage.profile import Profile
from game.ui.lesson.shell import LessonShell
from game.ui.puzzles.shell import PuzzleShell
from game.ui.show.shell import ScreensaverShell, WindowedDemoShell
from tests.support.desktop_monkey import DesktopMonkey
from tests.support.frame_loop import threaded_services, through_frame_loop, until
from tests.support.monkey import Monkey, fence_in, rounds
from tests.support.player import Player
from tests.support.soak import Soak
from tests.support.visitor import Visitor

ROUND, SEEDS = rounds(600, 3000)
SOAK_SECONDS = int(os.environ.get("GLIDERBOX_SOAK_SECONDS", 150))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    fence_in(monkeypatch, tmp_path.resolve())
    return tmp_path


def play_at_random(player, folder, seed, kind=Monkey):
    monkey = kind(player, folder, f"threads {seed}")

    def script():
        while monkey.sent < ROUND:
            monkey.play(300)
            monkey.let_go()

    through_frame_loop(player, script)
    assert monkey.sent >= ROUND and not player.app.shells
    return monkey


@pytest.mark.parametrize("seed", SEEDS)
def test_the_desktop_survives(launch, folder, seed):
    player = launch(size=(800, 600), welcome=True, services=threaded_services(folder / "home", seed))
    play_at_random(player, folder, seed, DesktopMonkey)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("shell", [PuzzleShell, LessonShell, ScreensaverShell, WindowedDemoShell])
def test_a_shell_survives(shell, folder, seed):
    services = threaded_services(folder, seed)
    play_at_random(Player.with_shell(lambda app: shell(app, Profile()), services, (800, 600)), folder, seed)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_kiosk_survives_and_stays_locked(folder, seed):
    visitor = Visitor(
        folder / "exhibit", 'pin = "2468135"', services=threaded_services(folder / "home", seed)
    )
    assert play_at_random(visitor, folder, seed).exits == 0


def test_a_soak(tmp_path):
    soak = Soak(tmp_path, services=threaded_services(tmp_path / "home"))
    through_frame_loop(soak, lambda: soak.run(SOAK_SECONDS, quiet=(20, 60), events=(150, 250)))
    assert not soak.errors and soak.seen["visits"] >= 1


def test_a_job_that_fails_unseen_fails_the_run_and_is_in_the_log(launch, tmp_path):
    player = launch(services=threaded_services(tmp_path))
    services = player.app.services

    def script():
        job = Job.call(services.executor("test"), int, "a bug")
        until(player, lambda: job.done)

    with pytest.raises(ValueError, match="a bug"):
        through_frame_loop(player, script)
    assert "Traceback" in (services.folders.logs / "gliderbox-errors.log").read_text()
