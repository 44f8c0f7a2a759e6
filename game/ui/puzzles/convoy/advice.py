"""The two lines under the field, which say what the aim will do or what to try next."""

from typing import NamedTuple

import pygame

from game.play.puzzles.convoy.round import Round
from game.play.puzzles.scores import Record, Stars
from game.play.puzzles.wording import Message
from game.ui.puzzles.screen import Screen, draw_stars
from game.ui.toolkit.control import Control

COACH_HEIGHT = 56


class Advice(NamedTuple):
    """`tone` is the theme's role for the headline; `stars` are those that the look-ahead promises."""

    headline: Message
    detail: Message
    tone: str = "text"
    stars: Stars | None = None


def advice(played: Round) -> Advice:
    """What there is to say just now."""
    if played.result and played.replay:
        tone = "accent" if played.result.verdict.won else "danger"
        return Advice(played.replay.reason, Message("coach_watching"), tone)
    if played.fired:
        return Advice(
            Message("coach_flying"), Message("coach_watching" if played.replay else "coach_waiting")
        )
    forecast, aim, stars = played.forecast, played.aim, None
    if forecast is None:
        detail = Message("coach_waiting")
    elif not played.gliders:
        detail = Message("coach_lines")
    elif aim and aim.correction and len(played.gliders) == 1 and played.level.ships:
        detail = Message("coach_missed")
    else:
        detail, foreseen = forecast.message, forecast.verdict
        if foreseen and foreseen.won:
            stars = Stars.earned(played.level, Record(foreseen.gliders, foreseen.generation))
    if played.refusal:
        return Advice(played.refusal, detail, "danger", stars)
    if forecast and aim:
        return Advice(aim.message, detail, "accent" if aim.on_target else "pointer", stars)
    return Advice(Message("coach_select" if played.attempt.shots else "coach_place"), detail, stars=stars)


class AdviceBox(Control):
    """Shows the advice."""

    def __init__(self, screen: Screen, played: Round) -> None:
        super().__init__(screen)
        self._words, self._round = screen.words, played
        self.behind = self.theme.field

    def render_key(self) -> tuple[str, str, str, Stars | None]:
        """The advice in the player's language."""
        headline, detail, tone, stars = advice(self._round)
        return self._words(headline), self._words(detail), tone, stars

    def paint(self, surface: pygame.Surface) -> None:
        """The headline over the detail, with any stars after that."""
        style, px, (headline, detail, tone, stars) = self.style, self.style.px, self.render_key()
        row = pygame.Rect(px(8), px(4), surface.width - px(16), px(24))
        style.write(surface, headline, row, getattr(self.theme, tone), size=15, bold=True, align="centre")
        row.move_ip(0, px(23))
        row.width -= px(60) * bool(stars)
        place = style.write(
            surface, detail, row, self.theme.text if stars else self.theme.dim, align="centre"
        )
        if stars:
            draw_stars(surface, style, (place.right + px(34), place.centery), 16, stars)
