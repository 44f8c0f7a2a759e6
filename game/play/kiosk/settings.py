"""The kiosk's settings, and the reader of their file."""

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import partial
from pathlib import Path

from game.common.catalogues import own_name
from game.common.errors import InputError, quoted_path
from game.common.language import Language, tr
from game.formats import load
from game.life.pattern import PatternError
from game.life.rules import LIFE
from game.play import library
from game.play.held_pattern import HeldPattern
from game.play.kiosk.languages import (
    MergedObjectTexts,
    OfferedLanguage,
    merged_playlist,
    merged_tray,
    per_language,
    read_codes,
    read_language,
)
from game.play.kiosk.pin import LONGEST_PIN
from game.play.kiosk.puzzle_choice import read_levels
from game.play.kiosk.room_settings import ROOM_KEYS, RoomSettings, read_room_settings
from game.play.kiosk.stories import ObjectTexts, object_kinds
from game.play.kiosk.translation import (
    KioskCatalogue,
    MessageId,
    checked_translation,
    has_words,
    message_id,
    text_tables,
    without_english_labels,
)
from game.play.puzzles.kind import PuzzleLevel
from game.play.show.playlist import Playlist, load_playlist, read_feeding, read_short_text
from game.play.storage.themes import Theme, themes
from game.play.storage.tomlfile import Fields, SettingsError, read_toml

# Version 2 only adds keys and tables, so a file of version 1 is read in the same way.
VERSION = 2
TITLE = tr("Game of Life")
TRAY = ("glider", "lwss", "pulsar", "gosper-glider-gun", "acorn")

_MOST_CREATURES = 8
_LARGEST_CREATURE = 48  # cells a side
_LONGEST_TEXT = 400
_DAY = 86_400
# The top-level keys that no table has too.
_SETTINGS = frozenset(
    [
        *ROOM_KEYS,
        "idle_seconds",
        "countdown_seconds",
        "pin",
        "playlist",
        "tray",
        "theme",
        "reduced_motion",
        "english_names",
        "languages",
        "low_reach",
    ]
)


@dataclass(frozen=True)
class KioskSettings:
    """The settings that a museum can choose. With no theme, each scene has its own colours."""

    idle_seconds: float
    countdown_seconds: float
    pin: str | None
    title: str
    theme: Theme | None
    reduced_motion: bool
    playlist: Playlist
    tray: tuple[HeldPattern, ...]
    levels: tuple[PuzzleLevel, ...]
    low_reach: bool
    # Whether "What is this?" is offered.
    tutorial: bool
    object_texts: ObjectTexts
    texts: Mapping[MessageId, str]
    room: RoomSettings
    # Those that the file lists, with the museum's words laid over each. The first is the default.
    languages: tuple[OfferedLanguage, ...] = ()

    def language_over(self, language: Language) -> Language:
        """A language with the museum's texts and names in place of its own."""
        names = {("", english): name for english, name in self.object_texts.names.items()}
        kinds, labels = {} if self.object_texts.english else object_kinds(), text_tables()["label_texts"]
        stand_ins = {name: labels[kind] for name, kind in kinds.items() if kind in labels}
        # What is left in English, as the example has it, must not hide a translation.
        texts = {
            key: text for key, text in {**self.texts, **names}.items() if text != key[1] or text in stand_ins
        }
        return replace(language, catalogue=KioskCatalogue(texts, stand_ins, language.catalogue))

    def opening_in(self, language: Language) -> "KioskSettings":
        """These settings with another default language, which is added if the file does not list it."""
        if not self.languages:
            return self
        others = [each for each in self.languages if each.language.code != language.code]
        listed = (each for each in self.languages if each.language.code == language.code)
        first = next(listed, OfferedLanguage(own_name(language.code), language))
        return replace(self, languages=(first, *others))


def load_settings(path: Path | None) -> KioskSettings:
    """The settings in a file, or with None the defaults. A mistake raises SettingsError, naming its key."""
    fields, folder = (read_toml(path), path.parent) if path else (Fields({}, "the defaults"), Path())
    fields.version(VERSION)
    object_texts, playlist = _read_object_texts(fields), _read_playlist(fields, folder)
    # A listed language has words for everything, so nothing is left out for want of them.
    texts = {} if fields.has("languages") else _read_texts(fields)
    settings = KioskSettings(
        idle_seconds=fields.number("idle_seconds", 60.0, 1, _DAY),
        countdown_seconds=fields.number("countdown_seconds", 10.0, 0, _DAY),
        pin=_read_pin(fields),
        title=_words(fields, "title", TITLE),
        theme=_read_theme(fields),
        reduced_motion=fields.flag("reduced_motion", False),
        playlist=_reworded(fields, playlist, playlist),
        tray=_read_tray(fields, folder, object_texts),
        levels=read_levels(fields, folder, partial(has_words, texts)),
        low_reach=fields.flag("low_reach", False),
        tutorial=has_words(texts, "tutorial_texts"),
        object_texts=object_texts,
        texts=without_english_labels(texts),
        room=read_room_settings(fields, folder),
    )
    if fields.has("languages"):
        settings = _in_languages(settings, fields, folder, playlist)
    fields.finish()
    return settings


def _in_languages(settings: KioskSettings, fields: Fields, folder: Path, playlist: Playlist) -> KioskSettings:
    """The settings with the words of each listed language. Those at the top of the file are the first's."""
    plain = replace(settings, title=TITLE, playlist=playlist, object_texts=ObjectTexts({}, {}, True))
    worded: dict[str, KioskSettings] = {}
    offered = []
    for code in read_codes(fields):
        table = fields.table("language").table(code)
        under = plain if worded else replace(settings, texts=_read_texts(fields))
        old, new = under.object_texts, _read_object_texts(table)
        worded[code] = replace(
            under,
            title=_words(table, "title", under.title),
            playlist=_reworded(table, playlist, under.playlist),
            object_texts=ObjectTexts(
                {**old.names, **new.names}, {**old.stories, **new.stories}, old.english and new.english
            ),
            texts={**under.texts, **_read_texts(table)},
        )
        language = worded[code].language_over(read_language(table, code, folder))
        offered.append(OfferedLanguage(_words(table, "name", own_name(code)), language))
    return replace(
        settings,
        title=per_language({code: each.title for code, each in worded.items()}),
        playlist=merged_playlist({code: each.playlist for code, each in worded.items()}),
        object_texts=MergedObjectTexts(
            {}, {}, True, {code: each.object_texts for code, each in worded.items()}
        ),
        tray=merged_tray(
            {code: _read_tray(fields, folder, each.object_texts) for code, each in worded.items()}
        ),
        texts=next(iter(worded.values())).texts,
        languages=tuple(offered),
    )


def _refuse_strays(table: Fields) -> None:
    """A setting that is added at the end of the file lands in its last table."""
    for key in _SETTINGS.intersection(table.keys()):
        table.fail(key, "must stand above the first [table] of the file")


def _words(fields: Fields, key: str, default: str) -> str:
    """A text that can have no fields, so a lone brace is no mistake."""
    return _unless_same(_one_brace(read_short_text(fields, key, default, _LONGEST_TEXT)), default)


def _unless_same(text: str, default: str) -> str:
    """`text`, or the default if it says the same, since that can be translated."""
    return default if text == default else text


def _one_brace(text: str) -> str:
    # Replacing would turn a default that can be translated into plain English.
    return text.replace("{{", "{").replace("}}", "}") if "{{" in text or "}}" in text else text


def _within(tables: Fields) -> list[tuple[str, Fields]]:
    """Each key of a table that holds only tables, with its table."""
    keys = tables.keys()
    found = [(key, tables.table(key)) for key in keys]
    for _, table in found:
        _refuse_strays(table)
    return found


def _known(fields: Fields, key: str, name: str, names: Collection[str], what: str) -> str:
    """The one of `names` that `name` means, whatever its case."""
    by_case = {each.casefold(): each for each in names}
    if (wanted := name.strip().casefold()) not in by_case:
        close = get_close_matches(wanted, by_case, 1)
        offer = f"did you mean {by_case[close[0]]!r}?" if close else ""
        offer = offer or (f"choose from {', '.join(names)}" if 0 < len(names) < 10 else "")
        fields.fail(key, f"there is no {what} called {name!r}" + (f"; {offer}" if offer else ""))
    return by_case[wanted]


def _read_pin(fields: Fields) -> str | None:
    pin = fields.text("pin", None)
    if pin is not None and not (pin.isascii() and pin.isdigit() and len(pin) <= LONGEST_PIN):
        fields.fail("pin", f'must be 1 to {LONGEST_PIN} digits, such as "2468"; leave the key out for no PIN')
    return pin


def _read_theme(fields: Fields) -> Theme | None:
    name = fields.text("theme", None)
    return None if name is None else themes()[_known(fields, "theme", name, themes(), "theme")]


def _read_texts(fields: Fields) -> dict[MessageId, str]:
    texts = {}
    for name, english in text_tables().items():
        _refuse_strays(table := fields.table(name))
        for key in filter(table.has, english):
            text = read_short_text(table, key, "", _LONGEST_TEXT)
            try:
                texts[message_id(name, key)] = checked_translation(text, english[key])
            except InputError as error:
                table.fail(key, str(error))
    return texts


def _read_playlist(fields: Fields, folder: Path) -> Playlist:
    name = fields.text("playlist", None)
    if name is not None and not (name.strip() and name.isprintable()):
        fields.fail("playlist", "must name a file or a folder; leave the key out for the bundled playlist")
    try:
        return load_playlist(name and folder / os.path.expanduser(name))
    except SettingsError as error:
        fields.fail("playlist", str(error))


def _reworded(fields: Fields, playlist: Playlist, worded: Playlist) -> Playlist:
    """`worded` with a table's words, which name each scene by its title in `playlist`."""
    feeding = _unless_same(_one_brace(read_feeding(fields, worded.feeding, _LONGEST_TEXT)), worded.feeding)
    tables, titles = fields.table("scenes"), {scene.title for scene in playlist.scenes} - {""}
    changes = {
        _known(tables, key, key, titles, "scene in the playlist"): table for key, table in _within(tables)
    }
    scenes = (
        replace(scene, title=_words(new, "title", scene.title), caption=_words(new, "caption", scene.caption))
        if (new := changes.get(original.title))
        else scene
        for original, scene in zip(playlist.scenes, worded.scenes, strict=True)
    )
    return Playlist(tuple(scenes), feeding)


def _read_object_texts(fields: Fields) -> ObjectTexts:
    tables, names, stories = fields.table("objects"), {}, {}
    for key, table in _within(tables):
        entry = library.find(key)
        english = str(entry.name if entry else _known(tables, key, key, object_kinds(), "object"))
        names[english], stories[english] = (
            _words(table, "name", entry.name if entry else english),
            _unless_same(_words(table, "story", ""), entry.sentence if entry else ""),
        )
    return ObjectTexts(names, stories, fields.flag("english_names", True))


def _read_tray(fields: Fields, folder: Path, object_texts: ObjectTexts) -> tuple[HeldPattern, ...]:
    names = fields.texts("tray", TRAY)
    if len(names) > _MOST_CREATURES:
        fields.fail("tray", f"has room for {_MOST_CREATURES} creatures, not {len(names)}")
    tray = [_read_creature(fields, name, folder) for name in names]
    for creature in tray:
        if max(creature.cells.shape) > _LARGEST_CREATURE:
            fields.fail("tray", f"{creature.name} is over {_LARGEST_CREATURE} cells on a side")
    # A button keeps its English name rather than go by its kind, which another button may share.
    usual = (each.name if object_texts.english else str(each.name) for each in tray)
    return tuple(
        replace(each, name=object_texts.names.get(name, name)) for each, name in zip(tray, usual, strict=True)
    )


def _read_creature(fields: Fields, name: str, folder: Path) -> HeldPattern:
    if entry := library.find(name):
        return HeldPattern(entry.name, entry.cells, entry.heading)
    if not Path(name).suffix:
        _known(fields, "tray", name, [each.name for each in library.catalogue()], "pattern in the library")
    try:
        pattern = load(folder / name)
    except (PatternError, OSError) as error:
        fields.fail("tray", f"cannot read {quoted_path(name)}: {getattr(error, 'strerror', None) or error}")
    if pattern.rule != LIFE or not pattern.cells.any():
        fields.fail("tray", f"{quoted_path(name)} must hold live cells, under Conway's rule B3/S23")
    return HeldPattern(pattern.name or Path(name).stem, pattern.cells)
