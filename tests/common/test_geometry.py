"""Rectangles of cells."""

from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from game.common.geometry import Area, live_bounds

areas = st.builds(Area, st.integers(-6, 6), st.integers(-6, 6), st.integers(1, 6), st.integers(1, 6))


def cells_of(area):
    return set(product(range(area.top, area.bottom), range(area.left, area.right)))


@given(areas, areas)
def test_areas_meet_and_join_as_their_cells_do(first, second):
    shared = cells_of(first) & cells_of(second)
    assert cells_of(first & second) == shared == set(filter(first.holds, cells_of(second)))
    assert first | second == Area.around(cells_of(first) | cells_of(second))
    marked = np.zeros(second.shape, bool)
    marked[first.slices_in(second)] = True
    assert {(row + second.top, column + second.left) for row, column in np.argwhere(marked)} == shared


def test_live_bounds():
    assert live_bounds(np.array([[0, 0, 0], [0, 2, 0], [0, 0, 1]])) == Area(1, 1, 2, 2)
    assert live_bounds(np.zeros((2, 2))) is None
