"""The playlist and its reader. It comes from a versioned TOML file, or a folder of patterns."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from game.common.errors import InputError
from game.common.language import pgettext, tr
from game.formats.palette import Colour, parse_colour
from game.formats.readers.load import parse
from game.life.compiling.loading import KernelSet
from game.life.pattern import Pattern
from game.life.plane.hashlife import kernels_for
from game.life.plane.running import check_rule
from game.life.rules import LIFE, Rule, parse_rule
from game.play import library
from game.play.show.circuit_layout import Circuit
from game.play.show.pattern_layouts import Collision, Fleet, Garden, Guns, Solo
from game.play.show.picture_layout import HeldPicture
from game.play.show.placing import SYMMETRIES
from game.play.show.random_layouts import FirstRow, Snowflake, Soup, Writing
from game.play.show.scene import Scene, SceneLayout, kernels_needed
from game.play.show.sources import PatternSource
from game.play.show.zoom_layout import Zoom
from game.play.storage.tomlfile import Fields, SettingsError, read_toml
from game.resources import ASSETS

VERSION = 2
BUNDLED = ASSETS / "playlist.toml"
FEEDING = tr("The board had settled, so it is being fed: one generation under a kinder rule.")

_PATTERN_SUFFIXES = (".rle", ".lif", ".life", ".cells", ".mc", ".mcl", ".gz")
_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp")
_PICTURE_SPAN = 160
_MAX_TEXT = 200
_FASTEST = 2000
# The latest generation at which a scene may begin, on a board and on the plane.
_LATEST_START, _LATEST_ZOOM_START = 10_000, 10**12
_DEFAULT_RULES = {"snowflake": "B1/S0123456H", "circuit": "WireWorld"}


@dataclass(frozen=True)
class Playlist:
    """The scenes of a show, and the words that announce a feed."""

    scenes: tuple[Scene, ...]
    feeding: str = FEEDING


def load_playlist(path: Path | str | None = None) -> Playlist:
    """Read a playlist file or a folder of patterns; the bundled playlist by default. Raises SettingsError."""
    path = Path(path) if path else BUNDLED
    if path.is_dir():
        return Playlist(_scenes_in(path))
    fields = read_toml(path)
    fields.version(VERSION)
    scenes = tuple(_read_scene(table, path.parent) for table in fields.tables("scene", required=True))
    if not scenes:
        fields.fail("scene", "a playlist needs at least one [[scene]]")
    feeding = read_feeding(fields, FEEDING)
    fields.finish()
    if path == BUNDLED:
        scenes = tuple(
            replace(each, title=pgettext("scene", each.title), caption=tr(each.caption)) for each in scenes
        )
    return Playlist(scenes, feeding)


def read_short_text(fields: Fields, key: str, default: str = "", longest: int = _MAX_TEXT) -> str:
    """A key's text on one line."""
    if not fields.has(key):
        return default
    text = " ".join(fields.text(key).split())
    if len(text) > longest:
        fields.fail(key, f"must be at most {longest} characters, not {len(text)}")
    return text


def read_feeding(fields: Fields, default: str, longest: int = _MAX_TEXT) -> str:
    """The words that announce a feed."""
    feeding = read_short_text(fields, "feeding", default, longest)
    if not feeding:
        fields.fail("feeding", "must not be blank, since a feed is always announced")
    return feeding


def _scenes_in(folder: Path) -> tuple[Scene, ...]:
    """A scene for each pattern. Pictures beside patterns only illustrate them, and so play only if alone."""
    files = sorted(file for file in folder.rglob("*") if not file.name.startswith(".") and file.is_file())
    scenes = [Scene("", Solo(file)) for file in files if file.suffix.lower() in _PATTERN_SUFFIXES] or [
        Scene("", HeldPicture(file), span=_PICTURE_SPAN)
        for file in files
        if file.suffix.lower() in _PICTURE_SUFFIXES
    ]
    if not scenes:
        raise SettingsError(f"{folder}: holds no pattern files ({', '.join(_PATTERN_SUFFIXES)}) or pictures")
    return tuple(scenes)


def _read_scene(fields: Fields, folder: Path) -> Scene:
    kind = fields.choice("kind", _LAYOUTS, "pattern")
    layout, rule = _LAYOUTS[kind](fields, folder), _read_rule(fields, kind)
    speed = fields.number("speed", Scene.speed, 1, _FASTEST)
    return Scene(
        layout=layout,
        title=read_short_text(fields, "title"),
        caption=read_short_text(fields, "caption"),
        rule=rule,
        seconds=fields.number("seconds", Scene.seconds, 5, 600),
        speed=speed,
        final_speed=fields.number("final_speed", None, speed, _FASTEST),
        start=fields.integer("start", 0, 0, _LATEST_ZOOM_START if kind == "zoom" else _LATEST_START),
        repeats=fields.flag("repeats", False),
        kernels=_kernels_of(layout, rule),
        span=fields.integer("span", _PICTURE_SPAN if kind == "picture" else Scene.span, 24, 400),
        feeds=fields.integer("feeds", Scene.feeds, 0, 20),
        colours=_read_colours(fields),
    )


def _kernels_of(layout: SceneLayout, rule: Rule | None) -> tuple[KernelSet, ...]:
    """The kernels that a scene needs, as far as can be told without reading a file."""
    source = layout.source if isinstance(layout, Solo | Zoom) else None
    rule = rule or (source.rule if isinstance(source, Pattern) else LIFE)
    return (kernels_for(rule),) if isinstance(layout, Zoom) else kernels_needed(rule)


def _read_rule(fields: Fields, kind: str) -> Rule | None:
    if kind != "line" and not fields.has("rule"):
        return parse_rule(_DEFAULT_RULES[kind]) if kind in _DEFAULT_RULES else None
    if kind in ("guns", "fleet", "collision", "garden", "circuit"):
        own = _DEFAULT_RULES.get(kind, "Conway's Life")
        fields.fail("rule", f"a scene of kind {kind} always runs {own}")
    text = fields.text("rule")
    try:
        rule = parse_rule(text)
        if kind == "zoom":
            check_rule(rule)
    except InputError as error:
        fields.fail("rule", str(error))
    if kind == "line" and not rule.rows_are_time:
        fields.fail("rule", f"a scene of kind line needs a 1D rule such as W30, not {rule}")
    if kind == "snowflake" and rule.cell_shape != "hexagon":
        fields.fail("rule", f"a snowflake needs a hexagonal rule such as {_DEFAULT_RULES[kind]}, not {rule}")
    if kind in ("soup", "text", "picture") and rule.rows_are_time:
        fields.fail("rule", f'{rule} is a 1D rule, which needs kind = "line"')
    return rule


def _read_colours(fields: Fields) -> tuple[Colour, ...] | None:
    texts = fields.texts("colours", None)
    if texts is None:
        return None
    if len(texts) != 3:
        fields.fail("colours", f"must hold 3 colours, for new, young and old cells, not {len(texts)}")
    try:
        return tuple(map(parse_colour, texts))
    except InputError as error:
        fields.fail("colours", str(error))


def _entry(fields: Fields, key: str, name: str, *kinds: str) -> library.LibraryEntry:
    entry = library.find(name)
    if entry is None:
        fields.fail(key, f"the library has no pattern called {name!r}")
    if kinds and entry.kind not in kinds:
        fields.fail(key, f"{entry.name} is no {' or '.join(kinds)}")
    return entry


def _entries(fields: Fields, *kinds: str) -> tuple[library.LibraryEntry, ...]:
    entries = tuple(_entry(fields, "patterns", name, *kinds) for name in fields.texts("patterns"))
    if not entries:
        fields.fail("patterns", "must name at least one pattern")
    return entries


def _read_path(fields: Fields, folder: Path) -> Path:
    path = folder / fields.text("file")
    try:
        path.open("rb").close()
    except (OSError, ValueError) as error:
        fields.fail("file", f"cannot read {str(path)!r}: {getattr(error, 'strerror', error)}")
    return path


def _read_source(fields: Fields, folder: Path) -> PatternSource:
    if fields.has("cells"):
        if fields.has("pattern") or fields.has("file"):
            fields.fail("cells", "give only one of pattern, file and cells")
        text = fields.text("cells")
        try:
            return parse(text)
        except InputError as error:
            fields.fail("cells", str(error))
    if not fields.has("file"):
        return _entry(fields, "pattern", fields.text("pattern"))
    if fields.has("pattern"):
        fields.fail("file", "give a pattern or a file, not both")
    return _read_path(fields, folder)


def _read_zoom(fields: Fields, folder: Path) -> SceneLayout:
    focus = fields.number("focus_down", 0.5, 0, 1), fields.number("focus_across", 0.5, 0, 1)
    return Zoom(_read_source(fields, folder), focus)


def _read_solo(fields: Fields, folder: Path) -> SceneLayout:
    source = _read_source(fields, folder)
    symmetry = fields.choice("symmetry", SYMMETRIES, Solo.symmetry)
    return Solo(source, symmetry, fields.integer("distance", Solo.distance, 1, 200))


def _read_guns(fields: Fields, _folder: Path) -> SceneLayout:
    gun = _entry(fields, "pattern", fields.text("pattern"), "gun")
    return Guns(gun, fields.choice("symmetry", ("none", "mirror", "quarters"), Guns.symmetry))


def _read_fleet(fields: Fields, _folder: Path) -> SceneLayout:
    ships = _entries(fields, "spaceship")
    if any(all(ship.heading) for ship in ships) and len({ship.speed for ship in ships}) > 1:
        fields.fail("patterns", "a diagonal spaceship can sail only with others of the same speed and course")
    return Fleet(ships)


def _read_soup(fields: Fields, _folder: Path) -> SceneLayout:
    return Soup(
        fields.number("density", Soup.density, 0.001, 1),
        fields.choice("symmetry", SYMMETRIES, Soup.symmetry),
        fields.integer("size", None, 3, 400),
        fields.flag("every_state", Soup.every_state),
    )


def _read_writing(fields: Fields, _folder: Path) -> SceneLayout:
    if not read_short_text(fields, "text", fields.text("text")):
        fields.fail("text", "must not be blank")
    return Writing(fields.text("text"))


_LAYOUTS: dict[str, Callable[[Fields, Path], SceneLayout]] = {
    "pattern": _read_solo,
    "guns": _read_guns,
    "fleet": _read_fleet,
    "collision": lambda fields, _: Collision(_entries(fields, "spaceship")),
    "garden": lambda fields, _: Garden(_entries(fields, "oscillator", "still life")),
    "soup": _read_soup,
    "line": lambda fields, _: FirstRow(fields.number("density", None, 0.001, 1)),
    "text": _read_writing,
    "zoom": _read_zoom,
    "circuit": lambda _fields, _folder: Circuit(),
    "snowflake": lambda _fields, _folder: Snowflake(),
    "picture": lambda fields, folder: HeldPicture(_read_path(fields, folder)),
}
