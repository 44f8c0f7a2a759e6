"""Plain running on the worker. Unlike a task, it can be dropped at any moment without loss."""

from collections import deque
from concurrent.futures import Executor
from dataclasses import dataclass

from game.common.progress import Report
from game.play.jobs import Job
from game.play.session.history.costs import generation_work
from game.play.session.recorder import Recorder, RunSegment

# With a second segment queued behind the first, the worker need not wait for the next frame.
_SEGMENTS_AHEAD = 2
_SHORT_WORK = 1 << 26
# A settled board runs any number at once, and would soon pass the 64 bits that a saved board has for them.
_MOST_ENDLESS_GENERATIONS = 1 << 24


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

    @property
    def idle(self) -> bool:
        """Whether nothing is on its way."""
        return not self._sent

    @property
    def short(self) -> int:
        """The most generations that are worth waiting for without seeing any of them."""
        recorder = self._recorder
        return max(recorder.slicer.size, _SHORT_WORK // generation_work(recorder.world.work))

    @property
    def _ahead(self) -> int:
        return sum(sent.generations for sent in self._sent)

    def hurry(self, until: int | None, label: str) -> None:
        """Keep the worker busy, up to a generation if one is given."""
        while len(self._sent) < _SEGMENTS_AHEAD:
            reached = self._recorder.world.generation + self._ahead
            most = _MOST_ENDLESS_GENERATIONS if until is None else until - reached
            generations = min(self._recorder.slicer.size, most)
            if generations <= 0:
                return
            self.send(generations, label, hurried=True)

    def send(self, generations: int, label: str, hurried: bool = False) -> None:
        """Start one more segment."""
        recorder, world = self._recorder, self._recorder.world
        work = (self._ahead + generations) * generation_work(world.work)
        one_is_coming = any(sent.checkpoint for sent in self._sent)
        checkpoint = not one_is_coming and recorder.history.wants_checkpoint(work, hurried=hurried)
        run = recorder.segment_work(generations, checkpoint)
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
