"""The reader of a macrocell file's lines as a table of nodes, a block at a time with numpy."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from game.common.language import tr
from game.common.progress import Report
from game.formats.readers.draft import Draft
from game.formats.text.decoding import Bytes, excerpt
from game.formats.text.lines import Block, blocks, chosen_lines, is_cut, too_long
from game.life.pattern import PatternError

LEAF_LEVEL, LEAF_SIDE = 3, 8  # of a two-state leaf, which is drawn as rows of . and *

_LEAF = r"(?:[.*]{0,8}+\$){0,7}+[.*]{0,8}+\$?+"
_NODE = re.compile(r"\s+".join(["[0-9]{1,10}"] * 5) + "|" + _LEAF)
_TIDY_LINES = re.compile(rf"(?:(?:[0-9]{{1,10}}+(?: [0-9]{{1,10}}+){{4}}|[#\[].*+|{_LEAF})\n)*+".encode())


class NodeList(NamedTuple):
    """The nodes of a file by their numbers. Node 0 is empty space of any size, and the last is the root."""

    levels: np.ndarray  # a node's side is 2 ** level
    quarters: np.ndarray  # the numbers of NW, NE, SW and SE; at level 1 their states; 0 for a drawn leaf
    drawings: np.ndarray  # the rows of a drawn leaf as eight bytes; otherwise 0
    lines: np.ndarray


def read_nodes(data: Bytes, draft: Draft, report: Report, most_nodes: int, deepest: int) -> NodeList:
    """The checked nodes of a file. Its rule, generation, notes and warnings go to the draft."""
    parts, count = [_blank_table(np.zeros(1, np.int64))], 0
    for block in blocks(data, report):
        if is_cut(block):
            raise too_long(block.line)
        text = block.data.replace(b"\r\n", b"\n").removesuffix(b"\n") + b"\n"
        if not _TIDY_LINES.fullmatch(text):
            text = _tidied(block, partial(report, block.offset / len(data)))
        parts.append(_read_block(block._replace(data=text), draft, partial(report, block.offset / len(data))))
        count += len(parts[-1].lines)
        if count > most_nodes:
            raise PatternError(
                tr("the tree is too large: it has over {limit:,} nodes", limit=most_nodes),
                int(parts[-1].lines[most_nodes - count]),
            )
    table = NodeList(*map(np.concatenate, zip(*parts, strict=True)))
    _check(table, draft, deepest)
    return table


def _blank_table(lines: np.ndarray) -> NodeList:
    count = len(lines)
    return NodeList(
        np.zeros(count, np.int64), np.zeros((count, 4), np.int64), np.zeros((count, 8), np.uint8), lines
    )


def _tidied(block: Block, report: Callable[[], None]) -> bytes:
    """The block with no stray spaces, or PatternError for its first line that is no node."""
    tidy = []
    for index, line in chosen_lines(block, list(range(block.data.count(b"\n") + 1)), report):
        text = line.strip()
        if text.startswith(("#", "[")):
            tidy.append(text)
        elif _NODE.fullmatch(text):
            tidy.append(" ".join(text.split()))
        else:
            raise PatternError(tr("'{text}' is not a macrocell node", text=excerpt(text)), block.line + index)
    return "\n".join([*tidy, ""]).encode()


def _read_block(block: Block, draft: Draft, report: Callable[[], None]) -> NodeList:
    codes = np.frombuffer(block.data, np.uint8)
    lengths = np.diff(np.flatnonzero(codes == ord("\n")), prepend=-1)
    firsts = codes[np.cumsum(lengths) - lengths]
    is_tag = (firsts == ord("#")) | (firsts == ord("["))
    is_branch = firsts - np.uint8(ord("0")) < 10
    is_node = ~is_tag & (lengths > 1)
    is_leaf = is_node & ~is_branch
    for index, text in chosen_lines(block, np.flatnonzero(is_tag).tolist(), report):
        _read_tag(draft, text.strip(), block.line + index)

    table = _blank_table(block.line + np.flatnonzero(is_node))
    if is_branch.any():
        numbers = np.fromstring(codes[is_branch.repeat(lengths)].tobytes(), np.int64, sep=" ").reshape(-1, 5)
        table.levels[is_branch[is_node]], table.quarters[is_branch[is_node]] = numbers[:, 0], numbers[:, 1:]
    if is_leaf.any():
        table.levels[is_leaf[is_node]] = LEAF_LEVEL
        table.drawings[is_leaf[is_node]] = _drawings(codes[is_leaf.repeat(lengths)])
    return table


def _drawings(codes: np.ndarray) -> np.ndarray:
    """The eight bytes of each leaf in these lines."""
    ends = np.flatnonzero((codes == ord("$")) | (codes == ord("\n")))  # of rows
    last_rows = np.flatnonzero(codes[ends] == ord("\n"))
    live = np.flatnonzero(codes == ord("*"))
    rows = np.searchsorted(ends, live)
    leaves = np.searchsorted(last_rows, rows)
    cells = np.zeros((len(last_rows), LEAF_SIDE, LEAF_SIDE), bool)
    cells[leaves, rows - np.append(0, last_rows + 1)[leaves], live - np.append(0, ends + 1)[rows]] = True
    return np.packbits(cells).reshape(-1, LEAF_SIDE)


def _read_tag(draft: Draft, text: str, line: int) -> None:
    if text.startswith("#R"):
        draft.state_rule(text[2:], line)
    elif text.startswith("#G"):
        draft.state_generation(text[2:], line)
    elif text[0] == "#" and not text.startswith("#FRAME"):
        draft.notes.add_line(text)


def _check(table: NodeList, draft: Draft, deepest: int) -> None:
    """Raise PatternError for the first node that is wrong, and note the highest state and unused nodes."""
    levels, quarters, _, lines = table
    states = np.where(levels == 1, quarters.max(axis=1), 0)
    numbers = quarters * (levels != 1)[:, None]
    early = (numbers >= np.arange(len(levels))[:, None]) & (numbers != 0)
    misfit = (levels[numbers * ~early] != levels[:, None] - 1) & (numbers != 0)
    wrong = (states > 255) | (levels > deepest) | (early | misfit).any(axis=1)
    if wrong.any():
        node = wrong.argmax()
        place = (early | misfit)[node].argmax()
        number = int(numbers[node, place])
        if states[node]:
            cause = tr("state {state} is over the highest, 255", state=int(states[node]))
        elif levels[node] > deepest:
            cause = tr("the tree is too large: it is over {limit} levels deep", limit=deepest)
        elif early[node, place]:
            cause = tr("node {number} is used before it is defined", number=number)
        else:
            cause = tr(
                "node {number} has level {level}, not {expected}",
                number=number,
                level=int(levels[number]),
                expected=int(levels[node]) - 1,
            )
        raise PatternError(cause, int(lines[node]))
    draft.saw_state(int(states.max()), int(lines[states.argmax()]))
    used = np.zeros(len(levels), bool)
    used[numbers] = True
    if not used[1:-1].all():
        draft.warnings.append(
            tr("some nodes are no part of the last one, so the file may have been cut short")
        )
