"""Convoy, the puzzle of shooting down spaceships with gliders: everything but its window."""
