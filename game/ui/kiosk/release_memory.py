"""Giving back the memory that a visit has used."""

import ctypes
import gc
import platform

from game.ui.toolkit import text


def release_memory() -> None:
    """Call this between visitors. It takes about as long as a few frames."""
    text.render.cache_clear()
    # Controls form cycles, which Python would keep for hours, blind to the size of their pictures.
    gc.collect()
    if platform.libc_ver()[0] == "glibc":
        # Otherwise the holes that they leave in the heap stay with the process.
        ctypes.CDLL(None).malloc_trim(0)
