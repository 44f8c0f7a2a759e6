"""A theme at a scale. Layouts are written in points, and this turns them into pixels."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from string import Template
from typing import Any, NamedTuple

import pygame

from game.common.language import ENGLISH, Language
from game.formats.palette import Colour, colour_text, mix
from game.play.storage.profile import Profile
from game.play.storage.themes import Theme, contrast
from game.resources import ASSETS
from game.ui.system.window import Window
from game.ui.toolkit import paint, text
from game.ui.toolkit.fonts import font
from game.ui.toolkit.icons import icon

BODY, SMALL, TITLE = 14, 12, 18
RADIUS = 7
# Every layout fits into this many points; in a smaller window the scale shrinks.
SMALLEST_LAYOUT = (940, 700)


def fitting_scale(wanted: float, size: tuple[int, int], layout: tuple[int, int] = SMALLEST_LAYOUT) -> float:
    """The scale nearest to `wanted` at which `layout` fits a window of `size`."""
    return max(0.4, min(wanted, size[0] / layout[0], size[1] / layout[1]))


class Paragraph(NamedTuple):
    """Words on a text card, with their size in points and their look."""

    words: str
    size: int
    colour: Colour
    bold: bool = False


@dataclass(frozen=True)
class Style:
    """The colours, the language, and the one factor from which every size derives.

    Its methods translate the words that they measure and draw.
    """

    theme: Theme
    scale: float = 1.0
    language: Language = ENGLISH

    def px(self, points: float) -> int:
        """A length in pixels, at least 1."""
        return max(1, round(points * self.scale))

    def rect(self, area: pygame.Rect) -> pygame.Rect:
        """An area in pixels. Areas that touch in points still touch."""
        left, top = round(area.left * self.scale), round(area.top * self.scale)
        right, bottom = round(area.right * self.scale), round(area.bottom * self.scale)
        return pygame.Rect(left, top, max(1, right - left), max(1, bottom - top))

    def width_of(self, words: str, size: int = BODY, bold: bool = False) -> int:
        """How many points wide a line of text is."""
        line = text.plain(self.language(words))
        return int(font(self.px(size), bold, line).size(line)[0] / self.scale) + 2

    def lines(self, words: str, width: int, size: int = BODY, bold: bool = False) -> list[str]:
        """`words` broken into lines at most `width` points wide."""
        return text.wrap(self.language(words), self.px(size), self.px(width) - 1, bold)

    def write(
        self,
        surface: pygame.Surface,
        words: str,
        rect: pygame.Rect,
        colour: Colour | None = None,
        *,
        size: int = BODY,
        bold: bool = False,
        align: str = "left",
        underline: int | None = None,
    ) -> pygame.Rect:
        """Draw one line in `rect` (pixels), cut to fit, and say where it went."""
        colour, words = colour or self.theme.text, self.language(words)
        line = text.render(words, self.px(size), colour, bold, rect.width)
        place = line.get_rect(center=rect.center)
        if align != "centre":
            place.x = rect.left if align == "left" else rect.right - place.width
        surface.blit(line, place)
        if underline is not None:
            face = font(self.px(size), bold, words)
            start, end = (face.size(text.plain(words[:count]))[0] for count in (underline, underline + 1))
            base = place.top + face.get_ascent() + self.px(2)
            surface.fill(colour, (place.left + start, base, end - start, self.px(1)))
        return place

    def write_fitted(
        self,
        surface: pygame.Surface,
        words: str,
        rect: pygame.Rect,
        colour: Colour,
        sizes: tuple[int, int],
        bold: bool = False,
    ) -> None:
        """Centre `words` in `rect` (pixels) on two lines at most, as large as `sizes` (least, most) allows.

        No word is broken if a smaller size avoids it.
        """
        words, width = self.language(words), round(rect.width / self.scale) - 2
        tries = [(size, self.lines(words, width, size, bold)) for size in range(sizes[1], sizes[0] - 1, -1)]
        short = [each for each in tries if len(each[1]) <= 2] or tries[-1:]
        size, lines = next((each for each in short if " ".join(each[1]) == words), short[0])
        lines[1:] = [" ".join(lines[1:])] if lines[1:] else []
        row = pygame.Rect(rect.left, 0, rect.width, self.px(size * 1.15))
        for number, line in enumerate(lines):
            row.top = rect.centery + round((number - len(lines) / 2) * row.height)
            self.write(surface, line, row, colour, size=size, bold=bold, align="centre")

    def icon(
        self, surface: pygame.Surface, name: str, centre: tuple[int, int], size: int, colour: Colour
    ) -> None:
        """Draw an icon of `size` points around a pixel."""
        picture = icon(name, self.px(size), colour)
        surface.blit(picture, picture.get_rect(center=centre))

    def card(self, surface: pygame.Surface, rect: pygame.Rect, fill: Colour, radius: int = RADIUS) -> None:
        """Draw a rounded box with a hairline around it."""
        paint.box(surface, fill, rect, self.px(radius))
        paint.box(surface, self.theme.line, rect, self.px(radius), self.px(1))

    def text_card(
        self,
        paragraphs: Iterable[Paragraph],
        width: int,
        *,
        fill: Colour,
        radius: int,
        padding: tuple[float, float],
        alpha: int = 255,
        centred: bool = False,
        pitch: float = 0,
        most_lines: int | None = None,
    ) -> pygame.Surface:
        """A picture of paragraphs, wrapped to `width` points, on a rounded card that just holds them.

        An opaque card has a hairline. Blank paragraphs take no room, and each shows `most_lines` at most.
        Lines are `pitch` points apart, or else as their font has them.
        """
        lines = [
            text.render(line, self.px(size), colour, bold)
            for words, size, colour, bold in paragraphs
            if words
            for line in text.wrap_evenly(self.language(words), self.px(size), self.px(width) - 1, bold)[
                :most_lines
            ]
        ]
        if not lines:
            return pygame.Surface((0, 0))
        side, top = map(self.px, padding)
        heights = [self.px(pitch) if pitch else line.height for line in lines]
        extent = max(line.width for line in lines) + 2 * side, sum(heights) + 2 * top
        picture = pygame.Surface(extent, pygame.SRCALPHA)
        if alpha == 255:
            self.card(picture, picture.get_rect(), fill, radius)
        else:
            paint.box(picture, fill, picture.get_rect(), self.px(radius), alpha=alpha)
        for line, height in zip(lines, heights, strict=True):
            left = (picture.width - line.width) // 2 if centred else side
            picture.blit(line, (left, top + (height - line.height) // 2))
            top += height
        return picture

    def bubble(
        self, words: str, size: int = SMALL, width: int = 360, *, link: bool = False
    ) -> pygame.Surface:
        """The small text card of tooltips, notices and labels on the board. A `link` can be clicked."""
        return self.text_card(
            [Paragraph(words, size, self.theme.accent if link else self.theme.text)],
            width,
            fill=self.theme.control if link else self.theme.field,
            radius=round(size * 0.9),
            padding=(size * 0.75, size * 0.3),
            pitch=size * 1.4,
        )

    def controls(self) -> dict[str, Any]:
        """`assets/controls.json` with this style's values, as a pygame_gui theme."""
        theme = self.theme
        colours = {role: value for role, value in vars(theme).items() if isinstance(value, tuple)}
        colours |= {
            "hover": mix(theme.control, theme.text, 0.08),
            "pressed": mix(theme.control, theme.text, 0.16),
            "resting": mix(theme.panel, theme.control, 0.6),
            # A theme with strong lines wants its buttons outlined too.
            "edge": theme.line if contrast(theme.line, theme.panel) > 3 else theme.control,
            "accent_hover": mix(theme.accent, theme.on_accent, 0.08),
            "accent_pressed": mix(theme.accent, theme.on_accent, 0.16),
        }
        sizes = {"radius": RADIUS, "field_radius": 6, "hairline": 1, "outline": 2, "font": BODY, "padding": 6}
        values = {role: colour_text(colour) for role, colour in colours.items()}
        values |= {role: str(self.px(points)) for role, points in sizes.items()}
        return json.loads(Template((ASSETS / "controls.json").read_text("utf-8")).substitute(values))


def style_for(profile: Profile, window: Window, language: Language) -> Style:
    """The user's theme and scale, as far as the window has room."""
    scale = fitting_scale(window.interface_scale(profile.scale), window.size)
    return Style(profile.current_theme(), scale, language)
