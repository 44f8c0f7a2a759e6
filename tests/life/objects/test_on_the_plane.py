"""The census, settling and surveys on the plane, however far apart its objects lie."""

import numpy as np
import pytest

from game.common.errors import InputError
from game.common.geometry import Area
from game.common.progress import no_report
from game.life.objects.census import census, census_of
from game.life.objects.islands import cropped_cells, live_cell_in
from game.life.objects.plane_settling import plane_settling
from game.life.plane.plane import Plane
from game.play import library
from game.play.spotting.survey import survey

FAR = 10**30


def plane_of(key, **options):
    return Plane(library.find(key).cells, **options)


@pytest.mark.parametrize(
    ("key", "line"),
    [
        ("r-pentomino", "Settled at generation 1,103, with 6 gliders flying away"),
        ("acorn", "Settled at generation 5,206, with 13 gliders flying away"),
        ("diehard", "Died out at generation 130"),
        ("block", "Still since generation 0"),
        ("glider", "Repeating since generation 0 with period 4, moving 1 right and 1 down"),
    ],
)
def test_the_settling_line(key, line):
    assert plane_settling(plane_of(key, top=FAR, left=-FAR), no_report).describe() == line


def test_a_census_after_a_leap_counts_the_gliders_far_away():
    near, far = (plane_of("r-pentomino").advance(n) for n in (1200, 10**12))
    counts = census_of(far)
    assert counts == census(near.window(*near.bounds.grown(40)))
    assert (counts["xq4_153"], counts["xs4_33"], counts.total()) == (6, 8, 25)
    with pytest.raises(InputError, match="spread too widely"):
        cropped_cells(far)
    assert plane_settling(far, no_report) is None
    assert cropped_cells(far, Area(0, 0, 0, 0).grown(10**9)).sum() == far.population - 6 * 5


def test_an_object_across_the_corner_of_four_tiles_is_one():
    assert census_of(plane_of("pulsar", top=-6, left=-6)) == census(np.pad(library.find("pulsar").cells, 9))
    assert not census_of(Plane([[0]]))


def test_too_much_is_refused():
    with pytest.raises(InputError, match="at most 20,000,000"):
        census_of(plane_of("gosper-glider-gun").advance(10**12))


def test_a_far_glider_is_found_from_afar_and_followed_exactly():
    plane = plane_of("glider", top=FAR, left=-FAR)
    cell = live_cell_in(plane, Area(0, 0, 0, 0).grown(2 * FAR))
    assert plane.window(*cell, 1, 1).all()
    seen = survey(plane, Area(*cell, 1, 1).grown(10**200), {}, no_report)
    (glider,) = seen.near(cell, 0, 0)
    later = plane.advance(4 * FAR)
    top, left, *_ = glider.box_at(later.generation)
    assert glider.is_in(later) and abs(top - 2 * FAR) < 1 and abs(left) < 1
