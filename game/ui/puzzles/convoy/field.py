"""The picture of the field: cells, the level's marks, gliders with their lines, and the look-ahead."""

from collections.abc import Sequence

import numpy as np
import pygame

from game.common.geometry import Area, Cell
from game.common.language import tr
from game.formats.palette import Colour, mix
from game.play.camera import Camera
from game.play.puzzles.convoy.aiming import Aim, Target, convoy_lines
from game.play.puzzles.convoy.level import Shot
from game.play.puzzles.convoy.round import ConvoyRound
from game.play.puzzles.shapes import CellSet, Heading, as_array
from game.play.storage.profile import Profile
from game.ui.board import overlays
from game.ui.board.gestures import ToolHost
from game.ui.board.navigator import Navigator
from game.ui.board.renderer import BoardLook, Renderer, draw_mask
from game.ui.puzzles.convoy.aim_tool import AimTool
from game.ui.puzzles.drawing import Point, draw_arrowhead
from game.ui.toolkit import paint
from game.ui.toolkit.style import Style


class ConvoyView(ToolHost):
    """A view of a round's field.

    The player's things are in the pointer's colour, the convoy's in the accent, and trouble in danger.
    """

    tool: AimTool

    def __init__(self, played: ConvoyRound, profile: Profile) -> None:
        super().__init__(
            lambda: played.world, Camera(pygame.Rect(0, 0, 1, 1), played.level.area), AimTool(played)
        )
        self._navigator = Navigator(self.camera)
        self._round, self._profile = played, profile
        self._renderer = Renderer()
        self._courses = convoy_lines(played.level)
        self._surface = pygame.Surface((0, 0))

    def layout(self, area: pygame.Rect, style: Style) -> None:
        """Take a place in the window, in points."""
        self.let_go()
        self.style = style
        self._navigator.set_viewport(style.rect(area), style.px(10))

    def let_go(self) -> None:
        """End any drag or hovering."""
        self.end_gestures(cancel=True)
        self.tool.leave()

    def handle(self, event: pygame.Event) -> None:
        """Act on an event that no control took. Each mouse button counts as a pointer."""
        match event.type:
            case pygame.MOUSEMOTION if self.gestures:
                self.move(pygame.BUTTON_LEFT, event.pos)
            case pygame.MOUSEMOTION if not getattr(event, "touch", False):
                self.tool.hover(self, event.pos)
            case pygame.MOUSEBUTTONDOWN if self.camera.viewport.collidepoint(event.pos):
                self.tool.by_finger = getattr(event, "touch", False)
                self.press(event.button, event.pos, event.button)
            case pygame.MOUSEBUTTONUP:
                self.release(event.button)
            case pygame.MOUSEWHEEL if not self._round.fired:
                self.tool.scroll(getattr(event, "precise_y", event.y))
            case pygame.WINDOWLEAVE if not self.gestures:
                self.let_go()
            case pygame.WINDOWFOCUSLOST:
                self.let_go()

    def draw(self, surface: pygame.Surface) -> None:
        """Fill the viewport."""
        played, profile, self._surface = self._round, self._profile, surface
        trails = profile.trails and played.playhead.running
        look = BoardLook(self.style.theme.palette, profile.show_grid, trails)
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
        if played.replay and (cell := played.replay.verdict.cell) and played.finished:
            self._ring(cell, 5, self.style.theme.danger)
        self._draw_fates()
        surface.set_clip(None)

    def _draw_fates(self) -> None:
        """A ring on the moment that is being shown, or at the end the name of each target."""
        played, theme = self._round, self.style.theme
        if played.moment and played.generation <= played.moment.generation and not played.finished:
            self._ring(played.moment.cell, 5, theme.pointer)
        elif played.finished:
            taken: list[pygame.Rect] = []
            for fate in played.fates:
                if fate.last_seen:
                    area = Area(*fate.last_seen, 1, 1).grown(2)
                    taken.append(self._label(fate.name, area, above=True, avoid=taken))

    def _draw_level(self, planning: bool) -> None:
        played, theme = self._round, self.style.theme
        for zone in played.level.zones:
            edge = mix(theme.palette.dead, theme.pointer, 0.6 if planning else 0.25)
            overlays.outline(self._surface, self.camera, self.style, zone.area, edge, 22)
            if planning and not played.attempt.shots:
                self._label(tr("Launch zone"), zone.area)
        for structure in played.level.structures:
            if structure.protected:
                area = Area.around(structure.footprint).grown(1)
                overlays.outline(self._surface, self.camera, self.style, area, theme.danger, 14)
                if planning:
                    self._label(tr("Protect"), area)

    def _draw_look_ahead(self) -> None:
        forecast, theme = self._round.forecast, self.style.theme
        if forecast:
            blast = forecast.blast & (self._round.level.cells == 0)
            draw_mask(self._surface, self.camera, blast, (0, 0), theme.palette.trail, 120)
            draw_mask(self._surface, self.camera, forecast.target_mask, (0, 0), theme.accent, 120)
            draw_mask(self._surface, self.camera, forecast.remains, (0, 0), theme.text, 190, 0.62)

    def _draw_hints(self) -> None:
        attempt, ink = self._round.attempt, self.style.theme.text
        for number, shot in enumerate(attempt.hints, 1):
            if shot not in attempt.shots:
                area = Area.around(shot.cells())
                self._cells(shot.cells(), ink, 110)
                overlays.outline(self._surface, self.camera, self.style, area, ink)
                tip = self._along(shot.centre, shot.heading.value, 2.8)
                draw_arrowhead(self._surface, self.style, tip, shot.heading, ink)
                words = tr("Hint {number} · delay {generations}") if shot.delay else tr("Hint {number}")
                words = words.format(number=number, generations=shot.delay)
                self._label(words, area, above=shot.heading.value[0] > 0)

    def _draw_aim(self, aim: Aim, current: bool) -> None:
        theme, meeting = self.style.theme, aim.meeting
        if aim.objection:
            return
        colour = theme.pointer if current else mix(theme.palette.dead, theme.pointer, 0.55)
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
        if gone and all(played.world.window(*cell, 1, 1).any() for cell in flying):
            self._cells(flying, colour, 255)
        if played.fired:
            return
        area = Area.around(shot.cells())
        if index == attempt.selected:
            overlays.outline(self._surface, self.camera, self.style, area, theme.pointer)
        tags = [str(index + 1)] * (len(attempt.shots) > 1) + [f"+{shot.delay}"] * (shot.delay > 0)
        if tags:
            self._label(" · ".join(tags), area, above=shot.heading.value[0] > 0)

    def _cells(self, cells: CellSet, colour: Colour, alpha: int) -> None:
        draw_mask(self._surface, self.camera, as_array(cells) > 0, Area.around(cells).corner, colour, alpha)

    def _label(
        self, words: str, area: Area, above: bool = False, avoid: Sequence[pygame.Rect] = ()
    ) -> pygame.Rect:
        bubble, rect = self.style.bubble(words), self.camera.rect_of(area).inflate(0, self.style.px(12))
        place = bubble.get_rect(midbottom=rect.midtop) if above else bubble.get_rect(midtop=rect.midbottom)
        place.clamp_ip(self.camera.viewport)
        while place.collidelist(avoid) >= 0:
            place.y += place.height
        self._surface.blit(bubble, place)
        return place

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
        draw_arrowhead(self._surface, self.style, self._along(start, way, length), Heading(way), colour)

    def _ring(self, cell: Cell, cells: float, colour: Colour) -> None:
        centre, radius = self._along(cell, (0, 0), 0), max(cells * self.camera.size, self.style.px(8))
        pygame.draw.aacircle(self._surface, colour, centre, radius, self.style.px(2))
