"""Reading and placing rectangles that may reach beyond a board's array."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from game.common.geometry import Area
from game.life.compiling.loading import KernelSet
from game.life.surface import Surface

POOL_KERNELS = KernelSet("game.life.board.pool_kernel")
_LARGEST_KERNEL_BLOCK = 255  # a column of a square is counted in a byte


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


def surface_window(cells: np.ndarray, surface: Surface, area: Area) -> np.ndarray:
    """The states of an area, with the cells that a surface puts beyond the edges."""
    places = np.ogrid[area.slices]
    rows, columns, found = surface.locate(places[0], places[1], cells.shape)
    return cells[rows, columns] * found


def copies(area: Area, extent: Area, tiled: bool) -> list[Area]:
    """The area, or else those of its copies round a torus that can meet the extent, cut to one lap."""
    if not tiled:
        return [area]
    height, width = extent.shape
    first = Area(area.top % height, area.left % width, min(area.height, height), min(area.width, width))
    return [first.moved(-down, -across) for down in (0, height) for across in (0, width)]


def pooled(cells: np.ndarray, block: int) -> np.ndarray:
    """A new array of the highest state in each square of `block` × `block`, so that no lone cell is lost."""
    block = min(block, max(1, *cells.shape))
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
    """The highest state in each square of any area. Only the squares that meet the array are worked out."""
    return _shrunk_window(cells, area, block, by_density=False)


def density_window(cells: np.ndarray, area: Area, block: int) -> np.ndarray:
    """For each square of any area, ceil(255 × √share) for the share of its cells that are not dead."""
    return _shrunk_window(cells, area, block, by_density=True)


def _shrunk_window(cells: np.ndarray, area: Area, block: int, by_density: bool) -> np.ndarray:
    extent = Area(0, 0, *cells.shape)
    result = np.zeros([-(-side // block) for side in area.shape], np.uint8)
    if not (shared := area & extent).cell_count:
        return result
    (row, above), (column, before) = (
        divmod(a - b, block) for a, b in zip(shared.corner, area.corner, strict=True)
    )
    small = block <= min(shared.width, _LARGEST_KERNEL_BLOCK)
    if not above and not before and small and (kernels := POOL_KERNELS.choose()):
        part = np.empty([-(-side // block) for side in shared.shape], np.uint8)
        if by_density:
            kernels.count(part, cells, _density_table(block), *shared, block)
        else:
            kernels.pool(part, cells, *shared, block)
    else:
        part = cells[shared.slices] != 0 if by_density else cells[shared.slices]
        for axis, skipped in enumerate((above, before)):
            starts = [0, *range(block - skipped, part.shape[axis], block)]
            part = _summed(part, starts, axis) if by_density else np.maximum.reduceat(part, starts, axis)
        part = _density(part, block) if by_density else part
    result[row : row + part.shape[0], column : column + part.shape[1]] = part
    return result


def _summed(values: np.ndarray, starts: list[int], axis: int) -> np.ndarray:
    """`np.add.reduceat`, which would first copy the whole array in a wider type."""
    return np.stack([part.sum(axis, np.int32) for part in np.split(values, starts[1:], axis)], axis)


def _density(counts: np.ndarray, block: int) -> np.ndarray:
    return np.maximum(np.ceil(np.sqrt(counts) * (255 / block)), counts > 0).clip(0, 255).astype(np.uint8)


@lru_cache(maxsize=4)
def _density_table(block: int) -> np.ndarray:
    return _density(np.arange(block * block + 1), block)
