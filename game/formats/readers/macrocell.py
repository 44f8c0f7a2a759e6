"""The reader of Golly's macrocell format: a quadtree, one node a line, each made of earlier ones."""

import re
from typing import NamedTuple

import numpy as np

from game.common.geometry import Area
from game.common.language import tr
from game.common.progress import Report
from game.formats.canvas import check_area
from game.formats.readers.draft import Draft, DraftMaker
from game.formats.streams.cancellable import portion
from game.formats.text.decoding import Bytes, excerpt
from game.formats.text.lines import TextLine, lines
from game.life.pattern import Pattern, PatternError

_DEEPEST = 200
_MOST_NODES = 1_500_000  # a random 8192 × 8192 board has 1,398,101
_LEAF_LEVEL, _LEAF_SIDE = 3, 8
_LEAF = re.compile(r"(?:[.*]{0,8}\$){0,8}|(?:[.*]{0,8}\$){0,7}[.*]{1,8}")
_BRANCH = re.compile(r"\s+".join(["([0-9]{1,10})"] * 5))
_STATE_OF = bytes(code == ord("*") for code in range(256))


class _Node(NamedTuple):
    level: int  # its side is 2 ** level
    box: Area | None  # around its non-dead cells, so that the size is known before anything is expanded
    content: bytes | tuple[int, ...]  # a leaf's states, or the numbers of the four quarters


def read_macrocell(data: Bytes, report: Report, new_draft: DraftMaker) -> Pattern:
    """The pattern whose root is the last node of the file."""
    draft = new_draft("macrocell")
    nodes = [_Node(0, None, b"")]  # node 0 is empty space of any size
    unused: set[int] = set()
    last = 1
    for line in lines(data, portion(report, 0, 0.8)):
        if line.text[0] in "#[":
            _read_tag(draft, line)
            continue
        node, last = _read_node(draft, line, nodes), line.number
        if len(nodes) > _MOST_NODES:
            raise PatternError(
                tr("the tree is too large: it has over {limit:,} nodes", limit=_MOST_NODES), last
            )
        if isinstance(node.content, tuple):
            unused.difference_update(node.content)
        unused.add(len(nodes))
        nodes.append(node)
    if len(unused) > 1:
        draft.warnings.append(
            tr("some nodes are no part of the last one, so the file may have been cut short")
        )

    root = nodes[-1]
    if root.box:
        cells = draft.canvas.claim(root.box, last)
        _paint(nodes, len(nodes) - 1, -root.box.top, -root.box.left, cells, {}, portion(report, 0.8, 1))
        half = 1 << (root.level - 1)
        draft.position = 1 - half, -half  # Golly's tree is centred one row low
    return draft.finish()


def _read_tag(draft: Draft, line: TextLine) -> None:
    tag, rest = line.text[:2], line.text[2:]
    if tag == "#R":
        draft.state_rule(rest, line.number)
    elif tag == "#G":
        draft.state_generation(rest, line.number)
    elif tag[0] == "#" and not line.text.startswith("#FRAME"):
        draft.notes.add_line(line.text)


def _read_node(draft: Draft, line: TextLine, nodes: list[_Node]) -> _Node:
    if _LEAF.fullmatch(line.text):
        rows = line.text.encode().split(b"$")[:_LEAF_SIDE]
        symbols = b"".join([row.ljust(_LEAF_SIDE) for row in rows]).ljust(_LEAF_SIDE**2)
        return _leaf(_LEAF_LEVEL, symbols.translate(_STATE_OF))
    if not (branch := _BRANCH.fullmatch(line.text)):
        raise PatternError(tr("'{text}' is not a macrocell node", text=excerpt(line.text)), line.number)
    level, *quarters = map(int, branch.groups())
    if level == 1:
        if max(quarters) > 255:
            raise PatternError(tr("state {state} is over the highest, 255", state=max(quarters)), line.number)
        draft.saw_state(max(quarters), line.number)
        return _leaf(1, bytes(quarters))
    if level > _DEEPEST:
        raise PatternError(
            tr("the tree is too large: it is over {limit} levels deep", limit=_DEEPEST), line.number
        )

    edges = []
    for place, number in enumerate(quarters):
        if number >= len(nodes):
            raise PatternError(tr("node {number} is used before it is defined", number=number), line.number)
        quarter = nodes[number]
        if number and quarter.level != level - 1:
            raise PatternError(
                tr(
                    "node {number} has level {level}, not {expected}",
                    number=number,
                    level=quarter.level,
                    expected=level - 1,
                ),
                line.number,
            )
        if quarter.box:
            top, left, height, width = quarter.box
            down, across = _offset(place, quarter.level)
            edges.append((top + down, left + across, top + down + height, left + across + width))
    if not edges:
        return _Node(level, None, tuple(quarters))
    tops, lefts, bottoms, rights = zip(*edges, strict=True)
    box = Area.between(min(tops), min(lefts), max(bottoms), max(rights))
    check_area(box, line.number)
    return _Node(level, box, tuple(quarters))


def _leaf(level: int, states: bytes) -> _Node:
    side = 1 << level
    columns = [column for column in range(side) if any(states[column::side])]
    if not columns:
        return _Node(level, None, states)
    first, last = len(states) - len(states.lstrip(b"\0")), len(states.rstrip(b"\0")) - 1
    return _Node(level, Area.between(first // side, columns[0], last // side + 1, columns[-1] + 1), states)


def _offset(place: int, level: int) -> tuple[int, int]:
    """Where a quarter of that level is in its parent. They go NW, NE, SW, SE."""
    return place // 2 << level, place % 2 << level


def _paint(
    nodes: list[_Node],
    number: int,
    top: int,
    left: int,
    cells: np.ndarray,
    painted: dict[int, Area],
    report: Report,
) -> None:
    """Draw a node with its corner at (top, left). One that was drawn before is copied from there."""
    level, box, content = nodes[number]
    if box is None:
        return
    here = box.moved(top, left)
    if number in painted:
        cells[here.slices] = cells[painted[number].slices]
    elif isinstance(content, bytes):
        cells[here.slices] = np.frombuffer(content, np.uint8).reshape(1 << level, -1)[box.slices]
    else:
        report(len(painted) / len(nodes))
        for place, quarter in enumerate(content):
            down, across = _offset(place, level - 1)
            _paint(nodes, quarter, top + down, left + across, cells, painted, report)
        painted[number] = here
