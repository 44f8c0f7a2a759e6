"""The colours of cells, shared by the window and by exported pictures.

A cell's look is one byte, its shade. Where a rule shades by age, 0 is dead, the next `AGE_SHADES` are live
cells from newborn to old, and the `TRAIL_SHADES` after those are dead cells from nearly faded to just
died. Where the rule colours its states, the shade is the state.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.common.errors import InputError
from game.common.language import tr
from game.life.rules import LIFE, Rule

Colour = tuple[int, int, int]

AGE_SHADES = 32
TRAIL_SHADES = 8
GRID_SHADE = 255  # the lines between the cells of an exported picture
_YOUNG_AGE = 4


def parse_colour(text: str) -> Colour:
    """Read `#rrggbb`; raise ValueError for anything else."""
    digits = text.strip().removeprefix("#")
    if len(digits) != 6 or not all(digit in "0123456789abcdefABCDEF" for digit in digits):
        raise InputError(tr("{text} is not a colour such as #4fd6b8", text=repr(text)))
    return int(digits[:2], 16), int(digits[2:4], 16), int(digits[4:], 16)


def colour_text(colour: Colour) -> str:
    """Spell a colour as `#rrggbb`."""
    return "#{:02x}{:02x}{:02x}".format(*colour)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """The colour `share` of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def _ramp(positions: ArrayLike, stops: list[float], colours: list[Colour]) -> NDArray[np.float64]:
    along = np.asarray(positions, float)
    return np.stack([np.interp(along, stops, channel) for channel in zip(*colours, strict=True)], axis=1)


@dataclass(frozen=True)
class Palette:
    """The colours of a board."""

    tank: Colour = (0x0B, 0x0F, 0x17)
    dead: Colour = (0x14, 0x1B, 0x28)
    trail: Colour = (0x34, 0x34, 0x68)
    new: Colour = (0xC8, 0xFF, 0xE8)
    young: Colour = (0x4F, 0xD6, 0xB8)
    old: Colour = (0x4A, 0x80, 0xEB)
    by_age: bool = True

    def tinted(self, colours: tuple[Colour, ...] | None) -> "Palette":
        """The palette with these colours, if any, for new, young and old cells."""
        if not colours:
            return self
        new, young, old = colours
        return replace(self, new=new, young=young, old=old, trail=mix(self.dead, old, 0.36))

    def colours(self, rule: Rule = LIFE) -> NDArray[np.uint8]:
        """The red, green and blue of each of the 256 shades, under a rule."""
        table = np.tile(np.array(self.dead, float), (256, 1))
        if along := rule.state_shades:
            # The last dying state must still stand out from a dead cell.
            faint = mix(self.trail, self.old, 0.3)
            stops = [self.new, self.young, self.old, faint]
            table[1 : len(along) + 1] = _ramp(along, [0, 0.25, 0.6, 1], stops)
        else:
            stops = [self.new, self.young, self.old] if self.by_age else [self.young] * 3
            table[1 : AGE_SHADES + 1] = _ramp(np.arange(AGE_SHADES), [0, _YOUNG_AGE, AGE_SHADES - 1], stops)
            strength = 0.8 * (np.arange(1, TRAIL_SHADES + 1) / TRAIL_SHADES) ** 1.6
            trails = slice(AGE_SHADES + 1, AGE_SHADES + 1 + TRAIL_SHADES)
            table[trails] = _ramp(strength, [0, 1], [self.dead, self.trail])
        for state, colour in rule.state_colours.items():
            table[state] = colour
        return table.round().astype(np.uint8)


def shades(cells: NDArray[np.uint8], ages: NDArray[np.uint32], rule: Rule) -> NDArray[np.uint8]:
    """A new array with the shade of each cell, without trails."""
    if rule.state_shades:
        return cells.copy()
    result = np.empty(cells.shape, np.uint8)
    np.minimum(ages, AGE_SHADES - 1, out=result, casting="unsafe")
    result += 1
    result *= cells
    return result
