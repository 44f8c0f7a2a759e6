"""Plain running on the worker. Unlike a task, it can be dropped at any moment without loss."""

from collections import deque
from concurrent.futures import Executor
from dataclasses import dataclass

from game.common.progress import Report
from game.play.jobs import Job
from game.play.session.history.costs import generation_work
from game.play.session.leaps import jumping_leap, worth_leaping
from game.play.session.recorder import Recorder, RunSegment

# With a second segment queued behind the first, the worker need not wait for the next frame.
_SEGMENTS_AHEAD = 2
_MOST_UNSEEN_WORK = 1 << 26
# A settled board runs any number at once, and would be at the last generation in seconds.
_MOST_ENDLESS_GENERATIONS = 1 << 24
# Packing a board takes about as long as a segment, and at top speed that time is taken from the run.
_SEGMENTS_A_CHECKPOINT = 16


@dataclass(frozen=True)
class _Sent:
    job: Job[RunSegment]
    generations: int
    label: str
    checkpoint: bool


class Runner:
    """The segments of a run that are on their way, each starting where the one before ends."""

    def __init__(self, recorder: Recorder, executor: Executor) -> None:
        self._recorder = recorder
        self._executor = executor
        self._sent: deque[_Sent] = deque()
        self._since_checkpoint = 0

    @property
    def idle(self) -> bool:
        """Whether nothing is on its way."""
        return not self._sent

    @property
    def longest_unseen(self) -> int:
        """The most generations that are worth waiting for without seeing any of them."""
        recorder = self._recorder
        return max(recorder.slicer.size, _MOST_UNSEEN_WORK // generation_work(recorder.world.work))

    @property
    def _ahead(self) -> int:
        return sum(sent.generations for sent in self._sent)

    def run_at_top_speed(self, until: int, step: int, label: str) -> None:
        """Keep the worker busy with whole steps, up to a generation."""
        recorder = self._recorder
        while (left := self._room(until)) > 0:
            steps = max(1, min(recorder.slicer.size, _MOST_ENDLESS_GENERATIONS) // step)
            self.send(min(steps * step, left), label, worth_leaping(recorder.world, step), hurried=True)

    def jump(self, start: int, end: int, label: str) -> None:
        """Keep the worker busy with the quickest way from one generation to another."""
        leap = worth_leaping(self._recorder.world, end - start)
        while (left := self._room(end)) > 0:
            size = jumping_leap(end - start - left, left) if leap else min(self._recorder.slicer.size, left)
            if self._recorder.world.known_period:
                size = left
            self.send(size, label, leap, hurried=True, goal=end)

    def _room(self, until: int) -> int:
        """How many generations are still to be sent, or 0 while enough are on their way."""
        reached = self._recorder.world.generation + self._ahead
        return until - reached if len(self._sent) < _SEGMENTS_AHEAD else 0

    def send(self, generations: int, label: str, leap: bool, hurried: bool = False, goal: int = 0) -> None:
        """Start one more segment."""
        recorder, world = self._recorder, self._recorder.world
        work = (self._ahead + generations) * generation_work(world.work)
        one_is_coming = any(sent.checkpoint for sent in self._sent)
        too_soon = hurried and not leap and self._since_checkpoint < _SEGMENTS_A_CHECKPOINT
        wanted = recorder.history.wants_checkpoint(work, hurried=hurried)
        checkpoint = wanted and (leap or not (one_is_coming or too_soon))
        self._since_checkpoint = 0 if checkpoint else self._since_checkpoint + 1
        run = recorder.segment_work(generations, checkpoint, leap, goal)
        previous = self._sent[-1].job if self._sent else None

        def follow(report: Report) -> RunSegment:
            return run(previous.result().world if previous else world, report)

        self._sent.append(_Sent(Job(self._executor, follow), generations, label, checkpoint))

    def collect(self) -> int:
        """Commit the finished segments and count their generations; raise what a failed one raised."""
        generations = 0
        while self._sent and self._sent[0].job.done:
            sent = self._sent.popleft()
            self._recorder.commit_run(sent.job.result(), sent.label, ongoing=True)
            generations += sent.generations
        return generations

    def drop(self) -> None:
        """Forget whatever is on its way."""
        while self._sent:
            self._sent.pop().job.cancel()
