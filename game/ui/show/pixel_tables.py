"""The tables that tell the painter's loops, for each row and column of pixels, what to draw there."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from game.common.hexagons import ROW_PITCH

SMALLEST_BUTTON = 3.0  # pixels
_GLOW_REACH = 3  # cells beyond the screen that can light it
_GAP = 0.09  # of a cell
_CORNER = 0.27

Table = NDArray[np.int32]


def axis_table(pixels: int, centre: float, cell_size: float) -> tuple[range, NDArray[np.int32]]:
    """The cells along one side of the screen, and four rows that say how to draw each pixel.

    The rows are: its cell; its half of the button's coverage, in 256ths; the cell whose centre comes
    before it; and how far it is towards the next centre, in 256ths.
    """
    # Cells that are smaller than a pixel are sampled.
    stride = math.ceil(1 / cell_size)
    size = cell_size * stride
    along = centre / stride + (np.arange(pixels) + 0.5 - pixels / 2) / size
    first = math.floor(along[0]) - _GLOW_REACH
    along -= first
    cells, before = np.floor(along), np.floor(along - 0.5)
    cover = np.full(pixels, 256.0)
    if size >= SMALLEST_BUTTON:
        # Near a rounded edge, the depth inside it is about (r² - x² - y²) / 2r: a sum of x's part and y's.
        half = (size - max(1.0, _GAP * size)) / 2
        radius = max(1.0, _CORNER * size)
        past = np.maximum(np.abs(along - cells - 0.5) * size - (half - radius), 0)
        cover = 256 * ((radius**2 / 2 - past**2) / (2 * radius) + 0.25)
    table = np.array([cells, cover, before, 256 * (along - 0.5 - before)], np.int32)
    return range(first * stride, (first + int(cells[-1]) + _GLOW_REACH + 1) * stride, stride), table


def hexagon_tables(across: Table, down: Table, first_row: int, size: float) -> Iterator[tuple[Table, Table]]:
    """From the tables of a grid, those of its even rows as hexagons, and then those of its odd rows.

    Even rows lie a quarter of a cell to the right of the grid, and odd rows as far to the left. Across, the
    rows of a table are: a pixel's cell; its depth inside the upright sides; and that inside the sloping ones.
    Down, they are its cell, and how much of the last depth is lost there. Depths are in 256ths of a pixel.
    """
    x, y = (table[2] + table[3] / 256 for table in (across, down))
    half = (size - max(1.0, _GAP * size)) / 2 + 0.5
    for odd in (0, 1):
        along = x + (0.25 if odd else -0.25)
        columns = np.round(along)
        aside = np.abs(along - columns) * size
        parity = (odd - first_row) % 2
        rows = 2 * np.round((y - parity) / 2) + parity
        lost = np.abs(y - rows) * size * ROW_PITCH**2
        sides, slopes = np.minimum(256 * (half - aside), 257), 256 * (half - aside / 2)
        yield np.array([columns, sides, slopes], np.int32), np.array([rows, 256 * lost], np.int32)
