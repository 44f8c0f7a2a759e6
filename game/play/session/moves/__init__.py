"""Every change to a world, as plain data that can be logged and replayed."""

from game.play.session.moves.base import Compound, Move
from game.play.session.moves.board import Advance, Feed, Load, Resize, SetEdges, SetRule
from game.play.session.moves.edits import Fill, Paint, Randomise, Stamp

__all__ = [
    "Advance",
    "Compound",
    "Feed",
    "Fill",
    "Load",
    "Move",
    "Paint",
    "Randomise",
    "Resize",
    "SetEdges",
    "SetRule",
    "Stamp",
]
