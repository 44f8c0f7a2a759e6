"""Templates, the selection and the clipboard."""

import game
from game.ui.system import clipboard

GLIDER = {(9, 10), (10, 11), (11, 9), (11, 10), (11, 11)}
HOOK = ((5, 5), (5, 6), (5, 7), (6, 5))


def select_hook(player):
    player.click_cells(*HOOK)
    player.click("Select")
    player.drag_cells((5, 5), (6, 7))


def first_pattern(player):
    patterns = player.control("Patterns list")
    return patterns.rect_of(0).move(patterns.rect.topleft).center


def test_a_template_is_placed_and_its_footprint_erased(player):
    player.click_cells((9, 9), (8, 8))
    player.click("Input", "Templates")
    player.click_cells((10, 10))
    assert player.alive() == GLIDER | {(9, 9), (8, 8)}
    player.click_cells((10, 10), button=3)
    assert player.alive() == {(8, 8)}


def test_the_arrow_shows_where_a_turned_ship_will_fly(player):
    player.press("T")
    for key in "RXRYR":
        player.press(key)
        shape = player.desktop.editing.stamp.shape
        found = game.identify(shape.cells)
        assert (found.dx, found.dy) == shape.heading


def test_a_dead_edge_pushes_a_template_in(player):
    player.press("T")
    player.click_cells((0, 0))
    assert player.alive() == {(row - 9, column - 9) for row, column in GLIDER}


def test_search_then_place_and_load(player):
    player.click("Patterns", "Search")
    player.type("pulsar")
    player.drag(first_pattern(player))
    player.click_cells((20, 20))
    assert game.identify(player.world.cells).name == "Pulsar"
    player.click("Config", "Configurations 2D", "Beehive")
    assert game.identify(player.world.window(*player.world.bounds)).name == "Beehive"


def test_move_rotate_flip_and_clear_a_selection(player):
    select_hook(player)
    player.drag_cells((5, 5), (15, 25))
    assert player.alive() == {(15, 25), (15, 26), (15, 27), (16, 25)}
    player.press("X", "Y", "Ctrl+Left")
    assert player.alive() == {(16, 24), (16, 25), (16, 26), (15, 26)}
    before = player.alive()
    player.press("R")
    assert player.alive() == {(15, 24), (16, 24), (17, 24), (17, 25)}
    player.press("R", "R", "R")
    assert player.alive() == before
    player.press("Delete")
    assert player.alive() == set()


def test_a_selection_cannot_be_carried_off_the_board(player):
    select_hook(player)
    player.drag(player.at(6, 7), (0, 0))
    assert player.alive() == {(0, 0), (0, 1), (0, 2), (1, 0)}


def test_selecting_without_a_mouse(player):
    player.press("S", "Shift+Up", "Enter", "Shift+Right", "Shift+Down", "Shift+Down", "Enter")
    assert player.desktop.editing.selection.area == (22, 32, 3, 2)


def test_cut_and_paste_go_through_plain_rle(player):
    select_hook(player)
    player.press("Ctrl+X")
    assert player.alive() == set()
    assert clipboard.read().split() == ["x", "=", "3,", "y", "=", "2,", "rule", "=", "B3/S23", "3o$o!"]
    player.press("Ctrl+V")
    player.click_cells((21, 21))
    assert player.alive() == {(20, 20), (20, 21), (20, 22), (21, 20)}


def test_a_pasted_ship_gets_its_arrow_and_another_rule_is_offered(player):
    clipboard.write("x = 3, y = 3, rule = B36/S23\nbo$o$3o!")
    player.press("Ctrl+V")
    player.click("Switch the rule")
    assert player.world.rule == "B36/S23"
    assert player.desktop.editing.stamp.shape.heading == (-1, 1)


def test_pasting_prose_is_refused(player):
    clipboard.write("Dear <b>all</b>, here is no pattern at all.")
    player.press("Ctrl+V")
    assert player.dialog.title == "Could not paste"


def test_a_template_too_large_for_the_board_is_never_clipped(player):
    clipboard.write("x = 100, y = 1\n100o!")
    player.press("Ctrl+V")
    player.click_cells((10, 10))
    assert player.alive() == set()
    player.press("Enter")
    player.click_cells((10, 10))
    assert player.world.population == 100


def test_own_templates_are_saved_renamed_kept_and_deleted(launch):
    player = launch()
    select_hook(player)
    player.press("Ctrl+T")
    player.type("my <hook> & co/")
    player.press("Enter")
    player.drag(first_pattern(player))
    player.click("Rename")
    player.type("Hook")
    player.press("Enter")
    player.leave()

    player = launch()
    player.press("Alt+E", "C", "Ctrl+2")
    player.drag(first_pattern(player))
    player.click_cells((21, 21))
    assert player.desktop.editing.stamp.shape.name == "Hook"
    assert player.alive() == {(20, 20), (20, 21), (20, 22), (21, 20)}
    player.click("Delete", "Delete")
    assert player.control("Patterns list").items()[0].name == "Glider"


def test_the_patterns_key_leads_straight_to_the_search(player):
    player.press("Ctrl+2")
    player.type("toad")
    player.press("Enter")
    assert player.desktop.editing.stamp.shape.name == "Toad" and player.alive() == set()


def test_my_templates_says_why_a_file_is_left_out(player):
    (folder := player.app.services.folders.data / "templates").mkdir(parents=True)
    (folder / "bad.rle").write_text("x = 2, y = 2\n!")
    select_hook(player)
    player.press("Ctrl+T")
    player.type("Hook")
    player.press("Enter")
    assert {"My templates (1)", "bad.rle: it has no live cells"} <= set(player.texts())
