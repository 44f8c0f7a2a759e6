"""The level file, in which rows and columns count from 1."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations
from math import lcm

import numpy as np

from game import formats
from game.common.geometry import Area, Cell
from game.life.pattern import PatternError
from game.play import library
from game.play.puzzles.convoy.level import MAX_PERIOD, Goal, Level, Ship, Shot, Structure, Zone
from game.play.puzzles.kind import read_bundled, read_line
from game.play.puzzles.shapes import (
    DIAGONALS,
    PERIOD,
    SHIP_KINDS,
    STRAIGHTS,
    CellSet,
    Heading,
    cornered,
    grown,
    shifted,
    step,
)
from game.play.puzzles.stars import Par
from game.play.storage.tomlfile import Fields
from game.resources import LEVELS

# Version 2 only adds `kind` and `idea`, so a file of version 1 is read in the same way.
VERSION = 2
MIN_SIDE, MAX_SIDE = 16, 160
MAX_BUDGET = 12
MAX_TIME_LIMIT = 2000
MAX_DELAY = 400
# Dead cells between a launch zone and anything else, so that every launch at generation 0 is free.
_ZONE_GAP = 2
_DIAGONALS = {heading.label: heading for heading in DIAGONALS}
_STRAIGHTS = {heading.label: heading for heading in STRAIGHTS}


def level_from(fields: Fields, key: str) -> Level:
    """The level in a file's top table. A faulty one raises SettingsError, whose text names the field."""
    fields.version(VERSION, required=True)
    level = _read_settings(fields, key)
    level = replace(
        level,
        zones=tuple(_read_zone(table, level) for table in fields.tables("zone", required=True)),
        ships=tuple(_read_ship(table, level) for table in fields.tables("ship")),
        guns=tuple(_read_pattern(table, level) for table in fields.tables("gun")),
        structures=tuple(_read_structure(table, level) for table in fields.tables("structure")),
    )
    level = replace(level, par=_read_par(fields, level), solutions=_read_solutions(fields, level))
    fields.finish()
    _check_pieces(fields, level)
    _check_spacing(fields, level)
    return level


@cache
def bundled_levels() -> tuple[Level, ...]:
    """The levels that come with the game, easiest first."""
    return read_bundled(LEVELS, level_from, "idea")


def par_text(par: Par, solutions: Sequence[Sequence[Shot]]) -> str:
    """The TOML that ends a level file."""
    lines = ["[par]", f"gliders = {par.gliders}", f"generations = {par.generations}"]
    for shots in solutions:
        lines += ["", "[[solution]]", "shots = ["]
        for shot in shots:
            place = f"row = {shot.row + 1}, column = {shot.column + 1}"
            lines.append(f'    {{ {place}, heading = "{shot.heading.label}", delay = {shot.delay} }},')
        lines.append("]")
    return "\n".join(lines) + "\n"


def _read_settings(fields: Fields, key: str) -> Level:
    time_limit = fields.integer("time_limit", Level.time_limit, minimum=1, maximum=MAX_TIME_LIMIT)
    return Level(
        key=key,
        name=read_line(fields, "name"),
        brief=read_line(fields, "brief"),
        goal=Goal(fields.choice("goal", [goal.value for goal in Goal])),
        width=fields.integer("width", minimum=MIN_SIDE, maximum=MAX_SIDE),
        height=fields.integer("height", minimum=MIN_SIDE, maximum=MAX_SIDE),
        budget=fields.integer("budget", minimum=1, maximum=MAX_BUDGET),
        zones=(),
        time_limit=time_limit,
        max_delay=fields.integer(
            "max_delay", min(Level.max_delay, time_limit), 0, min(MAX_DELAY, time_limit)
        ),
        look_ahead=fields.integer("look_ahead", None, minimum=0, maximum=MAX_TIME_LIMIT),
        lesson=fields.flag("lesson", False),
        idea=read_line(fields, "idea", required=False),
    )


def _read_place(table: Fields, level: Level, room: int = 0) -> Cell:
    row = table.integer("row", minimum=1, maximum=level.height - room)
    return row - 1, table.integer("column", minimum=1, maximum=level.width - room) - 1


def _read_heading(table: Fields, headings: Mapping[str, Heading]) -> Heading:
    return headings[table.choice("heading", headings)]


def _check_fit(table: Fields, level: Level, cells: CellSet) -> None:
    box = Area.around(cells)
    if box.top < 0 or box.bottom > level.height:
        table.fail(
            "row", f"it would use rows {box.top + 1} to {box.bottom}, but the field has {level.height}"
        )
    if box.left < 0 or box.right > level.width:
        table.fail(
            "column", f"it would use columns {box.left + 1} to {box.right}, but the field has {level.width}"
        )


def _read_zone(table: Fields, level: Level) -> Zone:
    row, column = _read_place(table, level, room=2)
    height = table.integer("height", minimum=3, maximum=level.height - row)
    width = table.integer("width", minimum=3, maximum=level.width - column)
    labels = table.texts("headings", list(_DIAGONALS))
    if not labels or not set(labels) <= _DIAGONALS.keys():
        table.fail("headings", f"must list one or more of {', '.join(_DIAGONALS)}")
    return Zone(row, column, height, width, tuple(each for each in DIAGONALS if each.label in labels))


def _read_ship(table: Fields, level: Level) -> Ship:
    kind, heading = table.choice("kind", SHIP_KINDS), _read_heading(table, _STRAIGHTS)
    ship = Ship(kind, *_read_place(table, level), heading, table.integer("phase", 0, 0, PERIOD - 1))
    _check_fit(table, level, _lane(ship, level))
    return ship


def _lane(ship: Ship, level: Level) -> CellSet:
    """The cells that a ship uses on its way across the field."""
    down, right = ship.heading.value
    lane = swept = ship.cells.union(*_future(ship.cells, PERIOD - 1))
    box = Area.around(swept)
    room = {Heading.NORTH: box.top, Heading.WEST: box.left, Heading.SOUTH: level.height - box.bottom}
    for distance in range(room.get(ship.heading, level.width - box.right) + 1):
        lane |= shifted(swept, distance * down, distance * right)
    return lane


def _future(cells: CellSet, generations: int) -> list[CellSet]:
    """The next generations, stopping short of a return to the first."""
    phases = [cells]
    while len(phases) <= generations and (later := step(phases[-1])) != cells:
        phases.append(later)
    return phases[1:]


def _read_pattern(table: Fields, level: Level) -> CellSet:
    """The cells of a library pattern or a drawing, mirrored and turned, in place."""
    if table.has("pattern") == table.has("cells"):
        table.fail("pattern", "give either a pattern from the library or cells, but not both")
    key = "cells" if table.has("cells") else "pattern"
    text = table.text(key)
    if key == "cells":
        try:
            grid = formats.parse("\n".join(line.strip() for line in text.strip().splitlines())).cells
        except PatternError as error:
            table.fail(key, str(error))
    elif entry := library.find(text):
        grid = entry.cells
    else:
        table.fail(key, f"the library has no pattern called {text!r}")
    if not grid.any() or max(grid.shape) > MAX_SIDE:
        table.fail(key, f"must have live cells, and span at most {MAX_SIDE}")
    if table.flag("mirror", False):
        grid = np.fliplr(grid)
    turn = table.integer("turn", 0)
    if turn not in (0, 90, 180, 270):
        table.fail("turn", f"must be 0, 90, 180 or 270, not {turn}")
    live = np.argwhere(np.rot90(grid, -turn // 90)).tolist()
    cells = cornered(frozenset((row, column) for row, column in live), *_read_place(table, level))
    _check_fit(table, level, cells)
    return cells


def _read_structure(table: Fields, level: Level) -> Structure:
    cells = _read_pattern(table, level)
    phases = (cells, *_future(cells, MAX_PERIOD))
    if len(phases) > MAX_PERIOD:
        cause = f"must be a still life, or an oscillator with a period of at most {MAX_PERIOD}"
        table.fail("cells" if table.has("cells") else "pattern", cause)
    structure = Structure(phases, table.flag("protected", False))
    _check_fit(table, level, structure.footprint)
    return structure


def _read_par(fields: Fields, level: Level) -> Par | None:
    if not fields.has("par"):
        return None
    table = fields.table("par")
    gliders = table.integer("gliders", minimum=1, maximum=level.budget)
    return Par(gliders, table.integer("generations", minimum=1, maximum=level.time_limit))


def _read_solutions(fields: Fields, level: Level) -> tuple[tuple[Shot, ...], ...]:
    solutions = []
    for solution in fields.tables("solution"):
        shots: list[Shot] = []
        for number, table in enumerate(solution.tables("shots", required=True), 1):
            heading = _read_heading(table, _DIAGONALS)
            shot = Shot(*_read_place(table, level), heading, table.integer("delay", 0, 0, level.max_delay))
            if objection := level.objection(shot, shots):
                solution.fail(f"shots[{number}]", objection)
            shots.append(shot)
        solutions.append(tuple(shots))
    return tuple(solutions)


def _check_pieces(fields: Fields, level: Level) -> None:
    """Refuse a level that lacks what its goal needs."""
    if not level.zones:
        fields.fail("zone", "a level needs at least one")
    if level.goal is Goal.SILENCE and not level.guns:
        fields.fail("gun", 'missing; the goal "silence" needs one')
    if not level.ships and not level.guns:
        fields.fail("ship", "missing; a level needs a ship or a gun to shoot at")
    if lcm(*(len(structure.phases) for structure in level.structures)) > MAX_PERIOD:
        fields.fail("structure", f"together they take more than {MAX_PERIOD} generations to repeat")


def _check_spacing(fields: Fields, level: Level) -> None:
    """Refuse things that start on top of each other, and zones that are not away from the convoy."""
    pieces = {f"ship[{number}]": ship.cells for number, ship in enumerate(level.ships, 1)}
    pieces |= {f"gun[{number}]": gun for number, gun in enumerate(level.guns, 1)}
    pieces |= {f"structure[{number}]": each.footprint for number, each in enumerate(level.structures, 1)}
    halos = {name: grown(cells, 1) for name, cells in pieces.items()}
    for earlier, later in combinations(pieces, 2):
        if not pieces[later].isdisjoint(halos[earlier]):
            fields.fail(later, f"touches {earlier}")
    pieces |= {
        f"the lane of ship[{number}]": _lane(ship, level) for number, ship in enumerate(level.ships, 1)
    }
    for number, zone in enumerate(level.zones, 1):
        for name, cells in pieces.items():
            if any(map(zone.area.grown(_ZONE_GAP).holds, cells)):
                fields.fail(f"zone[{number}]", f"must keep {_ZONE_GAP} clear cells from {name}")
