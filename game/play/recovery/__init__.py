"""Saving the boards without being asked, so that neither Exit nor a crash loses them."""

from game.play.recovery.archive import RecentBoard
from game.play.recovery.boardfile import SavedTable
from game.play.recovery.recovery import Recovery

__all__ = ["RecentBoard", "Recovery", "SavedTable"]
