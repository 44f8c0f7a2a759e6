"""The palette of a rule's states, from which the drawing tools take theirs."""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache, partial

import pygame

from game.common.language import joined, tr
from game.formats.palette import Colour, Palette
from game.life.rules import Rule
from game.play.storage.themes import ink_on
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.system import keys
from game.ui.toolkit import paint
from game.ui.toolkit.buttons import Button, action
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Label, Panel
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import LayoutItem, Row, Stack
from game.ui.toolkit.long_list import ListPlace, LongList
from game.ui.toolkit.style import SMALL, Style

_KEYED_STATES, _MOST_ROWS = 10, 12
_MOST_NAMED = 4  # with more states than this, only the chosen one's name is written out
_SWATCH, _HEIGHT = 20, 30
# The points that the bar needs beside its swatches.
_ROOM_FOR_WORDS = 300


@lru_cache(maxsize=2)
def _colours(palette: Palette, rule: Rule) -> list[Colour]:
    return [(red, green, blue) for red, green, blue in palette.colours(rule).tolist()]


def _colour(context: DesktopContext, state: int) -> Colour:
    return _colours(context.profile.current_theme().palette, context.world.rule)[state]


def _name(rule: Rule, state: int) -> str:
    return joined(" · ", (str(state), rule.state_name(state)))


def _paint_swatch(surface: pygame.Surface, style: Style, row: pygame.Rect, colour: Colour) -> pygame.Rect:
    """Paint a sample at the left of a row, and return the rest of the row."""
    side, gap = style.px(_SWATCH), style.px(5)
    swatch = pygame.Rect(row.left + gap, row.centery - side // 2, side, side)
    paint.box(surface, colour, swatch, style.px(5))
    paint.box(surface, style.theme.line, swatch, style.px(5), style.px(1))
    return pygame.Rect(swatch.right + gap, row.top, row.right - swatch.right - gap, row.height)


class _StateButton(Button):
    """A button with a state's colour, and its name or else its number."""

    def __init__(self, layer: Layer, context: DesktopContext, state: int, named: bool) -> None:
        view, name = context.view, _name(context.world.rule, state)
        tip = tr("{help} ({shortcut})", help=name, shortcut=keys.shown(f"Alt+{state}"))
        choose = action(name, partial(setattr, view, "ink", state), tip, checked=lambda: view.ink == state)
        super().__init__(layer, choose, kind="flat", size=SMALL)
        self._context, self._state, self._name, self._named = context, state, name, named

    def least_width(self) -> int:
        return _SWATCH + 10 + (self.style.width_of(self._name, SMALL) + 8 if self._named else 0)

    def render_key(self) -> Hashable:
        return super().render_key(), _colour(self._context, self._state)

    def paint(self, surface: pygame.Surface) -> None:
        style, rect, colour = self.style, surface.get_rect(), _colour(self._context, self._state)
        surface.fill(self.behind)
        if self.checked or self.pointed_at:
            paint.box(surface, self.theme.control, rect, style.px(7))
        if self.checked:
            paint.box(surface, self.theme.accent, rect, style.px(7), style.px(1.5))
        rest = _paint_swatch(surface, style, rect, colour)
        if self._named:
            style.write(surface, self._name, rest, size=SMALL)
        else:
            style.write(surface, str(self._state), rect, ink_on(colour), size=SMALL, align="centre")


class StatesDialog(Dialog):
    """The list of all the rule's states. A choice applies at once."""

    title = tr("State to draw with")
    width = 680

    def __init__(self, context: DesktopContext) -> None:
        super().__init__(context.gui)
        self._context, self._rule = context, context.world.rule
        self._place = ListPlace(max(0, context.view.ink // 2 - 4) * _HEIGHT, context.view.ink)
        self.height = 8 + _HEIGHT * min(_MOST_ROWS, -(-self._rule.states // 2))

    def body(self) -> LayoutItem:
        """Each state's colour, number and name."""
        states = self._rule.drawable_states
        self.first_focus = LongList(
            self,
            lambda: states,
            self._paint_state,
            self._place,
            row_height=_HEIGHT,
            columns=2,
            chose=partial(setattr, self._context.view, "ink"),
            opened=lambda _state: self.close(),
            label=tr("States"),
        )
        return self.first_focus

    def buttons(self) -> Sequence[Command]:
        """The way out."""
        return [action(tr("OK"), self.escape)]

    def _paint_state(self, surface: pygame.Surface, rect: pygame.Rect, state: int) -> None:
        style = self.gui.style
        rest = _paint_swatch(surface, style, rect, _colour(self._context, state))
        style.write(surface, _name(self._rule, state), rest, size=SMALL)


class StatePalette(Feature):
    """The bar above the board, and the commands, that choose a state under a rule with more than two."""

    @property
    def rule(self) -> Rule | None:
        """The rule whose states are on show, if any are."""
        rule = self.context.world.rule
        return None if rule.two_state else rule

    def commands(self) -> Iterable[Command]:
        """Stepping through the states, and the list of them all."""
        command = partial(Command, enabled=lambda: self.rule is not None)
        later, earlier = tr("Draw with the rule's next state"), tr("Draw with the rule's previous state")
        yield command("state.next", tr("&Next state"), later, partial(self._step, 1), (".",), repeats=True)
        yield command(
            "state.previous", tr("&Previous state"), earlier, partial(self._step, -1), (",",), repeats=True
        )
        yield command(
            "state.all",
            tr("&All states…"),
            tr("Choose among all the rule's states"),
            lambda: StatesDialog(self.context).show(),
        )

    def press_key(self, event: pygame.Event) -> bool:
        """Choose a state by Alt and its digit; say whether the key was that."""
        if not (self.rule and keys.has_alt(event) and keys.letter(event).isdigit()):
            return False
        self.context.view.ink = int(keys.letter(event))
        return True

    def bar(self, layer: Layer, width: int) -> LayoutItem:
        """The bar, for so many points; it has no height under a rule with two states."""
        context, rule = self.context, self.rule
        if rule is None:
            return LayoutItem().sized(height=0)
        items: list[LayoutItem] = [
            _StateButton(layer, context, state, True) for state in rule.drawable_states[:_MOST_NAMED]
        ]
        if rule.states > _MOST_NAMED or sum(each.least_width() + 4 for each in items) > width - 16:
            room = min(_KEYED_STATES, max(2, (width - _ROOM_FOR_WORDS) // (_SWATCH + 14)))
            items = [_StateButton(layer, context, state, False) for state in rule.drawable_states[:room]]
            chosen = Label(layer, lambda: _name(rule, context.view.ink), size=SMALL, longest=[""])
            everything = Button(layer, context.commands["state.all"], tr("All states…"), size=SMALL)
            everything.sized(everything.least_width() + 16)
            items += [LayoutItem().sized(4), chosen.stretched(), everything]
        return Stack(Panel(layer), Row(*items, gap=4, padding=(8, 5)).sized(height=_HEIGHT + 10))

    def _step(self, by: int) -> None:
        self.context.view.ink = (self.context.view.ink + by) % self.context.world.rule.states
