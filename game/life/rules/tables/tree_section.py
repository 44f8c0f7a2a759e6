"""The reader of a `@TREE` section, which is a decision tree already."""

import re

import numpy as np

from game.common.language import tr
from game.life.rules.families import MAX_STATES
from game.life.rules.tables.sections import RuleFileError, Section, quoted
from game.life.steppers.decision_tree import DecisionTree

_SETTINGS = {
    "num_states": (range(2, MAX_STATES + 1), tr("num_states must be from 2 to 256")),
    "num_neighbors": ((4, 8), tr("num_neighbors must be 4 or 8")),
    "num_nodes": (range(1, 10**9), tr("num_nodes must be 1 or more")),
}
_SETTING = re.compile(rf"({'|'.join(_SETTINGS)})\s*=\s*([0-9]{{1,9}})")
_NUMBERS = re.compile(r"(?:[0-9]{1,9}+(?:[ \t]++|$))++")


def read_tree(section: Section) -> DecisionTree:
    """The tree that a section lists. RuleFileError gives the line and cause of a fault."""
    settings: dict[str, int] = {}
    nodes: list[list[int]] = []
    at_depth: dict[int, set[int]] = {}
    number = section.start
    for number, text in section.content():
        if not nodes and (setting := _SETTING.fullmatch(text)):
            allowed, fault = _SETTINGS[setting[1]]
            if int(setting[2]) not in allowed:
                raise RuleFileError(fault, number)
            settings[setting[1]] = int(setting[2])
        elif not _NUMBERS.fullmatch(text):
            raise RuleFileError(tr("'{text}' is neither a setting nor a node", text=quoted(text)), number)
        elif len(settings) < len(_SETTINGS):
            raise RuleFileError(tr("num_states, num_neighbors and num_nodes must come first"), number)
        else:
            node = list(map(int, text.split()))
            _check_node(node, settings["num_states"], at_depth, number)
            at_depth.setdefault(node[0], set()).add(len(nodes))
            nodes.append(node)
    if len(nodes) != settings.get("num_nodes"):
        raise RuleFileError(
            tr("num_nodes does not match the nodes listed: {found:,}", found=len(nodes)), number
        )
    states, neighbours = settings["num_states"], settings["num_neighbors"]
    if nodes[-1][0] != neighbours + 1:
        raise RuleFileError(
            tr("the last node must be the root, of depth {depth}", depth=neighbours + 1), number
        )
    listed = np.array(nodes, np.int32)
    children = np.where(listed[:, :1] > 1, listed[:, 1:] * states, listed[:, 1:])
    return DecisionTree(children.ravel(), (len(nodes) - 1) * states, states, corners=neighbours == 8)


def _check_node(node: list[int], states: int, at_depth: dict[int, set[int]], line: int) -> None:
    depth, *children = node
    if len(children) != states:
        raise RuleFileError(
            tr("a node is its depth, then a number for each state: {states}", states=states), line
        )
    if depth == 1:
        if max(children) >= states:
            raise RuleFileError(no_such_state(max(children), states), line)
    elif not at_depth.get(depth - 1, set()).issuperset(children):
        raise RuleFileError(tr("a node may only point to earlier nodes whose depth is one less"), line)


def no_such_state(state: int, states: int) -> str:
    """The complaint about a state that a rule lacks."""
    return tr("there is no state {state}: the states are 0 to {last}", state=state, last=states - 1)
