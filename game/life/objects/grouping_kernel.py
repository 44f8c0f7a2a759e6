"""Kernels that run a board of labelled cells and join the labels of cells that affect each other.

Labels count from 1, and 0 is a dead cell. `parents` is a union-find forest of labels; a tree is a group.
"""

from typing import NamedTuple

import numpy as np

from game.life.objects.cell_list import ROW
from game.life.objects.portable import CELLS, LABELS, TABLES, elements, helper, kernel, signed, unsigned

# Places in `counts`, after the lengths of the two queues. CURSOR is how far a paused generation has got.
GENERATION, CONTACTS, CURSOR = 2, 3, 4


class GroupingState(NamedTuple):
    """The kernels' state. The first three are pairs, for even and odd generations."""

    grids: np.ndarray  # each cell's label; a dead wall is one more row and column that stay empty
    queues: np.ndarray  # the cells to visit, as row << 16 | column
    waiting: np.ndarray  # whether each cell is in its queue
    counts: np.ndarray
    parents: np.ndarray
    contacts: np.ndarray  # neighbourhoods of three groups or more; who needs whom there is decided later
    table: np.ndarray
    height: int
    width: int
    touching_joins: bool


_STATE = GroupingState(
    grids=np.zeros((0, 0, 0), np.int32),
    queues=np.zeros((0, 0), np.uint32),
    waiting=np.zeros((0, 0, 0), np.uint8),
    counts=CELLS,
    parents=LABELS,
    contacts=np.zeros((0, 0), np.int32),
    table=TABLES[0],
    height=0,
    width=0,
    touching_joins=True,
)


@helper
def _root(parents: np.ndarray, label: int) -> int:
    while parents[label] != label:
        parents[label] = parents[parents[label]]
        label = parents[label]
    return label


@helper
def _join(parents: np.ndarray, first: int, second: int) -> None:
    one, other = _root(parents, first), _root(parents, second)
    parents[max(one, other)] = min(one, other)


@kernel(LABELS, LABELS)
def join_partners(parents: np.ndarray, partners: np.ndarray) -> None:
    """Put each cell in one group with its partner's label, unless that is 0."""
    for index in range(len(partners)):
        if partners[index]:
            _join(parents, index + 1, partners[index])


@kernel(LABELS)
def flatten(parents: np.ndarray) -> None:
    """Point each label straight at its group's smallest."""
    for label in range(len(parents)):
        parents[label] = parents[parents[label]]


@kernel(_STATE, CELLS, 0, False)
def link(state: GroupingState, cells: np.ndarray, reach: int, wrap: bool) -> None:
    """Join cells that are at most `reach` rows and columns apart."""
    grid, parents = elements(state.grids[0]), elements(state.parents)
    height, width = state.height, state.width
    for cell in elements(cells):
        top, left = cell // ROW, cell % ROW
        label = grid[top, left]
        for down in range(reach + 1):
            row = top + down if top + down < height else (top + down) % height
            for across in range(-reach if down else 1, reach + 1):
                column = left + across if 0 <= left + across < width else (left + across) % width
                if grid[row, column] and (wrap or (row == top + down and column == left + across)):
                    _join(parents, label, grid[row, column])


@helper
def _wake(waiting: np.ndarray, queue: np.ndarray, count: int, row: int, column: int) -> int:
    """Queue a cell and its neighbours, each once. Returns the queue's new length."""
    height, width = waiting.shape
    for near_row in (row - 1 if row else height - 1, row, row + 1 if row + 1 < height else 0):
        for near in (column - 1 if column else width - 1, column, column + 1 if column + 1 < width else 0):
            queue[count] = near_row << 16 | near
            count += 1 - waiting[unsigned(near_row), unsigned(near)]
            waiting[unsigned(near_row), unsigned(near)] = 1
    return count


@kernel(_STATE, CELLS)
def start(state: GroupingState, cells: np.ndarray) -> None:
    """Queue cells for the first two generations, which have no earlier ones to be compared with."""
    for side in range(2):
        waiting, queue, count = (
            elements(state.waiting[side]),
            elements(state.queues[side]),
            int(state.counts[side]),
        )
        for cell in elements(cells):
            count = _wake(waiting, queue, count, cell // ROW, cell % ROW)
        state.counts[side] = count


@helper
def _weigh(square: np.ndarray, parents: np.ndarray, table: np.ndarray) -> tuple[int, bool]:
    """Count the groups in a neighbourhood, and say whether any alone would leave its centre alive."""
    for place in range(9):
        square[place] = _root(parents, square[place])
    groups, lives, seen = 0, False, 0
    for place in range(9):
        if square[place] and not seen >> place & 1:
            own = 0
            for other in range(9):
                own |= (square[other] == square[place]) << other
            groups, lives, seen = groups + 1, lives or table[own] != 0, seen | own
    return groups, lives


@helper
def _join_square(square: np.ndarray, parents: np.ndarray) -> None:
    last = 0
    for label in square:
        if label:
            _join(parents, label, last if last else label)
            last = label


@kernel()
def step(state: GroupingState, most: int) -> int:
    """Run one generation, or pause it after visiting `most` cells. Returns the number visited.

    The spare grid holds the generation before last, so only cells near a change since then are visited:
    still lifes and period 2 cost nothing.
    """
    counts, parents = elements(state.counts), elements(state.parents)
    table, contacts = elements(state.table), state.contacts
    side = counts[GENERATION] & 1
    grid, next_grid = elements(state.grids[side]), elements(state.grids[1 - side])
    waiting, next_waiting = elements(state.waiting[side]), elements(state.waiting[1 - side])
    queue, next_queue = elements(state.queues[side]), elements(state.queues[1 - side])
    height, width = grid.shape
    square = elements(np.empty(9, np.int32))
    first, stop, queued = counts[CURSOR], min(counts[CURSOR] + most, counts[side]), counts[1 - side]
    for index in range(first, stop):
        row, column = signed(queue[index]) >> 16, signed(queue[index]) & 0xFFFF
        waiting[row, column] = 0
        if row >= state.height or column >= state.width:
            continue
        place = pattern = label = 0
        lowest = ROW
        for near_row in (row - 1 if row else height - 1, row, row + 1 if row + 1 < height else 0):
            for near in (
                column - 1 if column else width - 1,
                column,
                column + 1 if column + 1 < width else 0,
            ):
                found = grid[unsigned(near_row), unsigned(near)]
                square[place] = found
                pattern |= (found != 0) << place
                label, lowest = max(label, found), min(lowest, found if found else ROW)
                place += 1
        alive = table[pattern]
        if lowest < label:
            if alive or (state.touching_joins and square[4]):
                _join_square(square, parents)
            else:
                groups, lives = _weigh(square, parents, table)
                if groups > 2 and counts[CONTACTS] < len(contacts):
                    for place in range(9):
                        contacts[counts[CONTACTS], place] = square[place]
                    counts[CONTACTS] += 1
                elif groups > 2 or lives:
                    _join_square(square, parents)
        label, before = _root(parents, label) * alive, next_grid[row, column]
        if label != before and (label * before == 0 or label != _root(parents, before)):
            queued = _wake(next_waiting, next_queue, queued, row, column)
        next_grid[row, column] = label
    counts[CURSOR], counts[1 - side] = stop, queued
    if stop == counts[side]:
        counts[side] = counts[CURSOR] = 0
        counts[GENERATION] += 1
    return stop - first


@kernel(_STATE, 0, 0, 0)
def follow(state: GroupingState, generations: int, work: int, pause: int) -> int:
    """Run some generations, and return the work done. None begins after `work`; any pauses at `pause`."""
    spent = 0
    while generations > 0 and spent < pause and (spent < work or state.counts[CURSOR] > 0):
        spent += step(state, pause - spent)
        if not state.counts[CURSOR]:
            generations -= 1
    return spent


@kernel(_STATE, 0)
def bind(state: GroupingState, most: int) -> None:
    """Join the groups, if at most `most`, of each contact where one alone would act differently."""
    contacts, parents, table = state.contacts, elements(state.parents), elements(state.table)
    joined = True
    while joined:
        joined, kept = False, 0
        for index in range(state.counts[CONTACTS]):
            groups, lives = _weigh(elements(contacts[index]), parents, table)
            if lives and groups <= most:
                _join_square(contacts[index], parents)
                joined = True
            elif groups > 2:
                for place in range(9):
                    contacts[kept, place] = contacts[index, place]
                kept += 1
        state.counts[CONTACTS] = kept


@kernel(_STATE, 0, 0, 0, CELLS, CELLS, LABELS)
def watch(
    state: GroupingState,
    generations: int,
    work: int,
    pause: int,
    cells: np.ndarray,
    restless: np.ndarray,
    returned: np.ndarray,
) -> int:
    """Like `follow`. When all the first cells of a group are alive again, write the group in `returned`.

    Only groups with a cell whose index is in `restless` are looked at. Cell i has the label i + 1.
    """
    parents, cells, spent = elements(state.parents), elements(cells), 0
    whole_at = elements(np.zeros(len(parents), np.int32))  # a generation, negated if not whole then
    while generations > 0 and spent < pause and (spent < work or state.counts[CURSOR] > 0):
        spent += step(state, pause - spent)
        if state.counts[CURSOR]:
            break
        spent += len(restless) // 8
        generations -= 1
        now = int(state.counts[GENERATION])
        grid, whole = elements(state.grids[now & 1]), 0
        for index in elements(restless):
            group, cell = _root(parents, index + 1), cells[index]
            if whole_at[group] != -now:
                whole -= whole_at[group] == now
                whole_at[group] = now if grid[cell // ROW, cell % ROW] else -now
                whole += whole_at[group] == now
        if whole:
            flatten(parents)
            spent += len(cells) // 8
            for index in range(len(cells)):
                if whole_at[parents[index + 1]] == now and not grid[cells[index] // ROW, cells[index] % ROW]:
                    whole_at[parents[index + 1]] = -now
            for index in range(len(cells)):
                if whole_at[parents[index + 1]] == now:
                    returned[index] = parents[index + 1]
    return spent
