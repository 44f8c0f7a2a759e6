"""The quest file, whose board is a picture."""

from functools import cache

from game.common.geometry import Area
from game.play.puzzles.kind import read_bundled, read_line
from game.play.puzzles.quest.level import BOARD, Quest, QuestGoal
from game.play.puzzles.shapes import CellSet, Heading
from game.play.storage.tomlfile import Fields
from game.resources import LEVELS

VERSION = 1
_LARGEST_NUMBER = 1000
_HEADINGS = {heading.label: heading for heading in Heading}
_NUMBERS = {
    QuestGoal.OSCILLATE: "period",
    QuestGoal.GROW: "population",
    QuestGoal.LAST: "generations",
    QuestGoal.VANISH: "generations",
}


def quest_from(fields: Fields, key: str) -> Quest:
    """The quest in a file's top table. A faulty one raises SettingsError, whose text names the field."""
    fields.version(VERSION, required=True)
    goal = QuestGoal(fields.choice("goal", [each.value for each in QuestGoal]))
    rows = fields.text("board").split()
    if len(rows) > BOARD.height or any(len(row) > BOARD.width or set(row) - set(".-O+") for row in rows):
        fields.fail("board", f"must be at most {BOARD.height} rows of {BOARD.width} of the marks . - O +")
    answer, open_cells = _marked(rows, "+"), _marked(rows, "-")
    if not answer:
        fields.fail("board", "must show an answer, as + marks")
    least = fields.integer("least_cells", 1, minimum=1, maximum=BOARD.cell_count)
    steered = goal is QuestGoal.TRAVEL and fields.has("heading")
    quest = Quest(
        key=key,
        name=read_line(fields, "name"),
        brief=read_line(fields, "brief"),
        hint=read_line(fields, "hint"),
        moral=read_line(fields, "moral"),
        goal=goal,
        given=_marked(rows, "O"),
        answer=answer,
        zone=Area.around(open_cells | answer) if open_cells else BOARD,
        least_cells=least,
        most_cells=fields.integer("most_cells", None, minimum=least, maximum=BOARD.cell_count),
        number=fields.integer(_NUMBERS[goal], minimum=1, maximum=_LARGEST_NUMBER) if goal in _NUMBERS else 0,
        heading=_HEADINGS[fields.choice("heading", _HEADINGS)] if steered else None,
        steady=fields.flag("steady", False),
    )
    fields.finish()
    return quest


def _marked(rows: list[str], mark: str) -> CellSet:
    """The cells with that mark, once the picture is in the middle of the board."""
    top, left = (BOARD.height - len(rows)) // 2, (BOARD.width - max(map(len, rows), default=0)) // 2
    return frozenset(
        (top + row, left + column)
        for row, line in enumerate(rows)
        for column, sign in enumerate(line)
        if sign == mark
    )


@cache
def bundled_quests() -> tuple[Quest, ...]:
    """The quests that come with the game, easiest first."""
    return read_bundled(LEVELS / Quest.kind, quest_from, "hint", "moral")
