"""The kiosk for a child or a seated visitor, and its choice of puzzles."""

import tomllib
from pathlib import Path

import pygame
import pytest
import tomli_w

from game.play.storage.tomlfile import SettingsError
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.control import Control, Panel
from tests.support.soak import Passerby
from tests.support.visitor import settings_from

LEVELS = 'puzzles = ["First contact", "detective/1", "machine/1", "machine/17"]'


def tour(visitor):
    """Stop at every screen and dialog, and name it."""
    visitor.arrive()
    yield "board"
    for name, *taps in (
        ("worlds", "Worlds"),
        ("tutorial", "Back", "What is this?"),
        ("levels", "Back", "Puzzles"),
        ("convoy", "First contact"),
        ("help", "How to play"),
        ("lost", "Close", "Fire"),
        ("won", "Retry", "Hint", "Hint", "Use hint", "Fire"),
        ("ending", "Levels"),
        ("detective", "Try Detective", "One cell"),
        ("machine levels", "Levels", "Machines"),
        ("gates", "OR"),
        ("machine", "Levels", "Stop this stream"),
        ("verdict", "Run", "Skip"),
    ):
        visitor.tap(*taps)
        if name in ("lost", "won"):
            visitor.press("End")
            assert visitor.gui.covered
        yield name


def touchable(visitor):
    """The controls in front that take a touch."""
    controls = (each for each in visitor.gui.top.controls if not isinstance(each, Panel))
    return [each for each in controls if type(each).process_event is not Control.process_event]


def field(visitor):
    """The pixels of the puzzle's or the tutorial's board, if one is on."""
    kiosk = visitor.kiosk
    view = getattr(kiosk.puzzles.screen, "view", None) if kiosk.puzzles else kiosk.tutorial
    return [view.camera.viewport] if view else []


@pytest.mark.parametrize("size", [(960, 540), (600, 1060), (800, 600)])
def test_in_low_reach_nothing_to_touch_lies_above_the_lower_two_fifths(visit, size):
    visitor, low = (
        visit(f'low_reach = true\npin = "1"\n{LEVELS}', size),
        pygame.Rect(0, size[1] * 0.6, size[0], size[1] * 0.4),
    )
    for name in tour(visitor):
        places = [pygame.Rect(each.rect) for each in touchable(visitor)]
        assert places and all(low.contains(place) for place in places + field(visitor)), name
        assert all(min(place.size) > min(size) / 12 for place in places), name
        assert all(len(place.collidelistall(places)) == 1 for place in places), name
        assert all(min(place.size) > min(size) / 3.5 for place in field(visitor)), name


@pytest.mark.parametrize("size", [(960, 540), (600, 1060)])
def test_the_button_that_lowers_everything_is_always_within_reach(visit, size):
    visitor = visit(LEVELS, size)
    for name in tour(visitor):
        buttons = [each for each in touchable(visitor) if isinstance(each, Button)]
        needed = buttons if visitor.gui.covered else [visitor.control("Lower")]
        assert all(each.rect.top >= size[1] * 0.6 for each in needed), name
    visitor.tap("Lower")
    assert field(visitor)[0].top >= size[1] * 0.6 and "Raise" in visitor.texts()
    visitor.frames(1, 71)
    visitor.arrive()
    assert "Lower" in visitor.texts()


def test_many_levels_take_pages(visit):
    visitor = visit("low_reach = true\npuzzles = 27")
    visitor.arrive()
    visitor.tap("Puzzles", "Next page", "Next page", "Last stand")
    assert visitor.kiosk.puzzles.screen.title == "Last stand"


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("", ["convoy"] * 8 + ["detective"] * 6 + ["machine"] * 4),
        ("puzzles = 3", ["convoy"] * 3),
        ("puzzles = 0", []),
        ("puzzles = []", []),
        ('puzzles = ["machine/2", "One cell", "3", "3"]', ["machine", "detective", "convoy"]),
    ],
)
def test_the_choice_of_levels(tmp_path, text, kinds):
    assert [level.kind for level in settings_from(tmp_path, text).levels] == kinds


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Frist contact", "did you mean"),
        ("quest/1", "the kiosk plays"),
        ("ours.toml", "ours.toml"),
        ("x/1", "not a kind"),
    ],
)
def test_a_level_that_cannot_be_offered_is_named(tmp_path, name, cause):
    with pytest.raises(SettingsError, match=f"puzzles: .*{cause}"):
        settings_from(tmp_path, f'puzzles = ["{name}"]')


def test_an_exhibit_translated_for_the_release_gains_no_english(visit):
    released = tomllib.loads(
        (Path(__file__).parents[2] / "samples" / "kiosk-texts-v1.toml").read_text("utf-8")
    )
    visitor = visit(
        "tray = []\n" + tomli_w.dumps({name: dict.fromkeys(table, "ж") for name, table in released.items()})
    )
    visitor.arrive()
    for taps in (
        (),
        ("Worlds",),
        ("Back", "Puzzles"),
        ("First contact",),
        ("Hint", "Hint", "Use hint", "Fire"),
    ):
        visitor.tap(*taps)
        buttons = [each for each in visitor.gui.top.controls if isinstance(each, Button) and not each.icon]
        assert {each.words for each in buttons} <= {"ж", ""}
    assert list(visitor.kiosk.puzzles.campaigns) == ["convoy"]


@pytest.mark.parametrize("size", [(960, 540), (600, 1060)])
def test_the_monkey_on_every_screen(visit, tmp_path, size):
    """Each screen gets random input, in both reaches, before the visit is left to end."""
    visitor = visit(f'pin = "2468135"\n{LEVELS}', size)
    monkey = Passerby(visitor, tmp_path, size[0])
    routes = (
        ["Worlds"],
        ["Worlds", "Sparks"],
        ["What is this?"],
        ["Puzzles", "First contact"],
        ["Puzzles", "Detective", "One cell"],
        ["Puzzles", "Machines", "OR"],
    )
    for number, route in enumerate(routes):
        visitor.arrive()
        visitor.tap(*["Lower"] * ((number + (size[0] > size[1])) % 2), *route)
        monkey.play(40)
        visitor.send(pygame.WINDOWRESTORED)
        visitor.frames(3, 71)
        assert visitor.visitor_screen is None and visitor.app.shells == [visitor.kiosk]


def test_each_kind_of_puzzle_takes_touches_on_its_lowered_field(visit):
    visitor = visit("low_reach = true")
    visitor.arrive()
    visitor.tap("Puzzles", "First contact")
    screen = visitor.kiosk.puzzles.screen
    visitor.swipe(screen.view.camera.rect_of(screen.round.level.zones[0].area).center)
    assert len(screen.round.attempt.shots) == 1
    visitor.tap("Levels", "Detective", "One cell")
    screen = visitor.kiosk.puzzles.screen
    grid = screen.grids[0]
    pixels = ((x, y) for x in range(0, 960, 10) for y in range(330, 540, 10))
    visitor.swipe(next(each for each in pixels if grid.cell_at(each) not in (None, *screen.round.known)))
    assert screen.round.solved
    visitor.tap("Levels", "Machines", "Stop this stream")
    screen = visitor.kiosk.puzzles.screen
    visitor.swipe(screen.view.camera.viewport.center)
    assert len(screen.round.bench.parts) == 1


@pytest.mark.parametrize("low", ["true", "false"])
@pytest.mark.parametrize("size", [(960, 540), (800, 600)])
def test_the_result_card_leaves_the_field_in_view(visit, size, low):
    visitor = visit(f'low_reach = {low}\npuzzles = ["Armada"]', size)
    visitor.arrive()
    visitor.tap("Puzzles", "Armada", "Fire")
    visitor.press("End")
    assert "Ship 7: not hit" in visitor.texts()
    for each in visitor.gui.top.controls:
        assert pygame.Rect((0, 0), size).contains(each.rect) and not field(visitor)[0].colliderect(each.rect)


@pytest.mark.parametrize("size", [(960, 540), (600, 1060)])
def test_a_lowered_field_has_a_larger_copy_above_it_that_takes_touches_too(visit, size):
    visitor = visit("low_reach = true", size)
    visitor.arrive()
    visitor.tap("Puzzles", "First contact")
    screen = visitor.kiosk.puzzles.screen
    small, large = screen.view.camera, screen.enlarged.view.camera
    assert large.size >= 1.5 * small.size and large.viewport.bottom <= small.viewport.top
    assert large.viewport.collidelist([each.rect for each in visitor.gui.top.controls]) < 0
    zone, shots = screen.round.level.zones[0].area, []
    for camera in small, large:
        visitor.swipe(*(camera.rect_of((zone.top + 4, zone.left + right, 1, 1)).center for right in (4, 9)))
        shots += screen.round.attempt.shots
        visitor.tap("Take back")
    assert len(shots) == 2 and shots[0] == shots[1]
    visitor.tap("Levels", "Machines", "Stop this stream")
    screen = visitor.kiosk.puzzles.screen
    visitor.swipe(screen.enlarged.view.camera.viewport.center)
    assert len(screen.round.bench.parts) == 1
    visitor.tap("Raise")
    assert not screen.enlarged.showing


@pytest.mark.parametrize("size", [(960, 540), (600, 1060), (800, 600)])
def test_every_language_is_offered_low_down(visit, size):
    visitor = visit('low_reach = true\nlanguages = ["en", "fr", "de", "es"]', size)
    visitor.arrive()
    places = [pygame.Rect(each.rect) for each in touchable(visitor)]
    assert all(len(place.collidelistall(places)) == 1 for place in places)
    assert all(visitor.control(name).rect.top > 0.7 * size[1] for name in ("English", "Español"))


def test_a_resting_mouse_brings_no_tooltip_about_keys(visit):
    visitor = visit()
    visitor.arrive()
    visitor.tap("Puzzles", "Detective", "One cell")
    visitor.wait(2, 2)
    visitor.move(visitor.along("Hint"))
    visitor.frames(2)
    before = visitor.screen()
    visitor.wait(2, 4)
    assert visitor.gui.hovered.tip and (visitor.screen() == before).all()
