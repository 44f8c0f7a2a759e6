"""`gliderbox levels`."""

import json
import os
import signal
import subprocess
import sys

import pytest

from game.cli import main
from game.play.puzzles.convoy.level_file import bundled_levels
from game.resources import LEVELS
from tests.support.desktop_session import eventually
from tests.support.programs import not_on_windows
from tests.support.puzzles import largest_level_text

SOUND = (LEVELS / "05-middleweight.toml").read_text()
UNSOLVED = SOUND[: SOUND.index("[par]")]


@pytest.fixture
def levels(tmp_path, capsys):
    def run(text, *options):
        path = tmp_path / "mine.toml"
        path.write_text(text)
        status = main(["levels", str(path), *options])
        return status, *capsys.readouterr()

    return run


def test_json_lists_every_bundled_level(capsys):
    assert main(["levels", "--json"]) == 0
    reports = json.loads(capsys.readouterr().out)
    for report, level in zip(reports, bundled_levels(), strict=True):
        assert (report["name"], report["par_gliders"]) == (level.name, level.par.gliders)
        assert report["par_generations"] == level.par.generations
        assert report["solution_wins"] is True and report["idle_wins"] is False
        assert 0 <= report["random_par_rate"] < (1 if level.lesson else 0.2)


def test_the_table_is_the_same_every_time(levels):
    status, out, err = levels(SOUND)
    assert (status, err) == (0, "") and out.splitlines()[1].startswith("Middleweight")
    assert levels(SOUND)[1] == out


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (UNSOLVED, "needs a par and a solution"),
        (SOUND.replace('"mwss"\nrow = 23', '"mwss"\nrow = 29'), "solution[1] loses. A ship got away"),
        (SOUND.replace("\ngenerations = ", "\ngenerations = 5 #"), "No solution meets par.generations"),
        (SOUND.replace('"empty"', '"stable"'), "Luck wins"),
        (
            SOUND.replace('"empty"', '"stable"')
            + '[[structure]]\npattern = "block"\nrow = 25\ncolumn = 40\n',
            "won by firing nothing",
        ),
    ],
    ids=["unsolved", "losing", "slow", "lucky", "idle"],
)
def test_an_unsound_level_exits_1_and_says_why(levels, text, fault):
    status, out, err = levels(text, "--json")
    assert status == 1 and fault in err
    assert any(fault in each for each in json.loads(out)[0]["faults"])


def test_a_faulty_file_exits_2(levels):
    status, out, err = levels(SOUND.replace("budget = 3", "budget = 0"))
    assert (status, out) == (2, "") and "mine.toml: budget: must be at least 1" in err


def test_the_search_prints_what_finishes_a_level(levels):
    status, out, _ = levels(UNSOLVED, "--search")
    assert status == 0 and levels(UNSOLVED + out)[0] == 0
    assert json.loads(levels(UNSOLVED, "--search", "--json")[1])[0]["toml"].strip() == out.strip()


def test_a_fruitless_search_exits_1(levels):
    status, out, err = levels(UNSOLVED.replace('["south-west", "south-east"]', '["north-east"]'), "--search")
    assert (status, out) == (1, "") and "no way to win" in err


@not_on_windows("way to send Ctrl+C to one process")
@pytest.mark.parametrize("options", [[], ["--search"]], ids=["check", "search"])
def test_ctrl_c_ends_a_compile_quietly(tmp_path, options):
    path, cache = tmp_path / "largest.toml", tmp_path / "kernels"
    path.write_text(largest_level_text())
    command = [sys.executable, "-m", "game", "levels", str(path), *options]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        try:
            eventually(lambda: any(cache.rglob("*.nbc")), "the first kernel")
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=30) == (b"", b"") and process.returncode == 130
        finally:
            process.kill()
