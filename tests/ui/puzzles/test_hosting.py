"""Convoy under the desktop, under an exhibit, from the command line, and in windows of any shape."""

import math
import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pygame
import pytest

from game.cli import main
from game.play.puzzles.convoy.level_file import bundled_levels
from game.play.puzzles.kinds import all_bundled_levels, read_level
from game.play.puzzles.scores import Scores, Win
from game.play.puzzles.stars import Record
from game.play.storage.folders import Folders
from game.play.storage.profile import Profile
from game.ui.app import App
from game.ui.puzzles.options import PuzzleOptions
from game.ui.puzzles.shell import PuzzleShell
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.style import Style
from tests.support.desktop_session import eventually
from tests.support.player import fake_services
from tests.support.pseudo_language import PSEUDO
from tests.support.puzzle_player import PuzzlePlayer
from tests.support.puzzles import SAMPLE_LEVEL

FIRST = bundled_levels()[0]


@pytest.fixture
def written(monkeypatch):
    """Each line of text that is drawn, and whether it fitted."""
    lines, write = {}, Style.write

    def note(style, surface, words, rect, *colour, size=14, bold=False, **options):
        needed = (style.width_of(words, size, bold) - 2) * style.scale
        words = style.language(words)
        lines[words] = lines.get(words, True) and needed <= rect.width
        return write(style, surface, words, rect, *colour, size=size, bold=bold, **options)

    monkeypatch.setattr(Style, "write", note)
    return lines


def tour(player):
    """Visit every screen and card by keyboard, stopping at each."""
    for chords in (
        ["Right"],
        ["Enter"],
        ["Space", "End"],
        ["H", "H", "U"],
        ["Space", "End"],
        ["Esc", "F1"],
        ["Esc", "L"],
    ):
        player.press(*chords)
        player.wait(1, rate=2)
        yield


def test_the_users_board_is_untouched(player):
    player.click_cells((5, 5), (5, 6), (5, 7))
    player.press("N", "Space")
    player.click("Game", "Puzzles")
    world, profile = player.world, replace(player.context.profile)
    assert isinstance(player.app.shell, PuzzleShell)
    player.press("2", "Enter", "H", "H", "U", "Space", "End", "Ctrl+Z", "C")
    player.wait(1, rate=5)
    assert player.world.generation == world.generation
    player.click("Levels", "Back")
    assert player.app.shell is player.desktop and player.context.profile == profile
    assert np.array_equal(player.world.cells, world.cells) and len(player.alive()) == 3


def test_an_exhibit_replaces_every_text_and_keeps_nothing(tmp_path, written):
    levels, left = bundled_levels()[:3], []
    host = PuzzleOptions(levels, None, Scores(), math.inf, lambda: left.append(True), lambda app: ())
    player = PuzzlePlayer(
        tmp_path, host, size=(1920, 1080), services=replace(fake_services(tmp_path), language=PSEUDO)
    )
    for _ in tour(player):
        buttons = [each for each in player.gui.top.controls if isinstance(each, Button)]
        assert min(min(each.rect.size) for each in buttons) >= 56
    shortcuts = {"Arrows"} | {key for each in player.shell.screen.commands for key in each.keys}
    player.press("Enter")
    shortcuts |= {key for each in player.shell.screen.commands for key in each.keys}
    english = {line for line in written if re.search("[A-Za-z]{2}", line)}
    assert english - shortcuts == set()
    player.press("Ctrl+Q", "F11", "Ctrl+O", "Ctrl+S", "Esc", "Esc")
    assert left == [True] and player.app.running and not player.app.window.fullscreen
    assert host.scores.is_won(levels[1]) and not [path for path in tmp_path.rglob("*") if path.is_file()]
    player.leave()


@pytest.mark.parametrize("size", [(800, 600), (1366, 768), (700, 1100)])
def test_nothing_is_cut_or_overlaps(tmp_path, written, size):
    player = PuzzlePlayer(tmp_path, size=size, profile=Profile(theme="Daylight"))
    for _ in tour(player):
        places = [pygame.Rect(each.rect) for each in player.gui.top.controls if each.focusable]
        assert all(pygame.Rect((0, 0), size).contains(place) for place in places)
        assert not any(one.colliderect(other) for one, other in combinations(places, 2))
    player.shell.play(max(bundled_levels(), key=lambda level: len(level.brief)))
    player.frames()
    assert [line for line, fitted in written.items() if not fitted] == []
    player.leave()


@pytest.fixture
def opened(monkeypatch):
    """The shell that the command would have run."""
    shells = []

    def run(app):
        shells.append(app.shell)
        app.close()
        return 0

    monkeypatch.setattr(App, "run", run)
    return shells


@pytest.mark.parametrize("name", ["8", "Two abreast", "two-abreast"])
def test_the_command_opens_a_bundled_level(opened, name):
    assert main(["puzzle", name]) == 0
    assert opened[0].title == "Two abreast – Gliderbox" and opened[0].campaign.levels == bundled_levels()


def test_the_command_opens_a_users_file(opened):
    assert main(["puzzle", str(SAMPLE_LEVEL)]) == 0
    assert opened[0].screen.round.level == read_level(SAMPLE_LEVEL)


def test_a_faulty_file_is_refused_before_a_window_opens(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(pygame, "Window", lambda *_, **__: pytest.fail("a window opened"))
    (tmp_path / "bad.toml").write_text(SAMPLE_LEVEL.read_text().replace('"mwss"', '"canoe"'))
    assert main(["puzzle", str(tmp_path / "bad.toml")]) == 2
    assert "ship[1].kind" in capsys.readouterr().err


def test_a_level_without_a_par_can_be_played(tmp_path):
    draft = replace(FIRST, par=None, solutions=(), name="<b>R&D</b>")
    player = PuzzlePlayer(tmp_path, PuzzleOptions([draft]))
    player.click("<b>R&D</b>")
    player.tap(26, 20)
    player.press("H", "Space", "End")
    assert player.texts()[0] == "You win" and player.round.result.stars.count == 1
    player.leave()


def test_a_level_is_won_in_a_real_window_with_the_mouse_alone(x11, tmp_path):
    """The headless player is a twin of the same size, which tells where things are."""
    twin, window = PuzzlePlayer(tmp_path), x11.launch("puzzle", "--kind", "convoy")

    def click(label):
        window.click(twin.along(label))
        twin.click(label)

    click("First contact")
    eventually(lambda: "First contact" in window.title, "the level")
    window.drag(twin.at(26, 29), twin.at(26, 24), twin.at(26, 20))
    twin.tap(26, 20)
    click("Fire")
    twin.watch()
    x, y = twin.along("Next level", 0.08)
    eventually(lambda: (window.pixels()[y, x] == twin.screen()[y, x]).all(), "the result card")
    assert Scores.for_user(Folders.for_user(), print).record(FIRST) == Record(1, 50)
    click("Next level")
    eventually(lambda: "Wait for it" in window.title, "the next level")
    click("Levels")
    window.click(twin.along("Back"))
    assert window.ended() == 0
    twin.leave()


@pytest.mark.parametrize(("kind", "promise"), [("detective", "every day"), ("machine", "AND and OR")])
@pytest.mark.parametrize("exhibit", [False, True])
def test_an_exhibits_ending_claims_only_what_it_offers(tmp_path, kind, promise, exhibit):
    levels = [each for each in all_bundled_levels() if each.kind == kind][:2]
    options = PuzzleOptions(levels, scores=Scores()) if exhibit else PuzzleOptions(kind=kind)
    player = PuzzlePlayer(tmp_path, options)
    campaign = player.shell.campaign
    for level in campaign.course:
        campaign.scores.keep_win(level, Win(False))
    player.press("Enter")
    said = " ".join(player.texts())
    assert "You have finished" in said and (promise in said) != exhibit
    player.leave()
