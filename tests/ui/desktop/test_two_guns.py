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
    """The headless player is a twin of the same size, which tells where things are and what to wait for."""
    window = x11.launch("--size", "64x44", cwd=tmp_path)
    columns, rows = np.array([player.at(*cell) for cell in np.ndindex(44, 64)]).T

    def shows_the_same(rows=rows, columns=columns):
        wanted = player.screen()[rows, columns].astype(int)
        eventually(lambda: abs(window.pixels()[rows, columns] - wanted).max() < 12, "the same picture")

    def press(*keys):
        for key in keys:
            window.press(key.lower().replace("right", "Right"))
            player.press(key)
            player.frames()
            shows_the_same()

    def click(*places):
        for place in places:
            window.click(place)
            player.drag(place)

    def saved(name):
        window.press("ctrl+shift+s")
        window.type(f"{name}\n")
        eventually(lambda: name in window.title, "the save")
        return tmp_path / name

    press("L")
    tab = player.control("Patterns").rect
    click(tab.center)
    shows_the_same(tab.centery, tab.left + 3)
    x, y = first_pattern(player)
    first_row = np.full(160, y), np.arange(x - 80, x + 80)
    shows_the_same(*first_row)  # The library is read in the background.
    click(player.along("Search"))
    window.type("gosper glider gun")
    player.type("gosper glider gun")
    shows_the_same(*first_row)
    click(first_pattern(player), player.at(9, 20))
    window.move(player.at(35, 42))
    player.move(player.at(35, 42))
    press("X", "Y", "A", "A", "A", "Shift+A")
    click(player.at(35, 42))
    press("S")
    window.drag(player.at(28, 20), player.at(42, 61))
    player.drag_cells((28, 20), (42, 61))
    press("Ctrl+Right", "Ctrl+Right")
    assert not annihilate(saved("early.rle"))
    press("A")
    assert annihilate(saved("timed.rle"))
