"""Identify's guns, puffers and rakes, against what is known of them."""

import json

import numpy as np
import pytest

import game
from game.cli import main
from game.play import library
from tests.support.objects import board_of


def emitter_of(cells, generations=1500):
    found = game.identify(cells, max_generations=generations)
    assert (found.kind, found.period) == ("no repeat", None)
    return found.emitter


@pytest.mark.parametrize(
    ("key", "kind", "period", "speed", "emits"),
    [
        ("gosper-glider-gun", "gun", 30, None, {"Glider": 1}),
        ("simkin-glider-gun", "gun", 120, None, {"Glider": 1}),
        ("b-52-bomber", "gun", 104, None, {"Glider": 2}),
        ("blinker-puffer", "puffer", 8, "c/2 orthogonal", {"Blinker": 1}),
        ("space-rake", "rake", 20, "c/2 orthogonal", {"Glider": 1}),
        ("ten-cell-infinite-growth", "puffer", 288, "c/12 diagonal", {"Block": 8}),
    ],
)
def test_known_engines(key, kind, period, speed, emits):
    found = emitter_of(library.find(key).cells, 4000 if period > 200 else 1500)
    assert (found.kind, found.period, found.speed) == (kind, period, speed)
    assert {each.name: each.count for each in found.emits} == emits


def test_the_shift_turns_with_the_pattern():
    cells = library.find("space-rake").cells
    found = [emitter_of(np.rot90(cells, turns), 600) for turns in (0, 1)]
    assert [(each.dx, each.dy) for each in found] == [(10, 0), (0, -10)]


def test_two_guns_count_as_one():
    gun = library.find("gosper-glider-gun").cells
    found = emitter_of(board_of(40, 100, (gun[:, ::-1], 0, 0), (gun, 0, 60)))
    assert found.describe() == "Gun, period 30; each period it emits 2 × Glider"


@pytest.mark.parametrize("key", ["acorn", "max", "tubstretcher"])
def test_other_growth_is_no_emitter(key):
    assert emitter_of(library.find(key).cells, 300) is None


@pytest.mark.parametrize("generations", [0, 1, 2, 30])
def test_a_short_run_shows_nothing(generations):
    assert emitter_of(library.find("gosper-glider-gun").cells, generations) is None


def test_the_command_tells_of_it(capsys):
    path = str(library.find("pufferfish").path)
    assert main(["identify", path]) == 0
    line = "Puffer, period 12, c/2 orthogonal; each period it emits 2 × Block"
    assert capsys.readouterr().out.splitlines()[1] == line
    assert main(["identify", path, "--json"]) == 0
    emitter = json.loads(capsys.readouterr().out)["emitter"]
    assert emitter["emits"] == [{"apgcode": "xs4_33", "name": "Block", "count": 2}]
    assert (emitter["kind"], emitter["description"]) == ("puffer", line)
