"""A Surface's pixels in the form that kernels take."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pygame
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

_MASKS = (0xFF0000, 0x00FF00, 0x0000FF)


def canvas(size: tuple[int, int]) -> pygame.Surface:
    """An opaque Surface that the kernels can work on without a copy."""
    return pygame.Surface(size, 0, 32, (*_MASKS, 0))


@contextmanager
def packed_pixels(surface: pygame.Surface) -> Iterator[tuple[NDArray[np.uint32], int]]:
    """The pixels as one run of 0xRRGGBB words, and the words from one row to the next.

    A flat array lets the kernels be vectorised even for a subsurface. Other pixel formats go through a
    copy. The Surface stays locked while the array exists, so do not keep it.
    """
    direct = surface.get_bytesize() == 4 and surface.get_masks()[:3] == _MASKS
    target = surface if direct else canvas(surface.size)
    if not direct:
        target.blit(surface)
    view = pygame.surfarray.pixels2d(target)
    pitch = target.get_pitch() // 4
    yield as_strided(view, ((target.height - 1) * pitch + target.width,), (4,)), pitch
    if not direct:
        # The caller's name for the array may still hold the lock, and a locked Surface cannot be blitted.
        surface.blit(target.copy())
