"""Running, speed, stats, config and the timeline, from the panels."""

import numpy as np
import pytest

import game
from game.play import library
from game.ui.desktop.features.frame_meter import FrameMeter
from tests.support.explaining import feature

BLINKER = ((5, 4), (5, 5), (5, 6))


def stats(player):
    return [
        player.control(name).render_key()
        for name in ("Alive", "Dead", "Avg lifespan", "Births", "Deaths", "Cycles")
    ]


def shown(player, field):
    player.wait(0.1)
    return player.control(field).text


def test_step_start_and_stop(player):
    player.click_cells(*BLINKER)
    player.click("Step")
    assert player.alive() == {(4, 5), (5, 5), (6, 5)}
    player.click("Start")
    player.wait(2)
    player.click("Stop")
    stopped_at = player.world.generation
    player.wait(1)
    assert player.world.generation == stopped_at == pytest.approx(21, abs=1)


def test_space_starts_even_after_a_click_on_a_button(player):
    player.click("Step")
    player.press("Space")
    assert player.context.session.running
    assert player.world.generation == 1


@pytest.mark.parametrize("frame_rate", [7, 30, 144])
def test_the_rate_does_not_depend_on_the_frame_rate(player, frame_rate):
    player.press("Space")
    player.wait(3, frame_rate)
    assert player.world.generation == pytest.approx(30, abs=1)


def test_the_slider_answers_to_clicks_keys_and_the_wheel(player):
    profile = player.context.profile
    player.drag(player.along("Speed", 0))
    assert profile.cycle_ms == 2000
    assert "1 every 2 s" in player.texts()
    player.drag(player.along("Speed", 0.5))
    assert profile.cycle_ms == pytest.approx((2000 * 50) ** 0.5, rel=0.02)
    middle = profile.cycle_ms
    player.press("Right")
    assert profile.cycle_ms < middle
    player.wheel(-2)
    assert profile.cycle_ms > middle
    player.press("End")
    assert "20 per second" in player.texts()
    assert shown(player, "Cycle time (ms)") == "50"


def test_one_speed_shows_everywhere_up_to_top_speed(player):
    player.enter("Cycle time (ms)", "250 ms")
    assert "4 per second" in player.texts()
    player.press("+")
    assert shown(player, "Cycle time (ms)") == "200"
    player.click("Slower")
    assert player.context.session.cycle_seconds == 0.5
    player.press(*["+"] * 12)
    assert "Top speed" in player.texts()
    assert player.control("Speed").share == 1


def test_stats_are_exact_and_rewind(player):
    player.click_cells(*BLINKER)
    player.press("N", "N", "N")
    assert stats(player) == ["3", "2,813", "1.0", "6", "6", "3"]
    player.click("Step back")
    assert stats(player) == ["3", "2,813", "0.7", "4", "4", "2"]


def test_freeze_holds_every_way_of_running(player):
    player.click("Glider", "Start", "Freeze")
    frozen = player.world
    player.wait(1)
    player.press("N")
    player.enter("Generation", "500")
    assert "frozen" in player.dialog.words
    player.press("Esc")
    assert player.world is frozen
    player.click("Freeze")
    player.wait(1)
    assert player.world.generation > frozen.generation


def test_feed_is_armed_for_the_next_step_only(player):
    player.click("Random", "Feed")
    start = player.world.cells
    assert player.control("Feed").checked
    player.press("N")
    assert not player.control("Feed").checked
    player.press("N")
    assert (player.world.cells == game.evolve(game.evolve(start, 1, "B345678/S1234"), 1)).all()


@pytest.mark.parametrize(
    ("button", "key"),
    [
        ("Glider", "glider"),
        ("Spaceship", "lwss"),
        ("Glider gun", "gosper-glider-gun"),
        ("Row", "ten-cell-row"),
        ("Pulsar", "pulsar"),
    ],
)
def test_new_games(player, button, key):
    player.click("Random", "Step", button)
    cells = library.find(key).cells
    top, left = (44 - cells.shape[0]) // 2, (64 - cells.shape[1]) // 2
    assert player.alive() == {(row + top, column + left) for row, column in np.argwhere(cells).tolist()}
    assert player.world.generation == 0


def test_random_new_game_follows_the_density_and_edit_random_is_even(player):
    player.enter("Random density (%)", "10")
    player.click("Random")
    assert player.world.cells.mean() == pytest.approx(0.1, abs=0.03)
    player.press("Alt+E", "R")
    assert player.world.cells.mean() == pytest.approx(0.5, abs=0.04)
    player.press("Alt+E", "S")
    assert player.world.cells.all()
    player.press("Alt+E", "C")
    assert not player.world.cells.any()


def test_reset_returns_to_the_latest_edit(player):
    player.click("Glider", "Step", "Step")
    player.click_cells(*BLINKER)
    edited = player.world
    player.press("N", "N", "N")
    player.click("Reset")
    assert player.world == edited


def test_undo_and_redo_are_named(player):
    player.click_cells((1, 1))
    player.click("Wrap", "Edit")
    assert "Undo Change edges" in player.texts()
    player.click("Undo Change edges")
    player.press("Ctrl+Z")
    assert (player.alive(), player.world.wrap) == (set(), False)
    player.click("Edit", "Redo Draw")
    player.press("Ctrl+Y")
    assert (player.alive(), player.world.wrap) == ({(1, 1)}, True)


def test_drag_the_timeline_back_edit_and_run_on(player):
    player.click("Random")
    start = player.world
    player.enter("Generation", "200")
    player.wait(1)
    assert player.world == start.advance(200)
    player.drag(player.along("Timeline", 0.9), player.along("Timeline", 0.5))
    assert player.world == start.advance(100)
    player.press("Left", "Left")
    player.click_cells((0, 0))
    edited = player.world
    player.press("N")
    assert player.world == edited.advance(1)
    assert player.context.session.timeline.last == 99


def test_a_long_jump_shows_progress_and_can_be_cancelled(player, monkeypatch):
    monkeypatch.setattr(type(player.world), "known_period", None)  # as on a board that has yet to repeat
    player.click("Pulsar")
    player.enter("Generation", "900,000,000,000")
    player.frames(3, 0.2)
    assert "generation" in player.dialog.title
    player.click("Cancel")
    reached = player.world.generation
    player.frames(3)
    assert player.dialog is None
    assert 0 < reached == player.world.generation < 900_000_000_000


def test_cell_size_retiles_and_keeps_the_pattern_centred(player):
    player.click_cells((0, 0), (0, 1), (1, 0), (1, 1))
    player.enter("Cell size (px)", "10")
    assert (player.context.size, player.camera.size) == ((90, 62), 10)
    assert player.alive() == {(30, 44), (30, 45), (31, 44), (31, 45)}


def test_cutting_off_live_cells_needs_consent(player):
    player.drag_cells((5, 0), (5, 63))
    player.enter("Board size", "20 x 20")
    assert "44 live cells" in player.dialog.words
    player.click("Cancel")
    assert player.context.size == (64, 44)
    player.enter("Board size", "20x20")
    player.click("Resize")
    assert (player.context.size, player.world.population) == ((20, 20), 20)


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("Rule", "B39/S23", "only 8 neighbours"),
        ("Rule", "R5,C0,S33-57,B34-45", "Larger than Life"),
        ("Board size", "9x9", "at least 15"),
        ("Board size", "9000 x 9000", "67,108,864"),
        ("Board size", "<b>", "“<b>”"),
        ("Cell size (px)", "0", "from 1 to 128"),
        ("Cell size (px)", "2.5", "whole number"),
        ("Cycle time (ms)", "nan", "from 0 to 60,000"),
        ("Random density (%)", "lots", "“lots” is not one"),
        ("Generation", "-1", "from 0"),
    ],
)
def test_bad_values_are_refused_with_their_cause(player, field, text, cause):
    before, value = player.world, shown(player, field)
    player.enter(field, text)
    assert cause in player.dialog.words
    player.press("Enter")
    assert player.world is before
    assert shown(player, field) == value


def test_escape_drops_what_was_typed_and_leaving_applies_it(player):
    player.click("Rule")
    player.type("seeds")
    player.press("Esc")
    assert shown(player, "Rule") == "B3/S23"
    player.click("Rule")
    player.type("seeds")
    player.press("Tab")
    assert shown(player, "Rule") == "B2/S"


def test_presets_and_tick_boxes_change_the_rule_while_running(player):
    player.click("Start", "Config", "Rules 2D", "HighLife")
    assert player.world.rule == "B36/S23"
    player.click("Config", "Rules 2D", "Birth and survival", "6", "8", "Close")
    assert player.world.rule == "B38/S23"
    assert player.context.session.running


def test_colours_apply_at_once_and_cancel_takes_them_back(player):
    def tank():
        return tuple(player.screen()[36, 80])

    player.click("Tank colour")
    player.enter("Code", "#204060")
    assert tank() == (0x20, 0x40, 0x60)
    player.click("Tank colour")
    player.drag(player.along("Hue", 0.1), player.along("Hue", 0.3))
    assert player.context.profile.tank_colour != (0x20, 0x40, 0x60)
    player.click("Cancel")
    assert tank() == (0x20, 0x40, 0x60)
    player.click("Config", "Theme", "Black on white")
    assert tank() == (0xDC, 0xDC, 0xDC)


def test_the_grid_can_be_hidden(player):
    def colours():
        return len(np.unique(player.screen()[100:200, 200:300].reshape(-1, 3), axis=0))

    assert colours() > 1
    player.click("Show grid")
    assert colours() == 1


def test_the_interface_scale_can_be_set(launch):
    player = launch(size=(1920, 1080))
    height = player.control("Step").rect.height
    player.click("Config", "Interface scale", "150%")
    assert player.control("Step").rect.height == height * 1.5


def test_a_tooltip_names_the_shortcut(player):
    player.move(player.along("Step"))
    bare = player.screen()
    player.wait(1)
    assert player.gui.hovered.tip == "Run one generation (N)"
    assert (player.screen() != bare).any()


def test_the_meter_shows_generations_a_second(player):
    player.press("F3", "Space")
    player.wait(4)
    assert feature(player, FrameMeter).reading.endswith("10 generations a second")
