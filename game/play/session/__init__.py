"""A game in progress: the only way in which the interface changes a world."""

from game.play.session.changes import BoardState, Change, DeferredBoard, Edited, Ran, Travelled
from game.play.session.history import Timeline
from game.play.session.session import Session

__all__ = ["BoardState", "Change", "DeferredBoard", "Edited", "Ran", "Session", "Timeline", "Travelled"]
