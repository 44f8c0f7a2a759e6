"""The tools for building: floating selections, phases, figures, brushes and paste modes."""

import numpy as np
import pytest

from game.ui.system import clipboard
from tests.ui.desktop.test_templates import GLIDER, HOOK, select_hook

BLOCK = {(5, 2), (5, 3), (6, 2), (6, 3)}


@pytest.fixture(params=["Dead", "Wrap", "None"])
def anywhere(player, request):
    player.click("Config", "Edges")
    player.click(next(text for text in player.texts() if text.startswith(request.param[:2])))
    assert player.world.edges == request.param.lower()
    return player


def moved(cells, down, across):
    return {(row + down, column + across) for row, column in cells}


def box(top, left, height, width):
    return moved(np.ndindex(height, width), top, left)


def float_hook_over_block(player):
    player.click_cells(*BLOCK)
    select_hook(player)
    player.press(*["Ctrl+Left"] * 3)


def test_a_selection_floats_over_its_neighbour_through_turns_and_undo(anywhere):
    float_hook_over_block(anywhere)
    assert anywhere.alive() == BLOCK | moved(HOOK, 0, -3)
    assert anywhere.desktop._status().news == ("3 × 2, 4 alive",)
    anywhere.press(*"RRRR", "Ctrl+Left", "Ctrl+Up", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y")
    anywhere.drag_cells((5, 3), (5, 6))
    assert anywhere.alive() == BLOCK | set(HOOK)


def test_a_floating_selection_is_cut_alone_and_once_put_down_is_part_of_the_board(player):
    float_hook_over_block(player)
    player.press("Ctrl+X")
    assert player.alive() == BLOCK and clipboard.read().split()[-1] == "3o$o!"
    player.press("Ctrl+Z", "Esc")
    player.drag_cells((5, 2), (6, 4))
    player.press("Delete")
    assert player.alive() == set()


def test_a_floating_selection_outlives_the_program(launch):
    player = launch()
    float_hook_over_block(player)
    player.leave()
    assert launch().alive() == BLOCK | moved(HOOK, 0, -3)


def test_the_phase_of_a_template_and_of_a_selection(anywhere):
    anywhere.press("T", *"AAAAA", "Shift+A")
    anywhere.click_cells((10, 10))
    assert anywhere.alive() == moved(GLIDER, 1, 1)
    anywhere.press("Ctrl+A", "Shift+S", "D")
    anywhere.click_cells((13, 13))
    anywhere.press("S")
    anywhere.drag_cells((10, 10), (12, 12))
    anywhere.press(*"A" * 8, *["Shift+A"] * 12)
    assert (anywhere.alive(), anywhere.world.generation) == (GLIDER | {(13, 13)}, 0)


def test_figures_and_fill(anywhere):
    anywhere.click("Draw", "Rectangle")
    anywhere.drag_cells((9, 9), (4, 4))
    outline = box(4, 4, 6, 6) - box(5, 5, 4, 4)
    assert anywhere.alive() == outline and "Rectangle" in anywhere.texts()
    anywhere.press("Shift+B")
    anywhere.click_cells((6, 6))
    assert anywhere.alive() == box(4, 4, 6, 6)
    anywhere.press("Shift+L")
    anywhere.drag_cells((4, 4), (9, 9), button=3)
    assert anywhere.alive() == box(4, 4, 6, 6) - {(n, n) for n in range(4, 10)}
    anywhere.press("Ctrl+Z", "Ctrl+Z", "Shift+B")
    assert anywhere.alive() == outline
    anywhere.click_cells((20, 20))
    if anywhere.world.extent:
        assert anywhere.world.population == 64 * 44 - 16
    else:
        assert anywhere.alive() == outline and "not closed" in anywhere.dialog.words


def test_an_ellipse_by_keyboard(player):
    player.press("Shift+E", "Shift+Up", "Enter", *["Shift+Right"] * 3, *["Shift+Down"] * 2, "Enter")
    assert player.alive() == moved({(0, 1), (0, 2), (1, 0), (1, 3), (2, 1), (2, 2)}, 22, 32)


@pytest.mark.parametrize("tool", ["D", "Shift+L"])
def test_a_wide_brush_with_both_mirrors(player, tool):
    player.press(tool, *"KKMMM")
    player.drag_cells((5, 5), (5, 8))
    assert player.alive() == box(4, 4, 3, 6) | box(4, 54, 3, 6) | box(37, 4, 3, 6) | box(37, 54, 3, 6)
    player.press("Ctrl+Z")
    assert player.alive() == set()


def test_the_edit_menu_acts_on_the_selection_alone(anywhere):
    anywhere.click_cells(*BLOCK)
    select_hook(anywhere)
    anywhere.press("N", "B", "Ctrl+I")
    assert anywhere.alive() == BLOCK | {(6, 6), (6, 7)}
    anywhere.click("Edit", "Set selection")
    assert anywhere.alive() == BLOCK | box(5, 5, 2, 3)
    anywhere.press("Alt+E", "R")
    assert BLOCK < anywhere.alive() < BLOCK | box(5, 5, 2, 3)
    anywhere.press("Alt+E", "C")
    assert anywhere.alive() == BLOCK
    anywhere.press("Ctrl+Z", "Ctrl+Z", "Shift+Delete")
    assert anywhere.alive() == box(5, 5, 2, 3)
    anywhere.drag_cells((1, 1), (20, 20))
    anywhere.press("Shift+S")
    assert anywhere.desktop.editing.selection.area == (5, 5, 2, 3)


def test_paste_modes(anywhere):
    under = {(9, 9), (9, 10), (8, 8)}
    anywhere.click_cells(*under)
    anywhere.press("T")
    for wanted in (under | GLIDER, GLIDER | {(8, 8)}, under ^ GLIDER, {(9, 10), (8, 8)}):
        anywhere.click_cells((10, 10))
        assert anywhere.alive() == wanted
        anywhere.press("Ctrl+Z", "V")


def test_new_from_clipboard(player):
    player.click_cells(*BLOCK)
    clipboard.write("x = 3, y = 1, rule = B36/S23\n3o!")
    player.press("Ctrl+Shift+V")
    assert (player.world.population, player.world.rule) == (3, "B36/S23")
    player.press("Ctrl+Z")
    assert player.alive() == BLOCK


def test_looking_ahead_shows_the_scene_and_changes_nothing(anywhere):
    anywhere.press("T")
    anywhere.move(anywhere.at(10, 10))
    bare = anywhere.screen()
    anywhere.press("H", "H")
    changed = (anywhere.screen() != bare).any(axis=2)
    dotted = {cell for cell in box(35, 35, 9, 9) if changed[anywhere.at(*cell)[::-1]]}
    assert moved(GLIDER, 30, 30) <= dotted and (38, 38) not in dotted and anywhere.alive() == set()


@pytest.mark.parametrize(
    ("tool", "path"),
    [("Shift+E", [(14, 20), (26, 36)]), ("D", [(14, 28), (20, 22), (26, 28), (20, 34), (14, 28)])],
)
def test_an_outline_among_hexagons_has_no_gaps_for_a_fill_to_leak_through(player, tool, path):
    player.enter("Rule", "B2/S34H")
    player.press(tool)
    player.drag_cells(*path)
    player.press("Shift+B")
    player.click_cells((20, 28))
    assert box(19, 27, 3, 3) < player.alive() < box(14, 20, 13, 17)
