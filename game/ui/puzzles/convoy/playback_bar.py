"""The play screen's bottom row: Fire, Retry, the timeline and the speed."""

from collections.abc import Callable, Hashable

import numpy as np
import pygame

from game.play.puzzles.convoy.round import Round
from game.play.puzzles.convoy.shapes import PERIOD
from game.play.session import Timeline
from game.ui.desktop.panels.timeline import TimelineSlider
from game.ui.puzzles.screen import MARGIN, Screen
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.commands import literal
from game.ui.toolkit.control import Label, Panel
from game.ui.toolkit.style import SMALL

TRANSPORT_HEIGHT = 70
_ROW_HEIGHT = 46


class FireButton(Button):
    """Its label says what it will do next."""

    def __init__(self, screen: Screen, played: Round) -> None:
        super().__init__(screen, screen.commands["fire"], kind="primary", size=17)
        self._round, self._words = played, screen.words

    def render_key(self) -> Hashable:
        """Fire, Pause, Resume or Result."""
        played = self._round
        watching = "pause" if played.playhead.running else "result" if played.finished else "resume"
        self.label = literal(self._words(watching if played.replay else "fire"))
        return super().render_key()


def _timeline(played: Round) -> Timeline:
    populations = played.film.populations if played.film else np.zeros(2, np.int64)
    # Over a whole period, so that the ships' own flicker does not drown the collisions.
    populations = np.convolve(
        np.r_[np.resize(populations, PERIOD)[1:], populations], np.ones(PERIOD, np.int64), "valid"
    )
    launches = np.array([shot.delay for shot in played.gliders if shot.delay < len(populations)], np.int64)
    return Timeline(0, len(populations) - 1, False, np.arange(len(populations)), populations, launches)


def build_playback_bar(screen: Screen, area: pygame.Rect, played: Round) -> None:
    """Add the row."""
    Panel(screen).at(area)
    commands, words, dim = screen.commands, screen.words, screen.gui.style.theme.dim
    row = area.inflate(-2 * MARGIN, _ROW_HEIGHT - area.height)
    left = row.left

    def take(width: int, gap: int = 6) -> pygame.Rect:
        nonlocal left
        left += width + gap
        return pygame.Rect(left - width - gap, row.top, width, row.height)

    def figure(place: pygame.Rect, value: Callable[[], int], key: str) -> None:
        number = pygame.Rect(place.topleft, (place.width, 27))
        Label(screen, lambda: str(value()), size=18, bold=True, align="centre").at(number)
        caption = pygame.Rect(number.bottomleft, (place.width, 18))
        Label(screen, words(key), dim, size=SMALL, align="centre").at(caption)

    FireButton(screen, played).at(take(132))
    Button(screen, commands["retry"], size=15).at(take(screen.width_for(commands["retry"]), 18))
    Button(screen, commands["step_back"], icon="left").at(take(42))
    TimelineSlider(
        screen,
        lambda: _timeline(played),
        lambda: played.generation,
        played.seek,
        words("timeline_tip"),
    ).at(take(row.right - left - 6 - 48 - 100 - 174)).focus_on_click = False
    Button(screen, commands["step"], icon="right").at(take(42))
    figure(take(88, 12), lambda: played.generation, "generation")
    Button(screen, commands["slower"], icon="minus").at(take(42, 2))
    figure(take(86, 2), lambda: played.playhead.speed, "speed")
    Button(screen, commands["faster"], icon="plus").at(take(42))
