"""Clicking, drawing, zooming and panning."""

import numpy as np
import pygame
import pytest

from game.formats.palette import Palette
from game.life.board.windows import pooled


def test_first_launch_shows_a_running_gun_and_a_hint(launch):
    player = launch(welcome=True)
    assert "Space" in player.context.notice
    first = player.world
    player.wait(3.2)
    assert player.world.generation > 30
    assert (first.advance(300).cells == first.cells).all()


def test_a_click_flips_a_cell(player):
    player.click_cells((3, 5))
    assert player.alive() == {(3, 5)}
    player.click_cells((3, 5))
    assert player.alive() == set()


def test_a_cell_has_four_different_faces(player):
    def face():
        rect = player.camera.rect_of((3, 5, 1, 1))
        return player.screen()[rect.top : rect.bottom, rect.left : rect.right].tobytes()

    faces = [face()]
    player.move(player.at(3, 5))
    faces.append(face())
    player.down(player.at(3, 5))
    faces.append(face())
    player.up()
    player.move(player.at(9, 9))
    assert len({*faces, face()}) == 4


def test_a_fast_drag_leaves_no_gap_and_the_right_button_erases(player):
    player.drag_cells((2, 2), (2, 60), (40, 22))
    assert player.alive() == {(2, column) for column in range(2, 61)} | {(2 + n, 60 - n) for n in range(39)}
    player.drag_cells((2, 0), (2, 63), button=3)
    assert player.alive() == {(2 + n, 60 - n) for n in range(1, 39)}


def test_a_drag_that_starts_on_a_live_cell_draws(player):
    player.click_cells((5, 5))
    player.drag_cells((5, 5), (5, 7))
    assert player.alive() == {(5, 5), (5, 6), (5, 7)}


def test_a_stroke_may_end_over_a_panel(player):
    player.drag(player.at(10, 60), (1200, player.at(10, 60)[1]))
    assert player.alive() == {(10, column) for column in range(60, 64)}
    assert player.context.view.gesture is None


def test_the_board_holds_still_during_a_stroke_and_then_runs_on(player):
    player.click("Pulsar", "Start")
    player.down(player.at(1, 1))
    held_at = player.world.generation
    player.move(player.at(1, 3))
    player.wait(2)
    assert player.world.generation == held_at
    player.up()
    assert {(1, 1), (1, 2), (1, 3)} <= player.alive()
    player.wait(1)
    assert player.world.generation - held_at == pytest.approx(10, abs=1)


def test_escape_cancels_a_stroke(player):
    player.down(player.at(1, 1))
    player.move(player.at(1, 9))
    player.press("Esc")
    player.up()
    assert player.alive() == set()
    assert not player.context.session.held


def test_the_wheel_zooms_at_the_pointer(player):
    pointer = player.at(10, 50)
    player.move(pointer)
    for notches in (3, 2, -4, -3):
        size = player.camera.size
        player.wheel(notches)
        assert (player.camera.size > size) == (notches > 0)
        assert player.camera.cell_at(pointer) == (10, 50)


def test_three_ways_to_pan_and_one_key_to_fit(player):
    x, y = player.camera.x, player.camera.y
    player.drag((500, 300), (530, 310), button=2)
    assert (player.camera.x, player.camera.y) == (x + 30, y + 10)
    player.click("Pan")
    player.drag((500, 300), (510, 305))
    assert (player.camera.x, player.camera.y) == (x + 40, y + 15)
    player.press("Right", "Down")
    assert (player.camera.x, player.camera.y) == (x - 8, y - 33)
    player.press("F")
    assert (player.camera.x, player.camera.y, player.alive()) == (x, y, set())


def test_a_lone_cell_shows_on_a_huge_board(player, tmp_path):
    (tmp_path / "lone.rle").write_text("#CXRLE Pos=123,-457\nx = 1, y = 1, rule = B3/S23:P4001,3999\no!")
    player.open(tmp_path / "lone.rle")
    player.press("F")
    player.wait(5)
    view = player.camera.viewport
    pixels = player.screen()[view.top : view.bottom, view.left : view.right]
    assert player.camera.size < 0.2
    assert (pixels == Palette().new).all(axis=2).sum() == 1


@pytest.mark.parametrize("block", [2, 3, 5, 8, 13])
def test_pooling_keeps_the_highest_state_of_each_square(block):
    cells = np.random.default_rng(block).choice(np.array([0] * 40 + [1, 2], np.uint8), (37, 53))
    squares = [
        [cells[r : r + block, c : c + block].max() for c in range(0, 53, block)] for r in range(0, 37, block)
    ]
    assert pooled(cells, block).tolist() == squares


def test_the_window_changing_never_changes_a_cell(player):
    player.click("Random")
    before = player.world
    for size in ((800, 600), (600, 480), (1080, 1920), (1280, 800)):
        player.resize(size)
        assert player.camera.viewport.contains(player.camera.rect_of((0, 0, 44, 64)))
    player.send(pygame.WINDOWMINIMIZED)
    player.send(pygame.WINDOWRESTORED)
    player.press("F11", "F11")
    assert player.world is before


def test_drawing_without_a_mouse(player):
    player.press("Shift+Right", "Enter", "Shift+Right", "Enter", "Shift+Down", "Enter")
    assert player.alive() == {(22, 32), (22, 33), (23, 33)}


def test_trails_and_age_colours_can_be_switched_off(player):
    def colour(cell):
        x, y = player.at(*cell)
        return tuple(player.screen()[y, x])

    player.click_cells((5, 5), (10, 10), (10, 11), (11, 10), (11, 11))
    player.move((0, 0))
    new = colour((10, 10))
    player.press("N")
    assert colour((5, 5)) != Palette().dead
    assert colour((10, 10)) != new
    player.click("Config", "Fading trails", "Config", "Colour by age")
    assert colour((5, 5)) == Palette().dead
    steady = colour((10, 10))
    player.press("N", "N")
    assert colour((10, 10)) == steady


def test_nothing_is_drawn_while_nothing_happens(player):
    player.click("Glider")
    player.move((0, 0))
    player.wait(10)
    player.clock.now += 1
    assert not player.app.frame()
