"""Editing leaves work that grows with the board, or with the number of templates, to the workers."""

import sys

import numpy as np
import pytest

import game
from game.life.board.packed_world import PackedCells
from game.play.storage import templates
from game.ui.system import clipboard
from tests.ui.desktop.test_templates import HOOK, select_hook

SIDE = 1400


def settle(player, worker):
    for _ in range(8):
        worker.run()
        player.frames()


@pytest.fixture
def huge(launch_deferring, worker, tmp_path):
    """A player at a board too large to edit within a frame, with all of it selected."""
    cells = np.zeros((SIDE, SIDE), np.uint8)
    cells[0, :700] = cells[-1, -1] = cells[100:300, 100:300] = 1
    game.save(game.World(cells), tmp_path / "huge.rle")
    player = launch_deferring("engine", "ghosts")
    player.open(tmp_path / "huge.rle")
    settle(player, worker)
    player.press("Ctrl+A")
    return player


def test_turns_wait_for_the_worker_and_a_copy_waits_for_them(huge, worker):
    before = huge.world
    huge.press("R", "X", "Ctrl+C")
    assert huge.world is before
    settle(huge, worker)
    turned = np.rot90(before.cells, -1)[:, ::-1]
    assert np.array_equal(huge.world.cells, turned)
    assert np.array_equal(game.parse(clipboard.read()).cells, turned)


def test_a_held_key_queues_only_a_few_moves(huge, worker):
    huge.press(*"R" * 7)
    assert "catch up" in huge.context.notice
    before = huge.world.cells
    settle(huge, worker)
    assert np.array_equal(huge.world.cells, before) and huge.context.session.undo_label == "Rotate"


def test_a_huge_template_is_shrunk_and_packed_by_workers(huge, worker, monkeypatch):
    before = huge.world.cells
    huge.press("Ctrl+X")
    settle(huge, worker)
    huge.press("Ctrl+V", "R")
    huge.move(huge.at(700, 700))
    x, y = huge.at(200, SIDE - 200)
    assert huge.screen()[y, x].max() < 100
    settle(huge, worker)
    assert huge.screen()[y, x].max() > 150
    with monkeypatch.context() as patch:
        patch.setattr(PackedCells, "of", lambda *_, **__: pytest.fail("the frame loop packed it"))
        huge.click_cells((700, 700))
    settle(huge, worker)
    assert np.array_equal(huge.world.cells, np.rot90(before, -1))


def test_the_patterns_tab_works_while_templates_are_read(launch_deferring, worker):
    player = launch_deferring("templates")
    templates.Templates(player.app.services.folders).save("Mine", np.ones((2, 2), np.uint8))
    player.press("Ctrl+2", "Enter")
    patterns = player.control("Patterns list")
    assert patterns.items()[0].name == "Glider" and "All patterns (reading…)" in player.texts()
    settle(player, worker)
    assert [patterns.items()[index].name for index in (0, patterns.place.chosen)] == ["Mine", "Glider"]


def test_a_running_board_holds_still_for_a_slow_cut(launch_deferring, worker):
    player = launch_deferring("files")
    select_hook(player)
    player.press("Space", "Ctrl+X")
    generation = player.world.generation
    player.wait(1)
    assert player.world.generation == generation
    settle(player, worker)
    player.wait(1)
    assert player.world.generation > generation and player.alive() == set()


def test_a_cut_too_large_for_the_clipboard_is_kept_until_the_next_copy(player, monkeypatch):
    monkeypatch.setattr(clipboard, "MOST_BYTES", 30)
    clipboard.write("x = 1, y = 1\no!")
    select_hook(player)
    player.press("Ctrl+X")
    assert (player.dialog.title, player.alive()) == ("Copied for this window only", set())
    player.press("Enter", "Ctrl+V")
    player.click_cells((6, 6))
    assert player.alive() == set(HOOK)
    clipboard.write("x = 2, y = 1\n2o!")
    player.press("Ctrl+V")
    assert player.desktop.editing.stamp.shape.cells.tolist() == [[1, 1]]


_COPY_THE_MOST = """
from game.ui.system import clipboard, window
window.Window()
clipboard.write("o" * clipboard.MOST_BYTES)
try:
    clipboard.write("é" * (clipboard.MOST_BYTES - 1))
except clipboard.ClipboardError:
    print(len(clipboard.read()))
"""


def test_x11_takes_the_longest_copy_and_is_never_sent_a_longer_one(x11):
    assert x11.run(sys.executable, "-c", _COPY_THE_MOST).split()[-1] == str(clipboard.MOST_BYTES)
