"""Shells: each owns the window while it is on top, with its own panels and commands."""
