"""The copying of a rule into the user's rules folder."""

from itertools import count
from pathlib import Path

from game.formats.rule_files.reader import compile_rule
from game.formats.streams.atomic import write_atomically
from game.life.rules import Rule


def install_rule(text: str, first_line: int, place: str, folder: Path) -> tuple[Rule, Path | None]:
    """Check a rule's text and keep it under its name. Also gives where a different file of that name went."""
    rule = compile_rule(text, first_line, place)
    path, data, kept = folder / f"{rule}.rule", text.encode(errors="replace"), None
    folder.mkdir(parents=True, exist_ok=True)
    if path.is_file() and (before := path.read_bytes()) != data:
        names = (path.with_name(f"{rule}.old{number}") for number in count(1))
        kept = next(name for name in names if not name.exists())
        write_atomically(kept, before)
    write_atomically(path, data)
    return rule, kept
