"""Setting out library patterns on the desktop, and reading what it says about them."""

import numpy as np

from game.life.world import World
from game.play import library
from game.ui.desktop.explain.spotting import Spotting
from tests.support.objects import board_of


def world_with(*placed, size=(44, 64), rule="B3/S23", wrap=False):
    """A World with each (library key or cells, top, left) on it."""
    cells = [
        (library.find(what).cells if isinstance(what, str) else np.array(what), *at) for what, *at in placed
    ]
    return World(board_of(*size, *cells), rule, wrap)


def load(player, *placed, **options):
    """Start a game with those patterns; or from a World, if that is all that is given."""
    whole = len(placed) == 1 and isinstance(placed[0], World)
    player.context.replace_board(placed[0] if whole else world_with(*placed, **options), "Open")
    player.frames(2)


def feature(player, kind):
    return next(each for each in player.desktop.features if isinstance(each, kind))


def shown_labels(player):
    return feature(player, Spotting).labels.showing


def names(player):
    """What the labels on the board say."""
    return sorted(label.words for label in shown_labels(player))


def status(player):
    """What the features add to the status line."""
    return [line for each in player.desktop.features if (line := each.status())]
