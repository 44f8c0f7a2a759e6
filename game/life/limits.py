"""How big a board may be. Sizes are checked here before anything is allocated."""

from game.common.errors import InputError
from game.common.language import joined, numeral, tr

MAX_CELLS = 8192 * 8192
MAX_SIDE = 32_768


def fits_a_board(height: int, width: int) -> bool:
    """Whether the largest boards have room for so many rows and columns."""
    return max(height, width) <= MAX_SIDE and height * width <= MAX_CELLS


def check_size(height: int, width: int) -> None:
    """Raise InputError, in plain words, unless a board of this size is allowed."""
    height, width = int(height), int(width)  # numpy integers would overflow when multiplied
    if min(height, width) > 0 and fits_a_board(height, width):
        return
    size = joined(" × ", map(numeral, (width, height)))
    if min(height, width) < 1:
        raise InputError(tr("a board needs at least one row and one column, not {size}", size=size))
    if max(height, width) > MAX_SIDE:
        raise InputError(
            tr("a board of {size} is too large: no side may be over {side:,} cells", size=size, side=MAX_SIDE)
        )
    raise InputError(
        tr(
            "a board of {size} is too large: the limit is {limit:,} cells (8192 × 8192)",
            size=size,
            limit=MAX_CELLS,
        )
    )
