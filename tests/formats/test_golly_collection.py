"""Golly's own collection on our plane, and our files in Golly.

GLIDERBOX_GOLLY_GENERATIONS sets how far each of its patterns is run.
"""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

import game
from game.formats import UnsupportedPatternError, load_any
from game.formats.opening import open_universe
from game.formats.streams.unpack import unpacked
from game.play.storage.pattern_collections import golly_collection
from tests.support.programs import need

GENERATIONS = int(os.environ.get("GLIDERBOX_GOLLY_GENERATIONS", "16"))
FOLDER = golly_collection() or Path("absent")
FILES = [
    path
    for part in ("Life", "HashLife")
    for path in sorted((FOLDER / part).rglob("*.*"))
    if path.name.removesuffix(".gz").endswith((".rle", ".lif", ".mc"))
]


def in_golly(path, generations, folder, algorithm="HashLife"):
    """The plane that Golly makes of a file, and the population that it prints."""
    need("bgolly")
    out = folder / "golly.mc"
    options = [
        "-a",
        algorithm,
        "-m",
        generations,
        "-i",
        generations,
        "-s",
        f"{FOLDER.parent}/Rules/",
        "-o",
        out,
    ]
    printed = subprocess.run(["bgolly", *map(str, options), path], capture_output=True, text=True, check=True)
    counts = [line.split()[1] for line in printed.stdout.splitlines() if line[:1].isdigit()]
    return game.Plane.load(out), int(counts[-1].replace(",", ""))


def assert_alike(ours, theirs):
    """Golly does not keep the position of every file, so cells are compared from their corners."""
    assert ours.population == theirs.population
    if ours.population:
        assert ours.bounds.shape == theirs.bounds.shape
        if ours.population < 1_000_000:
            mine, its = (np.array(each.live_cells()).T - (*each.bounds.corner, 0) for each in (ours, theirs))
            assert np.array_equal(mine, its)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_pattern_of_gollys_runs_as_it_does_there(path, tmp_path):
    try:
        start = open_universe(load_any(path))
    except UnsupportedPatternError:
        assert path.parent.name == "Bounded-Grids"
        return
    if start.extent is None and start.rule == "B3/S23" and b"History" not in text_of(path):
        theirs, population = in_golly(path, start.generation + GENERATIONS, tmp_path)
        ours = start.leap(theirs.generation - start.generation)
        assert ours.population == population and ours.generation >= GENERATIONS
        assert_alike(ours, theirs)


def text_of(path):
    return unpacked(path.read_bytes())


@pytest.mark.parametrize(
    ("rule", "states", "algorithm", "name"),
    [
        *(("B3/S23", 2, "HashLife", name) for name in ("a.mc", "a.mc.gz", "a.rle", "a.life")),
        *(("B2/S345/C4", 4, "Generations", name) for name in ("a.mc", "a.rle")),
        ("WireWorld", 4, "RuleLoader", "a.mc"),
    ],
)
@pytest.mark.parametrize("side", [3, 30])
def test_golly_runs_what_we_save(tmp_path, rule, states, algorithm, name, side):
    cells = np.random.default_rng(3).integers(0, states, (side, side))
    plane = game.Plane(cells, rule, top=-2, left=-2)
    plane = plane.write(cells, 70_000, -90_000) if side > 3 else plane
    game.save(plane, tmp_path / name, name="Soup")
    assert_alike(plane.advance(20), in_golly(tmp_path / name, 20, tmp_path, algorithm)[0])
