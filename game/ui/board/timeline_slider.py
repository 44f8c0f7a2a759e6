"""The timeline: a population graph with a handle that can be dragged to any generation on it."""

from collections.abc import Callable, Hashable
from fractions import Fraction

import numpy as np
import pygame

from game.common.language import tr
from game.formats.palette import mix
from game.play.session import Timeline
from game.ui.toolkit import paint
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.slider import Slider
from game.ui.toolkit.style import RADIUS, SMALL

_REDRAW_SECONDS = 0.1


class TimelineSlider(Slider):
    """A slider over the population graph. Its keys and the wheel move it by single generations."""

    margin = 6

    def __init__(
        self,
        layer: Layer,
        timeline: Callable[[], Timeline],
        generation: Callable[[], int],
        seek: Callable[[int], object],
        tip: str = "",
    ) -> None:
        super().__init__(layer, self._share_now, self._seek_share, label=tr("Timeline"), tip=tip)
        self._read_timeline, self._generation, self._seek = timeline, generation, seek
        self._timeline = timeline()
        self._read_at = self.gui.clock()

    def scroll(self, notches: float) -> None:
        """Go that many generations; Home and End go all the way."""
        line = self._read_timeline()
        steps = Fraction(notches) * (line.last - line.first) if abs(notches) >= self._notches else notches
        self._seek(min(max(self._generation() + round(steps), line.first), line.last))

    def render_key(self) -> Hashable:
        """The graph, a few times a second, and the handle."""
        now = self.gui.clock()
        if now - self._read_at >= _REDRAW_SECONDS or self.gui.held is self:
            self._timeline, self._read_at = self._read_timeline(), now
        line = self._timeline
        return (
            line.first,
            line.last,
            line.dropped,
            len(line.marks),
            line.populations.tobytes(),
            super().render_key(),
        )

    def paint(self, surface: pygame.Surface) -> None:
        """The graph, a dot for each edit, and the handle."""
        px, theme, line = self.style.px, self.theme, self._timeline
        trough = surface.get_rect().inflate(0, -px(6))
        paint.box(surface, theme.field, trough, px(RADIUS))
        span = max(1, line.last - line.first)
        if line.last > line.first and len(line.generations) > 1:
            xs = np.arange(self.x_of(0), self.x_of(1) + 1, px(2))
            # Counts past 64 bits are Python's integers, which numpy cannot interpolate.
            along = [(generation - line.first) / span for generation in line.generations.tolist()]
            heights = np.interp(np.linspace(0, 1, len(xs)), along, line.populations.astype(float))
            lowest = heights.min() * 0.8
            shares = (heights - lowest) / max(1.0, heights.max() * 1.05 - lowest)
            floor = trough.bottom - px(3)
            points = list(zip(xs.tolist(), (floor - shares * (trough.height - px(7))).tolist(), strict=True))
            area = [(points[0][0], floor), *points, (points[-1][0], floor)]
            pygame.draw.polygon(surface, mix(theme.field, theme.accent, 0.18), area)
            pygame.draw.aalines(surface, theme.accent, False, points)
            for x in {
                self.x_of((mark - line.first) / span) for mark in line.marks.tolist() if mark > line.first
            }:
                pygame.draw.aacircle(surface, theme.pointer, (x, trough.top + px(5)), px(2))
        if line.dropped:
            note = tr("History before generation {first:,} was dropped", first=line.first)
            self.style.write(surface, note, trough.inflate(-px(24), 0), theme.text, size=SMALL)
        handle = pygame.Rect(0, 0, px(7 if self.pointed_at else 5), surface.height)
        handle.centerx = self.x_of(self.share)
        paint.box(surface, theme.text, handle, px(3))

    def _share_now(self) -> float:
        line = self._timeline
        return (self._generation() - line.first) / (line.last - line.first) if line.last > line.first else 1

    def _seek_share(self, share: float) -> None:
        line = self._read_timeline()
        self._seek(line.first + round(Fraction(share) * (line.last - line.first)))
