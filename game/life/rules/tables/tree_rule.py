"""The rule that a table or a tree defines."""

import re
import zlib
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any, Self

import numpy as np

from game.common.geometry import Cell
from game.common.language import pgettext, tr
from game.life.rules.families import Reason, Rule, RuleError
from game.life.rules.tables.neighbourhoods import NEIGHBOURHOODS
from game.life.rules.tables.reasons import table_reason
from game.life.rules.tables.sections import RuleFileError, Section, read_colours, read_names, split_sections
from game.life.rules.tables.table_section import read_table
from game.life.rules.tables.tree_builder import build_tree
from game.life.rules.tables.tree_section import read_tree
from game.life.steppers.decision_tree import DecisionTree
from game.life.steppers.stepper import Stepper
from game.life.steppers.tree_stepper import TreeStepper

MAX_SOURCE_BYTES = 2 << 20
RULE_NAME = re.compile(r"\w[\w+.'-]{0,199}")  # also safe as the name of a file
STORED_MARK = b"@"  # no spelling starts so

_NO_SECTION = Section(0, [])
_SQUARES = (np.arange(512)[:, None] >> np.arange(9) & 1).reshape(512, 3, 3)


class TreeRule(Rule):
    """A rule that is spelt by its name and defined by `source`, the text of its rule file."""

    tree: DecisionTree
    _state_names: Mapping[int, str]

    def __new__(
        cls,
        name: str,
        source: str,
        tree: DecisionTree,
        neighbourhood: tuple[Cell, ...],
        looks: Mapping[str, Section],
    ) -> Self:
        """Make the rule from what `read_rule` has found in its text."""
        rule = super().__new__(cls, name)
        vars(rule).update(
            source=source,
            tree=tree,
            reach=1,
            states=tree.states,
            neighbourhood=neighbourhood,
            cell_shape="hexagon" if neighbourhood == NEIGHBOURHOODS["hexagonal"].cells else "square",
            state_colours=read_colours(looks.get("@COLORS", _NO_SECTION), tree.states),
            _state_names=read_names(looks.get("@NAMES", _NO_SECTION)),
        )
        return rule

    def __reduce__(self) -> tuple[Any, ...]:
        return read_rule, (self.source,)

    def __eq__(self, other: object) -> bool:
        """Equal to its name, but not to another rule that only shares the name."""
        if isinstance(other, Rule) and self.source != other.source:
            return False
        return str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    @cached_property
    def stepper(self) -> Stepper:
        """The stepper that looks each cell up in the tree."""
        return TreeStepper(self.tree)

    @property
    def dying_states(self) -> range:
        """None: each state means what the table makes of it."""
        return range(0)

    @property
    def state_shades(self) -> tuple[float, ...] | None:
        """A shade for each state; but two states with no colours of their own are shaded by age."""
        return (0.25,) if self.two_state and self.state_colours else super().state_shades

    @property
    def keeps_space_empty(self) -> bool:
        """Whether a cell in state 0 among others stays so."""
        return not self.tree.step(np.zeros((3, 3), np.uint8)).item()

    @property
    def has_table(self) -> bool:
        """True with two states."""
        return self.two_state

    def state_name(self, state: int) -> str:
        """The name that the rule gives a state, or else its number."""
        unnamed = tr("state {state}", state=state) if state else pgettext("cell state", "empty")
        return self._state_names.get(state) or unnamed

    def reason(self, square: np.ndarray, later: int) -> Reason:
        """The states round the cell, by name."""
        return table_reason(self, square, later)

    def stored(self) -> bytes:
        """The whole text, packed, so that a board outlives its rule's file."""
        return self._stored

    @cached_property
    def _stored(self) -> bytes:
        return STORED_MARK + zlib.compress(self.source.encode())

    def _living_neighbourhoods(self) -> list[int]:
        if not self.two_state:
            return super()._living_neighbourhoods()
        return np.flatnonzero(self.tree.step(_SQUARES)).tolist()


@lru_cache(maxsize=16)
def read_rule(text: str, first_line: int = 1) -> TreeRule:
    """The rule in the text of a `.rule` file. RuleFileError gives the line and cause of a fault."""
    if len(text) > MAX_SOURCE_BYTES:
        raise RuleFileError(
            tr("the rule's text is over {limit} MiB, which is the limit", limit=MAX_SOURCE_BYTES >> 20)
        )
    sections = split_sections(text, first_line)
    if next(iter(sections), "") != "@RULE":
        raise RuleFileError(tr("a rule file starts with @RULE and the rule's name"), first_line)
    heading = sections["@RULE"]
    name = "".join(heading.lines[0].split()[1:2])
    if not RULE_NAME.fullmatch(name):
        raise RuleFileError(
            tr("@RULE needs a name of letters, digits, hyphens and underscores"), heading.start
        )
    kind = next((kind for kind in sections if kind in ("@TABLE", "@TREE")), None)
    if kind is None:
        raise RuleFileError(tr("it has neither a @TABLE nor a @TREE"))
    if kind == "@TABLE":
        transitions = read_table(sections[kind])
        tree, neighbourhood = build_tree(transitions), transitions.cells
    else:
        tree = read_tree(sections[kind])
        neighbourhood = tree.order[:-1]
    used = [sections[each] for each in ("@RULE", kind, "@NAMES", "@COLORS") if each in sections]
    source = "\n".join("\n".join(line.rstrip() for line in section.lines).strip() + "\n" for section in used)
    return TreeRule(name, source, tree, neighbourhood, sections)


def restore_tree_rule(stored: bytes) -> TreeRule:
    """The rule from what its `stored` gave."""
    try:
        text = zlib.decompressobj().decompress(stored.removeprefix(STORED_MARK), 4 * MAX_SOURCE_BYTES)
    except zlib.error:
        raise RuleError(tr("the saved rule cannot be unpacked")) from None
    return read_rule(text.decode(errors="replace"))
