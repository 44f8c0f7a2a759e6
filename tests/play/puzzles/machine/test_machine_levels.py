"""The bundled Machines levels, their file and their check."""

import io
import json
import shutil
from contextlib import redirect_stdout
from pathlib import Path
from random import Random

import pytest

from game.cli import main
from game.play.puzzles.kinds import read_level
from game.play.puzzles.machine.audit import random_placement
from game.play.puzzles.machine.lanes import LaneMap
from game.play.puzzles.machine.level_file import bundled_levels
from game.play.puzzles.machine.placing import candidates, is_legal
from game.play.puzzles.machine.referee import run_case, wins
from game.play.puzzles.machine.traffic import Traffic
from game.play.storage.tomlfile import SettingsError
from game.resources import LEVELS
from tests.support import golly

SAMPLE = Path(__file__).parents[3] / "samples" / "machine-level-v1.toml"
BY_NAME = {level.name: level for level in bundled_levels()}


@pytest.fixture(scope="module")
def reports():
    with redirect_stdout(io.StringIO()) as printed:
        assert main(["levels", "--kind", "machine", "--json"]) == 0
    return json.loads(printed.getvalue())


def test_every_level_is_sound(reports):
    assert [each["name"] for each in reports] == list(BY_NAME) and len(reports) >= 15
    assert all(each["solution_wins"] and not each["idle_wins"] for each in reports)
    assert reports[0]["random_rate"] > 0.5 and max(each["random_rate"] for each in reports[3:]) < 0.1


@pytest.mark.skipif(not shutil.which("bgolly"), reason="Golly is not installed")
def test_golly_reproduces_every_solution_on_its_plane(reports, tmp_path):
    for report in reports:
        (tmp_path / "solved.rle").write_text(report["solution_rle"])
        cells = golly.run_file(tmp_path / "solved.rle", report["generations"])
        assert cells.sum() == report["final_population"], report["name"]


def test_a_player_can_place_every_solution_and_needs_all_of_it():
    for path, level in zip(sorted((LEVELS / "machine").iterdir()), bundled_levels(), strict=True):
        assert read_level(path) == level and level.idea and level.moral
        for index, part in enumerate(level.solution):
            lanes = LaneMap(level, level.solution[:index])
            assert part._replace(slips=False) in candidates(lanes, part.type) and is_legal(lanes, part)
            without = LaneMap(level, [each for each in level.solution if each != part])
            assert not all(Traffic(without, case).works for case in range(len(level.cases)))


@pytest.mark.parametrize(("name", "table"), [("NOT", "10"), ("AND", "0001"), ("OR", "0111")])
def test_the_gates_compute_in_life(name, table):
    level = BY_NAME[name]
    runs = [run_case(LaneMap(level, level.solution), case) for case in range(len(table))]
    late = [any(time > run.last - 30 for time in run.arrivals[level.targets[0]]) for run in runs]
    assert "".join(str(int(each)) for each in late) == table


def test_the_forecast_agrees_with_life():
    random = Random(1)
    for level in bundled_levels():
        for _ in range(2):
            lanes = LaneMap(level, random_placement(level, random))
            assert wins(lanes) == all(Traffic(lanes, case).works for case in range(len(level.cases)))


def test_version_1_opens_and_an_unsound_level_exits_1(tmp_path, capsys):
    assert main(["levels", str(SAMPLE)]) == 0
    (tmp_path / "wrong.toml").write_text(SAMPLE.read_text().replace('wants = "10"', 'wants = "00"'))
    assert main(["levels", str(tmp_path / "wrong.toml")]) == 1
    assert "The solution loses." in capsys.readouterr().err
    assert main(["levels", str(SAMPLE), "--search"]) == 2


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("row = 6, column = 10", "row = 6, column = 9", r"parts\[3\].column: must be odd"),
        ("row = 6, column = 10", "row = 2, column = 10", r"parts\[3\]: is too near"),
        ("row = 1, column = 3", "row = 1, column = 1", r"parts\[1\]: is too near"),
        ('wants = "10"', 'wants = "101"', r"parts\[2\].wants"),
        ('"pond"', '"pond", input = "A"', "only a gun"),
        ("{ gun = 1 }", "{ eater = 1 }", "not in the stock"),
        ("{ gun = 1 }", "{ duplicator = 1 }", "period = 120"),
        ("{ gun = 1 }", "{}", "stock: must offer"),
        ("rows = 8", "rows = 8\nperiod = 46", "period: must be 30 or 120"),
        ("version = 1", "version = 2", "newer"),
    ],
)
def test_a_faulty_file_names_its_field(tmp_path, old, new, complaint):
    (tmp_path / "bad.toml").write_text(SAMPLE.read_text().replace(old, new))
    with pytest.raises(SettingsError, match=complaint):
        read_level(tmp_path / "bad.toml")
