"""Hexagonal cells: what is drawn, pointed at and clicked is the same cell."""

import numpy as np
import pygame
import pytest

from game.common.geometry import Area
from game.formats.palette import Palette
from game.life.world import World
from game.play.camera import Camera
from game.ui.board.navigator import Navigator
from game.ui.board.renderer import BoardLook, Renderer, draw_mask
from game.ui.desktop.explain.why import Why
from tests.support.explaining import feature, load

RULE = "B2/S34H"
VIEW = pygame.Rect(7, 5, 110, 90)
FAR = 10**30 + 1


def camera_on(area, size, extent=None):
    camera = Camera(VIEW, extent, hexagonal=True)
    Navigator(camera).centre(size, area)
    return camera


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5, 8, 13, 30])
def test_every_pixel_shows_the_cell_that_a_click_there_would_reach(size):
    world = World(np.random.default_rng(size).random((21, 26)) < 0.5, RULE)
    camera, board, mask = camera_on(None, size, world.extent), *(pygame.Surface((130, 100)) for _ in range(2))
    black, white = (0, 0, 0), (255, 255, 255)
    Renderer().draw(board, world, camera, BoardLook(Palette(black, black, black, white)))
    draw_mask(mask, camera, world.cells, (0, 0), white)
    pixels = [(x, y) for x in range(VIEW.left, VIEW.right) for y in range(VIEW.top, VIEW.bottom)]
    alive = np.array([camera.holds(cell) and world.cells[cell] for cell in map(camera.cell_at, pixels)], bool)
    for surface in (board, mask):
        lit = np.array([surface.get_at(pixel).g > 0 for pixel in pixels])
        assert not (lit & ~alive).any() and lit.sum() > 0.7 * alive.sum() > 0


@pytest.mark.parametrize("size", [1 / 2**40, 1 / 3, 1, 3, 4, 7, 24])
@pytest.mark.parametrize("place", [0, FAR, -FAR])
def test_a_hexagon_is_where_the_camera_says_however_far_off(size, place):
    camera = camera_on(Area(place, -place, 1, 1), size)
    for down, across in np.ndindex(3, 3):
        cell = tuple((at // camera.block + by) * camera.block for at, by in ((place, down), (-place, across)))
        rect = camera.rect_of((*cell, 1, 1))
        assert camera.cell_at(rect.center) == cell and camera.area_of(rect).holds(cell)
        assert rect.colliderect(VIEW)


def test_the_six_cells_that_touch_are_those_of_the_rule(player):
    load(player, World(np.ones((12, 14)), RULE))
    assert player.camera.viewport.contains(player.camera.rect_of(player.world.extent))
    player.press("W")
    player.move(player.at(5, 6))
    middle, explanation = pygame.Vector2(player.pointer), feature(player, Why).lens.explanation
    steps = [pygame.Vector2(player.camera.size, 0).rotate(turn) for turn in range(0, 360, 60)]
    touching = {player.camera.cell_at(tuple(map(round, middle + step))) for step in steps}
    assert touching == set(explanation.neighbours) and len(touching) == 6
    assert explanation.text == "Dies: 6 neighbours is overcrowding (a hexagon has six)"


def test_a_stroke_sets_the_hexagons_under_it_and_squares_come_back_with_life(player):
    load(player, World(np.zeros((12, 14)), RULE))
    player.drag_cells((2, 2), (5, 5))
    assert player.alive() == {(n, n) for n in range(2, 6)}
    assert player.at(4, 3)[0] == player.at(2, 2)[0]
    load(player, World(np.zeros((12, 14))))
    assert player.at(4, 2)[0] == player.at(2, 2)[0]
