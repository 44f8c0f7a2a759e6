"""The two lines under the field, which say what the aim will do or what to try next."""

from typing import NamedTuple

import pygame

from game.common.language import tr
from game.play.puzzles.convoy.round import ConvoyRound
from game.ui.puzzles.drawing import write_line
from game.ui.puzzles.screen import Screen
from game.ui.toolkit.control import Control
from game.ui.toolkit.style import BODY


class Advice(NamedTuple):
    """Two lines, and the theme's role for the first one's colour."""

    headline: str
    detail: str
    tone: str = "text"


def advice(played: ConvoyRound) -> Advice:
    """What there is to say just now."""
    waiting = tr("Getting the look-ahead ready.")
    watching = tr("Drag the timeline to rewind. Retry takes you back to aiming.")
    if played.moment and played.generation <= played.moment.generation:
        return Advice(played.moment.words, watching, "pointer")
    if played.result and played.replay:
        tone = "accent" if played.replay.verdict.won else "danger"
        return Advice(played.replay.reason, watching, tone)
    if played.fired:
        return Advice(tr("Gliders away!"), watching if played.replay else waiting)
    detail: str
    forecast, aim = played.forecast, played.aim
    if forecast is None:
        detail = waiting
    elif not played.gliders and not played.level.ships:
        detail = tr("Gliders fly diagonally. A gun stays where it is, so aim straight at it.")
    elif not played.gliders:
        detail = tr("Gliders fly diagonally. Aim ahead of the ship, so that both arrive together.")
    elif aim and aim.correction and len(played.gliders) == 1 and played.level.ships:
        detail = tr("The faint ship shows where it will be when your glider crosses its line.")
    else:
        detail = forecast.message
    if played.refusal:
        return Advice(played.refusal, detail, "danger")
    if forecast and aim:
        wide = not (played.level.ships or aim.meeting or aim.objection)
        headline = tr("Misses. Aim it at a gun.") if wide else aim.message
        return Advice(headline, detail, "accent" if aim.on_target else "pointer")
    if played.attempt.shots:
        return Advice(tr("Fire when ready, or select a glider to adjust it."), detail)
    return Advice(tr("Click or tap in a launch zone to place a glider."), detail)


class AdviceBox(Control):
    """The control that shows the advice."""

    def __init__(self, screen: Screen, played: ConvoyRound) -> None:
        super().__init__(screen)
        self._round = played
        self.behind = self.theme.field

    def render_key(self) -> Advice:
        """The advice."""
        return advice(self._round)

    def paint(self, surface: pygame.Surface) -> None:
        """The headline over the detail."""
        style, px, (headline, detail, tone) = self.style, self.style.px, self.render_key()
        row = pygame.Rect(px(8), px(4), surface.width - px(16), px(24))
        write_line(surface, style, headline, row, getattr(self.theme, tone), 15, bold=True)
        row.move_ip(0, px(23))
        write_line(surface, style, detail, row, self.theme.dim, BODY)
