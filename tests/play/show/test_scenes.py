"""What the layouts put on the board, and where the camera looks."""

from dataclasses import replace

import numpy as np
import pygame
import pytest

from game.life.rules import parse_rule
from game.life.world import World
from game.play.camera import Camera
from game.play.library import find
from game.play.show.pattern_layouts import Fleet, Garden, Solo
from game.play.show.playlist import load_playlist
from game.play.show.random_layouts import FirstRow, Soup, Writing, lettering
from game.play.show.scene import Scene
from game.play.show.scene_player import SceneConditions, ScenePlayer
from tests.support.show import NOON

SIZE = 1920, 1080
SCREEN = pygame.Rect((0, 0), SIZE)
SCENES = load_playlist().scenes


def player_of(scene, size=SIZE, seed=1, wall_time=NOON, reduced_motion=False):
    return ScenePlayer(scene, SceneConditions((seed,), size, wall_time, "Gliderbox", reduced_motion))


def on_screen(player, size):
    camera = player.camera(pygame.Rect((0, 0), size))
    area = camera.in_view() & (player.world.extent or camera.in_view())
    rows, columns = np.nonzero(player.world.window(*area))
    x, y = camera.x + (area.left + columns) * camera.size, camera.y + (area.top + rows) * camera.size
    return np.count_nonzero((x >= 0) & (x < size[0]) & (y >= 0) & (y < size[1]))


@pytest.mark.parametrize("size", [SIZE, (1080, 1920), (1, 900)])
def test_every_bundled_scene_shows_life_on_any_screen(size):
    for scene in SCENES:
        player = player_of(scene, size)
        player.play_until(2.5)
        assert on_screen(player, size), scene.title


@pytest.mark.parametrize(
    ("symmetry", "images"),
    [
        ("mirror", [np.fliplr]),
        ("quarters", [np.fliplr, np.flipud]),
        ("pinwheel", [np.flip]),
        ("kaleidoscope", [np.fliplr, np.flipud]),
    ],
)
@pytest.mark.parametrize("size", [None, 31])
def test_a_symmetric_soup_stays_symmetric(symmetry, images, size):
    player = player_of(Scene("", Soup(0.4, symmetry, size), span=50))
    player.play_until(20)
    cells = player.world.cells
    assert cells.any()
    assert all(np.array_equal(cells, image(cells)) for image in images)


@pytest.mark.parametrize("size", [SIZE, (1080, 1920)])
@pytest.mark.parametrize("scene", [s for s in SCENES if isinstance(s.layout, Fleet)], ids=lambda s: s.title)
def test_no_ship_of_a_fleet_is_wrecked(scene, size):
    period = int(np.lcm.reduce([ship.period for ship in scene.layout.ships]))
    for seed in range(3):
        world = player_of(replace(scene, seconds=max(scene.seconds, period / scene.speed)), size, seed).world
        assert world.advance(period).population == world.population


@pytest.mark.parametrize("scene", [s for s in SCENES if isinstance(s.layout, Garden)], ids=lambda s: s.title)
def test_the_plants_of_a_garden_leave_each_other_alone(scene):
    player = player_of(replace(scene, feeds=0))
    first = player.world.population
    player.play_until(scene.seconds)
    period = int(np.lcm.reduce([plant.period for plant in scene.layout.plants]))
    assert player.world.population > 2 * first
    assert np.array_equal(player.world.advance(period).cells, player.world.cells)


def test_the_time_is_written_held_and_let_go():
    clock = player_of(Scene("", Writing("{time}")))
    written = clock.world
    assert written == player_of(Scene("", Writing("12:34"))).world
    assert written != player_of(Scene("", Writing("{time}")), wall_time=NOON.replace(minute=35)).world
    clock.play_until(4)
    assert clock.world == written
    clock.play_until(6)
    assert clock.world.generation > 0


@pytest.mark.parametrize("size", [SIZE, (1080, 1920)])
def test_a_long_title_is_wholly_on_screen(size):
    player = player_of(Scene("", Writing("The Museum of Science and {Industry}")), size)
    assert on_screen(player, size) == player.world.population


def test_the_camera_pulls_back_as_the_action_spreads_and_never_jumps():
    player = player_of(Scene("", Solo(find("r-pentomino")), speed=18, span=110))
    cameras = []
    for frame in range(400):
        player.play_until(frame / 10)
        camera = player.camera(SCREEN)
        cameras.append((*camera.point_at(SCREEN.center), camera.size))
    assert min(size for _, _, size in cameras) < cameras[0][2] / 1.3
    assert np.abs(np.diff(cameras, axis=0)).max() < 0.6


def test_the_camera_keeps_the_newest_row_of_a_1d_automaton_in_view():
    player = player_of(Scene("", FirstRow(), rule=parse_rule("W30"), span=60, speed=3))
    assert player.ends_at < 25
    for seconds in range(2, round(player.ends_at)):
        player.play_until(seconds)
        _, y = player.camera(SCREEN).point_of(player.world.living_rows.start, 0)
        assert 0 < y < SIZE[1]


def test_a_still_life_does_not_keep_its_pixels():
    player = player_of(Scene("", Soup()))
    places = []
    for seconds in range(0, 41, 8):
        player.play_until(seconds)
        camera = player.camera(SCREEN)
        places.append(camera.point_of(player.world.height / 2, player.world.width / 2))
    assert np.hypot(*np.diff(places, axis=0).T).min() > camera.size


def test_reduced_motion_stills_the_camera():
    for scene in SCENES[::5]:
        player = player_of(scene, reduced_motion=True)
        first = player.camera(SCREEN)
        player.play_until(6)
        assert player.camera(SCREEN) == first


def test_a_pixel_maps_to_its_cell():
    extent, screen = World(np.zeros((10, 20), np.uint8)).extent, pygame.Rect(0, 0, 400, 400)
    walled, torus = (Camera(screen, extent, tiled=wrap).look_at(5, 10, 20) for wrap in (False, True))
    assert walled.board_cell_at((0, 100)) == (0, 0)
    assert walled.board_cell_at((399, 299)) == (9, 19)
    assert walled.board_cell_at((45, 99)) is None
    assert torus.board_cell_at((45, 99)) == (9, 2)


def test_lettering_stands_in_for_some_letters_and_refuses_those_it_cannot_write():
    assert np.array_equal(lettering("Größe – 1", 12, 200), lettering("Grosse - 1", 12, 200))
    with pytest.raises(ValueError, match="'ж' cannot be written in cells"):
        lettering("a ж", 12, 200)
