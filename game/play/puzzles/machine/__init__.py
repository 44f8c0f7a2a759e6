"""Machines: parts are placed on glider lanes, so that every target is fed and nothing is damaged."""
