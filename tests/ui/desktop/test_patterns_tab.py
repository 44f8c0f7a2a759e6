"""The Patterns tab: how it opens, and the collections that it lists after the library."""

import zipfile

import pytest

from game.play.storage.pattern_collections import CollectedFile
from game.play.storage.profile import load_profile
from game.ui.toolkit.layer import Layer
from tests.support.patterns import GLIDER_RLE


@pytest.fixture
def golly(tmp_path, monkeypatch):
    folder = tmp_path / "golly" / "Patterns"
    (folder / "Guns").mkdir(parents=True)
    (folder / "Guns" / "far-apart.rle").write_text("x = 0, y = 0\n3o999999b3o!")
    (folder / "Guns" / "damaged.rle").write_text("x = 1, y = 1\n?!")
    (folder / "script.lua").write_text("")
    monkeypatch.setattr("game.ui.desktop.panels.pattern_collections.golly_collection", lambda: folder)


def listed(player):
    return player.control("Patterns list").items()


def load(player, index):
    player.control("Patterns list").choose(index)
    player.click("Load")


def test_gollys_collection_is_listed_apart_and_found_by_a_search(golly, player):
    player.press("Ctrl+2")
    assert not any(isinstance(item, CollectedFile) for item in listed(player))
    player.click("Previous kind")
    assert [item.name for item in listed(player)] == ["damaged", "far-apart"]
    assert "Golly's collection (2)" in player.texts()
    load(player, 1)
    assert (player.world.edges, player.world.bounds.width) == ("none", 1_000_005)
    load(player, 0)
    assert "Could not open damaged.rle" in player.texts()
    player.press("Escape")
    player.click("Next kind")
    player.enter("Search", "far-apart")
    assert [item.name for item in listed(player)] == ["far-apart"]


def add(player, path):
    player.click("Collections")
    player.type(str(path))
    player.press("Enter")


def test_a_folder_or_zip_is_added_kept_and_removed(golly, player, tmp_path):
    with zipfile.ZipFile(tmp_path / "ships.zip", "w") as archive:
        archive.writestr("small/glider.rle", GLIDER_RLE)
        archive.writestr("row.rle", "3o!")
    player.press("Ctrl+2")
    add(player, tmp_path / "golly" / "Patterns" / "Guns")
    player.press("Enter")
    assert "Guns (2)" in player.texts()
    player.click("Collections", "Remove")
    add(player, tmp_path / "ships.zip")
    load(player, 1)
    assert player.world.population == 5
    player.leave()
    assert load_profile(player.context.services.folders).collections == [str(tmp_path / "ships.zip")]


def test_a_file_that_is_no_collection_is_refused(golly, player, tmp_path):
    player.press("Ctrl+2")
    add(player, tmp_path / "golly" / "Patterns" / "script.lua")
    assert "Could not add script.lua" in player.texts()
    assert player.context.profile.collections == []


def test_the_tab_is_built_once_and_its_library_read_by_a_job(launch_deferring, worker, monkeypatch):
    player, builds, rebuild = launch_deferring("files"), [], Layer.rebuild
    monkeypatch.setattr(Layer, "rebuild", lambda layer: (builds.append(layer), rebuild(layer)))
    player.press("Ctrl+2")
    player.type("to")
    player.wait(1)
    player.type("ad")
    assert (builds, len(worker.calls)) == ([], 1)
    worker.run()
    player.frames(2)
    assert len(builds) == 1 and player.control("Search").text == "toad"
