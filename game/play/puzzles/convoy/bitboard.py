"""Life on a level's board held as one Python integer, whose bit numbers are the places.

It needs no compiler, and is quick enough for the few games that a player asks about. `board_kernel` is its
compiled twin, for the thousands that the search plays.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from operator import and_, or_
from typing import NamedTuple

from game.play.puzzles.convoy.level import LAUNCH_CLEARANCE, Level, Shot
from game.play.puzzles.convoy.packed_level import (
    MARGIN,
    PAD,
    SPRITE_REACH,
    STENCIL_BIT,
    STENCIL_ROW,
    pack_level,
)
from game.play.puzzles.integer_life import as_integer, next_generation
from game.play.puzzles.shapes import DIAGONALS


class Turn(NamedTuple):
    """One generation of a board: its margin is cleared of ships and stray gliders, and it is stepped."""

    swept: int
    ships: int
    gliders: int
    escape: int  # the place of a ship's centre, or -1
    following: int


class _Spaceship(NamedTuple):
    """A glider or a ship, as in `Stencils`."""

    live: int
    clear: int
    facts: list[int]


class IntegerLevel:
    """A `PackedLevel` as integers, with the moves that the rules make on its board."""

    def __init__(self, level: Level) -> None:
        self.packed = packed = pack_level(level)
        self.stride = packed.words * 64
        self.start, self.margin, self.wall, self.guarded, self._rim = map(
            as_integer, (packed.start, packed.margin, packed.wall, packed.guarded, packed.rim)
        )
        self.expected = [as_integer(phase) for phase in packed.expected]
        side = 2 * LAUNCH_CLEARANCE + 1
        self._launch_pad = self._stacked([(1 << side) - 1] * side)
        stencils = packed.stencils
        spaceships = [
            _Spaceship(self._stacked(live), self._stacked(clear), facts.tolist())
            for live, clear, facts in zip(stencils.live, stencils.clear, stencils.facts, strict=True)
        ]
        self._any_stencil = reduce(or_, (each.clear for each in spaceships))
        # The cells that every stencil tests rule out nearly all of them in one look-up.
        self._every_stencil = reduce(and_, (each.clear for each in spaceships))
        self._likely: dict[int, list[_Spaceship]] = {}
        for each in spaceships:
            self._likely.setdefault(each.live & self._every_stencil, []).append(each)

    def _stacked(self, rows: Iterable[int]) -> int:
        return sum(int(row) << number * self.stride for number, row in enumerate(rows))

    def place_of(self, row: int, column: int) -> int:
        """The place of a cell of the field."""
        return (row + PAD) * self.stride + column + PAD

    def crowded(self, board: int, row: int, column: int) -> bool:
        """Whether anything is alive too near to this cell for a glider to start there."""
        corner = self.place_of(row - LAUNCH_CLEARANCE, column - LAUNCH_CLEARANCE)
        return bool(board >> corner & self._launch_pad)

    def glider(self, shot: Shot) -> int:
        """A board with only the shot's glider, as it is launched."""
        sprite = self._stacked(self.packed.sprites[DIAGONALS.index(shot.heading), 0])
        return sprite << self.place_of(shot.row - SPRITE_REACH, shot.column - STENCIL_BIT)

    def find_spaceship(self, board: int) -> int:
        """The place of the first glider or ship, or -1."""
        return min((place for place, _ in self._spaceships(board, board)), default=-1)

    def _corner(self, place: int) -> int:
        return place - STENCIL_ROW * self.stride - STENCIL_BIT

    def _spaceships(self, board: int, region: int) -> Iterator[tuple[int, _Spaceship]]:
        """The gliders and ships whose first cells are in the region, from the last to the first."""
        above = board << self.stride
        preceded = (board | above) << 1 | above | above >> 1
        starts = board & region
        starts ^= starts & preceded
        while starts:
            place = starts.bit_length() - 1
            starts ^= 1 << place
            cells = board >> self._corner(place) & self._any_stencil
            for each in self._likely.get(cells & self._every_stencil, ()):
                if cells & each.clear == each.live:
                    yield place, each
                    break

    def _way_is_clear(self, board: int, row: int, column: int, down: int, right: int) -> bool:
        while -MARGIN < row < self.packed.height + MARGIN and -MARGIN < column < self.packed.width + MARGIN:
            if self.crowded(board, row, column):
                return False
            row, column = row + down, column + right
        return True

    def turn(self, board: int) -> Turn:
        """Remove ships that touch the margin, and gliders that have left and will meet nothing. Then step."""
        height, width = self.packed.height, self.packed.width
        ships, gliders, escape = 0, 0, -1
        near_the_edge = list(self._spaceships(board, self._rim)) if board & self.margin else []
        for place, spaceship in reversed(near_the_edge):
            down, right, left_edge, bottom_edge, right_edge = spaceship.facts
            top, column = place // self.stride - PAD, place % self.stride - PAD
            bottom, west, east = top + bottom_edge, column + left_edge, column + right_edge
            without = board ^ spaceship.live << self._corner(place)
            if down and right:
                past_rows = top >= height if down > 0 else bottom < 0
                past_columns = west >= width if right > 0 else east < 0
                if (past_rows or past_columns) and self._way_is_clear(
                    without, top + 1, west + 1, down, right
                ):
                    board, gliders = without, gliders + 1
            elif top < 0 or west < 0 or bottom >= height or east >= width:
                board, ships = without, ships + 1
                escape = self.place_of((top + bottom) // 2, (west + east) // 2)
        return Turn(board, ships, gliders, escape, next_generation(board, self.stride))


@lru_cache(maxsize=16)
def integer_level(level: Level) -> IntegerLevel:
    """The level's integers."""
    return IntegerLevel(level)


remembered_turn = lru_cache(maxsize=2048)(IntegerLevel.turn)
"""`IntegerLevel.turn`, for boards that recur: a forecast plays the same game often, and most settle."""
