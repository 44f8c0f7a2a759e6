"""Layouts that arrange known patterns: alone, as batteries of guns, as fleets, in collisions, in gardens."""

import math
from dataclasses import dataclass, replace

import numpy as np

from game.common.errors import InputError
from game.common.geometry import Area
from game.formats.opening import belongs_on_plane
from game.life.pattern import Pattern
from game.life.placement import with_cells
from game.life.rules import LIFE, Rule
from game.life.world import World
from game.play.library import LibraryEntry
from game.play.show.placing import (
    blank,
    centred,
    facing,
    framed,
    from_first_row,
    heading_of,
    padded_for_phases,
    recurs,
    stamp,
    symmetric,
    travels,
)
from game.play.show.scene import Arrival, Cells, LayoutRequest, SceneBoard
from game.play.show.sources import PatternSource, read_source
from game.play.show.zoom_layout import Zoom

_DOWN_RIGHT = (1, 1)
_RIGHT = (1, 0)
_DOWN = (0, 1)
_PLANTING_SHARE = 0.75
_PLANTED_AT_FIRST = 0.3  # of a garden
_LONGEST_TRAVEL = 450
_LARGEST_ON_BOARD = 2.5  # times the screen's cells, along either side
_REPEATING_KINDS = "oscillator", "spaceship", "gun", "puffer", "part"


def _any_way_round(cells: Cells, random: np.random.Generator) -> Cells:
    return np.rot90(cells.T if random.integers(2) else cells, int(random.integers(4)))


def _with_room_ahead(cells: Cells, request: LayoutRequest) -> Cells:
    """A traveller with room ahead of it, along the screen's long side if it flies straight."""
    heading = heading_of(cells, request.rule or LIFE)
    if not any(heading):
        return cells
    wanted = _DOWN_RIGHT if all(heading) else _RIGHT if request.width >= request.height else _DOWN
    ahead = (0, wanted[1] * request.height // 2), (0, wanted[0] * request.width // 2)
    cells = np.pad(facing(cells, heading, wanted), ahead)
    return np.flip(cells) if request.random.integers(2) else cells


def _with_ships_as_subject(scene_board: SceneBoard) -> SceneBoard:
    """The board as one whose ships are the attraction."""
    return replace(scene_board, arranged=True, repeats=True, trails=False)


def _is_giant(pattern: Pattern, request: LayoutRequest) -> bool:
    bounds = pattern.plane.bounds if pattern.plane is not None else None
    height, width = bounds.shape if bounds else pattern.cells.shape
    return max(height / request.height, width / request.width) > _LARGEST_ON_BOARD


@dataclass(frozen=True)
class Solo:
    """One pattern, or its symmetric copies `distance` cells from the centre, followed by the camera.

    One that is far too large for the screen is shown as a `Zoom`.
    """

    source: PatternSource
    symmetry: str = "none"
    distance: int = 20

    def build(self, request: LayoutRequest) -> SceneBoard:
        """Set up the board."""
        pattern, name = read_source(self.source, request.report)
        rule = request.rule or pattern.rule
        request = replace(request, rule=rule)
        if self.symmetry == "none" and belongs_on_plane(pattern, rule) and _is_giant(pattern, request):
            return replace(Zoom(pattern).around(pattern, request), name=name)
        pattern = with_cells(pattern)
        board = self._arranged(pattern, rule, request)
        repeats = board.repeats or (self.symmetry == "none" and self._repeats(pattern, rule, request))
        return replace(board, name=name, repeats=repeats)

    def _repeats(self, pattern: Pattern, rule: Rule, request: LayoutRequest) -> bool:
        if isinstance(self.source, LibraryEntry) and rule == pattern.rule:
            return self.source.kind in _REPEATING_KINDS
        return not rule.rows_are_time and recurs(pattern.cells, rule, request.generations)

    def _arranged(self, pattern: Pattern, rule: Rule, request: LayoutRequest) -> SceneBoard:
        cells = pattern.cells
        if not cells.any():
            raise InputError("the pattern is empty")
        if rule.rows_are_time:
            return from_first_row(cells[-1], request)
        if pattern.board and pattern.board.wrap and self.symmetry == "none":
            # A pattern made for a torus needs exactly that torus, which the painter tiles.
            board = blank(pattern.board.height, pattern.board.width)
            stamp(board, cells, 0, 0)
            top, left = (len(cells) - request.height) // 2, (cells.shape[1] - request.width) // 2
            visible = Area(top, left, request.height, request.width)
            return SceneBoard(World(board, rule, True), visible)
        if self.symmetry != "none":
            cells = _any_way_round(cells, request.random)
            half = self.distance + max(cells.shape)
            square = blank(2 * half, 2 * half)
            stamp(square, cells, int(request.random.integers(self.distance // 2, self.distance + 1)), 0)
            cells = symmetric(square, self.symmetry)
        elif travels(cells, rule):
            return _with_ships_as_subject(centred(_with_room_ahead(cells, request), request, "follow"))
        elif isinstance(self.source, LibraryEntry) and self.source.kind == "puffer":
            cells = _with_room_ahead(cells, request)
        # Under a table, what a seed has built is as much the picture as what is changing.
        return replace(centred(cells, request, "follow"), from_speck=not rule.has_table)


@dataclass(frozen=True)
class Guns:
    """A row of glider guns along a long side of the screen, with mirror images firing back."""

    gun: LibraryEntry
    symmetry: str = "quarters"

    def build(self, request: LayoutRequest) -> SceneBoard:
        """Set up the board."""
        gun = self._aimed()
        # Far enough apart for each stream to pass under the next gun.
        pitch = sum(gun.shape) + int(request.random.integers(5))
        short, long = sorted((request.height, request.width))
        growth = max(1.0, 2 * (gun.shape[1] + 21) / long, 3 * len(gun) / short)
        short, long = round(short * growth), round(long * growth)
        board = blank(short + int(request.random.integers(2)), long + int(request.random.integers(2)))
        reach = long - 16 if self.symmetry == "none" else long // 2 - 12
        for left in range(8, reach - gun.shape[1] + 1, pitch):
            stamp(board, gun, 7 + int(request.random.integers(3)), left)
        board = symmetric(board, self.symmetry)
        board = board.T if request.height > request.width else board
        return replace(framed(board, len(board), board.shape[1], request), repeats=True)

    def _aimed(self) -> Cells:
        cells = self.gun.cells
        cells = cells.T if cells.shape[0] > cells.shape[1] else cells
        heading = heading_of(cells, LIFE)
        return facing(cells, heading, _DOWN_RIGHT) if all(heading) else cells


@dataclass(frozen=True)
class Fleet:
    """Spaceships that cross the screen in formation, one kind to a lane. All or none are diagonal."""

    ships: tuple[LibraryEntry, ...]

    def build(self, request: LayoutRequest) -> SceneBoard:
        """Set up the board."""
        diagonal = all(self.ships[0].heading)
        # The library stores ships heading right, or down and right.
        shapes = [padded_for_phases(ship.cells, ship.period or 1) for ship in self.ships]
        # The board runs on far enough that no ship reaches an edge while the scene lasts.
        travel = min(request.generations // (3 if diagonal else 2) + 1, _LONGEST_TRAVEL)
        short, long = sorted((request.height, request.width))
        board = blank(short + 2 * travel * diagonal, long + 2 * travel)
        area = board[: len(board) - travel * diagonal, : board.shape[1] - travel]
        (self._flocks if diagonal else self._lanes)(area, shapes, request.random)
        if request.random.integers(2):
            board = np.flip(board)
        board = board.T if request.height > request.width else board
        return _with_ships_as_subject(framed(board, request.height, request.width, request))

    @staticmethod
    def _lanes(area: Cells, shapes: list[Cells], random: np.random.Generator) -> None:
        """Lanes mirrored about the middle, each starting further back, so that the ships fly in chevrons."""
        half = area[: len(area) // 2]
        pitch = max(shape.shape[1] for shape in shapes) + int(random.integers(14, 22))
        bottom, lane = len(half) - 2, int(random.integers(len(shapes)))
        while bottom >= len(shape := shapes[lane % len(shapes)]):
            for left in range((bottom - len(shape) // 2) % pitch, half.shape[1], pitch):
                stamp(half, shape, bottom - len(shape), left)
            bottom, lane = bottom - len(shape) - 3, lane + 1
        np.maximum(area, np.flipud(area), out=area)

    @staticmethod
    def _flocks(area: Cells, shapes: list[Cells], random: np.random.Generator) -> None:
        """V formations, each a leader with two arms behind it, loosely on a grid."""
        side = max(44, max(max(shape.shape) for shape in shapes) + 12)
        for top in range(0, len(area), side):
            for left in range(top // side % 2 * side // 2, area.shape[1], side):
                shape = shapes[random.integers(len(shapes))]
                step = max(shape.shape) + 3
                ranks = int(random.integers((side // step + 1) // 2, side // step + 1))
                row, column = random.integers(side - ranks * step + 1, size=2) + (ranks - 1) * step
                for rank in range(ranks):
                    stamp(area, shape, top + row - rank * step, left + column)
                    stamp(area, shape, top + row, left + column - rank * step)


@dataclass(frozen=True)
class Collision:
    """Salvos of spaceships that close in on the centre from four sides."""

    ships: tuple[LibraryEntry, ...]

    def build(self, request: LayoutRequest) -> SceneBoard:
        """Set up the board."""
        half = max(request.height, request.width)
        square = blank(2 * half + 1, 2 * half + 1)
        kinds = [(all(ship.heading), ship.cells) for ship in self.ships]
        step = max(max(shape.shape) for _, shape in kinds) + 4
        for back in range(2 * step, half - step, step):
            for lane in range(-2, 3):
                diagonal, shape = kinds[request.random.integers(len(kinds))]
                if request.random.random() < 0.6 and back > (abs(lane) + 1) * step * (1 if diagonal else 2):
                    top = half - back * diagonal + lane * step + int(request.random.integers(2))
                    stamp(square, shape, top, half - back - int(request.random.integers(2)))
        return framed(symmetric(square, "pinwheel"), request.height, request.width, request)


@dataclass(frozen=True)
class Garden:
    """Oscillators in a mirrored bed, planted one after another from the centre outwards."""

    plants: tuple[LibraryEntry, ...]

    def build(self, request: LayoutRequest) -> SceneBoard:
        """Set up the board."""
        plants = [padded_for_phases(plant.cells, plant.period or 1) for plant in self.plants]
        plot = max(max(plant.shape) for plant in plants) + 3
        rows, columns = (max(1, (side - 6) // plot) for side in (request.height, request.width))
        growth = max(1.0, plot / min(request.height, request.width))
        height, width = round(request.height * growth), round(request.width * growth)
        scene_board = framed(blank(rows * plot, columns * plot), height, width, request)
        visible = scene_board.visible
        top = visible.top + (visible.height - rows * plot) // 2
        left = visible.left + (visible.width - columns * plot) // 2
        corners = sorted(
            np.ndindex((rows + 1) // 2, (columns + 1) // 2),
            key=lambda at: math.hypot(rows - 1 - 2 * at[0], columns - 1 - 2 * at[1]),
        )
        first = math.ceil(_PLANTED_AT_FIRST * len(corners))
        interval = max(1, round(_PLANTING_SHARE * request.generations / (len(corners) - first + 1)))
        order = request.random.permutation(len(plants))
        arrivals: dict[int, Arrival] = {}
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
            step = max(0, turn + 1 - first) * interval
            arrivals[step] = Arrival(bed | arrivals[step].cells if step in arrivals else bed, top, left)
        return replace(scene_board, arrivals=arrivals, arranged=True, repeats=True, framing="follow")
