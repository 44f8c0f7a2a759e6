"""Running, stepping and editing, with a worker that may be slow."""

import time

import pytest

from game.life.world import World
from game.play.jobs import background
from game.play.session import Session
from game.play.session.moves import Advance, Feed, Fill, Paint, Resize, SetRule
from game.play.session.slicer import Slicer
from game.play.session.snapshot import Snapshot
from tests.support.sessions import Clock, SessionPlayer, soup

DOT = Fill(1, (0, 0, 3, 3), "Draw")


@pytest.mark.parametrize("fps", [5, 30, 60, 144])
@pytest.mark.parametrize("cycle", [2, 0.1, 0.001])
def test_the_rate_does_not_depend_on_the_frame_rate(fps, cycle):
    player = SessionPlayer(soup())
    player.session.cycle_seconds = cycle
    player.session.start()
    player.wait(4, fps)
    assert player.session.world == soup().advance(round(4 / cycle))
    assert player.session.generations_per_second == pytest.approx(1 / cycle, rel=0.05)
    assert player.session.edits == 0


def test_a_run_keeps_its_rate_when_ticked_only_after_each_rest():
    player = SessionPlayer(soup())
    session = player.session
    assert session.rest_seconds == 0
    session.start()
    start = player.clock.now
    for _ in range(40):
        player.clock.now += session.rest_seconds
        session.tick()
    assert (session.world.generation, player.clock.now - start) == (40, pytest.approx(4))


def test_a_stalled_frame_causes_no_burst():
    player = SessionPlayer(soup())
    player.session.start()
    player.frame(30)
    player.wait(1)
    assert player.session.world.generation == 11


def test_a_stalled_worker_causes_no_burst():
    player = SessionPlayer(soup(), deferred=True)
    player.session.start()
    for _ in range(200):
        player.clock.now += 0.02
        player.session.tick()
    player.wait(0.08)
    assert 1 <= player.session.world.generation <= 2


@pytest.mark.parametrize("pause", ["held", "frozen"])
def test_a_pause_holds_the_board_and_ends_without_a_burst(pause):
    player = SessionPlayer(soup(), deferred=True)
    session = player.session
    session.start()
    player.wait(0.1)
    setattr(session, pause, True)
    session.step()
    session.apply(Advance(3))
    session.apply(Feed())
    player.wait(5)
    assert (session.world.generation, session.running, session.generations_per_second) == (0, True, 0)
    setattr(session, pause, False)
    player.wait(1.04)
    assert session.world.generation == 10


def test_a_frozen_board_refuses_to_jump_but_takes_edits():
    session = SessionPlayer(soup()).session
    session.frozen = True
    with pytest.raises(ValueError, match="frozen"):
        session.go_to(5)
    session.apply(DOT)
    assert session.world == DOT.apply(soup())


@pytest.mark.parametrize("cycle", [0, 0.001, 0.1])
@pytest.mark.parametrize("deferred", [False, True])
def test_the_run_stops_exactly_where_asked(cycle, deferred):
    player = SessionPlayer(soup(), deferred)
    player.session.cycle_seconds = cycle
    assert player.run(37) == soup().advance(37)


def test_top_speed_keeps_a_second_stretch_queued():
    player = SessionPlayer(soup(), deferred=True)
    player.session.cycle_seconds = 0
    player.session.start()
    player.wait(0.1)
    assert len(player.worker.calls) == 2
    assert not player.session.busy
    assert player.session.world == soup().advance(player.session.world.generation) != soup()


def test_an_edit_lands_at_once_and_the_stale_advance_is_dropped():
    player = SessionPlayer(soup(), deferred=True)
    player.session.start()
    player.frame(0.1)
    player.worker.run()
    player.session.apply(DOT)
    assert player.session.world == DOT.apply(soup())
    player.wait(0.12)
    assert player.session.world == DOT.apply(soup()).advance(1)


def test_an_edit_can_be_undone_while_the_worker_is_stuck():
    session = SessionPlayer(soup(), deferred=True).session
    session.apply(DOT)
    session.undo()
    assert (session.world, session.busy) == (soup(), False)


def test_quick_steps_edits_and_undos_all_count_in_order():
    player = SessionPlayer(soup(), deferred=True)
    session = player.session
    for action in [session.step] * 4 + [session.undo] * 2 + [lambda: session.apply(DOT), session.step]:
        action()
    assert player.settle() == DOT.apply(soup().advance(2)).advance(1)


@pytest.mark.parametrize("finish", [SessionPlayer.settle, lambda player: player.session.flush()])
def test_edits_to_a_big_board_queue_on_the_worker(finish):
    big = soup(1100, 1000)
    player = SessionPlayer(big, deferred=True)
    moves = [DOT, Paint([1], [1], 0), Resize(20, 20)]
    for move in moves:
        player.session.apply(move)
    player.session.cancel()
    assert player.session.world is big
    finish(player)
    assert player.session.world == moves[2].apply(moves[1].apply(DOT.apply(big)))
    assert not player.session.busy


def test_a_move_that_changes_nothing_is_not_logged():
    session = SessionPlayer(soup()).session
    for move in (Paint([99], [99], 1), SetRule("B3/S23"), Resize(16, 16), Advance(0)):
        session.apply(move)
    assert (session.undo_label, session.revision, session.edits) == (None, 0, 0)


def test_feed_changes_only_the_next_generation():
    player = SessionPlayer(soup(), deferred=True)
    session = player.session
    session.feed()
    session.feed()
    assert not session.feed_armed
    session.feed()
    assert session.feed_armed
    session.step()
    session.step()
    assert player.settle() == soup().feed().advance(1)


@pytest.mark.parametrize("cycle", [0, 0.01])
def test_feed_while_running_applies_to_the_generation_on_show(cycle):
    player = SessionPlayer(soup(), deferred=True)
    player.session.cycle_seconds = cycle
    player.session.start()
    player.wait(0.06)
    shown = player.session.world
    player.session.feed()
    assert player.run(20) == shown.feed().advance(19)
    assert not player.session.feed_armed


def test_feed_is_off_in_1d():
    session = SessionPlayer(soup(rule="W30")).session
    session.feed()
    assert not session.feed_armed


def test_a_failure_on_the_worker_stops_the_run_and_says_why(monkeypatch):
    def exhausted(world, n):
        raise MemoryError

    player = SessionPlayer(soup(), deferred=True)
    monkeypatch.setattr(World, "advance", exhausted)
    player.session.start()
    player.wait(1)
    assert (player.session.running, player.session.world) == (False, soup())
    assert "memory" in player.session.error


def test_a_refused_move_does_not_lose_the_next():
    session = SessionPlayer(soup()).session
    session.apply(SetRule("W30"))
    session.apply(DOT)
    assert "1D rule" in session.error
    assert session.world == DOT.apply(soup())


@pytest.mark.parametrize(("overhead", "each", "size"), [(0, 1e-6, 20_000), (0.03, 0.001, 220), (0.5, 0.5, 3)])
def test_slices_last_a_frame_unless_the_overhead_of_a_call_needs_more(overhead, each, size):
    clock = Clock()

    class TimedWorld:
        work, known_period = 2048 * 2048, None

        def advance(self, n):
            clock.now += overhead + each * n
            return self

    slicer = Slicer(TimedWorld(), clock)
    for _ in range(20):
        slicer.run(TimedWorld(), slicer.size, lambda world: None)
    assert slicer.size == pytest.approx(size, rel=0.1)


def test_edits_during_a_top_speed_run_on_a_real_thread():
    worker = background("test")
    session, expected = Session(soup(), worker, time.monotonic), soup()
    session.cycle_seconds = 0
    session.start()
    for _ in range(5):
        while session.world.generation == expected.generation:
            session.tick()
            time.sleep(0.002)
        expected = DOT.apply(expected.advance(session.world.generation - expected.generation))
        session.apply(DOT)
        assert session.world == expected
    session.stop()
    worker.shutdown()


def test_a_settled_board_can_still_be_saved_after_top_speed():
    player = SessionPlayer(Fill(0).apply(soup(800, 800)))
    player.session.cycle_seconds = 0
    player.session.start()
    player.session._recorder.slicer.size = 1 << 70  # as it soon learns, where generations cost nothing
    player.wait(0.1)
    world = player.session.world
    assert world.generation > 10**7
    assert Snapshot.from_bytes(Snapshot.of(world).to_bytes()).restore() == world
