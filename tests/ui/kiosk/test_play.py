"""What a small child meets: taps, writing, worlds, and the rules."""

import numpy as np
import pygame
import pytest

from game.life.plane.plane import Plane
from game.life.rules import parse_rule
from game.life.world import World
from game.play.kiosk.seeds import seeds_for
from game.play.kiosk.takeover import take_over
from game.play.kiosk.worlds import WORLDS
from game.play.show.playlist import load_playlist

GOLDEN = (
    '[[scene]]\nkind = "soup"\nrule = "B2/S345/C4"\nspan = 90\ncolours = ["#ffe27a", "#ff9a30", "#e0403c"]'
)
H_AND_I = [((10, 10), (20, 10)), ((15, 10), (15, 16)), ((10, 16), (20, 16)), ((10, 22), (20, 22))]


def write(visitor, strokes):
    for ends in strokes:
        visitor.swipe(*(visitor.at(*end) for end in ends))
        visitor.wait(1, 4)


def test_the_first_touch_ripples_and_plants_a_seed(visit):
    visitor = visit()
    visitor.wait(2, 4)
    visitor.swipe((100, 100))
    assert visitor.world.cells[7:14, 7:14].sum() == 5
    visitor.frames(1, 0.4)
    rippling = visitor.screen()[100, 135:160].max()
    visitor.frames(1, 0.3)
    assert rippling > visitor.screen()[100, 135:160].max() + 20


def test_a_tap_grows_on_a_running_board_and_is_one_cell_on_a_paused_one(visitor):
    visitor.swipe(visitor.at(20, 20))
    visitor.wait(3, 8)
    assert visitor.world.population > 15
    visitor.tap("Clear", "Pause")
    visitor.swipe(visitor.at(20, 20))
    assert visitor.alive() == {(20, 20)}


def test_seeds_live_under_every_rule_that_a_visitor_can_meet():
    shown = {scene.rule for scene in load_playlist().scenes if scene.rule and not scene.rule.rows_are_time}
    for rule in shown | {each.rule for each in WORLDS}:
        for seed in seeds_for(rule):
            assert World(np.pad(seed, 40), rule, wrap=True).advance(24).population, rule


def test_a_scene_keeps_its_cells_rule_and_colours(visit):
    visitor = visit(show=GOLDEN)
    visitor.wait(4, 4)
    shown = visitor.kiosk.show_view.shown
    visitor.finger(pygame.FINGERDOWN, (480, 270))
    assert visitor.world.rule == "B2/S345/C4"
    assert visitor.world.population == pytest.approx(
        shown.universe.window(*shown.camera.in_view(), True).astype(bool).sum(), rel=0.15
    )
    visitor.wait(1, 4)
    red, _, blue = visitor.screen()[:400].reshape(-1, 3).mean(0)
    assert red > blue and "Glider" not in visitor.texts()


def test_of_a_huge_view_the_fullest_part_is_kept():
    plane = Plane.from_world(World(np.ones((9, 9), np.uint8))).write(
        np.ones((100, 100), np.uint8), 5000, -9000
    )
    assert take_over(plane, (0, 0), 20_000, (960, 540)).population == 10_000


def test_a_world_is_picked_by_picture_and_undone(visitor):
    visitor.tap("Glider", "Worlds", "Maze")
    visitor.wait(2, 8)
    assert visitor.world.rule == parse_rule("B3/S12345") and visitor.world.population > 100
    assert visitor.control("Draw").checked and "Glider" not in visitor.texts()
    visitor.tap("Undo")
    assert visitor.world.rule == "B3/S23" and not visitor.alive() and "Glider" in visitor.texts()


def test_a_word_can_be_finished_undone_and_replayed(visitor):
    write(visitor, H_AND_I[:3])
    letter = visitor.alive()
    write(visitor, H_AND_I[3:])
    word = visitor.alive()
    assert (len(letter), len(word)) == (27, 38)
    visitor.wait(2, 8)
    assert visitor.alive() != word
    visitor.tap("Replay")
    assert visitor.alive() == word
    visitor.wait(2, 8)
    assert visitor.alive() != word
    visitor.tap("Undo")
    assert visitor.alive() == letter


def test_endless_scribbling_does_not_freeze_the_board(visitor):
    before = visitor.world.generation
    write(visitor, H_AND_I * 6)
    assert visitor.world.generation > before + 10


@pytest.mark.parametrize("mouse_first", [False, True])
def test_a_finger_that_also_comes_as_a_mouse_counts_once(visitor, mouse_first):
    def touch(position):
        x, y = position[0] / 960, position[1] / 540
        for finger, mouse in (
            (pygame.FINGERDOWN, pygame.MOUSEBUTTONDOWN),
            (pygame.FINGERUP, pygame.MOUSEBUTTONUP),
        ):
            twins = [
                pygame.Event(finger, touch_id=7, finger_id=0, x=x, y=y),
                pygame.Event(mouse, pos=position, button=1, touch=False),
            ]
            for event in twins[:: -1 if mouse_first else 1]:
                pygame.event.post(event)
            visitor.frames(1, 0.2)

    touch(visitor.along("Pause"))
    touch(visitor.at(9, 9))
    assert visitor.alive() == {(9, 9)} and "Play" in visitor.texts()


def test_the_rules_are_taught_by_touch_within_half_a_minute(visitor):
    visitor.tap("What is this?")
    screen, began, verdicts = visitor.kiosk.tutorial, visitor.clock.now, []
    for cell in ((3, 3), (0, 0), (3, 5)):
        before, place = screen.world(), screen.camera.rect_of((*cell, 1, 1)).center
        visitor.swipe(place)
        verdicts.append(screen.tutorial.words[0])
        visitor.wait(2, 4)
        assert np.array_equal(screen.world().cells, before.advance(1).cells)
        visitor.swipe(place)
    assert verdicts == ["Yes!", "It is this one.", "Yes!"]
    visitor.swipe(place)
    visitor.wait(2, 4)
    assert screen.world().generation >= 8 and screen.world().population == 5
    visitor.tap("Next")
    assert "Draw" in visitor.texts() and visitor.clock.now - began < 30


@pytest.mark.parametrize("cell", [(9, 9), (36, 80)])
def test_a_story_stands_beside_its_object(visitor, cell):
    visitor.tap("Pulsar")
    visitor.swipe(visitor.at(*cell))
    visitor.tap("Draw")
    visitor.wait(1, 8)
    visitor.swipe(visitor.at(*cell))
    place, pulsar = (
        visitor.visitor_screen.story_card()[1],
        visitor.visitor_screen.camera.rect_of(visitor.world.bounds),
    )
    assert not place.colliderect(pulsar) and place.colliderect(pulsar.inflate(80, 80))


@pytest.mark.parametrize("size", [(960, 540), (540, 960)])
def test_no_hexagon_shows_twice(visit, size):
    visitor = visit(show='[[scene]]\nkind = "soup"\nrule = "B2/S34H"\nspan = 60', size=size)
    visitor.wait(2, 4)
    visitor.swipe((100, 100))
    camera = visitor.kiosk.visitor_screen.camera
    pixels = [(x, y) for x in range(8, size[0] - 8, 5) for y in range(8, size[1] - 8, 5)]
    assert camera.hexagonal
    assert len(set(map(camera.cell_at, pixels))) == len(set(map(camera.board_cell_at, pixels)))


def test_hexagons_are_taken_over_as_they_lay_on_the_screen():
    scene = World(np.random.default_rng(1).integers(0, 2, (300, 300), np.uint8), parse_rule("B2/S34H"))
    taken = take_over(scene, (150, 150), 52, (800, 400))
    assert taken.extent.shape == (60, 120)
    for row in (-30, -9, 0, 29):
        left = row // 2 - 60
        shown = taken.window(30 + row, 60 + left, 1, 120, tiled=True)
        assert np.array_equal(shown, scene.window(150 + row, 150 + left, 1, 120))
