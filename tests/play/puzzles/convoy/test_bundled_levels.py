"""Every bundled level can be won at par, is lost by doing nothing, and is not won by luck."""

from dataclasses import replace

import numpy as np
import pytest

import game
from game.play.puzzles.convoy.aiming import Aimer, convoy_lines, lanes
from game.play.puzzles.convoy.audit import audit, random_attempts
from game.play.puzzles.convoy.batch import all_contacts, play_games
from game.play.puzzles.convoy.level import Goal, Shot
from game.play.puzzles.convoy.level_file import bundled_levels
from game.play.puzzles.convoy.packed_level import MARGIN, Ending, shots_from
from game.play.puzzles.convoy.referee import judge, record_game, replay
from game.play.puzzles.convoy.search import distinct_shots
from game.play.puzzles.kinds import find_level
from tests.support.puzzles import inside, plain_life

LEVELS = bundled_levels()
every_level = pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.key)
FAR = 240


def test_there_are_enough_levels_and_all_differ():
    assert len(LEVELS) >= 24
    for trait in (lambda level: level.name, lambda level: level.brief, lambda level: level.fingerprint):
        assert len(set(map(trait, LEVELS))) == len(LEVELS)
    assert {level.goal for level in LEVELS} == set(Goal)
    assert {ship.kind for level in LEVELS for ship in level.ships} == {"lwss", "mwss", "hwss"}


def test_help_shrinks_and_pars_grow():
    assert [level.lesson for level in LEVELS] == [True] * 3 + [False] * (len(LEVELS) - 3)
    seen = [level.look_ahead or 10_000 for level in LEVELS]
    assert seen == sorted(seen, reverse=True)
    assert LEVELS[0].look_ahead is None and LEVELS[-1].look_ahead
    assert all(level.par.gliders >= 3 for level in LEVELS[-5:])
    assert all(level.budget > level.par.gliders for level in LEVELS)


@every_level
def test_solutions_win_and_meet_both_pars(level):
    assert level.solutions
    for shots in level.solutions:
        verdict = judge(level, shots)
        assert verdict.won
        assert verdict.gliders <= level.par.gliders and verdict.generation <= level.par.generations


@every_level
def test_solutions_win_on_a_plain_board_far_from_any_wall(level):
    shots = level.solutions[0]
    played = replay(level, shots)
    score = played.verdict.generation
    guarded = tuple(np.array(sorted(level.protected), int).reshape(-1, 2).T)
    for generation, board in enumerate(plain_life(level, shots, score, FAR)):
        field = inside(board, FAR)
        assert np.array_equal(field, played.recording.cells(generation))
        phases = [each.phases[generation % len(each.phases)] for each in level.structures if each.protected]
        assert field[guarded].sum() == sum(map(len, phases))

    # By now any stray glider is far away, and the rest has come round again.
    later = game.evolve(board, 600)
    assert np.array_equal(inside(later, FAR), field)
    near = inside(later, FAR - MARGIN)
    assert np.array_equal(game.evolve(near, 120), near)
    strays = game.census(later) - game.census(near)
    assert set(strays) <= {"xq4_153"}
    if level.goal is Goal.EMPTY:
        assert near.sum() == field[guarded].sum()


@every_level
def test_firing_nothing_loses_and_luck_is_not_enough_after_the_lessons(level):
    report = audit(level)
    assert report.faults == () and not report.idle_wins
    assert report.random_attempts >= 200
    assert level.lesson or report.random_par_rate < 0.2


@pytest.mark.parametrize("level", LEVELS[:3], ids=lambda level: level.key)
def test_most_honest_hits_win_the_lessons(level):
    attempts = random_attempts(level, level.par.gliders, 400)
    # The ships pass on opposite sides, so one shot at each means one going up and one going down.
    honest = [len({shot.heading.value[0] for shot in shots_from(each)}) == len(each) for each in attempts]
    assert np.mean(play_games(level, attempts[honest])["ending"] == Ending.WON) > 0.55


@every_level
def test_the_aiming_help_covers_the_level(level):
    lines = convoy_lines(level)
    assert len(lines) == len(lanes(level)) + len(level.guns)
    assert {line.heading for line in lanes(level)} == {ship.heading for ship in level.ships}
    assert all(level.area.holds(line.start) and line.start != line.end for line in lines)
    shots = level.solutions[0]
    for shot in shots:
        assert Aimer(level, [other for other in shots if other != shot]).aim(shot).meeting


@pytest.mark.parametrize("name", ["roadblock", "tripwire"])
def test_the_ship_that_a_brief_calls_out_of_reach_cannot_be_hit(name):
    level = find_level(name)
    alone = replace(level, ships=level.ships[-1:], structures=())
    assert (all_contacts(record_game(alone, ()), distinct_shots(level)) < 0).all()


def test_the_timing_lesson_needs_a_delay_and_says_how_much():
    level = find_level("wait-for-it")
    (zone,) = level.zones
    shot = Shot(zone.rows[0], zone.columns[0], zone.headings[0])
    advice = Aimer(level).aim(shot)
    assert advice.message == f"Misses: too early. Add {advice.correction} to the delay."
    assert advice.correction > 10
    assert judge(level, [replace(shot, delay=advice.correction)]).won
