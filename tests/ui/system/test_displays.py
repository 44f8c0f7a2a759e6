"""A saved window is fitted to today's displays."""

import pytest
from pygame import Rect

from game.play.storage.folders import Folders
from game.ui.system.displays import fitted

MAIN = Rect(0, 0, 1920, 1080)
LEFT, ABOVE, APART = Rect(-1280, 200, 1280, 720), Rect(0, -1440, 2560, 1440), Rect(3000, 0, 1024, 768)


@pytest.mark.parametrize(
    ("window", "displays"),
    [
        ((100, 100, 800, 600), [MAIN]),
        ((0, 24, 1920, 1056), [MAIN, MAIN]),
        ((-1200, 250, 800, 600), [MAIN, LEFT]),
        ((-400, 250, 800, 600), [MAIN, LEFT]),
        ((100, -1400, 2400, 1300), [MAIN, ABOVE]),
    ],
)
def test_a_window_that_all_shows_stays_as_it_is(window, displays):
    assert fitted(window[2:], window[:2], displays) == window


@pytest.mark.parametrize(
    ("window", "displays", "wanted"),
    [
        ((50, 50, 5000, 4000), [MAIN], (8, 32, 1904, 1016)),
        ((1500, 900, 800, 600), [MAIN], (1112, 448, 800, 600)),
        ((100, 0, 800, 600), [MAIN], (100, 32, 800, 600)),
        ((-1200, 250, 800, 600), [MAIN], (560, 240, 800, 600)),
        ((-1200, 100, 1400, 900), [MAIN, LEFT], (-1272, 232, 1264, 656)),
        ((2000, 100, 800, 600), [MAIN, APART], (560, 240, 800, 600)),
        ((1800, 100, 2000, 600), [MAIN, APART], (3008, 100, 1008, 600)),
    ],
)
def test_any_other_is_brought_onto_one_display(window, displays, wanted):
    assert fitted(window[2:], window[:2], displays) == wanted


def test_a_size_without_a_position_goes_on_the_main_display():
    assert fitted((9000, 600), None, [APART, MAIN]) == (3008, 84, 1008, 600)


def test_a_huge_saved_window_opens_within_a_real_display(x11):
    config = Folders.for_user().config
    config.mkdir(parents=True, exist_ok=True)
    (config / "profile.toml").write_text(
        "version = 1\nwindow_size = [5000, 4000]\nwindow_position = [900, 700]\n"
    )
    assert x11.launch().geometry == (8, 32, 1424, 836)
