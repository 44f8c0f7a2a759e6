"""A world packed small, for history and for saved boards."""

import struct
import zlib
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.common.errors import InputError
from game.life.limits import check_size
from game.life.rules import Rule, parse_rule
from game.life.world import World

VERSION = 1
OBJECT_BYTES = 400
"""A generous allowance for a small Python object with its fields, for counting against a budget."""

_MAGIC = b"GBWORLD\n"
_START = struct.Struct("<8sH")
# Height, width, wrap, generation, births, deaths, bytes an age; then the lengths of rule, cells and ages.
_HEADER = struct.Struct("<II?QQQBHII")
_CHECKSUM = struct.Struct("<I")


class NewerSnapshotError(InputError):
    """The bytes come from a later Gliderbox."""


def _inflate(data: bytes, size: int) -> NDArray[np.uint8]:
    try:
        plain = zlib.decompressobj().decompress(data, size + 1)
    except zlib.error:
        raise InputError("the saved cells cannot be unpacked") from None
    if len(plain) != size:
        raise InputError("the saved cells do not fit the board's size")
    return np.frombuffer(plain, np.uint8)


@dataclass(frozen=True, slots=True)
class PackedCells:
    """A compressed array of states: a bit a cell when it holds only 0 and 1, else a byte."""

    shape: tuple[int, int]
    bits: bool
    data: bytes

    @classmethod
    def of(cls, cells: NDArray[np.uint8], bits: bool) -> "PackedCells":
        """Pack `cells`; `bits` promises that no state is above 1."""
        plain = np.packbits(cells) if bits else np.ascontiguousarray(cells).ravel()
        return cls((cells.shape[0], cells.shape[1]), bits, zlib.compress(plain.data, 1))

    def unpack(self) -> NDArray[np.uint8]:
        """The cells, which may be read-only."""
        size = self.shape[0] * self.shape[1]
        if self.bits:
            return np.unpackbits(_inflate(self.data, (size + 7) // 8), count=size).reshape(self.shape)
        return _inflate(self.data, size).reshape(self.shape)


@dataclass(frozen=True, slots=True)
class Snapshot:
    """Everything in a World. Dead cells have no age; the rest take as few bytes as the oldest needs."""

    cells: PackedCells
    ages: bytes
    age_bytes: int
    rule: Rule
    wrap: bool
    generation: int
    births: int
    deaths: int

    @classmethod
    def of(cls, world: World) -> "Snapshot":
        """Pack a world."""
        oldest = int(world.age_store.values.max(initial=0))
        age_bytes = np.min_scalar_type(oldest).itemsize if oldest else 0
        ages = world.age_store.living().astype(f"<u{age_bytes}").tobytes() if oldest else b""
        cells = PackedCells.of(world.cells, bits=world.rule.states == 2)
        totals = int(world.generation), int(world.births), int(world.deaths)
        return cls(cells, zlib.compress(ages, 1), age_bytes, world.rule, world.wrap, *totals)

    def restore(self) -> World:
        """The world that was packed."""
        cells = self.cells.unpack()
        ages = np.zeros(np.count_nonzero(cells), np.uint32)
        if self.age_bytes:
            ages[:] = _inflate(self.ages, len(ages) * self.age_bytes).view(f"<u{self.age_bytes}")
        blank = World(np.zeros((1, 1), np.uint8), self.rule, self.wrap, generation=self.generation)
        return blank.replace(cells=cells, ages=ages, births=self.births, deaths=self.deaths)

    @property
    def shape(self) -> tuple[int, ...]:
        """The board's height and width."""
        return self.cells.shape

    @property
    def nbytes(self) -> int:
        """The memory that this takes."""
        return 2 * OBJECT_BYTES + len(self.cells.data) + len(self.ages)

    def to_bytes(self) -> bytes:
        """The snapshot with a version and a checksum, as laid out in docs/storage.md."""
        parts = (self.rule.encode(), self.cells.data, self.ages)
        totals = self.generation, self.births, self.deaths
        header = _HEADER.pack(*self.cells.shape, self.wrap, *totals, self.age_bytes, *map(len, parts))
        body = b"".join((_START.pack(_MAGIC, VERSION), header, *parts))
        return body + _CHECKSUM.pack(zlib.crc32(body))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Snapshot":
        """Read what `to_bytes` wrote; raise InputError if it is damaged or newer."""
        if len(data) < _START.size + _CHECKSUM.size or not data.startswith(_MAGIC):
            raise InputError("this is not a saved board")
        body = data[: -_CHECKSUM.size]
        if _CHECKSUM.pack(zlib.crc32(body)) != data[-_CHECKSUM.size :]:
            raise InputError("the saved board is damaged: its checksum is wrong")
        if (version := _START.unpack_from(body)[1]) > VERSION:
            raise NewerSnapshotError(f"the saved board has version {version}, from a newer Gliderbox")
        start = _START.size + _HEADER.size
        if len(body) < start:
            raise InputError("the saved board is cut short")
        height, width, wrap, *totals, age_bytes, rule_size, cells_size, ages_size = _HEADER.unpack_from(
            body, _START.size
        )
        cells_start, ages_start = start + rule_size, start + rule_size + cells_size
        if ages_start + ages_size != len(body) or age_bytes not in (0, 1, 2, 4):
            raise InputError("the saved board's header does not match its contents")
        check_size(height, width)
        rule = parse_rule(body[start:cells_start].decode(errors="replace"))
        cells = PackedCells((height, width), rule.states == 2, body[cells_start:ages_start])
        return cls(cells, body[ages_start:], age_bytes, rule, wrap, *totals)


@dataclass(frozen=True, slots=True)
class Unpacked:
    """Stands in for a Snapshot until a worker has had time to pack the world."""

    world: World

    def restore(self) -> World:
        """The world itself."""
        return self.world

    @property
    def shape(self) -> tuple[int, ...]:
        """The board's height and width."""
        return self.world.cells.shape

    @property
    def nbytes(self) -> int:
        """The memory that the world takes."""
        return self.world.cells.nbytes + self.world.age_store.values.nbytes
