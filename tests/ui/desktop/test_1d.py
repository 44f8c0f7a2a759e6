"""The 1D game."""

import numpy as np


def rows(player, count, middle=32, reach=3):
    return [
        "".join(".o"[cell] for cell in row[middle - reach : middle + reach + 1])
        for row in player.world.cells[:count]
    ]


def test_rule_30_writes_a_row_for_each_generation(player):
    player.click("Game", "Game 1D", "Step", "Step", "Step")
    assert rows(player, 4) == ["...o...", "..ooo..", ".oo..o.", "oo.oooo"]
    assert player.control("Alive").render_key() == "6"
    assert not player.control("Feed").usable()
    player.click("Reset")
    assert player.alive() == {(0, 32)}


def test_each_game_keeps_its_own_board(player):
    player.click("Glider")
    glider = player.world
    player.press("1", "N")
    line = player.world
    player.press("2")
    assert player.world is glider
    player.press("1")
    assert player.world is line


def test_the_rule_from_presets_the_field_and_the_diagram(player):
    player.click("Config", "Rules 1D", "Rule 90")
    assert player.world.rule == "W90"
    player.click("Case 000", "Case 110")
    player.wait(0.1)
    assert player.control("Rule").text == "W27"
    player.enter("Rule", "w110")
    assert player.world.rule == "W110"
    player.click("Config", "Rules 1D", "Random rule")
    assert player.world.rule != "W110"


def test_only_the_newest_row_can_be_edited(player):
    player.press("1", "N", "N")
    before = player.alive()
    player.drag_cells((0, 5), (9, 5))
    assert player.alive() - before == {(2, 5)}
    assert "newest row" in player.context.notice


def test_starts_and_scrolling(player):
    player.press("1")
    player.click("Random row")
    assert {row for row, _ in player.alive()} == {0}
    player.click("One cell")
    player.enter("Generation", "43")
    player.wait(0.5)
    full = player.world.cells
    player.press("N")
    assert np.array_equal(player.world.cells[:-1], full[1:])


def test_a_1d_file_opens_in_the_1d_game_from_row_0(player, tmp_path):
    (tmp_path / "line.rle").write_text("x = 3, y = 1, rule = W110\nobo!")
    player.open(tmp_path / "line.rle")
    assert (player.context.sandbox.game, player.alive()) == ("1D", {(0, 100), (0, 102)})


def test_the_first_row_is_in_view_however_the_2d_board_was_zoomed(player):
    player.press("]", "]", "]", "]", "1")
    assert player.camera.viewport.collidepoint(player.at(0, 32))


def test_it_says_when_dead_edges_have_made_rule_30_repeat(player):
    player.press("1", "Space")
    player.wait(28, rate=4)
    assert "Wrap edges" in player.context.notice
