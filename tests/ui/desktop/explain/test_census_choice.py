"""Visiting a census row's objects, what Identify says of a gun, and the field guide's rarity."""

import pytest

import game
from game.common.geometry import Area
from game.life.plane.plane import Plane
from game.play import library
from game.play.spotting import rarity
from game.ui.system import clipboard
from tests.support.explaining import load


@pytest.fixture
def copied(monkeypatch):
    texts = []
    monkeypatch.setattr(clipboard, "write", texts.append)
    return texts


def choose_first_row(player):
    player.press("Ctrl+3")
    player.wait(1.5)
    assert not player.control("Next").usable()
    rows = player.control("Census list")
    player.drag(rows.rect_of(0).move(rows.rect.topleft).center)


def visit(player, label):
    player.click(label)
    return player.desktop.editing.selection.area


def test_a_census_row_visits_selects_and_copies_its_objects(player, copied):
    load(player, ("loaf", 30, 10), ("loaf", 10, 10), ("pond", 20, 40))
    choose_first_row(player)
    assert "xs7_2596" in player.texts()
    visited = [visit(player, label) for label in ("Previous", "Next", "Next")]
    assert visited == [Area(30, 10, 4, 4), Area(10, 10, 4, 4), Area(30, 10, 4, 4)]
    assert player.context.notice == "Loaf: 2 of 2"
    player.click("Copy apgcode", "Copy RLE")
    player.press("Ctrl+C")
    assert [copied[0], *(game.identify(game.parse(text)).apgcode for text in copied[1:])] == ["xs7_2596"] * 3
    player.press("Delete")
    assert visit(player, "Next") == Area(10, 10, 4, 4) and player.context.notice == "Loaf: 1 of 1"


def test_a_census_row_finds_a_glider_however_far_it_has_flown(player):
    far = Plane(library.find("glider").cells).advance(4 * 10**20)
    player.context.replace_board(far, "Open")
    choose_first_row(player)
    area = visit(player, "Next")
    assert area == far.bounds and area & player.camera.in_view() == area


def test_identify_gives_a_guns_period_and_output(player):
    load(player, ("gosper-glider-gun", 5, 5))
    player.press("I")
    assert {"Gun", "30", "In each period it emits 1 × Glider."} <= set(player.texts())


def test_the_guide_begins_with_what_is_common_and_suggests_the_next_find(player):
    player.press("Ctrl+F")
    first, second = player.dialog.entries[:2]
    assert {first.key, second.key} == {"block", "blinker"}
    assert {f"Next, run a random board and look for: {first.name}", "Common: about 1 object in 3."} <= set(
        player.texts()
    )
    assert rarity.next_to_find([first.key]) is second
    assert any(text.startswith(f"0 of {len(rarity.findable())} found") for text in player.texts())


def test_only_what_can_be_found_has_a_tier():
    keys = "glider", "toad", "pulsar", "copperhead", "acorn", "space-rake", "snark"
    entries = list(map(library.find, keys))
    assert list(map(rarity.tier, entries)) == ["Common", "Uncommon", "Rare", "Very rare", "", "", ""]
    assert [entry in rarity.findable() for entry in entries] == [True] * 4 + [False] * 3
