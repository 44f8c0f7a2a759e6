"""Pictures of a Pattern, a World or a Plane, as Python and the command line save and show them."""

import os

import numpy as np

from game.common.progress import Report
from game.formats.images import export_gif, export_png, small_png
from game.formats.opening import open_universe
from game.formats.palette import Palette
from game.life.arguments import as_count
from game.life.limits import fits_a_board
from game.life.pattern import Pattern
from game.life.universe import Universe
from game.life.world import World

_SECONDS_PER_FRAME = 0.08
_MARGIN = 2


def save_picture(
    source: Universe | Pattern,
    path: str | os.PathLike[str],
    palette: Palette,
    generations: int,
    cell_size: int | None,
    report: Report,
) -> None:
    """Save a PNG, or for `.gif` a run of that many generations."""
    cell_size = None if cell_size is None else as_count(cell_size, "cell_size")
    if os.fspath(path).lower().endswith(".png"):
        export_png(_still(source), path, palette, cell_size, progress=report)
    else:
        generations = as_count(generations, "generations")
        export_gif(
            _runnable(source), path, palette, generations, _SECONDS_PER_FRAME, cell_size, progress=report
        )


def png_of(source: Universe | Pattern) -> bytes:
    """A PNG that fits a page, however large the source is."""
    return small_png(_still(source), Palette())


def _still(source: Universe | Pattern) -> Universe:
    """The source to draw: a pattern that has no board gets a narrow rim, if a board can hold that."""
    if not isinstance(source, Pattern) or source.board or source.plane:
        return _runnable(source)
    height, width = (side + 2 * _MARGIN for side in source.cells.shape)
    fits = fits_a_board(height, width)
    return World(np.pad(source.cells, _MARGIN * fits), source.rule)


def _runnable(source: Universe | Pattern) -> Universe:
    return open_universe(source) if isinstance(source, Pattern) else source
