"""Names on the board."""

from itertools import combinations, pairwise

import numpy as np
import pygame
import pytest

from game.play.camera import Camera
from game.play.jobs import InlineExecutor
from game.play.storage.profile import Profile
from game.ui.explain.labels import MOST_LABELS, NameLabels
from game.ui.toolkit.style import Style
from tests.support.catalogues import language_of
from tests.support.explaining import load, names, shown_labels, status, world_with
from tests.support.sessions import soup

BLOCKS = [("block", row, column) for row in range(4, 40, 7) for column in range(4, 60, 7)]


def test_the_first_launch_names_its_gun_and_what_stands_round_it(launch):
    player = launch(welcome=True)
    player.wait(2.5)
    assert {"Gosper glider gun", "Glider", "Pulsar · period 3"} <= set(names(player))


def test_a_label_fades_in_and_is_drawn_beside_its_object(player):
    load(player, ("beehive", 20, 30))
    bare, opacities = player.screen(), []
    for _ in range(70):
        player.frames()
        opacities += [label.opacity for label in shown_labels(player)]
    assert opacities == sorted(opacities) and opacities[-1] == 1 and len(set(opacities)) > 10
    rows, columns = np.nonzero((player.screen() != bare).any(axis=2))
    (label,) = shown_labels(player)
    assert label.rect.contains((columns.min(), rows.min(), np.ptp(columns), np.ptp(rows)))
    body = player.camera.rect_of((20, 30, *np.ptp(np.argwhere(player.world.cells), axis=0) + 1))
    assert body.inflate(60, 60).colliderect(label.rect) and not body.colliderect(label.rect)


def test_one_block_is_named_and_not_forty(player):
    load(player, *BLOCKS)
    player.wait(3)
    assert names(player) == ["Block"]


def test_the_moving_and_the_rare_come_before_the_common(launch):
    player = launch(size=(800, 600))
    common = [
        (key, 4, 6 + 11 * number) for number, key in enumerate(["block", "tub", "boat", "ship", "beehive"])
    ]
    common += [(key, 36, column) for key, _, column in common]
    load(player, *common, ("glider", 20, 5), ("pulsar", 14, 22), ("paperclip", 19, 50))
    player.wait(4)
    assert {"Glider", "Pulsar · period 3", "Paperclip"} <= set(names(player))
    assert "Block" not in names(player)


def test_a_label_follows_its_ship_without_a_break(player):
    load(player, ("glider", 3, 3))
    player.press("Space")
    player.wait(1.5)
    offsets = []
    for _ in range(100):
        player.wait(0.05)
        (label,) = shown_labels(player)
        assert label.opacity == 1
        offsets.append(
            np.subtract(label.rect.center, player.at(*np.argwhere(player.world.cells).mean(axis=0)))
        )
    assert player.world.generation > 60
    assert np.ptp(offsets, axis=0).max() < player.camera.size * 1.5


def test_labels_on_a_running_soup_neither_overlap_nor_flicker(player):
    load(player, soup(44, 64, seed=3).advance(150))
    player.press("Space")
    comings, before = {}, set()
    for _ in range(240):
        player.wait(0.05)
        rects = [label.rect for label in shown_labels(player)]
        assert len(rects) <= MOST_LABELS and all(map(player.camera.viewport.contains, rects))
        assert not any(one.colliderect(other) for one, other in combinations(rects, 2))
        for words in set(names(player)) - before:
            comings.setdefault(words, []).append(player.clock())
        before = set(names(player))
    assert len(comings) >= 3
    assert all(later - earlier > 2 for times in comings.values() for earlier, later in pairwise(times))


def test_a_label_goes_with_its_object_and_with_the_option(player):
    load(player, ("loaf", 10, 10), ("pond", 30, 40))
    player.wait(2)
    assert names(player) == ["Loaf", "Pond"]
    player.click_cells((30, 41))
    player.move((0, 0))
    player.wait(0.5)
    assert names(player) == ["Loaf"]
    player.click("Name objects")
    player.wait(0.5)
    assert names(player) == []


def test_pointing_names_any_object_at_once(player):
    load(player, *BLOCKS)
    player.wait(2)
    player.move(player.at(39, 53))
    pointed = shown_labels(player)[-1]
    assert pointed.words == "Block" and pointed.rect.inflate(90, 90).collidepoint(player.pointer)
    player.press("L")
    player.wait(0.5)
    assert (names(player), status(player)) == ([], ["Block"])
    player.move(player.at(1, 1))
    assert status(player) == []


def test_pointing_names_an_object_far_out_on_a_huge_view(player):
    load(player, ("loaf", 40, 60), ("block", 1000, 1000), size=(2048, 2048))
    player.move(player.at(41, 61))
    player.wait(1)
    assert "Loaf" in names(player)


@pytest.mark.parametrize(
    ("rule", "expected"),
    [("B36/S23", ["Spaceship · period 4", "Still life · 4 cells"]), ("B2/S/C3", []), ("B0/S23", [])],
)
def test_other_rules_get_kinds_and_never_lifes_names(player, rule, expected):
    load(player, ("glider", 10, 10), ("block", 30, 40), rule=rule)
    player.wait(2)
    assert names(player) == expected


def test_an_object_across_a_wrapped_edge_is_named(player):
    load(player, ("pond", 20, 61), wrap=True)
    player.wait(2)
    assert names(player) == ["Pond"]


def test_the_pointed_label_holds_still_while_others_are_chosen(player):
    load(player, ("loaf", 10, 10))
    player.click_cells((30, 30), (30, 31), (31, 30), (31, 31))
    places = set()
    for _ in range(40):
        player.wait(0.05)
        places |= {tuple(label.rect) for label in shown_labels(player) if label.words == "Block"}
    assert len(places) == 1


def test_a_still_board_redraws_nothing(player):
    load(player, ("loaf", 10, 10))
    player.wait(2)
    player.clock.now += 0.3
    assert names(player) == ["Loaf"] and not player.app.frame()


def test_the_shows_tiled_camera_with_translated_names(player):
    labels = NameLabels(InlineExecutor())
    french = language_of({"Pulsar": "Pulsaire", "{name} · period {period}": "{name} ({period})"}.get)
    world = world_with(("pulsar", 5, 5), wrap=True)
    camera = Camera(pygame.Rect(0, 0, 400, 400), world.extent, tiled=True).look_at(55, 75, 10)
    style = Style(Profile().current_theme(), 1, french)
    for frame in range(40):
        labels.update(world, camera, style, frame / 20)
    (label,) = labels.showing
    assert label.words == "Pulsaire (3)" and abs(label.rect.centerx - 205) <= 1
    for board, name in ((world, "Pulsaire (3)"), (world_with(wrap=True), "")):
        labels.update(board, camera, style, 2, pointed=(49, 71))
        assert french(labels.pointed_name) == name


def test_labels_go_with_the_rule_that_they_were_true_under(player):
    load(player, ("beehive", 20, 30))
    player.wait(2)
    assert names(player) == ["Beehive"]
    player.enter("Rule", "WireWorld")
    player.wait(2)
    assert names(player) == []


def test_a_label_makes_way_for_the_template_in_hand(player):
    load(player, ("beehive", 20, 30))
    player.wait(2)
    (label,) = shown_labels(player)
    place = label.rect.center
    player.press("T")
    player.move(place)
    player.wait(4)
    assert not any(label.rect.collidepoint(place) for label in shown_labels(player))


@pytest.mark.parametrize(("others", "named"), [([], ["Beehive"]), ([("block", 20, 40)], [])])
def test_from_afar_only_a_speck_that_is_one_object_is_named(player, others, named):
    load(player, ("beehive", 20, 30), *others)
    player.click("None")
    player.wait(2)
    assert "Beehive" in names(player)
    player.enter("Cell size (px)", "0.05")
    player.wait(6)
    assert player.camera.block >= 16 and names(player) == named
