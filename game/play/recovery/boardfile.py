"""The `.board` format: three lines that describe a table, then a snapshot of each of its worlds."""

import hashlib
import json
import re
import zlib
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, BinaryIO

from game.life.errors import InputError
from game.life.world import World
from game.play.snapshot import NewerSnapshotError, Snapshot
from game.play.tomlfile import Fields

VERSION = 1
SUFFIX = ".board"

_FIRST_LINE = re.compile(rb"Gliderbox boards, version = (\d{1,9})\n")
_LONGEST_LINE = 1 << 20
_YEAR_3000 = 32_503_680_000


@dataclass(frozen=True)
class SavedTable:
    """The board of each game, which of them is on show, and the name in the title."""

    worlds: dict[str, World]
    active: str
    name: str = ""


@dataclass(frozen=True)
class Header:
    """What a list of recent boards needs, without unpacking any."""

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
    """The games whose boards the user has changed."""

    @property
    def is_drawing(self) -> bool:
        """Whether it holds any of the user's own work."""
        return any(game in self.occupied for game in self.touched)


def pack(table: SavedTable, touched: frozenset[str], sequence: int, saved: float) -> tuple[Header, bytes]:
    """A table's header, and the whole content of its file."""
    parts = {game: Snapshot.of(world).to_bytes() for game, world in table.worlds.items()}
    occupied = [game for game, world in table.worlds.items() if world.population or world.cells.any()]
    shown = table.worlds[table.active if table.active in occupied or not occupied else occupied[0]]
    body = b"".join(parts.values())
    header = Header(
        sequence=sequence,
        saved=saved,
        digest=hashlib.sha256(body).hexdigest()[:32],
        name=table.name,
        active=table.active,
        summary=f"{shown.width} × {shown.height}, {shown.population:,} alive",
        lengths={game: len(part) for game, part in parts.items()},
        occupied=occupied,
        touched=sorted(touched),
    )
    description = json.dumps(asdict(header)).encode() + b"\n"
    return header, b"Gliderbox boards, version = %d\n" % VERSION + description + _checksum(description) + body


def _checksum(line: bytes) -> bytes:
    return b"%08x\n" % zlib.crc32(line)


def _read_header(file: BinaryIO) -> Header:
    first, description, checksum = (file.readline(_LONGEST_LINE) for _ in range(3))
    if not (match := _FIRST_LINE.fullmatch(first)):
        raise InputError("this is not a saved board")
    if int(match[1]) > VERSION:
        raise NewerSnapshotError(f"it has version {int(match[1])}, from a newer Gliderbox")
    values: Any = None
    if checksum == _checksum(description):
        with suppress(ValueError):
            values = json.loads(description)
    if not isinstance(values, dict):
        raise InputError("its header is damaged")
    fields = Fields(values, "its header")
    lengths = fields.table("lengths", required=True)
    games = lengths.keys()
    return Header(
        sequence=fields.integer("sequence"),
        saved=fields.number("saved", minimum=0, maximum=_YEAR_3000),
        digest=fields.text("digest"),
        name=fields.text("name"),
        active=fields.choice("active", games),
        summary=fields.text("summary"),
        lengths={game: lengths.integer(game, minimum=0, maximum=1 << 30) for game in games},
        occupied=fields.texts("occupied"),
        touched=fields.texts("touched"),
    )


def read_header(path: Path) -> Header:
    """The header alone. Raises OSError, NewerSnapshotError, or another InputError for damage."""
    with path.open("rb") as file:
        return _read_header(file)


def read_table(path: Path) -> SavedTable:
    """The whole table. It raises what `read_header` does."""
    with path.open("rb") as file:
        header = _read_header(file)
        worlds = {
            game: Snapshot.from_bytes(file.read(size)).restore() for game, size in header.lengths.items()
        }
    return SavedTable(worlds, header.active, header.name)
