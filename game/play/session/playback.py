"""A board going forwards, by moves, runs and jumps, none of which stalls a frame."""

import math
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

from game.common.errors import EXPECTED_ERRORS, InputError, cause_of
from game.common.language import pgettext, tr
from game.life.universe import Universe
from game.play.session.leaps import LAST_GENERATION, running_leap, worth_leaping
from game.play.session.moves import Advance, Feed, Move
from game.play.session.recorder import Recorder
from game.play.session.runner import Runner
from game.play.session.scheduler import RateMeter, Scheduler
from game.play.session.tasks import MOMENT_SECONDS, Plan, Task, TaskKind, TaskQueue

_SHORTEST_CYCLE_SECONDS = 1e-9
_RUN_LABEL, JUMP_LABEL = pgettext("move", "Run"), pgettext("move", "Jump")


@dataclass(frozen=True)
class _Jump:
    start: int
    end: int
    since: float


class Playback:
    """The part of a session that makes moves in order, and runs generations at a chosen speed."""

    def __init__(self, recorder: Recorder, executor: Executor, clock: Callable[[], float]) -> None:
        self.error: str | None = None
        """Why a move or the run failed, for the window to show and clear."""
        self.step_size = 1
        """The generations in a step, and in each cycle of a run."""
        self.leap = 0
        """One of the `LEAPS`, by which the plane runs in place of top speed, or 0."""
        self._clock, self._recorder, self._history = clock, recorder, recorder.history
        self._tasks = TaskQueue(executor, clock, self._fail)
        self._runner = Runner(recorder, executor)
        self._scheduler = Scheduler()
        self._meter = RateMeter()
        self._running = self._frozen = self._held = self._armed = False
        self._stop_at: int | None = None
        self._jump: _Jump | None = None
        self._tasks.add(TaskKind.EDIT, recorder.first_checkpoint)

    @property
    def world(self) -> Universe:
        """The world to show."""
        return self._recorder.world

    @property
    def waiting_moves(self) -> list[Move]:
        """The edits that have been asked for and are still pending."""
        return self._tasks.moves

    @property
    def busy(self) -> bool:
        """Whether a move, seek or jump is still pending. Plain running does not count."""
        return self._tasks.busy or self._jump is not None

    @property
    def working(self) -> bool:
        """Whether a new board is on its way, by plain running too."""
        return self.busy or not self._runner.idle

    @property
    def progress(self) -> float | None:
        """The share done of a jump or seek that has lasted a moment."""
        jump = self._jump
        if jump and self._clock() - jump.since >= MOMENT_SECONDS:
            return (self.world.generation - jump.start) / (jump.end - jump.start)
        return self._tasks.progress

    def apply(self, move: Move) -> None:
        """Make a move after those already asked for: at once if it is an edit to a small, idle board."""
        if not move.generations_run and not isinstance(move, Advance):
            self._enqueue(TaskKind.EDIT, lambda: self._recorder.edit(move), move=move)
        elif not (self._frozen or self._held):
            self._enqueue(TaskKind.STEP, lambda: self._plan_generations(move))

    def catch_up(self) -> None:
        """Take in whatever the worker has finished."""
        self._collect()
        self._tasks.pump()

    def tick(self) -> None:
        """Catch up, and give the worker the generations that are due. Call this once a frame."""
        self.catch_up()
        self._send()
        self._collect()

    def cancel(self) -> None:
        """Give up any seek, and end a jump where it has got to. Edits are still made."""
        self._end_jump()
        self._tasks.cancel(TaskKind.STEP, TaskKind.SEEK, TaskKind.GO_TO)
        self._tasks.pump()

    def flush(self) -> None:
        """Block until everything asked for is done, except a long jump, which ends where it is."""
        if self._tasks.progress is not None:
            self._tasks.supersede(TaskKind.GO_TO)
        self._tasks.finish()
        self._end_jump()

    @property
    def running(self) -> bool:
        """Whether it has been started. It stays so while frozen or held."""
        return self._running

    @property
    def rest_seconds(self) -> float:
        """How long a run can do without a `tick`: until the next generation, if none is on its way."""
        waiting = self._running and self.cycle_seconds and self._runner.idle and not self.busy
        return self._scheduler.seconds_until_due(self._clock()) if waiting else 0.0

    def start(self) -> None:
        """Run. Everything up to the next stop or edit is one undo step."""
        if not self._running:
            self._end_jump()
            self._running = True
            self._history.close_run()
            self._scheduler.start(self._clock())

    def stop(self) -> None:
        """Stop at the generation on show."""
        self._running = False
        self._end_jump()
        self._runner.drop()
        self._meter.clear()

    def step(self) -> None:
        """Stop, and run one step."""
        if not (self._frozen or self._held):
            self.stop()
            fed, self._armed = self.feed_armed, False
            self._apply_step(fed)

    def _apply_step(self, fed: bool) -> None:
        if fed:
            self.apply(Feed())
        if self.step_size > fed:
            self.apply(Advance(self.step_size - fed))

    @property
    def feed_armed(self) -> bool:
        """Whether the next generation, running or stepped, will be fed."""
        return self._armed and self.world.rule.can_feed

    def feed(self) -> None:
        """Arm Feed, or disarm it."""
        self._armed = not self._armed and self.world.rule.can_feed
        self._runner.drop()

    @property
    def generations_per_second(self) -> float:
        """The measured rate."""
        return self._meter.rate

    @property
    def cycle_seconds(self) -> float:
        """The time from one generation to the next; 0 is as fast as possible."""
        return self._scheduler.cycle_seconds

    @cycle_seconds.setter
    def cycle_seconds(self, seconds: float) -> None:
        if not 0 <= seconds < math.inf:
            raise InputError(tr("The cycle time must be zero or more, not {seconds}.", seconds=seconds))
        if seconds != self.cycle_seconds:
            self._scheduler.change_cycle(seconds if seconds >= _SHORTEST_CYCLE_SECONDS else 0.0)
            self._meter.clear()

    @property
    def frozen(self) -> bool:
        """While set, no new generation runs by any route. Edits and history still work."""
        return self._frozen

    @frozen.setter
    def frozen(self, frozen: bool) -> None:
        if frozen and not self._frozen:
            self._end_jump()
            self._runner.drop()
            self._tasks.cancel(TaskKind.STEP, TaskKind.GO_TO)
        self._frozen = frozen

    @property
    def held(self) -> bool:
        """While set, the board holds still for a stroke."""
        return self._held

    @held.setter
    def held(self, held: bool) -> None:
        if held:
            self._runner.drop()
        elif self._held:
            self._scheduler.idle(self._clock())
        self._held = held

    @property
    def stop_at(self) -> int | None:
        """A generation at which the run stops, and beyond which it does not start."""
        return self._stop_at

    @stop_at.setter
    def stop_at(self, generation: int | None) -> None:
        if generation != self._stop_at:
            self._stop_at = generation
            self._runner.drop()

    def _enqueue(self, kind: TaskKind, *plans: Plan, move: Move | None = None) -> None:
        self._end_jump()
        self._runner.drop()
        self._tasks.add(kind, *plans, move=move)

    def _plan_generations(self, move: Move) -> Task[Any] | None:
        if self._frozen or not move.generations_run:
            return None
        if not isinstance(move, Advance):
            return self._recorder.edit(move)
        if move.generations <= self._runner.longest_unseen:
            return self._recorder.advance(move)
        # A long jump is committed piece by piece, and gives way to anything asked for after it.
        if not self._tasks.busy:
            self._history.close_run()
            self._jump = _Jump(self.world.generation, self.world.generation + move.generations, self._clock())
        return None

    def _end_jump(self) -> None:
        if self._jump:
            self._jump = None
            self._runner.drop()
            self._history.close_run()

    def _fail(self, error: Exception) -> None:
        self.error = (
            tr("There is not enough memory for that.") if isinstance(error, MemoryError) else cause_of(error)
        )
        self.stop()

    def _collect(self) -> None:
        try:
            if generations := self._runner.collect():
                self._meter.count(self._clock(), generations)
        except EXPECTED_ERRORS as error:
            self._fail(error)
        if self._jump:
            if self.world.generation >= self._jump.end:
                self._end_jump()
                self._meter.clear()
        elif self._running and self._generations_left <= 0 and not self._tasks.busy:
            self.stop()

    @property
    def _generations_left(self) -> int:
        return (LAST_GENERATION if self._stop_at is None else self._stop_at) - self.world.generation

    def _send(self) -> None:
        now, world, step, runner = self._clock(), self.world, self.step_size, self._runner
        if self._frozen or self._held or self._tasks.busy or not (self._running or self._jump):
            self._scheduler.idle(now)
            self._meter.clear()
        elif self._jump:
            runner.jump(self._jump.start, self._jump.end, JUMP_LABEL)
        elif not self.cycle_seconds and not self.feed_armed:
            self._scheduler.idle(now)
            if not self.leap or world.extent:
                runner.run_at_top_speed(world.generation + self._generations_left, step, _RUN_LABEL)
            elif runner.idle and self._generations_left > 0:
                steps = -(-running_leap(self.leap, world.generation) // step)
                runner.send(min(steps * step, self._generations_left), _RUN_LABEL, leap=True)
        else:
            due = self._scheduler.due(now) if self.cycle_seconds else 1
            steps = min(due, 1 if self.feed_armed else max(1, runner.longest_unseen // step))
            generations = min(steps * step, self._generations_left)
            if generations <= 0 or not runner.idle:
                return
            self._scheduler.take(steps)
            if self.feed_armed:
                self._armed = False
                self._apply_step(fed=True)
            else:
                runner.send(generations, _RUN_LABEL, worth_leaping(world, step))
