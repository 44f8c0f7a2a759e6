"""The program as it is installed from a wheel and run from another folder."""

import configparser
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from game.cli.parser import parse_arguments
from game.resources import ASSETS

ROOT = Path(__file__).parents[1]

FIRST_FRAME = """
import game
from game.play.puzzles.convoy.level_file import bundled_levels
from game.play.show.playlist import load_playlist
from game.ui.desktop.launch import open_desktop
from game.ui.system.services import Services
app, desktop = open_desktop(Services())
app.frame()
counts = len(bundled_levels()), len(load_playlist().scenes)
for fact in game.__file__, desktop.context.world.population, *counts:
    print(fact)
"""


@pytest.mark.skipif((ROOT / "game/assets").exists(), reason="these tests already run on an installed wheel")
def test_a_wheel_works_with_its_assets_and_levels(tmp_path):
    def run(*command, cwd=tmp_path):
        env = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        return subprocess.check_output(list(map(str, command)), cwd=cwd, env=env, text=True)

    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path, cwd=ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    run(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-index",
        "--no-compile",
        "--target",
        "site",
        wheel,
    )
    assert json.loads(run(tmp_path / "site/bin/gliderbox", "run", "acorn", "--json"))["population"] == 7
    home, population, levels, scenes = run(sys.executable, "-c", FIRST_FRAME).splitlines()[-4:]
    assert Path(home).is_relative_to(tmp_path)
    assert int(population) > 36 and int(levels) >= 24 and int(scenes) >= 20


def test_the_desktop_file_runs_real_commands():
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(ASSETS / "gliderbox.desktop")
    commands = [shlex.split(entry[section]["Exec"])[1:] for section in entry.sections()]
    assert [parse_arguments(each).handler for each in commands] == [
        "desktop.play",
        "puzzle.puzzle",
        "shows.demo",
    ]
    assert (ASSETS / f"{entry['Desktop Entry']['Icon']}.png").is_file()
