"""HashLife's main loop. Its recursion is an explicit stack, so it can stop at any turn and go on later."""

import numpy as np

from game.life.compiling.jit import helper, kernel
from game.life.plane.kernels.leaf_results import run_bits, run_bytes
from game.life.plane.kernels.rows import (
    add_rows,
    expect_leaf,
    expect_node,
    find_leaf,
    find_node,
    index_rows,
    mark_rows,
    move_rows,
    word,
)
from game.life.plane.node_layout import (
    FIRST_HALF,
    FRAME,
    FRESH,
    FULL_RESULT,
    FULL_TIME,
    HEIGHT,
    NEXT_PART,
    NINE,
    NO_TIME,
    PARTIAL_RESULT,
    PARTS,
    ROW_COUNT,
    ROW_WORDS,
    SECOND_HALF,
    STAGE,
    STAMP,
    SUBJECT,
    UNKNOWN,
    WANTED,
    NodeArrays,
)

__all__ = ["add_rows", "index_rows", "mark_rows", "move_rows", "run"]

_U = np.uint64


@helper
def _known(table: NodeArrays, node: int, stamp: int) -> int:
    """A node's result for a stamp, or UNKNOWN. The empty row is all zeros, and so its own result."""
    if stamp == FULL_TIME or node == 0:
        return word(table, node, np.int64(FULL_RESULT))
    matches = word(table, node, np.int64(STAMP)) == stamp
    return word(table, node, np.int64(PARTIAL_RESULT)) if matches else UNKNOWN


@helper
def _remember(table: NodeArrays, node: int, stamp: int, result: int) -> None:
    if stamp == FULL_TIME:
        table.words[_U(node * ROW_WORDS + FULL_RESULT)] = result
    elif stamp != NO_TIME:
        table.words[_U(node * ROW_WORDS + PARTIAL_RESULT)] = result
        table.words[_U(node * ROW_WORDS + STAMP)] = stamp


@helper
def _quarters(table: NodeArrays, node: int) -> tuple[int, int, int, int]:
    at = np.int64(0)
    return (
        word(table, node, at),
        word(table, node, at + 1),
        word(table, node, at + 2),
        word(table, node, at + 3),
    )


@helper
def _centre(table: NodeArrays, node: int) -> int:
    nw, ne, sw, se = _quarters(table, node)
    a, b, c, d = (
        _quarters(table, nw)[3],
        _quarters(table, ne)[2],
        _quarters(table, sw)[1],
        _quarters(table, se)[0],
    )
    return find_node(table, a, b, c, d)


@helper
def _split(table: NodeArrays, stack: np.ndarray, frame: int) -> None:
    """Make the nine overlapping squares of a frame's node."""
    nw, ne, sw, se = _quarters(table, stack[_U(frame + SUBJECT)])
    a, b, c, d = _quarters(table, nw), _quarters(table, ne), _quarters(table, sw), _quarters(table, se)
    north, west, middle = (a[1], b[0], a[3], b[2]), (a[2], a[3], c[0], c[1]), (a[3], b[2], c[1], d[0])
    east, south = (b[2], b[3], d[0], d[1]), (c[1], d[0], c[3], d[2])
    expect_node(table, *north)
    expect_node(table, *west)
    expect_node(table, *middle)
    expect_node(table, *east)
    expect_node(table, *south)
    stack[_U(frame)], stack[_U(frame + 2)], stack[_U(frame + 6)], stack[_U(frame + 8)] = nw, ne, sw, se
    stack[_U(frame + 1)] = find_node(table, *north)
    stack[_U(frame + 3)] = find_node(table, *west)
    stack[_U(frame + 4)] = find_node(table, *middle)
    stack[_U(frame + 5)] = find_node(table, *east)
    stack[_U(frame + 7)] = find_node(table, *south)


@helper
def _square(stack: np.ndarray, at: int, stride: int) -> tuple[int, int, int, int]:
    return stack[_U(at)], stack[_U(at + 1)], stack[_U(at + stride)], stack[_U(at + stride + 1)]


@helper
def _regroup(table: NodeArrays, stack: np.ndarray, frame: int) -> None:
    """Make the four overlapping squares of the nine results."""
    stride = np.int64(3)
    for quarter in range(4):
        expect_node(table, *_square(stack, frame + quarter + quarter // 2, stride))
    for quarter in range(4):
        stack[_U(frame + NINE + quarter)] = find_node(
            table, *_square(stack, frame + quarter + quarter // 2, stride)
        )


@kernel(_nrt=False)
def run(
    table: NodeArrays,
    stack: np.ndarray,
    plan: np.ndarray,
    top: int,
    leaf_time: int,
    partial_time: int,
    totals: np.ndarray | None,
    terms: np.ndarray | None,
    decisions: np.ndarray | None,
    root: int,
    corners: bool,
    limit: int,
    turns: int,
) -> None:
    """Work until the frame at height `top` is done, the table holds `limit` rows, or the turns are used up.

    A node of four leaves runs `leaf_time` generations for its full result, or else `partial_time`.
    """
    height = table.counters[HEIGHT]
    while turns and height <= top and table.counters[ROW_COUNT] < limit:
        turns -= 1
        frame = height * FRAME
        stage, part, wanted = (
            stack[_U(frame + STAGE)],
            stack[_U(frame + NEXT_PART)],
            stack[_U(frame + WANTED)],
        )
        if stage == FRESH:
            _split(table, stack, frame)
            stage = stack[_U(frame + STAGE)] = FIRST_HALF
        stamp = FULL_TIME if wanted == FULL_TIME else plan[_U(height), _U(stage - FIRST_HALF)]
        end = NINE if stage == FIRST_HALF else PARTS

        if height == 2:
            # Work out every missing leaf before looking any up, so that the waits for memory overlap.
            n = leaf_time if stamp == FULL_TIME else 0 if stamp == NO_TIME else partial_time
            missing = 0
            for each in range(part, end):
                node = stack[_U(frame + each)]
                result = _known(table, node, stamp)
                if result != UNKNOWN:
                    stack[_U(frame + each)] = result
                    continue
                if decisions is None:
                    run_bits(table, node, n, each + 1, totals, terms)
                if decisions is not None:
                    run_bytes(table, node, n, each + 1, decisions, root, corners)
                expect_leaf(table, each + 1)
                missing |= 1 << each
            while missing >> part:
                if missing >> part & 1:
                    result = find_leaf(table, part + 1)
                    _remember(table, stack[_U(frame + part)], stamp, result)
                    stack[_U(frame + part)] = result
                part += 1
            part = end
        while part < end:
            node = stack[_U(frame + part)]
            result = _centre(table, node) if stamp == NO_TIME else _known(table, node, stamp)
            if result == UNKNOWN:
                break
            stack[_U(frame + part)] = result
            part += 1
        stack[_U(frame + NEXT_PART)] = part

        if part < end:
            height, below = height - 1, frame - FRAME
            stack[_U(below + SUBJECT)], stack[_U(below + WANTED)] = stack[_U(frame + part)], stamp
            stack[_U(below + STAGE)], stack[_U(below + NEXT_PART)] = FRESH, 0
        elif stage == FIRST_HALF:
            _regroup(table, stack, frame)
            stack[_U(frame + STAGE)] = SECOND_HALF
        else:
            result = find_node(table, *_square(stack, frame + NINE, np.int64(2)))
            _remember(table, stack[_U(frame + SUBJECT)], wanted, result)
            height, above = height + 1, frame + FRAME
            stack[_U(above + stack[_U(above + NEXT_PART)])] = result
            stack[_U(above + NEXT_PART)] += 1
    table.counters[HEIGHT] = height
