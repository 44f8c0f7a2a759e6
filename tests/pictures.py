"""Have the program draw the manual's pictures: `make pictures`."""

import os
import tempfile
from pathlib import Path

from PIL import Image

from game.play.puzzles.kinds import find_kind, find_level
from game.resources import ASSETS
from game.ui.puzzles.options import PuzzleOptions
from tests.support.player import DesktopPlayer
from tests.support.puzzle_player import PuzzlePlayer
from tests.support.visitor import Visitor

FOLDER = Path(__file__).parents[1] / "docs/pictures"
GUN_PERIOD = 30
FILM_MS = 80
ACORNS = """
[[scene]]
title = "Four acorns"
caption = "Seven cells each."
pattern = "acorn"
symmetry = "pinwheel"
speed = 45
"""


def picture(player):
    """The window as it is now."""
    return Image.fromarray(player.screen())


def keep(player, name):
    """Save the window, and close it."""
    picture(player).save(FOLDER / name, optimize=True, quality=90)
    player.leave()


def film(home):
    """One period of the first launch's gun, which loops."""
    player = DesktopPlayer(home, (1100, 640), welcome=True)
    player.wait(24)
    frames = []
    for _ in range(GUN_PERIOD):
        player.frames(2, 0.05)
        frames.append(picture(player))
    colours = frames[0].quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    first.save(FOLDER / "gun.gif", save_all=True, append_images=rest, duration=FILM_MS, loop=0, optimize=True)
    player.leave()


def desktop(home):
    """A soup that has nearly settled, with its objects named."""
    player = DesktopPlayer(home)
    player.enter("Cell size (px)", "10")
    player.click("Wrap", "Random", "Start")
    player.wait(45, rate=10)
    keep(player, "desktop.png")


def puzzle(home):
    """A shot being aimed."""
    level = find_level("Glasshouse")
    player = PuzzlePlayer(home, PuzzleOptions(start=level))
    player.click("Hint", "Hint", "Use hint")
    player.wait(1)
    keep(player, "puzzle.png")


def plane(home):
    """A breeder on the plane, seen whole."""
    player = DesktopPlayer(home)
    player.open(next((ASSETS / "patterns").glob("*/breeder.rle")))
    player.enter("Generation", "24000")
    player.wait(5)
    player.press("Ctrl+9")
    player.wait(5)
    keep(player, "plane.png")


def detective(home):
    """A level half solved, with a hint."""
    player = PuzzlePlayer(home, PuzzleOptions(start=find_level("Dear to someone")))
    player.press(*"H" * 44)
    keep(player, "detective.png")


def machines(home):
    """The last level, with its parts placed."""
    player = PuzzlePlayer(home, PuzzleOptions(start=find_kind("machine").bundled()[-1]))
    player.press(*"H" * 12)
    player.wait(1)
    keep(player, "machines.png")


def kiosk(home):
    """The exhibit, waiting for a visitor."""
    visitor = Visitor(home, size=(1280, 800), show=ACORNS)
    visitor.wait(9)
    keep(visitor, "kiosk.jpg")


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    FOLDER.mkdir(exist_ok=True)
    for draw in (film, desktop, puzzle, plane, detective, machines, kiosk):
        with tempfile.TemporaryDirectory() as home:
            draw(Path(home))
