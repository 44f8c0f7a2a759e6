"""The tables that are built in. Where Golly has the rule too, the name and the states are the same."""

import colorsys
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import Any

import numpy as np

from game.common.language import pgettext, tr
from game.life.rules.families import MAX_STATES, Reason, Rule, RuleError
from game.life.rules.tables.reasons import ant_reason, cyclic_reason, table_reason, wireworld_reason
from game.life.rules.tables.tree_rule import TreeRule, read_rule

MOST_TURNS = MAX_STATES // 5  # a colour has a state with no ant, and one for each way that an ant can face
MOST_CYCLIC_STATES = 32

_Look = tuple[str, tuple[int, int, int] | None]
_Reasoner = Callable[[Rule, np.ndarray, int], Reason]
_EMPTY: _Look = pgettext("cell state", "empty"), None

_ANTS = (
    tr("ant facing north on colour {colour}"),
    tr("ant facing east on colour {colour}"),
    tr("ant facing south on colour {colour}"),
    tr("ant facing west on colour {colour}"),
)
# For each change from one state to another, the neighbours that cause it, clockwise from any side.
_LOOP_CHANGES = {
    (0, 1): "0007 1232 1242 1262 1272 1275 1422 1432 1442 1472 1625 1722 1752 1762 1772 2527",
    (0, 2): "0001 0011 0012 0013 0021 0026 0027 0062 0072 0102 0232 0522",
    (0, 3): "0006",
    (0, 5): "0052 0212 1252 1725",
    (1, 0): "0271",
    (1, 2): "1152",
    (1, 3): "0226",
    (1, 4): "0024 0124 0224 0242 0264 1124 1224 1242 2224 2243 2324",
    (1, 5): "2425 2527",
    (1, 6): "0202 0262",
    (1, 7): "0007 0027 0127 0227 0232 0267 0272 0542 1127 1227 1272 2227 2254 2327 2426",
    (2, 0): "0025 0252",
    (2, 1): "0007 0232 0552 1126",
    (2, 3): "0042 0207",
    (2, 5): "0057 0572",
    (2, 6): "0032 0321 0322",
    (2, 7): "0051",
    (3, 0): "0122",
    (3, 1): "0004 0042 0102 0251",
    (3, 2): "0002 0062",
    (3, 6): "0007",
    (4, 0): "0112 0122 0125 0212 0252",
    (4, 1): "0222 0322",
    (4, 6): "0232",
    (5, 0): "0052 0222 1222",
    (5, 2): "0002 0023 0027 0202 0212 0215 0272 1212 1242 1272",
    (5, 4): "0224",
    (6, 0): "0212",
    (6, 1): "0001 0002 1213",
    (6, 5): "1212 1222",
    (7, 0): "0112 0122 0125 0212 0272",
    (7, 1): "0222 0225 0232",
    (7, 5): "0252",
}


class BuiltInRule(TreeRule):
    """A table of our own, which its name is enough to restore, and whose states' names can be translated."""

    _reasoner: _Reasoner

    def __reduce__(self) -> tuple[Any, ...]:
        return built_in_rule, (str(self),)

    def reason(self, square: np.ndarray, later: int) -> Reason:
        """The reason in the rule's own terms."""
        return self._reasoner(self, square, later)

    def stored(self) -> bytes:
        """Its name."""
        return self.encode()


def is_built_in_family(name: str) -> bool:
    """Whether a name is that of an ant or a cyclic rule of any size."""
    return name.lower().startswith(("langtonsant_", "cyclic"))


@lru_cache(maxsize=32)
def built_in_rule(name: str) -> Rule | None:
    """The built-in table of this name, in any case, or None."""
    name = name.lower()
    if name == "wireworld":
        return _wireworld()
    if name == "langtons-loops":
        return _loops()
    if name == "langtons-ant":
        return _ant("Langtons-Ant", "RL")
    if turns := re.fullmatch("langtonsant_([lr]+)", name):
        return _ant(f"LangtonsAnt_{turns[1].upper()}", turns[1].upper())
    if cyclic := re.fullmatch("cyclic([0-9]{1,9})", name):
        return _cyclic(int(cyclic[1]))
    return None


def _rule(
    heading: str,
    shape: tuple[str, str],
    lines: Iterable[str],
    looks: list[_Look],
    reasoner: _Reasoner = table_reason,
) -> Rule:
    """A rule from its name and credit, neighbourhood and symmetry, table, and states' looks."""
    text = [f"@RULE {heading}", "@TABLE", f"n_states:{len(looks)}", f"neighborhood:{shape[0]}"]
    text += [f"symmetries:{shape[1]}", *lines, "@NAMES"]
    text += [f"{state} {name}" for state, (name, _) in enumerate(looks)]
    text += [
        "@COLORS",
        *("{} {} {} {}".format(state, *colour) for state, (_, colour) in enumerate(looks) if colour),
    ]
    plain = read_rule("\n".join(text))
    rule = str.__new__(BuiltInRule, plain)
    vars(rule).update(
        vars(plain), _reasoner=reasoner, _state_names={state: name for state, (name, _) in enumerate(looks)}
    )
    return rule


def _variables(sets: Mapping[str, Iterable[int]]) -> list[str]:
    return [f"var {name}={{{','.join(map(str, states))}}}" for name, states in sets.items()]


def _hue(share: float) -> tuple[int, int, int]:
    """A colour that shows on dark and light boards, this share of the way round from teal."""
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb((0.46 + share) % 1, 0.62, 0.86))
    return red, green, blue


def _wireworld() -> Rule:
    lines = _variables(dict.fromkeys("abcdefgh", range(4)) | dict.fromkeys("stuvwx", (0, 2, 3)))
    lines += ["1,a,b,c,d,e,f,g,h,2", "2,a,b,c,d,e,f,g,h,3", "3,1,a,s,t,u,v,w,x,1"]
    looks: list[_Look] = [
        _EMPTY,
        (pgettext("cell state", "electron head"), (150, 235, 255)),
        (pgettext("cell state", "electron tail"), (74, 128, 235)),
        (pgettext("cell state", "wire"), (184, 115, 51)),
    ]
    return _rule("WireWorld\nBrian Silverman, 1987.", ("Moore", "permute"), lines, looks, wireworld_reason)


def _loops() -> Rule:
    lines = [
        f"{state}{neighbours}{result}"
        for (state, result), cases in _LOOP_CHANGES.items()
        for neighbours in cases.split()
    ]
    looks: list[_Look] = [
        _EMPTY,
        (pgettext("cell state", "core"), (52, 72, 150)),
        (pgettext("cell state", "sheath"), (46, 160, 140)),
        (pgettext("cell state", "turn marker"), (140, 220, 90)),
        (pgettext("cell state", "turn signal"), (255, 197, 107)),
        (pgettext("cell state", "parting signal"), (235, 100, 170)),
        (pgettext("cell state", "new-arm signal"), (170, 130, 255)),
        (pgettext("cell state", "growth signal"), (170, 240, 255)),
    ]
    return _rule("Langtons-Loops\nChristopher Langton, 1984.", ("vonNeumann", "rotate4"), lines, looks)


def _ant(name: str, turns: str) -> Rule:
    """An ant turns as its cell's colour says, changes that, and steps on. Ants that meet vanish."""
    colours = len(turns)
    if not 2 <= colours <= MOST_TURNS:
        raise RuleError(tr("an ant has from 2 to {most} turns, as in LangtonsAnt_LLRR", most=MOST_TURNS))

    def ant(colour: int, facing: int) -> int:
        return colours + 4 * (colour % colours) + facing % 4

    states, sets = range(5 * colours), dict[str, Iterable[int]]()
    for side, letter in enumerate("nesw"):
        coming = [ant(colour, side + (1 if turn == "R" else 3)) for colour, turn in enumerate(turns)]
        sets |= {letter: states, f"{letter}1": coming, f"{letter}0": sorted(set(states) - set(coming))}
    lines = _variables(sets)
    for colour in range(colours):
        left = [ant(colour - 1, facing) for facing in range(4)]
        lines += _variables({f"left{colour}": left, f"becomes{colour}": [colour, *left]})
        for side, letter in enumerate("nesw"):
            only = ",".join(f"{each}{each == letter:d}" for each in "nesw")
            lines.append(f"becomes{colour},{only},{ant(colour, side + 2)}")
        lines.append(f"left{colour},n,e,s,w,{colour}")
    looks = [_EMPTY, *_colour_looks(colours)]
    looks += [(words.format(colour=colour), (255, 90, 90)) for colour in range(colours) for words in _ANTS]
    credit = "Christopher Langton, 1986; more colours by Greg Turk and James Propp."
    return _rule(f"{name}\n{credit}", ("vonNeumann", "none"), lines, looks, partial(ant_reason, turns))


def _cyclic(states: int) -> Rule:
    """A cell takes the next state round if one of its four neighbours has it."""
    if not 3 <= states <= MOST_CYCLIC_STATES:
        raise RuleError(
            tr("a cyclic rule has from 3 to {most} states, as in Cyclic14", most=MOST_CYCLIC_STATES)
        )
    lines = _variables(dict.fromkeys("abc", range(states)))
    lines += [f"{state},{(state + 1) % states},a,b,c,{(state + 1) % states}" for state in range(states)]
    credit = "Robert Fisch, Janko Gravner and David Griffeath."
    return _rule(
        f"Cyclic{states}\n{credit}",
        ("vonNeumann", "rotate4"),
        lines,
        [_EMPTY, *_colour_looks(states)],
        cyclic_reason,
    )


def _colour_looks(colours: int) -> list[_Look]:
    return [(tr("colour {colour}", colour=each), _hue((each - 1) / colours)) for each in range(1, colours)]
