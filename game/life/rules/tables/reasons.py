"""Why a cell under a rule table does what it does, in words.

Each function takes the rule, the states of the 3 × 3 square round the cell, and the cell's next state.
"""

from collections import Counter

import numpy as np

from game.common.geometry import Cell
from game.common.language import joined, ngettext, tr
from game.life.rules.families import Reason, Rule

_MOST_LISTED = 4
_FROM = (
    tr("an ant steps in from the south"),
    tr("an ant steps in from the west"),
    tr("an ant steps in from the north"),
    tr("an ant steps in from the east"),
)
_BEHIND: tuple[Cell, ...] = ((1, 0), (0, -1), (-1, 0), (0, 1))  # an ant that faces north, east, south, west


def _states_around(rule: Rule, square: np.ndarray) -> dict[Cell, int]:
    return {(down, across): int(square[1 + down, 1 + across]) for down, across in rule.neighbourhood}


def _holding(rule: Rule, square: np.ndarray, state: int) -> list[Cell]:
    return [cell for cell, each in _states_around(rule, square).items() if each == state]


def table_reason(rule: Rule, square: np.ndarray, later: int) -> Reason:
    """What is round the cell. A neighbour counts if the outcome would differ were that one empty."""
    around, state = _states_around(rule, square), rule.state_name(int(square[1, 1]))
    without = np.repeat(square[None], len(around), axis=0)
    for each, (down, across) in zip(without, around, strict=True):
        each[1 + down, 1 + across] = 0
    assert rule.tree is not None
    outcomes = rule.tree.step(without).ravel()
    counting = [cell for cell, outcome in zip(around, outcomes, strict=True) if outcome != later]
    tally = Counter(around[cell] for cell in counting or around if around[cell]).most_common()
    if not tally:
        return Reason(tr("it is {state}, with nothing beside it", state=state), [])
    listed: list[str] = [
        tr("{count} × {state}", count=count, state=rule.state_name(each)) for each, count in tally
    ]
    listed[_MOST_LISTED:] = ["…"] * (len(listed) > _MOST_LISTED)
    words = (
        tr("it is {state}, and what decides is {neighbours}")
        if counting
        else tr("it is {state}, beside {neighbours}")
    )
    return Reason(words.format(state=state, neighbours=joined(", ", listed)), counting)


def wireworld_reason(rule: Rule, square: np.ndarray, later: int) -> Reason:
    """WireWorld's law for the cell's state."""
    fixed = (
        tr("electrons keep to the wire"),
        tr("an electron's head always becomes its tail"),
        tr("a tail always becomes wire again"),
    )
    if square[1, 1] < len(fixed):
        return Reason(fixed[square[1, 1]], [])
    heads = _holding(rule, square, 1)
    words = ngettext(
        "it touches {count} electron head, and wire needs one or two",
        "it touches {count} electron heads, and wire needs one or two",
        len(heads),
    )
    return Reason(words, heads)


def cyclic_reason(rule: Rule, square: np.ndarray, later: int) -> Reason:
    """How many neighbours have the next colour round."""
    following = (int(square[1, 1]) + 1) % rule.states
    eaters, name = _holding(rule, square, following), rule.state_name(following)
    if not eaters:
        return Reason(tr("none of its four neighbours is {state}, which comes next", state=name), [])
    words = ngettext(
        "that comes next, and {count} neighbour has it",
        "that comes next, and {count} neighbours have it",
        len(eaters),
    )
    return Reason(words, eaters)


def ant_reason(turns: str, rule: Rule, square: np.ndarray, later: int) -> Reason:
    """The ant that comes or goes."""
    colours, state = len(turns), int(square[1, 1])

    def heading(ant: int) -> int:
        colour, facing = divmod(ant - colours, 4)
        return (facing + (1 if turns[colour] == "R" else 3)) % 4

    around = _states_around(rule, square)
    coming = [cell for cell, each in around.items() if each >= colours and _BEHIND[heading(each)] == cell]
    if len(coming) > 1:
        return Reason(tr("ants that step onto one cell vanish"), coming)
    if coming:
        return Reason(_FROM[_BEHIND.index(coming[0])], coming)
    if state < colours:
        return Reason(tr("no ant is about to step here"), [])
    colour, (down, across) = (state - colours) // 4, _BEHIND[heading(state)]
    words = (
        tr("on colour {colour} the ant turns right, changes the colour and steps on")
        if turns[colour] == "R"
        else tr("on colour {colour} the ant turns left, changes the colour and steps on")
    )
    return Reason(words.format(colour=colour), [(-down, -across)])
