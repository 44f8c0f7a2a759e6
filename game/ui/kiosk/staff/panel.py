"""The staff's panel: visits, health, volume, reach and exit."""

from collections.abc import Callable
from datetime import timedelta

import pygame

from game import __version__
from game.common.language import numeral, pgettext, tr
from game.play.kiosk.visit_counts import DayCount
from game.play.sound.soundtrack import Cue
from game.ui.kiosk.prompts import open_card, paragraph
from game.ui.kiosk.staff.operations import Operations
from game.ui.toolkit.buttons import Button, action
from game.ui.toolkit.commands import Command, literal
from game.ui.toolkit.control import Label
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.layer import TOUCH_HEIGHT, Layer
from game.ui.toolkit.layout import Column, EqualRow, LayoutItem, Row, spring
from game.ui.toolkit.slider import Slider
from game.ui.toolkit.text import percentage

_UNUSED_SECONDS = 60.0
_SIZE = 17


class StaffPanel(Layer):
    """A card with figures above and controls below, where anyone can reach them. Left alone, it goes away."""

    def __init__(self, gui: Gui, operations: Operations) -> None:
        super().__init__(gui)
        self._operations, self._services = operations, operations.app.services
        self._used_at = gui.clock()

    def build(self) -> None:
        """The figures in two columns, the volume, and the buttons."""
        operations, speaker = self._operations, self._services.speaker
        volume = Row(
            self._label(tr("Volume")),
            Slider(self, lambda: speaker.volume, self._set_volume, label=tr("Volume")).stretched(),
            self._label(lambda: percentage(speaker.volume), percentage(1)),
            gap=16,
        )
        reach = Command(
            "", literal(tr("Low reach")), "", operations.reach.switch, checked=operations.reach.is_low
        )
        buttons = (
            Button(self, reach, size=18),
            Button(self, action(literal(tr("Close the exhibit")), operations.leave), size=18),
            Button(self, action(literal(pgettext("staff", "Done")), self.close), kind="primary", size=18),
        )
        open_card(
            self,
            640,
            paragraph(self, tr("Staff panel"), 24, heading=True),
            16,
            EqualRow(self._visits(), self._health(), gap=40),
            8,
            volume.sized(height=TOUCH_HEIGHT),
            8,
            EqualRow(*buttons, gap=8).sized(height=TOUCH_HEIGHT),
        )

    def update(self) -> None:
        """Close once nobody has used it for a while."""
        if self.gui.held is not None:
            self._used_at = self.gui.clock()
        elif self.gui.clock() - self._used_at > _UNUSED_SECONDS:
            self.close()

    def press_key(self, event: pygame.Event) -> bool:
        """Tab and Enter work the controls, and Esc closes it."""
        self._used_at = self.gui.clock()
        return super().press_key(event)

    def escape(self) -> bool:
        """Close."""
        self.close()
        return True

    def _set_volume(self, volume: float) -> None:
        self._services.speaker.volume = round(volume * 20) / 20
        self._operations.soundtrack.cue(Cue.TOUCH)

    def _visits(self) -> LayoutItem:
        days, today = self._operations.counts.days, self._services.local_time().date()
        count = days.get(today, DayCount())
        week = sum(days.get(today - timedelta(back), DayCount()).visits for back in range(7))
        median = "{}:{:02}".format(*divmod(round(count.median_seconds), 60)) if count.visits else "–"
        return self._figures(
            tr("Visits"),
            (pgettext("staff", "Today"), numeral(count.visits)),
            (tr("Median length today"), median),
            (tr("Last 7 days"), numeral(week)),
            (tr("In all"), numeral(sum(each.visits for each in days.values()))),
        )

    def _health(self) -> LayoutItem:
        health = self._operations.health
        hours, minutes = divmod(int(self.gui.clock() - health.started_at) // 60, 60)
        running = tr("{days} d {hours} h {minutes} min", days=hours // 24, hours=hours % 24, minutes=minutes)
        return self._figures(
            tr("Health"),
            (tr("Running for"), running),
            (tr("Errors"), numeral(health.errors)),
            (tr("Warnings"), numeral(health.warnings)),
            (pgettext("staff", "Version"), __version__),
        )

    def _figures(self, heading: str, *figures: tuple[str, str]) -> LayoutItem:
        theme = self.gui.style.theme
        rows = (
            Row(Label(self, name, theme.dim, size=_SIZE), spring(), self._label(value), gap=4).sized(
                height=28
            )
            for name, value in figures
        )
        return Column(Label(self, heading, theme.accent, size=_SIZE, bold=True).sized(height=30), *rows)

    def _label(self, words: str | Callable[[], str], *longest: str) -> Label:
        return Label(self, words, size=_SIZE, align="right", longest=longest)
