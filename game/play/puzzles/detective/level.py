"""A Detective level, its file and its check."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import ClassVar

from game.common.geometry import Area, Cell
from game.common.language import tr
from game.common.progress import Report
from game.play.puzzles.detective.clues import Clues, Known
from game.play.puzzles.kind import PuzzleKind, fingerprint_of, read_bundled, read_line
from game.play.storage.tomlfile import Fields
from game.resources import LEVELS

VERSION = 1
SIDES = range(3, 21)
_SIGNS = {True: "O", False: ".", None: "?"}


def cells_of(rows: Sequence[str]) -> dict[Cell, bool]:
    """The cells that rows of `.`, `O` and `?` show."""
    return {(y, x): sign == "O" for y, row in enumerate(rows) for x, sign in enumerate(row) if sign != "?"}


def rows_of(known: Known, area: Area) -> tuple[str, ...]:
    """Cells as rows of `.`, `O` and `?`."""
    return tuple("".join(_SIGNS[known.get((y, x))] for x in range(area.width)) for y in range(area.height))


@dataclass(frozen=True)
class DetectiveLevel:
    """A generation with hidden cells, and the whole of the next one. `reveal` is told once it is solved."""

    kind: ClassVar[str] = "detective"
    key: str
    name: str
    brief: str
    before: tuple[str, ...]
    after: tuple[str, ...]
    reveal: str = ""

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the two generations."""
        return fingerprint_of("/".join((self.kind, *self.before, *self.after)).encode())

    @cached_property
    def clues(self) -> Clues:
        """The next generation."""
        return Clues(cells_of(self.after))

    @cached_property
    def given(self) -> Known:
        """The cells that are not hidden."""
        return cells_of(self.before)

    @cached_property
    def answer(self) -> Known:
        """All that can be worked out: in a sound level, every cell."""
        return self.clues.deduce(self.given)


def _read_rows(fields: Fields, key: str, signs: str) -> tuple[str, ...]:
    rows = tuple(row.strip().upper() for row in fields.texts(key))
    if len(rows) not in SIDES or len(rows[0]) not in SIDES or len(set(map(len, rows))) > 1:
        cause = tr("must be from {least} to {most} rows, equally long, of {least} to {most} cells")
        fields.fail(key, cause.format(least=SIDES[0], most=SIDES[-1]))
    if strange := set("".join(rows)) - set(signs):
        fields.fail(
            key, tr("holds {sign!r}, but may hold only {signs}", sign=min(strange), signs=" ".join(signs))
        )
    return rows


def level_from(fields: Fields, key: str) -> DetectiveLevel:
    """The level in a file's top table."""
    fields.version(VERSION, required=True)
    name, brief = read_line(fields, "name"), read_line(fields, "brief")
    before, after = _read_rows(fields, "before", ".O?"), _read_rows(fields, "after", ".O")
    if (len(before), len(before[0])) != (len(after), len(after[0])):
        fields.fail("after", tr("must be the same size as before"))
    reveal = read_line(fields, "reveal", required=False)
    fields.finish()
    return DetectiveLevel(key, name, brief, before, after, reveal)


@cache
def bundled_levels() -> tuple[DetectiveLevel, ...]:
    """The levels that come with the game, easiest first."""
    return read_bundled(LEVELS / DetectiveLevel.kind, level_from, "reveal")


@dataclass(frozen=True)
class DetectiveAudit:
    """The findings from solving a level a clue at a time. It is sound if there are no `faults`."""

    key: str
    name: str
    before: tuple[str, ...]
    after: tuple[str, ...]
    hidden: int
    faults: tuple[str, ...]

    def columns(self) -> Mapping[str, str]:
        """Its row in the table that `levels` prints."""
        return {
            "Level": self.name,
            "Size": f"{len(self.after[0])}x{len(self.after)}",
            "Hidden": str(self.hidden),
        }


def audit(level: DetectiveLevel, report: Report) -> DetectiveAudit:
    """Check that a level has one answer, which takes no guess."""
    report(0)
    cells, faults = level.clues.area.cell_count, []
    if len(level.given) == cells:
        faults.append("no cell is hidden")
    if broken := level.clues.broken(level.answer):
        faults.append(f"nothing can lead to row {broken[0][0] + 1}, column {broken[0][1] + 1} of after")
    elif left := cells - len(level.answer):
        faults.append(f"{left} of the hidden cells cannot be worked out one clue at a time")
    return DetectiveAudit(
        level.key, level.name, level.before, level.after, cells - len(level.given), tuple(faults)
    )


DETECTIVE = PuzzleKind(DetectiveLevel.kind, level_from, bundled_levels, audit)
