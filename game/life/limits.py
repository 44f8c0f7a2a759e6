"""How big a board may be. Sizes are checked here before anything is allocated."""

from game.common.errors import InputError

MAX_CELLS = 8192 * 8192
MAX_SIDE = 32_768


def check_size(height: int, width: int) -> None:
    """Raise ValueError, in plain words, unless a board of this size is allowed."""
    height, width = int(height), int(width)  # numpy integers would overflow when multiplied
    if 0 < height <= MAX_SIDE and 0 < width <= MAX_SIDE and height * width <= MAX_CELLS:
        return
    size = f"{width:,} × {height:,}"
    if min(height, width) < 1:
        raise InputError(f"a board needs at least one row and one column, not {size}")
    if max(height, width) > MAX_SIDE:
        raise InputError(f"a board of {size} is too large: no side may be over {MAX_SIDE:,} cells")
    raise InputError(f"a board of {size} is too large: the limit is {MAX_CELLS:,} cells (8192 × 8192)")
