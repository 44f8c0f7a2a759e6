"""Choosing the rule: typed, from the presets, or count by count."""

from collections.abc import Iterable, Mapping
from functools import partial

import pygame

from game.life.rules import PRESETS_1D, PRESETS_2D, Rule, parse_rule
from game.play.sandbox import GAME_2D
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.toolkit.buttons import TickBox, action, columns
from game.ui.toolkit.commands import Command, Menu, marked
from game.ui.toolkit.control import Label
from game.ui.toolkit.dialogs import Dialog, Prompt
from game.ui.toolkit.style import SMALL

_ELEMENTARY_RULES = 256


class CountsDialog(Dialog):
    """A tick box for each number of neighbours, applied at once."""

    title = "Birth and survival"
    width, height = 500, 200

    def __init__(self, context: DesktopContext) -> None:
        super().__init__(context.gui)
        self._context = context

    def build_body(self, area: pygame.Rect) -> None:
        """Two rows of boxes over the rule that they spell."""
        context, dim = self._context, self.gui.style.theme.dim
        rows = (
            ("B", "birth", "A dead cell is born with this many live neighbours:"),
            ("S", "survival", "A live cell survives with this many:"),
        )
        for number, (kind, counts, words) in enumerate(rows):
            top = area.top + 72 * number
            Label(self, words).at(pygame.Rect(area.left, top, area.width, 22))
            for count, place in enumerate(columns(pygame.Rect(area.left, top + 28, area.width, 28), 9, 4)):
                box = action(
                    str(count), partial(self._toggle, kind, count), checked=partial(self._has, counts, count)
                )
                TickBox(self, box).at(place)
        Label(self, self._spelling, bold=True).at(pygame.Rect(area.left, area.top + 146, area.width, 26))
        partly = "Some counts hold for certain arrangements only. Ticking one makes it hold for all."
        place = pygame.Rect(area.left, area.top + 174, area.width, 20)
        Label(self, lambda: "" if context.world.rule.totalistic else partly, dim, size=SMALL).at(place)

    def _has(self, counts: str, count: int) -> bool:
        return count in getattr(self._context.world.rule, counts)

    def _toggle(self, kind: str, count: int) -> None:
        context = self._context
        context.with_current_board(lambda: context.sandbox.set_rule(context.world.rule.toggled(kind, count)))

    def _spelling(self) -> str:
        rule = self._context.world.rule
        return rule if rule.name == rule else f"{rule} · {rule.name}"


class RuleCommands(Feature):
    """A rule of the other kind also switches to the other game."""

    def commands(self) -> Iterable[Command]:
        """The ways to a rule that is no preset."""
        yield Command("rule.type", "R&ule…", "Type a rule, such as B36/S23 or W110", self._ask, ("Ctrl+L",))
        yield Command("rule.counts", "&Birth and survival…", "Tick the numbers of neighbours", self._counts)
        yield Command("rule.random", "&Random rule", "Try any of the 256 elementary rules", self._random)

    def presets_menu(self, dimensions: int) -> Menu:
        """Rules 2D or Rules 1D."""
        presets: Mapping[str, Rule] = PRESETS_2D if dimensions == 2 else PRESETS_1D
        context = self.context

        def preset(label: str, rule: Rule) -> Command:
            return action(label, lambda: self.use(rule), rule, checked=lambda: context.world.rule == rule)

        def items() -> list[Command | None]:
            labels = marked(presets, taken="b" if dimensions == 2 else "r")
            last = context.commands["rule.counts" if dimensions == 2 else "rule.random"]
            return [*map(preset, labels, presets.values()), None, last]

        return Menu(f"Rules &{dimensions}D", items)

    def use(self, text: str) -> None:
        """Change to a rule; InputError points at the fault in a mistyped one."""
        self.context.view.end_gesture()
        self.context.sandbox.set_rule(parse_rule(text))

    def _ask(self) -> None:
        question = "A name, or a spelling such as B3/S23, B2/S345/C4 or W30:"
        Prompt(self.context.gui, "Rule", question, self.context.world.rule, self.use).show()

    def _counts(self) -> None:
        self.context.sandbox.switch(GAME_2D)
        CountsDialog(self.context).show()

    def _random(self) -> None:
        self.use(f"W{self.context.services.chance.randrange(_ELEMENTARY_RULES)}")
