"""Convoy through its interface, by mouse alone, by touch alone and by keyboard alone."""

from dataclasses import replace

import numpy as np
import pygame
import pytest

from game.play.jobs import InlineExecutor
from game.play.puzzles.convoy.level import Shot
from game.play.puzzles.convoy.level_file import bundled_levels
from game.play.puzzles.convoy.referee import judge
from game.play.puzzles.kinds import find_level
from game.play.puzzles.shapes import DIAGONALS
from game.play.puzzles.stars import Record
from game.ui.puzzles.convoy.side_panel import GliderSlot
from game.ui.puzzles.options import PuzzleOptions
from tests.support.player import fake_services
from tests.support.puzzle_player import PuzzlePlayer
from tests.support.sessions import DeferredExecutor

NE, SE, SW, NW = DIAGONALS
mouse_or_finger = pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])


@pytest.fixture
def start(tmp_path):
    players = []

    def open_at(name=None, **options):
        players.append(
            PuzzlePlayer(tmp_path, PuzzleOptions(start=name and find_level(name), kind="convoy"), **options)
        )
        return players[-1]

    yield open_at
    for each in players:
        each.leave()


def slot(player, index):
    slots = [each for each in player.gui.top.controls if isinstance(each, GliderSlot)]
    return pygame.Rect(slots[index].rect).center


@mouse_or_finger
def test_the_lessons_are_won_by_following_the_advice(start, touch):
    player = start(touch=touch)
    player.click("First contact")
    assert "launch zone" in player.advice()[0]
    player.tap(26, 20)
    assert player.advice() == (
        "On target: meets a ship at generation 46.",
        "Look-ahead: you win at generation 50.",
    )
    player.click("Fire")
    player.watch()
    assert player.texts()[:2] == ["You win", "No ship is left. The board settled at generation 50."]

    player.click("Next level")
    player.tap(20, 52)
    assert player.advice()[0] == "Misses: too early. Add 19 to the delay."
    player.drag(player.along("Delay", 0.1), player.along("Delay", 0.42))
    player.click("Later", "Sooner", "Fire")
    player.watch()
    assert player.shots[0].delay == 24 and player.texts()[0] == "Perfect!"

    player.click("Next level")
    for shot in player.round.level.solutions[0]:
        player.tap(shot.row, shot.column)
        for _ in range(DIAGONALS.index(shot.heading) - DIAGONALS.index(player.shots[-1].heading) & 3):
            player.tap(shot.row, shot.column)
        player.click(*["Later"] * shot.delay)
    assert player.shots == player.round.level.solutions[0]
    player.click("Fire")
    player.watch()
    assert player.texts()[0] == "Perfect!"


def test_the_keyboard_alone_chooses_aims_fires_and_leaves(start):
    player = start()
    player.press("Down", "Up", "Right", "Right", "Enter")
    level = player.round.level
    assert level.name == "About turn"
    for shot in level.solutions[0]:
        player.press("Enter")
        player.press(*["]"] * shot.delay)
        player.press(*["T"] * (DIAGONALS.index(shot.heading) - DIAGONALS.index(player.shots[-1].heading) & 3))
        rows, columns = shot.row - player.shots[-1].row, shot.column - player.shots[-1].column
        player.press(*["Down"] * rows, *["Up"] * -rows, *["Right"] * columns, *["Left"] * -columns)
    assert player.shots == level.solutions[0]
    player.press("Space")
    player.watch()
    assert player.texts()[0] == "Perfect!"
    player.press("Enter")
    assert player.round.level.name == "Without a trace"
    player.press("Esc", "Esc")
    assert not player.app.running


def test_the_arrows_move_a_ghost_until_it_is_placed(start):
    player = start("1")
    player.press("Left")
    ghost = player.round.editor.ghost
    player.press("Shift+Left", "Up", "]")
    assert player.shots == () and player.advice()[0].startswith("On target")
    player.press("Enter")
    assert player.shots == (replace(ghost, row=ghost.row - 1, column=ghost.column - 5, delay=1),)
    player.press("G", "Enter", "G", "G", "Delete")
    assert len(player.shots) == 1 and player.shots[0].column != ghost.column - 5


def test_the_look_ahead_follows_the_mouse_and_a_finger_leaves_no_ghost(start):
    player = start("1")
    player.move(player.at(26, 29))
    missing = player.screen()
    assert player.advice()[0] == "Misses: too early. Add 5 to the delay."
    player.move(player.at(26, 20))
    assert player.round.forecast.remains.sum() == 4 and not np.array_equal(player.screen(), missing)
    player.move(player.along("Fire"))
    assert player.round.gliders == ()
    player.touch = True
    player.move(player.at(26, 20))
    assert player.round.gliders == ()


@mouse_or_finger
def test_shots_are_nudged_dragged_and_taken_back(start, touch):
    player = start("4", touch=touch)
    player.tap(28, 20)
    player.click("Up", "Right", "Right", "Down", "Down", "Left", "Turn", "Later")
    first = Shot(29, 21, NW, 1)
    assert player.shots == (first,)
    player.drag(player.at(29, 22), player.at(28, 30), player.at(2, 41))
    assert player.shots == (replace(first, row=25, column=40),)
    player.click("Undo")
    assert player.shots == (first,)
    player.drag(slot(player, 1))
    player.drag(slot(player, 0))
    player.click("Take back")
    assert len(player.shots) == 1 and first not in player.shots
    player.click("Clear", "Undo", "Redo")
    assert player.shots == ()


def test_the_wheel_and_the_right_button_are_short_cuts(start):
    player = start("4")
    player.tap(28, 20)
    player.wheel(3)
    assert player.shots[0].delay == 3
    player.tap(28, 20, pygame.BUTTON_RIGHT)
    assert player.shots == ()


def test_nothing_but_the_zones_can_be_edited_and_the_budget_is_kept(start):
    player = start("1")
    player.drag(player.at(11, 4), player.at(11, 20))
    assert player.shots == () and np.array_equal(player.round.world.cells, player.round.level.cells)
    assert player.advice()[0] == "Gliders start inside a launch zone."
    for column in (10, 14, 22, 29):
        player.tap(26, column)
    assert [shot.column for shot in player.shots] == [10, 16, 29]
    player.press("Enter")
    assert player.advice()[0] == "No gliders are left. Move one or take one back."


def test_one_place_takes_a_second_glider_once_the_first_has_gone(start):
    player = start("2")
    player.press("Enter", "Enter")
    first, second = player.shots
    assert first.delay == 0 and second == replace(first, delay=second.delay) and not first.crowds(second)


def test_a_loss_says_why_and_a_retry_is_instant(start):
    player = start("1")
    player.tap(26, 29)
    shots = player.shots
    player.click("Fire")
    player.watch()
    assert player.texts()[:2] == ["Not this time", "A ship got away at generation 99."]
    assert "hit nothing" in player.texts()[2]
    player.click("Retry")
    assert (player.gui.covered, player.round.generation, player.shots) == (False, 0, shots)
    player.click("Fire")
    player.wait(1)
    player.click("Left")
    assert (player.round.fired, player.round.generation, player.shots[0].column) == (False, 0, 28)
    assert player.shell.campaign.scores.record(player.round.level) is None


@pytest.mark.parametrize(
    "meddle",
    [
        lambda player: player.click("Faster", "Faster", "Faster"),
        lambda player: player.click("Slower", "Pause", "Step", "Step back", "Resume"),
        lambda player: player.press("End", "Home", "Space"),
        lambda player: player.drag(*(player.along("Timeline", share) for share in (0.9, 1, 0.2, 1))),
    ],
    ids=["fast", "slow", "rewound", "dragged"],
)
def test_speed_and_rewinding_do_not_change_the_result(start, meddle):
    player = start("1")
    player.tap(26, 20)
    player.click("Fire")
    player.wait(0.5)
    meddle(player)
    player.watch()
    assert player.round.replay.verdict == judge(player.round.level, player.shots)
    assert player.round.result.record == Record(1, 50) and player.round.result.new_generation_record


def test_the_timeline_rewinds_from_under_the_result_card(start):
    player = start("1")
    player.tap(26, 20)
    player.press("Space", "End")
    assert player.gui.covered
    player.drag(
        pygame.Rect(next(c for c in player.shell.screen.controls if c.label == "Timeline").rect).center
    )
    assert not player.gui.covered and player.round.generation == 33
    assert np.array_equal(player.round.world.cells, player.round.replay.recording.cells(33))


def test_later_levels_show_only_the_start_of_the_collision(start):
    player = start("cease-fire")
    player.click("Hint", "Hint", "Use hint")
    last = player.round.aim.meeting.generation + player.round.level.look_ahead
    assert player.advice()[1] == f"Look-ahead: the dots show generation {last}. Fire to see the rest."
    player.press("End")
    assert player.round.generation == last and player.round.result is None


def test_hints_give_the_idea_then_one_shot_at_a_time_and_set_no_record(start):
    player = start("last-stand")
    solution = player.round.level.solutions[0]
    player.click("Hint")
    assert player.round.level.idea in player.texts() and player.round.attempt.hints == ()
    for count in range(1, len(solution) + 1):
        before = player.screen()[100:600, :900]
        player.click("Hint")
        assert player.round.attempt.hints == solution[:count] and player.shots == ()
        assert not np.array_equal(player.screen()[100:600, :900], before)
    player.click("Use hint", "Fire")
    player.watch()
    assert player.texts()[0] == "Assisted win" and "Next level" not in player.texts()
    scores, level = player.shell.campaign.scores, player.round.level
    assert scores.record(level) is None and scores.best_win(level).assisted


def test_records_are_kept_between_runs(start):
    player = start("1")
    player.tap(26, 20)
    player.press("Space", "End")
    player.leave()
    player = start()
    assert player.shell.campaign.scores.record(bundled_levels()[0]) == Record(1, 50)
    player.press("Enter")
    assert player.round.level.name == "Wait for it"


def test_a_damaged_score_file_is_reported(start, tmp_path):
    folder = fake_services(tmp_path).folders.data
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "scores.toml").write_text("version = 1\nlevels = 3\n")
    assert "set aside" in start().dialog.words


def test_aiming_never_waits_for_the_worker_or_floods_it(start, tmp_path):
    worker = DeferredExecutor()
    services = fake_services(tmp_path, executor=lambda name: worker if name == "puzzle" else InlineExecutor())
    player = start("1", services=services)
    player.drag(*(player.at(26, column) for column in range(29, 19, -1)))
    player.click("Fire")
    assert player.shots == (Shot(26, 20, NE),) and "ready" in player.advice()[1]
    wanted = [work.func.__name__ for future, _, (work,) in worker.calls if not future.cancelled()]
    assert wanted == ["replay_with_fates", "forecast"]
    worker.run()
    player.watch()
    assert player.texts()[0] == "You win"


def test_a_still_screen_is_not_redrawn(start):
    player = start("last-stand")
    player.press("H", "H", "U")
    player.wait(1)
    assert not player.app.frame() and not player.shell.working


def test_a_clean_sweep_is_drawn_to_its_empty_end(start):
    player = start("without-a-trace")
    player.click("Hint", "Hint", "Use hint", "Fire")
    player.watch()
    assert player.texts()[1] == "A clean sweep at generation 39." and player.round.world.population == 0


def test_a_glider_that_makes_way_can_still_be_turned_and_delayed(start):
    player = start("about-turn")
    player.tap(20, 27)
    player.click("Later", "Later", "Later")
    player.tap(23, 29)
    player.click("Turn", "Turn", "Later", "Later", "Later")
    assert (player.shots[1].heading, player.shots[1].delay) == (SW, 3)


def test_an_aimed_ghost_is_fired_as_the_look_ahead_shows_but_a_hovering_one_is_not(start):
    player = start("1")
    player.tap(26, 10)
    player.move(player.at(26, 25))
    player.press("Space")
    assert len(player.shots) == 1
    player.click("Retry")
    player.press("G", "]")
    foreseen = player.round.gliders
    player.press("Space")
    assert len(foreseen) == 2 and player.shots == foreseen
