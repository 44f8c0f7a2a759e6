"""The list of the kinds of puzzle, and the ways to find a level of any of them."""

from difflib import get_close_matches
from pathlib import Path
from typing import Any

from game.common.errors import InputError, cause_of, quoted_path
from game.play.puzzles.convoy.kind import CONVOY
from game.play.puzzles.detective.level import DETECTIVE
from game.play.puzzles.kind import PuzzleKind, PuzzleLevel
from game.play.puzzles.machine.kind import MACHINE
from game.play.puzzles.quest.kind import QUEST
from game.play.storage.folders import Folders
from game.play.storage.tomlfile import read_toml

_LISTED: tuple[PuzzleKind[Any], ...] = (QUEST, CONVOY, DETECTIVE, MACHINE)
KINDS = {kind.key: kind for kind in _LISTED}


def find_kind(key: str | None) -> PuzzleKind[Any]:
    """The kind with this key; Convoy for None."""
    if key is not None and key not in KINDS:
        raise InputError(f"{key!r} is not a kind of puzzle; try {', '.join(KINDS)}")
    return KINDS[key or CONVOY.key]


def read_level(path: Path | str) -> PuzzleLevel:
    """The level in a file, of the kind that it names. A faulty one raises SettingsError, naming the field."""
    fields = read_toml(path)
    return KINDS[fields.choice("kind", KINDS, CONVOY.key)].read(fields, Path(path).stem)


def find_level(name: str, kind: str | None = None) -> PuzzleLevel:
    """The level in a file, or else the bundled one with this number, name or key.

    Without a kind, a number is one of Convoy's, and a name may be of any kind.
    """
    if Path(name).is_file() or Path(name).suffix.lower() == ".toml":
        return read_level(name)
    first, known = find_kind(kind), dict[str, PuzzleLevel]()
    for each in [first] if kind else [first, *KINDS.values()]:
        for number, level in enumerate(each.bundled(), 1):
            numbers = (str(number), f"{number:02}") if each is first else ()
            for spelling in (level.name, level.key, level.key.partition("-")[2], *numbers):
                known.setdefault(spelling.casefold(), level)
        if found := known.get(name.strip().casefold()):
            return found
    close = [] if name.strip().isdigit() else get_close_matches(name.casefold(), known, 1)
    advice = f"did you mean {known[close[0]].name!r}?" if close else f"try 1 to {len(first.bundled())}"
    raise InputError(f"{quoted_path(name)} is neither a level file nor a bundled level; {advice}")


def all_bundled_levels() -> list[PuzzleLevel]:
    """The levels of every kind that come with the game."""
    return [level for kind in KINDS.values() for level in kind.bundled()]


def own_levels(folders: Folders) -> tuple[list[PuzzleLevel], list[str]]:
    """The levels in the user's folder, and what is wrong with each file that could not be read."""
    levels, complaints = [], []
    for path in sorted((folders.data / "levels").glob("*.toml")):
        try:
            if path.is_file():
                levels.append(read_level(path))
        except (InputError, OSError) as error:
            complaints.append(cause_of(error))
    return levels, complaints
