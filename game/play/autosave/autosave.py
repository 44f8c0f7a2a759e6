"""The schedule on which boards and drawings are saved without being asked."""

import math
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial

from game.common.language import tr
from game.play.autosave.drawing_tracker import DrawingFile, DrawingTracker
from game.play.autosave.writer import AutosaveWriter, SaveRequest, WaitingDrawings
from game.play.jobs import InlineExecutor, Job
from game.play.sandbox import Sandbox
from game.play.session import Change, DeferredBoard, Edited, Ran
from game.play.session.moves import Move
from game.play.storage.toml_store import Notify

_AFTER_EDIT_SECONDS = 0.25
_AFTER_TRAVEL_SECONDS = 1.0
_AFTER_STOPPING_SECONDS = 3.0
_WHILE_RUNNING_SECONDS = 30.0
_RETRY_SECONDS = 5.0


class Autosave:
    """The frame loop's side of saving: it follows a sandbox's changes, and sends the writer its work."""

    def __init__(
        self,
        sandbox: Sandbox,
        writer: AutosaveWriter,
        notify: Notify,
        executor: Executor,
        clock: Callable[[], float],
    ) -> None:
        self.writer = writer
        self._sandbox, self._notify, self._executor, self._clock = sandbox, notify, executor, clock
        self._trackers: dict[str, DrawingTracker] = {}
        self._drawings: WaitingDrawings = {}
        self._pending: dict[str, tuple[Move, ...]] = {}
        self._edited = False
        self._shown: object = None
        self._told_failure: str | None = None
        self._save_by = self._save_if_still_at = math.inf
        self._look_at = -math.inf
        self._job = Job.call(executor, writer.prepare_folders)
        sandbox.listeners.append(self._note)

    @property
    def has_work(self) -> bool:
        """Whether there is anything to lose."""
        return bool(self.writer.unwritten) or any(
            session.world.population for session in self._sandbox.sessions.values()
        )

    def tick(self, held: Callable[[], Move | None]) -> None:
        """Call this once a frame. `held` gives the move that a gesture under way would make."""
        now = self._clock()
        document = self._sandbox.document
        if (shown := (self._sandbox.game, document.title, document.notes, document.stamp)) != self._shown:
            self._shown = shown
            self._save_within(_AFTER_TRAVEL_SECONDS)
        if not self._job.done:
            return
        if failure := self.writer.failure:
            self._save_within(_RETRY_SECONDS)
            if failure != self._told_failure:
                self._notify(
                    tr(
                        "Your board cannot be saved automatically in {path}: {failure}.",
                        path=self.writer.path,
                        failure=failure,
                    )
                )
        self._told_failure = failure
        due = now >= min(self._save_by, self._save_if_still_at)
        if due or now >= self._look_at:
            self._look_at = now + _AFTER_EDIT_SECONDS
            if self._note_pending(held()) or due:
                self._send(self._executor)

    def save_soon(self) -> Job[None]:
        """Start a save. Once its job is done, `take_failure` says how it went."""
        self._note_pending(None)
        return self._send(self._executor)

    def save_now(self) -> str | None:
        """Save on this thread, which is only for exit, and return why that failed if it did."""
        self._note_pending(None)
        self._send(InlineExecutor())
        return self.take_failure()

    def take_failure(self) -> str | None:
        """Why the latest save failed, if it did, for a caller that tells the user itself."""
        self._told_failure = self.writer.failure
        return self._told_failure

    def set_aside(self) -> None:
        """Keep the boards among the recent ones. Call this just before Open or a new game replaces one."""
        self._note_pending(None)
        self._send(self._executor, set_aside=True)
        self._edited = False

    def _note(self, game: str, change: Change) -> None:
        self._tracker(game).note(change)
        self._pending.pop(game, None)  # Any that are left now apply to another board.
        if isinstance(change, Ran):
            self._save_within(_WHILE_RUNNING_SECONDS)
            self._save_if_still_at = self._clock() + _AFTER_STOPPING_SECONDS
        elif isinstance(change, Edited):
            self._edited = True
            self._save_within(_AFTER_EDIT_SECONDS)
        else:
            self._save_within(_AFTER_TRAVEL_SECONDS)

    def _note_pending(self, held: Move | None) -> bool:
        """Follow the user's moves that are still held, or wait for the engine; say whether they changed."""
        changed = False
        for game, session in self._sandbox.sessions.items():
            moves = (*session.waiting_moves, *([held] if held and game == self._sandbox.game else []))
            if not any(move.by_hand for move in moves):
                moves = ()
            if moves != self._pending.get(game, ()):
                self._pending[game], changed = moves, True
                self._edited = True
                self._tracker(game).note_pending(session.state, moves)
        return changed

    def _tracker(self, game: str) -> DrawingTracker:
        if game not in self._trackers:
            session = self._sandbox.sessions[game]
            self._trackers[game] = DrawingTracker(partial(self._keep, game), lambda: session.running)
        return self._trackers[game]

    def _keep(self, game: str, file: DrawingFile, board: DeferredBoard) -> None:
        self._drawings[file] = board, replace(self._sandbox.document_of(game))
        self._save_within(_AFTER_EDIT_SECONDS)

    def _save_within(self, seconds: float) -> None:
        self._save_by = min(self._save_by, self._clock() + seconds)

    def _send(self, executor: Executor, set_aside: bool = False) -> Job[None]:
        boards = self._sandbox.saved(self._pending)
        self.writer.requests.append(SaveRequest(boards, self._drawings, self._edited, set_aside))
        self._drawings = {}
        self._save_by = self._save_if_still_at = math.inf
        self._job = Job.call(executor, self.writer.save)
        return self._job
