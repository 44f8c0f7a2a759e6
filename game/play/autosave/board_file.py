"""The `.board` format: three lines that describe the games, then their snapshots and their notes."""

import hashlib
import io
import json
import re
import zlib
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import BinaryIO

from game.common.errors import InputError
from game.common.language import ngettext, tr
from game.play.parse_input import short_text
from game.play.sandbox import Document, SavedBoards, SavedGame
from game.play.session import DeferredBoard
from game.play.session.snapshot import NewerSnapshotError, Snapshot
from game.play.storage.tomlfile import Fields

VERSION = 2
SUFFIX = ".board"

_FIRST_LINE = re.compile(rb"Gliderbox boards, version = (\d{1,9})\n")
_LONGEST_LINE = 1 << 20
_LONGEST_NAME = 1000
_YEAR_3000 = 32_503_680_000


@dataclass(frozen=True)
class Header:
    """The description of a file: what a list of recent boards needs, without unpacking any."""

    version: int
    sequence: int
    """Orders the files, even if the system's clock is put back."""
    saved: float
    digest: str
    name: str
    active: str
    summary: str
    lengths: dict[str, int]
    occupied: list[str]
    """The games whose boards are not empty."""
    touched: list[str]
    """The games whose boards the user has changed by hand."""
    start_lengths: dict[str, int]
    rest_digest: str
    """The digest of all that follows the games' own snapshots."""

    @property
    def shown_summary(self) -> str:
        """The stored summary's width, height and population, worded so that they can be translated."""
        figures = re.findall(r"\d{1,999}", self.summary.replace(",", ""))
        if len(figures) == 1:
            return ngettext(
                "plane, {alive} alive",
                "plane, {alive} alive",
                int(figures[0]),
                alive=short_text(int(figures[0])),
            )
        if len(figures) != 3:
            return self.summary
        width, height, alive = map(int, figures)
        return ngettext(
            "{width} × {height}, {count:,} alive",
            "{width} × {height}, {count:,} alive",
            alive,
            width=width,
            height=height,
        )

    @property
    def is_edited(self) -> bool:
        """Whether it holds any of the user's own work."""
        return any(game in self.occupied for game in self.touched)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def pack(boards: SavedBoards, sequence: int, saved: float) -> tuple[Header, bytes]:
    """The header of the boards' file, and its whole content."""
    games = {name: game.with_pending_applied() for name, game in boards.games.items()}
    parts = {name: Snapshot.of(game.world).to_bytes() for name, game in games.items()}
    starts = {name: game.start.packed().to_bytes() for name, game in games.items() if game.start}
    documents = {name: _document_table(game.document) for name, game in games.items()}
    occupied = [name for name, game in games.items() if game.world.population or game.world.bounds]
    shown = games[boards.active if boards.active in occupied or not occupied else occupied[0]].world
    size = f"{shown.extent.width} × {shown.extent.height}" if shown.extent else "plane"
    body = b"".join(parts.values())
    rest = b"".join(starts.values()) + json.dumps(documents).encode()
    header = Header(
        version=VERSION,
        sequence=sequence,
        saved=saved,
        digest=_digest(body),
        name=games[boards.active].document.title[:_LONGEST_NAME],
        active=boards.active,
        summary=f"{size}, {shown.population:,} alive",
        lengths={name: len(part) for name, part in parts.items()},
        occupied=occupied,
        touched=sorted(name for name, game in games.items() if game.edited_by_hand),
        start_lengths={name: len(part) for name, part in starts.items()},
        rest_digest=_digest(rest),
    )
    description = json.dumps(asdict(header)).encode() + b"\n"
    lines = b"Gliderbox boards, version = %d\n" % VERSION + description + _checksum(description)
    return header, lines + body + rest


def _checksum(line: bytes) -> bytes:
    return b"%08x\n" % zlib.crc32(line)


def _fields(text: bytes, part: str, if_damaged: str) -> Fields:
    with suppress(ValueError):
        if isinstance(values := json.loads(text), dict):
            return Fields(values, part)
    raise InputError(if_damaged)


def _read_header(file: BinaryIO) -> Header:
    first, description, checksum = (file.readline(_LONGEST_LINE) for _ in range(3))
    if not (match := _FIRST_LINE.fullmatch(first)):
        raise InputError(tr("this is not a saved board"))
    if (version := int(match[1])) > VERSION:
        raise NewerSnapshotError(tr("it has version {version}, from a newer Gliderbox", version=version))
    fields = _fields(
        description if checksum == _checksum(description) else b"",
        tr("its header"),
        tr("its header is damaged"),
    )
    lengths = _lengths(fields, "lengths")
    return Header(
        version=version,
        sequence=fields.integer("sequence"),
        saved=fields.number("saved", minimum=0, maximum=_YEAR_3000),
        digest=fields.text("digest"),
        name=fields.text("name"),
        active=fields.choice("active", list(lengths)),
        summary=fields.text("summary"),
        lengths=lengths,
        occupied=fields.texts("occupied"),
        touched=fields.texts("touched"),
        start_lengths=_lengths(fields, "start_lengths") if version > 1 else {},
        rest_digest=fields.text("rest_digest") if version > 1 else "",
    )


def _lengths(fields: Fields, key: str) -> dict[str, int]:
    table = fields.table(key, required=True)
    games = table.keys()
    return {game: table.integer(game, minimum=0, maximum=1 << 30) for game in games}


def read_header(path: Path) -> Header:
    """The header alone. Raises OSError, NewerSnapshotError, or another InputError for damage."""
    with path.open("rb") as file:
        return _read_header(file)


def read_boards(path: Path) -> SavedBoards:
    """The whole file. It raises what `read_header` does."""
    with path.open("rb") as file:
        header = _read_header(file)
        snapshots = _read_snapshots(file, header.lengths)
        # Version 1 has no boards for Reset, and of the notes only the title.
        starts: dict[str, Snapshot] = {}
        documents = {header.active: Document(header.name)}
        if header.version > 1:
            starts, documents = _read_rest(file.read(), header)
    games = {
        name: SavedGame(
            snapshot.restore(),
            documents.get(name, Document()),
            DeferredBoard(starts[name]) if name in starts else None,
            name in header.touched,
        )
        for name, snapshot in snapshots.items()
    }
    return SavedBoards(games, header.active)


def _read_snapshots(file: BinaryIO, lengths: dict[str, int]) -> dict[str, Snapshot]:
    return {game: Snapshot.from_bytes(file.read(size)) for game, size in lengths.items()}


def _read_rest(rest: bytes, header: Header) -> tuple[dict[str, Snapshot], dict[str, Document]]:
    if _digest(rest) != header.rest_digest:
        raise InputError(tr("its notes or its boards for Reset are damaged"))
    file = io.BytesIO(rest)
    starts = _read_snapshots(file, header.start_lengths)
    notes = _fields(file.read(), tr("its part for notes"), tr("its part for notes is damaged"))
    return starts, {game: _document(notes.table(game, required=True)) for game in header.lengths}


def _document_table(document: Document) -> dict[str, object]:
    stored = {key: value for key, value in vars(document).items() if key != "saved_at"}
    return stored | {"path": str(document.path or "")}


def _document(fields: Fields) -> Document:
    path = fields.text("path")
    notes = fields.text("name"), fields.text("author"), tuple(fields.texts("comments"))
    saving = fields.text("stamp", ""), fields.flag("unsaved", False)
    return Document(fields.text("title"), Path(path) if path else None, *notes, *saving)
