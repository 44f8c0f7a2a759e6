"""What the player is told while aiming."""

from dataclasses import replace

import numpy as np

from game.play.puzzles.convoy.aiming import Aimer, FlightLine, Target, convoy_lines
from game.play.puzzles.convoy.level import Ship, Shot
from game.play.puzzles.convoy.packed_level import Ending, shots_from
from game.play.puzzles.convoy.referee import judge, record_game
from game.play.puzzles.convoy.search import distinct_shots
from game.play.puzzles.kinds import find_level
from game.play.puzzles.shapes import DIAGONALS, Heading
from tests.support.puzzles import block, range_level

NE, SE, SW, NW = DIAGONALS
HIT = Shot(22, 36, NW, 4)


def test_the_line_of_flight_runs_to_the_edge():
    assert Aimer(range_level()).aim(Shot(24, 20, NW)).line == FlightLine((24, 20), (4, 0), NW)


def test_a_ships_line_is_the_middle_of_its_lane_in_every_phase():
    for phase in range(4):
        level = range_level(ships=(Ship("lwss", 8, 2, Heading.EAST, phase),))
        (line,) = convoy_lines(level)
        used = np.flatnonzero(sum(record_game(level, (), 4).cells(g).any(axis=1) for g in range(4)))
        assert line.end == (np.median(used), 47)


def test_a_guns_line_follows_its_gliders():
    level = find_level("cease-fire")
    (line,) = convoy_lines(level)
    fire = np.argwhere(record_game(level, ()).cells(200))
    fire = fire[fire[:, 0] > line.start[0]]
    assert line.heading is SE and len(fire) >= 10
    assert np.abs((fire[:, 0] - line.start[0]) - (fire[:, 1] - line.start[1])).max() <= 3


def test_a_meeting_is_exactly_the_last_generation_of_free_flight():
    level = range_level()
    aimer, outcomes = Aimer(level), set()
    for shot in shots_from(distinct_shots(level)[::23]):
        played = record_game(level, [shot], 70)

        def undisturbed(generation, shot=shot, played=played):
            expected = aimer.scene.cells(generation)
            for cell in shot.cells(generation):
                if level.area.holds(cell):
                    expected[cell] = 1
            return np.array_equal(played.cells(generation), expected)

        meeting = aimer.aim(shot).meeting
        outcomes.add(meeting is None)
        if meeting and meeting.generation < 70:
            assert undisturbed(meeting.generation) and not undisturbed(meeting.generation + 1)
        else:
            assert undisturbed(70)
    assert outcomes == {True, False}


def test_a_miss_says_how_to_mend_its_timing():
    aimer, openings = Aimer(range_level()), set()
    for shot in (Shot(21, 36, NE, 0), Shot(22, 36, NW, 30), Shot(21, 28, NE, 0), Shot(21, 20, NE, 30)):
        aim = aimer.aim(shot)
        openings.add(aim.message.rsplit(" ", 4)[0])
        if aim.correction and aim.correctable:
            nearly = shot.delay + aim.correction - np.sign(aim.correction)
            assert aimer.aim(replace(shot, delay=shot.delay + aim.correction)).on_target
            assert not aimer.aim(replace(shot, delay=int(nearly))).on_target
    assert {"Misses: too early. Add", "Misses: too late. Take"} <= openings
    assert (
        Aimer(range_level(max_delay=0)).aim(Shot(21, 36, NE)).message
        == "Misses: too early. Turn or move it to cross nearer to the ship."
    )
    assert (
        aimer.aim(Shot(27, 11, NE)).message
        == "Misses: too late. Turn or move it to cross further ahead of the ship."
    )
    assert aimer.aim(Shot(24, 20, SE)).message == "Misses. Aim it across the line of a ship."


def test_it_names_what_is_met():
    def target(shot, others=(), **changes):
        return Aimer(range_level(**changes), others).aim(shot).meeting.target

    assert target(HIT) is Target.SHIP
    assert target(HIT, structures=(block(15, 29),)) is Target.OBSTACLE
    assert target(HIT, structures=(block(15, 29, protected=True),)) is Target.PROTECTED
    assert target(HIT, structures=(block(23, 38),)) is Target.BLOCKED
    assert target(Shot(26, 12, NE), [Shot(26, 22, NW)]) is Target.DEBRIS
    gun_level = find_level("cease-fire")
    assert Aimer(gun_level).aim(gun_level.solutions[0][0]).meeting.target is Target.GUN


def test_a_full_look_ahead_shows_the_outcome():
    level = range_level()
    look = Aimer(level).aim(HIT).look_ahead
    assert look.verdict == judge(level, [HIT])
    assert np.array_equal(
        look.recording.cells(look.recording.last), record_game(level, [HIT]).cells(look.verdict.generation)
    )


def test_a_short_look_ahead_keeps_the_outcome_back():
    aim = Aimer(range_level(look_ahead=3)).aim(HIT)
    assert aim.look_ahead.recording.last == aim.meeting.generation + 3
    assert aim.look_ahead.verdict is None
    assert Aimer(range_level(look_ahead=400)).aim(HIT).look_ahead.verdict


def test_another_ship_escaping_first_does_not_hide_the_collision():
    level = range_level()
    level = replace(level, ships=(*level.ships, Ship("lwss", 1, 40, Heading.EAST)))
    aim = Aimer(level).aim(HIT)
    assert aim.on_target and aim.look_ahead.verdict.ending is Ending.ESCAPED
    assert aim.look_ahead.verdict.generation < aim.meeting.generation < aim.look_ahead.recording.last


def test_an_illegal_shot_only_gets_the_reason():
    aim = Aimer(range_level()).aim(Shot(-400, 9000, NE))
    assert aim.message == "Gliders start inside a launch zone." and aim.meeting is None
