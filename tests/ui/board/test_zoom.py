"""Shading from afar, scrolling, fitting and following."""

import numpy as np
import pygame
import pytest

from game.common.geometry import Area
from game.formats.palette import Palette
from game.life.compiling.loading import forced
from game.life.plane.plane import Plane
from game.life.world import World
from game.play import library
from game.play.camera import Camera
from game.ui.board.density import faces_from_afar
from game.ui.board.navigator import LARGEST_CELL, Navigator
from game.ui.board.renderer import BoardLook, Renderer
from tests.support.explaining import load, status

GLIDER = library.find("glider").cells


def scroll(player, x=0, y=0):
    """As pygame gives a touchpad's event: the whole notches, and only the last of the fractions in them."""
    player.send(pygame.MOUSEWHEEL, x=x, y=y, precise_x=x / 10, precise_y=y / 10, flipped=False)


def picture(renderer, world, camera):
    surface = pygame.Surface(camera.viewport.size)
    renderer.draw(surface, world, camera, BoardLook(Palette()))
    return pygame.surfarray.array3d(surface).astype(int)


@pytest.mark.parametrize("block", [2, 3, 8, 13, 70])
def test_fuller_squares_are_brighter_by_kernel_and_by_numpy(block):
    cells = np.random.default_rng(1).random((280, 840)) < np.repeat([0.002, 0.015, 0.4], 280)
    world = World(cells)
    with forced("kernels"):
        faces, counts = faces_from_afar(world, world.extent, block), world.density_window(0, 0, 280, 840, 8)
    with forced("numpy"):
        assert np.array_equal(faces, faces_from_afar(world, world.extent, block))
    assert np.array_equal(counts, np.ceil(255 * np.sqrt(cells.reshape(35, 8, 105, 8).mean(axis=(1, 3)))))
    sparse, middling, full = (part.mean() for part in np.array_split(faces, 3, axis=1))
    assert 0 < sparse < middling < full


def test_a_lone_glider_shows_where_it_is_at_every_zoom():
    plane = Plane(GLIDER, top=10**20, left=-(10**20))
    camera, renderer = Camera(pygame.Rect(0, 0, 60, 40)), Renderer()
    navigator = Navigator(camera)
    navigator.centre(LARGEST_CELL, plane.bounds)
    while camera.block < 10**12:
        before = camera.size
        navigator.zoom(-1, camera.viewport.center)
        assert 1.05 < before / camera.size <= 2
        if camera.size < 20:
            green = picture(renderer, plane, camera)[..., 1]
            brightest = np.unravel_index(green.argmax(), green.shape)
            assert green.max() > 180 and camera.rect_of(plane.bounds).inflate(4, 4).collidepoint(brightest)


def test_the_plane_shows_the_ages_and_trails_that_a_board_does():
    pictures = []
    cells = np.pad(library.find("r-pentomino").cells, 20)
    for world in (World(cells), Plane(cells)):
        camera, renderer = Camera(pygame.Rect(0, 0, 160, 160), world.extent, 4), Renderer()
        for _ in range(20):
            world = world.advance(1)
            shown = picture(renderer, world, camera)
        pictures.append(shown)
    assert np.array_equal(*pictures)
    assert not np.array_equal(shown, picture(Renderer(), world, camera))


def test_a_touchpad_zooms_by_every_notch_and_pans_sideways(player):
    camera = player.camera
    player.move(camera.viewport.center)
    size = camera.size
    scroll(player, y=1)
    assert camera.size > size
    size, x, y = camera.size, camera.x, camera.y
    scroll(player, x=1)
    assert (camera.size, camera.y) == (size, y) and camera.x < x


def test_scrolling_can_pan_and_then_control_zooms(player):
    camera = player.camera
    player.click("Config", "Scrolling moves the view")
    player.move(camera.viewport.center)
    size, y = camera.size, camera.y
    scroll(player, y=1)
    assert camera.size == size and camera.y > y
    pygame.key.set_mods(pygame.KMOD_LCTRL)
    try:
        scroll(player, y=1)
    finally:
        pygame.key.set_mods(0)
    assert camera.size > size


def test_fitting_the_pattern_the_selection_and_the_board(player):
    load(player, ("pulsar", 150, 20), size=(200, 300))
    camera, whole = player.camera, player.camera.state
    player.click("View", "Fit pattern")
    assert camera.size > 20 and camera.viewport.contains(camera.rect_of(player.world.bounds))
    player.press("F")
    assert camera.state == whole
    player.click("Select")
    player.drag_cells((10, 10), (19, 29))
    player.click("View", "Fit selection")
    assert camera.size > 30 and camera.viewport.contains(camera.rect_of(Area(10, 10, 10, 20)))


def test_follow_keeps_a_growing_pattern_in_view_until_the_user_pans(player):
    load(player, ("r-pentomino", 100, 100), size=(200, 200))
    player.press("Ctrl+9")
    player.click("View", "Follow")
    for _ in range(3):
        player.context.session.go_to(player.world.generation + 100)
        player.frames(3)
        assert player.camera.viewport.contains(player.camera.rect_of(player.world.bounds))
    assert "Following the pattern" in status(player)
    player.press("Left")
    assert "Following the pattern" not in status(player)


@pytest.mark.parametrize("wrap", [False, True])
def test_follow_rides_with_the_ship_that_is_pointed_at(player, wrap):
    load(player, (GLIDER, 20, 20), ("block", 5, 40), size=(60, 60), wrap=wrap)
    player.move(player.at(21, 21))
    player.wait(1)
    player.press("Ctrl+7")
    player.context.session.go_to(40)
    player.frames(3)
    player.wheel(1)
    assert player.camera.cell_at(player.camera.viewport.center) == (31, 31)
    player.context.session.go_to(240)
    player.frames(3)
    if wrap:
        assert player.camera.cell_at(player.camera.viewport.center) == (21, 21)
    else:
        assert player.context.notice == "The ship that you were following is gone."
