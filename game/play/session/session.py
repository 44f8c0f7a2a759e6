"""The session: a board that plays, and can go back through its history."""

from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any

from game.common.errors import InputError
from game.common.language import pgettext, tr
from game.life.universe import Universe
from game.play.session.changes import BoardState, Change, DeferredBoard
from game.play.session.history import DEFAULT_BUDGET, Timeline
from game.play.session.moves import Advance, Move
from game.play.session.playback import JUMP_LABEL, Playback
from game.play.session.recorder import Recorder
from game.play.session.snapshot import Snapshot
from game.play.session.tasks import Plan, Task, TaskKind


class Session(Playback):
    """One board with its history. Use it from one thread; `executor` must run its calls in order."""

    def __init__(
        self,
        world: Universe,
        executor: Executor,
        clock: Callable[[], float],
        *,
        budget: int = DEFAULT_BUDGET,
        source: Any = None,
        start: Snapshot | None = None,
        edited_by_hand: bool = False,
    ) -> None:
        """After a restart, `start` is the board that Reset returns to, if that is not `world`."""
        super().__init__(Recorder(world, clock, budget, source, start), executor, clock)
        self.listeners: list[Callable[[Change], None]] = self._recorder.listeners
        """Each is called with the record of every change, just after it."""
        self._began_edited = edited_by_hand

    @property
    def state(self) -> BoardState:
        """The world to show, with its place in history."""
        return self._recorder.state

    @property
    def reset_target(self) -> DeferredBoard | None:
        """The board after the latest edit, or None if that is the board on show."""
        return self._recorder.reset_target()

    @property
    def edited_by_hand(self) -> bool:
        """Whether a move of the present game was made by hand."""
        return self._history.present.edited_by_hand or (self._began_edited and self.game_start == 0)

    @property
    def revision(self) -> int:
        """A number that goes up whenever `world` changes."""
        return self._recorder.revision

    @property
    def edits(self) -> int:
        """A number that goes up whenever `world` changes other than by running, stepping or jumping."""
        return self._recorder.edits

    @property
    def source(self) -> Any:
        """The source of the latest Load at or before the present."""
        return self._history.present.source

    @property
    def game_start(self) -> int:
        """The point in history at which the present game began."""
        return self._history.present.game

    @property
    def last_move(self) -> Move | None:
        """The latest move at or before the present that was not plain running."""
        return self._history.log.last_move(self._history.point)

    @property
    def timeline(self) -> Timeline:
        """The present game's reachable generations and population graph."""
        return self._history.timeline

    @property
    def history_bytes(self) -> int:
        """The memory that history takes."""
        return self._history.nbytes

    @property
    def undo_label(self) -> str | None:
        """The name of what Undo would take back."""
        if self._recorder.before_reset is not None:
            return pgettext("move", "Reset")
        return self._history.present.label if self._history.point > self._history.log.first else None

    @property
    def redo_label(self) -> str | None:
        """The name of what Redo would do again."""
        entry = self._history.log.after(self._history.point)
        return entry.label if entry else None

    @property
    def can_step_back(self) -> bool:
        """Whether the generation before this one is kept."""
        return self.world.generation > self.timeline.first

    def undo(self) -> None:
        """Stop, and take back the latest move or run."""
        self._travel(TaskKind.SEEK, self._recorder.undo)

    def redo(self) -> None:
        """Stop, and do the next move or run again."""
        self._travel(TaskKind.SEEK, self._recorder.redo)

    def step_back(self) -> None:
        """Stop, and go back by one step."""
        self._travel(
            TaskKind.SEEK, lambda: self._recorder.seek_generation(self.world.generation - self.step_size)
        )

    def reset(self) -> None:
        """Stop, and return to the board after the latest edit, keeping the present rule and edges."""
        self._travel(TaskKind.SEEK, self._recorder.reset)

    def go_to(self, generation: int) -> None:
        """Stop, and go to a generation of this game, running on past the timeline's end if need be."""
        timeline = self.timeline
        if generation < timeline.first:
            if timeline.dropped and generation >= 0:
                cause = tr("Generation {generation:,} is no longer kept. The earliest is {first:,}.")
            else:
                cause = tr("Generation {generation:,} is before this game began. The earliest is {first:,}.")
            raise InputError(cause.format(generation=generation, first=timeline.first))
        if generation > timeline.last and self._frozen:
            cause = tr("The board is frozen, so it cannot run past generation {last:,}.", last=timeline.last)
            raise InputError(cause)

        def run_on() -> Task[Any] | None:
            return self._plan_generations(Advance(max(0, generation - self.world.generation), JUMP_LABEL))

        self._tasks.supersede(TaskKind.GO_TO)
        self._travel(TaskKind.GO_TO, lambda: self._recorder.seek_generation(generation), run_on)

    def _travel(self, kind: TaskKind, *plans: Plan) -> None:
        self.stop()
        self._enqueue(kind, *plans)
