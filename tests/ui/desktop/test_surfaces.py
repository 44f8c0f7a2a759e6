"""Twisted boards and tubes in the window."""

import pygame

from game.life.steppers import surface_steppers
from tests.support.player import DesktopPlayer

KLEIN = "B3/S23:K40*,20"


def shown_rule(player):
    player.wait(0.1)
    return player.control("Rule").text


def test_a_typed_board_is_shown_and_outlasts_edits_reset_and_undo(player):
    player.click("Glider")
    before = player.world
    player.enter("Rule", KLEIN)
    assert (shown_rule(player), player.world.cells.shape) == (KLEIN, (20, 40))
    player.press("Ctrl+Z")
    assert player.world == before
    player.press("Ctrl+Y")
    player.click_cells((1, 1))
    player.click("Step")
    player.enter("Rule", "HighLife")
    player.click("Reset")
    assert shown_rule(player) == "B36/S23:K40*,20"
    player.click("Glider")
    assert shown_rule(player) == "B36/S23:K40*,20"
    player.enter("Rule", "Life:T30+0,20")
    assert (shown_rule(player), player.world.wrap, player.world.width) == ("B3/S23", True, 30)


def test_it_asks_before_cutting_cells_off(player):
    player.click_cells((0, 0), (40, 60))
    before = player.world
    player.enter("Rule", "Life:S16")
    assert "would cut off 2 live cells" in player.dialog.words
    assert player.world is before


def test_a_sphere_stays_square(player):
    player.enter("Rule", "Life:S30")
    player.enter("Board size", "40 x 30")
    assert "as wide as it is high" in player.dialog.words
    assert player.world.cells.shape == (30, 30)


def test_a_sphere_grows_into_a_square_for_a_new_game_or_for_pairs(player, tmp_path):
    player.enter("Rule", "Life:S20")
    player.click("Glider gun")
    side = player.world.width
    assert side > 36 and (shown_rule(player), player.world.population) == (f"B3/S23:S{side}", 36)
    (tmp_path / "pairs.lif").write_text("1 1\n2 90\n")
    player.drop(tmp_path / "pairs.lif")
    player.click("Enlarge the board to 90 × 90")
    assert (shown_rule(player), player.alive()) == ("B3/S23:S90", {(0, 0), (1, 89)})


def test_a_sphere_grows_into_a_square_for_a_paste(player):
    player.enter("Rule", "Life:S20")
    pygame.scrap.put_text("40o!")
    player.press("Ctrl+V")
    player.click_cells((10, 10))
    player.click("Enlarge the board to 80 × 80")
    assert shown_rule(player) == "B3/S23:S80"


def test_a_board_opens_from_a_file_and_is_there_after_a_restart(tmp_path):
    (path := tmp_path / "klein.rle").write_text(f"x = 3, y = 3, rule = {KLEIN}\nbo$2bo$3o!")
    player = DesktopPlayer(tmp_path)
    player.open(path)
    player.click("Step")
    left = player.world
    player.leave()
    player = DesktopPlayer(tmp_path)
    assert (player.world, shown_rule(player)) == (left, KLEIN)
    player.leave()


def test_a_tube_grows_and_at_last_says_that_it_cannot(player, tmp_path, monkeypatch):
    monkeypatch.setattr(surface_steppers, "MAX_SIDE", 250)
    (path := tmp_path / "tube.rle").write_text("x = 5, y = 4, rule = B3/S23:T0,10\nbo2bo$o$o3bo$4o!")
    player.open(path)
    player.enter("Cycle time (ms)", "0")
    player.click("Start")
    player.wait(5)
    assert "cannot grow past 250 cells" in player.dialog.words
    assert player.world.population in (9, 12)


def test_reset_keeps_a_rule_that_the_first_edges_could_not_run(player):
    player.enter("Rule", "Life:T0,20")
    player.click("Wrap")
    player.enter("Rule", "B03/S23")
    player.click("Step", "Reset")
    assert (player.world.generation, player.world.rule, player.world.wrap) == (0, "B03/S23", True)
