"""Life on a rectangle of the plane that is held as one Python integer, and so needs no compiler."""

from collections.abc import Iterable

import numpy as np

from game.common.geometry import Area, Cell
from game.play.puzzles.integer_life import as_integer, first_place, next_generation
from game.play.puzzles.shapes import CellSet


class BitGrid:
    """The numbering of an area's cells as bits. It is exact for as long as its outermost cells stay dead."""

    def __init__(self, area: Area) -> None:
        self.area = area

    def pack(self, cells: Iterable[Cell]) -> int:
        """The board with these cells alive, apart from any outside the area."""
        places = np.array(list(cells), np.int64).reshape(-1, 2) - self.area.corner
        places = places[((places >= 0) & (places < self.area.shape)).all(axis=1)]
        array = np.zeros(self.area.shape, np.uint8)
        array[places[:, 0], places[:, 1]] = 1
        return as_integer(np.packbits(array, bitorder="little"))

    def step(self, board: int, generations: int = 1) -> int:
        """A later generation."""
        for _ in range(generations):
            board = next_generation(board, self.area.width)
        return board

    def array(self, board: int) -> np.ndarray:
        """A board as ones and zeros."""
        count = self.area.height * self.area.width
        data = board.to_bytes(max(count, board.bit_length()) // 8 + 1, "little")
        return np.unpackbits(np.frombuffer(data, np.uint8), count=count, bitorder="little").reshape(
            self.area.shape
        )

    def cells(self, board: int) -> CellSet:
        """A board's live cells."""
        live = np.argwhere(self.array(board)) + self.area.corner
        return frozenset((row, column) for row, column in live.tolist())

    def first_cell(self, board: int) -> Cell:
        """The first live cell, in reading order."""
        row, column = divmod(first_place(board), self.area.width)
        return self.area.top + row, self.area.left + column
