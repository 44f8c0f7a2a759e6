"""Drawing the field: the cells, the level's marks, the gliders with their lines, and the look-ahead."""

import math

import numpy as np
import pygame

from game.formats.palette import Colour, mix
from game.play.puzzles.convoy.aiming import Aim, Target, convoy_lines
from game.play.puzzles.convoy.level import Shot
from game.play.puzzles.convoy.round import Round
from game.play.puzzles.convoy.shapes import Cell, Cells, bounds
from game.play.puzzles.wording import Words
from game.play.storage.profile import Profile
from game.ui.board import overlays
from game.ui.board.camera import Area, Camera
from game.ui.board.renderer import BoardLook, Renderer, draw_mask
from game.ui.toolkit import paint
from game.ui.toolkit.style import Style

Point = tuple[float, float]


def _area(cells: Cells, border: int = 0) -> Area:
    top, left, bottom, right = bounds(cells)
    return top - border, left - border, bottom - top + 1 + 2 * border, right - left + 1 + 2 * border


class FieldView:
    """The player's things are in the pointer's colour, the convoy's in the accent, and trouble in danger."""

    style: Style

    def __init__(self, played: Round, words: Words, profile: Profile) -> None:
        self.camera = Camera()
        self.camera.shape = played.level.height, played.level.width
        self._round, self._words, self._profile = played, words, profile
        self._renderer = Renderer()
        self._courses = convoy_lines(played.level)
        self._surface = pygame.Surface((0, 0))

    def layout(self, area: pygame.Rect, style: Style) -> None:
        """Take a place in the window, in points."""
        self.style = style
        self.camera.frame(style.rect(area), style.px(10))

    def draw(self, surface: pygame.Surface) -> None:
        """Fill the viewport."""
        played, profile, self._surface = self._round, self._profile, surface
        look = BoardLook(
            self.style.theme.palette, profile.show_grid, profile.trails and played.playhead.running
        )
        self._renderer.draw(surface, played.world, self.camera, look)
        surface.set_clip(self.camera.viewport)
        planning = not played.fired and played.generation == 0
        if planning:
            self._draw_look_ahead()
            for line in self._courses:
                self._dashes(line.start, line.end, self.style.theme.accent, skip=5)
        self._draw_level(planning)
        if not played.fired:
            self._draw_hints()
            for aim in played.aims:
                self._draw_aim(aim, aim is played.aim)
        for index, shot in enumerate(played.gliders):
            self._draw_glider(shot, index)
        if played.result and (cell := played.result.verdict.cell) and played.finished:
            self._ring(cell, 5, self.style.theme.danger)
        surface.set_clip(None)

    def _draw_level(self, planning: bool) -> None:
        played, theme = self._round, self.style.theme
        for zone in played.level.zones:
            area = zone.row, zone.column, zone.height, zone.width
            edge = mix(theme.palette.dead, theme.pointer, 0.6 if planning else 0.25)
            overlays.outline(self._surface, self.camera, self.style, area, edge, 22)
            if planning and not played.attempt.shots:
                self._label(self._words("mark_zone"), area)
        for structure in played.level.structures:
            if structure.protected:
                area = _area(structure.footprint, 1)
                overlays.outline(self._surface, self.camera, self.style, area, theme.danger, 14)
                if planning:
                    self._label(self._words("mark_protected"), area)

    def _draw_look_ahead(self) -> None:
        forecast, theme = self._round.forecast, self.style.theme
        if forecast is not None:
            blast = forecast.blast & (self._round.level.cells == 0)
            draw_mask(self._surface, self.camera, blast, (0, 0), theme.palette.trail, 120)
            draw_mask(self._surface, self.camera, forecast.target_mask, (0, 0), theme.accent, 120)
            draw_mask(self._surface, self.camera, forecast.remains, (0, 0), theme.text, 190, 0.62)

    def _draw_hints(self) -> None:
        attempt, ink = self._round.attempt, self.style.theme.text
        for number, shot in enumerate(attempt.hints, 1):
            if shot not in attempt.shots:
                area = _area(shot.cells())
                self._cells(shot.cells(), ink, 110)
                overlays.outline(self._surface, self.camera, self.style, area, ink)
                self._arrowhead(
                    self._along((shot.row, shot.column), shot.heading.value, 2.8), shot.heading.value, ink
                )
                key = "mark_delayed_hint" if shot.delay else "mark_hint"
                words = self._words(key, number=number, generations=shot.delay)
                self._label(words, area, above=shot.heading.value[0] > 0)

    def _draw_aim(self, aim: Aim, in_hand: bool) -> None:
        theme, meeting = self.style.theme, aim.meeting
        if aim.objection:
            return
        colour = theme.pointer if in_hand else mix(theme.palette.dead, theme.pointer, 0.55)
        self._dashes(aim.line.start, meeting.cell if meeting else aim.line.end, colour, skip=2)
        if meeting:
            harmful = meeting.target in (Target.PROTECTED, Target.BLOCKED)
            self._ring(meeting.cell, 3, theme.danger if harmful else colour)

    def _draw_glider(self, shot: Shot, index: int) -> None:
        """Where it waits, and where it is for as long as it flies whole."""
        played, theme, attempt = self._round, self.style.theme, self._round.attempt
        generation, ghost = played.generation, index == len(attempt.shots)
        colour = theme.danger if ghost and played.level.objection(shot, attempt.shots) else theme.pointer
        gone = generation > shot.delay
        self._cells(shot.cells(), colour, 50 if gone else 140 if ghost else 255)
        flying = shot.cells(generation)
        if gone and all(self.camera.holds(cell) and played.world.cells[cell] for cell in flying):
            self._cells(flying, colour, 255)
        if played.fired:
            return
        area = _area(shot.cells())
        if index == attempt.selected:
            overlays.outline(self._surface, self.camera, self.style, area, theme.pointer)
        tags = [str(index + 1)] * (len(attempt.shots) > 1) + [f"+{shot.delay}"] * (shot.delay > 0)
        if tags:
            self._label(" · ".join(tags), area, above=shot.heading.value[0] > 0)

    def _cells(self, cells: Cells, colour: Colour, alpha: int) -> None:
        top, left, height, width = _area(cells)
        mask = np.zeros((height, width), bool)
        for row, column in cells:
            mask[row - top, column - left] = True
        draw_mask(self._surface, self.camera, mask, (top, left), colour, alpha)

    def _label(self, words: str, area: Area, above: bool = False) -> None:
        bubble, rect = self.style.bubble(words), self.camera.rect_of(area).inflate(0, self.style.px(12))
        place = bubble.get_rect(midbottom=rect.midtop) if above else bubble.get_rect(midtop=rect.midbottom)
        self._surface.blit(bubble, place.clamp(self.camera.viewport))

    def _along(self, cell: Cell, way: Cell, cells: float) -> Point:
        """The pixel so many cells along a heading from the middle of a cell."""
        return self.camera.point_of(cell[0] + 0.5 + way[0] * cells, cell[1] + 0.5 + way[1] * cells)

    def _dashes(self, start: Cell, end: Cell, colour: Colour, skip: int) -> None:
        """A dashed line with an arrowhead, which leaves its first `skip` cells clear."""
        length = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
        if length <= skip:
            return
        way = round((end[0] - start[0]) / length), round((end[1] - start[1]) / length)
        pitch = 1 if all(way) else 1.5
        for cells in np.arange(skip, length - 0.8, pitch):
            ends = [self._along(start, way, cells), self._along(start, way, cells + 0.4 * pitch)]
            paint.stroke(self._surface, colour, ends, self.style.scale)
        self._arrowhead(self._along(start, way, length), way, colour)

    def _arrowhead(self, tip: Point, way: Cell, colour: Colour) -> None:
        angle, size = math.atan2(*way), self.style.px(9)
        barbs = [
            (tip[0] + size * math.cos(angle + t), tip[1] + size * math.sin(angle + t)) for t in (2.5, -2.5)
        ]
        paint.stroke(self._surface, colour, [barbs[0], tip, barbs[1]], 1.5 * self.style.scale)

    def _ring(self, cell: Cell, cells: float, colour: Colour) -> None:
        centre, radius = self._along(cell, (0, 0), 0), max(cells * self.camera.size, self.style.px(8))
        pygame.draw.aacircle(self._surface, colour, centre, radius, self.style.px(2))
