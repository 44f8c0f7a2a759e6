"""The referee's verdicts, and that it plays true Life."""

import subprocess
import sys
from dataclasses import replace
from itertools import permutations, product

import numpy as np
import pytest

import game
from game.common.geometry import Area
from game.play.puzzles.convoy.audit import random_attempts
from game.play.puzzles.convoy.level import Goal, Ship, Shot, Structure, Zone
from game.play.puzzles.convoy.packed_level import MARGIN, Ending, shots_from
from game.play.puzzles.convoy.referee import judge, record_game, replay
from game.play.puzzles.kinds import find_level
from game.play.puzzles.shapes import DIAGONALS, SHIP_KINDS, STRAIGHTS, Heading, shifted, step
from tests.support.pseudo_language import PSEUDO, lengthened
from tests.support.puzzles import block, inside, plain_life, range_level

NE, SE, SW, NW = DIAGONALS


def hits(level, count=300, gliders=1):
    return [shots_from(attempt) for attempt in random_attempts(level, gliders, count)]


def first_ending(level, ending):
    return next(shots for shots in hits(level) if judge(level, shots).ending is ending)


def with_cells(level, art, row, column):
    """The level with any cells at all, which no file could put there."""
    cells = frozenset(map(tuple, np.argwhere(game.parse(art).cells).tolist()))
    return replace(level, guns=(*level.guns, shifted(cells, row, column)))


@pytest.mark.parametrize(("kind", "heading", "phase"), list(product(SHIP_KINDS, STRAIGHTS, range(4))))
def test_a_ship_escapes_as_it_first_leaves_the_field(kind, heading, phase):
    level = range_level(ships=(Ship(kind, 12, 20, heading, phase),))
    cells, generation = level.ships[0].cells, 0
    while all(level.area.holds(cell) for cell in cells):
        cells, generation = step(cells), generation + 1
    verdict = judge(level, ())
    assert (verdict.ending, verdict.generation) == (Ending.ESCAPED, generation)
    top, left, height, width = Area.around(cells)
    assert verdict.cell == (top + (height - 1) // 2, left + (width - 1) // 2)


@pytest.mark.parametrize("heading", DIAGONALS)
def test_a_stray_glider_is_removed_once_it_has_left_the_field(heading):
    level, shot = range_level(ships=(), goal=Goal.EMPTY), Shot(24, 21, heading, 3)
    gone = next(g for g in range(3, 400) if not any(level.area.holds(cell) for cell in shot.cells(g)))
    verdict = judge(level, [shot])
    assert (verdict.ending, verdict.generation) == (Ending.WON, gone)


def test_verdicts_agree_with_plain_life():
    level, far = range_level(time_limit=200), 120
    seen = set()
    for shots in hits(level, 40, gliders=2):
        played = replay(level, shots)
        seen.add(played.verdict.ending)
        if played.verdict.ending is Ending.BLOCKED:
            continue
        for generation, board in enumerate(plain_life(level, shots, played.verdict.generation, far)):
            # A removed stray might have been overtaken, so only wins are followed beyond that.
            kept = np.unpackbits(played.recording.boards[generation].view(np.uint8)).sum()
            if kept + 5 == board.sum() and not played.verdict.won:
                break
            assert np.array_equal(inside(board, far), played.recording.cells(generation))
        if played.verdict.won:
            assert np.array_equal(inside(game.evolve(board, 120), far), inside(board, far))
    assert {Ending.WON, Ending.TIMEOUT} <= seen


def test_the_score_is_the_first_generation_of_the_final_state():
    level = range_level(goal=Goal.EMPTY)
    played = replay(level, first_ending(level, Ending.WON))
    score = played.verdict.generation
    assert played.recording.cells(score - 1).any() and not played.recording.cells(score).any()


def test_a_win_on_the_last_generation_counts_and_one_later_does_not():
    level = range_level()
    shots = first_ending(replace(level, goal=Goal.EMPTY), Ending.DEBRIS)
    score = judge(level, shots).generation
    assert judge(replace(level, time_limit=score), shots).won
    late = judge(replace(level, time_limit=score - 1), shots)
    assert (late.ending, late.generation) == (Ending.TIMEOUT, score - 1)


def test_the_game_waits_for_the_last_glider():
    level = range_level(goal=Goal.EMPTY, max_delay=200)
    shots = first_ending(range_level(goal=Goal.EMPTY), Ending.WON)
    assert judge(level, shots).generation < 200 < judge(level, [*shots, Shot(26, 12, SW, 200)]).generation


def test_the_order_of_shots_does_not_matter():
    level = range_level()
    for shots in hits(level, 10, gliders=3):
        assert len({judge(level, order) for order in permutations(shots)}) == 1


def test_frames_are_the_same_in_any_order():
    level = range_level()
    frames = replay(level, hits(level, 1)[0]).recording
    forwards = [frames.cells(generation) for generation in range(frames.last + 1)]
    for generation in reversed(range(frames.last + 1)):
        assert np.array_equal(frames.cells(generation), forwards[generation])
    assert np.array_equal(frames.cells(-5), level.cells)
    assert np.array_equal(frames.cells(10**6), forwards[-1])


def test_worlds_have_true_ages():
    level = range_level(structures=(block(1, 30),))
    frames = record_game(level, (), 30)
    for generation in (0, 1, 30):
        expected = game.World(level.cells).advance(generation)
        assert np.array_equal(frames.world(generation).ages, expected.ages)
        assert frames.world(generation).generation == generation


def test_debris_loses_only_when_the_goal_is_empty():
    level = range_level(ships=(), structures=(block(3, 30),))
    assert judge(level, ()).won
    verdict = judge(replace(level, goal=Goal.EMPTY), ())
    assert (verdict.ending, verdict.cell) == (Ending.DEBRIS, (3, 30))


def test_protected_structures_are_not_debris():
    blinker = frozenset({(3, 10), (3, 11), (3, 12)})
    structures = (block(3, 30, protected=True), Structure((blinker, step(blinker)), protected=True))
    assert judge(range_level(ships=(), goal=Goal.EMPTY, structures=structures), ()).won


def test_debris_out_of_sight_still_counts():
    level = range_level(goal=Goal.EMPTY, ships=(Ship("lwss", 1, 2, Heading.EAST),), max_delay=10)
    level = replace(level, zones=(Zone(10, 10, 9, 36),))
    played = replay(level, first_ending(level, Ending.HIDDEN_DEBRIS))
    assert not played.recording.cells(played.recording.last).any()
    assert level.area.holds(played.verdict.cell)


def test_damage_is_reported_when_and_where_it_first_happens():
    level = range_level(structures=(block(9, 30, protected=True),))
    verdict = judge(level, ())
    boards = (inside(board, 20).copy() for board in plain_life(level, (), 100, 20))
    generation, field = next((g, field) for g, field in enumerate(boards) if not field[9:11, 30:32].all())
    assert (verdict.ending, verdict.generation) == (Ending.DAMAGED, generation)
    assert verdict.cell in level.protected and not field[verdict.cell]


def test_a_ship_made_by_a_collision_can_escape_too():
    level = range_level(ships=(), zones=(Zone(0, 0, 32, 48),))
    played = replay(level, [Shot(9, 30, SW, 2), Shot(20, 15, NE, 1), Shot(9, 18, SE, 1)])
    assert (played.verdict.ending, played.verdict.generation) == (Ending.ESCAPED, 62)
    assert game.identify(played.recording.cells(56)).apgcode == "xq4_27dee6"


def test_the_wall_does_not_stop_what_the_referee_cannot_name():
    loafer = "x = 9, y = 9\nb2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!"
    verdict = judge(with_cells(range_level(ships=(), time_limit=900), loafer, 5, 2), ())
    assert verdict.ending is Ending.SPILLED
    assert verdict.generation > 7 * (MARGIN - 2)


def test_a_gun_that_fires_into_the_margin_is_not_silent():
    assert judge(find_level("cease-fire"), ()).ending is Ending.FIRING


def test_a_gun_that_fires_into_an_eater_is_not_silent():
    eater = frozenset({(0, 0), (0, 1), (1, 0), (1, 2), (2, 2), (3, 2), (3, 3)})
    level = replace(find_level("cease-fire"), structures=(Structure((shifted(eater, 30, 47),)),))
    assert not record_game(level, ()).cells(300)[36:].any()
    assert judge(level, ()).ending is Ending.FIRING


def test_a_launch_into_something_loses():
    level = range_level(structures=(block(24, 23),))
    verdict = judge(level, [Shot(24, 20, NW, 7)])
    assert (verdict.ending, verdict.generation, verdict.cell) == (Ending.BLOCKED, 7, (24, 20))
    assert judge(level, [Shot(24, 19, SW, 7)]).ending is Ending.ESCAPED


@pytest.mark.parametrize(
    "shots",
    [[Shot(9, 12, NE)], [Shot(24, 20, NE, -1)], [Shot(24, 20, Heading.NORTH)], [Shot(24, 20, NE)] * 2],
)
def test_illegal_shots_get_no_verdict(shots):
    with pytest.raises(ValueError, match=r"zone|generation 0|Too close"):
        judge(range_level(), shots)


def test_shots_outside_the_field_are_never_recorded():
    with pytest.raises(ValueError, match="zone"):
        record_game(range_level(), [Shot(10**6, 0, NE)])


def test_the_largest_field_is_played_like_any_other():
    level = range_level(width=160, height=160, ships=(Ship("hwss", 150, 140, Heading.WEST),))
    assert np.array_equal(record_game(level, (), 200).cells(200), game.evolve(level.cells, 200))
    assert judge(level, ()).ending is Ending.ESCAPED


def test_every_ending_has_words_that_can_be_translated():
    verdict = judge(range_level(), ())
    for ending, goal in product(Ending, Goal):
        reason = replace(verdict, ending=ending, goal=goal).reason
        assert PSEUDO(reason) != reason
    assert verdict.reason == f"A ship got away at generation {verdict.generation}."
    assert PSEUDO(verdict.reason) == lengthened("A ship got away at generation {generation}.").format(
        generation=verdict.generation
    )


def test_listing_levels_needs_no_compiler():
    script = (
        "import sys, game.play.puzzles.convoy.attempt, game.play.puzzles.scores;"
        "import game.play.puzzles.convoy.level_file as files;"
        "[level.cells for level in files.bundled_levels()]; sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
