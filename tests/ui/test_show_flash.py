"""The flash limit, measured on rendered frames by code that shares nothing with the limiter."""

from concurrent.futures import Executor, Future
from dataclasses import replace
from importlib import import_module

import numpy as np
import pygame
import pytest

from game.life.rules import parse_rule
from game.life.world import World
from game.play.jobs import InlineExecutor
from game.play.show.playlist import Playlist, load_playlist
from game.play.show.scene import Scene, Setting
from game.play.show.sowing import Soup
from game.ui.show.flash import FlashLimiter
from game.ui.show.stage import Stage

SIZE = 144, 81
_LEVELS = np.arange(256) / 255
LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)


def luminance(surface):
    return LINEAR[pygame.surfarray.array3d(surface)] @ (0.2126, 0.7152, 0.0722)


def flashing_area(film, fps):
    """The greatest share of any third-by-third field that flashes more than three times in any second."""
    low = high = film[0]
    direction = np.zeros(low.shape)
    swings = [np.zeros(low.shape, int)]
    for frame in film:
        up, down = (direction <= 0) & (frame - low >= 0.1), (direction >= 0) & (high - frame >= 0.1)
        direction = np.where(up, 1, np.where(down, -1, direction))
        low = np.where(up | down, frame, np.minimum(low, frame))
        high = np.where(up | down, frame, np.maximum(high, frame))
        swings.append(swings[-1] + (up | down))
    across, down = (side // 3 for side in low.shape)
    worst = 0
    for end in range(len(swings)):
        sums = np.pad((swings[end] - swings[max(0, end - fps - 1)] > 6).cumsum(0).cumsum(1), (1, 0))
        fields = sums[across:, down:] - sums[:-across, down:] - sums[across:, :-down] + sums[:-across, :-down]
        worst = max(worst, fields.max())
    return worst / (across * down)


def films(draw, limiter, fps, seconds):
    """The luminance of each frame without the limiter and with it."""
    surface, raw, limited = pygame.Surface(SIZE, 0, 32), [], []
    for frame in range(seconds * fps):
        draw(surface, frame / fps)
        raw.append(luminance(surface))
        limiter.apply(surface, frame / fps)
        limited.append(luminance(surface))
    return raw, limited


def show_films(scene, fps, seconds):
    stage = Stage(Playlist((scene,)), seed=1, executor=InlineExecutor())

    def draw(surface, now):
        stage.update(now, SIZE)
        stage.compose(surface)

    return films(draw, stage.limiter, fps, seconds)


def strobe(hertz, area=None, colours=("black", "white")):
    def draw(surface, now):
        surface.fill(colours[0])
        surface.fill(colours[int(2 * hertz * now + 1e-6) % 2], area)

    return draw


class Wallpaper:
    """A layout that covers a torus with copies of a 4 × 4 tile."""

    def __init__(self, *rows):
        self.tile = np.array([[sign == "O" for sign in row] for row in rows], np.uint8)

    def build(self, brief):
        board = np.tile(self.tile, (brief.height // 4, brief.width // 4))
        return Setting(World(board, wrap=True), (slice(0, brief.height), slice(0, brief.width)))


BLINKERS = Wallpaper("....", "OOO.", "....", "....")
# Under Life every cell of these stripes changes in every generation.
BLINDS = Wallpaper("OOOO", "OOOO", "....", "....")


@pytest.mark.parametrize(
    ("scene", "fps"),
    [
        (Scene("", Soup(0.02), rule=parse_rule("B0/S"), speed=10, span=24), 30),
        (Scene("", Soup(0.5), rule=parse_rule("B0123/S"), speed=20, span=24), 60),
        (Scene("", BLINDS, speed=12, span=24), 30),
        (Scene("", Soup(), rule=parse_rule("B1357/S1357"), speed=20, span=24), 30),
    ],
)
def test_a_strobing_show_breaks_the_limit_only_with_the_limiter_off(scene, fps):
    raw, limited = show_films(scene, fps, 5)
    assert flashing_area(limited, fps) <= 0.25 < flashing_area(raw, fps)


@pytest.mark.parametrize("speed", [7, 15, 30, 45])
def test_a_screen_of_blinkers_keeps_to_the_limit_at_any_speed(speed):
    _, limited = show_films(Scene("", BLINKERS, speed=speed, span=24), 30, 4)
    assert flashing_area(limited, 30) <= 0.25


def test_the_stage_draws_through_its_limiter():
    scene = Scene("", Soup(0.02), rule=parse_rule("B0/S"), span=24)
    stage, surface, film = (
        Stage(Playlist((scene,)), seed=1, executor=InlineExecutor()),
        pygame.Surface(SIZE),
        [],
    )
    for frame in range(150):
        stage.update(frame / 30, SIZE)
        stage.draw(surface)
        film.append(luminance(surface))
    assert flashing_area(film, 30) <= 0.25


@pytest.mark.parametrize(("hertz", "fps"), [(3.6, 60), (5, 10), (7.5, 30), (15, 30), (30, 60), (72, 144)])
@pytest.mark.parametrize(
    ("area", "colours"),
    [(None, ("black", "white")), ((57, 31, 26, 14), ("black", "white")), (None, ("#808080", "#9b9b9b"))],
)
def test_no_rate_area_or_contrast_gets_through(hertz, fps, area, colours):
    raw, limited = films(strobe(hertz, area, colours), FlashLimiter(), fps, 3 if fps < 100 else 1)
    assert flashing_area(limited, fps) <= 0.25 < flashing_area(raw, fps)


def test_bursts_with_pauses_between_them_do_not_get_through():
    random = np.random.default_rng(5)
    levels = np.repeat(random.integers(256, size=200), random.choice([1, 1, 1, 2, 3, 9, 25], 200))
    raw, limited = films(
        lambda surface, now: surface.fill([levels[round(now * 30)]] * 3), FlashLimiter(), 30, 10
    )
    assert flashing_area(limited, 30) <= 0.25 < flashing_area(raw, 30)


def test_a_strobe_becomes_a_steady_picture():
    _, limited = films(strobe(15), FlashLimiter(), 30, 4)
    assert np.ptp([frame.mean() for frame in limited[60:]]) < 0.1


@pytest.mark.parametrize("draw", [strobe(2), strobe(15, (40, 40, 12, 12))])
def test_slow_or_small_flashes_pass_untouched(draw):
    assert np.array_equal(*films(draw, FlashLimiter(), 30, 3))


@pytest.mark.parametrize("title", ["Gosper glider gun", "R-pentomino", "Regatta", "Oscillator garden"])
def test_ordinary_scenes_pass_untouched(title):
    (scene,) = (scene for scene in load_playlist().scenes if scene.title == title)
    assert np.array_equal(*show_films(replace(scene, span=min(scene.span, 60)), 30, 5))


def test_it_converges_on_a_picture_that_has_stopped():
    limiter, surface = FlashLimiter(), pygame.Surface(SIZE)
    films(strobe(15), limiter, 30, 2)
    assert not limiter.converged
    for frame in range(60, 240):
        surface.fill("orange")
        limiter.apply(surface, frame / 30)
        assert limiter.converged == (surface.get_at((9, 9)) == pygame.Color("orange"))
    assert limiter.converged and not limiter.calming


def test_resizing_does_not_lift_the_limit():
    limiter, film = FlashLimiter(), []
    for frame in range(90):
        surface = pygame.Surface((SIZE[0] + frame, SIZE[1]))
        strobe(15)(surface, frame / 30)
        limiter.apply(surface, frame / 30)
        film.append(luminance(surface)[: SIZE[0]])
    assert flashing_area(film, 30) <= 0.25


def test_the_limit_holds_while_the_kernels_compile_and_as_they_arrive():
    loading = Future()

    class Slow(Executor):
        def submit(self, fn, /, *args):
            return loading

    def draw(surface, now):
        strobe(5)(surface, now)
        if now == 2:
            loading.set_result(import_module("game.ui.show.flash_kernels"))

    raw, limited = films(draw, FlashLimiter(Slow()), 30, 4)
    assert flashing_area(limited, 30) <= 0.25 < flashing_area(raw, 30)
