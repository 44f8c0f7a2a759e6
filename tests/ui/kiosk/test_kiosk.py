"""The kiosk as a visitor uses it."""

import re
import tomllib
import weakref

import numpy as np
import pygame
import pytest
import tomli_w

from game.life.objects.identify import identify
from game.play.kiosk.example_settings import example_text
from game.play.kiosk.translation import text_tables
from game.ui.toolkit import text
from game.ui.toolkit.buttons import Button
from tests.support.soak import Soak

DOWN, MOVE, UP = pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP


def row_of(row, first, last):
    return {(row, column) for column in range(first, last + 1)}


def test_a_touch_hands_over_the_board_that_was_showing_and_leaves_its_object_whole(visit):
    visitor = visit()
    visitor.wait(2, 4)
    assert visitor.texts() == []
    visitor.arrive()
    assert identify(visitor.world.cells).name == "Pulsar"
    assert {"Draw", "Glider", "Why?", "Pause", "Clear", "Puzzles"} <= set(visitor.texts())


def test_a_one_dimensional_scene_becomes_a_picture_under_life(visit):
    visitor = visit(show='[[scene]]\nkind = "line"\nrule = "W30"')
    visitor.arrive()
    assert str(visitor.world.rule) == "B3/S23" and visitor.world.population


def test_several_fingers_draw_at_once_and_each_stroke_lives_until_its_finger_lifts(visitor):
    for kind, column in ((DOWN, 10), (MOVE, 30)):
        for finger, row in enumerate((5, 35)):
            visitor.finger(kind, visitor.at(row, column), finger)
    visitor.wait(2.25, 8)
    assert visitor.world.generation >= 4 and row_of(5, 10, 30) | row_of(35, 10, 30) <= visitor.alive()
    visitor.finger(UP, visitor.at(5, 30))
    visitor.wait(2.25, 8)
    assert row_of(35, 10, 30) <= visitor.alive() and not row_of(5, 10, 30) <= visitor.alive()


def test_a_button_works_while_another_finger_draws(visitor):
    visitor.finger(DOWN, visitor.at(5, 5), 1)
    visitor.tap("Pause")
    visitor.finger(MOVE, visitor.at(5, 9), 1)
    visitor.finger(UP, visitor.at(5, 9), 1)
    visitor.wait(1, 4)
    assert visitor.alive() == row_of(5, 5, 9) and "Play" in visitor.texts()


def test_a_mouse_alone_draws_rubs_out_and_steps(visit):
    visitor = visit()
    visitor.drag((200, 200))
    visitor.click("Pause", "Clear")
    visitor.drag(visitor.at(9, 10), visitor.at(9, 13))
    visitor.drag(visitor.at(9, 13))
    visitor.click("Step")
    assert visitor.alive() == {(8, 11), (9, 11), (10, 11)} and pygame.mouse.get_visible()
    visitor.tap("Play")
    assert not pygame.mouse.get_visible()


@pytest.mark.parametrize(
    ("name", "swipe", "course"),
    [
        ("Glider", (0, 0), (1, 1)),
        ("Glider", (-5, 4), (1, -1)),
        ("Glider", (3, -6), (-1, 1)),
        ("Lightweight spaceship", (1, -6), (-2, 0)),
        ("Lightweight spaceship", (-6, 2), (0, -2)),
    ],
)
def test_a_ship_from_the_tray_flies_the_way_it_was_swiped(visitor, name, swipe, course):
    visitor.tap(name)
    visitor.swipe(visitor.at(20, 20), visitor.at(20 + swipe[0], 20 + swipe[1]))
    ship = identify(visitor.world.cells)
    assert (ship.name, ship.dx, ship.dy) == (name, *course)


def test_tapping_an_object_tells_its_story_and_leaves_it_whole(visitor):
    visitor.tap("Pulsar")
    visitor.swipe(visitor.at(20, 30))
    visitor.tap("Draw")
    visitor.wait(1, 8)
    visitor.swipe(visitor.at(20, 30))
    name, sentence, credit = visitor.visitor_screen.story
    assert name.startswith("Pulsar") and "every 3 generations" in sentence and "John Conway" in credit
    assert identify(visitor.world.cells).name == "Pulsar"
    visitor.swipe(visitor.at(20, 30), visitor.at(20, 50))
    assert visitor.visitor_screen.story is None and (20, 45) in visitor.alive()


def test_the_lens_stops_the_board_and_foretells_the_next_step(visitor):
    visitor.tap("Pause")
    visitor.swipe(visitor.at(9, 10), visitor.at(9, 12))
    visitor.tap("Why?")
    visitor.swipe(visitor.at(8, 11))
    assert visitor.visitor_screen.lens.explanation.text == "Is born: 3 neighbours is just right"
    visitor.tap("Step")
    assert visitor.alive() == {(8, 11), (9, 11), (10, 11)}
    visitor.tap("Play", "Draw", "Why?")
    assert not visitor.visitor_screen.visit.running
    visitor.tap("Draw")
    assert visitor.visitor_screen.visit.running


def test_a_puzzle_is_won_by_touch_and_the_next_visitor_finds_no_trace(visit, tmp_path):
    visitor = visit("idle_seconds = 20\npuzzles = 2")
    visitor.arrive()
    visitor.tap("Clear", "Acorn", "Puzzles", "First contact", "Hint", "Hint", "Use hint", "Fire")
    visitor.wait(6, 5)
    campaign = visitor.kiosk.puzzles.campaign
    assert len(campaign.levels) == 2 and campaign.scores.is_won(campaign.levels[0])
    visitor.wait(30, 0.5)
    assert visitor.visitor_screen is None and visitor.kiosk.puzzles is None
    visitor.arrive()
    assert identify(visitor.world.cells).name == "Pulsar" and visitor.control("Draw").checked
    visitor.tap("Puzzles")
    assert not visitor.kiosk.puzzles.campaign.scores.is_won(campaign.levels[0])
    visitor.tap("Back")
    # Visits are counted, and nothing else is kept.
    assert "Draw" in visitor.texts()
    assert [path.name for path in (tmp_path / "home").rglob("*") if path.is_file()] == ["visits.toml"]


def test_the_memory_of_a_visit_is_freed_as_it_ends(visitor):
    visitor.tap("Puzzles")
    held = weakref.ref(visitor.visitor_screen), weakref.ref(visitor.kiosk.puzzles)
    visitor.frames(1, 71)
    assert [each() for each in held] == [None, None]


def test_the_countdown_comes_after_a_minute_and_a_touch_only_answers_it(visitor):
    visitor.wait(59, 1)
    assert "Still playing?" not in visitor.texts()
    x, y = visitor.along("Pause", 0.1)
    lit = visitor.screen()[y, x]
    visitor.wait(2, 1)
    assert "Still playing?" in visitor.texts() and np.allclose(visitor.screen()[y, x], lit / 2, atol=2)
    visitor.swipe(visitor.at(3, 3), visitor.at(3, 20))
    assert "Draw" in visitor.texts() and not visitor.alive()
    visitor.frames(1, 69)
    assert visitor.visitor_screen is not None
    visitor.frames(1, 1.1)
    assert visitor.visitor_screen is None and visitor.texts() == []


def test_something_left_on_the_screen_does_not_keep_a_visit_going(visitor):
    visitor.finger(DOWN, (300, 200))
    for tremor in range(8):
        visitor.finger(MOVE, (300 + tremor % 3, 200))
        visitor.frames(1, 10)
    assert visitor.visitor_screen is None


@pytest.mark.parametrize("reduced_motion", ["false", "true"])
def test_the_invitation_covers_no_pixel_for_long(visit, reduced_motion):
    invitation = visit(f"reduced_motion = {reduced_motion}").kiosk.invitation
    places = [invitation.place(now) for now in range(0, 300, 5)]
    assert all(pygame.Rect(0, 0, 960, 540).contains(place) for place in places)
    assert any(not place.colliderect(other) for place in places for other in places)


@pytest.mark.parametrize("size", [(800, 600), (620, 1100), (1500, 480)])
def test_a_new_resolution_is_followed_with_large_buttons_and_the_same_board(visit, size):
    visitor = visit(f"tray = {['glider'] * 8}")
    visitor.arrive()
    visitor.resize(size)
    buttons = [pygame.Rect(each.rect) for each in visitor.gui.top.controls if isinstance(each, Button)]
    assert len(buttons) == 19 and all(pygame.Rect((0, 0), size).contains(each) for each in buttons)
    assert all(len(each.collidelistall(buttons)) == 1 and min(each.size) > min(size) / 12 for each in buttons)
    assert identify(visitor.world.cells).name == "Pulsar"


def test_a_translated_kiosk_shows_no_english(visit, monkeypatch):
    """Every text of the example is put into Cyrillic letters, so any Latin word on screen is one it lacks."""

    def translated(value):
        if isinstance(value, dict):
            return {key: translated(each) for key, each in value.items()}
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "ж", value)

    example = tomllib.loads(example_text())
    tables = {name: translated(example[name]) for name in (*text_tables(), "objects")}
    settings = {
        "title": "ж",
        "pin": "1",
        "english_names": False,
        "scenes": {"Beat": {"title": "ж", "caption": "ж"}},
    }
    del tables["objects"]["pulsar"]
    settings["tray"] = ["glider"]
    written, render = set(), text.render
    monkeypatch.setattr(text, "render", lambda words, *rest: written.add(words) or render(words, *rest))
    visitor = visit(tomli_w.dumps(settings | tables))

    def tap(table, key):
        english = text_tables()[table][key]
        assert visitor.gui.style.language(visitor.control(english).label) == tables[table][key]
        visitor.tap(english)

    visitor.wait(4, 4)
    visitor.arrive()
    visitor.wait(1.5, 4)
    visitor.swipe(visitor.at(28, 50))
    assert visitor.visitor_screen.story
    tap("texts", "why")
    visitor.swipe(visitor.at(22, 47))
    visitor.tap("Worlds", "Maze", "What is this?", *["Next"] * 8, "Lower")
    tap("texts", "puzzles")
    visitor.tap("Detective", "One cell", "Hint", "Hint", "How to play", "Close", "Levels")
    visitor.tap("Machines", "Stop this stream", "Hint", "Hint", "Run", "Skip", "Levels", "Convoy")
    tap("puzzle_texts", "level_01_first_contact_name")
    visitor.press("H", "Space")
    visitor.wait(64, 0.5)
    visitor.press("Ctrl+Shift+Q", "2", "Enter")
    assert len(written) > 40
    assert {word for words in written for word in re.findall("[A-Za-z]+", words)} == {"John", "Conway"}


def test_the_flash_limiter_has_the_last_word_on_every_frame(visitor, monkeypatch):
    limited = []
    monkeypatch.setattr(
        visitor.kiosk.show_view.limiter,
        "apply",
        lambda surface, _now: surface.fill("red") and limited.append(1),
    )
    visitor.tap("Puzzles")
    assert limited and np.all(visitor.screen() == (255, 0, 0))


def test_a_short_soak(tmp_path):
    soak = Soak(tmp_path)
    soak.run(400, quiet=(20, 60), events=(150, 250))
    soak.leave()
    assert not soak.errors and soak.seen["visits"] >= 2 and soak.seen["scenes"] >= 2
    assert all(soak.seen[f"moments in {name}"] for name in ("low reach", "the tutorial", "another world"))


def test_on_a_paused_board_a_tap_within_an_object_tells_and_one_beside_it_draws(visitor):
    visitor.tap("Pause", "Pulsar")
    visitor.swipe(visitor.at(20, 30))
    visitor.tap("Draw")
    visitor.wait(1, 8)
    whole = visitor.alive()
    visitor.swipe(visitor.at(20, 30))
    assert visitor.visitor_screen.story[0].startswith("Pulsar") and visitor.alive() == whole
    beside = (20, max(column for _, column in whole) + 1)
    visitor.swipe(visitor.at(*beside))
    assert visitor.alive() == whole | {beside}


def test_what_a_visitor_does_is_history_that_can_be_undone_and_replayed(visitor):
    visitor.tap("Pause", "Glider")
    visitor.swipe(visitor.at(20, 20))
    placed = visitor.alive()
    visitor.tap("Step", "Clear")
    session = visitor.visitor_screen.visit.session
    for travel, populated in ((session.undo, True), (session.undo, True), (session.undo, False)):
        travel()
        assert bool(visitor.alive()) == populated
    session.redo()
    assert visitor.alive() == placed and len(placed) == 5
