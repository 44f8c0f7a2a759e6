"""The world on show with its history, and the tasks that change the two together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from game.common.language import pgettext
from game.common.progress import Report
from game.life.universe import Universe
from game.play.session.changes import BoardState, Change, DeferredBoard, Edited, Ran, Travelled
from game.play.session.history import History
from game.play.session.history.costs import checkpoint_spacing, generation_work, move_work
from game.play.session.leaps import worth_leaping
from game.play.session.moves import Advance, Load, Move, SetEdges, SetRule
from game.play.session.slicer import Slicer
from game.play.session.snapshot import Snapshot, Unpacked
from game.play.session.tasks import Task

_QUICK_WORK = 1 << 20
"""On a board of up to this `work`, an edit fits in a frame."""

# Each population sample costs a call to the engine, so a segment takes only as many as are cheap and visible.
_SAMPLING_WORK = 1 << 19
_SAMPLE_OVERHEAD = 1 << 12
_SAMPLES_ACROSS = 256
_WAYPOINT_SHARE = 8

_Outcome = tuple[Move, Universe, Snapshot | None]


@dataclass(frozen=True)
class RunSegment:
    """The result of plain running."""

    world: Universe
    samples: list[tuple[int, int]]
    snapshot: Snapshot | None
    leapt: bool


class Recorder:
    """The world on show with its history.

    Each task that it makes must be committed before they change, or not at all.
    """

    def __init__(
        self, world: Universe, clock: Callable[[], float], budget: int, source: Any, start: Snapshot | None
    ) -> None:
        self.world = world
        self.history = History(world, budget, source)
        self.revision = 0
        self.edits = 0
        self.before_reset: int | None = None
        """Where Undo returns to, straight after a Reset that was only a seek."""
        self.listeners: list[Callable[[Change], None]] = []
        self.state = BoardState(world, 0, drawn=False)
        self._start = start
        self._clock = clock
        self.slicer = Slicer(world, clock)

    def _show(
        self, world: Universe, record: Callable[[BoardState, BoardState], Change], edited: bool
    ) -> None:
        self.world, self.before_reset = world, None
        self.revision += 1
        self.edits += edited
        if edited:
            # A board that repeats teaches slices of any length, which another could not be cancelled in.
            self.slicer = Slicer(world, self._clock)
        before, self.state = self.state, BoardState(world, self.history.point, self.history.present.drawn)
        change = record(before, self.state)
        for listener in self.listeners:
            listener(change)

    def first_checkpoint(self) -> Task[Snapshot]:
        """Pack the world that the session began with."""
        world = self.world
        return Task(
            lambda report: Snapshot.of(world),
            lambda snapshot: self.history.offer_checkpoint(0, snapshot),
            quick=world.work <= _QUICK_WORK,
        )

    def edit(self, move: Move) -> Task[_Outcome | None]:
        """Make any move but plain running. It is not logged if it changes nothing."""
        before, source = self.world, self.history.present.source
        same_source = move.source_after(source) is source or move.source_after(source) == source
        small = max(before.work, move.work) <= _QUICK_WORK
        # Autosave replays to the latest edit, which must not mean slow generations or a leap.
        slow = not small or self.history.present.leapt
        follows_run = slow and self.history.point > 0 and self.history.present.move is None
        checkpoint = (
            move.starts_game
            or follows_run
            or self.history.wants_checkpoint(move_work(move, before.work), move.nbytes)
        )

        def work(report: Report) -> _Outcome | None:
            after = move.apply(before)
            return None if same_source and after == before else _outcome(move, after, checkpoint)

        return Task(work, self._commit_move, quick=small and not move.generations_run)

    def _commit_move(self, outcome: _Outcome | None) -> None:
        if outcome:
            move, world, _ = outcome
            self.history.record(*outcome)
            self._show(world, Ran if move.generations_run else partial(Edited, move=move), edited=True)

    def advance(self, move: Advance) -> Task[RunSegment]:
        """Run generations as an undo step of their own."""
        world = self.world
        checkpoint = self.history.wants_checkpoint(move.generations * generation_work(world.work))
        run = self.segment_work(move.generations, checkpoint)
        return Task(
            lambda report: run(world, report), lambda done: self.commit_run(done, move.label, ongoing=False)
        )

    def segment_work(
        self, generations: int, checkpoint: bool, leap: bool = False, goal: int = 0
    ) -> Callable[[Universe, Report], RunSegment]:
        """Work that runs on from the present world, or from one that follows it by plain running.

        `goal` is a generation that the timeline is about to reach, so that it needs few samples on the way.
        """
        slicer, first = self.slicer, self.history.log.ends_of(self.history.present.game)[0].generation

        def work(world: Universe, report: Report) -> RunSegment:
            start, samples = world.generation, []
            affordable = max(1, _SAMPLING_WORK // (world.work + _SAMPLE_OVERHEAD))
            stride = max(-(-generations // affordable), (max(start, goal) - first) // _SAMPLES_ACROSS)

            def watch(reached: Universe) -> None:
                samples.append((reached.generation, reached.population))
                report((reached.generation - start) / generations)

            report(0.0)
            world = slicer.run(world, generations, watch, stride, leap, report)
            return RunSegment(world, samples, Snapshot.of(world) if checkpoint else None, leap)

        return work

    def commit_run(self, segment: RunSegment, label: str, ongoing: bool) -> None:
        """Log and show a segment that began at the present."""
        self.history.record_run(segment.samples, label, segment.snapshot, ongoing, segment.leapt)
        self._show(segment.world, Ran, edited=False)

    def seek(self, point: int) -> Task[tuple[Universe, Snapshot | None]] | None:
        """Make another point the present."""
        if point == self.history.point:
            return None
        start, moves = self._route(point)
        cells, tail = self.history.log.at(point).board_work, 0
        # A long replay leaves a checkpoint shortly before its end, as the next seek is likely to be nearby.
        if moves and moves[-1].generations_run * generation_work(cells) > checkpoint_spacing(cells):
            tail = moves[-1].generations_run // _WAYPOINT_SHARE
            moves[-1:] = [Advance(moves[-1].generations_run - tail), Advance(tail)]
        replay = partial(_replay, start, moves, self._clock, self.history.log.at(point).leapt, bool(tail))

        def commit(result: tuple[Universe, Snapshot | None]) -> None:
            world, waypoint = result
            self.history.move_to(point)
            if waypoint:
                self.history.offer_checkpoint(point - tail, waypoint)
            self._show(world, Travelled, edited=True)

        return Task(replay, commit, _quick(start, moves))

    def undo(self) -> Task[Any] | None:
        """Go to the start of the undo step that leads here."""
        if self.before_reset is not None:
            return self.seek(self.before_reset)
        entry = self.history.log.before(self.history.point)
        return self.seek(entry.point) if entry else None

    def redo(self) -> Task[Any] | None:
        """Go to the end of the undo step that leads on from here."""
        entry = self.history.log.after(self.history.point)
        return self.seek(entry.point) if entry else None

    def seek_generation(self, generation: int) -> Task[Any] | None:
        """Go as near to a generation as the timeline allows. Edits undone at this one stay undone."""
        timeline = self.history.timeline
        generation = min(max(generation, timeline.first), timeline.last)
        if generation == self.world.generation:
            return None
        return self.seek(self.history.log.point_of(self.history.present.game, generation))

    @property
    def _anchor(self) -> int:
        return max(self.history.present.anchor, self.history.log.first)

    @property
    def _resets_to_start(self) -> bool:
        return self._start is not None and self.history.present.anchor == 0

    def reset_target(self) -> DeferredBoard | None:
        """The board after the latest edit, or None if that is the board on show."""
        if self._start is not None and self._resets_to_start:
            return DeferredBoard(self._start)
        if self._anchor == self.history.point:
            return None
        start, moves = self._route(self._anchor)
        return DeferredBoard(start, tuple(moves))

    def reset(self) -> Task[Any] | None:
        """Return to the board after the latest edit, under the present rule and edges."""
        history, world = self.history, self.world
        left, source = history.point, history.present.source
        anchor, since = self._anchor, history.log.moves_between(self._anchor, left)
        if self._resets_to_start or any(not move.generations_run for move in since):
            # History does not hold the result: it is from before a restart, or has another rule or edges.
            target = self.reset_target() or DeferredBoard(Unpacked(world))
            # Some rules need edges, so edges are put on before the rule changes, and taken off after.
            rule, edges = SetRule(world.rule), SetEdges(world.edges)
            start, moves = target.start, [*target.moves, *((edges, rule) if world.extent else (rule, edges))]
            leapt = history.log.at(anchor).leapt

            def work(report: Report) -> _Outcome | None:
                after = _replay(start, moves, self._clock, leapt, False, report)[0]
                return (
                    None
                    if after == world
                    else _outcome(Load(after, pgettext("move", "Reset"), source), after, True)
                )

            return Task(work, self._commit_move, _quick(start, moves))
        if (seek := self.seek(anchor)) is None:
            return None

        def commit(result: tuple[Universe, Snapshot | None]) -> None:
            seek.commit(result)
            self.before_reset = left

        return Task(seek.work, commit, seek.quick)

    def _route(self, point: int) -> tuple[Snapshot | Unpacked, list[Move]]:
        history = self.history
        checkpoint = history.checkpoints.before(point)
        if checkpoint.point <= history.point <= point:
            return Unpacked(self.world), history.log.moves_between(history.point, point)
        return checkpoint.snapshot, history.log.moves_between(checkpoint.point, point)


def _outcome(move: Move, after: Universe, checkpoint: bool) -> _Outcome:
    kept = move.packed()
    if isinstance(kept, Load) and isinstance(kept.content, Snapshot):
        return kept, after, kept.content
    return kept, after, Snapshot.of(after) if checkpoint else None


def _quick(start: Snapshot | Unpacked, moves: Sequence[Move]) -> bool:
    cells = max([start.work, *(move.work for move in moves)])
    if cells > _QUICK_WORK or any(move.generations_run for move in moves):
        return False
    return sum(move_work(move, cells) for move in moves) <= checkpoint_spacing(cells)


def _replay(
    start: Snapshot | Unpacked,
    moves: Sequence[Move],
    clock: Callable[[], float],
    leapt: bool,
    waypoint: bool,
    report: Report,
) -> tuple[Universe, Snapshot | None]:
    """The world after the moves and, if `waypoint` is set, a snapshot from before the last of them.

    A long run is replayed as a leap if the game has `leapt`, and otherwise so as to keep its stats.
    """
    world, snapshot = start.restore(), None
    done, total = 0, sum(move.generations_run or 1 for move in moves)

    def watch(reached: Universe) -> None:
        report((done + reached.generation - world.generation) / total)

    def within(share: float) -> None:
        report(done / total + share * (move.generations_run / total))

    for number, move in enumerate(moves, 1):
        report(done / total)
        if waypoint and number == len(moves):
            snapshot = Snapshot.of(world)
        if isinstance(move, Advance):
            leap = leapt and worth_leaping(world, move.generations)
            world = Slicer(world, clock).run(world, move.generations, watch, None, leap, within)
        else:
            world = move.apply(world)
        done += move.generations_run or 1
    return world, snapshot
