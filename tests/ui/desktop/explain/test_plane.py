"""Labels, Why?, the tint, Identify, the census, settling and Follow on the plane, far from its origin."""

import numpy as np

from game.life.plane.plane import Plane
from game.play import library
from game.ui.desktop.explain.census_tab import CensusTab
from game.ui.desktop.explain.why import Why
from tests.support.explaining import feature, names, status

FAR = 10**25


def start(player, key, generation=0):
    player.context.replace_board(Plane(library.find(key).cells, top=FAR, left=-FAR), "Open")
    player.frames(2)
    go_to(player, generation)
    player.press("F")


def go_to(player, generation):
    player.context.session.go_to(generation)
    while player.context.session.busy:
        player.frames()
    player.frames(2)
    assert player.world.generation == generation


def test_a_far_glider_is_named_explained_and_identified(player):
    start(player, "glider")
    player.wait(2)
    assert names(player) == ["Glider"]
    plain = player.screen()
    player.press("Shift+W")
    assert not np.array_equal(plain, player.screen())
    player.press("W")
    player.move(player.at(FAR + 1, 1 - FAR))
    assert feature(player, Why).lens.explanation.text == "Stays dead: it has 5 neighbours, and birth needs 3"
    player.press("I")
    assert player.dialog.title == "Glider"


def test_after_a_leap_the_far_gliders_are_counted_named_and_followed(player):
    start(player, "r-pentomino", 10**12)
    player.press("Ctrl+3")
    player.wait(3)
    assert "Settled at generation 1,103, with 6 gliders flying away" in status(player)
    assert {row.name: row.count for row in feature(player, CensusTab).census.rows}["Glider"] == 6
    rows, columns, _ = player.world.live_cells()
    player.move(player.at(int(rows.min()), int(columns[rows.argmin()])))
    player.wait(2)
    assert player.camera.block > 10**8 and "Glider" in status(player)
    player.press("Ctrl+7")
    assert "Following: Glider" in status(player) and "Glider" not in status(player)
    while player.camera.size < 8:
        player.wheel(8)
    go_to(player, 10**15)
    assert player.world.window(*player.camera.in_view()).sum() >= 5
    player.press("I")
    assert any("spread too widely" in text for text in player.texts())
