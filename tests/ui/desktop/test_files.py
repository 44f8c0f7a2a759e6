"""Opening, saving and exporting from the window."""

import os
from types import SimpleNamespace

import pytest
from PIL import Image

import game
from game.formats.streams import atomic
from game.ui.system import microsoft_windows
from tests.support.programs import not_on_windows
from tests.support.storage import move_home


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "files").mkdir()
    monkeypatch.chdir(tmp_path / "files")
    return tmp_path / "files"


def written(folder, name, text):
    (folder / name).write_text(text)
    return folder / name


def test_save_as_adds_lif_and_reopens_in_the_same_places(player, folder):
    player.click_cells((0, 0), (43, 63), (7, 9))
    player.press("Alt+F", "S")
    player.type("drawing")
    player.press("Enter")
    assert player.dialog is None
    assert (folder / "drawing.lif").read_text() == "1 1\n8 10\n44 64\n"
    assert player.app.window.native.title == "drawing.lif – Gliderbox"
    player.press("Alt+E", "S", "Alt+F", "O")
    player.type("drawing.lif")
    player.press("Enter")
    assert player.alive() == {(0, 0), (43, 63), (7, 9)}


def test_overwriting_needs_consent(player, folder):
    path = written(folder, "old.lif", "2 2\n")
    player.save_as("old")
    player.click("Cancel")
    assert path.read_text() == "2 2\n"
    player.press("Enter")
    player.click("Replace")
    assert path.read_text() == ""


def test_an_empty_file_is_an_empty_board(player, folder):
    player.click("Random")
    player.open(written(folder, "empty.lif", ""))
    assert (player.dialog, player.alive(), player.context.size) == (None, set(), (64, 44))


def test_one_dialog_lists_every_invalid_pair_and_offers_to_enlarge(player, folder):
    player.open(written(folder, "mixed.lif", "1 1\n0 4\n-2 3\n5 x\n2 2\n50 70\n"))
    assert player.alive() == {(0, 0), (1, 1)}
    assert [line.lower().split(":")[0] for line in player.dialog.details] == [
        "line 2",
        "line 3",
        "line 4",
        "line 6",
    ]
    assert len(player.gui.layers) == 2
    player.click("Enlarge the board to 70 × 50")
    assert player.alive() == {(0, 0), (1, 1), (49, 69)}


def test_100000_invalid_pairs_are_all_listed_and_spare_the_board(player, folder):
    player.click("Glider")
    before = player.world
    player.open(written(folder, "bad.lif", "0 0\n" * 100_000))
    assert len(player.dialog.details) == 100_000
    top = player.screen()
    player.press("End")
    assert (player.screen() != top).any()
    assert player.world is before


def test_a_dropped_rle_opens_whole_on_the_plane_and_stopped(player, folder):
    player.press("Space")
    player.drop(written(folder, "long.rle", "x = 300, y = 2\n300o$o!"))
    player.wait(1)
    assert (player.world.population, player.world.generation) == (301, 0)
    assert player.world.extent is None
    assert player.world.window(*player.camera.in_view()).sum() == 301


def test_rle_keeps_the_whole_board_and_its_notes(player, folder):
    player.open(
        written(
            folder, "in.rle", "#N A <i>name\n#O Someone\n#C Said so\nx = 3, y = 1, rule = B36/S23:T30,20\n3o!"
        )
    )
    player.click("Step", "File", "Pattern notes")
    assert (player.dialog.title, player.dialog.words) == ("A <i>name", "By Someone")
    player.press("Esc")
    player.save_as("out.rle")
    saved = game.load(folder / "out.rle")
    assert (saved.name, saved.author, saved.comments) == ("A <i>name", "Someone", ("Said so",))
    world = game.World.from_pattern(saved)
    assert (world.rule, world.wrap, world.generation) == ("B36/S23", True, 1)
    assert (world.cells == player.world.cells).all()


def test_a_new_game_drops_the_name_and_notes_of_the_file_before(player, folder):
    player.open(written(folder, "in.rle", "#N Old\nx = 3, y = 1\n3o!"))
    player.click("Random")
    assert player.app.window.native.title == "Gliderbox"
    assert not player.context.sandbox.document.has_notes


def test_a_loss_is_told_once_and_rle_is_offered(player, folder):
    player.click("Glider", "Wrap")
    player.save_as("a")
    assert "wrap" in player.dialog.words
    player.click("Save as RLE")
    player.save_as("b")
    player.click("Save anyway")
    player.save_as("c")
    assert sorted(os.listdir(folder)) == ["a.rle", "b.lif", "c.lif"]


def test_the_format_buttons_choose_the_suffix(player, folder):
    player.click("Glider", "File", "Save as", "Plaintext (.cells)", "Save")
    assert game.load(folder / "Glider.cells").cells.sum() == 5


def test_an_unsupported_rule_is_named_and_its_cells_offered(player, folder):
    player.open(written(folder, "hex.rle", "x = 3, y = 1, rule = B2o/S2m34H\n3o!"))
    assert "hexagonal" in player.dialog.words.lower()
    player.click("Open the cells")
    assert (player.world.population, player.world.rule) == (3, "B3/S23")


def test_a_failed_open_or_save_says_why_and_changes_nothing(player, folder):
    player.click("Glider")
    before = player.world
    (folder / "noise.rle").write_bytes(bytes(range(256)) * 4)
    player.open("noise.rle")
    assert player.dialog.title == "Could not open noise.rle"
    player.press("Enter")
    player.open("missing.rle")
    assert "No such file" in player.dialog.problem
    player.press("Esc")
    player.save_as("nowhere/x")
    assert "no folder" in player.dialog.problem
    player.press("Esc")
    player.save_as("x" * 300)
    assert "too long" in player.dialog.words
    assert player.world is before
    assert os.listdir(folder) == ["noise.rle"]


@not_on_windows("such names")
def test_the_picker_by_keyboard_with_odd_names_and_the_home_folder(player, folder, monkeypatch):
    move_home(monkeypatch, folder)
    (folder / "deep").mkdir()
    for name, text in ((b"a<img>\xff\n.lif", "3 4\n"), (b"b" * 200, "")):
        with open(os.fsencode(folder / "deep") + b"/" + name, "w") as file:
            file.write(text)
    player.press("Ctrl+O", "Alt+Up")
    assert player.dialog.folder == folder.parent
    player.type("~")
    player.press("Enter", "Down", "Enter", "Down", "Enter")
    assert player.alive() == {(2, 3)}
    player.click("File", "Recent")
    assert player.texts()[0].startswith("a<img>")


def test_the_top_of_a_drive_leads_to_the_other_drives(player, folder, monkeypatch):
    written(folder, "far.lif", "3 4\n")
    monkeypatch.setattr(microsoft_windows, "drives", lambda: [str(folder)])
    player.press("Ctrl+O")
    assert len(player.dialog.entries) == 1
    player.press(*["Alt+Up"] * len(folder.parents), "Down", "Enter", "Down", "Enter")
    assert player.alive() == {(2, 3)}


def test_the_picker_stays_open_after_a_name_that_windows_keeps(player, folder, monkeypatch):
    monkeypatch.setattr(atomic, "sys", SimpleNamespace(platform="win32"))
    player.save_as("nul")
    assert player.dialog.problem == "Windows keeps the name nul.lif for a device"
    assert not os.listdir(folder)


def test_an_unreadable_folder_is_reported(player, folder, monkeypatch):
    (folder / "locked").mkdir()
    player.press("Ctrl+O")

    def refuse(_path):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refuse)
        player.press("Down", "Enter")
    assert (player.dialog.problem, player.dialog.folder) == (
        "Cannot look inside locked: Permission denied.",
        folder,
    )


def test_exports_use_the_theme(player, folder):
    player.click("Glider", "Config", "Theme", "Black on white", "File", "Export", "PNG picture", "Save")
    colours = {colour for _, colour in Image.open(folder / "Glider.png").convert("RGB").getcolors()}
    assert {(0, 0, 0), (255, 255, 255)} <= colours
    player.press("Alt+F", "E", "G")
    player.type("7")
    player.press("Enter", "Enter")
    assert Image.open(folder / "Glider.gif").n_frames == 7


def test_a_cleared_board_remembers_where_it_is_then_saved(player, tmp_path):
    player.click("Glider")
    player.press("Alt+E", "C")
    player.save_as(tmp_path / "mine.rle")
    player.press("Ctrl+Shift+S")
    assert player.dialog.name == "mine.rle" and "mine.rle" in player.app.shell.title
