"""The choices that the window offers for a zip, a photo, a spreadsheet, and pairs that count from zero."""

import zipfile

import numpy as np
from PIL import Image

from game.ui.system import clipboard


def test_pairs_from_zero_can_be_moved_onto_the_board_and_keep_their_rule(player, tmp_path):
    (tmp_path / "zero.txt").write_text("#R B36/S23\n0 0\n-1 2\n1 1\n")
    player.open(tmp_path / "zero.txt")
    assert player.alive() == {(0, 0)} and len(player.dialog.details) == 2
    player.click("Move them onto the board")
    assert player.alive() == {(1, 0), (0, 2), (2, 1)}
    assert player.world.rule == "B36/S23" and not player.dialog


def test_a_zip_of_several_patterns_offers_a_choice(player, tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("rows/three.rle", "3o!")
        archive.writestr("rows/five.rle", "5o!")
    player.open(tmp_path / "all.zip")
    assert player.dialog.members == ("rows/five.rle", "rows/three.rle")
    player.press("Down", "Enter")
    assert player.world.population == 3 and not player.dialog


def test_a_photo_opens_as_its_preview_shows(player, tmp_path):
    Image.radial_gradient("L").resize((400, 300)).save(tmp_path / "photo.jpg")
    before = player.world
    player.open(tmp_path / "photo.jpg")
    first = player.dialog.cells
    player.drag(player.along("Size", 0.3))
    assert player.dialog.cells.shape[1] < first.shape[1]
    share = player.dialog.cells.mean()
    player.drag(player.along("Threshold", 0.2))
    assert player.dialog.cells.mean() != share
    share = player.dialog.cells.mean()
    player.click("Dark parts are live")
    shown = player.dialog.cells
    assert np.isclose(shown.mean(), 1 - share) and player.world is before
    player.press("Enter")
    assert player.world.population == shown.sum() and not player.dialog


SHEET = "0,0,0,0,0,0\n0,0,0,0,0,0\n0,1,1,1,0,0\n0,0,0,0,0,0\n"
SHEET_LATER = "0,0,0,0,0,0\n0,0,1,0,0,0\n0,0,1,0,0,0\n0,0,1,0,0,0\n"


def test_a_spreadsheet_is_run_and_saved_back_in_its_own_frame(player, tmp_path):
    (tmp_path / "grid.csv").write_text(SHEET)
    player.open(tmp_path / "grid.csv")
    player.press("N", "Ctrl+S", "Enter")
    assert (tmp_path / "grid-2.csv").read_text() == SHEET_LATER
    assert (tmp_path / "grid.csv").read_text() == SHEET


def test_a_pasted_table_becomes_the_board_when_it_is_given_edges(player, tmp_path):
    clipboard.write(SHEET.replace(",", "\t"))
    player.press("Ctrl+Shift+V")
    player.click("Wrap")
    assert (player.context.size, player.alive()) == ((6, 4), {(2, 1), (2, 2), (2, 3)})
    player.press("N")
    player.save_as(tmp_path / "out.csv")
    player.click("Save anyway")
    assert (tmp_path / "out.csv").read_text() == SHEET_LATER
