"""Every change to a world, as plain data that can be logged and replayed."""

from game.play.session.moves.base import Compound, Move
from game.play.session.moves.board import Advance, Enclose, Feed, Load, Resize, SetEdges, SetRule
from game.play.session.moves.edits import Fill, Paint, Randomise, Refill, Stamp

__all__ = [
    "Advance",
    "Compound",
    "Enclose",
    "Feed",
    "Fill",
    "Load",
    "Move",
    "Paint",
    "Randomise",
    "Refill",
    "Resize",
    "SetEdges",
    "SetRule",
    "Stamp",
]
