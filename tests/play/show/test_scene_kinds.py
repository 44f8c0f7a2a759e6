"""Scenes that repeat on purpose, and those of the plane, rule tables, hexagons and pictures."""

from concurrent.futures import Executor, Future
from dataclasses import replace

import numpy as np
import pygame
import pytest
from PIL import Image

import game
from game.life.compiling.loading import KernelSet, forced, loading_by
from game.life.pattern import crop
from game.life.plane import hashlife
from game.life.plane.plane import Plane
from game.play.library import by_cells, find
from game.play.show.pace import Pace
from game.play.show.pattern_layouts import Fleet, Guns, Solo
from game.play.show.playlist import load_playlist
from game.play.show.random_layouts import Soup
from game.play.show.scene import Scene
from game.play.show.scene_player import SceneConditions, ScenePlayer
from tests.support.show import NOON, director_of, frames, scenes_played

SCREEN = pygame.Rect(0, 0, 640, 360)
BUNDLED = {scene.title: scene for scene in load_playlist().scenes}
GUN = find("gosper-glider-gun")


def player_of(scene, executor=None):
    return ScenePlayer(scene, SceneConditions((1,), SCREEN.size, NOON, "", False, opening=True), executor)


@pytest.mark.parametrize(
    "layout",
    [Solo(GUN), Solo(GUN.path), Solo(find("pulsar").path), Guns(GUN, "none"), Fleet((find("lwss"),))],
    ids=["library gun", "gun in a file", "oscillator in a file", "guns", "fleet"],
)
def test_a_scene_whose_point_is_to_repeat_plays_out_its_time_unfed(layout):
    player = player_of(Scene("", layout, span=60))
    player.play_until(45)
    assert (player.ends_at, player.fed_at) == (45, None)


def test_a_seed_in_a_file_is_still_fed_once_it_has_settled():
    player = player_of(Scene("", Solo(find("t-tetromino").path)))
    player.play_until(12)
    assert player.fed_at is not None


def test_even_a_repeating_scene_ends_when_nothing_moves():
    player = player_of(Scene("", Solo(find("block")), repeats=True))
    player.play_until(10)
    assert player.ends_at < 7


def test_a_pace_gathers_speed_and_then_holds_it():
    pace = Pace(5, 80, 10)
    speeds = [pace.speed_after(pace.generations_by(seconds)) for seconds in (0, 5, 10, 30)]
    assert speeds == pytest.approx([5, 20, 80, 80])
    assert [pace.time_of(pace.generations_by(seconds)) for seconds in (3, 30)] == pytest.approx([3, 30])


def test_the_breeder_goes_from_one_glider_to_millions_of_cells_and_gives_back_its_memory():
    director = director_of(replace(BUNDLED["Breeder"], seconds=6, final_speed=20))
    (player,) = scenes_played(director, 0.5)
    view = player.camera(SCREEN).in_view()
    row, column = map(round, player.camera(SCREEN).point_at(SCREEN.center))
    assert view.height < 20
    middle = player.world.window(row - 4, column - 4, 9, 9)
    assert find("glider") in [by_cells(crop(game.evolve(middle, phase))[0]) for phase in range(2)]
    for _ in frames(director, 5.25, start=0.5):
        assert player.world.population_in(player.camera(SCREEN).in_view())
    assert player.world.population_in(player.camera(SCREEN).in_view()) == player.world.population > 1_500_000
    assert hashlife._kept
    director.close()
    assert not hashlife._kept


def test_no_frame_waits_for_a_leap():
    class Busy(Executor):
        def submit(self, fn, /, *args):
            return Future()

    player = player_of(BUNDLED["Filling the plane"], Busy())
    world, size = player.world, player.camera(SCREEN).size
    player.play_until(20)
    assert player.world is world and player.camera(SCREEN).size < size / 2


def test_a_folder_of_giants_plays_on_the_plane(tmp_path):
    giant = Plane(GUN.cells).write(GUN.cells, 10**7, -(10**7))
    game.save(giant, tmp_path / "giant.mc")
    (tmp_path / "giant.png").write_text("an illustration")
    (player,) = scenes_played(director_of(*load_playlist(tmp_path).scenes), 3)
    assert player.world.generation > 1
    assert player.world.population == giant.advance(player.world.generation).population
    assert player.world.population_in(player.camera(SCREEN).in_view())


def test_a_scene_is_not_chosen_until_its_kernels_are_ready():
    kernels, asked = KernelSet("json"), []
    plain = Scene("Plain", Soup(), seconds=5, span=24)
    director = director_of(replace(plain, title="Compiled", kernels=(kernels,)), plain)
    with forced(None), loading_by(asked.append):
        assert {player.title for player in scenes_played(director, 16)} == {"Plain"}
        assert kernels in asked
        kernels.load()
        assert "Compiled" in {player.title for player in scenes_played(director, 6, start=16)}
    assert all(
        BUNDLED[title].kernels for title in ("Breeder", "WireWorld", "Langton's ant", "Bugs", "Spirals")
    )


def test_a_circuit_keeps_sending_electrons_to_the_end_of_its_coil():
    world = player_of(BUNDLED["WireWorld"]).world.advance(600)
    end = world.bounds.right - 1
    heads = [
        (world := world.advance(1)).window(0, end, world.height, 1).ravel().tolist().count(1)
        for _ in range(360)
    ]
    assert 0 < sum(heads) <= 60


def test_a_snowflake_has_six_like_arms():
    world = player_of(BUNDLED["Snowflake"]).world.advance(20)
    cells = np.argwhere(world.cells)
    cells -= cells.mean(axis=0).round().astype(int)
    assert {(column, column - row) for row, column in cells} == set(map(tuple, cells))
    assert len(cells) > 400


def test_a_picture_is_held_and_then_let_go(tmp_path):
    Image.radial_gradient("L").save(tmp_path / "glow.jpg")
    player = player_of(*load_playlist(tmp_path).scenes)
    held = player.world
    cells = crop(held.cells)[0]
    assert (player.title, cells.shape) == ("glow", (128, 128))
    assert cells[54:74, 54:74].mean() < 0.2 < 0.7 < cells[:20, :20].mean()
    player.play_until(6.5)
    assert player.world is held
    player.play_until(8)
    assert player.world.generation > 0
