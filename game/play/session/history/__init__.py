"""The log of moves behind undo, redo, step back, the timeline and Reset.

A point in history is a whole number. Each edit moves it on by one, and so does each generation. To reach
a point, restore the checkpoint before it and replay the moves in between.
"""

from game.play.session.history.history import DEFAULT_BUDGET, History
from game.play.session.history.timeline import Timeline

__all__ = ["DEFAULT_BUDGET", "History", "Timeline"]
