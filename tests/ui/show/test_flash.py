"""The flash limit, measured on rendered frames by code that shares nothing with the limiter."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pygame
import pytest

from game.common.geometry import Area
from game.life.rules import parse_rule
from game.life.world import World
from game.play.jobs import InlineExecutor
from game.play.show.playlist import Playlist, load_playlist
from game.play.show.random_layouts import Soup
from game.play.show.scene import Scene, SceneBoard
from game.ui.show.flash_limiter import FlashLimiter
from game.ui.show.view import ShowView

SIZE = 144, 81
_LEVELS = np.arange(256) / 255
LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)


def luminance(surface):
    return LINEAR[pygame.surfarray.array3d(surface)] @ (0.2126, 0.7152, 0.0722)


def linear_colours(surface):
    return LINEAR[pygame.surfarray.array3d(surface)]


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
    return area_over_six(swings, fps)


def chromaticity(colours):
    """CIE 1976 u' and v'. Black has none, and is taken as grey."""
    to_xyz = [[0.4124, 0.2126, 0.0193], [0.3576, 0.7152, 0.1192], [0.1805, 0.0722, 0.9505]]
    xyz = (colours + 1e-12) @ to_xyz
    return xyz[..., :2] * (4, 9) / (xyz @ (1, 15, 3))[..., None]


def red_change_2_0(before, after):
    """WCAG 2.0 and 2.1: the change of (R - G - B) × 320, where it is over 20."""
    change = 320 * (np.maximum(after @ (1, -1, -1), 0) - np.maximum(before @ (1, -1, -1), 0))
    return change * (abs(change) > 20)


def red_change_2_2(before, after):
    """WCAG 2.2: a move of over 0.2 in chromaticity, positive towards red."""
    start, end, red = chromaticity(before), chromaticity(after), chromaticity(np.array([1.0, 0, 0]))
    far = np.linalg.norm(end - start, axis=-1) > 0.2
    return far * (np.linalg.norm(start - red, axis=-1) - np.linalg.norm(end - red, axis=-1))


def red_flashing_area(film, fps, change):
    """Like `flashing_area`. Each frame is compared with every one since the pixel's last transition."""
    film = np.array(film)
    saturated = (film[..., 0] >= 0.8 * film.sum(-1)) & (film[..., 0] > 0)
    since, direction = np.zeros((2, *film.shape[1:3]), int)
    swings = [np.zeros(since.shape, int)]
    for now, frame in enumerate(film):
        first = max(0, now - fps)
        counts = (saturated[first : now + 1] | saturated[now]) & (
            np.arange(first, now + 1)[:, None, None] >= since
        )
        changes = change(film[first : now + 1], frame) * counts
        up, down = (direction <= 0) & (changes > 0).any(0), (direction >= 0) & (changes < 0).any(0)
        direction, since = np.where(up, 1, np.where(down, -1, direction)), np.where(up | down, now, since)
        swings.append(swings[-1] + (up | down))
    return area_over_six(swings, fps)


def area_over_six(swings, fps):
    across, down = (side // 3 for side in swings[0].shape)
    worst = 0
    for end in range(len(swings)):
        sums = np.pad((swings[end] - swings[max(0, end - fps - 1)] > 6).cumsum(0).cumsum(1), (1, 0))
        fields = sums[across:, down:] - sums[:-across, down:] - sums[across:, :-down] + sums[:-across, :-down]
        worst = max(worst, fields.max())
    return worst / (across * down)


def films(draw, limiter, fps, seconds, measure=luminance, size=SIZE):
    """The luminance of each frame without the limiter and with it."""
    surface, raw, limited = pygame.Surface(size, 0, 32), [], []
    for frame in range(seconds * fps):
        draw(surface, frame / fps)
        raw.append(measure(surface))
        limiter.apply(surface, frame / fps)
        limited.append(measure(surface))
    return raw, limited


def show_films(scene, fps, seconds):
    view = ShowView(Playlist((scene,)), seed=1, executor=InlineExecutor())

    def draw(surface, now):
        view.update(now, SIZE)
        view.compose(surface)

    return films(draw, view.limiter, fps, seconds)


def strobe(hertz, area=None, colours=("black", "white")):
    def draw(surface, now):
        surface.fill(colours[0])
        surface.fill(colours[int(2 * hertz * now + 1e-6) % 2], area)

    return draw


class Wallpaper:
    """A layout that covers a torus with copies of a 4 × 4 tile."""

    def __init__(self, *rows):
        self.tile = np.array([[sign == "O" for sign in row] for row in rows], np.uint8)

    def build(self, request):
        board = np.tile(self.tile, (request.height // 4, request.width // 4))
        return SceneBoard(World(board, wrap=True), Area(0, 0, request.height, request.width))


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


def test_the_view_draws_through_its_limiter():
    scene = Scene("", Soup(0.02), rule=parse_rule("B0/S"), span=24)
    view, surface, film = (
        ShowView(Playlist((scene,)), seed=1, executor=InlineExecutor()),
        pygame.Surface(SIZE),
        [],
    )
    for frame in range(150):
        view.update(frame / 30, SIZE)
        view.draw(surface)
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


@pytest.mark.parametrize(
    "title",
    [
        "Breeder",
        "Filling the plane",
        "WireWorld",
        "Langton's loops",
        "Langton's ant",
        "Bugs",
        "Spirals",
        "Snowflake",
    ],
)
def test_scenes_of_other_engines_keep_to_the_limit(title):
    (scene,) = (scene for scene in load_playlist().scenes if scene.title == title)
    # Shortened, a scene reaches its top speed, and a zoom goes through every scale, within the film.
    raw, limited = show_films(replace(scene, seconds=5, span=min(scene.span, 40)), 20, 5)
    assert np.ptp(raw[50:], axis=0).max() > 0.1
    assert flashing_area(limited, 20) <= 0.25


def test_it_converges_on_a_picture_that_has_stopped():
    limiter, surface = FlashLimiter(), pygame.Surface(SIZE)
    films(strobe(15), limiter, 30, 2)
    assert limiter.calming
    for frame in range(60, 240):
        surface.fill("orange")
        limiter.apply(surface, frame / 30)
        assert limiter.calming or surface.get_at((9, 9)) == pygame.Color("orange")
    assert not limiter.calming


def test_resizing_does_not_lift_the_limit():
    limiter, film = FlashLimiter(), []
    for frame in range(90):
        surface = pygame.Surface((SIZE[0] + frame, SIZE[1]))
        strobe(15)(surface, frame / 30)
        limiter.apply(surface, frame / 30)
        film.append(luminance(surface)[: SIZE[0]])
    assert flashing_area(film, 30) <= 0.25


def test_the_limit_holds_from_the_first_frame_with_no_kernel():
    raw, limited = films(strobe(5), FlashLimiter(), 30, 4)
    assert flashing_area(limited, 30) <= 0.25 < flashing_area(raw, 30)
    script = (
        "import sys, pygame; from game.ui.show.flash_limiter import FlashLimiter;"
        "FlashLimiter().apply(pygame.Surface((9, 9)), 0); sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize("stripe", [1, 2, 3])
def test_fine_stripes_cannot_hide_between_the_watched_pixels(stripe):
    def draw(surface, now):
        surface.fill("black")
        pygame.surfarray.pixels3d(surface)[stripe::3] = 255 * (round(now * 10) % 2)

    raw, limited = films(draw, FlashLimiter(), 10, 2, size=(864, 150))
    assert flashing_area(limited, 10) <= 0.25 < flashing_area(raw, 10)


def red_films(draw, seconds=3):
    return films(draw, FlashLimiter(), 30, seconds, linear_colours, (36, 18))


@pytest.mark.parametrize("hertz", [4, 6, 15])
@pytest.mark.parametrize(
    ("colours", "area", "change"),
    [
        (("black", "#a00000"), None, red_change_2_0),
        (("black", "#a00000"), None, red_change_2_2),
        (("black", "#a00000"), (10, 5, 7, 4), red_change_2_0),
        (("#800000", "#b00000"), None, red_change_2_0),
        (("#7f7f7f", "#ff0000"), None, red_change_2_2),
        (("#0000c0", "#400000"), None, red_change_2_2),
    ],
)
def test_a_red_strobe_that_is_no_general_flash_does_not_get_through(hertz, colours, area, change):
    raw, limited = red_films(strobe(hertz, area, colours))
    assert flashing_area([frame @ (0.2126, 0.7152, 0.0722) for frame in raw], 30) == 0
    assert red_flashing_area(limited, 30, change) <= 0.25 < red_flashing_area(raw, 30, change)


@pytest.mark.parametrize("change", [red_change_2_0, red_change_2_2])
def test_random_reds_do_not_get_through(change):
    random = np.random.default_rng(2)
    colours = random.integers((256, 50, 50), size=(200, 3))
    colours[::2] = random.integers((160, 120, 200), size=(100, 3))
    colours = colours.repeat(random.choice([1, 1, 2, 3, 9], 200), 0)
    raw, limited = red_films(lambda surface, now: surface.fill(colours[round(now * 30)]), 8)
    assert red_flashing_area(limited, 30, change) <= 0.25 < red_flashing_area(raw, 30, change)


@pytest.mark.parametrize(
    "draw", [strobe(2, None, ("black", "#a00000")), strobe(6, None, ("black", "#0000a0"))]
)
def test_a_slow_red_flash_and_a_dim_blue_one_pass_untouched(draw):
    assert np.array_equal(*red_films(draw))
