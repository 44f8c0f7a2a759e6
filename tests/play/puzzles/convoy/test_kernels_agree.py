"""The referee that serves play and the kernels that serve the search give the same answers."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.play.puzzles.convoy.audit import random_attempts
from game.play.puzzles.convoy.batch import all_contacts, play_games
from game.play.puzzles.convoy.contact import contacts
from game.play.puzzles.convoy.level import Goal, Shot
from game.play.puzzles.convoy.level_file import bundled_levels
from game.play.puzzles.convoy.packed_level import Ending, shot_array, shots_from
from game.play.puzzles.convoy.referee import outcome, record_game
from game.play.puzzles.shapes import DIAGONALS
from tests.support.puzzles import block, range_level

every_level = pytest.mark.parametrize("level", bundled_levels(), ids=lambda level: level.key)


def agreed_endings(level, games, spare_faults):
    compiled = play_games(level, games, spare_faults=spare_faults)[["ending", "generation", "place"]].tolist()
    assert [outcome(level, shots_from(game), spare_faults) for game in games] == compiled
    return {ending for ending, _, _ in compiled}


@every_level
def test_outcomes_on_the_bundled_levels(level):
    for spare_faults in (0, len(level.ships) + 1):
        agreed_endings(level, random_attempts(level, level.par.gliders, 4), spare_faults)
    assert agreed_endings(level, shot_array(level.solutions[0])[None], 0) == {Ending.WON}


def test_outcomes_of_every_kind():
    crowded = range_level(goal=Goal.EMPTY, structures=(block(24, 23), block(2, 30, protected=True)))
    gun = next(level for level in bundled_levels() if level.guns)
    rows, columns = np.nonzero(np.random.default_rng(0).random((30, 46)) < 0.4)
    soup = range_level(ships=(), guns=(frozenset(zip(rows.tolist(), columns.tolist(), strict=True)),))
    seen = agreed_endings(crowded, random_attempts(crowded, 2, 60), 0)
    seen |= agreed_endings(gun, random_attempts(gun, 1, 10), 0)
    seen |= agreed_endings(replace(soup, time_limit=2000), shot_array(())[None], 9)
    assert seen >= set(Ending) - {Ending.HIDDEN_DEBRIS, Ending.SPILLED}


shots_anywhere = st.builds(
    Shot, st.integers(0, 31), st.integers(0, 47), st.sampled_from(DIAGONALS), st.integers(0, 30)
)


@given(st.lists(shots_anywhere, max_size=8), st.sampled_from(Goal), st.integers(0, 3))
def test_outcomes_of_any_shots(shots, goal, spare_faults):
    level = range_level(goal=goal, time_limit=200, structures=(block(2, 30, protected=True),))
    agreed_endings(level, shot_array(shots)[None], spare_faults)


@every_level
def test_contacts(level):
    low, high = (-60, 0, 0, 0), (level.max_delay + 60, level.height, level.width, len(DIAGONALS))
    shots = np.random.default_rng(0).integers(low, high, (200, 4))
    scene = record_game(level, shots_from(random_attempts(level, 1, 1)[0]))
    met = contacts(scene, shots)
    assert np.array_equal(met, all_contacts(scene, shots)) and (met >= 0).any() and (met < 0).any()
