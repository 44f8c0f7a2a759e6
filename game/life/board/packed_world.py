"""A World compressed, for history and for saved boards."""

import json
import struct
import zlib
from dataclasses import astuple, dataclass

import numpy as np

from game.common.errors import InputError
from game.common.language import tr
from game.life.limits import check_size
from game.life.rules import Rule, restore_rule
from game.life.surface import Surface, Topology

# Height, width, wrap, generation, births, deaths, bytes an age; then the lengths of rule, cells and ages.
_HEADER = struct.Struct("<IIBQQQBHII")
_EXTENDED = 2  # for `wrap`, when the edges, the totals and the rule are in a last part instead


def _inflate(data: bytes, size: int) -> np.ndarray:
    try:
        plain = zlib.decompressobj().decompress(data, size + 1)
    except zlib.error:
        raise InputError(tr("the saved cells cannot be unpacked")) from None
    if len(plain) != size:
        raise InputError(tr("the saved cells do not fit the board's size"))
    return np.frombuffer(plain, np.uint8)


@dataclass(frozen=True, slots=True)
class PackedCells:
    """A compressed array of states: a bit a cell when it holds only 0 and 1, else a byte."""

    shape: tuple[int, int]
    bits: bool
    data: bytes

    @classmethod
    def of(cls, cells: np.ndarray, bits: bool) -> "PackedCells":
        """Pack `cells`; `bits` promises that no state is above 1."""
        plain = np.packbits(cells) if bits else np.ascontiguousarray(cells).ravel()
        return cls(cells.shape, bits, zlib.compress(plain.data, 1))

    @property
    def size(self) -> int:
        """The number of cells."""
        return self.shape[0] * self.shape[1]

    def unpack(self) -> np.ndarray:
        """The cells, which may be read-only."""
        plain = _inflate(self.data, (self.size + 7) // 8 if self.bits else self.size)
        return (np.unpackbits(plain, count=self.size) if self.bits else plain).reshape(self.shape)


@dataclass(frozen=True, slots=True)
class PackedAges:
    """The compressed ages of the non-dead cells, each in as few bytes as the oldest needs."""

    width: int
    data: bytes

    @classmethod
    def of(cls, ages: np.ndarray) -> "PackedAges":
        """Pack a flat array of ages."""
        oldest = int(ages.max(initial=0))
        width = np.min_scalar_type(oldest).itemsize if oldest else 0
        return cls(width, zlib.compress(ages.astype(f"<u{width}").tobytes() if oldest else b"", 1))

    def unpack(self, count: int) -> np.ndarray:
        """The ages, of which there must be `count`."""
        if not self.width:
            return np.zeros(count, np.uint32)
        return _inflate(self.data, count * self.width).view(f"<u{self.width}").astype(np.uint32)


@dataclass(frozen=True, slots=True)
class PackedWorld:
    """Everything in a World, compressed."""

    cells: PackedCells
    ages: PackedAges
    rule: Rule
    wrap: Topology
    generation: int
    births: int
    deaths: int

    @property
    def nbytes(self) -> int:
        """The memory that the cells and ages take."""
        return len(self.cells.data) + len(self.ages.data)

    @property
    def work(self) -> int:
        """The board's area."""
        return self.cells.size

    @property
    def version(self) -> int:
        """The earliest version of the format that holds it."""
        too_long = max(self.generation, self.births, self.deaths) >> 64 or len(self.rule.stored()) >> 16
        return 2 if too_long or isinstance(self.wrap, Surface) else 1

    def to_bytes(self) -> bytes:
        """The header and parts, as laid out in docs/storage.md."""
        rule, totals = self.rule.stored(), (self.generation, self.births, self.deaths)
        fields: tuple[object, ...] = (self.wrap, *totals)
        extension = b""
        if self.version > 1:
            edges = astuple(self.wrap) if isinstance(self.wrap, Surface) else self.wrap
            extension = json.dumps([edges, *map(hex, totals)]).encode() + b"\n" + rule
            rule, fields = b"", (_EXTENDED, 0, 0, 0)
        parts = rule, self.cells.data, self.ages.data
        header = _HEADER.pack(*self.cells.shape, *fields, self.ages.width, *map(len, parts))
        return b"".join((header, *parts, extension))

    @classmethod
    def from_bytes(cls, data: bytes) -> "PackedWorld":
        """Read what `to_bytes` wrote; raise InputError if it is damaged."""
        if len(data) < _HEADER.size:
            raise InputError(tr("the saved board is cut short"))
        height, width, wrap, *totals, age_width, rule_size, cells_size, ages_size = _HEADER.unpack_from(data)
        cells_start = _HEADER.size + rule_size
        ages_start = cells_start + cells_size
        end = ages_start + ages_size
        if (end >= len(data) if wrap == _EXTENDED else end != len(data)) or age_width not in (0, 1, 2, 4):
            raise InputError(tr("the saved board's header does not match its contents"))
        check_size(height, width)
        edges: Topology = bool(wrap)
        stored = data[_HEADER.size : cells_start]
        if wrap == _EXTENDED:
            line, _, stored = data[end:].partition(b"\n")
            edges, totals = _read_extension(line)
        rule = restore_rule(stored)
        cells = PackedCells((height, width), rule.two_state, data[cells_start:ages_start])
        return cls(cells, PackedAges(age_width, data[ages_start:end]), rule, edges, *totals)


def _read_extension(line: bytes) -> tuple[Topology, list[int]]:
    try:
        edges, generation, births, deaths = json.loads(line)
        totals = [int(text, 16) for text in (generation, births, deaths)]
        return edges if isinstance(edges, bool) else Surface(*edges), totals
    except (ValueError, TypeError):
        raise InputError(tr("the saved board's header does not match its contents")) from None
