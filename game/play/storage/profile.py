"""The user's settings, saved and restored automatically."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote_from_bytes, unquote_to_bytes

from game.common.errors import InputError, cause_of
from game.formats.palette import Colour, colour_text, parse_colour
from game.life.limits import check_size
from game.play.jobs import Job
from game.play.storage.folders import Folders
from game.play.storage.themes import DEFAULT_THEME, Theme, themes
from game.play.storage.toml_store import Notify, TomlStore
from game.play.storage.tomlfile import Fields, SettingsError, read_toml

VERSION = 2  # Version 1 only lacks some keys, so it is read in the same way.
RECENT_FILES = 8
PLANE_MEGABYTES = 64, 1 << 20
"""The least and the most memory that the plane can be given."""

_SAVE_DELAY_SECONDS = 1.0
_FARTHEST_PIXEL = 1 << 20
_ESCAPED = "bytes:"


@dataclass
class Profile:
    """The settings that outlive a run. None leaves a choice to the program; sizes are (width, height)."""

    board_size: tuple[int, int] | None = None
    cell_size: int | None = None
    window_position: tuple[int, int] | None = None
    window_size: tuple[int, int] | None = None
    theme: str = DEFAULT_THEME
    tank_colour: Colour | None = None
    cell_colour: Colour | None = None
    cycle_ms: float = 100.0
    """0 is as fast as possible."""
    density: float = 35
    """In per cent."""
    plane_megabytes: int | None = None
    """The plane's memory budget."""
    show_grid: bool = True
    colour_by_age: bool = True
    trails: bool = True
    name_objects: bool = True
    wrap: bool = False
    tint_changes: bool = False
    stop_when_settled: bool = False
    reduced_motion: bool = False
    scrolling_pans: bool = False
    sound: bool = False
    puzzle_sound: bool = True
    lesson_page: int | None = None
    """The page, from 1, at which the lesson was left unfinished."""
    scale: float | None = None
    language: str | None = None
    """A language's code. None follows the system."""
    last_folder: str | None = None
    last_format: str | None = None
    """The suffix of the latest Save as."""
    recent_files: list[str] = field(default_factory=list)
    """The newest first."""
    collections: list[str] = field(default_factory=list)
    """The folders and zip files that the user has added to the Patterns tab."""

    def remember(self, path: str | os.PathLike[str]) -> None:
        """Put a file at the head of the recent ones, and make its folder the last one used."""
        name = os.path.abspath(path)
        self.recent_files = [name, *(other for other in self.recent_files if other != name)][:RECENT_FILES]
        self.last_folder = os.path.dirname(name)

    def current_theme(self) -> Theme:
        """The chosen theme, with the user's own colours."""
        return _customised(self.theme, self.tank_colour, self.cell_colour, self.colour_by_age)


@lru_cache(maxsize=4)  # Every frame asks.
def _customised(name: str, tank: Colour | None, cell: Colour | None, by_age: bool) -> Theme:
    return themes().get(name, themes()[DEFAULT_THEME]).customised(tank, cell, by_age)


def _path_text(path: str) -> str:
    """TOML holds only Unicode, so a name that is not is percent-encoded."""
    if path.startswith(_ESCAPED) or any("\ud800" <= letter <= "\udfff" for letter in path):
        return _ESCAPED + quote_from_bytes(os.fsencode(path))
    return path


def _path_from(text: str) -> str:
    if not text.startswith(_ESCAPED):
        return text
    name = unquote_to_bytes(text[len(_ESCAPED) :])
    try:
        return os.fsdecode(name)
    except UnicodeDecodeError:  # a profile from Linux, read on Windows
        return name.decode(errors="surrogateescape")


def _to_table(profile: Profile) -> dict[str, Any]:
    table = vars(profile) | {
        "tank_colour": profile.tank_colour and colour_text(profile.tank_colour),
        "cell_colour": profile.cell_colour and colour_text(profile.cell_colour),
        "last_folder": profile.last_folder and _path_text(profile.last_folder),
        "recent_files": [_path_text(path) for path in profile.recent_files],
        "collections": [_path_text(path) for path in profile.collections] or None,
    }
    return {key: value for key, value in table.items() if value is not None}


def _pair(fields: Fields, key: str, minimum: int) -> tuple[int, int] | None:
    pair = fields.integers(key, None, minimum, _FARTHEST_PIXEL, length=2)
    return pair and (pair[0], pair[1])


def _colour(fields: Fields, key: str) -> Colour | None:
    text = fields.text(key, None)
    try:
        return None if text is None else parse_colour(text)
    except InputError as error:
        fields.fail(key, cause_of(error))


def _from_fields(fields: Fields) -> Profile:
    usual = Profile()
    if board_size := _pair(fields, "board_size", 1):
        try:
            check_size(board_size[1], board_size[0])
        except InputError as error:
            fields.fail("board_size", cause_of(error))
    theme, folder = fields.text("theme", usual.theme), fields.text("last_folder", None)
    density = fields.number("density", float(usual.density), 0, 100)
    return Profile(
        board_size=board_size,
        cell_size=fields.integer("cell_size", None, 1, 4096),
        window_position=_pair(fields, "window_position", -_FARTHEST_PIXEL),
        window_size=_pair(fields, "window_size", 1),
        theme=next((name for name in themes() if name.casefold() == theme.casefold()), usual.theme),
        tank_colour=_colour(fields, "tank_colour"),
        cell_colour=_colour(fields, "cell_colour"),
        cycle_ms=fields.number("cycle_ms", usual.cycle_ms, 0),
        density=int(density) if density.is_integer() else density,
        plane_megabytes=fields.integer("plane_megabytes", None, *PLANE_MEGABYTES),
        lesson_page=fields.integer("lesson_page", None, 1),
        scale=fields.number("scale", None, 0.25, 8),
        language=fields.text("language", None),
        last_folder=folder and _path_from(folder),
        last_format=fields.text("last_format", None),
        recent_files=[_path_from(text) for text in fields.texts("recent_files", usual.recent_files)][
            :RECENT_FILES
        ],
        collections=[_path_from(text) for text in fields.texts("collections", usual.collections)],
        **{name: fields.flag(name, value) for name, value in vars(usual).items() if isinstance(value, bool)},
    )


def _profile_path(folders: Folders) -> Path:
    return folders.config / "profile.toml"


def load_profile(folders: Folders) -> Profile:
    """The user's profile, or the default if it cannot be read. Nothing is written or moved."""
    try:
        fields = read_toml(_profile_path(folders))
        fields.version(VERSION)
        return _from_fields(fields)
    except SettingsError:
        return Profile()


def load_theme(folders: Folders) -> Theme:
    """The user's theme, read as `load_profile` reads it."""
    return load_profile(folders).current_theme()


def _copy(profile: Profile) -> Profile:
    return replace(profile, recent_files=list(profile.recent_files), collections=list(profile.collections))


class ProfileKeeper:
    """The owner of the profile, which loads it and saves it soon after any change."""

    def __init__(
        self, folders: Folders, notify: Notify, executor: Executor, clock: Callable[[], float]
    ) -> None:
        self._store = TomlStore(_profile_path(folders), VERSION, notify)
        self._executor = executor
        self._clock = clock
        self.first_launch = not os.path.exists(self._store.path)
        self.profile = self._store.read(_from_fields) or Profile()
        self._saved = self._wanted = _copy(self.profile)
        # The file's being there is what tells the next launch that it is not the first.
        self._unwritten = not os.path.exists(self._store.path)
        self._changed_at = clock() if self._unwritten else None
        self._lock = threading.Lock()

    def tick(self) -> None:
        """Call this once a frame."""
        if self._changed_at is None:
            if self.profile != self._wanted:
                self._changed_at = self._clock()
        elif self._clock() - self._changed_at >= _SAVE_DELAY_SECONDS:
            self._wanted, self._changed_at = _copy(self.profile), None
            Job.call(self._executor, self._save)

    def close(self) -> None:
        """Save now, if anything is unsaved."""
        self._wanted = _copy(self.profile)
        self._save()

    def _save(self) -> None:
        """Write only what this copy changed, so that another copy's changes survive."""
        with self._lock:
            wanted, saved = self._wanted, vars(self._saved)
            changes = {name: value for name, value in vars(wanted).items() if value != saved[name]}
            if changes or self._unwritten:
                merged = replace(self._store.read(_from_fields) or wanted, **changes)
                if self._store.write(_to_table(merged)):
                    self._saved, self._unwritten = wanted, False
