"""The plane gives what a board too large for its edges to matter gives."""

import numpy as np
import pytest

from game.common.geometry import Area
from game.life.compiling.loading import forced
from game.life.plane.packed_plane import PackedPlane
from game.life.plane.plane import Plane
from game.life.world import World

SIDE = 520
OFFSETS = [0, -263, 10**6 + 5, -(2**63) - 200, 10**30 + 7]


def random_rule(rng, seed):
    def counts(first):
        return "".join(str(count) for count in range(first, 9) if rng.random() < 0.35)

    birth, survival = counts(1), counts(0)
    isotropic = f"B2{rng.choice(list('ceak'))}3-{rng.choice(list('cnyq'))}/S{survival}"
    dying = f"/C{rng.choice([3, 4, 9, 256])}"
    return [
        "B3/S23",
        f"B{birth}/S{survival}",
        isotropic,
        f"B2{counts(3)}/S{survival}{dying}",
        isotropic + dying,
    ][seed % 5]


def edit_both(rng, world, plane, offset):
    top, left = (int(value) for value in rng.integers(235, 260, 2))
    height, width = (int(value) for value in rng.integers(1, 30, 2))
    state, kind = int(rng.integers(world.rule.states)), rng.integers(3)
    if kind == 0:
        area = Area(top, left, height, width)
        return world.fill(area, state), plane.fill(area.moved(offset, offset), state)
    if kind == 1:
        rows, columns = rng.integers(235, 285, (2, 40))
        far = (values.astype(object) + offset for values in (rows, columns))
        return world.paint(rows, columns, state), plane.paint(*far, state)
    cells = rng.integers(min(world.rule.states, 4), size=(height, width), dtype=np.uint8)
    return world.write(cells, top, left), plane.write(cells, top + offset, left + offset)


def assert_same(world, plane, offset):
    assert np.array_equal(plane.window(offset, offset, SIDE, SIDE), world.cells)
    assert (plane.generation, plane.population) == (world.generation, world.population)
    assert plane.bounds == (world.bounds and world.bounds.moved(offset, offset))
    if plane.births is None:
        assert plane.deaths is None and plane.mean_age is None
    else:
        assert (plane.births, plane.deaths, plane.mean_age) == (world.births, world.deaths, world.mean_age)
        assert np.array_equal(plane.age_window(offset, offset, SIDE, SIDE), world.ages)


def start(rng, rule, offset):
    cells = np.zeros((SIDE, SIDE), np.uint8)
    cells[245:275, 245:275] = rng.random((30, 30)) < 0.4
    return World(cells, rule), Plane(cells, rule, top=offset, left=offset)


@pytest.mark.parametrize("seed", range(25))
def test_leaps_and_edits_anywhere(seed):
    rng, offset = np.random.default_rng(seed), OFFSETS[seed // 5]
    world, plane = start(rng, random_rule(rng, seed), offset)
    for _ in range(4):
        n = int(rng.choice([1, 2, 7, 8, 16, 30, rng.integers(1, 56)]))
        world, plane = world.advance(n), (plane.leap if rng.random() < 0.7 else plane.advance)(n)
        assert_same(world, plane, offset)
        world, plane = edit_both(rng, world, plane, offset)
        assert_same(world, plane, offset)
    assert_same(world.feed(), plane.feed(), offset)
    assert Plane.unpack(PackedPlane.from_bytes(plane.pack().to_bytes())) == plane


@pytest.mark.parametrize("way", ["numpy", "kernels"])
@pytest.mark.parametrize("seed", range(10))
def test_small_steps_keep_every_stat(seed, way):
    rng, offset = np.random.default_rng(seed), OFFSETS[seed % 3]
    world, plane = start(rng, random_rule(rng, seed), offset)
    for n in (1, 1, 3, 40, 1):
        world, plane = edit_both(rng, world, plane, offset)
        with forced(way):
            plane = plane.advance(n)
        world = world.advance(n)
        assert plane.births is not None
        assert_same(world, plane, offset)
    assert Plane.unpack(PackedPlane.from_bytes(plane.pack().to_bytes())) == plane


@pytest.mark.parametrize("way", ["numpy", "kernels"])
@pytest.mark.parametrize("seed", range(5))
def test_scattered_cells_keep_every_stat(seed, way):
    rng, offset = np.random.default_rng(seed), OFFSETS[seed % 3]
    world, plane = start(rng, random_rule(rng, seed), offset)
    with forced(way):
        plane = plane.write(world.cells, -(10**9), 10**9).step(35)
    world = world.advance(35)
    assert (plane.births, plane.deaths, plane.mean_age) == (
        2 * world.births,
        2 * world.deaths,
        world.mean_age,
    )
    assert np.array_equal(plane.window(offset, offset, SIDE, SIDE), world.cells)
    assert np.array_equal(plane.age_window(-(10**9), 10**9, SIDE, SIDE), world.ages)
