"""The forecast of a set of shots, the fates of its targets, and the pace of a replay."""

from dataclasses import replace

import numpy as np

from game.common.geometry import live_bounds
from game.play.puzzles.convoy.audit import random_attempts
from game.play.puzzles.convoy.fates import replay_with_fates
from game.play.puzzles.convoy.forecast import forecast
from game.play.puzzles.convoy.level import Shot
from game.play.puzzles.convoy.packed_level import Ending, shots_from
from game.play.puzzles.convoy.referee import judge, replay
from game.play.puzzles.kinds import find_level
from game.play.puzzles.playhead import Playhead
from game.play.puzzles.shapes import Heading
from tests.support.puzzles import inside, plain_life
from tests.support.sessions import Clock

FIRST = find_level("first-contact")


def test_a_full_forecast_is_what_then_happens():
    level = find_level("two-abreast")
    for attempt in random_attempts(level, 2, 20):
        shot, ghost = shots_from(attempt)
        assert forecast(level, [shot], ghost).verdict == judge(level, [shot, ghost])


def test_the_remains_and_the_blast_are_those_of_plain_life():
    shot = Shot(26, 20, Heading.NORTH_EAST)
    seen = forecast(FIRST, [shot])
    fields = [inside(board, 50) > 0 for board in plain_life(FIRST, [shot], 50, 50)]
    assert np.array_equal(seen.remains, fields[-1])
    assert seen.blast.any() and not (seen.blast & ~np.any(fields[46:], axis=0)).any()


def test_a_miss_shows_the_ship_as_the_glider_crosses_its_line():
    seen = forecast(FIRST, [], Shot(26, 29, Heading.NORTH_EAST))
    # The glider takes 60 generations to climb 15 rows, in which the ship goes 30 columns.
    assert live_bounds(seen.target_mask) == (9, 32, 4, 5)
    assert not seen.blast.any()


def test_an_illegal_ghost_changes_nothing():
    shot = Shot(26, 20, Heading.NORTH_EAST)
    seen = forecast(FIRST, [shot], replace(shot, column=21))
    assert (
        seen.verdict == judge(FIRST, [shot])
        and seen.aims[1].message == "Too close to another glider. Move them apart first."
    )


def test_time_running_out_on_a_quiet_field_is_explained():
    shots = [Shot(26, 24, Heading.NORTH_EAST)]
    hidden, plain = (replay(replace(FIRST, time_limit=limit), shots) for limit in (600, 100))
    assert hidden.verdict.ending is plain.verdict.ending is Ending.TIMEOUT
    assert hidden.reason == "Time ran out: debris is still churning just outside the field."
    assert plain.reason.startswith("Time ran out: the board had not settled")


def test_a_long_replay_hurries_until_the_player_sets_the_speed():
    playhead = Playhead(Clock())
    playhead.seek(320)
    assert playhead.speed == 80
    playhead.change_speed(-1)
    playhead.seek(900)
    assert playhead.speed == 40


def test_the_playhead_keeps_time_drops_a_stall_and_stops_at_the_end():
    clock, seen = Clock(), []
    playhead = Playhead(clock)
    playhead.play()
    for seconds in (0.125, 0.125, 60, 0.25):
        clock.now += seconds
        playhead.tick(12)
        seen.append(playhead.generation)
    assert seen == [2, 5, 10, 12] and not playhead.running


def test_a_structure_that_is_saved_is_not_shown_as_hit():
    level = find_level("last-stand")
    seen = forecast(level, level.solutions[0])
    assert not any(
        mask[cell] for mask in (seen.blast, seen.remains, seen.target_mask) for cell in level.protected
    )


def test_a_ship_that_rams_a_pulsar_is_told_from_one_that_was_hit():
    level = find_level("bodyguard")
    _, fates = replay_with_fates(level, level.solutions[0][:1])
    hit, rammer = (fate.words for fate in fates if fate.name)
    assert hit.startswith("Ship 1: broke up at") and rammer.startswith("Ship 2: not hit, and crashed at")
