"""Random events to each shell. GLIDERBOX_MONKEY_EVENTS sets how many each one gets."""

import numpy as np
import pytest

from game.play.storage.profile import Profile
from game.ui.lesson.shell import LessonShell
from game.ui.puzzles.shell import PuzzleShell
from game.ui.show.shell import ScreensaverShell, WindowedDemoShell
from tests.support.desktop_monkey import return_to_desktop
from tests.support.monkey import Monkey, fence_in, rounds
from tests.support.player import Player, fake_services
from tests.support.visitor import Visitor

ROUND, SEEDS = rounds(2000, 5000)
EVENTS_BETWEEN_CHECKS = 500


@pytest.fixture
def folder(tmp_path, monkeypatch):
    fence_in(monkeypatch, tmp_path.resolve())
    return tmp_path


def play_at_random(player, folder, seed):
    monkey = Monkey(player, folder, seed)
    while monkey.sent < ROUND:
        monkey.play(EVENTS_BETWEEN_CHECKS)
        monkey.let_go()
        yield monkey


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("edges", ["Dead", "None"])
def test_the_desktop_survives_and_undoes_everything(launch, folder, edges, seed):
    player = launch(size=(800, 600), welcome=True)
    player.press("Space", "Ctrl+Z")
    first = player.context.sandbox.saved().worlds
    player.click("Config", "Edges", edges)
    for monkey in play_at_random(player, folder, seed):
        return_to_desktop(player, monkey)
    player.context.gui.top.focus(None)
    for game, world in first.items():
        player.context.sandbox.switch(game)
        session = player.context.session
        while session.undo_label is not None:
            session.undo()
            session.flush()
        assert (session.world.rule, session.world.wrap) == (world.rule, world.wrap)
        assert session.world.generation == 0 and np.array_equal(session.world.cells, world.cells)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("shell", [PuzzleShell, LessonShell, ScreensaverShell, WindowedDemoShell])
def test_a_shell_survives(shell, folder, seed):
    player = Player.with_shell(lambda app: shell(app, Profile()), fake_services(folder, seed), (800, 600))
    try:
        assert sum(1 for _ in play_at_random(player, folder, seed)) > 1
    finally:
        player.leave()


@pytest.mark.parametrize("seed", SEEDS)
def test_the_kiosk_survives_stays_locked_and_forgets(folder, seed):
    visitor = Visitor(folder / "exhibit", 'pin = "2468135"', services=fake_services(folder / "home", seed))
    try:
        played = False
        for monkey in play_at_random(visitor, folder, seed):
            played |= visitor.visitor_screen is not None
            assert monkey.exits == 0
        visitor.frames(80, 1)
        assert played and visitor.visitor_screen is None and not visitor.gui.covered
        assert visitor.app.shells == [visitor.kiosk]
        assert {path.name for path in (folder / "home").rglob("*") if path.is_file()} <= {"visits.toml"}
    finally:
        visitor.leave()
