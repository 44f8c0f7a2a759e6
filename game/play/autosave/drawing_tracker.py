"""The tracker that decides which of a game's boards are drawings, and which file each belongs in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from game.play.session import BoardState, Change, DeferredBoard, Edited, Ran
from game.play.session.moves import Move
from game.play.session.snapshot import Unpacked


@dataclass(eq=False)
class DrawingFile:
    """A place in the drawings folder, which later edits write over. Only the writer uses its fields."""

    path: Path | None = None
    written: tuple[int, ...] | None = None
    """The file's identity as it was last written, to tell whether the user has since changed it."""


class DrawingTracker:
    """A reader of one game's changes that asks for the drawings of each piece of work to be kept.

    A piece of work begins with a move made by hand. It ends when the board is replaced or emptied, or when
    play goes on from before that move. It has one file until it is first run, and a second for later edits.
    """

    def __init__(
        self, keep: Callable[[DrawingFile, DeferredBoard], None], running: Callable[[], bool]
    ) -> None:
        self._keep, self._running = keep, running
        self._file = DrawingFile()
        self._first_point: int | None = None
        self._has_run = self._edited_while_running = False
        # What belongs in the file, and the board from before any erasing or undoing that led to it.
        self._last: BoardState | None = None
        self._fullest: BoardState | None = None
        # What the latest edit wrote over, in case it was a slip that is undone.
        self._replaced: BoardState | None = None
        self._holds_pending = False

    def note(self, change: Change) -> None:
        """Take in the next change of the board."""
        if isinstance(change, Edited):
            self._edited(change)
        elif isinstance(change, Ran):
            self._ran(change.before)
        else:
            self._travelled(change.before, change.after)

    def note_pending(self, now: BoardState, moves: Sequence[Move]) -> None:
        """Keep the drawing that these moves will make of the present board, or with none take it back."""
        first = next((index for index, move in enumerate(moves) if move.by_hand), None)
        if first is None:
            self._take_back_pending()
            return
        if any(move.starts_game for move in moves[:first]):
            self._end_work()
        self._go_on_from(now)
        end = next((index for index in range(first, len(moves)) if moves[index].starts_game), None)
        self._keep(self._file, DeferredBoard(Unpacked(now.world), tuple(moves[:end])))
        self._holds_pending = True

    def _edited(self, change: Edited) -> None:
        before, after = change.before, change.after
        if change.move.starts_game:
            self._end_work()
            return
        self._go_on_from(before)
        shrinks = after.world.population < before.world.population
        if not change.move.by_hand:
            # Another rule, edge or size belongs to the drawing, but what it cuts off stays in the old file.
            if not self._is_last(before):
                return
            if shrinks:
                self._end_work()
        if after.world.population:
            if self._first_point is None:
                self._first_point = after.point
            if self._fullest is None or not shrinks:
                self._fullest = after
            self._replaced, self._edited_while_running = self._last, self._running()
            self._write(after)
        else:
            # Erasing everything stroke by stroke must not leave only the last few cells.
            if self._fullest and self._last:
                is_remnant = 2 * self._last.world.population <= self._fullest.world.population
                self._write(self._fullest if is_remnant else self._last)
            self._end_work()

    def _ran(self, before: BoardState) -> None:
        self._go_on_from(before)
        if self._first_point is None or self._has_run or not before.drawn:
            return
        self._has_run = True
        if self._is_last(before):
            self._close_file()
        else:
            self._keep(DrawingFile(), DeferredBoard(Unpacked(before.world)))

    def _travelled(self, before: BoardState, after: BoardState) -> None:
        """Undoing or redoing one of the latest edits amends the drawing. Any other travel leaves it."""
        if self._last is None or self._first_point is None:
            return
        is_drawing = after.drawn and after.world.population > 0 and after.point >= self._first_point
        if is_drawing and after.point > self._last.point:
            self._replaced = self._last
            self._write(after)
        elif after.point == before.point - 1 and self._is_last(before):
            if not is_drawing:
                self._fullest = self._replaced or self._fullest
            self._write(after if is_drawing else self._fullest or before)
            self._replaced = None

    def _is_last(self, state: BoardState) -> bool:
        return self._last is not None and self._last.point == state.point and self._last.world == state.world

    def _go_on_from(self, state: BoardState) -> None:
        # Dabs on a running board may each die out before the next, and are still one piece of work.
        emptied = not state.world.population and not (self._edited_while_running and self._running())
        if self._first_point is not None and (state.point < self._first_point or emptied):
            self._end_work()

    def _write(self, state: BoardState) -> None:
        self._last, self._holds_pending = state, False
        self._keep(self._file, DeferredBoard(Unpacked(state.world)))

    def _take_back_pending(self) -> None:
        if self._holds_pending and self._last:
            self._write(self._last)

    def _close_file(self) -> None:
        self._take_back_pending()
        self._file = DrawingFile()
        self._last = self._fullest = self._replaced = None

    def _end_work(self) -> None:
        if self._first_point is not None:
            self._close_file()
            self._first_point, self._has_run = None, False
