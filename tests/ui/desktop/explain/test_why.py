"""The Why? tool, the tint and settling."""

import numpy as np
import pytest

from game.ui.desktop.explain.why import Why
from tests.support.explaining import feature, load, status, world_with
from tests.support.sessions import soup

PLUS = [[0, 1, 0], [1, 1, 1], [0, 1, 0]]


def lens(player):
    return feature(player, Why).lens.explanation


def changed_cells(player, before):
    """The cells whose middles look different."""
    changed = (player.screen() != before).any(axis=2)
    return {cell for cell in np.ndindex(player.world.cells.shape) if changed[player.at(*cell)[::-1]]}


def test_pointing_outlines_the_neighbours_and_says_why(player):
    load(player, (PLUS, 20, 20))
    player.move(player.at(21, 21))
    bare = player.screen()
    player.press("W")
    assert lens(player).text == "Dies: 4 neighbours is overcrowding"
    changed = (player.screen() != bare).any(axis=2)
    for cell in np.ndindex(4, 5):
        rect = player.camera.rect_of((20 + cell[0], 19 + cell[1], 1, 1))
        assert changed[rect.top : rect.bottom, rect.left : rect.right].any() == (
            cell[0] < 3 and 0 < cell[1] < 4
        )
    player.press("N")
    assert lens(player).text == "Stays dead: it has 8 neighbours, and birth needs 3"
    player.click_cells((5, 5))
    player.press("Esc")
    assert (player.world.population, feature(player, Why).lens) == (8, None)


def test_the_lens_by_keyboard_alone(player):
    load(player, ([[1, 1]], 20, 30))
    player.press("W")
    assert player.context.view.pointed == (20, 31) and lens(player).text == "Dies: 1 neighbour is loneliness"
    player.press("Shift+Down")
    assert lens(player).text == "Stays dead: it has 2 neighbours, and birth needs 3"


def test_the_lens_knows_of_feeding_edges_and_1d(player):
    load(player, (PLUS, 20, 20), ([[1, 1, 1]], 43, 5), wrap=True)
    player.press("W")
    player.move(player.at(0, 6))
    assert lens(player).text == "Is born: 3 neighbours is just right (the edges wrap round)"
    player.move(player.at(21, 21))
    player.press("Shift+F")
    assert "feeding" in lens(player).text
    foretold = lens(player).next_state
    player.press("N")
    assert player.world.cells[21, 21] == foretold and "feeding" not in lens(player).text
    player.press("1")
    player.move(player.at(0, 32))
    assert lens(player).text == "The cell below will be alive: rule 30 turns dead, alive, dead into alive"


@pytest.mark.parametrize(("rule", "keys"), [("B3/S23", ()), ("B3/S23", ("Shift+F",)), ("B2-a/S12", ())])
def test_the_tint_marks_exactly_what_then_changes(player, rule, keys):
    load(player, soup(20, 30, rule))
    player.press("L", *keys)
    bare, before = player.screen(), player.world.cells
    player.press("Shift+W")
    tinted = changed_cells(player, bare)
    player.press("N")
    assert tinted == set(map(tuple, np.argwhere(player.world.cells != before).tolist()))


def test_the_status_line_tells_of_death_only_once_it_has_come(player):
    load(player, ("diehard", 20, 28))
    player.enter("Generation", "129")
    player.wait(1)
    assert status(player) == []
    player.press("N", "N", "N", "B")
    assert status(player) == ["Died out at generation 130"]
    player.click_cells((3, 3))
    player.move((0, 0))
    assert status(player) == []


def test_a_lone_glider_on_a_torus_repeats(player):
    load(player, ("glider", 3, 3), size=(20, 20), wrap=True)
    player.press("Space")
    player.wait(0.5)
    assert status(player) == [
        "Repeating since generation 0 with period 4, moving 1 right and 1 down; back in place every 80"
    ]


def test_a_feed_begins_the_watch_afresh(player):
    load(player, ("beehive", 9, 9))
    player.press("N")
    player.wait(0.5)
    assert status(player) == ["Still since generation 0"]
    player.press("Shift+F", "N")
    assert player.world.population != 6 and status(player) == []


@pytest.mark.parametrize("cycle_ms", [20, 0.01])
def test_the_run_stops_exactly_where_it_settles_and_can_then_go_on(player, cycle_ms):
    load(player, world_with(("diehard", 20, 28), ("blinker", 2, 2)))
    player.context.profile.cycle_ms = cycle_ms
    player.click("Game", "Stop when settled")
    player.press("Space")
    player.wait(4)
    assert (player.world.generation, player.context.session.running) == (130, False)
    assert player.context.notice == "Stopped. Repeating since generation 130 with period 2."
    player.press("Space")
    player.wait(0.5)
    assert player.world.generation > 130 and player.context.session.running
