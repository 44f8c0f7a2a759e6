"""The play screen's bottom row: Fire, Retry, the timeline and the speed."""

from collections.abc import Hashable

from game.common.language import tr
from game.play.puzzles.convoy.round import ConvoyRound
from game.play.puzzles.shapes import PERIOD
from game.play.session import Timeline
from game.ui.board.timeline_slider import TimelineSlider
from game.ui.puzzles.replay_parts import captioned_figure, smoothed_timeline
from game.ui.puzzles.screen import MARGIN, Screen
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.commands import literal
from game.ui.toolkit.control import Panel
from game.ui.toolkit.layout import LayoutItem, Row, Stack

_PAUSE, _RESUME, _RESULT = map(literal, (tr("Pause"), tr("Resume"), tr("Result")))


class FireButton(Button):
    """The button that fires and pauses. Its label says what it will do next."""

    def __init__(self, screen: Screen, played: ConvoyRound) -> None:
        super().__init__(screen, screen.commands["fire"], kind="primary", size=17)
        self._round, self._screen = played, screen

    def usable(self) -> bool:
        """Result has nothing to do while the result's card is open."""
        return not (self._round.finished and self._screen.gui.covered)

    def render_key(self) -> Hashable:
        """Fire, Pause, Resume or Result."""
        played = self._round
        watching = _PAUSE if played.playhead.running else _RESULT if played.finished else _RESUME
        self.label = watching if played.replay else self.command.label
        return super().render_key()


def _timeline(played: ConvoyRound) -> Timeline:
    populations = played.recording.populations if played.recording else [0, 0]
    launches = [shot.delay for shot in played.gliders if shot.delay < len(populations)]
    return smoothed_timeline(populations, PERIOD, launches)


def timeline_slider(screen: Screen, played: ConvoyRound) -> TimelineSlider:
    """The slider over the look-ahead or the replay."""
    tip = tr("Drag to look ahead before you fire, or to rewind afterwards")
    slider = TimelineSlider(screen, lambda: _timeline(played), lambda: played.generation, played.seek, tip)
    slider.focus_on_click = False
    return slider


def playback_bar(screen: Screen, played: ConvoyRound) -> LayoutItem:
    """The bar's controls, from left to right."""

    def button(name: str, icon: str) -> Button:
        return Button(screen, screen.commands[name], icon=icon).sized(42)

    speed = captioned_figure(screen, lambda: played.playhead.speed, tr("per second")).sized(86)
    row = Row(
        FireButton(screen, played).sized(132),
        screen.bar_button("retry", size=15, height=46),
        18,
        button("step_back", "left"),
        timeline_slider(screen, played).stretched(),
        button("step", "right"),
        captioned_figure(screen, lambda: played.generation, tr("Generation")).sized(88),
        12,
        Row(button("slower", "minus"), speed, button("faster", "plus"), gap=2),
        gap=6,
        padding=(MARGIN, 12),
    )
    return Stack(Panel(screen), row)
