"""The levels that a kiosk offers, as its `puzzles` setting chooses them."""

from collections.abc import Callable
from pathlib import Path

from game.common.errors import InputError, cause_of
from game.play.puzzles.kind import PuzzleLevel
from game.play.puzzles.kinds import KINDS, find_level, read_level
from game.play.storage.tomlfile import Fields

# The kinds that can be played by touch: how many levels of each are usual, and the table of its texts.
_USUAL = {"convoy": (8, "puzzle_texts"), "detective": (6, "detective_texts"), "machine": (4, "machine_texts")}


def read_levels(fields: Fields, folder: Path, has_words: Callable[[str], bool]) -> tuple[PuzzleLevel, ...]:
    """That many of Convoy's, or those in a list; by default, a few of each kind that has words."""
    if not fields.has("puzzles"):
        return tuple(
            level
            for kind, (count, table) in _USUAL.items()
            if kind == "convoy" or has_words(table)
            for level in KINDS[kind].bundled()[:count]
        )
    if not fields.is_list("puzzles"):
        convoy = KINDS["convoy"].bundled()
        return tuple(convoy[: fields.integer("puzzles", 0, 0, len(convoy))])
    return tuple(dict.fromkeys(_read_level(fields, name, folder) for name in fields.texts("puzzles", ())))


def _read_level(fields: Fields, name: str, folder: Path) -> PuzzleLevel:
    kind, _, rest = name.rpartition("/")
    try:
        level = read_level(folder / name) if name.endswith(".toml") else find_level(rest, kind or None)
    except (InputError, OSError) as error:
        fields.fail("puzzles", cause_of(error))
    if level.kind not in _USUAL:
        fields.fail("puzzles", f"{name!r} is a {level.kind} level; the kiosk plays {', '.join(_USUAL)}")
    return level
