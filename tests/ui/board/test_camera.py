"""The camera and its navigator on a board with no edges, and tools under several fingers."""

import numpy as np
import pygame
import pytest

from game.common.geometry import Area
from game.formats.palette import Palette
from game.life.rules import LIFE
from game.life.world import World
from game.play.camera import Camera
from game.play.stroke import Stroke
from game.ui.board.gestures import ToolHost
from game.ui.board.navigator import Navigator
from game.ui.board.renderer import BoardLook, Renderer
from game.ui.system.pointers import Touch

VIEW = pygame.Rect(30, 20, 800, 600)
FAR = 10**30 + 7
FAR_CORNER = 12 * FAR  # on the grid of pooled squares


def looking_at(area):
    navigator = Navigator(Camera(VIEW))
    navigator.fit(area)
    return navigator, navigator.camera


@pytest.mark.parametrize("place", [0, 2**53 + 1, FAR, -FAR])
def test_each_cell_has_its_own_pixels_however_far_off_it_is(place):
    area = Area(place, -place, 30, 40)
    navigator, camera = looking_at(area)
    assert (camera.size, camera.rect_of(area), camera.in_view()) == (20, VIEW, area)
    cell = place + 3, 5 - place
    rect = camera.rect_of((*cell, 1, 1))
    assert rect == (130, 80, 20, 20) and camera.point_of(*cell) == (130, 80)
    assert camera.cell_at((130, 80)) == camera.cell_at((149, 99)) == cell
    assert camera.cell_at((129, 100)) == (place + 4, 4 - place)
    for steps in (3, -5):
        navigator.zoom(steps, rect.center)
        assert camera.cell_at(rect.center) == cell


def test_billions_of_cells_share_a_pixel_exactly():
    block = 3_000_000_001
    area = Area(FAR * block, 0, 600 * block, 800 * block)
    navigator, camera = looking_at(area)
    assert (camera.block, camera.rect_of(area), camera.in_view()) == (block, VIEW, area)
    assert camera.cell_at((31, 22)) == (area.top + 2 * block, block)
    assert camera.rect_of((area.top + block - 1, block, 1, 1)) == (31, 20, 1, 1)
    navigator.zoom(-1, VIEW.center)
    assert camera.block > block


def test_rectangles_far_outside_the_window_do_not_overflow():
    navigator, camera = looking_at(Area(0, 0, 30, 40))
    assert camera.rect_of((-FAR, -FAR, 2 * FAR, 2 * FAR)).inflate(99, 99).contains(VIEW)
    assert camera.rect_of((3, -FAR, 1, FAR + 2)).clip(VIEW) == (30, 80, 40, 20)
    assert not camera.rect_of((FAR, FAR, 5, 5)).colliderect(VIEW)
    navigator.reveal((FAR, -FAR))
    assert VIEW.contains(camera.rect_of((FAR, -FAR, 1, 1)))


def test_two_fingers_draw_at_once_with_the_desktops_pencil(player):
    view, session = player.context.view, player.context.session
    host = ToolHost(view.world, view.camera, view.tool)
    for finger, phase, cell in [(1, "down", (2, 2)), (2, "down", (9, 9)), (1, "up", (2, 4))]:
        host.touch(Touch(finger, phase, player.at(*cell)))
    assert session.held and list(host.gestures) == [2]
    host.touch(Touch(2, "up", player.at(10, 9)))
    player.frames(3)
    assert not session.held
    assert player.alive() == {(2, 2), (2, 3), (2, 4), (9, 9), (10, 9)}


class FarBoard:
    """A small board's cells, far out on a plane."""

    bounds = Area(FAR_CORNER, FAR_CORNER, 90, 120)
    extent, rule, generation, births = None, LIFE, 0, 0
    world = World(np.random.default_rng(1).random((90, 120)) < 0.3)

    def window(self, top, left, *shape):
        return self.world.window(top - FAR_CORNER, left - FAR_CORNER, *shape)

    def age_window(self, top, left, *shape):
        return self.world.age_window(top - FAR_CORNER, left - FAR_CORNER, *shape)

    def density_window(self, top, left, *shape):
        return self.world.density_window(top - FAR_CORNER, left - FAR_CORNER, *shape)


@pytest.mark.parametrize("size", [5, 1, 1 / 3])
def test_a_far_board_with_no_edges_is_drawn_like_a_near_one(size):
    pictures = []
    for world, corner in ((FarBoard.world, 0), (FarBoard(), FAR_CORNER)):
        camera, surface = Camera(pygame.Rect(0, 0, 30, 24), world.extent), pygame.Surface((30, 24))
        Navigator(camera).centre(size, Area(corner, corner, 90, 120))
        Renderer().draw(surface, world, camera, BoardLook(Palette()))
        pictures.append(pygame.surfarray.array3d(surface))
    assert np.array_equal(*pictures) and np.ptp(pictures[0][..., 1]) > 100


def test_a_far_stroke_misses_no_cell():
    assert Stroke(1, (FAR, -FAR)).extend((FAR + 2, 2 - FAR)) == [(FAR + n, n - FAR) for n in range(3)]
