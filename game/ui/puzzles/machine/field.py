"""The picture of a machine: its cells, the frames of its parts, and, while it is built, its lanes."""

from itertools import pairwise

import pygame

from game.common.geometry import Area, Cell
from game.common.language import tr
from game.formats.palette import Colour, mix
from game.play.camera import Camera
from game.play.puzzles.machine.designs import PartType
from game.play.puzzles.machine.lanes import Encounter, Lane, LaneMap
from game.play.puzzles.machine.lattice import CLOCKWISE, PITCH, ahead, cell_of
from game.play.puzzles.machine.level import MachineLevel, MachinePart
from game.play.puzzles.machine.messages import collisions
from game.play.puzzles.machine.referee import MachineRun
from game.play.puzzles.machine.round import MachineRound
from game.play.puzzles.machine.traffic import Gliders, Traffic
from game.play.puzzles.shapes import Heading
from game.play.storage.profile import Profile
from game.ui.board.navigator import Navigator
from game.ui.board.renderer import BoardLook, Renderer, draw_mask
from game.ui.puzzles.drawing import Point, draw_arrowhead
from game.ui.toolkit import paint
from game.ui.toolkit.style import Style

_TARGET_RADIUS = 6
# A glider is noticed this many generations before its target swallows it.
_SWALLOWING = 12
_RIPPLE_GENERATIONS = 30


class MachineView:
    """A view of a round's field.

    The player's parts are in the pointer's colour, streams in the accent, and trouble in danger.
    """

    style: Style

    def __init__(self, played: MachineRound, profile: Profile) -> None:
        self.camera = Camera(pygame.Rect(0, 0, 1, 1), played.level.area)
        self._round, self._profile = played, profile
        self._navigator, self._renderer = Navigator(self.camera), Renderer()
        self._surface = pygame.Surface((0, 0))
        # Whether a part is being dragged, so that the spots on offer are its own.
        self.dragging = False

    def layout(self, area: pygame.Rect, style: Style) -> None:
        """Take a place in the window, in points."""
        self.style = style
        self._navigator.set_viewport(style.rect(area), style.px(2))

    def point(self, cell: Point) -> Point:
        """The pixel in the middle of a cell."""
        return self.camera.point_of(cell[0] + 0.5, cell[1] + 0.5)

    def draw(self, surface: pygame.Surface) -> None:
        """Fill the viewport."""
        played, self._surface = self._round, surface
        look = BoardLook(self.style.theme.palette, False, self._profile.trails and played.playhead.running)
        self._renderer.draw(surface, played.world, self.camera, look)
        surface.set_clip(self.camera.viewport)
        lanes, traffic = played.bench.forecast(played.case)
        if not played.run:
            self._draw_plan(lanes, traffic)
        elif (failure := played.run.failure) and played.generation >= failure.generation:
            self._ring(failure.cell, 12, self.style.theme.danger, 3)
        elif not self._profile.reduced_motion:
            self._draw_ripples(lanes, traffic)
        for part in lanes.parts:
            self._draw_part(part, traffic)
        if not played.run:
            for cell, _ in collisions(traffic):
                self._cross_out(cell)
        surface.set_clip(None)

    def _tint(self, colour: Colour, share: float) -> Colour:
        return mix(self.style.theme.palette.dead, colour, share)

    def _draw_plan(self, lanes: LaneMap, traffic: Traffic) -> None:
        bench, theme = self._round.bench, self.style.theme
        self._draw_lattice(lanes.level)
        for target in lanes.level.targets:
            if target not in lanes.feeds:
                self._draw_way_in(target, lanes)
        for lane in lanes.lanes:
            self._draw_lane(lane, traffic)
        # The cells again, so that no line cuts through a part.
        cells = self._round.world.window(*lanes.level.area)
        draw_mask(self._surface, self.camera, cells, (0, 0), theme.text)
        free_spots = bench.moves if self.dragging else bench.free_spots
        for spot in free_spots.ways if free_spots else ():
            many = free_spots is not None and free_spots.type is PartType.GUN
            self._dot(cell_of(spot), 3 if many else 4.5, self._tint(theme.pointer, 0.7 if many else 0.9))
        for crossing in lanes.crossings:
            if lanes.encounter(crossing) is Encounter.CANCEL and traffic.meetings(crossing):
                self._ring(cell_of(crossing.spot), 3, theme.accent, 2)
                self._label(tr("Cancel out"), cell_of(crossing.spot), 4)
            elif lanes.encounter(crossing) is Encounter.MISS:
                self._label(tr("Slip through"), cell_of(crossing.spot), 4)

    def _draw_lattice(self, level: MachineLevel) -> None:
        """Every line that a lane could take, and the spots on them."""
        dim = self.style.theme.dim
        for spot in level.spots:
            for heading in CLOCKWISE:
                # Each line between two spots is drawn from its upper end.
                if heading.value[0] > 0 or ahead(spot, heading) not in level.spots:
                    ends = self.point(cell_of(spot)), self.point(cell_of(ahead(spot, heading)))
                    pygame.draw.aaline(self._surface, self._tint(dim, 0.14), *ends)
        for spot in level.spots:
            self._dot(cell_of(spot), 2, self._tint(dim, 0.4))

    def _draw_way_in(self, target: MachinePart, lanes: LaneMap) -> None:
        """A dotted line back from a target, as far as the edge or another of the level's parts."""
        free, hops = lanes.level.spots - {part.spot for part in lanes.level.fixed}, 1
        while ahead(target.spot, target.heading, -hops) in free:
            hops += 1
        (row, column), (down, right) = cell_of(target.spot), target.heading.value
        colour = self._tint(self.style.theme.text, 0.55)
        for back in range(_TARGET_RADIUS + 1, hops * PITCH - 6, 2):
            self._dot((row - back * down, column - back * right), 1.1, colour)
        self._arrowhead((row - 7 * down, column - 7 * right), target.heading, colour)

    def _draw_lane(self, lane: Lane, traffic: Traffic) -> None:
        """Solid where a stream flows, dashed where only a few early gliders do, and faint where none does."""
        stretches, theme = traffic.stretches(lane), self.style.theme
        corners = [*map(cell_of, stretches), lane.hit or cell_of(lane.spots[-1])]
        if lane.spots[0] != lane.origin.spot:
            colour = self._tint(theme.accent, 0.5 if stretches[lane.spots[0]] else 0.2)
            self._line(cell_of(lane.origin.spot), corners[0], colour, 1)
        for (start, end), gliders in zip(pairwise(corners), stretches.values(), strict=True):
            self._draw_stretch(start, end, lane.heading, gliders)
        if lane in traffic.leaks:
            for back in (1, 3):
                tip = (
                    corners[-1][0] - back * lane.heading.value[0],
                    corners[-1][1] - back * lane.heading.value[1],
                )
                self._arrowhead(tip, lane.heading, theme.danger)

    def _draw_stretch(self, start: Cell, end: Cell, heading: Heading, gliders: Gliders) -> None:
        (down, right), accent = heading.value, self.style.theme.accent
        length = ((end[0] - start[0]) * down + (end[1] - start[1]) * right) // 2

        def along(cells: float) -> Point:
            return start[0] + cells * down, start[1] + cells * right

        if gliders < 0:
            self._line(start, along(length), self._tint(accent, 0.6), 2)
            for cells in range(PITCH // 2 + 1, length - 3, PITCH):
                self._arrowhead(along(cells), heading, accent)
        elif gliders:
            for cells in range(2, length - 1, 3):
                self._line(along(cells), along(cells + 1.3), self._tint(accent, 0.55), 1.5)
        else:
            self._line(start, along(length), self._tint(self.style.theme.dim, 0.25), 1)

    def _draw_ripples(self, lanes: LaneMap, traffic: Traffic) -> None:
        """A ripple wherever two gliders have just cancelled, which is otherwise too quick to see."""
        for crossing in lanes.crossings:
            first_due = lanes.time_at(crossing.first, crossing.spot)
            number, since = divmod(self._round.generation - first_due, lanes.level.period)
            met = number >= 0 and traffic.meetings(crossing) >> number & 1
            if met and lanes.encounter(crossing) is Encounter.CANCEL:
                self._ripple(cell_of(crossing.spot), 4, since, self.style.theme.pointer)

    def _ripple(self, cell: Cell, cells: float, age: int, colour: Colour) -> None:
        if age < _RIPPLE_GENERATIONS:
            spent = age / _RIPPLE_GENERATIONS
            self._ring(cell, cells + 5 * spent, self._tint(colour, 0.7 * (1 - spent)), 2)

    def _draw_part(self, part: MachinePart, traffic: Traffic) -> None:
        played, bench, theme = self._round, self._round.bench, self.style.theme
        box = played.level.box(part).grown(1)
        if part.type is PartType.TARGET:
            self._draw_target(part, traffic)
        elif part.type is PartType.POND:
            self._frame(box.grown(1), theme.danger, 26, 150)
        elif part not in played.level.fixed:
            current = not played.run and part in (bench.selected, bench.ghost)
            edge = 70 if played.run else 110 if part == bench.ghost else 255 if current else 150
            self._frame(box, theme.pointer, 26 if current else 10, edge, 2 if current else 1)
        elif part.input:
            on = played.level.is_on(part, played.case)
            self._frame(box, theme.accent if on else theme.dim, 12, 120)
            words = (tr("{input} on") if on else tr("{input} off")).format(input=part.input)
            self._label(words, (box.bottom, box.left + 4) if on else cell_of(part.spot), 0 if on else -3)
        else:
            self._frame(box, theme.dim, 8, 60)

    def _draw_target(self, target: MachinePart, traffic: Traffic) -> None:
        played, theme, cell = self._round, self.style.theme, cell_of(target.spot)
        wanted = target.wants[played.case] == "1"
        since = self._since_fed(played.run, target) if played.run else None
        fed = since is not None and since < played.level.period + 4 if played.run else traffic.is_fed(target)
        colour = (theme.accent if wanted else theme.danger) if fed else theme.text if wanted else theme.dim
        if fed:
            radius = round(_TARGET_RADIUS * self.camera.size)
            disc = pygame.Rect(0, 0, 2 * radius, 2 * radius).move_to(center=self.point(cell))
            paint.box(self._surface, colour, disc, radius, alpha=60)
        if since is not None and not self._profile.reduced_motion:
            self._ripple(cell, _TARGET_RADIUS, since, colour)
        self._ring(cell, _TARGET_RADIUS, colour, 2)
        words = tr("Target") if not played.level.inputs else tr("Feed") if wanted else tr("Do not feed")
        self._label(words, cell, _TARGET_RADIUS + 1, above=target.heading.value[0] < 0)

    def _since_fed(self, run: MachineRun, target: MachinePart) -> int | None:
        """The generations since a target last swallowed a glider."""
        now = self._round.generation - _SWALLOWING
        return min((now - time for time in run.arrivals.get(target, ()) if time <= now), default=None)

    def _frame(self, area: Area, colour: Colour, fill: int, edge: int, width: int = 1) -> None:
        rect, radius = self.camera.rect_of(area), self.style.px(6)
        paint.box(self._surface, colour, rect, radius, alpha=fill)
        paint.box(self._surface, colour, rect, radius, self.style.px(width), edge)

    def _label(self, words: str, cell: Cell, gap: float, above: bool = False) -> None:
        bubble = self.style.bubble(words)
        if above:
            place = bubble.get_rect(midbottom=self.point((cell[0] - gap, cell[1])))
        else:
            place = bubble.get_rect(midtop=self.point((cell[0] + gap, cell[1])))
        self._surface.blit(bubble, place.clamp(self.camera.viewport))

    def _line(self, start: Point, end: Point, colour: Colour, width: float) -> None:
        paint.stroke(self._surface, colour, [self.point(start), self.point(end)], width * self.style.scale)

    def _dot(self, cell: Point, points: float, colour: Colour) -> None:
        pygame.draw.aacircle(self._surface, colour, self.point(cell), points * self.style.scale)

    def _ring(self, cell: Cell, cells: float, colour: Colour, width: int) -> None:
        pygame.draw.aacircle(
            self._surface, colour, self.point(cell), cells * self.camera.size, self.style.px(width)
        )

    def _arrowhead(self, cell: Point, heading: Heading, colour: Colour) -> None:
        draw_arrowhead(self._surface, self.style, self.point(cell), heading, colour)

    def _cross_out(self, cell: Cell) -> None:
        (x, y), arm, theme = self.point(cell), self.style.px(4), self.style.theme
        self._dot(cell, 9, theme.danger)
        for slope in (arm, -arm):
            paint.stroke(
                self._surface, theme.field, [(x - arm, y - slope), (x + arm, y + slope)], 2 * self.style.scale
            )
