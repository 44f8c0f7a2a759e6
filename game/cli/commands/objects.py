"""The commands `gliderbox identify` and `gliderbox census`."""

import argparse
import json
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

from tqdm import tqdm

import game
from game.cli.headless import is_open_plane, run_in_steps, with_room
from game.cli.messages import warn
from game.cli.source import read_and_warn
from game.common.progress import Report
from game.life.objects.census import UNSETTLED, require_objects
from game.life.objects.identify import Identity
from game.life.objects.names import name_of
from game.life.pattern import Pattern
from game.life.rules import LIFE
from game.life.world import World


def identify(arguments: argparse.Namespace) -> int:
    """Say what the file's pattern is. Every honest answer is a success."""
    pattern = read_and_warn(arguments.file)
    with _progress_bar("Identifying") as progress:
        identity = game.identify(pattern.cells, pattern.rule, progress=progress)
    if pattern.board is not None:
        warn("the file states its own board, but this answer is for an unbounded plane")
    if arguments.json:
        print(json.dumps(_facts(identity) | {"rule": str(pattern.rule)}))
    else:
        print(identity.describe())
        if code := (identity.becomes or identity).apgcode:
            print(code)
    return 0


def census(arguments: argparse.Namespace) -> int:
    """Count the objects in the file's pattern, after running it if asked to."""
    pattern = read_and_warn(arguments.file)
    require_objects(pattern.rule)
    world = _run(pattern, arguments.generations)
    with _progress_bar("Counting") as progress:
        counts = game.census(world.cells, world.rule, world.wrap, progress=progress)
    ranked = Counter(dict(sorted(counts.items(), key=lambda item: (item[0] == UNSETTLED, -item[1], item[0]))))
    names = {code: name for code in ranked if world.rule == LIFE and (name := name_of(code))}
    if arguments.json:
        facts = {"generation": world.generation, "population": world.population, "rule": str(world.rule)}
        print(json.dumps(facts | {"counts": ranked, "names": names}))
    else:
        print(_table(world, ranked, names))
    return 0


def _run(pattern: Pattern, generations: int) -> World:
    """The pattern some generations on, on the board that `gliderbox run` would give it."""
    if is_open_plane(pattern, pattern.rule, False):
        start, watched = with_room(pattern, pattern.rule, generations), "br" if pattern.origin else "tblr"
    else:
        start, watched = World.from_pattern(pattern), ""
    return deque(run_in_steps(start, generations, watched), maxlen=1)[0]


@contextmanager
def _progress_bar(label: str) -> Iterator[Report]:
    """A callback that draws a bar on a terminal, once the work has lasted a second."""
    with tqdm(desc=label, total=1, bar_format="{l_bar}{bar}|", delay=1, leave=False, disable=None) as bar:

        def show(fraction: float) -> None:
            bar.update(fraction - bar.n)

        yield show


def _facts(identity: Identity) -> dict[str, object]:
    becomes = identity.becomes and _facts(identity.becomes)
    return asdict(identity) | {
        "speed": identity.speed,
        "becomes": becomes,
        "description": identity.describe(),
    }


def _table(world: World, counts: Counter[str], names: dict[str, str]) -> str:
    objects = counts.total() - counts[UNSETTLED]
    lines = [f"Generation {world.generation:,}: population {world.population:,}, objects {objects:,}"]
    labels = names | ({UNSETTLED: "Regions in turmoil"} if UNSETTLED in counts else {})
    digits = len(f"{max(counts.values(), default=0):,}")
    width = max((len(label) + 2 for label in labels.values()), default=0)
    lines += [
        f"  {count:>{digits},}  {labels.get(code, ''):<{width}}{code}" for code, count in counts.items()
    ]
    return "\n".join(lines)
