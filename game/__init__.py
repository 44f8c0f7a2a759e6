"""Gliderbox: Conway's Game of Life and its relatives on a bounded board or an endless plane."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from game.formats import parse
    from game.formats.opening import LoadablePlane as Plane
    from game.life.board.evolve import evolve
    from game.life.pattern import Pattern, PatternError
    from game.life.world import World
    from game.scripting.files import load, save
    from game.scripting.objects import census, identify

__version__ = "1.0.0"
__all__ = [
    "Pattern",
    "PatternError",
    "Plane",
    "World",
    "census",
    "evolve",
    "identify",
    "load",
    "parse",
    "save",
]

_MODULES = {
    "formats": "parse",
    "life.board.evolve": "evolve",
    "life.pattern": "Pattern PatternError",
    "life.world": "World",
    "scripting.files": "load save",
    "scripting.objects": "census identify",
}


def __getattr__(name: str) -> Any:
    """Import each public name on first use, so that `gliderbox --help` answers at once."""
    if name == "Plane":
        return import_module("game.formats.opening").LoadablePlane
    for module, names in _MODULES.items():
        if name in names.split():
            return getattr(import_module(f"game.{module}"), name)
    raise AttributeError(f"module 'game' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
