"""The monkey, begun on each screen that chance alone seldom reaches, and brought back whenever it leaves."""

from collections import Counter
from dataclasses import replace
from datetime import datetime

import pygame
import pytest

from game.common.catalogues import bundled_language
from game.play.puzzles.kinds import KINDS
from game.play.storage.profile import Profile
from game.ui.kiosk.staff.closed import ClosedShell
from game.ui.kiosk.staff.panel import StaffPanel
from game.ui.puzzles.level_screen import LevelScreen
from game.ui.puzzles.shell import PuzzleShell
from tests.support.monkey import Monkey, rounds
from tests.support.player import Player, fake_services
from tests.support.pseudo_language import FINISHED
from tests.support.visitor import Visitor

ROUND, SEEDS = rounds(80, 1500)
MOST_EVENTS = 5000
PIN = "2468135"
KIOSK_KINDS = [kind for kind in KINDS if kind != "quest"]


@pytest.fixture
def play_at_random(tmp_path):
    """Play until a round of events has begun where `is_there`, and `has_acted` has once been true there."""
    players = []

    def play(player, seed, go_there, is_there, has_acted=lambda: True):
        players.append(player)
        monkey, seen = Monkey(player, tmp_path, seed), Counter()
        while seen["events"] < ROUND or not seen["acted"]:
            assert monkey.sent < MOST_EVENTS, f"the monkey got no further than {seen}"
            if not is_there():
                monkey.let_go()
                go_there(monkey.chance)
                player.frames(2)
                assert is_there()
            before = monkey.sent
            monkey.play(10)
            seen.update(events=monkey.sent - before, acted=bool(is_there() and has_acted()))
        monkey.let_go()
        return monkey

    yield play
    for each in players:
        each.leave()


def language_for(name, seed):
    codes = "en", *FINISHED
    return codes[(len(name) + seed) % len(codes)]


def is_playing(puzzles, kind):
    return puzzles.campaign.kind == kind and not isinstance(puzzles.screen, LevelScreen)


def play_any(puzzles, kind, chance):
    """Open a level. After a kind's last win its ending comes first, so it may take two tries."""
    for _ in range(2):
        if not is_playing(puzzles, kind):
            puzzles.play(chance.choice(puzzles.campaigns[kind].levels))


def can_undo(puzzles):
    return puzzles.screen.commands["undo"].enabled()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", KINDS)
def test_a_kind_of_puzzle_survives(play_at_random, tmp_path, kind, seed):
    services = replace(fake_services(tmp_path, seed), language=bundled_language(language_for(kind, seed)))
    player = Player.with_shell(lambda app: PuzzleShell(app, Profile()), services, (800, 600))
    app, puzzles = player.app, player.app.shell

    def go_there(chance):
        while app.shell is not puzzles:
            app.pop()
        play_any(puzzles, kind, chance)

    def is_there():
        return app.shell is puzzles and is_playing(puzzles, kind)

    play_at_random(player, f"{kind} {seed}", go_there, is_there, lambda: can_undo(puzzles))


def exhibit(folder, name, seed, hour=12):
    """A visitor to a kiosk in two languages, which is in low reach every other time."""
    first = language_for(name, seed)
    settings = f"""
        pin = "{PIN}"
        hours = "09:00-17:00"
        sound = true
        languages = ["{first}", "{"de" if first == "en" else "en"}"]
        low_reach = {"true" if (len(name) + seed // 4) % 2 else "false"}
    """
    services = replace(fake_services(folder / "home", seed), local_time=lambda: datetime(2026, 1, 1, hour))
    return Visitor(folder / "exhibit", settings, services=services)


def choose(visitor, command_id):
    """Press one of the buttons of the visitor's board, wherever the visit has got to."""
    if visitor.visitor_screen is None:
        visitor.arrive()
    visitor.kiosk.commands[command_id].invoke()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", KIOSK_KINDS)
def test_a_kind_of_puzzle_survives_in_the_kiosk(play_at_random, tmp_path, kind, seed):
    visitor = exhibit(tmp_path, kind, seed)
    kiosk = visitor.kiosk

    def go_there(chance):
        choose(visitor, "go.puzzles")
        assert list(kiosk.puzzles.campaigns) == KIOSK_KINDS
        play_any(kiosk.puzzles, kind, chance)

    def is_there():
        return kiosk.puzzles and is_playing(kiosk.puzzles, kind)

    assert (
        play_at_random(visitor, f"{kind} {seed}", go_there, is_there, lambda: can_undo(kiosk.puzzles)).exits
        == 0
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_the_kiosks_tutorial_survives(play_at_random, tmp_path, seed):
    visitor = exhibit(tmp_path, "tutorial", seed)
    monkey = play_at_random(
        visitor, seed, lambda _chance: choose(visitor, "go.learn"), lambda: visitor.kiosk.tutorial
    )
    assert monkey.exits == 0


@pytest.mark.parametrize("seed", SEEDS)
def test_the_staff_panel_survives(play_at_random, tmp_path, seed):
    visitor = exhibit(tmp_path, "staff", seed)

    def go_there(_chance):
        visitor.frames(2, 120)  # The monkey's wrong tries lock the keypad.
        visitor.finger(pygame.FINGERDOWN, (4, 4))
        visitor.frames(2, 3)
        visitor.finger(pygame.FINGERUP, (4, 4))
        visitor.press(*PIN, "Enter")

    play_at_random(visitor, seed, go_there, lambda: isinstance(visitor.gui.top, StaffPanel))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_kiosk_stays_closed_at_night(play_at_random, tmp_path, seed):
    visitor = exhibit(tmp_path, "night", seed, hour=3)
    monkey = play_at_random(
        visitor, seed, lambda _chance: None, lambda: isinstance(visitor.app.shell, ClosedShell)
    )
    assert monkey.exits == 0 and visitor.visitor_screen is None
