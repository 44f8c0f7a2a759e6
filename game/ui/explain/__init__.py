"""Overlays that explain a board in any shell: labels, the Why? lens and coming changes."""
