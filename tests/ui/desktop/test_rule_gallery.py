"""The gallery of rules."""

import numpy as np
import pytest

from game.play.rule_samples import RULE_SAMPLES


@pytest.mark.parametrize("sample", RULE_SAMPLES, ids=lambda sample: sample.spelling)
def test_each_start_is_still_lively_after_a_while(sample):
    assert sample.rule == sample.spelling
    world = sample.start(1, (64, 48)).advance(20)
    assert world.population
    assert not np.array_equal(world.cells, world.advance(1).cells)


def test_thumbnails_move_and_a_choice_runs_its_start(player):
    player.click_cells((3, 3))
    player.press("Ctrl+Shift+L")
    before = player.screen().copy()
    player.wait(0.3)
    assert (player.screen() != before).any()
    player.press("Down", "Enter")
    assert (player.world.rule, player.context.session.running) == ("WireWorld", True)
    assert player.world.population > 50


def test_a_rule_can_be_tried_on_the_users_own_board(player):
    player.click_cells((3, 3))
    player.press("Ctrl+Shift+L", "Right")
    player.click("Use on my board")
    assert (player.world.rule.name, player.alive()) == ("Brian's Brain", {(3, 3)})
