"""Reading the clipboard, with the errors that SDL gives under Wayland."""

from unittest.mock import Mock

import pygame
import pytest

from game.ui.system import clipboard

SLOW = pygame.error("Pipe timeout")


@pytest.mark.parametrize("answers, text", [([SLOW, SLOW, "3o!"], "3o!"), ([pygame.error("")], "")])
def test_a_slow_owner_is_asked_again_and_an_empty_offer_is_no_text(monkeypatch, answers, text):
    monkeypatch.setattr(pygame.scrap, "get_text", Mock(side_effect=answers))
    assert clipboard.read() == text


def test_an_owner_that_never_answers_is_given_up(monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", Mock(side_effect=SLOW))
    with pytest.raises(clipboard.ClipboardError, match="Pipe timeout"):
        clipboard.read()
