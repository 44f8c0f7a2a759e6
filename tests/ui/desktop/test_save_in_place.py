"""Save, the title's mark for unsaved changes, and editing the notes."""

import gzip
import os
import shutil
import zipfile
from dataclasses import replace

import pytest

import game
from game.play import library
from game.play.storage import own_files
from game.ui.toolkit.file_picker import SavePicker
from tests.support.desktop_session import eventually
from tests.support.player import fake_services
from tests.support.pseudo_language import PSEUDO, checking_text
from tests.support.storage import move_home

BLINKER = "x = 3, y = 1, rule = B3/S23:P20,20\n3o!\n"


def title(player):
    return player.app.shell.title.removesuffix(" – Gliderbox")


def opened(player, path, text=BLINKER):
    path.write_text(text)
    player.open(path)
    return path


def test_save_writes_the_open_file_and_the_title_marks_what_it_lacks(player, tmp_path):
    path = opened(player, tmp_path / "a.rle")
    player.click("Step")
    assert title(player) == "a.rle"
    player.click_cells((1, 1))
    assert title(player) == "*a.rle"
    player.press("Ctrl+Z")
    assert title(player) == "a.rle"
    for population in (4, 5):
        player.click_cells((2, population))
        assert title(player) == "*a.rle"
        player.press("Ctrl+S")
        assert (player.dialog, title(player), game.load(path).cells.sum()) == (None, "a.rle", population)
    player.press("Ctrl+Z")
    assert title(player) == "*a.rle"


def test_a_first_save_asks_for_a_name_and_the_format_is_remembered(launch, tmp_path):
    player = launch()
    player.click_cells((1, 1))
    assert title(player) == "*Untitled"
    player.press("Ctrl+S")
    assert any("need RLE" in text for text in player.texts())
    player.type(str(tmp_path / "first"))
    player.press("Enter")
    assert title(player) == "first.lif"
    player.save_as(tmp_path / "second.rle")
    player.leave()
    player = launch()
    player.save_as(tmp_path / "third")
    assert title(player) == "third.rle"


@pytest.mark.parametrize("change", [lambda path: path.write_text("o!"), lambda path: path.unlink()])
def test_save_asks_if_the_file_has_changed(player, tmp_path, change):
    path = opened(player, tmp_path / "a.rle")
    change(path)
    player.press("Ctrl+S")
    assert player.dialog.title == "The file has changed"
    assert not path.exists() or path.read_text() == "o!"
    player.click("Save anyway")
    assert game.load(path).cells.sum() == 3


def test_save_asks_if_the_format_cannot_hold_the_board(player, tmp_path):
    for name in ("a.lif", "b.lif"):
        path = opened(player, tmp_path / name, "1 1\n")
        player.enter("Rule", "B36/S23")
        player.click_cells((5, 5))
        player.press("Ctrl+S")
        assert "B36/S23" in player.dialog.words and path.read_text() == "1 1\n"
        player.click("Save anyway")
        player.press("Ctrl+S")
        assert player.dialog is None and game.load(path).cells.sum() == 2


def test_save_never_writes_over_a_file_that_is_not_ours_to_write(player, tmp_path, monkeypatch):
    texts = {
        "old.lif": "#Life 1.05\n#P 0 0\n***\n",
        "new.lif": "#Life 1.06\n0 0\n1 0\n",
        "mcell.rle": "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L 3A\n",
        "grid.cells": "0,1,0\n0,1,0\n0,1,0\n",
        "list.lif": "[[1, 2], [3, 4]]",
        "partly.lif": "1 1\n9000 9000\n",
        "Patterns/gollys.rle": BLINKER,
    }
    (tmp_path / "Patterns").mkdir()
    monkeypatch.setattr(own_files, "golly_collection", lambda: tmp_path / "Patterns")
    monkeypatch.setattr(own_files, "ASSETS", tmp_path / "assets")
    move_home(monkeypatch, tmp_path)
    (tmp_path / "assets").mkdir()
    shutil.copy(library.find("glider").path, tmp_path / "assets/glider.rle")
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    for name in ("packed.rle", "packed.rle.gz"):
        (tmp_path / name).write_bytes(gzip.compress(BLINKER.encode()))
    with zipfile.ZipFile(tmp_path / "zipped.rle", "w") as archive:
        archive.writestr("a.rle", BLINKER)
    game.save(game.parse(BLINKER), tmp_path / "picture.png")
    others = ["packed.rle", "packed.rle.gz", "zipped.rle", "picture.png", "assets/glider.rle"]
    if os.name == "posix":  # Windows has no links for every user.
        (tmp_path / "link.rle").symlink_to(tmp_path / "Patterns/gollys.rle")
        others.append("link.rle")
    for name in (*texts, *others):
        before = (tmp_path / name).read_bytes()
        player.drop(tmp_path / name)
        player.press("Esc", "Ctrl+S")
        assert player.context.sandbox.document.path == tmp_path / name
        assert isinstance(player.dialog, SavePicker), name
        assert player.dialog.name != (tmp_path / name).name
        player.press("Esc")
        assert (tmp_path / name).read_bytes() == before


def test_edited_notes_are_unsaved_then_restored_then_saved(launch, tmp_path):
    player = launch()
    path = opened(player, tmp_path / "a.rle", "#N Old\n#C Wrong\n#C Kept\n" + BLINKER)
    player.click("File", "Pattern notes", "Edit")
    player.type("<b>New")
    player.press("Tab")
    player.type("Me")
    player.press("Up", "Up")
    player.click("Remove line")
    player.type(" too")
    player.press("Enter")
    player.type("Added")
    player.click("OK")
    assert title(player) == "*a.rle"
    player.leave()
    player = launch()
    assert title(player) == "*a.rle"
    player.press("Ctrl+S")
    saved = game.load(path)
    assert (saved.name, saved.author, saved.comments) == ("<b>New", "Me", ("Kept too", "Added"))
    assert title(player) == "a.rle"


def test_the_notes_and_the_question_in_a_longer_language(launch, tmp_path):
    player = launch(size=(800, 600), services=replace(fake_services(tmp_path), language=PSEUDO))
    (path := tmp_path / "7.rle").write_text(BLINKER)
    player.drop(path)
    path.unlink()
    with checking_text("Conway's Life", r"7\.rle"):
        for command, heading in (("file.notes", "Pattern notes"), ("file.save", "The file has changed")):
            player.context.commands[command].run()
            player.frames()
            assert player.dialog.title == heading
            player.press("Esc")


def test_save_in_a_real_window(x11, tmp_path):
    (path := tmp_path / "a.rle").write_text(BLINKER)
    window = x11.launch(path)
    eventually(lambda: window.title.startswith("a.rle"), "the file")
    window.press("ctrl+a", "Delete")
    eventually(lambda: window.title.startswith("*a.rle"), "the mark")
    window.press("ctrl+s")
    eventually(lambda: window.title.startswith("a.rle"), "the save")
    assert not game.load(path).cells.any()
