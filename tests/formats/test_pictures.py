"""Pictures read as cells: a pixel a cell, enlarged, exported by us, or a photo."""

import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

import game
from game.formats.images import export_gif, export_png
from game.life.pattern import crop
from game.play.storage.themes import themes

SOUP = np.pad(np.random.default_rng(3).random((17, 23)) < 0.4, 2).astype(np.uint8)
CELLS = crop(SOUP)[0].tolist()


def encoded(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def painted(size=1, dead=(255, 255, 255), live=(0, 0, 0), lines=None):
    pixels = np.array([dead, live], np.uint8)[SOUP.repeat(size, 0).repeat(size, 1)]
    if lines:
        pixels = np.pad(pixels, ((0, 1), (0, 1), (0, 0)))
        pixels[::size] = pixels[:, ::size] = lines
    return Image.fromarray(pixels)


PICTURES = {
    **{
        f"{kind} {size}": encoded(painted(size), kind)
        for kind in ("PNG", "GIF", "BMP", "PPM")
        for size in (1, 2, 7)
    },
    "bitmap": encoded(painted().convert("1"), "PPM"),
    "plain bitmap": b"P1\n# soup\n27 21\n" + " ".join(map(str, SOUP.ravel())).encode(),
    "light on dark": encoded(painted(3, (0, 0, 40), (90, 255, 90))),
    "equally bright": encoded(painted(1, (255, 0, 0), (0, 130, 0))),
    "transparent": encoded(painted(1, (0, 0, 0, 0), (0, 0, 0, 255))),
    "grey lines": encoded(painted(10, lines=(128, 128, 128))),
    "black lines": encoded(painted(8, lines=(1, 1, 1))),
    "gaps": encoded(painted(6, lines=(255, 255, 255))),
    "cropped": encoded(painted(10).crop((3, 6, 265, 207))),
    "resized": encoded(painted().resize((200, 156), Image.Resampling.NEAREST)),
    "jpeg": encoded(painted(12), "JPEG", quality=80),
    "small jpeg": encoded(painted(), "JPEG", quality=90),
}


@pytest.mark.parametrize("name", PICTURES)
def test_a_drawing_gives_its_cells(name):
    pattern = game.parse(PICTURES[name])
    assert (pattern.cells.tolist(), pattern.warnings) == (CELLS, ())


def test_a_block_is_not_taken_for_an_enlarged_cell():
    block = np.pad(np.full((2, 2), 255, np.uint8), 2)
    assert game.parse(encoded(Image.fromarray(block))).cells.tolist() == [[1, 1], [1, 1]]


@pytest.mark.parametrize("size", [None, 1, 4])
@pytest.mark.parametrize("theme", themes())
def test_our_own_exports_come_back_exactly(theme, size, tmp_path):
    palette = themes()[theme].palette
    for world in game.World(SOUP).advance(40), game.World(np.ones((3, 4))), game.World(np.zeros((5, 5))):
        export_png(world, tmp_path / "a.png", palette, size)
        export_gif(world, tmp_path / "a.gif", palette, 1, 0.1, size)
        if world.population != 12 or size != 1:  # one colour all over shows no size of cell
            for name in "a.png", "a.gif":
                pattern = game.load(tmp_path / name)
                assert (pattern.cells.tolist(), pattern.warnings) == (crop(world.cells)[0].tolist(), ())


@pytest.mark.parametrize("size", [(800, 600), (400, 300)])
def test_a_photo_is_shrunk_with_a_warning(size):
    pattern = game.parse(encoded(Image.radial_gradient("L").resize(size), "JPEG"))
    assert "200 × 150 cells" in pattern.warnings[0] and pattern.cells.any()
    assert pattern.photo.cells(40, 128, dark_is_live=True)[[0, 15], [0, 20]].tolist() == [0, 1]


def test_a_decompression_bomb_is_refused_unread():
    png = bytearray(encoded(painted()))
    png[16:24] = struct.pack(">II", 30_000, 30_000)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    gif = bytearray(encoded(painted(), "GIF"))
    gif[6:10] = struct.pack("<HH", 60_000, 60_000)
    for bomb in png, gif, b"P4\n99999 99999\n":
        with pytest.raises(game.PatternError, match="too large"):
            game.parse(bomb)


@pytest.mark.parametrize("name", ["PNG 2", "GIF 2", "BMP 1", "PPM 1", "small jpeg", "plain bitmap"])
def test_a_damaged_picture_gives_a_pattern_or_a_refusal(name):
    random, refusals = np.random.default_rng(5), 0
    for _ in range(60):
        data = bytearray(PICTURES[name])
        at = random.integers(4, 120)
        data[at : at + random.choice([1, 1, 9999])] = random.bytes(1)
        try:
            assert game.parse(data).cells.max(initial=0) <= 1
        except game.PatternError:
            refusals += 1
    assert refusals
