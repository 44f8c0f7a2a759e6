"""The decorator for every numba kernel. It imports numba, so only kernel modules import it."""

import hashlib
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
from numba import njit
from numba.core.caching import FunctionCache

from game.life.compiling.loading import NotCached, may_compile


def _stamp(module_name: str) -> str:
    """A digest of all that a module's kernels compile in. numba itself watches only the kernel's own file.

    That is the module's source and its constants, and the same of each module whose compiled code it calls.
    """
    digest, names = hashlib.sha256(), [module_name]
    for name in names:
        module = sys.modules[name]
        digest.update(Path(module.__file__ or "").read_bytes())
        for key, value in vars(module).items():
            if key.startswith("__"):
                continue
            if isinstance(value, np.ndarray):
                digest.update(value.tobytes())
            elif isinstance(value, int | float | str | tuple | np.generic):
                digest.update(repr(value).encode())
            home = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
            if str(home).startswith("game.") and home not in (*names, __name__):
                names.append(home)
    return digest.hexdigest()


class _ForgivingCache(FunctionCache):
    """numba's disk cache, for which a damaged file or a full disk costs a compile and nothing more."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file._source_stamp = _stamp(function.__module__)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            compiled = super().load_overload(sig, target_context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            compiled = None
        if compiled is None and not may_compile():
            raise NotCached
        return compiled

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
