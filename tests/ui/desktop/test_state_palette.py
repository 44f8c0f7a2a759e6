"""Drawing with the states of a rule that has more than two."""

from tests.support.player import DesktopPlayer


def test_the_palette_shows_only_with_more_than_two_states(player):
    whole = player.camera.viewport.copy()
    player.enter("Rule", "WireWorld")
    assert "3 · wire" in player.texts()
    assert player.camera.viewport.top > whole.top
    player.click("3 · wire")
    player.enter("Rule", "Life")
    assert (player.camera.viewport, player.context.view.ink) == (whole, 1)


def test_a_brians_brain_ship_can_be_drawn(player):
    player.enter("Rule", "Brian's Brain")
    player.click_cells((10, 11), (11, 11))
    player.click("2 · dying")
    player.click_cells((10, 10), (11, 10))
    player.press("N", "N", "N")
    assert player.world.window(10, 13, 2, 2).tolist() == [[2, 1], [2, 1]]
    player.press("I")
    assert {"Spaceship", "c orthogonal"} <= set(player.texts())
    player.press("Esc", "Ctrl+3")
    player.wait(1)
    assert "1 object" in player.texts()


def test_a_wireworld_diode_can_be_drawn(tmp_path):
    for head, far, passes in ((5, 14, True), (14, 5, False)):
        player = DesktopPlayer(tmp_path / str(head))
        player.enter("Rule", "WireWorld")
        player.click("3 · wire")
        for stroke in (((10, 5), (10, 9)), ((10, 11), (10, 14)), ((9, 9), (9, 10)), ((11, 9), (11, 10))):
            player.drag_cells(*stroke)
        player.press("Alt+1")
        player.click_cells((10, head))
        player.press(*"N" * 9)
        assert (player.world.window(10, far, 1, 1).item() == 1) == passes
        player.leave()


def test_any_of_256_states_can_be_chosen(player):
    player.enter("Rule", "B2/S/C256")
    player.click("All states")
    player.press("End", "Enter", ",")
    assert "254 · dying" in player.texts()
    player.click_cells((5, 5))
    assert player.world.window(5, 5, 1, 1).item() == 254
