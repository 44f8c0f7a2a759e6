"""Arranging shots."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.play.puzzles.convoy.attempt import Attempt
from game.play.puzzles.convoy.level import Shot, Zone
from game.play.puzzles.convoy.level_file import bundled_levels
from game.play.puzzles.convoy.referee import judge
from game.play.puzzles.shapes import DIAGONALS
from tests.support.puzzles import range_level

NE, SE, SW, NW = DIAGONALS


@pytest.fixture
def attempt():
    placed = Attempt(range_level())
    assert placed.place(24, 20) is None
    return placed


def test_a_shot_is_moved_turned_and_delayed(attempt):
    assert [attempt.nudge(1, -2), attempt.turn(), attempt.nudge_time(5)] == [None] * 3
    assert attempt.shots == (Shot(25, 18, SE, 5),)
    attempt.turn(-2)
    assert attempt.selected_shot.heading is NW and attempt.gliders_left == 2


def test_with_nothing_selected_the_next_shot_is_turned_and_delayed(attempt):
    attempt.select(None)
    attempt.turn()
    attempt.nudge_time(9)
    assert attempt.ghost(24, 30) == Shot(24, 30, SE, 9)
    attempt.place(24, 30)
    assert attempt.shots == (Shot(24, 20, NE), Shot(24, 30, SE, 9))


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda attempt: attempt.place(5, 5), "Gliders start inside a launch zone."),
        (lambda attempt: attempt.move(20, 20), "Gliders start inside a launch zone."),
        (lambda attempt: attempt.place(24, 23), "Too close to another glider. Move them apart first."),
        (
            lambda attempt: attempt.nudge_time(-1),
            "A glider cannot leave before generation 0. Move it closer instead.",
        ),
        (lambda attempt: attempt.hint(), "There are no more hints."),
    ],
)
def test_a_refused_edit_changes_nothing_and_says_why(attempt, edit, reason):
    assert edit(attempt) == reason
    assert attempt.shots == (Shot(24, 20, NE),)


def test_a_delay_stops_at_the_limit(attempt):
    assert attempt.nudge_time(99) is None and attempt.selected_shot.delay == 30
    assert attempt.nudge_time(1) == "Gliders must leave by generation 30."


def test_the_budget_is_kept(attempt):
    attempt.place(24, 26)
    attempt.place(24, 32)
    assert attempt.place(24, 13) == "No gliders are left. Move one or take one back."
    assert attempt.nudge(0, 1) is None
    attempt.take_back()
    assert attempt.place(24, 13) is None


def test_one_place_can_fire_twice_if_the_first_glider_has_gone(attempt):
    attempt.select(None)
    attempt.nudge_time(24)
    assert attempt.place(24, 20) is None
    assert attempt.nudge_time(-20) == "Too close to another glider. Move them apart first."


def test_a_shot_turns_to_suit_its_zone():
    attempt = Attempt(range_level(zones=(Zone(20, 10, 5, 5, (NW,)), Zone(20, 30, 5, 5, (SE, SW)))))
    attempt.place(22, 12)
    assert attempt.turn() == "Gliders fly only one way from here."
    attempt.move(22, 32)
    assert attempt.selected_shot.heading is SW


def test_selecting(attempt):
    attempt.place(24, 30)
    assert [attempt.shot_at(25, 29), attempt.shot_at(24, 23), attempt.shot_at(24, 23, reach=3)] == [
        1,
        None,
        0,
    ]
    attempt.select_next()
    assert attempt.selected is None and attempt.nudge(0, 1) == "Select a glider first."
    attempt.select_next()
    attempt.take_back()
    assert attempt.shots == (Shot(24, 30, NE),)
    attempt.take_back()
    assert attempt.take_back() == "There is no glider to take back."


def test_a_drag_stays_in_the_zone_and_is_undone_in_one_step(attempt):
    for cell in ((24, 20), (23, 22), (23, 22), (22, 25), (0, 99)):
        attempt.drag(*cell)
    attempt.drop()
    assert attempt.shots == (Shot(21, 36, NE),)
    attempt.drag(22, 30)
    attempt.undo()
    assert attempt.shots == (Shot(21, 36, NE),)
    attempt.undo()
    assert attempt.shots == (Shot(24, 20, NE),)


def test_a_dragged_delay_is_undone_in_one_step(attempt):
    before = attempt.shots
    for delay in (4, 9, 99):
        attempt.drag_time(delay)
    assert attempt.selected_shot.delay == attempt.level.max_delay
    attempt.undo()
    assert attempt.shots == before


def test_a_nudge_crosses_from_zone_to_zone():
    attempt = Attempt(range_level(zones=(Zone(20, 10, 3, 9), Zone(27, 14, 3, 9))))
    attempt.place(21, 11)
    assert attempt.nudge(1, 0) is None
    assert (attempt.selected_shot.row, attempt.selected_shot.column) == (28, 15)
    assert attempt.nudge(1, 0) == "Gliders start inside a launch zone."


def test_hints_come_one_at_a_time_and_lead_to_par():
    level = bundled_levels()[-1]
    attempt = Attempt(level)
    for count in range(1, level.par.gliders + 1):
        assert attempt.hint() is None
        assert attempt.hints == level.solutions[0][:count]
    assert attempt.hint() == "There are no more hints." and attempt.shots == ()
    attempt.follow_hints()
    assert judge(level, attempt.shots).won
    attempt.undo()
    assert attempt.shots == ()


cells = st.tuples(st.integers(18, 30), st.integers(8, 40))
edits = st.one_of(
    st.tuples(st.sampled_from(["place", "move", "drag"]), cells),
    st.tuples(st.sampled_from(["turn", "nudge_time", "select_next"]), st.tuples(st.integers(-20, 20))),
    st.tuples(st.sampled_from(["take_back", "clear", "undo", "redo", "drop"]), st.just(())),
)


@given(st.lists(edits, max_size=40))
def test_any_edits_stay_legal_and_can_be_undone_and_redone(steps):
    attempt = Attempt(range_level())
    for name, arguments in steps:
        getattr(attempt, name)(*arguments)
        assert attempt.level.first_objection(attempt.shots) is None
    final, undone = attempt.shots, 0
    while attempt.can_undo:
        attempt.undo()
        undone += 1
    assert attempt.shots == ()
    for _ in range(undone):
        attempt.redo()
    assert attempt.shots == final
