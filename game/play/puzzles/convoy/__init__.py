"""Convoy, the puzzle of shooting down spaceships with gliders."""
