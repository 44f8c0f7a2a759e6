"""The colour themes in `assets/themes.toml`, and a user's changes to them."""

import tomllib
from dataclasses import dataclass, fields, replace
from functools import cache

from game.formats.palette import Colour, Palette, mix, parse_colour
from game.resources import ASSETS

DEFAULT_THEME = "Midnight"
_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)


def luminance(colour: Colour) -> float:
    """Relative luminance as WCAG 2 defines it."""
    red, green, blue = (
        share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4
        for share in (channel / 255 for channel in colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: Colour, other: Colour) -> float:
    """The WCAG 2 contrast ratio, from 1 to 21."""
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def ink_on(background: Colour) -> Colour:
    """Black or white, whichever reads better on `background`."""
    return max(_BLACK, _WHITE, key=lambda ink: contrast(ink, background))


@dataclass(frozen=True)
class Theme:
    """The colours of the controls, with the palette of the board."""

    name: str
    palette: Palette
    panel: Colour
    control: Colour
    field: Colour
    line: Colour
    text: Colour
    dim: Colour
    accent: Colour
    on_accent: Colour
    pointer: Colour
    danger: Colour

    def customised(self, tank: Colour | None, cell: Colour | None, by_age: bool) -> "Theme":
        """This theme with the user's own tank and cell colours, and the shades that follow from them."""
        palette = replace(self.palette, by_age=by_age)
        if tank is None and cell is None:
            return replace(self, palette=palette)
        if tank is not None:
            palette = replace(palette, tank=tank, dead=mix(tank, ink_on(tank), 0.05))
        if cell is not None:
            new, old = mix(cell, ink_on(palette.tank), 0.4), mix(cell, palette.tank, 0.3)
            palette = replace(palette, new=new, young=cell, old=old)
        return replace(self, palette=replace(palette, trail=mix(palette.dead, palette.old, 0.3)))


@cache
def themes() -> dict[str, Theme]:
    """The bundled themes by name, the default first."""
    board_roles = {role.name for role in fields(Palette)}
    found = {}
    for name, table in tomllib.loads((ASSETS / "themes.toml").read_text("utf-8")).items():
        colours = {role: parse_colour(text) for role, text in table.items()}
        board = {role: colours.pop(role) for role in board_roles & colours.keys()}
        found[name] = Theme(name, Palette(**board, by_age=True), **colours)
    return found
