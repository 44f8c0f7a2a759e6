"""What a mouse or a finger does on a machine's field."""

from functools import partial
from math import dist

import pygame

from game.common.geometry import Pixel
from game.common.language import tr
from game.play.puzzles.machine.lattice import PITCH, Spot
from game.play.puzzles.machine.level import MachinePart
from game.play.puzzles.machine.round import MachineRound
from game.play.puzzles.machine.workbench import FreeSpots, Place
from game.ui.puzzles.machine.field import MachineView

# How far, in spots, a part is drawn to a spot, and how near to its spot a press takes hold of it.
_SNAP, _GRIP = 1.1, 0.6


class FieldPointer:
    """The pointer on the field, which places parts, drags them, and turns the selected one with a tap."""

    def __init__(self, played: MachineRound, view: MachineView) -> None:
        self._round, self._bench, self._view = played, played.bench, view
        # From the pointer to the spot of the part that it holds.
        self._grip: Place | None = None
        self._tap_turns = self._recorded = False

    @property
    def holding(self) -> bool:
        """Whether a press is under way."""
        return self._grip is not None

    def let_go(self) -> None:
        """End any press."""
        self._grip, self._view.dragging = None, False

    def handle(self, event: pygame.Event) -> None:
        """Act on an event that no control took."""
        match event.type:
            case pygame.MOUSEMOTION if self._grip is not None:
                row, column = self._place(event.pos)
                self._drag((row + self._grip[0], column + self._grip[1]))
            case pygame.MOUSEMOTION if not getattr(event, "touch", False) and not self._round.started:
                free = self._view.camera.viewport.collidepoint(event.pos) and not self._part_at(event.pos)
                self._bench.preview(self._snapped(self._bench.free_spots, event.pos) if free else None)
            case pygame.MOUSEBUTTONDOWN if self._view.camera.viewport.collidepoint(event.pos):
                if event.button == pygame.BUTTON_LEFT:
                    self._press(event.pos)
                elif event.button == pygame.BUTTON_RIGHT and (part := self._part_at(event.pos)):
                    self.let_go()
                    self._bench.select(part)
                    self._round.edit(self._bench.take_back)
            case pygame.MOUSEBUTTONUP if self.holding:
                self.let_go()
                if self._tap_turns:
                    self._round.edit(self._bench.turn)
            case pygame.WINDOWLEAVE if not self.holding:
                self._bench.ghost = None
            case pygame.WINDOWFOCUSLOST:
                self.let_go()

    def _press(self, pixel: Pixel) -> None:
        bench, part, watching = self._bench, self._part_at(pixel), self._round.started
        self._tap_turns, self._recorded = (
            part is not None and part == bench.selected and not watching,
            not part,
        )
        if part:
            self._round.edit(partial(bench.select, part))
        elif watching:
            self._round.stop()
            return
        elif spot := self._snapped(bench.free_spots, pixel):
            before = bench.parts
            self._round.edit(partial(bench.place if bench.left(bench.tool) else bench.move, spot))
            self._recorded = bench.parts != before
        else:
            advice = tr("Parts go on the bright dots. To turn the selected part, tap it.")
            bench.notice = (
                advice if bench.free_spots else tr("No parts are left. Move one, or take one back.")
            )
            return
        assert bench.selected
        (row, column), spot = self._place(pixel), bench.selected.spot
        self._grip = (spot[0] - row, spot[1] - column) if part else (0, 0)

    def _drag(self, place: Place) -> None:
        bench, part = self._bench, self._bench.selected
        if part and dist(place, part.spot) > _GRIP:
            self._tap_turns, self._view.dragging = False, True
            spot = bench.moves.nearest(place)
            if spot and dist(place, spot) < dist(place, part.spot):
                self._round.edit(partial(bench.move, spot, self._recorded))
                self._recorded = True

    def _place(self, pixel: Pixel) -> Place:
        row, column = self._view.camera.point_at(pixel)
        return (row - 0.5) / PITCH, (column - 0.5) / PITCH

    def _snapped(self, free_spots: FreeSpots | None, pixel: Pixel) -> Spot | None:
        spot = free_spots.nearest(self._place(pixel)) if free_spots else None
        return spot if spot and dist(spot, self._place(pixel)) <= _SNAP else None

    def _part_at(self, pixel: Pixel) -> MachinePart | None:
        """The player's part under a pixel. A free spot within its frame is left to be pressed."""
        bench, place = self._bench, self._place(pixel)
        near = [part for part in bench.parts if dist(part.spot, place) <= _GRIP]
        spot = None if near else self._snapped(bench.free_spots, pixel)
        if spot and dist(spot, place) <= _GRIP / 2:
            return None
        cell = self._view.camera.cell_at(pixel)
        return next(iter(near or [p for p in bench.parts if bench.level.box(p).grown(1).holds(cell)]), None)
