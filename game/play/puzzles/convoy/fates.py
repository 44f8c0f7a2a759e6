"""What happened to each target in a game, and when and where to look for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import dist

import numpy as np

from game.common.geometry import Area, Cell
from game.common.language import tr
from game.common.progress import Report, no_report
from game.play.puzzles.convoy.level import Goal, Level, Ship, Shot
from game.play.puzzles.convoy.packed_level import Ending
from game.play.puzzles.convoy.referee import Recording, Replay, record_game, replay
from game.play.puzzles.shapes import PERIOD, CellSet, middle, shifted, step


@dataclass(frozen=True)
class Fate:
    """One target's part in a game. Its moment is when it was first damaged, or else the nearest miss."""

    name: str
    words: str
    generation: int
    cell: Cell
    # Where it was last seen whole, which is where its name goes.
    last_seen: Cell | None = None


def replay_with_fates(
    level: Level, shots: Sequence[Shot], report: Report = no_report
) -> tuple[Replay, tuple[Fate, ...]]:
    """A game, and if it is lost the fate of each ship, gun, damaged structure and wreck to be cleared."""
    game = replay(level, shots, report)
    if game.verdict.won:
        return game, ()
    seen, fates = game.recording, []
    idle = record_game(level, (), seen.last, report)
    # Each target's name, and its cells at every generation if nothing had touched it.
    targets = [
        (tr("Ship {number}", number=number), _course(ship, level.area, seen.last))
        for number, ship in enumerate(level.ships, 1)
    ]
    targets += [
        (tr("Gun {number}", number=number), _working(Area.around(gun), idle))
        for number, gun in enumerate(level.guns, 1)
    ]
    wrecks = [each for each in level.structures if level.goal is Goal.EMPTY and not each.protected]
    targets += [
        (
            tr("Wreck {number}", number=number),
            [each.phases[n % len(each.phases)] for n in range(seen.last + 1)],
        )
        for number, each in enumerate(wrecks, 1)
    ]
    for done, (name, untouched) in enumerate(targets):
        report(done / len(targets))
        fate = _first_hit(name, untouched, seen)
        if fate and done < len(level.ships) and fate == _first_hit(name, untouched, idle):
            # It ends just as it does with nothing fired.
            words = tr("{target}: not hit, and crashed at generation {generation}")
            fate = replace(fate, words=words.format(target=name, generation=fate.generation))
        fates.append(fate or _nearest_miss(name, untouched, shots))
    verdict = game.verdict
    if verdict.ending is Ending.DAMAGED and verdict.cell:
        words = tr("Protected: damaged at generation {generation}", generation=verdict.generation)
        fates.insert(0, Fate("", words, verdict.generation, verdict.cell))
    return game, tuple(fates)


def _course(ship: Ship, field: Area, last: int) -> list[CellSet]:
    """A ship's cells at each generation, for as long as all of them are on the field."""
    course, (down, right) = [ship.cells], ship.heading.value
    while len(course) <= last:
        cells = step(course[-1]) if len(course) < PERIOD else shifted(course[-PERIOD], 2 * down, 2 * right)
        if not all(map(field.holds, cells)):
            break
        course.append(cells)
    return course


def _working(box: Area, idle: Recording) -> list[CellSet]:
    """The cells in a gun's box at each generation, for as long as it has any."""
    frames = []
    for generation in range(idle.last + 1):
        live = np.argwhere(idle.cells(generation)[box.slices]).tolist()
        if not live:
            break
        frames.append(shifted(((row, column) for row, column in live), *box.corner))
    return frames


def _first_hit(name: str, untouched: Sequence[CellSet], seen: Recording) -> Fate | None:
    for generation, cells in enumerate(untouched):
        field = seen.cells(generation)
        if lost := frozenset(cell for cell in cells if not field[cell]):
            words = tr("{target}: broke up at generation {generation}", target=name, generation=generation)
            return Fate(name, words, generation, middle(lost), middle(cells))
    return None


def _nearest_miss(name: str, untouched: Sequence[CellSet], shots: Sequence[Shot]) -> Fate:
    """Its moment is when the course of a glider comes nearest to it, or else the last that it is seen."""
    places = [middle(cells) for cells in untouched]
    passes = (
        (dist(place, middle(shot.cells(generation))), generation)
        for shot in shots
        for generation, place in enumerate(places)
        if generation >= shot.delay
    )
    generation = min(passes, default=(0, len(places) - 1))[1]
    return Fate(name, tr("{target}: not hit", target=name), generation, places[generation], places[-1])
