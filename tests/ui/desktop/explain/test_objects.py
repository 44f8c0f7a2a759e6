"""Identify, the Census tab and the field guide."""

import numpy as np
import pygame
import pytest

from game.play import library
from game.ui.desktop.explain import census_tab
from game.ui.desktop.explain.census_tab import CensusTab
from game.ui.system import clipboard
from tests.support.explaining import feature, load
from tests.support.storage import install_sample

# A row of four becomes a beehive, and a corner of three a block.
SEEDS = (([[1, 1, 1, 1]], 10, 10), ([[1, 1], [1, 0]], 30, 40))


def test_identify_gives_the_facts_of_the_selection(player, monkeypatch):
    load(player, (library.find("glider").cells[::-1], 5, 5), ("block", 30, 30))
    player.press("S")
    player.drag_cells((2, 2), (12, 12))
    player.click("View", "Identify")
    facts = {"Glider", "Spaceship", "4", "1 right and 1 up", "c/4 diagonal", "xq4_153"}
    assert facts <= set(player.texts())
    copied = []
    monkeypatch.setattr(clipboard, "write", copied.append)
    player.press("A")
    assert (copied, player.dialog) == (["xq4_153"], None)
    player.press("I", "G")
    assert player.dialog.chosen.name == "Glider"


@pytest.mark.parametrize(
    ("placed", "rule", "title", "words"),
    [
        ((), "B3/S23", "Nothing here", "Empty: there are no live cells."),
        ((("diehard", 9, 9),), "B3/S23", "Diehard", "Dies at generation 130."),
        (SEEDS[:1], "B3/S23", "It settles", "Settles at generation 2 into Beehive (still life, 6 cells)."),
        ((("glider", 9, 9),), "B36/S23", "An unnamed spaceship", "c/4 diagonal"),
        ((("glider", 9, 9),), "Cyclic3", "Could not identify it", "has 3 states"),
    ],
)
def test_identify_is_honest_about_the_board(player, placed, rule, title, words):
    load(player, *placed, rule=rule)
    player.press("I")
    assert player.dialog.title == title and words in " ".join(player.texts())


def test_identify_can_be_cancelled(launch_deferring, worker):
    player = launch_deferring("files")
    load(player, ("acorn", 9, 9))
    player.press("I")
    player.wait(0.5)
    assert player.dialog.title == "Identifying the board"
    player.press("Esc")
    worker.run()
    player.frames(2)
    assert player.dialog is None


@pytest.fixture
def full_memory(monkeypatch):
    """Make the process count as too large already."""
    monkeypatch.setattr("game.play.spotting.memory.MOST_HELD", 0)
    monkeypatch.setattr("game.play.spotting.memory.LEAST_BLAMED", -500_000_000)


def test_a_census_is_refused_when_the_whole_window_grows_too_large(player, full_memory):
    load(player, ("block", 9, 9))
    player.press("Ctrl+3")
    player.wait(1)
    assert feature(player, CensusTab).census is None
    player.click("Count")
    assert player.dialog.title == "Could not take a census"
    assert "too much memory beside this board" in player.dialog.words


def test_identify_is_refused_when_the_whole_window_grows_too_large(player, full_memory):
    load(player, ("block", 9, 9))
    player.press("I")
    assert "too much memory beside this board" in player.dialog.words


def counted(player):
    return [(row.name, row.count) for row in player.control("Census list").items()]


def test_the_census_counts_and_follows_the_board(player):
    load(player, ("traffic-light", 2, 2), ("bi-block", 30, 5), ("pulsar", 2, 40), ("r-pentomino", 35, 45))
    player.press("Ctrl+3")
    player.wait(1)
    assert counted(player) == [("Blinker", 4), ("Block", 2), ("Pulsar", 1)]
    assert {"7 objects", "3 kinds at generation 0\n1 region in turmoil"} <= set(player.texts())
    assert feature(player, CensusTab).census.thorough
    load(player, *SEEDS)
    player.press("Space")
    player.wait(1.5)
    assert counted(player) == [("Beehive", 1), ("Block", 1)]


def test_a_census_row_rings_its_objects_and_can_be_used(player):
    load(player, ("loaf", 10, 10), ("loaf", 30, 10), ("pond", 20, 40))
    player.press("L", "Ctrl+3")
    player.wait(1)
    bare, rows = player.screen(), player.control("Census list")
    first = rows.rect_of(0).move(rows.rect.topleft).center
    player.drag(first)
    changed = (player.screen() != bare).any(axis=2)
    for cell, ringed in (((10, 10), True), ((30, 10), True), ((20, 40), False)):
        x, y = player.at(*cell)
        assert changed[y - 15 : y, x : x + 15].any() == ringed
    player.drag(first)
    assert player.context.view.tool.shape.name == "Loaf"


def test_a_full_board_is_counted_on_request_and_some_rules_not_at_all(player, monkeypatch):
    monkeypatch.setattr(census_tab, "MOST_UNASKED", 5)
    load(player, ("loaf", 10, 10))
    player.press("Ctrl+3")
    player.wait(1)
    assert "Not counted" in player.texts()
    player.click("Count")
    assert counted(player) == [("Loaf", 1)]
    player.click_cells((30, 30))
    assert counted(player) == []
    player.press("1")
    assert "No census" in player.texts() and not player.control("Count").usable()


def test_the_guide_by_keyboard_from_search_to_template(player):
    player.press("Ctrl+F")
    assert set(player.dialog.entries) == set(library.catalogue())
    player.type("no such thing")
    player.press("Enter")
    assert player.dialog.entries == []
    player.press("Ctrl+A")
    player.type("weight")
    player.press("Down")
    entry = player.dialog.chosen
    assert entry is not player.dialog.entries[0] and entry.sentence in player.texts()
    player.press("Enter")
    player.click_cells((20, 30))
    assert player.world.population == entry.population


def test_the_guides_thumbnails_move_unless_they_are_still_lifes(player):
    player.press("Ctrl+F")
    for category, moves in (("Oscillators", True), ("Still lifes", False)):
        player.click(category)
        before = player.control("Field guide list").image.copy().get_buffer().raw
        player.frames(1, 1 / 6)
        assert (player.control("Field guide list").image.get_buffer().raw != before) == moves


def found(player):
    player.press("Ctrl+F")
    player.click("Found")
    entries = [entry.name for entry in player.dialog.entries]
    player.press("Esc")
    return entries


def test_what_arises_is_found_once_and_remembered(launch):
    player = launch()
    load(player, *SEEDS, ("pond", 5, 50), ("glider", 20, 20))
    player.press("N", "N")
    player.wait(1)
    assert player.context.notice == "New in your field guide: Beehive and Block"
    player.leave()
    player = launch()
    load(player, *SEEDS)
    player.press("Space")
    player.wait(1)
    assert (player.context.notice, found(player)) == ("", ["Block", "Beehive"])


def test_what_is_drawn_placed_or_loaded_is_not_found(player):
    load(player, ("toad", 5, 50), wrap=True)
    player.press("Space")
    player.wait(1)
    player.drag_cells((30, 5), (30, 7))
    player.press("T")
    player.click_cells((40, 20))
    player.wait(4)
    player.press("B", "Ctrl+Z", "Ctrl+Y", "Space")
    player.wait(1)
    assert player.world.population == 6 + 3 + 5
    player.click("Edit", "Clear")
    player.press("N")
    player.wait(1)
    assert found(player) == []


def test_the_sample_record_opens_and_a_damaged_one_is_set_aside(launch, tmp_path):
    path = tmp_path / "home/data/found.toml"
    install_sample("found-v1.toml", path)
    player = launch()
    assert found(player) == ["Glider", "Traffic light", "Block"]
    player.leave()
    path.write_text("version = 1\nfound = 3\n")
    player = launch()
    assert "found.toml.damaged-1" in player.dialog.words
    player.press("Esc")
    assert found(player) == []


def test_the_census_says_no_objects_only_once_it_has_counted(player):
    def list_is_blank():
        rect = pygame.Rect(player.control("Census list").rect).inflate(-30, -30)
        return not np.ptp(player.screen()[rect.top : rect.bottom, rect.left : rect.right], axis=(0, 1)).any()

    player.press("Ctrl+3")
    player.wait(1)
    assert "0 objects" in player.texts() and not list_is_blank()
    player.press("1")
    player.wait(1)
    assert "No census" in player.texts() and list_is_blank()
