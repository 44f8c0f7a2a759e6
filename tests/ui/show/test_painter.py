"""The painter and the view, judged by their pixels."""

from concurrent.futures import Executor, Future

import numpy as np
import pygame
import pytest

from game.common.language import ENGLISH, Language
from game.formats.palette import Palette
from game.life.compiling.loading import forced
from game.life.plane.plane import Plane
from game.life.world import World
from game.play.camera import Camera
from game.play.jobs import InlineExecutor
from game.play.kiosk.translation import KioskCatalogue
from game.play.library import find
from game.play.show.pattern_layouts import Garden
from game.play.show.playlist import Playlist
from game.play.show.random_layouts import Soup
from game.play.show.scene import Scene
from game.play.storage.themes import themes
from game.ui.show.painter import Painter
from game.ui.show.plane_painter import PlanePainter
from game.ui.show.view import ShowView
from tests.support.show import Given

PALETTE = Palette()
SIZE = 220, 220


def aimed(row, column, cell_size, size=SIZE):
    return Camera(pygame.Rect((0, 0), size)).look_at(row, column, cell_size)


CAMERA = aimed(5.5, 5.5, 20)
MIDDLE = 110, 110


def one_cell(row=5, column=5, wrap=False):
    cells = np.zeros((11, 11), np.uint8)
    cells[row, column] = 1
    return World(cells, wrap=wrap)


def painted(world, camera=CAMERA, now=0.0, painter=None, surface=None):
    surface = surface or pygame.Surface(SIZE, 0, 32)
    (painter or Painter(PALETTE)).paint(surface, world, camera, now)
    return pygame.surfarray.array3d(surface).astype(int)


def near(pixel, colour, tolerance=3):
    return np.abs(pixel - np.array(colour)).max() <= tolerance


def test_a_cell_is_a_rounded_button_with_a_glow():
    picture, empty = painted(one_cell()), painted(one_cell().advance(1))
    assert near(picture[MIDDLE], PALETTE.new) and near(picture[102, 110], PALETTE.new)
    assert picture[101, 101].sum() < sum(PALETTE.new) / 2
    glow = (picture - empty)[:, 110].sum(axis=1)
    assert glow[130] > glow[150] > glow[190] == 0


@pytest.mark.parametrize("theme", themes().values(), ids=themes())
def test_cells_take_the_colours_of_their_age(theme):
    block = World(np.pad(find("block").cells, 5))
    for age, colour in ((0, theme.palette.new), (4, theme.palette.young), (40, theme.palette.old)):
        assert near(painted(block.advance(age), painter=Painter(theme.palette))[MIDDLE], colour)


def test_a_cell_fades_in_and_leaves_a_trail_that_fades_out():
    painter, empty = Painter(PALETTE), one_cell().advance(1)
    dead = painted(empty, painter=painter)[MIDDLE]
    rising = [painted(one_cell(), now=frame / 30, painter=painter)[MIDDLE][1] for frame in range(1, 16)]
    assert dead[1] < rising[0] < rising[1] < rising[-1] == pytest.approx(255, abs=2)
    falling = [painted(empty, now=frame / 30, painter=painter)[MIDDLE] for frame in range(16, 150)]
    assert falling[0][1] > falling[1][1] > falling[4][1]
    assert falling[9][2] > max(falling[9][1], dead[2] + 20)
    assert near(falling[-1], dead)


def test_a_trail_stays_with_its_cell_when_the_camera_moves_and_goes_when_forgotten():
    painter, empty, moved = Painter(PALETTE), one_cell().advance(1), aimed(7.5, 2.5, 20)
    painted(one_cell(), painter=painter)
    picture = painted(empty, moved, 0.2, painter)
    assert picture[170, 70, 2] > picture[MIDDLE][2] + 20
    painter.forget()
    assert np.array_equal(painted(empty, moved, 0.2, painter), painted(empty, moved))


def test_the_camera_moves_by_fractions_of_a_pixel():
    def centre(shift):
        light = np.maximum(painted(one_cell(), aimed(5.5, 5.5 - shift / 20, 20))[:, 110, 1] - 60, 0)
        return np.average(np.arange(SIZE[0]), weights=light)

    assert [centre(shift) - centre(0) for shift in (0.25, 0.5, 3)] == pytest.approx([0.25, 0.5, 3], abs=0.12)


@pytest.mark.parametrize("wrap", [False, True])
def test_what_is_painted_is_the_cell_that_the_camera_maps_to(wrap):
    world, camera = (
        World(np.random.default_rng(1).integers(2, size=(7, 9)), wrap=wrap),
        aimed(1.3, 8.1, 13.7),
    )
    camera.extent, camera.tiled = world.extent, wrap
    picture = painted(world, camera)
    for row, column in np.ndindex(13, 13):
        x, y = map(int, camera.point_of(row - 4.5, column + 2.5))
        cell = camera.board_cell_at((x, y))
        assert near(picture[x, y], PALETTE.new) == bool(cell and world.cells[cell])


@pytest.mark.parametrize("wrap", [False, True])
def test_hexagons_are_painted_where_a_hexagonal_camera_maps_them(wrap):
    world = World(np.random.default_rng(1).integers(2, size=(7, 9)), "B2/S34H", wrap)
    camera = Camera(pygame.Rect((0, 0), SIZE), world.extent, 20, 57, 43, tiled=wrap, hexagonal=True)
    picture = painted(world, camera)
    for x, y in np.ndindex(31, 31):
        pixel = 7 * x + 3, 7 * y + 3
        around = {camera.board_cell_at((pixel[0] + dx, pixel[1] + dy)) for dx in (-2, 2) for dy in (-2, 2)}
        if len(around) == 1:
            (cell,) = around
            assert near(picture[pixel], PALETTE.new, 40) == bool(cell and world.cells[cell])


def test_ships_leave_no_trail():
    painter, surface = Painter(PALETTE), pygame.Surface(SIZE, 0, 32)
    for world, now in ((one_cell(), 0), (one_cell().advance(1), 0.2)):
        painter.paint(surface, world, CAMERA, now, trails=False)
    assert near(pygame.surfarray.array3d(surface)[MIDDLE], painted(one_cell().advance(1))[MIDDLE])


@pytest.mark.parametrize("cell_size", [4, 1, 0.11])
def test_a_plane_is_painted_in_the_same_place_at_any_distance(cell_size):
    side, surface = round(40 / cell_size), pygame.Surface(SIZE, 0, 32)
    plane = Plane(np.ones((side, side), np.uint8), top=-1000, left=3000)
    PlanePainter(PALETTE).paint(surface, plane, aimed(-1000, 3000 + side, cell_size), 0)
    lit = np.argwhere(pygame.surfarray.array3d(surface)[..., 1] > 200)
    assert [*lit.min(axis=0), *lit.max(axis=0)] == pytest.approx([70, 110, 109, 149], abs=3)


@pytest.mark.parametrize("depth", [16, 24, 32])
def test_any_pixel_format_and_a_subsurface_get_the_same_picture(depth):
    screen = pygame.Surface((300, 260), 0, depth)
    screen.fill("red")
    picture = painted(one_cell(), surface=screen.subsurface((80, 40), SIZE))
    assert np.abs(picture - painted(one_cell())).max() <= (8 if depth == 16 else 0)
    assert screen.get_at((79, 100)) == screen.get_at((100, 39)) == pygame.Color("red")
    assert not screen.get_locked()


@pytest.mark.parametrize("size", [(1, 1), (200, 150), (3840, 2160), (90, 1600)])
def test_a_whole_board_can_be_painted_at_any_size(size):
    world = World(np.ones((700, 900), np.uint8))
    picture = painted(
        world, aimed(350, 450, min(size[0] / 900, size[1] / 700), size), surface=pygame.Surface(size)
    )
    assert picture[size[0] // 2, size[1] // 2, 1] > 40


def view_of(scene, **options):
    return ShowView(Playlist((scene,)), seed=1, executor=options.pop("executor", InlineExecutor()), **options)


def picture_of(view, seconds, size=(640, 360)):
    surface = pygame.Surface(size)
    for now in np.arange(0, seconds + 0.1, 0.5):
        view.update(now, size)
    view.draw(surface)
    return pygame.surfarray.array3d(surface)


def test_a_caption_drifts_and_goes():
    def inked(seconds):
        captioned = picture_of(view_of(Scene("A <b>title\0", Soup(), "And a sentence.")), seconds)
        return np.argwhere((captioned != picture_of(view_of(Scene("", Soup())), seconds)).any(axis=2))

    assert abs(inked(4)[:, 0].mean() - inked(11)[:, 0].mean()) > 5
    assert not len(inked(14))


def test_a_feed_is_announced_as_it_happens():
    view = view_of(Scene("", Given(find("pulsar").cells)))
    assert not (picture_of(view_of(Scene("", Given(find("pulsar").cells))), 5)[:, :80, 0] > 100).any()
    picture = picture_of(view, 6.5)
    assert 6 < view.director.current.fed_at <= 6.5
    assert (picture[:, :80, 0] > 100).any()


def test_objects_get_their_names_in_any_language_but_not_in_a_small_preview():
    def lettered(size, **options):
        view, surface = view_of(Scene("", Given(find("pulsar").cells)), **options), pygame.Surface(size)
        for frame in range(40):
            view.update(frame / 10, size)
            view.draw(surface)
        return pygame.image.tobytes(surface, "RGB")

    named = {"search_worker": InlineExecutor()}
    russian = Language("ru", KioskCatalogue({("", "Pulsar"): "Пульсар"}, {}, ENGLISH.catalogue))
    pictures = [lettered((400, 300), **each) for each in ({}, named, named | {"language": russian})]
    assert len(set(pictures)) == 3
    assert lettered((200, 150)) == lettered((200, 150), **named)


def test_a_label_gives_way_to_what_is_planted_under_it():
    view = view_of(Scene("", Garden((find("pulsar"),)), seconds=12, span=60), search_worker=InlineExecutor())
    surface, shown, covering = pygame.Surface((480, 270)), 0, 0
    for frame in range(110):
        view.update(frame / 10, surface.size)
        view.compose(surface)
        world, camera, *_ = view.shown
        for label in view._drawings[-1].labels.showing:
            shown += 1
            covering += not label.leaving and world.window(*camera.area_of(label.rect)).mean() > 0.02
    assert shown > 30 and covering < shown / 10


def test_a_theme_overrules_the_colours_of_a_scene():
    red = Scene("", Soup(), colours=((255, 0, 0),) * 3)
    view = view_of(red, theme=themes()["Phosphor"])
    picture = picture_of(view, 3)
    assert picture[..., 1].mean() > picture[..., 0].mean()
    assert picture_of(view_of(red), 3).mean(axis=(0, 1)).argmax() == 0


def test_something_calm_shows_while_the_first_scene_is_set_up():
    class Busy(Executor):
        def submit(self, fn, /, *args):
            return Future()

    view = view_of(Scene("", Soup()), executor=Busy())
    lit = (picture_of(view, 1) != PALETTE.tank).any(axis=2).mean()
    assert view.director.current is None
    assert 0 < lit < 0.02


def film(way, world, size, cell_size):
    """Frames of a run, under a drifting camera, on part of a larger surface."""
    painter, surface = Painter(PALETTE), pygame.Surface((size[0] + 7, size[1] + 2), 0, 32)
    part = surface.subsurface((3, 1), size)
    with forced(way):
        for frame in range(4):
            camera = aimed(20 + 0.7 * frame, 25 - 1.3 * frame, cell_size, size)
            painted(world.advance(frame // 2), camera, frame / 30, painter, part)
    return pygame.surfarray.array3d(surface).astype(int)


@pytest.mark.parametrize("cell_size", [0.6, 2.5, 7.3, 40])
@pytest.mark.parametrize(
    ("rule", "wrap"), [("Life", False), ("Star Wars", True), ("W30", True), ("B2/S34H", True)]
)
def test_numpy_paints_what_the_kernels_paint(rule, wrap, cell_size):
    world = World(np.random.default_rng(1).random((40, 50)) < 0.4, rule, wrap).advance(9)
    plain, quick = (film(way, world, (211, 97), cell_size) for way in ("numpy", "kernels"))
    assert np.abs(plain - quick).max() <= 2  # The kernels round their floats differently.
    assert quick.std() > 3


def test_numpy_paints_a_large_screen_more_softly_but_in_the_same_place():
    world = World(np.random.default_rng(1).random((40, 50)) < 0.4).advance(9)
    plain, quick = (film(way, world, (1920, 1080), 30) for way in ("numpy", "kernels"))
    assert 0 < np.abs(plain - quick).mean() < 3
