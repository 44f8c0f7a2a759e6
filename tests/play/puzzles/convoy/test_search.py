"""The search for pars."""

import tracemalloc
from dataclasses import replace
from itertools import product

import pytest

from game.common.progress import Cancelled
from game.play.puzzles.convoy.level import Goal, Shot, Zone
from game.play.puzzles.convoy.packed_level import shots_from
from game.play.puzzles.convoy.referee import judge
from game.play.puzzles.convoy.search import distinct_shots, search
from game.play.puzzles.kinds import find_level, read_level
from game.play.puzzles.shapes import Heading
from tests.support.puzzles import largest_level_text, range_level

SMALL = range_level(goal=Goal.EMPTY, zones=(Zone(18, 28, 5, 6),), max_delay=15)


def every_shot(level):
    (zone,) = level.zones
    return [
        Shot(*each) for each in product(zone.rows, zone.columns, zone.headings, range(level.max_delay + 1))
    ]


def test_every_flight_is_tried_once():
    flights = [shot.cells(100) for shot in shots_from(distinct_shots(SMALL))]
    assert len(flights) == len(set(flights))
    assert set(flights) == {shot.cells(100) for shot in every_shot(SMALL)}


def test_one_glider_is_as_good_as_brute_force():
    verdicts = [judge(SMALL, [shot]) for shot in every_shot(SMALL)]
    best = min(verdict.generation for verdict in verdicts if verdict.won)
    found = search(SMALL)
    assert judge(SMALL, found.shots).generation == best
    assert found.par.gliders == 1 and best <= found.par.generations < best + 5


def test_more_gliders_are_used_only_when_needed():
    level, played = find_level("about-turn"), []
    found = search(level, effort=2000, progress=played.append)
    assert found.par.gliders == 2 and judge(level, found.shots).won
    assert sum(played) >= 2000
    assert search(replace(level, budget=1), effort=2000) is None


def test_a_level_that_cannot_be_won_has_no_finding():
    assert search(range_level(zones=(Zone(20, 10, 5, 5, (Heading.SOUTH_EAST,)),))) is None


def test_a_search_can_be_cancelled_among_the_games_of_one_attempt():
    level, played = range_level(time_limit=2000, max_delay=100), []

    def stop(games):
        played.append(games)
        if games:
            raise Cancelled

    with pytest.raises(Cancelled):
        search(level, progress=stop)
    assert 0 < sum(played) < 100


def test_the_shots_of_the_largest_level_are_listed_in_little_memory(tmp_path):
    (tmp_path / "largest.toml").write_text(largest_level_text())
    level = read_level(tmp_path / "largest.toml")
    tracemalloc.start()
    try:
        shots = distinct_shots(level)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert len(shots) > 800_000 and peak < 3 * shots.nbytes
