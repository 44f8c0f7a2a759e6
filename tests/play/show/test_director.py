"""The director on a fake clock."""

import gc
import weakref
from concurrent.futures import Executor, Future
from dataclasses import replace

import numpy as np
import pygame
import pytest

from game.life.rules import parse_rule
from game.life.world import World
from game.play.library import find
from game.play.show.pattern_layouts import Fleet, Solo
from game.play.show.playlist import load_playlist
from game.play.show.random_layouts import FirstRow, Soup
from game.play.show.scene import Scene
from game.play.show.scene_player import ScenePlayer
from tests.support.show import Given, director_of, frames, scenes_played

SOUP = Scene("Soup", Soup(), seconds=6, span=40)


class Broken:
    def build(self, request):
        raise RuntimeError("no such luck")


class Stalled(Executor):
    """Does nothing until it is told to."""

    def submit(self, fn, /, *args):
        future = Future()
        self.finish = lambda: future.set_result(fn(*args))
        return future


def snapshots(seed, fps):
    director = director_of(*(replace(scene, seconds=7.3) for scene in load_playlist().scenes), seed=seed)
    return [
        (
            director.current.title,
            director.current.world,
            director.current.camera(pygame.Rect(0, 0, 640, 360)).state,
        )
        for now in frames(director, 45, fps)
        if now % 5 == 1
    ]


def test_a_seed_repeats_the_show_whatever_the_frame_rate():
    slow, fast = snapshots(7, 1), snapshots(7, 47)
    assert len({title for title, _, _ in slow}) > 4
    assert [shot[:2] for shot in slow] == [shot[:2] for shot in fast]
    assert np.allclose([shot[2] for shot in slow], [shot[2] for shot in fast])
    assert [shot[0] for shot in slow] != [shot[0] for shot in snapshots(-7, 1)]


def test_no_scene_comes_back_soon_and_every_scene_gets_a_turn():
    director = director_of(*(replace(SOUP, title=str(number), speed=1) for number in range(12)))
    titles = [player.title for player in scenes_played(director, 600, fps=1)]
    assert len(set(titles)) == 12
    assert all(len(set(titles[start : start + 9])) == 9 for start in range(len(titles) - 9))


def test_scenes_cross_fade_with_both_running():
    director = director_of(SOUP)
    fades = [
        (director.fade, director.outgoing.world.generation) for _ in frames(director, 9) if director.outgoing
    ]
    shares, generations = zip(*fades, strict=True)
    assert shares == tuple(np.arange(8) / 8)
    assert generations[-1] > generations[0]


def two_gliders():
    return np.hstack([find("glider").cells, np.zeros((3, 9), np.uint8), find("glider").cells])


DULL = {
    "dead": Scene("", Given(np.ones((1, 1), np.uint8))),
    "still": Scene("", Given(find("beehive").cells)),
    "repeating": Scene("", Given(find("pentadecathlon").cells)),
    "repeating slowly": Scene("", Given(find("pulsar").cells), speed=1),
    "long period": Scene("", Given(find("queen-bee-shuttle").cells)),
    "gliders on a torus": Scene("", Given(two_gliders(), wrap=True)),
    "1D": Scene("", FirstRow(), rule=parse_rule("W4")),
}


@pytest.mark.parametrize("scene", DULL.values(), ids=DULL)
def test_a_dull_board_is_left_within_ten_seconds(scene):
    assert len(scenes_played(director_of(replace(scene, feeds=0)), 10)) == 2


def test_a_dull_board_is_fed_and_the_rule_bends_only_then():
    director = director_of(Scene("", Given(find("pulsar").cells), speed=4, feeds=1))
    director.update(0, (640, 360))
    player, bent = director.current, []
    world = player.world
    for now in frames(director, 20):
        if player.world.generation > world.generation and player.world != world.advance(1):
            assert player.world == world.feed()
            bent.append(now)
        world = player.world
    assert bent == [player.fed_at]
    assert player.fed_at < 10


def test_a_dead_board_is_not_fed():
    first, _ = scenes_played(director_of(DULL["dead"]), 10)
    assert first.fed_at is None


@pytest.mark.parametrize("layout", [Solo(find("r-pentomino")), Fleet((find("lwss"),))])
def test_a_lively_board_is_left_to_play(layout):
    (player,) = scenes_played(director_of(Scene("", layout, seconds=13, speed=6, span=60)), 8)
    assert (player.ends_at, player.fed_at) == (13, None)


def test_a_scene_that_fails_is_logged_and_skipped(caplog):
    played = scenes_played(director_of(Scene("Faulty", Broken()), SOUP), 20)
    assert [player.title for player in played] == ["Soup"] * 4
    assert "Skipped the scene Faulty: no such luck" in caplog.text


def test_a_scene_that_fails_while_playing_is_replaced(monkeypatch, caplog):
    director = director_of(SOUP)
    (first,) = scenes_played(director, 3)
    with monkeypatch.context() as patch:
        patch.setattr(World, "advance", lambda *_: 1 / 0)
        director.update(3.5, (640, 360))
    assert director.current not in (None, first)
    assert "ZeroDivisionError" in caplog.text


def test_when_every_scene_fails_a_soup_plays_instead(caplog):
    (player,) = scenes_played(director_of(Scene("One", Broken()), Scene("Two", Broken())), 10)
    assert player.world.population
    skipped = [record for record in caplog.records if record.message.startswith("Skipped")]
    assert len(skipped) == 2 == sum(bool(record.exc_info) for record in caplog.records)


def test_failures_do_not_flood_the_log_even_if_nothing_can_play(monkeypatch, caplog):
    monkeypatch.setattr(ScenePlayer, "_step", lambda *_: 1 / 0)
    monkeypatch.setattr(Soup, "build", Broken.build)
    assert scenes_played(director_of(SOUP), 600, fps=30) == []
    assert 2 < len(caplog.records) < 60


def test_the_show_goes_on_while_the_next_scene_is_set_up():
    executor = Stalled()
    director = director_of(SOUP, executor=executor)
    assert scenes_played(director, 2) == []
    executor.finish()
    (first,) = scenes_played(director, 10, start=2)
    assert first.world.generation > 80
    executor.finish()
    director.update(12.25, (640, 360))
    assert (director.outgoing, director.current.seconds) == (first, 0)


def test_a_change_of_shape_restages_the_scene_but_a_change_of_size_does_not():
    director = director_of(replace(SOUP, seconds=60))
    (wide,) = scenes_played(director, 3)
    assert scenes_played(director, 3, size=(1920, 1080), start=3) == [wide]
    _, tall = scenes_played(director, 3, size=(1080, 1920), start=6)
    assert wide.world.width > wide.world.height
    assert tall.world.width < tall.world.height


def test_a_suspend_or_a_clock_that_goes_back_does_not_upset_the_show():
    director = director_of(SOUP)
    for now in (0, 1e6, 5):
        director.update(now, (640, 360))
    assert director.current.seconds == 2


def test_finished_scenes_are_let_go():
    director = director_of(SOUP)
    played = weakref.WeakSet(director.current for _ in frames(director, 100, fps=1))
    gc.collect()
    assert len(played) <= 2
