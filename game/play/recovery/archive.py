"""One running copy's view of the shelf: which file is its own, and which boards are the recent ones."""

import time
from dataclasses import dataclass
from pathlib import Path

from game.play.recovery.boardfile import Header, SavedTable, pack
from game.play.recovery.shelf import Listing, Shelf, distinct
from game.play.store import Notify, reason

RECENT_BOARDS = 5


@dataclass(frozen=True)
class RecentBoard:
    """A board that can be opened again."""

    path: Path
    label: str


def _label(header: Header) -> str:
    when = time.localtime(header.saved)
    date = f"{when.tm_mday} {time.strftime('%b %H:%M', when)}"
    return " · ".join(part for part in (date, header.name, header.summary) if part)


class Archive:
    """Does the file work of recovery. Its methods may be slow, and must be called one at a time."""

    def __init__(self, folder: Path, notify: Notify) -> None:
        self.shelf = Shelf(folder, notify)
        self.recent: list[RecentBoard] | None = None
        self._notify = notify
        self._complained = False
        self._own = self.shelf.new_path()
        self._live: Header | None = None
        # The file that was restored. It may belong to a copy that is still running, so it is never written.
        self._origin: tuple[Path, Header] | None = None

    def restore(self) -> tuple[SavedTable, frozenset[str]] | None:
        """The newest table that can be read, and its touched games."""
        for path, header in self.shelf.listing().items():
            if table := self.shelf.read(path, self._notify):
                self._origin, self._live = (path, header), header
                self.refresh()
                return table, frozenset(header.touched)
        self.refresh()
        return None

    def save(self, table: SavedTable, touched: frozenset[str], edited: bool) -> None:
        """Save the live table. Unless `edited`, it has only run on from the restored one, and replaces it."""
        listing = self.shelf.listing()
        newest = next(iter(listing.values()), None)
        try:
            header, content = pack(table, touched, newest.sequence + 1 if newest else 1, time.time())
            if self._live and _loses_work(self._live, header):
                self.let_go()
            self._live = header
            if newest is None or _essence(newest) != _essence(header):
                self.shelf.write(self._own, content)
                self._tidy(listing, edited)
        except (OSError, MemoryError) as error:
            if not self._complained:
                self._notify(
                    f"The board cannot be saved automatically in {self.shelf.folder}: {reason(error)}."
                )
            self._complained = True
        self.refresh()

    def let_go(self) -> None:
        """Leave what has been saved among the recent boards, and save to a new file from now on."""
        self._own, self._live, self._origin = self.shelf.new_path(), None, None

    def mend(self, table: SavedTable, touched: frozenset[str], edited: bool) -> None:
        """Save a drawing again if a save failed, or if another copy has removed its file."""
        live, listing = self._live, self.refresh()
        if live and live.is_drawing and all(header.digest != live.digest for header in listing.values()):
            self.save(table, touched, edited)

    def refresh(self) -> Listing:
        """Bring `recent` up to date. Untouched boards fill only the places that drawings leave."""
        listing = self.shelf.listing()
        live = self._live.digest if self._live else None
        others = [
            (path, header)
            for path, header in distinct(listing).items()
            if path != self._own and header.digest != live and header.occupied
        ]
        chosen = sorted(others, key=lambda item: not item[1].is_drawing)[:RECENT_BOARDS]
        self.recent = [
            RecentBoard(path, _label(header)) for path, header in others if (path, header) in chosen
        ]
        return listing

    def _tidy(self, listing: Listing, edited: bool) -> None:
        # If the origin's header has changed, another copy has since saved something else there.
        if self._origin and not edited and self._origin in listing.items():
            self.shelf.remove(self._origin[0])
            del listing[self._origin[0]]
        listing.pop(self._own, None)
        # One more than are shown, so that the board being opened outlasts the one set aside for it.
        self.shelf.prune(listing, RECENT_BOARDS + 1)


def _essence(header: Header) -> tuple[object, ...]:
    return header.digest, header.active, header.name, header.touched


def _loses_work(before: Header, after: Header) -> bool:
    """Whether a drawing has been wiped out, so that its last state should stay on the shelf."""
    return any(game in before.occupied and game not in after.occupied for game in before.touched)
