"""PNG and GIF pictures, read back pixel by pixel."""

import numpy as np
import pytest
from PIL import Image, ImageSequence

import game
from game.formats.images import export_gif, export_png
from game.formats.palette import Palette, shades
from tests.support.patterns import GLIDER

PALETTE = Palette(tank=(1, 2, 3), dead=(40, 40, 40), new=(255, 0, 0))
FLYING = game.World(np.pad(GLIDER, ((1, 4), (1, 7))))


def centres(picture, size):
    return np.asarray(picture.convert("RGB"))[size // 2 :: size, size // 2 :: size]


def colours_of(world):
    return PALETTE.colours(world.rule)[shades(world.cells, world.ages, world.rule)]


@pytest.mark.parametrize("size", [1, 5, 24])
@pytest.mark.parametrize("world", [FLYING, game.World([[0, 1, 2, 3]], "B2/S345/C4")], ids=["life", "states"])
def test_a_png_shows_each_cell_in_its_colour(world, size, tmp_path):
    export_png(world, tmp_path / "a.png", PALETTE, size)
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.size == (world.width * size, world.height * size)
        assert np.array_equal(centres(picture, size), colours_of(world))


@pytest.mark.parametrize(("grid", "colour"), [(True, PALETTE.tank), (False, PALETTE.dead)])
def test_the_grid_shows_the_tank(grid, colour, tmp_path):
    export_png(FLYING, tmp_path / "a.png", PALETTE, 8, grid)
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.convert("RGB").getpixel((7, 3)) == colour


@pytest.mark.parametrize("world", [FLYING, game.World(np.zeros((3, 3), bool))], ids=["flying", "still"])
def test_a_gif_has_a_frame_for_each_generation(world, tmp_path):
    shares = []
    export_gif(world, tmp_path / "a.gif", PALETTE, 6, 0.25, cell_size=6, progress=shares.append)
    with Image.open(tmp_path / "a.gif") as film:
        assert (film.n_frames, film.info["loop"], film.info["duration"]) == (7, 0, 250)
        for generation, frame in enumerate(ImageSequence.Iterator(film)):
            assert np.array_equal(centres(frame, 6), colours_of(world.advance(generation)))
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


def test_cancelling_leaves_no_file(tmp_path):
    def cancel(share):
        if share > 0.2:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        export_gif(FLYING, tmp_path / "a.gif", PALETTE, 10, 0.1, progress=cancel)
    with pytest.raises(InterruptedError):
        export_png(FLYING, tmp_path / "a.png", PALETTE, progress=cancel)
    assert list(tmp_path.iterdir()) == []


def test_absurd_pictures_are_refused(tmp_path):
    with pytest.raises(ValueError, match="too large"):
        export_png(FLYING, tmp_path / "a.png", PALETTE, cell_size=5000)
    with pytest.raises(ValueError, match="10,000"):
        export_gif(FLYING, tmp_path / "a.gif", PALETTE, 10**6, 0.1)


def test_hexagonal_cells_are_drawn_as_hexagons(tmp_path):
    world, size = game.World(np.ones((3, 3)), "B/S0123456H"), 20
    export_png(world, tmp_path / "a.png", Palette(), size)
    export_gif(world, tmp_path / "a.gif", Palette(), 1, 0.1, size)
    for name in ("a.png", "a.gif"):
        with Image.open(tmp_path / name) as picture:
            lit = (np.array(picture.convert("RGB")) != Palette().tank).any(axis=2)
        assert lit.shape == (57, 80)
        # Each row starts half a cell further left, and a cell narrows to a point.
        assert [int(lit[y].argmax()) for y in (11, 28, 45)] == [20, 10, 0]
        assert 0 < lit[1].sum() < lit[11].sum() / 2
