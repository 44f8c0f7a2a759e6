"""Machines in the window."""
