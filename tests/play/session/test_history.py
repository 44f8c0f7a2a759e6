"""Undo, Reset, the timeline and the budget."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.life.universe import Edges
from game.life.world import World
from game.play.session.moves import (
    Advance,
    Compound,
    Feed,
    Fill,
    Load,
    Paint,
    Randomise,
    Resize,
    SetEdges,
    SetRule,
    Stamp,
)
from tests.support.sessions import SessionPlayer, soup

DOT = Fill(1, (0, 0, 3, 3), "Draw")


def undo_steps(player):
    steps = []
    while label := player.session.undo_label:
        player.session.undo()
        steps.append((label, player.settle().generation))
    return steps


@pytest.fixture(params=[False, True], ids=["inline", "deferred"])
def player(request):
    return SessionPlayer(soup(), deferred=request.param, source="first.rle")


def test_each_run_and_each_step_is_one_undo_step(player):
    player.run(30)
    player.run(10)
    player.session.step()
    player.session.step()
    player.session.apply(DOT)
    end = player.settle()
    assert undo_steps(player) == [("Draw", 42), ("Step", 41), ("Step", 40), ("Run", 30), ("Run", 0)]
    assert player.session.redo_label == "Run"
    for _ in range(9):
        player.session.redo()
    assert (player.settle(), player.session.redo_label) == (end, None)


def test_running_inside_the_record_keeps_the_future_and_an_edit_cuts_it(player):
    session = player.session
    player.run(100)
    session.go_to(40)
    session.step()
    player.run(9)
    assert (session.world, session.timeline.last) == (soup().advance(50), 100)
    assert undo_steps(player) == [("Run", 41), ("Step", 40), ("Run", 0)]
    session.go_to(60)
    session.apply(DOT)
    player.settle()
    assert (session.timeline.last, session.redo_label) == (60, None)
    assert (session.timeline.marks.tolist(), session.timeline.generations.max()) == ([60], 60)


@pytest.mark.parametrize("go_on", [lambda session: session.step(), lambda session: session.go_to(1)])
def test_going_forward_never_brings_back_an_undone_edit(player, go_on):
    player.session.apply(DOT)
    player.session.undo()
    go_on(player.session)
    assert (player.settle(), player.session.redo_label) == (soup().advance(1), None)


def test_a_new_game_has_a_fresh_timeline_and_undo_crosses_back(player):
    session = player.session
    player.run(20)
    session.apply(Load(soup(seed=2).advance(7), "Open", "second.rle"))
    assert (session.source, session.timeline.first, session.timeline.last) == ("second.rle", 7, 7)
    assert not session.can_step_back
    with pytest.raises(ValueError, match="earliest is 7"):
        session.go_to(3)
    session.undo()
    assert (player.settle(), session.source, session.timeline.last) == (soup().advance(20), "first.rle", 20)


def test_step_back_stops_the_run_and_at_the_start(player):
    player.run(3)
    player.session.start()
    player.session.step_back()
    assert (player.settle(), player.session.running) == (soup().advance(2), False)
    for _ in range(5):
        player.session.step_back()
    assert player.settle() == soup()


def test_reset_returns_to_the_latest_edit_and_can_be_undone(player):
    session = player.session
    player.run(5)
    session.apply(DOT)
    edited, end = session.world, player.run(20)
    session.reset()
    assert (player.settle(), session.undo_label, session.timeline.last) == (edited, "Reset", 25)
    session.undo()
    assert player.settle() == end


def test_reset_keeps_the_present_rule_and_edges(player):
    session = player.session
    player.run(5)
    session.apply(SetRule("B36/S23"))
    session.apply(SetEdges(Edges.DEAD))
    end = player.run(5)
    session.reset()
    assert (player.settle(), session.source) == (soup(rule="B36/S23", wrap=False), "first.rle")
    session.undo()
    assert player.settle() == end


def test_a_long_jump_shows_progress_and_can_be_cancelled(player, monkeypatch):
    monkeypatch.setattr(World, "known_period", None)  # as on a board that has yet to repeat
    session = player.session
    session.go_to(10**12)
    assert (session.busy, session.progress) == (True, None)
    player.wait(0.3, fps=10)
    assert 0 < session.progress < 1
    session.cancel()
    reached = session.world
    player.wait(0.1)
    assert (session.busy, session.progress, session.world) == (
        False,
        None,
        soup().advance(reached.generation),
    )
    assert undo_steps(player) == [("Jump", 0)]


def test_flush_abandons_a_long_jump(player):
    player.session.go_to(10**12)
    player.session.flush()
    assert not player.session.busy


def test_a_long_jump_ends_exactly_with_a_small_true_graph(player):
    player.session.go_to(70_001)
    assert player.settle() == soup().advance(70_001)
    timeline = player.session.timeline
    assert timeline is player.session.timeline
    assert 100 < len(timeline.generations) <= 2000
    assert (timeline.generations[0], timeline.generations[-1]) == (0, 70_001)
    for generation, population in zip(timeline.generations[:20], timeline.populations, strict=False):
        assert soup().advance(generation).population == population


def test_dragging_coalesces():
    player = SessionPlayer(soup(), deferred=True)
    player.run(100)
    revision = player.session.revision
    for generation in range(99, 9, -1):
        player.session.go_to(generation)
    assert player.settle() == soup().advance(10)
    assert player.session.revision - revision == 2


def test_the_graph_keeps_its_peak_when_thinned():
    player = SessionPlayer(soup(), budget=50_000)
    player.run(3)
    player.session.apply(Fill(1, (0, 0, 16, 16)))
    player.run(1000)
    assert len(player.session.timeline.populations) < 100
    assert player.session.timeline.populations.max() == 256


def test_a_long_run_is_thinned_but_reset_still_reaches_its_start():
    start = soup(128, 128)
    player = SessionPlayer(start, budget=60_000)
    player.session.cycle_seconds = 0.001
    for _ in range(40):
        player.run(1000)
        assert player.session.history_bytes <= 60_000
    assert not player.session.timeline.dropped
    player.session.go_to(20_001)
    assert player.settle() == start.advance(20_001)
    player.session.reset()
    assert player.settle() == start


def test_the_oldest_history_is_dropped_and_the_timeline_says_so():
    session = SessionPlayer(soup(), budget=40_000).session
    for number in range(300):
        session.apply(Stamp(soup(seed=number).cells, 0, 0))
        session.step()
        assert session.history_bytes <= 40_000
    assert session.timeline.dropped
    assert 0 < session.timeline.first < 295
    with pytest.raises(ValueError, match="no longer kept"):
        session.go_to(0)


places, seeds = st.integers(-3, 18), st.integers(0, 99)


def actions(rules):
    edits = st.one_of(
        st.builds(
            lambda row, column, state: Paint([row], [column], state), places, places, st.integers(0, 2)
        ),
        st.builds(lambda seed, top: Stamp(soup(5, 5, seed=seed).cells, top, seed % 9), seeds, places),
        st.builds(Fill, st.integers(0, 1), st.tuples(places, places, places, places)),
        st.builds(SetRule, st.sampled_from(rules)),
        st.builds(SetEdges, st.sampled_from([Edges.DEAD, Edges.WRAP])),
        st.builds(Resize, st.integers(5, 20), st.integers(5, 20)),
    )
    games = st.builds(Randomise, seeds) | st.builds(
        lambda seed: Load(Randomise(seed).apply(soup(rule=rules[0])).advance(seed)), seeds
    )
    moves = edits | games | st.builds(Compound, st.lists(edits, max_size=3), st.just("Several"))
    if not rules[0].startswith("W"):
        moves |= st.just(Feed())
    verbs = st.tuples(
        st.sampled_from(["run", "run", "step", "jump", "go_to", "go_to", "undo", "redo"]), seeds
    )
    return st.lists(
        st.booleans().flatmap(lambda is_move: moves if is_move else verbs), min_size=15, max_size=50
    )


class Replay:
    """Every world that a straight replay passes through, with no checkpoints and no budget."""

    def __init__(self, world):
        self.worlds, self.moves, self.now = [world], [None], 0

    def apply(self, move):
        after = move.apply(self.worlds[self.now])
        if after != self.worlds[self.now]:
            self.now += 1
            if move != Advance(1) or self.moves[self.now : self.now + 1] != [move]:
                self.worlds[self.now :], self.moves[self.now :] = [after], [move]

    def advance(self, generations):
        for _ in range(generations):
            self.apply(Advance(1))

    def go_to(self, generation):
        if generation != self.worlds[self.now].generation:
            starts = [
                0,
                *(n for n, move in enumerate(self.moves) if move and move.starts_game),
                len(self.moves),
            ]
            game = range(max(n for n in starts if n <= self.now), min(n for n in starts if n > self.now))
            self.now = max(n for n in game if self.worlds[n].generation == generation)


@pytest.mark.parametrize("rules", [["B3/S23", "B36/S23", "B2/S345/C4"], ["W30", "W110"]], ids=["2D", "1D"])
@pytest.mark.parametrize(
    ("budget", "deferred"), [(256 << 20, False), (12_000, True), (6_000, False), (0, True)]
)
@settings(max_examples=20)
@given(data=st.data())
def test_any_seek_equals_a_straight_replay(rules, budget, deferred, data):
    start = Randomise(0).apply(soup(rule=rules[0]))
    player, replay = SessionPlayer(start, deferred, budget=budget), Replay(start)
    session = player.session
    session.cycle_seconds = 0.01
    for action in data.draw(actions(rules)):
        verb, number = action if isinstance(action, tuple) else ("apply", 0)
        timeline = session.timeline
        if verb == "apply":
            session.apply(action)
            replay.apply(action)
        elif verb == "run":
            player.run(number)
            replay.advance(number)
        elif verb == "step":
            session.step()
            replay.advance(1)
        elif verb == "jump":
            session.go_to(timeline.last + number)
            replay.go_to(timeline.last)
            replay.advance(number)
        elif verb == "go_to":
            generation = timeline.first + (timeline.last - timeline.first) * number // 99
            session.go_to(generation)
            replay.go_to(generation)
        elif label := getattr(session, f"{verb}_label"):
            generation = session.world.generation
            getattr(session, verb)()
            distance = abs(player.settle().generation - generation) if label in ("Run", "Jump", "Step") else 1
            replay.now += distance if verb == "redo" else -distance
        world, expected = player.settle(), replay.worlds[replay.now]
        assert (world, world.mean_age, session.error) == (expected, expected.mean_age, None)
        assert session.history_bytes <= max(budget, 6_000)
        assert np.all(np.diff(session.timeline.generations) >= 0)
        assert session.timeline.first <= world.generation <= session.timeline.last


def test_history_counts_past_64_bits():
    start = 10**30
    world = soup().replace(generation=start)
    player = SessionPlayer(world, budget=1 << 16)
    session = player.session
    for _ in range(300):
        session.step()
        player.settle()
    session.apply(Paint([10**30, 1], [0, 1], 1))
    assert player.settle().cells[1, 1] == 1
    timeline = session.timeline
    assert timeline.generations[-1] == timeline.last == timeline.marks[0] == start + 300
    session.go_to(start + 290)
    assert player.settle() == world.advance(290)
