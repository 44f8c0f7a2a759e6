"""File > My drawings."""

import os

import numpy as np
import pytest

from game import World
from game.play.storage.drawings import DrawingFolder
from game.play.storage.folders import Folders
from game.ui.desktop.features import gallery

NOON = 1_772_366_400


@pytest.fixture
def folder(tmp_path):
    return DrawingFolder(Folders.under(tmp_path / "home").data / "drawings")


def keep(folder, label, minute=0, rule="B3/S23", generation=0):
    cells = np.zeros((20, 30), np.uint8)
    cells[3, 4:7] = cells[9, minute % 30] = 1
    world, when = World(cells, rule, True, generation=generation), NOON + 60 * minute
    folder.write(folder.new_path(when, label), world, label, "Me", (), when)
    return world


def labels(player):
    return [drawing.label for drawing in player.control("Drawings").items()]


def tile(player, index):
    grid = player.control("Drawings")
    return grid.rect_of(index).move(grid.rect.topleft)


@pytest.mark.parametrize("rule", ["B36/S23", "W30"])
def test_a_drawing_opens_exactly_by_the_keyboard(player, folder, rule):
    older = keep(folder, "Older", 0, rule, generation=9)
    keep(folder, "Newer", 1)
    player.press("Alt+F", "D")
    assert labels(player) == ["Newer", "Older"]
    player.press("Right", "Enter")
    assert (player.dialog, player.world) == (None, older)
    document = player.context.sandbox.document
    assert (document.title, document.author, document.path) == ("Older", "Me", None)


def test_rename_delete_and_open_by_the_mouse(player, folder):
    worlds = [keep(folder, label, minute) for minute, label in enumerate("abc")]
    player.click("File", "My drawings")
    player.drag(tile(player, 1).center)
    player.click("Rename")
    player.type("<b>/&")
    player.click("Rename")
    assert labels(player) == [each.label for each in folder.list()] == ["c", "<b>/&", "a"]
    player.click("Delete", "Cancel")
    assert len(folder.list()) == 3
    player.click("Delete", "Delete")
    assert labels(player) == [each.label for each in folder.list()] == ["c", "a"]
    player.drag(tile(player, 0).center)
    player.drag(tile(player, 0).center)
    assert player.world == worlds[2]


def test_deleting_the_last_drawing_leaves_nothing_to_act_on(player, folder):
    keep(folder, "Only")
    player.press("Alt+F", "D", "Delete", "Enter", "Delete", "F2", "Enter")
    assert (player.dialog.title, labels(player), folder.list()) == ("My drawings", [], [])


def test_a_damaged_drawing_harms_nothing(player, folder):
    keep(folder, "Good")
    (folder.path / "bad.rle").write_bytes(b"\0\1\2")
    before = player.world
    player.press("Alt+F", "D")
    assert labels(player) == ["bad", "Good"]
    player.press("Enter")
    assert (player.dialog.title, player.world) == ("Could not open bad", before)


def test_a_large_folder_is_pointed_out(player, folder):
    keep(folder, "Small")
    player.press("Alt+F", "D")
    assert "1 drawing, 1 kB" in player.texts()
    player.press("Esc")
    (folder.path / "huge.rle").touch()
    os.truncate(folder.path / "huge.rle", 501_000_000)
    player.press("Alt+F", "D")
    assert any("2 drawings, 501 MB. That is over 500 MB" in text for text in player.texts())


def test_only_the_drawings_in_view_are_read_and_never_by_the_frame_loop(
    launch_deferring, worker, folder, monkeypatch
):
    keep(folder, "First")
    text = folder.list()[0].path.read_bytes()
    for number in range(500):
        (folder.path / f"{number}.rle").write_bytes(text)
    read, load = [], gallery.load_any
    monkeypatch.setattr(gallery, "load_any", lambda path, report: read.append(path) or load(path))
    player = launch_deferring("drawing thumbnails")
    player.press("Alt+F", "D", "PgDn", "PgDn", "PgDn", "End")
    player.frames(2)
    blank = player.screen()
    assert read == []
    worker.run()
    player.frames(2)
    assert 0 < len(read) <= 20 and set(read) <= {each.path for each in folder.list()[-20:]}
    assert (player.screen() != blank).any()


def test_what_was_just_drawn_and_cleared_can_be_got_back(player):
    player.click_cells((4, 4), (4, 5))
    player.press("Alt+E", "C", "Alt+F", "D", "Enter")
    assert player.alive() == {(4, 4), (4, 5)}
