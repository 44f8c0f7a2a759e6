"""Small patterns to compare with what a reader or a writer gives."""

import io
import zipfile

import numpy as np

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
GLIDER_RLE = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
GLIDER_PAIRS = "2 4\n3 5\n4 3\n4 4\n4 5\n"

# The same glider in every format that is read.
GLIDER_TEXTS = {
    "pairs": GLIDER_PAIRS,
    "rle": "#N Glider\n#C It flies.\n" + GLIDER_RLE,
    "cells": "!Name: Glider\n.O.\n..O\nOOO\n",
    "life105": "#Life 1.05\n#D It flies.\n#N\n#P -1 -1\n.*\n..*\n***\n",
    "life106": "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "macrocell": "[M2] (golly 2.0)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "mcell": "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#BOARD 20x20\n#WRAP 1\n#L .A$..A$\n#L 3A\n",
    "apgcode": "xq4_456\n",
}


def places(cells):
    """The (row, column) of each non-dead cell."""
    return [tuple(place) for place in np.argwhere(cells).tolist()]


def pairs_of(pattern):
    """The pairs, counted from 1, that a pattern with an origin stands for."""
    top, left = pattern.origin
    return [(top + row + 1, left + column + 1) for row, column in places(pattern.cells)]


def zipped(members, method=zipfile.ZIP_DEFLATED):
    """The bytes of a zip file that holds these contents, by name."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()
