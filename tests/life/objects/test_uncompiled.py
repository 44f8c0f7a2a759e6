"""Identify and the census as plain Python, held to the compiled kernels."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import game
from game.common.geometry import Area
from game.life.compiling.loading import forced
from game.life.objects import kernels
from game.life.objects.cell_list import live_cells
from game.life.objects.census import find_objects
from game.life.objects.effort import EffortMeter
from game.life.objects.sparse import SparseStepper
from game.life.rules import LIFE
from game.life.world import World
from game.play import library
from game.play.jobs import InlineExecutor
from game.play.spotting.survey import survey
from game.play.spotting.tracker import ObjectTracker
from tests.support.explaining import world_with
from tests.support.objects import GROUPS, assemble, bundled_rows, period_of
from tests.support.sessions import DeferredExecutor

RULES = ["B3/S23", "B36/S23", "B2/S", "B3/S2-i34q", "B1/S1"]
SEEDS = st.integers(0, 1 << 30)


def both_ways(work):
    with forced("numpy"):
        plain = work()
    return plain, work()


def described(found):
    return [(each.apgcode, each.top, each.left, each.dx, each.dy, each.cells.tolist()) for each in found]


@settings(max_examples=15)
@given(SEEDS, st.sampled_from(RULES), st.booleans(), st.sampled_from([0, 5, 200]))
def test_a_soup_has_the_same_objects(seed, rule, wrap, generation):
    random = np.random.default_rng(seed)
    board = game.evolve(random.random(random.integers(1, 24, 2)) < 0.35, generation, rule, wrap)
    plain, compiled = both_ways(lambda: described(find_objects(board, rule, wrap, effort=4000)))
    assert plain == compiled


@settings(max_examples=3)
@given(SEEDS)
def test_named_objects_are_counted_rightly(seed):
    rows = [row for row in bundled_rows() if row["apgcode"][1] != "q" and period_of(row["apgcode"]) <= 2]
    rows = [row for row in rows if len(row["apgcode"]) < 24 or row["name"] in GROUPS]
    board, counts = assemble(rows, 48, 10, 3, np.random.default_rng(seed))
    assert both_ways(lambda: game.census(board)) == (counts, counts)


@settings(max_examples=25)
@given(SEEDS, st.sampled_from([*RULES, "B026/S1"]))
def test_a_small_pattern_has_the_same_identity(seed, rule):
    cells = np.random.default_rng(seed).random((4, 5)) < 0.5
    plain, compiled = both_ways(lambda: game.identify(cells, rule, max_generations=70))
    assert plain == compiled


def test_a_slice_ends_at_the_same_tick():
    cells = live_cells(np.tile(np.pad(library.find("blinker").cells, 2), (50, 50)))
    plain, compiled = both_ways(lambda: SparseStepper(LIFE, EffortMeter()).run_slice(cells, 10_000))
    assert 1 < len(plain[1]) == len(compiled[1]) < 10_000
    assert np.array_equal(plain[0], compiled[0])


@pytest.mark.parametrize("wrap", [False, True])
def test_pausing_within_a_generation_changes_nothing(monkeypatch, wrap):
    board = game.evolve(np.random.default_rng(3).random((90, 90)) < 0.4, 150, wrap=wrap)
    whole = described(find_objects(board, wrap=wrap, effort=100_000))
    monkeypatch.setattr(kernels, "SLICE", 97)
    assert described(find_objects(board, wrap=wrap, effort=100_000)) == whole


def test_a_brief_survey_names_a_gun_its_gliders_and_a_block():
    world = world_with(("gosper-glider-gun", 5, 5), ("block", 50, 5), size=(80, 100)).advance(100)
    plain, compiled = both_ways(lambda: survey(world, Area(0, 0, 80, 100), {}, lambda share: None))
    assert (plain.brief, compiled.brief) == (True, False)
    names = [sorted((each.name, each.top, each.left) for each in seen.objects) for seen in (plain, compiled)]
    assert names[0] == names[1]
    assert {name for name, *_ in names[0]} == {"Gosper glider gun", "Glider", "Block"}


def test_a_brief_survey_is_made_again_once_the_kernels_are_ready():
    kernels.KERNELS.load()
    tracker, world = ObjectTracker(InlineExecutor()), World(np.pad(np.ones((2, 2)), 4))
    with forced("numpy"):
        tracker.update(world, Area(0, 0, 10, 10), 0, None)
    assert tracker.survey.brief
    tracker.update(world, Area(0, 0, 10, 10), 5, None)
    assert not tracker.survey.brief


def test_a_drawing_does_not_wait_for_the_rest_after_a_brief_survey():
    worker, view = DeferredExecutor(), (0, 0, 44, 64)
    tracker, first, drawn = ObjectTracker(worker), world_with(("tub", 9, 9)), world_with(("block", 9, 9))
    with forced("numpy"):
        for world, now in ((first, 0), (drawn, 1)):
            tracker.forget()
            tracker.update(world, Area(*view), now, None)
            worker.run()
            tracker.update(world, Area(*view), now + 0.5, None)
    assert [each.name for each in tracker.survey.objects] == ["Block"]


def test_identifying_a_glider_does_not_import_numba():
    script = "import sys, game.cli; game.cli.main(['identify', 'glider']); print('numba' in sys.modules)"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.splitlines()[1:] == ["xq4_153", "False"]
