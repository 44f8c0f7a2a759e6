"""The play screen's side panel: the goal and its stars, the gliders, and the buttons that adjust them."""

from collections.abc import Callable, Hashable
from functools import partial

import pygame

from game.common.language import ngettext, tr
from game.formats.palette import mix
from game.play.puzzles.convoy.round import ConvoyRound
from game.play.puzzles.shapes import as_array
from game.ui.board.renderer import thumbnail
from game.ui.puzzles.drawing import star
from game.ui.puzzles.screen import BUTTON_HEIGHT, MARGIN, Screen
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Divider, Label, Panel, Picture
from game.ui.toolkit.layout import Column, EqualRow, LayoutItem, Region, Row, Stack
from game.ui.toolkit.slider import Slider
from game.ui.toolkit.style import SMALL

# Beside the field. In a language that needs more than the most, the labels shrink instead.
_USUAL_WIDTH, _MOST_WIDTH = 300, 400


class GliderSlot(Button):
    """A button for one glider of the budget: it selects that glider once placed, and until then adds one."""

    def __init__(self, screen: Screen, played: ConvoyRound, index: int) -> None:
        self._attempt, self._index, self._add = played.attempt, index, screen.commands["add"]
        select = partial(played.edit, partial(played.editor.select, index))
        command = Command(
            "",
            str(index + 1),
            tr("Select this glider"),
            lambda: select() if self._placed else self._add.invoke(),
            checked=lambda: played.attempt.selected == index,
        )
        super().__init__(screen, command, kind="card")

    @property
    def _placed(self) -> bool:
        return self._index < len(self._attempt.shots)

    def least_width(self) -> int:
        """Nothing: its picture shrinks to fit."""
        return 0

    def render_key(self) -> Hashable:
        """Which way its glider flies, if it has one."""
        self.tip = self.command.tip if self._placed else self._add.tip
        return super().render_key(), self._placed and self._attempt.shots[self._index].heading

    def paint(self, surface: pygame.Surface) -> None:
        """Its glider, or a plus."""
        middle = surface.get_rect().center
        if not self._placed:
            self.style.icon(surface, "plus", middle, 18, self.theme.dim)
            return
        side = min(self.style.px(21), surface.width - self.style.px(8))
        glider = as_array(self._attempt.shots[self._index].cells())
        picture = thumbnail(glider, (side, side), self.theme.pointer, side)
        surface.blit(picture, picture.get_rect(center=middle))


class SidePanel(Stack):
    """The panel beside the field, or under it with its blocks side by side if the window is `upright`.

    `place` learns where it is put.
    """

    def __init__(self, screen: Screen, played: ConvoyRound, upright: bool, place: Region) -> None:
        task, gliders, pad = _goal(screen, played), _gliders(screen, played), _pad(screen)
        hints = _buttons(screen, "clear", "hint", "use_hint")
        blocks: LayoutItem
        if upright:
            blocks = EqualRow(task, gliders, Column(pad, 10, hints, 6), gap=28, padding=(MARGIN, 12))
        else:
            line, gap = Divider(screen).stretched(2, 36), LayoutItem().stretched(1, 18)
            blocks = Column(task, line, gliders, gap, pad, gap, hints, padding=(MARGIN, 8))
        super().__init__(Panel(screen), blocks, place)
        self.sized(_USUAL_WIDTH)

    def least_width(self) -> int:
        """The width that it wants."""
        return self.wanted_width()

    def wanted_width(self) -> int:
        """That of its blocks, as long as that leaves room for the field."""
        return min(super().wanted_width(), _MOST_WIDTH)


def _buttons(screen: Screen, *names: str) -> LayoutItem:
    return EqualRow(*(Button(screen, screen.commands[name]) for name in names), gap=4).sized(
        height=BUTTON_HEIGHT
    )


def _heading(screen: Screen, title: str, note: str | Callable[[], str]) -> LayoutItem:
    dim = screen.gui.style.theme.dim
    beside = Label(screen, note, dim, size=SMALL, align="right")
    return Row(Label(screen, title, dim, size=11, bold=True), beside.stretched()).sized(height=20)


def _goal(screen: Screen, played: ConvoyRound) -> LayoutItem:
    """The level's task, over its stars and records."""
    level, scores = played.level, played.scores

    def star_row(score: str, words: str, most: int = 0) -> LayoutItem:
        """`score` names a field of `Stars`, and also of `Record` if `most` says how high that can be."""
        best = tr("best {score}")

        def note() -> str:
            record = scores.record(level)
            return best.format(score=getattr(record, score)) if record and most else ""

        dim, longest = screen.gui.style.theme.dim, [best.format(score=most)]
        return Row(
            star(screen, 16, lambda: getattr(scores.stars(level), score)).sized(16, 22),
            8,
            Label(screen, words),
            Label(screen, note, dim, size=SMALL, align="right", longest=longest).stretched(),
        )

    rows = [star_row("won", tr("Win"))]
    if par := level.par:
        few = ngettext("With one glider", "With {gliders} gliders", par.gliders, gliders=par.gliders)
        quick = tr("By generation {generation}", generation=par.generations)
        rows += [star_row("gliders", few, level.budget), star_row("generations", quick, level.time_limit)]
    heading = _heading(screen, tr("GOAL"), tr("Time limit {generation}", generation=level.time_limit))
    task = Label(screen, level.task, wrap=True).sized(height=40)
    return Column(heading, 2, task, 4, Column(*rows, gap=1).sized(height=68))


def _gliders(screen: Screen, played: ConvoyRound) -> LayoutItem:
    level, editor, longest = played.level, played.editor, max(1, played.level.max_delay)

    def left() -> str:
        count = played.attempt.gliders_left
        # Translators: how many gliders are still to be placed.
        return ngettext("{gliders} left", "{gliders} left", count, gliders=count)

    slots = [GliderSlot(screen, played, index) for index in range(level.budget)]
    slider = Slider(
        screen,
        lambda: editor.delay / longest,
        lambda share: played.edit(partial(editor.drag_time, round(share * longest))),
        label=tr("Delay"),
        notches=longest,
        tip=tr("How many generations the glider waits before it leaves"),
    )
    slider.focus_on_click = False
    sooner = Button(screen, screen.commands["sooner"], icon="minus").sized(46, BUTTON_HEIGHT)
    later = Button(screen, screen.commands["later"], icon="plus").sized(46)
    delay = Label(screen, lambda: str(editor.delay), bold=True, align="right")
    return Column(
        _heading(screen, tr("GLIDERS"), left),
        4,
        EqualRow(*slots, *[LayoutItem()] * (5 - level.budget), gap=4).sized(height=BUTTON_HEIGHT),
        6,
        Row(Label(screen, slider.label), delay.stretched()),
        2,
        Row(sooner, slider.stretched(), later, gap=6),
    )


def _pad(screen: Screen) -> LayoutItem:
    style, pitch = screen.gui.style, BUTTON_HEIGHT + 4
    left, right, up, down = (
        Button(screen, screen.commands[way], icon=way).sized(BUTTON_HEIGHT, BUTTON_HEIGHT, centred=True)
        for way in ("left", "right", "up", "down")
    )
    faint = mix(style.theme.line, style.theme.dim, 0.3)
    middle = Picture(
        screen, lambda surface: style.icon(surface, "template", surface.get_rect().center, 18, faint)
    )
    middle.sized(BUTTON_HEIGHT, BUTTON_HEIGHT, centred=True)
    arrows = Stack(Row(left, middle, right, gap=4), Column(up, pitch + 4, down))
    edits = Column(
        _buttons(screen, "turn"), _buttons(screen, "take_back"), _buttons(screen, "undo", "redo"), gap=4
    )
    return Row(arrows, 12, edits.stretched())
