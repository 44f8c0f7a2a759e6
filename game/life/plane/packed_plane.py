"""A Plane as history keeps it and as it is saved."""

import json
import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np

from game.common.errors import InputError
from game.common.geometry import Area
from game.common.language import tr
from game.life.limits import check_size
from game.life.plane.budget import DEFAULT_BUDGET, memory_budget, over_budget
from game.life.plane.leaves import SIDE, WORD, digits_for, populations, unpack_leaves
from game.life.plane.tiles import Tiles
from game.life.plane.tree import Quadtree
from game.life.plane.tree_nodes import pruned
from game.life.rules import Rule, restore_rule

VERSION = 1


@dataclass(frozen=True, slots=True)
class PackedPlane:
    """Everything in a Plane. Its cells are already compact, so their arrays are shared."""

    cells: Tiles | Quadtree
    rule: Rule
    generation: int
    births: int | None
    deaths: int | None
    board: Area | None
    work: int

    @property
    def nbytes(self) -> int:
        """The memory that the cells and ages take."""
        return self.cells.nbytes

    def to_bytes(self) -> bytes:
        """The version, then a compressed header and parts, as laid out in docs/plane.md."""
        cells = self.cells
        if isinstance(cells, Tiles):
            arrays = [np.diff(cells.keys, prepend=0).astype("<i8"), cells.ages.astype("<u4")]
        else:
            arrays = [level.astype("<i4") for level in cells.levels]
        parts = [self.rule.stored(), *(array.tobytes() for array in (cells.leaves, *arrays))]
        # Hexadecimal, because Python limits the digits of a decimal number.
        totals = [
            None if total is None else hex(total) for total in (self.generation, self.births, self.deaths)
        ]
        header = {
            "form": "tiles" if isinstance(cells, Tiles) else "tree",
            "totals": totals,
            "board": self.board and [hex(value) for value in self.board],
            "work": self.work,
            "sizes": [len(part) for part in parts],
        }
        return bytes([VERSION]) + zlib.compress(b"".join([json.dumps(header).encode(), b"\n", *parts]), 1)

    @classmethod
    def from_bytes(cls, data: bytes) -> "PackedPlane":
        """Read what `to_bytes` wrote; raise InputError if it is damaged."""
        if data and data[0] > VERSION:
            raise InputError(tr("the plane was saved by a newer version of Gliderbox"))
        try:
            inflater = zlib.decompressobj()
            plain = inflater.decompress(data[1:], max(DEFAULT_BUDGET, memory_budget()))
            if inflater.unconsumed_tail:
                raise over_budget()
            _require(inflater.eof and not inflater.unused_data and data[0] == VERSION)
            line, _, body = plain.partition(b"\n")
            return cls._read(json.loads(line), body)
        except InputError:
            raise
        except (zlib.error, ValueError, TypeError, LookupError, OverflowError, RecursionError):
            raise InputError(tr("the saved plane is damaged")) from None

    @classmethod
    def _read(cls, header: Any, body: bytes) -> "PackedPlane":
        ends = np.cumsum(header["sizes"]).tolist()
        _require(ends[-1] == len(body))
        stored, words, *parts = (body[start:end] for start, end in zip([0, *ends], ends, strict=False))
        rule = restore_rule(stored)
        leaves = np.frombuffer(words, WORD).reshape(-1, digits_for(rule.states), SIDE).copy()
        _require(rule.two_state or int(unpack_leaves(leaves).max(initial=0)) < rule.states)
        cells = _read_tiles(leaves, parts) if header["form"] == "tiles" else _read_tree(leaves, parts)
        generation, births, deaths = (None if total is None else int(total, 16) for total in header["totals"])
        if generation is None or min(generation, births or 0, deaths or 0) < 0:
            raise ValueError
        _require((births is None) == (deaths is None))
        board = Area(*(int(value, 16) for value in header["board"])) if header["board"] else None
        if board is not None:
            check_size(*board.shape)
        return cls(cells, rule, generation, births, deaths, board, max(1, int(header["work"])))


def _read_tiles(leaves: np.ndarray, parts: list[bytes]) -> Tiles:
    gaps, ages = parts
    tiles = Tiles(np.cumsum(np.frombuffer(gaps, "<i8")), leaves, np.frombuffer(ages, "<u4").copy())
    counts = populations(leaves)
    _require(len(leaves) == tiles.tile_count and counts.all() and counts.sum() == tiles.population)
    # Running may carry tiles a little beyond where they can be put, but never near an overflow.
    _require((tiles.keys[1:] > tiles.keys[:-1]).all() and (np.abs(tiles.keys >> 60) <= 5).all())
    return tiles


def _read_tree(leaves: np.ndarray, parts: list[bytes]) -> Quadtree:
    levels = [np.frombuffer(part, "<i4").reshape(-1, 4) for part in parts]
    _require(not leaves[0].any() and all(level.min() >= 0 and not level[0].any() for level in levels))
    return Quadtree(*pruned(leaves, levels))


def _require(holds: object) -> None:
    if not holds:
        raise ValueError
