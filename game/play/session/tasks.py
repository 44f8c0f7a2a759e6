"""The tasks that the user has asked for, carried out strictly in order and one at a time."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic, TypeVar

from game.common.errors import EXPECTED_ERRORS
from game.common.progress import Report
from game.play.jobs import InlineExecutor, Job
from game.play.session.moves import Move

T = TypeVar("T")

MOMENT_SECONDS = 0.25
"""Work that lasts longer than this shows its progress."""


class TaskKind(Enum):
    """The kinds of task, which decide what may cancel it."""

    EDIT = auto()
    STEP = auto()
    SEEK = auto()
    GO_TO = auto()


@dataclass(frozen=True)
class Task(Generic[T]):
    """A change in two parts.

    `work` alters nothing and may run on any thread; `commit` takes its result on the frame loop's.
    """

    work: Callable[[Report], T]
    commit: Callable[[T], None]
    quick: bool = False
    """Whether the work fits in a frame and needs no compiled kernel."""


Plan = Callable[[], Task[Any] | None]
"""A function that makes a task when its turn comes, since what Undo means depends on the tasks before it."""


@dataclass(frozen=True)
class _Begun:
    kind: TaskKind
    task: Task[Any]
    job: Job[Any]
    since: float
    move: Move | None


class TaskQueue:
    """The queue of tasks that are waiting or under way."""

    def __init__(
        self, executor: Executor, clock: Callable[[], float], fail: Callable[[Exception], None]
    ) -> None:
        self._executor = executor
        self._clock = clock
        self._fail = fail
        self._waiting: deque[tuple[TaskKind, Plan, Move | None]] = deque()
        self._begun: _Begun | None = None

    @property
    def busy(self) -> bool:
        """Whether any task is waiting or under way."""
        return bool(self._begun or self._waiting)

    @property
    def progress(self) -> float | None:
        """How far a seek has come, once it has lasted a moment."""
        begun = self._begun
        if (
            begun
            and begun.kind in (TaskKind.SEEK, TaskKind.GO_TO)
            and self._clock() - begun.since >= MOMENT_SECONDS
        ):
            return begun.job.progress
        return None

    @property
    def moves(self) -> list[Move]:
        """The edits that are under way or waiting, in order."""
        moves = [self._begun.move if self._begun else None, *(move for _, _, move in self._waiting)]
        return [move for move in moves if move]

    def add(self, kind: TaskKind, *plans: Plan, move: Move | None = None) -> None:
        """Queue tasks, and carry out at once whatever can be. `move` is the edit that they make, if any."""
        self._waiting.extend((kind, plan, move) for plan in plans)
        self.pump()

    def cancel(self, *kinds: TaskKind) -> None:
        """Forget every task of these kinds."""
        self._waiting = deque(each for each in self._waiting if each[0] not in kinds)
        if self._begun and self._begun.kind in kinds:
            self._begun.job.cancel()
            self._begun = None

    def supersede(self, kind: TaskKind) -> None:
        """Forget the latest tasks if they are of this kind. One under way may finish unless it is slow."""
        while self._waiting and self._waiting[-1][0] is kind:
            self._waiting.pop()
        if not self._waiting and self.progress is not None:
            self.cancel(kind)

    def pump(self) -> None:
        """Commit what is finished and begin what is next, without waiting."""
        self._work_through(self._executor)

    def finish(self) -> None:
        """Carry out every task on this thread, since the worker may be stuck in a compile."""
        if (begun := self._begun) and not begun.job.done:
            begun.job.cancel()
            self._begin(begun.kind, begun.task, begun.move, InlineExecutor())
        self._work_through(InlineExecutor())

    def _begin(self, kind: TaskKind, task: Task[Any], move: Move | None, executor: Executor) -> None:
        self._begun = _Begun(kind, task, Job(executor, task.work), self._clock(), move)

    def _work_through(self, executor: Executor) -> None:
        while self.busy:
            if (begun := self._begun) is None:
                kind, plan, move = self._waiting.popleft()
                if task := plan():
                    self._begin(kind, task, move, InlineExecutor() if task.quick else executor)
            elif begun.job.done:
                self._begun = None
                try:
                    result = begun.job.result()
                except EXPECTED_ERRORS as error:
                    self._fail(error)
                else:
                    begun.task.commit(result)
            else:
                return
