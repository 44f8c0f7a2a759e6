"""The bars and panels around the desktop's board."""
