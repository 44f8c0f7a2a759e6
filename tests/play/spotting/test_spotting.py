"""Surveys of a view, following what they saw, and the record of what has been found."""

import random

import numpy as np
import pytest

from game.common.geometry import Area
from game.life.objects.census import census
from game.life.world import World
from game.play import library
from game.play.jobs import InlineExecutor
from game.play.spotting.finds import Finds
from game.play.spotting.survey import MOST_ALIVE, MOST_CELLS, survey
from game.play.spotting.template_match import CONSTELLATIONS
from game.play.spotting.thumbnail_loops import entry_loop
from game.play.spotting.tracker import ObjectTracker
from game.play.spotting.unedited_run import UneditedRun
from game.play.storage.folders import Folders
from tests.support.explaining import world_with
from tests.support.objects import turned
from tests.support.sessions import DeferredExecutor, soup
from tests.support.storage import fill_disk

REPEATING = [entry for entry in library.catalogue() if entry.apgcode or entry.kind == "gun"]


def look(world, area=None):
    return survey(world, Area(*area or world.extent), {}, lambda share: None)


def record(home, notices=None):
    return Finds(Folders.under(home), (notices if notices is not None else []).append, InlineExecutor())


def test_every_entry_is_seen_and_followed_but_not_found_where_it_was_placed(tmp_path):
    chance, found = random.Random(1), record(tmp_path)
    for entry in REPEATING:
        start = World(np.pad(turned(entry.cells, chance.randrange(8)), 90))
        world = start.advance(chance.randrange(50, 80))
        seen = look(world)
        (sighting,) = [each for each in seen.objects + seen.constellations if each.name == entry.name]
        assert sighting.is_in(world.advance(chance.randrange(60))), entry.name
        assert not sighting.is_in(world.replace(cells=np.roll(world.cells, 1, axis=0))), entry.name
        found.note(seen, UneditedRun(start))
        assert found.keys <= ({"glider"} if entry.kind == "gun" else set()), entry.name


def test_the_constellations_are_the_entries_that_a_census_splits():
    split = {
        entry.key for entry in REPEATING if entry.apgcode and census(np.pad(entry.cells, 40)).total() > 1
    }
    assert split == set(CONSTELLATIONS)


def test_a_piece_cut_off_by_the_view_is_not_taken_for_an_object():
    world = world_with(("twin-bees-shuttle", 100, 100), size=(200, 300))
    for right in range(60, 110, 3):
        assert all(each.is_in(world) for each in look(world, (0, 0, 200, right)).objects)


@pytest.mark.parametrize("density", [0.001, 0.4])
def test_a_survey_takes_on_only_so_much(density):
    world = World(np.random.default_rng(1).random((1500, 2000)) < density)
    top, left, height, width = look(world).area
    alive = np.count_nonzero(world.cells[top : top + height, left : left + width])
    assert 0.8 < max(height * width / MOST_CELLS, alive / MOST_ALIVE) <= 1


def test_the_tracker_works_only_when_something_has_changed():
    worker, world, view = DeferredExecutor(), soup(), (0, 0, 16, 16)
    tracker = ObjectTracker(worker)

    def jobs(world, view, start):
        count = 0
        for now in range(start, start + 20):
            tracker.update(world, Area(*view), now, None)
            count += len(worker.calls)
            worker.run()
        return count

    later = world.advance(1)
    assert [jobs(world, view, 0), jobs(world, view, 20), jobs(later, view, 40)] == [1, 0, 1]
    assert jobs(later, (0, 0, 8, 8), 60) == 1


def test_the_tracker_rests_longer_while_a_run_brings_nothing_new():
    def surveys(pointed_at):
        tracker, world, seen = ObjectTracker(InlineExecutor()), world_with(("blinker", 9, 9)), set()
        for tenth in range(200):
            world = world.advance(1)
            tracker.update(world, Area(0, 0, 44, 64), tenth / 10, pointed_at(tenth))
            seen.add(tracker.survey)
        return len(seen)

    assert 10 <= surveys(lambda tenth: (3, 3)) < 20 < 45 < surveys(lambda tenth: (3, tenth % 9))


def test_an_object_that_comes_and_goes_does_not_keep_the_tracker_busy():
    boards = [world_with(("block", 9, 9), *eater) for eater in ([("eater-1", 30, 30)], [])]
    tracker, seen = ObjectTracker(InlineExecutor()), set()
    for tenth in range(200):
        tracker.update(boards[len(seen) % 2].advance(tenth), Area(0, 0, 44, 64), tenth / 10, None)
        seen.add(tracker.survey)
    assert len(seen) < 15


def note_growth(found, key):
    start = world_with((key, 20, 30))
    return {entry.name for entry in found.note(look(start.advance(40)), UneditedRun(start)).result()}


def test_two_windows_keep_each_others_finds(tmp_path):
    one, other = record(tmp_path), record(tmp_path)
    assert note_growth(one, "t-tetromino") == {"Blinker", "Traffic light"}
    assert note_growth(other, "seven-cell-row") == {"Beehive", "Honey farm"}
    assert note_growth(one, "t-tetromino") == set()
    assert record(tmp_path).keys == {"blinker", "traffic-light", "beehive", "honey-farm"}


def test_finds_that_cannot_be_saved_last_for_the_visit(tmp_path, monkeypatch):
    notices = []
    found = record(tmp_path, notices)
    fill_disk(monkeypatch)
    assert note_growth(found, "t-tetromino") and note_growth(found, "seven-cell-row")
    assert len(found.keys) == 4 and len(notices) == 1 and "Could not save" in notices[0]


def test_every_entry_has_a_loop_that_moves_unless_it_is_still():
    for entry in library.catalogue():
        frames = entry_loop(entry)
        assert frames.any(axis=(1, 2)).all(), entry.name
        assert (frames != frames[0]).any() == (entry.kind != "still life"), entry.name


def test_an_entry_is_recognised_by_its_cells_in_any_orientation():
    acorn = library.find("acorn")
    assert {library.by_cells(turned(acorn.cells, way)) for way in range(8)} == {acorn}
    assert library.by_cells(np.ones((1, 2), np.uint8)) is None
