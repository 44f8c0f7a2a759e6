"""A board's windows and edges, against plain indexing."""

import numpy as np
import pytest

from game.common.errors import InputError
from game.common.geometry import Area
from game.life.compiling.loading import forced
from game.life.universe import Edges
from game.life.world import World

FAR = 10**30


def soup(wrap=False, rule="B2/S345/C4"):
    return World(np.random.default_rng(1).random((9, 13)) < 0.4, rule, wrap).advance(3)


def areas():
    random = np.random.default_rng(2)
    near = [
        Area(*random.integers(-20, 20, 2).tolist(), *random.integers(0, 30, 2).tolist()) for _ in range(150)
    ]
    return [*near, Area(FAR, -FAR, 4, 20), Area(0, 0, 9, 13), Area(2, 3, 4, 5)]


def indexed(values, area, tiled):
    result = np.zeros(area.shape, values.dtype)
    for down, across in np.ndindex(area.shape):
        row, column = area.top + down, area.left + across
        if tiled or (0 <= row < 9 and 0 <= column < 13):
            result[down, across] = values[row % 9, column % 13]
    return result


@pytest.mark.parametrize(("wrap", "tiled"), [(False, True), (True, False), (True, True)])
def test_windows_anywhere(wrap, tiled):
    world = soup(wrap)
    for area in areas():
        for read, values in ((world.window, world.cells), (world.age_window, world.ages)):
            np.testing.assert_array_equal(
                read(*area, tiled), indexed(values, area, wrap and tiled), strict=True
            )


def test_a_window_on_the_board_is_a_view():
    world = soup()
    assert np.shares_memory(world.window(2, 3, 4, 5), world.cells)
    assert np.shares_memory(world.age_window(2, 3, 4, 5), world.ages)


@pytest.mark.parametrize("way", ["numpy", "kernels"])
def test_zoomed_windows_hold_the_highest_state(way):
    world = soup()
    with forced(way):
        for area, block in zip(areas(), [1, 2, 3, 7] * 40, strict=False):
            cells, zoomed = world.window(*area), world.zoomed_window(*area, block)
            assert zoomed.shape == cells[::block, ::block].shape
            for (row, column), state in np.ndenumerate(zoomed):
                assert state == cells[row * block :, column * block :][:block, :block].max()
        assert world.zoomed_window(-FAR, -FAR, 2 * FAR, 2 * FAR, FAR).tolist() == [
            [0, 0],
            [0, world.cells.max()],
        ]


def test_extent_bounds_and_living_area():
    blank = World(np.zeros((9, 13)))
    assert (blank.extent, blank.living_area, blank.bounds) == ((0, 0, 9, 13), (0, 0, 9, 13), None)
    assert blank.fill(Area(-FAR, 11, FAR + 2, FAR), 1).bounds == (0, 11, 2, 2)
    assert World(np.zeros((9, 13)), "W30").advance(4).living_area == (4, 0, 1, 13)


def test_edges():
    assert soup().with_edges(Edges.WRAP).edges == "wrap"
    with pytest.raises(InputError, match="dead or wrapping"):
        soup().with_edges(Edges.NONE)
