"""The file of a Machines level."""

from collections import Counter
from dataclasses import replace
from functools import cache

from game.common.language import tr
from game.play.puzzles.kind import read_bundled, read_line
from game.play.puzzles.machine.designs import DESIGNS, PERIODS, PLAYER_TYPES, PartType
from game.play.puzzles.machine.lattice import CLOCKWISE
from game.play.puzzles.machine.level import MachineLevel, MachinePart, Parts
from game.play.storage.tomlfile import Fields
from game.resources import LEVELS

VERSION = 1
MIN_SIDE, MAX_SIDE = 4, 24
MAX_STOCK = 9
MAX_PARTS = 60
_INPUTS = ("A", "B", "C")
_HEADINGS = {heading.label: heading for heading in CLOCKWISE}


def level_from(fields: Fields, key: str) -> MachineLevel:
    """The level in a file's top table. A faulty one raises SettingsError, whose text names the field."""
    level = _read_level(fields, key)
    named = {f"parts[{number}]": part for number, part in enumerate(level.fixed, 1)}
    named |= {f"solution[{number}]": part for number, part in enumerate(level.solution, 1)}
    parts = list(named.values())
    for index, name in enumerate(named):
        if not level.has_room(parts[index], parts[:index]):
            fields.fail(name, tr("is too near the edge or another part"))
    return level


@cache
def bundled_levels() -> tuple[MachineLevel, ...]:
    """The levels that come with the game. Measuring their parts is left until they are shown or checked."""
    return read_bundled(LEVELS / MachineLevel.kind, _read_level, "idea", "moral")


def _read_level(fields: Fields, key: str) -> MachineLevel:
    fields.version(VERSION, required=True)
    period = fields.integer("period", PERIODS[0])
    if period not in PERIODS:
        fields.fail("period", tr("must be 30 or 120"))
    level = MachineLevel(
        key=key,
        name=read_line(fields, "name"),
        brief=read_line(fields, "brief"),
        rows=fields.integer("rows", minimum=MIN_SIDE, maximum=MAX_SIDE),
        columns=fields.integer("columns", minimum=MIN_SIDE, maximum=MAX_SIDE),
        period=period,
        fixed=(),
        stock=_read_stock(fields, period),
        idea=read_line(fields, "idea", required=False),
        moral=read_line(fields, "moral", required=False),
        lesson=fields.flag("lesson", False),
    )
    level = replace(level, fixed=_read_fixed(fields, level))
    level = replace(level, solution=_read_solution(fields, level))
    fields.finish()
    return level


def _read_stock(fields: Fields, period: int) -> tuple[PartType, ...]:
    table = fields.table("stock", required=True)
    stock = tuple(each for each in PLAYER_TYPES for _ in range(table.integer(each.value, 0, 0, MAX_STOCK)))
    if not stock:
        fields.fail("stock", tr("must offer an eater, a reflector, a gun or a duplicator"))
    if not set(stock) <= DESIGNS[period].keys():
        table.fail("duplicator", tr("works only with period = 120"))
    return stock


def _read_part(table: Fields, level: MachineLevel) -> MachinePart:
    designs = DESIGNS[level.period]
    part_type = PartType(table.choice("type", [each.value for each in designs]))
    row = table.integer("row", minimum=1, maximum=level.rows - 1)
    part = MachinePart(part_type, (row, table.integer("column", minimum=1, maximum=level.columns - 1)))
    if part.spot not in level.spots:
        table.fail("column", tr("must be odd in an odd row, and even in an even row"))
    if part_type is not PartType.POND:
        part = part._replace(heading=_HEADINGS[table.choice("heading", _HEADINGS)])
    return part._replace(mirrored=len(designs[part_type]) > 1 and table.flag("mirrored", False))


def _read_fixed(fields: Fields, level: MachineLevel) -> Parts:
    tables, parts = fields.tables("parts", required=True), []
    if not 0 < len(tables) <= MAX_PARTS:
        fields.fail("parts", tr("must list from 1 to {most} parts", most=MAX_PARTS))
    cases = 2 ** len({table.choice("input", _INPUTS) for table in tables if "input" in table.keys()})  # noqa: SIM118
    for table in tables:
        part = _read_part(table, level)
        if table.has("input") and part.type is not PartType.GUN:
            table.fail("input", tr("only a gun can be an input"))
        if part.type is PartType.GUN:
            timing = table.integer("timing", 0, 0, level.period - 1)
            part = part._replace(timing=timing, input=table.choice("input", _INPUTS, ""))
        elif part.type is PartType.TARGET:
            part = part._replace(wants=table.text("wants", "1" * cases))
            if len(part.wants) != cases or set(part.wants) - {"0", "1"}:
                table.fail(
                    "wants", tr("must have a 0 or a 1 for each case, such as {example}", example="0" * cases)
                )
        parts.append(part)
    return tuple(parts)


def _read_solution(fields: Fields, level: MachineLevel) -> Parts:
    parts = []
    for table in fields.tables("solution"):
        part = _read_part(table, level)
        parts.append(part._replace(slips=part.type is PartType.GUN and table.flag("slips", False)))
    if Counter(part.type for part in parts) - Counter(level.stock):
        fields.fail("solution", tr("uses a part that is not in the stock"))
    return tuple(parts)
