"""The shortcuts that keep frames quick must not change a pixel."""

from functools import partial

import numpy as np
import pygame
import pytest

from game.common.geometry import Area
from game.formats.palette import AGE_SHADES, Palette
from game.life.compiling.loading import forced
from game.life.rules import LIFE
from game.life.world import World
from game.ui.board import sprites
from game.ui.board.tiler import Tiler, shades_in
from game.ui.toolkit.buttons import Button, action
from game.ui.toolkit.style import Style


@pytest.mark.parametrize("size", [1, 2, 3, 4, 7, 8, 9, 16, 21, 64])
@pytest.mark.parametrize("depth", [24, 32])
def test_the_kernel_lays_the_same_tiles_as_numpy(size, depth):
    chance = np.random.default_rng(size)
    atlas, faces = (
        sprites.cell_atlas(size, Palette(), LIFE, True),
        chance.integers(41, size=(37, 53), dtype=np.uint8),
    )
    for corner in [(20, 15), *chance.integers(-30 * size, 100, (6, 2)).tolist()]:
        place, pictures = pygame.Rect(corner, (53 * size, 37 * size)), []
        for way in ("numpy", "kernels"):
            surface = pygame.Surface((151, 120), 0, depth)
            with forced(way):
                Tiler().draw(surface, atlas, faces, place, pygame.Rect(9, 5, 130, 101))
            pictures.append(pygame.surfarray.array3d(surface))
        assert np.array_equal(*pictures)
        assert pictures[0].any() == place.colliderect(9, 5, 130, 101)


def test_the_kernel_finds_the_same_faces_as_numpy():
    world = World(np.random.default_rng(1).random((70, 131)) < 0.4).advance(60)
    part = Area(3, 17, 67, 103)
    for block in (1, 2, 3, 7, 200):
        faces = partial(world.zoomed_window, *part, block) if block > 1 else partial(shades_in, world, part)
        with forced("numpy"):
            plain = faces()
        assert np.array_equal(faces(), plain)
    assert {0, 1, 2, AGE_SHADES} <= set(shades_in(world, part).flat)


def test_drawing_only_the_controls_that_changed_leaves_nothing_stale(player):
    def check():
        drawn = player.screen()
        player.app.window.surface.fill("magenta")
        player.send(pygame.WINDOWEXPOSED)
        assert np.array_equal(drawn, player.screen())

    player.context.profile.name_objects = False
    player.click("Pulsar")
    for act in (
        lambda: player.move(player.along("Reset")),
        lambda: player.wait(1),
        lambda: player.move(player.along("Patterns")),
        lambda: player.context.session.step(),
        lambda: player.drag(player.along("Speed", 0.1), player.along("Speed", 0.9)),
        lambda: player.press("Alt+C", "Esc"),
        lambda: player.press("Tab", "Esc"),
    ):
        act()
        player.move(player.at(1, 1))
        player.wait(1)
        check()


@pytest.mark.parametrize(("field", "text"), [("Generation", "40"), ("Board size", "70x50")])
def test_no_trail_outlasts_a_jump_or_a_new_size(player, field, text):
    player.context.profile.name_objects = False
    player.click("Glider", "Step", "Step", "Step")
    player.enter(field, text)
    player.wait(1)
    board = player.camera.viewport
    shown = player.screen()[board.top : board.bottom, board.left : board.right]
    player.context.profile.trails = False
    player.send(pygame.WINDOWEXPOSED)
    assert np.array_equal(shown, player.screen()[board.top : board.bottom, board.left : board.right])


def test_a_long_label_is_squeezed_and_not_cut(player, monkeypatch):
    written = []
    button = Button(player.gui.top, action("Hinweis verwenden", print)).at(pygame.Rect(100, 100, 78, 40))
    monkeypatch.setattr(
        Style, "write", lambda _style, _on, words, *_, size, **__: written.append((words, size))
    )
    button.refresh()
    assert [words for words, _ in written] == ["Hinweis", "verwenden"]
    assert all(player.gui.style.width_of(words, size) <= 78 for words, size in written)
