"""Choosing the rule: typed, from the presets, or count by count."""

from collections.abc import Iterable, Mapping
from functools import partial

import pygame

from game.life.rules import PRESETS_1D, PRESETS_2D, Rule, parse_rule
from game.play.sandbox import GAME_2D
from game.ui.commands import Command, Menu, marked
from game.ui.desktop.table import Feature, Table
from game.ui.style import SMALL
from game.ui.widgets.buttons import TickBox, action, columns
from game.ui.widgets.control import Label
from game.ui.widgets.dialogs import Dialog, Prompt

_ELEMENTARY_RULES = 256


class CountsDialog(Dialog):
    """A tick box for each number of neighbours, applied at once."""

    title = "Birth and survival"
    width, height = 500, 200

    def __init__(self, table: Table) -> None:
        super().__init__(table.gui)
        self._table = table

    def build_body(self, area: pygame.Rect) -> None:
        """Two rows of boxes over the rule that they spell."""
        table, dim = self._table, self.gui.style.theme.dim
        rows = (
            ("B", "birth", "A dead cell is born with this many live neighbours:"),
            ("S", "survival", "A live cell survives with this many:"),
        )
        for number, (kind, counts, words) in enumerate(rows):
            top = area.top + 72 * number
            Label(self, pygame.Rect(area.left, top, area.width, 22), words)
            for count, place in enumerate(columns(pygame.Rect(area.left, top + 28, area.width, 28), 9, 4)):
                box = action(
                    str(count), partial(self._toggle, kind, count), checked=partial(self._has, counts, count)
                )
                TickBox(self, place, box)
        Label(self, pygame.Rect(area.left, area.top + 146, area.width, 26), self._spelling, bold=True)
        partly = "Some counts hold for certain arrangements only. Ticking one makes it hold for all."
        place = pygame.Rect(area.left, area.top + 174, area.width, 20)
        Label(self, place, lambda: "" if table.world.rule.totalistic else partly, dim, size=SMALL)

    def _has(self, counts: str, count: int) -> bool:
        return count in getattr(self._table.world.rule, counts)

    def _toggle(self, kind: str, count: int) -> None:
        table = self._table
        table.with_landed_board(lambda: table.sandbox.set_rule(table.world.rule.toggled(kind, count)))

    def _spelling(self) -> str:
        rule = self._table.world.rule
        return rule if rule.name == rule else f"{rule} · {rule.name}"


class Rules(Feature):
    """A rule of the other kind also switches to the other game."""

    def commands(self) -> Iterable[Command]:
        """The ways to a rule that is no preset."""
        yield Command("rule.type", "R&ule…", "Type a rule, such as B36/S23 or W110", self._ask, ("Ctrl+L",))
        yield Command("rule.counts", "&Birth and survival…", "Tick the numbers of neighbours", self._counts)
        yield Command("rule.random", "&Random rule", "Try any of the 256 elementary rules", self._random)

    def presets_menu(self, dimensions: int) -> Menu:
        """Rules 2D or Rules 1D."""
        presets: Mapping[str, Rule] = PRESETS_2D if dimensions == 2 else PRESETS_1D
        table = self.table

        def preset(label: str, rule: Rule) -> Command:
            return action(label, lambda: self.use(rule), rule, checked=lambda: table.world.rule == rule)

        def items() -> list[Command | None]:
            labels = marked(presets, taken="b" if dimensions == 2 else "r")
            last = table.commands["rule.counts" if dimensions == 2 else "rule.random"]
            return [*map(preset, labels, presets.values()), None, last]

        return Menu(f"Rules &{dimensions}D", items)

    def use(self, text: str) -> None:
        """Change to a rule; InputError points at the fault in a mistyped one."""
        self.table.view.end_gesture()
        self.table.sandbox.set_rule(parse_rule(text))

    def _ask(self) -> None:
        question = "A name, or a spelling such as B3/S23, B2/S345/C4 or W30:"
        Prompt(self.table.gui, "Rule", question, self.table.world.rule, self.use).show()

    def _counts(self) -> None:
        self.table.sandbox.switch(GAME_2D)
        CountsDialog(self.table).show()

    def _random(self) -> None:
        self.use(f"W{self.table.services.chance.randrange(_ELEMENTARY_RULES)}")
