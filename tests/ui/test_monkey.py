"""Random events to each shell. GLIDERBOX_MONKEY_EVENTS sets how many each one gets."""

import os

import numpy as np
import pytest

from tests.support.monkey import Monkey, fence_in

EVENTS = int(os.environ.get("GLIDERBOX_MONKEY_EVENTS", 3000))
ROUND = min(EVENTS, 5000)
SEEDS = range(EVENTS // ROUND)
EVENTS_BETWEEN_CHECKS = 500


@pytest.fixture
def folder(tmp_path, monkeypatch):
    fence_in(monkeypatch, tmp_path.resolve())
    return tmp_path


def romp(player, folder, seed):
    monkey = Monkey(player, folder, seed)
    while monkey.sent < ROUND:
        monkey.play(EVENTS_BETWEEN_CHECKS)
        monkey.let_go()
        yield monkey


def return_to_desktop(player, monkey):
    for _ in range(6):
        if player.app.shell is not player.desktop or player.gui.covered or player.table.view.gesture:
            monkey.escape()
    assert player.app.shell is player.desktop
    assert not (player.gui.covered or player.table.view.gesture or player.table.session.held)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_desktop_survives_and_undoes_everything(launch, folder, seed):
    player = launch(size=(800, 600), welcome=True)
    player.press("Space", "Ctrl+Z")
    first = player.table.sandbox.saved().worlds
    for monkey in romp(player, folder, seed):
        return_to_desktop(player, monkey)
    player.table.gui.top.focus(None)
    for game, world in first.items():
        player.table.sandbox.switch(game)
        session = player.table.session
        while session.undo_label is not None:
            session.undo()
            session.flush()
        assert (session.world.rule, session.world.wrap) == (world.rule, world.wrap)
        assert session.world.generation == 0 and np.array_equal(session.world.cells, world.cells)
