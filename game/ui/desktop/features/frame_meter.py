"""The meter of frame time and speed that F3 shows."""

from collections.abc import Iterable

import pygame

from game.common.language import tr
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.toolkit.commands import Command

_READING_SECONDS = 0.5


class FrameMeter(Feature):
    """A readout of how long a frame takes to make, and how many generations run in a second."""

    def __init__(self, context: DesktopContext) -> None:
        super().__init__(context)
        self.shown = False
        self.reading = ""
        self._frames: list[float] = []
        self._read_at = float("-inf")

    def commands(self) -> Iterable[Command]:
        """The command that shows and hides the meter."""
        yield Command(
            "view.meter",
            tr("Frame &meter"),
            tr("Show frame time and generations a second"),
            lambda: setattr(self, "shown", not self.shown),
            ("F3",),
            checked=lambda: self.shown,
        )

    def update(self) -> bool:
        """Take a reading twice a second."""
        if not self.shown:
            return False
        context, now = self.context, self.context.services.clock()
        self._frames.append(context.app.frame_seconds * 1000)
        if now - self._read_at < _READING_SECONDS:
            return False
        frames, self._frames, self._read_at = sorted(self._frames), [], now
        self.reading = tr(
            "Frame {median:.1f} ms, worst {worst:.1f} · {rate:,.0f} generations a second",
            median=frames[len(frames) // 2],
            worst=frames[-1],
            rate=context.session.generations_per_second,
        )
        return True

    def draw(self, surface: pygame.Surface) -> None:
        """Draw the reading in the board's bottom left corner."""
        if self.shown:
            style, viewport = self.context.gui.style, self.context.view.camera.viewport
            bubble = style.bubble(self.reading, width=500)
            surface.blit(
                bubble, bubble.get_rect(bottomleft=viewport.inflate(-style.px(16), -style.px(16)).bottomleft)
            )
