"""The commands `gliderbox identify` and `gliderbox census`."""

import argparse
import json
from collections import Counter
from dataclasses import asdict

import game
from game.cli.headless import run_unasked
from game.cli.messages import progress_bar, warn
from game.cli.source import read_and_warn
from game.life.objects.census import UNSETTLED, census_of, require_objects
from game.life.objects.identify import Identity
from game.life.objects.islands import cropped_cells
from game.life.objects.names import name_of
from game.life.rules import LIFE
from game.life.universe import Universe


def identify(arguments: argparse.Namespace) -> int:
    """Say what the file's pattern is. Every honest answer is a success."""
    pattern = read_and_warn(arguments)
    cells = pattern.cells if pattern.plane is None else cropped_cells(pattern.plane)
    with progress_bar("Identifying") as progress:
        identity = game.identify(cells, pattern.rule, progress=progress)
    if pattern.board is not None:
        warn("the file states its own board, but this answer is for an unbounded plane")
    if arguments.json:
        print(json.dumps(_facts(identity) | {"rule": str(pattern.rule)}))
    else:
        print(identity.describe())
        if identity.emitter:
            print(identity.emitter.describe())
        if code := (identity.becomes or identity).apgcode:
            print(code)
    return 0


def census(arguments: argparse.Namespace) -> int:
    """Count the objects in the file's pattern, after running it if asked to."""
    pattern = read_and_warn(arguments)
    require_objects(pattern.rule)
    world = run_unasked(pattern, pattern.rule, None, arguments.generations).end
    with progress_bar("Counting") as progress:
        counts = census_of(world, progress=progress)
    ranked = Counter(dict(sorted(counts.items(), key=lambda item: (item[0] == UNSETTLED, -item[1], item[0]))))
    names = {code: name for code in ranked if world.rule == LIFE and (name := name_of(code))}
    if arguments.json:
        facts = {"generation": world.generation, "population": world.population, "rule": str(world.rule)}
        print(json.dumps(facts | {"counts": ranked, "names": names}))
    else:
        print(_table(world, ranked, names))
    return 0


def _facts(identity: Identity) -> dict[str, object]:
    becomes = identity.becomes and _facts(identity.becomes)
    emitter = identity.emitter
    return asdict(identity) | {
        "emitter": emitter and asdict(emitter) | {"speed": emitter.speed, "description": emitter.describe()},
        "speed": identity.speed,
        "becomes": becomes,
        "description": identity.describe(),
    }


def _table(world: Universe, counts: Counter[str], names: dict[str, str]) -> str:
    objects = counts.total() - counts[UNSETTLED]
    lines = [f"Generation {world.generation:,}: population {world.population:,}, objects {objects:,}"]
    labels = names | ({UNSETTLED: "Regions in turmoil"} if UNSETTLED in counts else {})
    digits = len(f"{max(counts.values(), default=0):,}")
    width = max((len(label) + 2 for label in labels.values()), default=0)
    lines += [
        f"  {count:>{digits},}  {labels.get(code, ''):<{width}}{code}" for code, count in counts.items()
    ]
    return "\n".join(lines)
