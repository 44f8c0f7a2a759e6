"""The first generation that a dead edge changes, against a board with room to spare."""

import numpy as np
import pytest

from game.common.progress import no_report
from game.life.world import World
from game.play.jobs import InlineExecutor
from game.play.session.moves import Advance, Feed, Fill
from game.play.session.wall import WallSearch, WallWatch
from tests.support.sessions import SessionPlayer, drawn


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S345/C4", "B2/S34H"])
@pytest.mark.parametrize("seed", range(8))
def test_the_generation_is_exact(rule, seed):
    cells = np.pad(np.random.default_rng(seed).random((7, 7)) < 0.4, ((2 + seed, 9), (6, 12)))
    board, roomy, expected = World(cells, rule), World(np.pad(cells, 8), rule), None
    search = WallSearch(board, board.rule)
    while expected is None and board.generation < 150:
        board, roomy = board.advance(), roomy.advance()
        expected = None if np.array_equal(np.pad(board.cells, 8), roomy.cells) else board.generation
    assert (search.run(7, no_report) or search.run(150, no_report)) == expected


def test_a_board_that_repeats_on_the_rim_ends_the_search():
    world = drawn("oo.....", "oo...o.", ".....o.", ".....o.")
    assert WallSearch(world, world.rule).run(10**12, no_report) is None


def test_edits_and_feed_are_followed_and_a_new_game_starts_afresh():
    player = SessionPlayer(drawn(*["." * 9] * 9))
    watch = WallWatch(player.session, InlineExecutor())
    for move in (Advance(3), Fill(1, (1, 3, 1, 3)), Feed(), Advance(5)):
        player.session.apply(move)
    assert watch.update() and not watch.update()
    assert watch.generation == 6
    player.session.apply(Fill(0))
    assert watch.generation is None
