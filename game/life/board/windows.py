"""Reading and placing rectangles that may reach beyond a board's array."""

from collections.abc import Callable

import numpy as np

from game.common.geometry import Area
from game.life.compiling.loading import KernelSet

POOL_KERNELS = KernelSet("game.life.board.pool_kernel")


def read_window(
    read: Callable[[tuple[slice, slice]], np.ndarray], extent: Area, area: Area, tiled: bool = False
) -> np.ndarray:
    """The values of an area, where `read` gives those of a part of the extent. It copies none inside."""
    if area & extent == area and area.cell_count:
        return read(area.slices)
    lap = Area(*area.corner, min(area.height, extent.height), min(area.width, extent.width))
    first = lap if tiled else area
    values = np.zeros(first.shape, read(Area(0, 0, 1, 1).slices).dtype)
    for copy in copies(first, extent, tiled):
        if (shared := copy & extent).cell_count:
            values[shared.slices_in(copy)] = read(shared.slices)
    if first != area and area.cell_count:
        return np.pad(values, ((0, area.height - lap.height), (0, area.width - lap.width)), "wrap")
    return values.reshape(area.shape)


def copies(area: Area, extent: Area, tiled: bool) -> list[Area]:
    """The area, or else those of its copies round a torus that can meet the extent, cut to one lap."""
    if not tiled:
        return [area]
    height, width = extent.shape
    first = Area(area.top % height, area.left % width, min(area.height, height), min(area.width, width))
    return [first.moved(-down, -across) for down in (0, height) for across in (0, width)]


def pooled(cells: np.ndarray, block: int) -> np.ndarray:
    """A new array of the highest state in each square of `block` × `block`, so that no lone cell is lost."""
    rows = cells[::block].copy()
    for offset in range(1, min(block, len(cells))):
        part = cells[offset::block]
        np.maximum(rows[: len(part)], part, out=rows[: len(part)])
    # Whole shifted rows are many times quicker to combine than every n-th column.
    covered = 1
    while covered < block:
        shift = min(covered, block - covered)
        rows[:, :-shift] = np.maximum(rows[:, :-shift], rows[:, shift:])
        covered += shift
    return np.ascontiguousarray(rows[:, ::block])


def pooled_window(cells: np.ndarray, area: Area, block: int) -> np.ndarray:
    """`pooled` for any area, of which only the squares that meet the array are worked out."""
    extent = Area(0, 0, *cells.shape)
    result = np.zeros([-(-side // block) for side in area.shape], np.uint8)
    if not (shared := area & extent).cell_count:
        return result
    (row, above), (column, before) = (
        divmod(a - b, block) for a, b in zip(shared.corner, area.corner, strict=True)
    )
    if not above and not before and block <= shared.width and (kernels := POOL_KERNELS.choose()):
        part = np.empty([-(-side // block) for side in shared.shape], np.uint8)
        kernels.pool(part, cells, *shared, block)
    else:
        part = cells[shared.slices]
        for axis, skipped in enumerate((above, before)):
            starts = [0, *range(block - skipped, part.shape[axis], block)]
            part = np.maximum.reduceat(part, starts, axis)
    result[row : row + part.shape[0], column : column + part.shape[1]] = part
    return result
