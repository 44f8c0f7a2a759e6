"""The questions that programs may ask of the released API and commands.

`answers.json` holds what the release answered. To add a question, run this file as a script with a checkout
of the release (commit 281e27f) first on PYTHONPATH, and keep what it prints.
"""

import dataclasses
import gzip
import hashlib
import importlib
import inspect
import io
import json
import pickle
import re
import shutil
import sys
import tempfile
from contextlib import chdir, redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np
from PIL import Image

import game
import game.cli
from game.life.pattern import Board, Invalid, Pattern, UnsupportedPatternError, crop
from game.life.world import World

LEVEL = Path(__file__).parent.parent / "samples" / "level-v1.toml"
GLIDER = "#N Glider\n#O Richard Guy\n#C It moves.\nx = 3, y = 3, rule = b3/s23\nbo$2bo$3o!"
FILES = {
    "rle": GLIDER,
    "bare": "3o$bo!",
    "torus": "#CXRLE Pos=-1,-2 Gen=7\nx = 3, y = 3, rule = B36/S23:T12,10\nbo$2bo$3o!",
    "generations": "x = 4, y = 2, rule = 345/2/4\n2ABC$.2A!",
    "line": "x = 1, y = 1, rule = W30\no!",
    "history": "x = 3, y = 1, rule = LifeHistory\nABC!",
    "cells": "!Name: Blinker\n!A remark\n...\nOOO\n",
    "life105": "#Life 1.05\n#R 23/36\n#P -1 -1\n.*\n..*\n***\n#P 5 5\n**\n**\n",
    "life106": "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "macrocell": "[M2] (golly 4.2)\n#R B3/S23\n#G 5\n.*$..*$***$\n4 1 0 0 1\n",
    "mcell": "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#BOARD 20x16\n#WRAP 1\n#L .A$..A$3A\n",
    "apgcode": "xq4_153",
    "pairs": "3 4\n3 5\n3 6\n",
    "faulty": "row,column\n2,2\n0,4\n3,-1\na,b\n2,3\n40,2\n",
    "unclosed": "x = 2, y = 2\n2o$2o",
    "empty": "",
    "unsupported": "x = 3, y = 1, rule = B3/S23:S10,12\n3o!",
    "damaged": "x = 3, y = 2\n3o$\no?o!",
    "huge": "x = 1, y = 1\n99999o!",
    "prose": "It was a dark and stormy night, and nothing here is a pattern.",
}
RULES = ["B3/S23", "HighLife", "23/3", "B2/S", "B0/S8", "B2-a/S12", "B2/S345/C4", "W30", "W1", "B9", "none"]
OBJECTS = ["2o$2o!", "3o!", "bo$2bo$3o!", "bo2bo$o$o3bo$4o!", "o!", "3o$bo!", "2o$o!", "b!", "2o3b3o$2o!"]
SOUP = (np.arange(18 * 21).reshape(18, 21) ** 3 % 23 < 9).astype(np.uint8)
COMMANDS = [
    *(f"run {name} -g 5 --json" for name in FILES),
    *(f"run torus -g 3 -o out.{suffix}" for suffix in ("lif", "rle", "cells", "life", "rle.gz", "xyz")),
    *(f"{command} {name}" for command in ("identify", "census") for name in ("rle", "line", "damaged")),
    *[
        "run glider -g 4",
        "run r-pentomino --generations 200 --margin 60 --json",
        "run - -g 1 -o -",
        "run rle -g 50 --size 9x8 --edges wrap --json",
        "run rle -g 50 --size 9x8 --edges dead",
        "run rle -g 9 --rule B36/S23:T8,6 --json",
        "run faulty --size 15x15 --json",
        "run unsupported --rule Life -g 1",
        "run rle -g 4 --output out.png --cell-size 5",
        "run rle -g 4 -o out.gif",
        "run rle -o - --json",
        "run rle -g -1",
        "run rle --size 2x2",
        "run rle --size 9x9 --margin 1",
        "run rle --rule B9",
        "run absent",
        "identify - --json",
        "identify rle --json",
        "identify bare --json",
        "census bare -g 20",
        "census life105 -g 8 --json",
        "census r-pentomino -g 150 --json",
        "levels level.toml",
        "levels level.toml --json",
        "levels unsound.toml --json",
        "levels level.toml --search --json",
        "levels prose",
        "puzzle absent",
        "demo --playlist absent --windowed --seed 1 --fps 30 --reduced-motion",
        "demo --root --windowed",
        "demo --window-id 0x1a --windowed",
        "kiosk --config absent --windowed",
        "--size 3x3 --rule Life --edges wrap --fullscreen",
        "--version",
    ],
]


def plain(value):
    """A value as JSON data. A dict in it may gain keys; anything else must stay as it is."""
    if isinstance(value, np.ndarray):
        return f"{value.dtype} {value.shape} {digest(value.tobytes())}"
    if isinstance(value, World):
        names = "cells ages width height rule wrap generation population dead mean_age births deaths"
        return {name: plain(getattr(value, name)) for name in [*names.split(), "living_rows", "living_range"]}
    if dataclasses.is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, bytes):
        return digest(value)
    if isinstance(value, slice | range):
        return repr(value)
    return round(value, 9) if isinstance(value, float) else value


def digest(data):
    return hashlib.sha256(data).hexdigest()[:12]


def answer(question):
    """What a call returns or raises. An error's wording is not promised, but its kind and line are."""
    try:
        return json.loads(json.dumps(plain(question())))
    except (ValueError, TypeError) as error:
        kinds = (UnsupportedPatternError, game.PatternError, ValueError, TypeError)
        return {
            "raises": [kind.__name__ for kind in kinds if isinstance(error, kind)],
            **{name: plain(getattr(error, name)) for name in ("line", "pattern") if hasattr(error, name)},
        }


def signature(function):
    """Each parameter's place and default, and which of them a call must give."""
    described, required = {}, []
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        default = "function" if callable(each.default) else str(each.default)
        described[each.name] = [None if each.kind is each.KEYWORD_ONLY else place, default]
        if each.default is each.empty:
            described[each.name].pop()
            required.append(each.name)
    return {"required": required, "parameters": described}


def attributes(value):
    """The public attributes of an object, with the signatures of its methods."""
    names = [name for name in dir(value) if not name.startswith("_") and not hasattr("", name)]
    members = {name: inspect.getattr_static(value, name) for name in names}
    return {
        name: signature(getattr(value, name))
        if inspect.isfunction(getattr(member, "__func__", member))
        else 1
        for name, member in members.items()
    }


def written(path):
    if path.suffix in (".png", ".gif"):
        with Image.open(path) as picture:
            return [picture.size, getattr(picture, "n_frames", 1), digest(picture.convert("RGB").tobytes())]
    return (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()).decode()


def command(line):
    """A command's exit status, its output, whether it had anything to say besides, and its files."""
    output, messages = io.StringIO(), io.StringIO()
    with (
        redirect_stdout(output),
        redirect_stderr(messages),
        mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(b"3o!"))),
        mock.patch("signal.signal"),
        mock.patch("gc.freeze"),
    ):
        status = game.cli.main(line.split())
    text = output.getvalue()
    result = {"status": status, "says": "gliderbox" in messages.getvalue()}
    if "--help" in line:
        return result | dict.fromkeys(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text), 1)
    for path in Path().glob("out.*"):
        result["file"] = written(path)
        path.unlink()
    if "--version" in line:
        text = re.sub(r"\d+", "N", text)
    return result | {"output": json.loads(text) if text and "--json" in line else text}


def saved(source, name, **notes):
    return game.save(source, name, **notes), written(Path(name))


def identity(*arguments):
    found = game.identify(*arguments)
    return found, found.speed, found.describe()


def rule_facts(spelling):
    rule = World([[1]], spelling).rule
    return rule, rule == str(rule), rule.states, rule.dimensions, rule.fed(), rule.living_rows(3, 9)


def questions():
    """Each question by name. They are asked in a folder that `write_files` has filled."""
    asked = {"__all__": lambda: dict.fromkeys(game.__all__, 1)}
    for module, names in {
        "game": "load parse save evolve identify census World Pattern PatternError",
        "game.life.world": "World",
        "game.life.pattern": "Pattern PatternError UnsupportedPatternError Board Invalid crop",
    }.items():
        for name in names.split():
            member = getattr(importlib.import_module(module), name)
            asked[f"signature of {module}.{name}"] = partial(signature, member)
    for name, make in {
        "World": lambda: World(SOUP),
        "Pattern": lambda: Pattern(SOUP),
        "Board": lambda: Board(3, 4, True),
        "Invalid": lambda: Invalid(1, "a", "b"),
        "an identity": lambda: game.identify([[1]]),
        "a 2D rule": lambda: World(SOUP).rule,
        "a 1D rule": lambda: World(SOUP, "W30").rule,
    }.items():
        asked[f"attributes of {name}"] = lambda make=make: attributes(make())
    for name in FILES:
        asked[f"load {name}"] = partial(game.load, name)
        asked[f"place {name}"] = lambda name=name: World.from_pattern(game.load(name), margin=4).advance(3)
    for rule in RULES:
        asked[f"rule {rule}"] = partial(rule_facts, rule)
        for wrap in (False, True):
            asked[f"evolve {rule} {wrap}"] = partial(game.evolve, SOUP, 25, rule, wrap)
        asked[f"advance {rule}"] = lambda rule=rule: World(SOUP, rule, True).advance(25).feed().advance()
    for runs in OBJECTS:
        asked[f"identify {runs}"] = lambda runs=runs: identity(game.parse(f"x=1,y=1\n{runs}").cells)
    for suffix in ("lif", "rle", "cells", "life", "rle.gz", "xyz"):
        for name in ("rle", "generations"):
            asked[f"save {name} as {suffix}"] = lambda name=name, to=f"a.{suffix}": saved(game.load(name), to)
    asked |= {
        "parse bytes": lambda: game.parse(gzip.compress(GLIDER.encode("utf-16"))),
        "parse on a board": lambda: game.parse(FILES["faulty"], board=(15, 15)),
        "parse a path": lambda: game.parse(Path("rle")),
        "load nothing": lambda: game.load("absent"),
        "pickle": lambda: pickle.loads(pickle.dumps([game.load("faulty"), World(SOUP).advance(2)])),
        "crop": lambda: [crop(np.pad(SOUP, 3)), crop(SOUP * 0)],
        "place by size": lambda: World.from_pattern(game.load("rle"), size=(9, 7), rule="B2/S", wrap=True),
        "place with room": lambda: World.from_pattern(game.load("pairs")),
        "place too small": lambda: World.from_pattern(game.load("rle"), size=(2, 2)),
        "replace": lambda: World(SOUP).advance(3).replace(cells=SOUP.copy(), rule="B2/S", births=4),
        "equality": lambda: [World(SOUP) == World(SOUP), len({World(SOUP), World(SOUP).advance()})],
        "repr": lambda: repr(World(SOUP, generation=3)),
        "read-only": lambda: World(SOUP).cells.fill(0),
        "bad cells": lambda: World([[2]]),
        "bad count": lambda: World(SOUP).advance(-1),
        "save a world": lambda: saved(
            World([[1, 1]], wrap=True), "a.rle", name="N", author="A", comments=["C"]
        ),
        "save cells": lambda: game.save(SOUP, "a.rle"),
        "identify under another rule": lambda: identity([[1, 1], [1, 1]], "B2/S"),
        "identify in 1D": lambda: identity([[1]], "W30"),
        "census": lambda: sorted(game.census(game.evolve(np.pad(SOUP, 20), 400)).items()),
        "census of a torus": lambda: sorted(
            game.census([[1, 1, 0, 0, 0, 0, 1]] + [[0] * 7] * 6, wrap=True).items()
        ),
    }
    helps = [
        f"{name} --help".strip()
        for name in ("", "puzzle", "demo", "kiosk", "run", "identify", "census", "levels")
    ]
    return asked | {f"gliderbox {line}": partial(command, line) for line in COMMANDS + helps}


def write_files(folder):
    for name, text in FILES.items():
        (folder / name).write_text(text)
    shutil.copy(LEVEL, folder / "level.toml")
    (folder / "unsound.toml").write_text(re.sub(r"(generations = )\d+", r"\g<1>77", LEVEL.read_text()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        write_files(Path(folder))
        compact = partial(json.dumps, separators=(",", ":"))
        lines = [f"{compact(name)}:{compact(answer(question))}" for name, question in questions().items()]
    sys.stdout.write("{\n" + ",\n".join(lines) + "\n}\n")
