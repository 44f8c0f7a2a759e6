"""The slider, whose value and dragging are pygame_gui's."""

import pygame
import pytest

from game.ui.toolkit.slider import Slider


@pytest.fixture
def shares(player):
    """What a slider with 200 pixels of travel, from x = 210, has set."""
    shares = [0.5]
    Slider(player.gui.top, lambda: shares[-1], shares.append, label="Share").at(
        pygame.Rect(200, 200, 220, 24)
    )
    return shares


def test_the_knob_comes_to_a_press_and_follows_a_drag_anywhere(player, shares):
    player.drag((260, 210), (360, 600), (1200, 5), (0, 790), (212, 210))
    player.move((300, 210))
    assert shares[1:] == [0.25, 0.75, 1, 0, 0.01]


def test_a_drag_ends_when_the_window_loses_the_focus(player, shares):
    player.down((260, 210))
    player.send(pygame.WINDOWFOCUSLOST)
    player.move((360, 210))
    assert shares[-1] == player.control("Share").share == 0.25


def test_keys_and_the_wheel_start_from_the_models_value_and_stay_in_range(player, shares):
    player.click("Share")
    shares[:] = [0.9]
    player.wheel(1)
    player.press("PgUp", "Left", "Home")
    assert shares[1:] == pytest.approx([0.95, 1, 0.95, 0])
