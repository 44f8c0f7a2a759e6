"""Patterns, boards and planes as a person in a notebook uses them."""

import numpy as np
import pytest
from PIL import Image

import game
from tests.support.patterns import GLIDER

KINDS = {
    "pattern": lambda pattern: pattern,
    "world": game.World.from_pattern,
    "plane": game.Plane.from_pattern,
}


def test_load_finds_a_bundled_pattern_unless_there_is_such_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game.load("acorn").cells[:] = 0
    assert game.load("Acorn").cells.sum() == 7
    (tmp_path / "acorn").write_text("3o!")
    assert game.load("acorn").cells.sum() == 3
    with pytest.raises(game.PatternError, match="No such file"):
        game.load("folder/acorn")


@pytest.mark.parametrize("kind", KINDS)
def test_identify_and_census_use_the_rule_of_what_they_are_given(kind):
    source = KINDS[kind](game.parse("x = 2, y = 2, rule = B3/S012\no5bo!"))
    assert game.census(source) == {"xs1_1": 2}
    assert (game.identify(source).kind, game.identify(source, "Life").kind) == ("still life", "dies")


def test_an_object_across_the_seam_of_a_torus_is_whole():
    world = game.World(np.roll(np.pad(GLIDER, (0, 17)), (-1, -1), (0, 1)), wrap=True)
    assert game.identify(world).name == "Glider"
    assert game.census(world) == {"xq4_153": 1} != game.census(world, wrap=False)


@pytest.mark.parametrize("kind", KINDS)
def test_each_shows_as_a_picture_and_gives_its_rle(kind, tmp_path):
    source = KINDS[kind](game.parse("bo$2bo$3o!"))
    assert game.parse(source._repr_png_()).cells.tolist() == GLIDER
    for name in "a.rle", "a.png", "a.gif":
        assert game.save(source, tmp_path / name, generations=4) == []
        assert game.load(tmp_path / name).cells.tolist() == GLIDER
    assert source.to_rle() == (tmp_path / "a.rle").read_text()
    with Image.open(tmp_path / "a.gif") as animation:
        assert animation.n_frames == 5


def test_the_picture_of_something_vast_or_empty_is_small():
    far = game.Plane(GLIDER).write(np.array(GLIDER, np.uint8), 10**20, 0)
    for source in far, game.World(np.eye(3000, dtype=np.uint8)), game.parse(""), game.Plane([[0]]):
        assert source._repr_png_()[16:24] < (1300).to_bytes(4) * 2


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda: game.World("grid.csv"), "game.load reads a file"),
        (lambda: game.identify("glider"), "game.load reads a file or a pattern's name"),
        (lambda: game.World(game.load("glider")), "from_pattern takes a Pattern"),
        (lambda: game.evolve(game.World(GLIDER), 4), r"have \.cells"),
        (lambda: game.World.from_pattern(GLIDER), r"game.World\(cells\) takes an array"),
        (lambda: game.Plane.from_pattern("acorn"), "takes a Pattern, from game.load"),
        (lambda: game.World([["0", "1"]]), "not text; turn each into an int"),
        (lambda: game.World([[1, np.nan]]), "nan_to_num"),
        (lambda: game.Plane(GLIDER).advance(1e6), r"10\*\*6"),
        (lambda: game.save(GLIDER, "out.csv"), r"game.World\(cells\)"),
        (lambda: game.save("out.csv", game.World(GLIDER)), "and then a path"),
    ],
)
def test_a_usual_mistake_is_told_what_to_write(mistake, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        mistake()
