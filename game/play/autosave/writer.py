"""The file work of autosave, done on a worker thread."""

import threading
import time
from collections import deque
from dataclasses import dataclass
from pathlib import Path

from game.common.errors import EXPECTED_ERRORS, InputError, cause_of
from game.common.language import joined, tr
from game.play.autosave.board_file import Header, pack
from game.play.autosave.drawing_tracker import DrawingFile
from game.play.autosave.drawing_writer import DrawingWriter
from game.play.autosave.folder import AutosaveFolder, Listing, distinct, remove_abandoned
from game.play.sandbox import Document, SavedBoards
from game.play.session import DeferredBoard
from game.play.storage.drawings import month_name
from game.play.storage.toml_store import Notify

RECENT_BOARDS = 5

WaitingDrawings = dict[DrawingFile, tuple[DeferredBoard, Document]]


@dataclass(frozen=True)
class RecentBoard:
    """A board that can be opened again."""

    path: Path
    label: str


@dataclass(frozen=True)
class SaveRequest:
    """The boards at one moment, with the drawings that have changed since the request before."""

    boards: SavedBoards
    drawings: WaitingDrawings
    edited: bool
    """If not, the boards have only run on from the restored ones, and replace their file."""
    set_aside: bool
    """Whether the boards are to stay among the recent ones, so that later saves go to a new file."""


def _label(header: Header) -> str:
    when = time.localtime(header.saved)
    month = month_name(when.tm_mon)
    date = tr("{day} {month} {time}", day=when.tm_mday, month=month, time=time.strftime("%H:%M", when))
    return joined(" · ", filter(None, (date, header.name, header.shown_summary)))


class AutosaveWriter:
    """One running copy's reader and writer of saved boards. Its methods may be slow; any thread may call."""

    def __init__(self, data_folder: Path, notify: Notify) -> None:
        self.path = data_folder
        self.requests: deque[SaveRequest] = deque()
        self.recent: list[RecentBoard] = []
        self.failure: str | None = None
        """Why the latest save failed, if it did."""
        self.unwritten: WaitingDrawings = {}
        """The drawings that are to be tried again."""
        self._notify = notify
        self._lock = threading.Lock()
        self._folder = AutosaveFolder(data_folder / "boards", notify)
        self._drawings = DrawingWriter(data_folder / "drawings", notify)
        self._own = self._folder.new_path()
        self._live: Header | None = None
        # The file that was restored. It may belong to a copy that is still running, so it is never written.
        self._origin: tuple[Path, Header] | None = None

    def restore(self) -> SavedBoards | None:
        """The newest boards that can be read."""
        with self._lock:
            boards = None
            for path, header in self._folder.listing().items():
                if boards := self._folder.read(path, self._notify):
                    self._origin, self._live = (path, header), header
                    break
            self._list_recent()
            return boards

    def open(self, recent: RecentBoard) -> SavedBoards:
        """A recent board's file; InputError says why it cannot be had."""
        causes: list[str] = [tr("That board is no longer there.")]
        with self._lock:
            if boards := self._folder.read(recent.path, causes.append):
                return boards
            self._list_recent()
        raise InputError(causes[-1])

    def prepare_folders(self) -> None:
        """Migrate older files, clear away what a kill left, and look at the size of the drawings."""
        with self._lock:
            try:
                self._migrate()
            except EXPECTED_ERRORS as error:
                self._notify(
                    tr(
                        "Your earlier boards could not be copied to My drawings yet: {cause}.",
                        cause=cause_of(error),
                    )
                )
            self._list_recent()
            remove_abandoned(self._folder.path)
            remove_abandoned(self._drawings.folder.path)
            self._drawings.check_size()

    def save(self) -> None:
        """Carry out the requests in order, and note in `failure` how the last one went."""
        with self._lock:
            while self.requests:
                request = self.requests.popleft()
                self.unwritten |= request.drawings
                try:
                    try:
                        self._write_drawings()
                    finally:
                        self._write_boards(request)
                except EXPECTED_ERRORS as error:
                    self.failure = cause_of(error)
                except Exception as error:
                    self.failure = tr(
                        "something went wrong inside Gliderbox ({kind}: {cause})",
                        kind=type(error).__name__,
                        cause=cause_of(error),
                    )
                    raise
                else:
                    self.failure = None

    def _migrate(self) -> None:
        """Copy the boards of version 1 files to the drawings. Rewriting a file marks it as copied."""
        copied = set()
        for path, header in self._folder.listing().items():
            if header.version == 1 and (boards := self._folder.read(path, self._notify)):
                for name in set(header.occupied) & boards.games.keys():
                    game = boards.games[name]
                    if game.world not in copied:
                        self._drawings.write(DrawingFile(), game.world, game.document, header.saved)
                        copied.add(game.world)
                self._folder.write(path, pack(boards, header.sequence, header.saved)[1])

    def _write_drawings(self) -> None:
        """Try them all, so that one which cannot be written does not hold up the rest."""
        failure = None
        for file, (board, document) in list(self.unwritten.items()):
            try:
                if (world := board.restore()).population:
                    self._drawings.write(file, world, document)
                del self.unwritten[file]
            except EXPECTED_ERRORS as error:
                failure = error
        if failure:
            raise failure

    def _write_boards(self, request: SaveRequest) -> None:
        listing = self._folder.listing()
        newest = next(iter(listing.values()), None)
        try:
            header, content = pack(request.boards, newest.sequence + 1 if newest else 1, time.time())
            if self._live and _loses_work(self._live, header):
                self._start_new_file()
            self._live = header
            if newest is None or _contents(newest) != _contents(header):
                self._folder.write(self._own, content)
                self._tidy(listing, request.edited)
        finally:
            if request.set_aside:
                self._start_new_file()
            self._list_recent()

    def _start_new_file(self) -> None:
        self._own, self._live, self._origin = self._folder.new_path(), None, None

    def _list_recent(self) -> None:
        """Untouched boards fill only the places that edited ones leave."""
        live = self._live.digest if self._live else None
        others = [
            (path, header)
            for path, header in distinct(self._folder.listing()).items()
            if path != self._own and header.digest != live and header.occupied
        ]
        chosen = sorted(others, key=lambda item: not item[1].is_edited)[:RECENT_BOARDS]
        self.recent = [
            RecentBoard(path, _label(header)) for path, header in others if (path, header) in chosen
        ]

    def _tidy(self, listing: Listing, edited: bool) -> None:
        # Version 1 files have yet to be copied to the drawings.
        listing = {path: header for path, header in listing.items() if header.version > 1}
        if self._origin and not edited:
            path, restored = self._origin
            # If its sequence has changed, another copy has since saved something else there.
            if path in listing and listing[path].sequence == restored.sequence:
                self._folder.remove(path)
                del listing[path]
        listing.pop(self._own, None)
        # One more than are shown, so that the board being opened outlasts the one set aside for it.
        self._folder.prune(listing, RECENT_BOARDS + 1)


def _contents(header: Header) -> tuple[object, ...]:
    """A value that is equal for two files that hold the same boards and notes."""
    return header.digest, header.rest_digest, header.active, header.touched


def _loses_work(before: Header, after: Header) -> bool:
    """Whether an edited board has been wiped out, so that its last state should stay among the recent."""
    return any(game in before.occupied and game not in after.occupied for game in before.touched)
