"""Spotting objects on a running board, following them, and remembering which have been found."""
