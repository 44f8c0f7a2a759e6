"""The decorator for every numba kernel. It imports numba, so only kernel modules import it."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba import njit
from numba.core.caching import FunctionCache


class _ForgivingCache(FunctionCache):
    """numba's disk cache, for which a damaged file or a full disk costs a compile and nothing more."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        # numba watches only the kernel's own file, but what that imports is compiled in as well.
        homes = {str(getattr(value, "__module__", "")) for value in function.__globals__.values()}
        homes.discard(function.__module__)
        imported = [sys.modules[home].__file__ or "" for home in sorted(homes) if home.startswith("game.")]
        files = [os.stat(path) for path in (function.__code__.co_filename, *imported)]
        self._cache_file._source_stamp = [(file.st_mtime, file.st_size) for file in files]

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):
            super().save_overload(sig, data)


def kernel(signature: Any = None, **options: Any) -> Callable[[Callable[..., Any]], Any]:
    """Compile a function to machine code that releases the GIL and is cached on disk where possible.

    With a signature (or a list of them) it is compiled at once, for those types only; without, when first
    called. Other options go to `numba.njit`.
    """

    def compile_function(function: Callable[..., Any]) -> Any:
        compiled = njit(nogil=True, **options)(function)
        if compiled is function:  # NUMBA_DISABLE_JIT is set
            return function
        with suppress(RuntimeError, OSError):  # no folder is writable
            compiled._cache = _ForgivingCache(function)
        if signature is not None:
            for types in signature if isinstance(signature, list) else [signature]:
                compiled.compile(types)
            compiled.disable_compile()
        return compiled

    return compile_function


def helper(function: Callable[..., Any]) -> Any:
    """Compile a function that only kernels call, and that allocates nothing, into each kernel that does."""
    return njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, _nrt=False)(function)
