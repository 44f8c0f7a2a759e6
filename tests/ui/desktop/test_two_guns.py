"""A real construction in a real window."""

import numpy as np

import game
from tests.support.desktop_session import eventually
from tests.ui.desktop.test_templates import first_pattern


def annihilate(path):
    """Whether, with no edges, the pattern comes to repeat with the period of its guns."""
    start = game.Plane(game.load(path).cells)
    early, late = start.advance(600), start.advance(630)
    same = early.bounds == late.bounds and np.array_equal(
        early.window(*early.bounds), late.window(*late.bounds)
    )
    return same and early.population > start.population


def test_two_guns_whose_streams_annihilate(x11, player, tmp_path):
    """The headless player is a twin of the same size, which tells where things are."""
    window = x11.launch("--size", "64x44", cwd=tmp_path)

    def saved(name):
        window.press("ctrl+shift+s")
        window.type(f"{name}\n")
        eventually(lambda: name in window.title, "the save")
        return tmp_path / name

    for label in ("Patterns", "Search"):
        window.click(player.along(label))
        player.click(label)
    window.type("gosper glider gun")
    window.click(first_pattern(player), player.at(9, 20))
    window.press("x", "y", "a", "a", "a", "shift+a")
    window.click(player.at(35, 42))
    window.press("s")
    window.drag(player.at(28, 20), player.at(42, 61))
    window.press("ctrl+Right", "ctrl+Right")
    assert not annihilate(saved("mistimed.rle"))
    window.press("a")
    assert annihilate(saved("timed.rle"))
