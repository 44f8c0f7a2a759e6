"""The layout of hexagonal cells in whole pixels, for hexagons that are `size` pixels wide.

They stand on a point, and each row lies half a cell to the left of the one above. So a cell touches all the
squares round it in the array but those to the north-east and south-west, as in Golly.
"""

from typing import Any

# Narrower cells are bricks, as high as they are wide.
SMALLEST_HEXAGON = 4
ROW_PITCH = 0.866  # in widths of a hexagon


def row_height(size: int) -> int:
    """The pixels from one row to the next."""
    return round(size * ROW_PITCH) if size >= SMALLEST_HEXAGON else size


def point_height(size: int) -> int:
    """How far a hexagon's points reach into the rows above and below."""
    return -(-row_height(size) // 6) if size >= SMALLEST_HEXAGON else 0


def row_shift(row: Any, size: int) -> Any:
    """How many pixels to the left of row 0 a row lies."""
    return row * size // 2


def hexagon_at(x: Any, y: Any, size: int) -> tuple[Any, Any]:
    """The row and column whose middle is nearest to a pixel, or to each of an array of them."""
    down = row_height(size)
    # All lengths are doubled, to reach the middles of pixels and cells without a float.
    upper, below = divmod(2 * y + 1 - down, 2 * down)
    (first, beside), (second, aside) = (divmod(x + row_shift(row, size), size) for row in (upper, upper + 1))
    lower = (2 * aside + 1 - size) ** 2 + (2 * down - below) ** 2 < (2 * beside + 1 - size) ** 2 + below**2
    return upper + lower, first + (second - first) * lower
