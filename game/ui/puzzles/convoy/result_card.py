"""The result card: the verdict, the stars, the records, and where to go next."""

from collections.abc import Callable
from functools import partial

import pygame

from game.play.puzzles.convoy.round import Round
from game.play.puzzles.scores import MAX_STARS, ScoredGame
from game.ui.puzzles.screen import Screen, draw_star
from game.ui.system import keys
from game.ui.toolkit.buttons import Button, action, columns
from game.ui.toolkit.commands import Command, literal
from game.ui.toolkit.control import Card, Control, Label, Picture
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.style import SMALL

_WIDTH, _PADDING = 460, 24
_WON_HEIGHT, _LOST_HEIGHT = 316, 232
_STAR_SECONDS = 0.22


class ResultCard(Layer):
    """It floats over the field. A press anywhere else puts it away, so the timeline stays within reach."""

    def __init__(
        self,
        screen: Screen,
        played: Round,
        result: ScoredGame,
        place: Callable[[tuple[int, int]], pygame.Rect],
    ) -> None:
        super().__init__(screen.gui)
        self._screen, self._round, self._result, self._place = screen, played, result, place
        self._reason = played.replay.reason if played.replay else result.verdict.reason
        self._words, self._opened = screen.words, screen.gui.clock()

    def build(self) -> None:
        """The heading and the reason, the stars or some advice, and the buttons."""
        words, theme, verdict = self._words, self.gui.style.theme, self._result.verdict
        card = self._place((_WIDTH, _WON_HEIGHT if verdict.won else _LOST_HEIGHT))
        Card(self).at(card)
        inner = card.inflate(-2 * _PADDING, -2 * _PADDING)
        won = "result_perfect" if self._result.stars.count == MAX_STARS else "result_won"
        heading, colour = (won, theme.accent) if verdict.won else ("result_lost", theme.text)
        row = pygame.Rect(inner.left, inner.top - 6, inner.width, 36)
        Label(self, words(heading), colour, size=24, bold=True, align="centre").at(row)
        row = pygame.Rect(inner.left, row.bottom + 4, inner.width, 42)
        Label(self, words(self._reason), align="centre", wrap=True).at(row)
        if verdict.won:
            Picture(self, self._paint_stars, self._stars_shown).at(
                pygame.Rect(row.bottomleft, (row.width, 132))
            )
        else:
            advice = "advice_lost" if all(aim.meeting for aim in self._round.aims) else "advice_missed"
            advice = words(advice if verdict.gliders else "advice_unarmed")
            Label(self, advice, theme.dim, align="centre", wrap=True).at(row.move(0, 44))
        commands = self._choices()
        places = columns(pygame.Rect(inner.left, inner.bottom - 48, inner.width, 48), len(commands), 8)
        for place, command in zip(places, commands, strict=True):
            last = Button(self, command, kind="primary" if command is commands[-1] else "plain", size=15).at(
                place
            )
        self.focus(last)

    def _choices(self) -> list[Command]:
        """From left to right, ending with the likeliest."""
        campaign, commands = self._screen.campaign, self._screen.commands
        levels, retry = action(commands["levels"].label, campaign.choose), commands["retry"]
        if not self._result.verdict.won:
            return [levels, commands["hint"], retry]
        following = campaign.after(self._round.level)
        if following is None:
            return [retry, levels]
        return [levels, retry, action(literal(self._words("next")), partial(campaign.play, following))]

    def _stars_shown(self) -> int:
        """The stars light up one after another."""
        if self._screen.campaign.profile.reduced_motion:
            return MAX_STARS
        return min(MAX_STARS, int((self.gui.clock() - self._opened) / _STAR_SECONDS))

    def _paint_stars(self, surface: pygame.Surface) -> None:
        style, words, result, par = self.gui.style, self._words, self._result, self._round.level.par
        stars, verdict, record = result.stars, result.verdict, result.record
        assert record is not None
        scores = (
            ("score_gliders", verdict.gliders, par and par.gliders, record.gliders, result.new_glider_record),
            (
                "score_generations",
                verdict.generation,
                par and par.generations,
                record.generations,
                result.new_generation_record,
            ),
        )
        captions = [[(words("star_won"), style.theme.text)]]
        for key, score, target, best, new in scores:
            note = (
                (words("new_record"), style.theme.accent)
                if new
                else (words("best", score=best), style.theme.dim)
            )
            against = words("par", score=target) if target else ""
            captions.append([(words(key, score=score), style.theme.text), (against, style.theme.dim), note])
        for number, place in enumerate(columns(surface.get_rect(), MAX_STARS)):
            lit = (stars.won, stars.gliders, stars.generations)[number] and number < self._stars_shown()
            draw_star(surface, style, (place.centerx, style.px(28)), 54, lit)
            for line, (text, colour) in enumerate(captions[number]):
                row = pygame.Rect(place.left, style.px(62 + 20 * line), place.width, style.px(20))
                style.write(
                    surface, text, row, colour, size=SMALL if line else 14, bold=not line, align="centre"
                )

    def lets_through(self, position: tuple[int, int]) -> bool:
        """The panels stay in use."""
        return True

    def press_at(self, control: Control | None) -> None:
        """A press outside closes it."""
        if control not in self.controls:
            self.close()

    def press_key(self, event: pygame.Event) -> bool:
        """Left and right choose a button. Other keys do what they do on the play screen."""
        if event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            self.move_focus(keys.ARROWS[event.key][0])
            return True
        return super().press_key(event) or self._screen.commands.press(event)

    def escape(self) -> bool:
        """Close it, to look at the field."""
        self.close()
        return True
