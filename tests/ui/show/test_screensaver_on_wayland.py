"""The screensaver under Wayland, with the events in the order in which weston sends them."""

import pygame

from game.ui.show.shell import ScreensaverShell


def test_learning_where_the_pointer_is_does_not_end_it_but_a_move_does(player, monkeypatch):
    def pointer_at(position):
        monkeypatch.setattr(pygame.mouse, "get_pos", lambda desktop=False: position)
        player.move(position)

    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    pointer_at((143, 217))
    player.press("F5")
    pointer_at((600, 500))  # The window's corner has moved, and not the pointer.
    player.frames(1, 5)
    pygame.event.post(pygame.Event(pygame.WINDOWENTER))
    pointer_at((300, 400))
    player.frames(1, 5)
    pointer_at((303, 402))
    assert isinstance(player.app.shell, ScreensaverShell)
    pointer_at((340, 400))
    assert player.app.shell is player.desktop
