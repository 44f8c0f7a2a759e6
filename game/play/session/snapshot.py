"""A universe packed small, for history and for saved boards."""

import struct
import zlib
from dataclasses import dataclass

from game.common.errors import InputError
from game.common.language import tr
from game.life.board.packed_world import PackedWorld
from game.life.plane.packed_plane import PackedPlane
from game.life.plane.plane import Plane
from game.life.universe import Packed, Universe
from game.life.world import World

VERSION = 2  # the newest; each snapshot is written in the earliest that holds it
OBJECT_BYTES = 400
"""A generous allowance for a small Python object with its fields, for counting against a budget."""

_BOARD_MAGIC, _PLANE_MAGIC = b"GBWORLD\n", b"GBPLANE\n"
_START = struct.Struct("<8sH")
_CHECKSUM = struct.Struct("<I")


class NewerSnapshotError(InputError):
    """The error for bytes that come from a later Gliderbox."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A packed universe, with the class that unpacks it."""

    kind: type[Universe]
    content: Packed

    @classmethod
    def of(cls, world: Universe) -> "Snapshot":
        """Pack a world."""
        return cls(type(world), world.pack())

    def restore(self) -> Universe:
        """The world that was packed."""
        return self.kind.unpack(self.content)

    @property
    def work(self) -> int:
        """The `work` of that world."""
        return self.content.work

    @property
    def nbytes(self) -> int:
        """The memory that this takes."""
        return 2 * OBJECT_BYTES + self.content.nbytes

    def to_bytes(self) -> bytes:
        """The snapshot with a version and a checksum, as laid out in docs/storage.md."""
        magic = _PLANE_MAGIC if issubclass(self.kind, Plane) else _BOARD_MAGIC
        version = self.content.version if isinstance(self.content, PackedWorld) else 1
        body = _START.pack(magic, version) + self.content.to_bytes()
        return body + _CHECKSUM.pack(zlib.crc32(body))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Snapshot":
        """Read what `to_bytes` wrote; raise InputError if it is damaged or newer."""
        if len(data) < _START.size + _CHECKSUM.size or not data.startswith((_BOARD_MAGIC, _PLANE_MAGIC)):
            raise InputError(tr("this is not a saved board"))
        body = data[: -_CHECKSUM.size]
        if _CHECKSUM.pack(zlib.crc32(body)) != data[-_CHECKSUM.size :]:
            raise InputError(tr("the saved board is damaged: its checksum is wrong"))
        if (version := _START.unpack_from(body)[1]) > VERSION:
            cause = tr("the saved board has version {version}, from a newer Gliderbox", version=version)
            raise NewerSnapshotError(cause)
        if data.startswith(_PLANE_MAGIC):
            return cls(Plane, PackedPlane.from_bytes(body[_START.size :]))
        return cls(World, PackedWorld.from_bytes(body[_START.size :]))


@dataclass(frozen=True, slots=True)
class Unpacked:
    """A world that stands in for its Snapshot until a worker has had time to pack it."""

    world: Universe

    def restore(self) -> Universe:
        """The world itself."""
        return self.world

    @property
    def work(self) -> int:
        """The `work` of the world."""
        return self.world.work

    @property
    def nbytes(self) -> int:
        """The memory that the world takes."""
        return self.world.nbytes
