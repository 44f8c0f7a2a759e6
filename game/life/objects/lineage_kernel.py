"""Kernels that run a board of labelled cells and join the labels of cells that affect each other.

Labels count from 1, and 0 is a dead cell. `parents` is a union-find forest of labels; a tree is a group.
"""

import numpy as np

from game.life.jit import helper, kernel
from game.life.objects.cells import ROW
from game.life.objects.lineage import CONTACTS, GENERATION, Tracks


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


@kernel()
def join_pairs(parents: np.ndarray, firsts: np.ndarray, seconds: np.ndarray) -> None:
    """Put each pair of labels in one group."""
    for index in range(len(firsts)):
        _join(parents, firsts[index], seconds[index])


@kernel()
def flatten(parents: np.ndarray) -> None:
    """Point each label straight at its group's smallest."""
    for label in range(len(parents)):
        parents[label] = parents[parents[label]]


@kernel()
def link(tracks: Tracks, cells: np.ndarray, reach: int, wrap: bool) -> None:
    """Join cells that are at most `reach` rows and columns apart."""
    grid, parents, height, width = tracks.grids[0], tracks.parents, tracks.height, tracks.width
    for cell in cells:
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
            count += 1 - waiting[np.uint64(near_row), np.uint64(near)]
            waiting[np.uint64(near_row), np.uint64(near)] = 1
    return count


@kernel()
def start(tracks: Tracks, cells: np.ndarray) -> None:
    """Queue the first two generations, which have no earlier ones to be compared with."""
    for side in range(2):
        waiting, queue, count = tracks.waiting[side], tracks.queues[side], 0
        for cell in cells:
            count = _wake(waiting, queue, count, cell // ROW, cell % ROW)
        tracks.counts[side] = count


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
def step(tracks: Tracks) -> int:
    """Run one generation, and return the number of cells visited.

    The spare grid holds the generation before last, so only cells near a change since then are visited:
    still lifes and period 2 cost nothing.
    """
    counts, parents, table, contacts = tracks.counts, tracks.parents, tracks.table, tracks.contacts
    side = counts[GENERATION] & 1
    grid, waiting, queue = tracks.grids[side], tracks.waiting[side], tracks.queues[side]
    next_grid, next_waiting, next_queue = (
        tracks.grids[1 - side],
        tracks.waiting[1 - side],
        tracks.queues[1 - side],
    )
    height, width = grid.shape
    square = np.empty(9, np.int32)
    visits, queued = counts[side], counts[1 - side]
    for index in range(visits):
        row, column = np.int64(queue[index] >> 16), np.int64(queue[index] & 0xFFFF)
        waiting[row, column] = 0
        if row >= tracks.height or column >= tracks.width:
            continue
        place = pattern = label = 0
        lowest = ROW
        for near_row in (row - 1 if row else height - 1, row, row + 1 if row + 1 < height else 0):
            for near in (
                column - 1 if column else width - 1,
                column,
                column + 1 if column + 1 < width else 0,
            ):
                found = grid[np.uint64(near_row), np.uint64(near)]
                square[place] = found
                pattern |= (found != 0) << place
                label, lowest = max(label, found), min(lowest, found if found else ROW)
                place += 1
        alive = table[pattern]
        if lowest < label:
            if alive or (tracks.touching_joins and square[4]):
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
    counts[side], counts[1 - side] = 0, queued
    counts[GENERATION] += 1
    return visits


@kernel()
def follow(tracks: Tracks, generations: int, work: int) -> int:
    """Run some generations, or until the work is used up. Returns the work done."""
    spent = 0
    while generations > 0 and spent < work:
        spent += step(tracks)
        generations -= 1
    return spent


@kernel()
def bind(tracks: Tracks, most: int) -> None:
    """Join the groups, if at most `most`, of each contact where one alone would act differently."""
    contacts, parents = tracks.contacts, tracks.parents
    joined = True
    while joined:
        joined, kept = False, 0
        for index in range(tracks.counts[CONTACTS]):
            groups, lives = _weigh(contacts[index], parents, tracks.table)
            if lives and groups <= most:
                _join_square(contacts[index], parents)
                joined = True
            elif groups > 2:
                for place in range(9):
                    contacts[kept, place] = contacts[index, place]
                kept += 1
        tracks.counts[CONTACTS] = kept


@kernel()
def watch(
    tracks: Tracks, generations: int, work: int, cells: np.ndarray, restless: np.ndarray, returned: np.ndarray
) -> int:
    """Like `follow`. When all the first cells of a group are alive again, write the group in `returned`.

    Only groups that hold one of the `restless` labels are looked at. Cell i has the label i + 1.
    """
    parents, spent = tracks.parents, 0
    whole_at = np.zeros(len(parents), np.int32)  # a generation, or minus one at which it was not whole
    while generations > 0 and spent < work:
        spent += step(tracks) + len(restless) // 8
        generations -= 1
        now = tracks.counts[GENERATION]
        grid, whole = tracks.grids[now & 1], 0
        for label in restless:
            group, cell = _root(parents, label), cells[label - 1]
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
