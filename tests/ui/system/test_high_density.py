"""A window with two pixels to each of the system's units, as on a Retina display."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pygame
import pytest

from game.play.storage.folders import Folders
from game.play.storage.profile import load_profile
from tests.support.desktop_session import DesktopSession, eventually


@pytest.fixture
def retina(monkeypatch):
    """A stand-in for SDL's window, whose surface is twice its size."""

    class Dense(pygame.Window):
        def __init__(self, title, size, *place, allow_high_dpi=False, **options):
            self.times = 2 if allow_high_dpi else 1
            super().__init__(title, [side * self.times for side in size], *place, **options)

        @property
        def size(self):
            return tuple(side // self.times for side in super().size)

    monkeypatch.setattr(pygame, "Window", Dense)


def test_input_sizes_and_the_scale_are_converted(retina, launch, monkeypatch, tmp_path):
    player, typing_at = launch(size=(1200, 800)), []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", typing_at.append)
    assert (player.app.window.size, player.gui.style.scale) == ((2400, 1600), 2)
    player.drag(tuple(each // 2 for each in player.at(20, 30)))
    assert player.alive() == {(20, 30)}
    player.press("Ctrl+O")
    player.frames()
    assert typing_at[-1] == pytest.approx([each / 2 for each in player.dialog.focused.rect], abs=0.5)
    player.press("Esc")
    player.context.profile.scale = 0.75
    player.frames(2)
    assert player.gui.style.scale == 1.5
    player.leave()
    assert load_profile(Folders.under(tmp_path / "home")).window_size == (1200, 800)


@pytest.fixture
def weston():
    """Wayland at a scale of 2, shown on an X display of 2000 × 1500, where xdotool is its mouse."""
    if not shutil.which("weston"):
        pytest.skip("needs weston, not found on PATH")
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as folder, DesktopSession((2000, 1500), managed=False) as session:
        session.wayland = {
            "XDG_RUNTIME_DIR": folder,
            "WAYLAND_DISPLAY": "dense",
            "SDL_VIDEODRIVER": "wayland",
        }
        session.wayland["SDL_FRAMEBUFFER_ACCELERATION"] = "1"  # Wayland has no other way
        command = "weston --backend=x11-backend.so --shell=kiosk-shell.so --use-pixman --no-config"
        options = "--socket=dense --scale=2 --width=1000 --height=750"
        session.start(
            *command.split(), *options.split(), env={"XDG_RUNTIME_DIR": folder}, stderr=subprocess.DEVNULL
        )
        eventually(Path(folder, "dense").exists, "weston")
        yield session


def test_under_wayland_every_pixel_is_drawn_and_a_click_finds_its_cell(weston, launch):
    twin = launch(size=(2000, 1500))
    twin.context.profile.scale = 2
    twin.frames(2)
    weston.start(sys.executable, "-m", "game", "--size", "31x21", env=weston.wayland)
    menus = np.s_[:60, :700]
    eventually(lambda: (np.asarray(weston.screen())[menus] == twin.screen()[menus]).all(), "sharp menus")
    x, y = twin.camera.viewport.center
    weston.run("xdotool", "mousemove", x, y, "sleep", 0.2, "click", 1, "mousemove", 0, 0)
    eventually(lambda: max(weston.screen().getpixel((x, y))) > 150, "the middle cell to live")
