"""Figures, flood fills, mirrors and phases."""

import numpy as np
import pytest

import game
from game.common.errors import InputError
from game.life.pattern import crop
from game.life.rules import LIFE
from game.play import library
from game.play.editing import figures
from game.play.editing.brush import Brush, Symmetry
from game.play.editing.flood import flooded
from game.play.editing.phase import lines_of_fire, phased
from game.play.held_pattern import HeldPattern

SIDES = [(0, 1), (0, -1), (1, 0), (-1, 0)]


def plain_flood(cells, start, wrap, hexagonal):
    (height, width), reached = cells.shape, [start]
    for row, column in reached:
        for down, across in SIDES + [(1, 1), (-1, -1)] * hexagonal:
            cell = row + down, column + across
            cell = (cell[0] % height, cell[1] % width) if wrap else cell
            inside = 0 <= cell[0] < height and 0 <= cell[1] < width
            if inside and cell not in reached and cells[cell] == cells[start]:
                reached.append(cell)
    return set(reached)


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("hexagonal", [False, True])
def test_a_flood_reaches_what_a_plain_search_does(wrap, hexagonal):
    random = np.random.default_rng(1)
    for _ in range(100):
        cells = random.choice(3, random.integers(1, 10, 2), p=[0.55, 0.35, 0.1]).astype(np.uint8)
        start = tuple(random.integers(cells.shape).tolist())
        found = set(map(tuple, np.argwhere(flooded(cells, start, wrap, hexagonal)).tolist()))
        assert found == plain_flood(cells, start, wrap, hexagonal)


def test_an_ellipse_is_symmetric_fills_its_box_and_holds_a_fill():
    for down, across in np.ndindex(16, 16):
        cells = np.zeros((down + 3, across + 3), np.uint8)
        rows, columns = figures.ellipse(-down, across)
        cells[rows + down + 1, columns + 1] = 1
        assert crop(cells)[0].shape == (down + 1, across + 1)
        assert (cells == cells[::-1]).all() and (cells == cells[:, ::-1]).all()
        if min(down, across) > 1:
            assert not flooded(cells, (down // 2 + 1, across // 2 + 1))[0, 0]


def test_a_mirrored_drawing_of_hexagons_stays_symmetric_as_it_runs():
    brush, cells = Brush(2, Symmetry.BOTH, (41, 41), hexagonal=True), np.zeros((41, 41), np.uint8)
    for image in brush.dabs([(17, 20), (18, 22), (19, 22)]):
        cells[tuple(zip(*image, strict=True))] = 1
    later = set(map(tuple, np.argwhere(game.World(cells, "B2/S34H").advance(3).cells).tolist()))
    assert later and {image for cell in later for image in brush.images(*cell)} == later


@pytest.mark.parametrize("key", ["glider", "lwss", "pulsar", "gosper-glider-gun"])
def test_what_repeats_goes_back_before_its_first_phase(key):
    start = shape = HeldPattern("", library.find(key).cells)
    corner = np.zeros(2, int)
    for step in [-1] * 33 + [1] * 33:
        shape, offset = phased(shape, LIFE, step)
        corner += offset
    (top, left), (height, width) = -corner, start.cells.shape
    assert np.array_equal(shape.cells[top : top + height, left : left + width], start.cells)


def test_what_does_not_repeat_goes_back_only_to_where_it_began():
    start = shape = HeldPattern("", library.find("r-pentomino").cells)
    for _ in range(5):
        shape = phased(shape, LIFE, 1)[0]
    shape = shape.rotated()
    for _ in range(5):
        shape = phased(shape, LIFE, -1)[0]
    assert np.array_equal(shape.cells, start.rotated().cells)
    with pytest.raises(InputError, match="does not repeat"):
        phased(shape, LIFE, -1)


def test_a_line_of_fire_runs_through_the_gliders():
    gun = library.find("gosper-glider-gun").cells
    for cells in (gun, np.rot90(gun), gun[:, ::-1]):
        (line,) = lines_of_fire(cells, LIFE)
        rows, columns, _ = game.Plane(cells).advance(600).live_cells()
        offsets = np.array([rows, columns]).T + 0.5 - line.start
        far, (dx, dy) = offsets[np.hypot(*offsets.T) > 40], line.heading
        assert len(far) > 50 and (far @ (dy, dx) > 0).all() and (abs(far @ (dx, -dy)) < 3.5).all()
    assert [lines_of_fire(library.find(key).cells, LIFE) for key in ("pulsar", "glider", "acorn")] == [[]] * 3
