"""The screens of Convoy, the puzzle game."""
