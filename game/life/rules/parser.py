"""Read a rule in any of the spellings that real files use."""

import re
from functools import lru_cache

from game.common.language import tr
from game.life.rules import hensel
from game.life.rules.families import (
    MAX_STATES,
    IsotropicRule,
    LineRule,
    Rule,
    RuleError,
    UnsupportedRuleError,
)
from game.life.rules.larger_than_life import larger_than_life
from game.life.rules.names import foreign_family, named_spelling
from game.life.rules.neighbourhood_rules import HEXAGONAL, MOORE, VON_NEUMANN, CountRule, MapRule
from game.life.rules.tables.built_in import built_in_rule
from game.life.rules.tables.sections import quoted
from game.life.rules.tables.tree_rule import STORED_MARK, restore_tree_rule

# In B2S345C4 the capital C is no Hensel letter.
_STATES_RUN_ON = re.compile(r"^([BS][BS/\d]*[S\d])(C\d+[HV]?)$")
_LONGEST = 400  # well over the longest isotropic rule, with spaces
_GIVEN_TWICE = {
    "b": tr("{part}: birth is given twice"),
    "s": tr("{part}: survival is given twice"),
    "c": tr("{part}: the number of states is given twice"),
}


class UnknownRuleError(UnsupportedRuleError):
    """A name that no built-in rule has, though a rule file may."""


def parse_rule(text: str) -> Rule:
    """The rule that a spelling or a preset's name stands for. Raises RuleError, pointing at the fault."""
    if isinstance(text, Rule):
        return text
    if not isinstance(text, str):
        raise RuleError(f"a rule is text, such as B3/S23, B2/S345/C4 or W30, not {type(text).__name__}")
    return _parse(text.strip()[: _LONGEST + 1])


def restore_rule(stored: bytes) -> Rule:
    """The rule from what its `stored` gave."""
    if stored.startswith(STORED_MARK):
        return restore_tree_rule(stored)
    return parse_rule(stored.decode(errors="replace"))


@lru_cache(maxsize=256)
def _parse(text: str) -> Rule:
    cased = named_spelling(text) or "".join(text.split())
    compact = _STATES_RUN_ON.sub(r"\1/\2", cased).lower()
    shown = quoted(text)
    if not compact:
        raise RuleError(tr("the rule is empty: give one such as B3/S23, B2/S345/C4 or W30"))
    if ":" in compact:
        raise RuleError(
            tr(
                "{rule}: give the rule without the ':' part; the size and edges are set separately",
                rule=shown,
            )
        )
    if numbered := re.fullmatch(r"(?:w|rule)(-?[0-9]+)", compact):
        return LineRule(int(numbered[1]))
    if rule := _map_rule(cased, shown) or larger_than_life(compact) or built_in_rule(compact):
        return rule
    if refusal := foreign_family(compact):
        raise UnsupportedRuleError(refusal.format(rule=shown))
    if len(text) > _LONGEST:
        raise RuleError(tr("{rule}: this is too long to be a rule", rule=shown))
    if compact.isdecimal():
        raise RuleError(
            tr("{rule}: a number alone is not a rule; give one such as B3/S23, B2/S345/C4 or W30", rule=shown)
        )
    if "/" in compact or re.match(r"(g[0-9]+)?[bs]{1,2}([0-9]|$)|[0-9]+_", compact):
        return _count_rule(compact) if compact[-1] in "hv" else _isotropic_rule(compact)
    if re.match(r"\w[\w+.'-]+$", compact):
        raise UnknownRuleError(
            tr(
                "{rule}: no rule of this name is known, nor is it among the built-in rule tables; "
                "give one such as B3/S23, B2/S345/C4 or W30",
                rule=shown,
            )
        )
    raise RuleError(tr("{rule}: this is not a rule; give one such as B3/S23, B2/S345/C4 or W30", rule=shown))


def _isotropic_rule(text: str) -> Rule:
    parts = _labelled_parts(text.replace("_", "/"))
    states = _states(parts["c"]) if "c" in parts else 2
    return IsotropicRule(_arrangements(parts.get("b", "")), _arrangements(parts.get("s", "")), states)


def _count_rule(text: str) -> Rule:
    around = HEXAGONAL if text[-1] == "h" else VON_NEUMANN
    parts = _labelled_parts(text[:-1].replace("_", "/"))
    birth, survival = parts.get("b", ""), parts.get("s", "")
    for mark in birth + survival:
        if mark not in "0123456789":
            raise RuleError(
                tr("{letter}: a rule that ends in H or V takes only counts, as in B2/S34H", letter=mark)
            )
        around.check_count(int(mark))
    states = _states(parts["c"]) if "c" in parts else 2
    return CountRule(around, around.squares(map(int, birth), map(int, survival)), states)


def _map_rule(text: str, shown: str) -> Rule | None:
    """The MAP rule, if the text is meant as one. Its length tells the neighbourhood, and case matters."""
    if text[:3].upper() != "MAP":
        return None
    for around in (MOORE, HEXAGONAL, VON_NEUMANN):
        # A short word such as "Mapmakers" is a name, unless it is headed as Golly would write it.
        heading = "MAP" if around is VON_NEUMANN else "..."
        spelling = rf"{heading}([A-Za-z0-9+/]{{{around.map_length}}})(?:==)?(?:/[Cc]?([0-9]{{1,9}}))?"
        if found := re.fullmatch(spelling, text):
            return MapRule.decoded(around, found[1], _states(found[2] or "2"))
    if text.startswith("MAP"):
        raise RuleError(
            tr(
                "{rule}: MAP is followed by 86, 22 or 6 characters, each a letter, a digit, + or /",
                rule=shown,
            )
        )
    return None


def _labelled_parts(text: str) -> dict[str, str]:
    """Split a rule into its b, s and c parts. Unlabelled ones go in the order survival, birth, states."""
    pieces = [piece for part in text.split("/") for piece in re.split(r"(?<=.)(?=[bsg])", part)]
    if len(pieces) > 2 and not pieces[-1]:
        pieces.pop()  # a stray closing slash
    if len(pieces) > 3:
        raise RuleError(
            tr("{rule}: a rule has at most three parts: birth, survival and states", rule=text.upper())
        )
    parts: dict[str, str] = {}
    bare = []
    for piece in pieces:
        label = piece[:1].replace("g", "c")
        if label in parts:
            raise RuleError(_GIVEN_TWICE[label].format(part=piece.capitalize()))
        if label in _GIVEN_TWICE:
            parts[label] = piece[1:]
        else:
            bare.append(piece)
    parts.update(zip([label for label in "sbc" if label not in parts], bare, strict=False))
    return parts


def _states(text: str) -> int:
    if not re.fullmatch("[0-9]+", text):
        raise RuleError(tr("C{part}: the third part is the number of states, as in B2/S345/C4", part=text))
    if not 2 <= int(text) <= MAX_STATES:
        raise RuleError(tr("C{part}: a rule has from 2 to {most} states", part=text, most=MAX_STATES))
    return int(text)


def _arrangements(text: str) -> frozenset[hensel.Arrangement]:
    """Read counts, each perhaps narrowed by Hensel's letters: "2-a34q"."""
    if text and text[0] not in "0123456789":
        raise RuleError(tr("{letter}: expected a number of neighbours, from 0 to 8", letter=text[0]))
    found: set[hensel.Arrangement] = set()
    for digit, minus, letters in re.findall(r"([0-9])(-?)([^0-9]*)", text):
        count = int(digit)
        if count > 8:
            raise RuleError(tr("{count}: a cell has only 8 neighbours", count=count))
        if minus and not letters:
            raise RuleError(
                tr(
                    "{count}-: a minus needs letters after it, as in 2-a; write a range out in full",
                    count=count,
                )
            )
        for letter in letters:
            _check_letter(count, letter)
        whole, named = hensel.every_arrangement([count]), {(count, letter) for letter in letters}
        found |= named if letters and not minus else whole - named
    return frozenset(found)


def _check_letter(count: int, letter: str) -> None:
    allowed = hensel.LETTERS[count]
    if not letter.isalpha():
        raise RuleError(
            tr(
                "{count}{letter}: {letter!r} has no place in a rule; "
                "give one such as B3/S23, B2/S345/C4 or W30",
                count=count,
                letter=letter,
            )
        )
    if not allowed:
        raise RuleError(
            tr(
                "{count}{letter}: {count} takes no letter, as it has only one arrangement",
                count=count,
                letter=letter,
            )
        )
    if letter not in allowed:
        raise RuleError(
            tr(
                "{count}{letter}: the letters for {count} are {letters}",
                count=count,
                letter=letter,
                letters=", ".join(allowed),
            )
        )
