"""Known objects in random phases and orientations, and boards assembled from them."""

import csv
import os
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import game
from game.life.objects.apgcode import decode
from game.life.objects.board_settling import SettleWatcher
from game.life.pattern import crop
from game.resources import ASSETS

BLOCK, BOAT, BEEHIVE, EATER = "xs4_33", "xs5_253", "xs6_696", "xs7_178c"
BLINKER, GLIDER, LWSS, HWSS = "xp2_7", "xq4_153", "xq4_6frc", "xq4_27deee6"
PULSAR, PENTADECATHLON = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "xp15_4r4z4r4"
R_PENTOMINO = "b2o$2o$bo!"

# Named groups of objects that do not affect each other, with what a census makes of them.
GROUPS = {
    "Bi-block": {BLOCK: 2},
    "Block on boat": {BLOCK: 1, BOAT: 1},
    "Bi-boat": {BOAT: 2},
    "Conduit 1": {BLOCK: 1, "xs6_bd": 1},
    "Fleet": {"xs12_g8o653z11": 2},
    "Honey farm": {BEEHIVE: 4},
    "Bakery": {"xs14_g88m952z121": 2},
    "Traffic light": {BLINKER: 4},
    "P5 reflector": {
        BLOCK: 1,
        BOAT: 1,
        "xp5_y8gs2d5icggkczy5o80haarmg2hy38ozxg88ciaq1ep1x330ccw7nuzc87oa32s4s2bkzx12521e871": 1,
    },
}


def bundled_rows():
    return _rows(ASSETS)


def reference_rows():
    """The rows of the reference objects.tsv, which also give each period and shift."""
    if not (folder := os.environ.get("GLIDERBOX_PATTERNS")):
        pytest.skip("GLIDERBOX_PATTERNS does not name a folder of reference patterns")
    return _rows(Path(folder))


def _rows(folder):
    with open(folder / "objects.tsv", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def counts_of(row):
    """What a census should make of a row's object."""
    return Counter(GROUPS.get(row["name"], {row["apgcode"]: 1}))


def period_of(code):
    return 1 if code.startswith("xs") else int(code[2 : code.index("_")])


def cells_of(text):
    """The cells of an apgcode or of some RLE."""
    return game.parse(text).cells if text.endswith("!") else decode(text)


def in_phase(cells, generation, rule="B3/S23"):
    return crop(game.evolve(np.pad(cells, 40), generation, rule))[0]


def turned(cells, orientation):
    return np.rot90(cells.T if orientation & 4 else cells, orientation % 4)


def at_random(code, random):
    """The object in a random phase and orientation."""
    return turned(in_phase(decode(code), int(random.integers(period_of(code)))), random.integers(8))


def board_of(height, width, *placed):
    """A board with each (cells, top, left) on it; what passes an edge comes in at the other."""
    board = np.zeros((height, width), np.uint8)
    for cells, top, left in placed:
        rows, columns = np.nonzero(cells_of(cells) if isinstance(cells, str) else cells)
        board[(rows + top) % height, (columns + left) % width] = 1
    return board


def assemble(rows, side, tries, gap, random):
    """A board of random objects whose boxes, over all phases, are `gap` cells apart; and its true census."""
    board, taken, counts = np.zeros((side, side), np.uint8), np.zeros((side, side), bool), Counter()
    for row in random.choice(rows, tries):
        phases = [np.pad(at_random(row["apgcode"], random), 24)]
        for _ in range(period_of(row["apgcode"])):
            phases.append(game.evolve(phases[-1], 1))
        envelope, top, left = crop(np.any(phases, axis=0))
        height, width = envelope.shape
        y, x = random.integers(side - height), random.integers(side - width)
        if not taken[max(y - gap, 0) : y + height + gap, max(x - gap, 0) : x + width + gap].any():
            board[y : y + height, x : x + width] = phases[0][top : top + height, left : left + width]
            taken[y : y + height, x : x + width] = True
            counts += counts_of(row)
    return board, counts


def glider_shuttle(extra):
    """A glider that bounces between two pentadecathlons, with period 60 + 120 * extra."""
    far = 15 * extra
    wall = "2bo4bo$2ob4ob2o$2bo4bo!"
    return board_of(7 + far, 35 + far, (wall, 0, 0), ("b2o$2o$2bo!", 1, 16), (wall, 4 + far, 25 + far))


def forecast(world, horizon):
    """What a watcher learns by looking that far ahead of a board that stands still."""
    watcher = SettleWatcher(horizon)
    while not watcher.caught_up:
        watcher.observe(world)
    return watcher.settling
