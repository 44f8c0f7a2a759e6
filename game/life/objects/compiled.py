"""The objects' kernels as machine code. Importing this module compiles them all, or reads them from disk."""

from collections.abc import Callable
from types import FunctionType
from typing import Any

from numba import typeof

from game.life.compiling import jit
from game.life.objects.portable import RECIPES


def _compile_all() -> dict[Callable[..., Any], Any]:
    """Compile a copy of each marked function, in whose globals the marked functions are compiled too."""
    compiled: dict[Callable[..., Any], Any] = {}
    for plain, (source, examples, is_helper) in RECIPES.items():
        names = {
            name: compiled.get(value, value) if callable(value) else value
            for name, value in source.__globals__.items()
        }
        mark = jit.helper if is_helper else jit.kernel(tuple(map(typeof, examples)) or None)
        compiled[plain] = mark(FunctionType(source.__code__, names))
    return compiled


COMPILED = _compile_all()
"""The compiled form of each marked function."""
