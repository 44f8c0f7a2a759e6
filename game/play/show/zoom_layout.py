"""The layout of one long zoom out over a pattern of any size, on the plane."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.common.errors import InputError
from game.common.geometry import Area, Cell
from game.formats.opening import open_universe
from game.life.board.evolve import evolve
from game.life.pattern import Pattern
from game.life.plane.plane import Plane
from game.life.rules import LIFE
from game.life.universe import Edges
from game.play.show.plane_run import ready_to_draw
from game.play.show.scene import CloseUp, LayoutRequest, SceneBoard
from game.play.show.sources import PatternSource, read_source

_GLIDER_SPAN, _CLOSE_SPAN = 13, 40
# Any deeper, and the zoom would be too quick to watch.
_DEEPEST_ZOOM = 2000
_ROOM = 1.3
_SEARCH_REACH = 96  # cells round the focus in which a glider is looked for
_GLIDER_PERIOD, _LEAST_FLIGHT = 4, 120  # generations
_GRID = 16


@dataclass(frozen=True)
class Zoom:
    """A zoom out from `focus`, in shares down and across the pattern; on a glider if one is near."""

    source: PatternSource
    focus: tuple[float, float] = (0.5, 0.5)

    def build(self, request: LayoutRequest) -> SceneBoard:
        """Set up the plane."""
        pattern, name = read_source(self.source, request.report)
        return replace(self.around(pattern, request), name=name)

    def around(self, pattern: Pattern, request: LayoutRequest) -> SceneBoard:
        """Set up the plane for a pattern that has been read."""
        plane = open_universe(pattern, rule=request.rule, edges=Edges.NONE)
        assert isinstance(plane, Plane)
        # A leap drops the ages, so there is always one: the colours then stay as they began.
        plane = ready_to_draw(plane.leap(max(1, request.start), request.report))
        if (bounds := plane.bounds) is None:
            raise InputError("the pattern is empty")
        growth = max(1.0, _ROOM * bounds.height / request.height, _ROOM * bounds.width / request.width)
        height, width = round(request.height * growth), round(request.width * growth)
        wide = Area(
            bounds.top - (height - bounds.height) // 2,
            bounds.left - (width - bounds.width) // 2,
            height,
            width,
        )
        row, column = _live_cell_near(plane, bounds, self.focus)
        close_up = _glider_near(plane, (row, column)) or CloseUp((row + 0.5, column + 0.5), _CLOSE_SPAN)
        span = min(max(close_up.span, min(wide.shape) / _DEEPEST_ZOOM), min(wide.shape) / 1.5)
        return SceneBoard(plane, wide, arranged=True, trails=False, close_up=close_up._replace(span=span))


def _live_cell_near(plane: Plane, bounds: Area, focus: tuple[float, float]) -> Cell:
    """A cell near the focus, found by narrowing down to the nearest square that has any."""
    wanted = [
        edge + share * side for edge, side, share in zip(bounds.corner, bounds.shape, focus, strict=True)
    ]
    area = bounds
    while area.cell_count > 1:
        block = 1 << (max(area.shape) // _GRID).bit_length() if max(area.shape) > _GRID else 1
        area = area.aligned(block)
        squares = [
            Area(area.top + int(down) * block, area.left + int(across) * block, block, block)
            for down, across in np.argwhere(plane.zoomed_window(*area, block))
        ]
        area = min(squares, key=lambda each: math.dist(wanted, [edge + block / 2 for edge in each.corner]))
    return area.corner


def _glider_near(plane: Plane, cell: Cell) -> CloseUp | None:
    """A close-up of the nearest glider that has a clear flight ahead of it."""
    if plane.rule != LIFE:
        return None
    area = Area(*cell, 1, 1).grown(_SEARCH_REACH)
    cells = plane.window(*area.grown(_LEAST_FLIGHT))
    later = evolve(cells, _LEAST_FLIGHT, LIFE, False)
    # A glider is five cells in a 3 × 3 box, alone in a 7 × 7 one.
    boxes = sliding_window_view(plane.window(*area), (7, 7))
    alone = (boxes[..., 2:5, 2:5].sum((2, 3)) == 5) & (boxes.sum((2, 3)) == 5)
    for down, across in sorted(
        np.argwhere(alone).tolist(), key=lambda at: math.dist(at, [_SEARCH_REACH] * 2)
    ):
        box = boxes[down, across]
        flown = evolve(box, _GLIDER_PERIOD, LIFE, False)
        for dy, dx in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            way = _LEAST_FLIGHT // _GLIDER_PERIOD
            there = Area(down, across, 7, 7).moved(_LEAST_FLIGHT + dy * way, _LEAST_FLIGHT + dx * way)
            if (flown == np.roll(box, (dy, dx), (0, 1))).all() and (later[there.slices] == box).all():
                middle = area.top + down + 3.5, area.left + across + 3.5
                return CloseUp(middle, _GLIDER_SPAN, (dy / _GLIDER_PERIOD, dx / _GLIDER_PERIOD))
    return None
