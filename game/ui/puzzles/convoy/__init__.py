"""The screen on which a level of Convoy is played."""
