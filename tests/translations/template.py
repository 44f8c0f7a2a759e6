"""Every text that a window can show, found in the source and by loading the bundled data."""

import ast
import dataclasses
import re
from datetime import UTC, datetime
from gettext import NullTranslations
from pathlib import Path

from babel.messages import Catalog

import game
from game.common.language import Language, Text, tr
from game.life.objects.names import all_names
from game.play import library
from game.play.puzzles.kinds import KINDS
from game.play.show.playlist import load_playlist
from game.play.storage.themes import themes

ROOT = Path(game.__file__).parent.parent
# How many arguments of each marker are texts.
_MARKERS = {"tr": 1, "ngettext": 2, "pgettext": 2}
# The modules that mark a text that they have loaded. `_bundled_data` must reach each such text.
_MARK_DATA = {
    "game/life/objects/identity.py",
    "game/play/library.py",
    "game/play/puzzles/kind.py",
    "game/play/show/playlist.py",
    "game/play/spotting/census_rows.py",
    "game/play/spotting/survey.py",
    "game/ui/desktop/explain/identifying.py",
    "game/ui/desktop/features/appearance.py",
}


def _bundled_data():
    """Each piece of data that holds texts, with its place and what it is."""
    for entry in library.catalogue():
        yield f"assets/patterns/{entry.path.parent.name}/", f"the {entry.kind} {entry.name}", entry
    for name in all_names().values():
        yield "assets/objects.tsv", "an object", tr(name)
    for kind in KINDS.values():
        for level in kind.bundled():
            yield "levels/", f"the {kind.key} level {level.key}", level
    for scene in load_playlist().scenes:
        yield "assets/playlist.toml", "a scene", (scene.title, scene.caption)
    for name in themes():
        yield "assets/themes.toml", "a colour theme", tr(name)


def _texts_in(value, field="name"):
    """Each Text inside `value`, with the name of the field that holds it."""
    if isinstance(value, Text):
        yield field, value
    elif dataclasses.is_dataclass(value):
        for each in dataclasses.fields(value):
            yield from _texts_in(getattr(value, each.name), each.name)
    elif isinstance(value, tuple | list):
        for each in value:
            yield from _texts_in(each, "text")


class _Recorder(NullTranslations):
    """A catalogue that notes the context and the message of what it is asked for."""

    def __init__(self):
        super().__init__()
        self.asked = []

    def gettext(self, message):
        return self.pgettext(None, message)

    def pgettext(self, context, message):
        self.asked.append((context, message))
        return message


def _marked_in(source):
    """The literal arguments of each mark in a module (None if it marks data), its marker and its note."""
    lines = source.splitlines()
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda each: (each.lineno, each.col_offset)):
        marker = getattr(call.func, "id", "")
        texts = call.args[: _MARKERS.get(marker, 0)]
        passes_marker = any(getattr(each, "id", "") in _MARKERS for each in call.args)
        if passes_marker or not all(isinstance(each, ast.Constant) for each in texts):
            yield None, marker, []
        elif texts:
            # The call may be the argument of another, which begins a line earlier.
            above = "\n".join(lines[max(0, call.lineno - 6) : call.lineno - 1])
            note = re.search(r"# Translators: (.*(?:\n *#.*)*)(?:\n.*\()?\Z", above)
            yield [each.value for each in texts], marker, [re.sub(r"\n *#", "", note[1])] if note else []


def template():
    """The catalogue of every message, untranslated."""
    found = Catalog(
        project="Gliderbox",
        version=game.__version__,
        header_comment="# The texts of Gliderbox. docs/languages.md says how to translate them.",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=" ",
        # Fixed, so that an update changes only what has changed.
        creation_date=datetime(2026, 1, 1, tzinfo=UTC),
        revision_date=datetime(2026, 1, 1, tzinfo=UTC),
        fuzzy=False,
    )
    unknown = []
    for path in sorted((ROOT / "game").rglob("*.py")):
        place, source = path.relative_to(ROOT).as_posix(), path.read_text("utf-8")
        for texts, marker, notes in _marked_in(source) if "game.common.language" in source else ():
            if texts is None:
                unknown += [place] * (place not in _MARK_DATA)
                continue
            context = texts.pop(0) if marker == "pgettext" else None
            message = tuple(texts) if marker == "ngettext" else texts[0]
            found.add(message, locations=[(place, None)], auto_comments=notes, context=context)
    assert not unknown, f"{unknown} mark texts that are not literal: add their data to {__file__}"
    for place, what, data in _bundled_data():
        for field, text in _texts_in(data):
            recorder = _Recorder()
            Language("en", recorder)(text)
            for context, message in recorder.asked:
                known = found.get(message, context)
                if known is None or not known.locations[0][0].startswith("game/") or message == text:
                    notes = [] if known else [f"The {field} of {what}."]
                    found.add(message, locations=[(place, None)], auto_comments=notes, context=context)
    return found
