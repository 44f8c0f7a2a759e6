"""Layouts that arrange known patterns: alone, as batteries of guns, as fleets, in collisions, in gardens."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from game.common.errors import InputError
from game.formats import load
from game.life.pattern import Pattern
from game.life.rules import LIFE
from game.life.world import World
from game.play.library import LibraryEntry
from game.play.show.placing import (
    blank,
    centred,
    descent,
    facing,
    framed,
    heading_of,
    stamp,
    symmetric,
    travels,
    with_elbow_room,
)
from game.play.show.scene import Arrival, Cells, LayoutRequest, SceneBoard

_DOWN_RIGHT = (1, 1)
_RIGHT = (1, 0)
_DOWN = (0, 1)
_PLANTING_SHARE = 0.75
_LONGEST_VOYAGE = 450


def _any_way_round(cells: Cells, random: np.random.Generator) -> Cells:
    return np.rot90(cells.T if random.integers(2) else cells, int(random.integers(4)))


def _at_the_start_line(cells: Cells, brief: LayoutRequest) -> Cells:
    """A traveller with room ahead of it, along the screen's long side if it flies straight."""
    heading = heading_of(cells, brief.rule or LIFE)
    if not any(heading):
        return cells
    wanted = _DOWN_RIGHT if all(heading) else _RIGHT if brief.width >= brief.height else _DOWN
    ahead = (0, wanted[1] * brief.height // 2), (0, wanted[0] * brief.width // 2)
    cells = np.pad(facing(cells, heading, wanted), ahead)
    return np.flip(cells) if brief.random.integers(2) else cells


@dataclass(frozen=True)
class Solo:
    """One pattern, or its symmetric copies `distance` cells from the centre, followed by the camera."""

    source: LibraryEntry | Path
    symmetry: str = "none"
    distance: int = 20

    def build(self, brief: LayoutRequest) -> SceneBoard:
        """Set up the board."""
        pattern = load(self.source) if isinstance(self.source, Path) else self.source.pattern
        name = pattern.name or (self.source.stem if isinstance(self.source, Path) else "")
        return replace(self._arranged(pattern, brief), name=name)

    def _arranged(self, pattern: Pattern, brief: LayoutRequest) -> SceneBoard:
        cells, rule = pattern.cells, brief.rule or pattern.rule
        brief = replace(brief, rule=rule)
        if not cells.any():
            raise InputError("the pattern is empty")
        if rule.dimensions == 1:
            return descent(cells[-1], brief)
        if pattern.board and pattern.board.wrap and self.symmetry == "none":
            # A pattern made for a torus needs exactly that torus, which the painter tiles.
            board = blank(pattern.board.height, pattern.board.width)
            stamp(board, cells, 0, 0)
            top, left = (len(cells) - brief.height) // 2, (cells.shape[1] - brief.width) // 2
            arena = slice(top, top + brief.height), slice(left, left + brief.width)
            return SceneBoard(World(board, rule, True), arena)
        if self.symmetry != "none":
            cells = _any_way_round(cells, brief.random)
            half = self.distance + max(cells.shape)
            square = blank(2 * half, 2 * half)
            stamp(square, cells, int(brief.random.integers(self.distance // 2, self.distance + 1)), 0)
            cells = symmetric(square, self.symmetry)
        elif travels(cells, rule):
            return replace(centred(_at_the_start_line(cells, brief), brief, "follow"), parade=True)
        elif isinstance(self.source, LibraryEntry) and self.source.kind == "puffer":
            cells = _at_the_start_line(cells, brief)
        return centred(cells, brief, "follow")


@dataclass(frozen=True)
class Guns:
    """A row of glider guns along a long side of the screen, with mirror images firing back."""

    gun: LibraryEntry
    symmetry: str = "quarters"

    def build(self, brief: LayoutRequest) -> SceneBoard:
        """Set up the board."""
        gun = self._aimed()
        # Far enough apart for each stream to pass under the next gun.
        pitch = sum(gun.shape) + int(brief.random.integers(5))
        short, long = sorted((brief.height, brief.width))
        growth = max(1.0, 2 * (gun.shape[1] + 21) / long, 3 * len(gun) / short)
        short, long = round(short * growth), round(long * growth)
        board = blank(short + int(brief.random.integers(2)), long + int(brief.random.integers(2)))
        reach = long - 16 if self.symmetry == "none" else long // 2 - 12
        for left in range(8, reach - gun.shape[1] + 1, pitch):
            stamp(board, gun, 7 + int(brief.random.integers(3)), left)
        board = symmetric(board, self.symmetry)
        board = board.T if brief.height > brief.width else board
        return framed(board, len(board), board.shape[1], brief)

    def _aimed(self) -> Cells:
        cells = self.gun.cells
        cells = cells.T if cells.shape[0] > cells.shape[1] else cells
        heading = heading_of(cells, LIFE)
        return facing(cells, heading, _DOWN_RIGHT) if all(heading) else cells


@dataclass(frozen=True)
class Fleet:
    """Spaceships that cross the screen in formation, one kind to a lane. All or none are diagonal."""

    ships: tuple[LibraryEntry, ...]

    def build(self, brief: LayoutRequest) -> SceneBoard:
        """Set up the board."""
        diagonal = all(self.ships[0].heading)
        wanted = _DOWN_RIGHT if diagonal else _RIGHT
        hulls = [
            facing(with_elbow_room(ship.cells, ship.period or 1), ship.heading, wanted) for ship in self.ships
        ]
        # The board runs on far enough that no ship reaches an edge while the scene lasts.
        voyage = min(brief.generations // (3 if diagonal else 2) + 1, _LONGEST_VOYAGE)
        short, long = sorted((brief.height, brief.width))
        board = blank(short + 2 * voyage * diagonal, long + 2 * voyage)
        waters = board[: len(board) - voyage * diagonal, : board.shape[1] - voyage]
        (self._flocks if diagonal else self._lanes)(waters, hulls, brief.random)
        if brief.random.integers(2):
            board = np.flip(board)
        board = board.T if brief.height > brief.width else board
        return replace(framed(board, brief.height, brief.width, brief), parade=True)

    @staticmethod
    def _lanes(waters: Cells, hulls: list[Cells], random: np.random.Generator) -> None:
        """Lanes mirrored about the middle, each starting further back, so that the ships sail in chevrons."""
        half = waters[: len(waters) // 2]
        pitch = max(hull.shape[1] for hull in hulls) + int(random.integers(14, 22))
        bottom, lane = len(half) - 2, int(random.integers(len(hulls)))
        while bottom >= len(hull := hulls[lane % len(hulls)]):
            for left in range((bottom - len(hull) // 2) % pitch, half.shape[1], pitch):
                stamp(half, hull, bottom - len(hull), left)
            bottom, lane = bottom - len(hull) - 3, lane + 1
        np.maximum(waters, np.flipud(waters), out=waters)

    @staticmethod
    def _flocks(waters: Cells, hulls: list[Cells], random: np.random.Generator) -> None:
        """Skeins, each a leader with two arms behind it, loosely on a grid."""
        side = max(44, max(max(hull.shape) for hull in hulls) + 12)
        for top in range(0, len(waters), side):
            for left in range(top // side % 2 * side // 2, waters.shape[1], side):
                hull = hulls[random.integers(len(hulls))]
                step = max(hull.shape) + 3
                ranks = int(random.integers((side // step + 1) // 2, side // step + 1))
                row, column = random.integers(side - ranks * step + 1, size=2) + (ranks - 1) * step
                for rank in range(ranks):
                    stamp(waters, hull, top + row - rank * step, left + column)
                    stamp(waters, hull, top + row, left + column - rank * step)


@dataclass(frozen=True)
class Collision:
    """Salvos of spaceships that close in on the centre from four sides."""

    ships: tuple[LibraryEntry, ...]

    def build(self, brief: LayoutRequest) -> SceneBoard:
        """Set up the board."""
        half = max(brief.height, brief.width)
        square = blank(2 * half + 1, 2 * half + 1)
        kinds = [
            (
                all(ship.heading),
                facing(ship.cells, ship.heading, _DOWN_RIGHT if all(ship.heading) else _RIGHT),
            )
            for ship in self.ships
        ]
        step = max(max(hull.shape) for _, hull in kinds) + 4
        for back in range(2 * step, half - step, step):
            for lane in range(-2, 3):
                diagonal, hull = kinds[brief.random.integers(len(kinds))]
                if brief.random.random() < 0.6 and back > (abs(lane) + 1) * step * (1 if diagonal else 2):
                    top = half - back * diagonal + lane * step + int(brief.random.integers(2))
                    stamp(square, hull, top, half - back - int(brief.random.integers(2)))
        return framed(symmetric(square, "pinwheel"), brief.height, brief.width, brief)


@dataclass(frozen=True)
class Garden:
    """Oscillators in a mirrored bed, planted one after another from the centre outwards."""

    plants: tuple[LibraryEntry, ...]

    def build(self, brief: LayoutRequest) -> SceneBoard:
        """Set up the board."""
        plants = [with_elbow_room(plant.cells, plant.period or 1) for plant in self.plants]
        plot = max(max(plant.shape) for plant in plants) + 3
        rows, columns = (max(1, (side - 6) // plot) for side in (brief.height, brief.width))
        setting = framed(blank(rows * plot, columns * plot), *self._arena(brief, plot), brief)
        top, left = (setting.world.height - rows * plot) // 2, (setting.world.width - columns * plot) // 2
        corners = sorted(
            np.ndindex((rows + 1) // 2, (columns + 1) // 2),
            key=lambda at: math.hypot(rows - 1 - 2 * at[0], columns - 1 - 2 * at[1]),
        )
        interval = max(1, round(_PLANTING_SHARE * brief.generations / len(corners)))
        order = brief.random.permutation(len(plants))
        arrivals = {}
        for turn, (row, column) in enumerate(corners):
            plant = plants[order[turn % len(plants)]]
            bed = blank(rows * plot, columns * plot)
            inset = (plot - np.array(plant.shape)) // 2
            stamp(bed, plant, row * plot + inset[0], column * plot + inset[1])
            # A plant on a middle line has no twin across it.
            if 2 * row + 1 != rows:
                bed = np.maximum(bed, np.flipud(bed))
            if 2 * column + 1 != columns:
                bed = np.maximum(bed, np.fliplr(bed))
            arrivals[turn * interval] = Arrival(top, left, bed)
        return replace(setting, arrivals=arrivals, parade=True, shot="follow")

    @staticmethod
    def _arena(brief: LayoutRequest, plot: int) -> tuple[int, int]:
        growth = max(1.0, plot / min(brief.height, brief.width))
        return round(brief.height * growth), round(brief.width * growth)
