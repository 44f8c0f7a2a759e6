"""The arguments of every subcommand, and how the command ends."""

import subprocess
import sys

import pytest

import game
from game.cli import main
from game.cli.parser import parse_arguments


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("", {"handler": "desktop.play", "file": None, "size": None, "edges": None, "fullscreen": False}),
        ("--size 80x60 a.rle --edges wrap", {"file": "a.rle", "size": (80, 60), "edges": "wrap"}),
        ("./run --rule B36/S23", {"handler": "desktop.play", "file": "./run", "rule": "B36/S23"}),
        ("puzzle 3", {"handler": "puzzle.puzzle", "level": "3"}),
        ("demo -root --seed 7", {"handler": "shows.demo", "root": True, "seed": 7}),
        ("demo --root", {"root": True, "window_id": None}),
        ("demo -window-id 0x1A", {"root": False, "window_id": 26}),
        ("demo --root --window-id 026", {"root": True, "window_id": 26}),
        ("kiosk --windowed", {"handler": "shows.kiosk", "windowed": True, "config": None}),
        ("run - -g 1,000", {"handler": "run.run", "file": "-", "generations": 1000}),
        ("identify glider --json", {"handler": "objects.identify", "json": True}),
        ("census acorn -g 5", {"handler": "objects.census", "generations": 5}),
        ("levels a --search b", {"handler": "levels.levels", "files": ["a", "b"], "search": True}),
    ],
)
def test_arguments(line, expected):
    assert expected.items() <= vars(parse_arguments(line.split())).items()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run", "FILE"),
        ("run a -g -1", "whole number"),
        ("run a -g 1.5", "whole number"),
        ("run a -g 10^1001", "not from 0"),
        ("run a --size 80", "80x60"),
        ("run a --size 0x5", "at least one"),
        ("--size 9000x9000", "too large"),
        ("run a --size 9x9 --margin 2", "not allowed"),
        ("demo --window-id window", "window id"),
        ("rnu acorn", "a command comes first"),
    ],
)
def test_a_mistake_exits_2_and_names_its_cause(line, cause, capsys):
    assert main(line.split()) == 2
    printed = capsys.readouterr()
    assert (printed.out, cause in printed.err) == ("", True)


@pytest.mark.parametrize(
    ("line", "answer"), [("--help", "census"), ("--version", game.__version__), ("demo --help", "-root")]
)
def test_help_and_version_load_nothing_slow(line, answer):
    command = [sys.executable, "-X", "importtime", "-m", "game", *line.split()]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert answer in result.stdout
    assert not any(slow in result.stderr for slow in ("numba", "pygame", "numpy"))


def test_ctrl_c_exits_quietly(monkeypatch, capsys):
    def interrupted(arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("game.cli.commands.run.run", interrupted)
    assert main(["run", "acorn"]) == 130
    assert capsys.readouterr() == ("", "")
