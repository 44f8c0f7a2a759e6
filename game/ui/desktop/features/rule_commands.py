"""The commands that choose the rule: typed, from the presets, or count by count."""

from collections.abc import Iterable, Mapping
from functools import partial

from game.common.language import Language, joined, tr
from game.common.progress import Report
from game.formats.topology import split_topology
from game.life.rules import Rule, RuleError, parse_rule
from game.life.rules.names import NAMED_1D, NAMED_2D
from game.life.rules.tables.tree_builder import reporting_to
from game.play.sandbox import GAME_2D
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.desktop.features.edge_commands import set_rule
from game.ui.desktop.features.rule_files import rule_finder
from game.ui.desktop.features.rule_gallery import RuleGallery
from game.ui.desktop.features.stated_boards import typed_rule, use_stated_board
from game.ui.desktop.messages import sentence
from game.ui.system.keys import bare_letter
from game.ui.toolkit.buttons import TickBox, action
from game.ui.toolkit.commands import Command, Menu, marked, mnemonic
from game.ui.toolkit.control import Label
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.layout import Column, EqualRow, LayoutItem
from game.ui.toolkit.style import SMALL

_ELEMENTARY_RULES = 256


def _in_english(typed: str, language: Language) -> str:
    """The English name of the preset that `language` calls `typed`, or else `typed` itself."""

    def bare(name: str) -> str:
        return "".join(map(bare_letter, name.replace("’", "'").replace(" ", "")))

    translated = (name for name in (*NAMED_2D, *NAMED_1D) if bare(language(name)) != bare(name))
    return next((str(name) for name in translated if bare(language(name)) == bare(typed)), typed)


class CountsDialog(Dialog):
    """A dialog with a tick box for each number of neighbours, which applies at once."""

    title = tr("Birth and survival")
    width, height = 500, 200

    def __init__(self, context: DesktopContext) -> None:
        super().__init__(context.gui)
        self._context = context

    def body(self) -> LayoutItem:
        """Two rows of boxes over the rule that they spell."""
        context, dim = self._context, self.gui.style.theme.dim
        partly = tr("Some counts hold for certain arrangements only. Ticking one makes it hold for all.")
        return Column(
            self._boxes("B", "birth", tr("A dead cell is born with this many live neighbours:")),
            16,
            self._boxes("S", "survival", tr("A live cell survives with this many:")),
            18,
            Label(self, self._spelling, bold=True, longest=[""]).sized(height=26),
            3,
            Label(
                self,
                lambda: "" if context.world.rule.totalistic else partly,
                dim,
                size=SMALL,
                longest=[partly],
            ),
        )

    def _boxes(self, kind: str, counts: str, words: str) -> Column:
        boxes = (
            TickBox(
                self,
                action(
                    str(count), partial(self._toggle, kind, count), checked=partial(self._has, counts, count)
                ),
            )
            for count in range(9)
        )
        return Column(Label(self, words).sized(height=22), 6, EqualRow(*boxes, gap=4).sized(height=28))

    def _has(self, counts: str, count: int) -> bool:
        return count in getattr(self._context.world.rule, counts)

    def _toggle(self, kind: str, count: int) -> None:
        context = self._context
        context.with_current_board(lambda: set_rule(context, context.world.rule.toggled(kind, count)))

    def _spelling(self) -> str:
        rule = self._context.world.rule
        return rule if rule.name == rule else joined(" · ", (rule, rule.name))


class RuleCommands(Feature):
    """The commands that change the rule. A rule of the other game also switches to that game."""

    def commands(self) -> Iterable[Command]:
        """The ways to a rule, besides the menus of presets."""
        yield Command(
            "rule.gallery",
            tr("Rule galler&y…"),
            tr("See other rules in motion, and try one"),
            lambda: RuleGallery(self.context, self.use).show(),
            ("Ctrl+Shift+L",),
        )
        yield Command(
            "rule.type", tr("R&ule…"), tr("Type a rule, such as B36/S23 or W110"), self._ask, ("Ctrl+L",)
        )
        yield Command(
            "rule.counts", tr("&Birth and survival…"), tr("Tick the numbers of neighbours"), self._counts
        )
        yield Command(
            "rule.random", tr("&Random rule"), tr("Try any of the 256 elementary rules"), self._random
        )

    def presets_menu(self, label: str, presets: Mapping[str, str], last_id: str) -> Menu:
        """A menu of spellings by name, ending with the command `last_id`. Tables compile when it opens."""
        context = self.context

        def preset(label: str, rule: Rule) -> Command:
            return action(label, lambda: self.use(rule), rule, checked=lambda: context.world.rule == rule)

        def items() -> list[Command | None]:
            last = context.commands[last_id]
            labels = marked(presets, taken=mnemonic(last.label))
            return [*map(preset, labels, map(parse_rule, presets.values())), None, last]

        return Menu(label, items)

    def use(self, text: str) -> None:
        """Change to a rule, and any board that it states; InputError points at any fault."""
        self.context.view.end_gestures()
        spelling, board = (text, None) if isinstance(text, Rule) else split_topology(text)
        context, finder = self.context, rule_finder(self.context)
        spelling = _in_english(spelling, context.services.language)

        def find(report: Report) -> Rule:
            with reporting_to(report):
                return finder.find(spelling)

        def apply(rule: Rule) -> None:
            if board:
                use_stated_board(context, rule, board)
            else:
                set_rule(context, rule)

        if finder.may_compile(spelling):
            context.run_job(tr("Preparing the rule"), find, apply, tr("Could not use that rule"))
        else:
            apply(finder.find(spelling))

    def _ask(self) -> None:
        question = tr("A name, or a spelling such as B3/S23, B2/S345/C4 or W30:")
        self.context.prompt(tr("Rule"), question, typed_rule(self.context.world), self.use)

    def _counts(self) -> None:
        self.context.sandbox.switch(GAME_2D)
        try:
            self.context.world.rule.toggled("B", 1)
        except RuleError as error:
            self.context.show_message(CountsDialog.title, sentence(error))
        else:
            CountsDialog(self.context).show()

    def _random(self) -> None:
        self.use(f"W{self.context.services.chance.randrange(_ELEMENTARY_RULES)}")
