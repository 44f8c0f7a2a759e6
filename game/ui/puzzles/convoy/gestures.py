"""The mouse or a finger on the field. Hovering, the right button and the wheel are only short cuts."""

from dataclasses import dataclass
from functools import partial

import pygame

from game.play.puzzles.convoy.round import Round
from game.play.puzzles.convoy.shapes import Cell
from game.play.puzzles.wording import Message
from game.ui.puzzles.convoy.field import FieldView

# How far from a zone's edge, or from a glider's middle, a press still counts as on it.
_SNAP_POINTS, _FINGER_POINTS = 30, 26
# A press that wanders less than this is a tap.
_SLOP_POINTS = 6


@dataclass
class _Grip:
    """A glider under the button: where the press began, and the glider's centre then."""

    position: tuple[int, int]
    centre: Cell
    tap_turns: bool
    moved: bool = False


class Hand:
    """A press in a zone places a glider, a drag moves one, and a tap on the selected one turns it."""

    def __init__(self, played: Round, view: FieldView) -> None:
        self._round, self._view = played, view
        self._grip: _Grip | None = None
        self._hovering = False
        self._wheel = 0.0

    @property
    def gripping(self) -> bool:
        """Whether a glider is being dragged, so that the mouse is the field's wherever it goes."""
        return self._grip is not None

    def let_go(self) -> None:
        """End any drag, and take away a ghost that was following the mouse."""
        self._grip = None
        if self._hovering:
            self._hovering = False
            self._round.controls.hide_ghost()

    def handle(self, event: pygame.Event) -> None:
        """Act on an event that no control took."""
        match event.type:
            case pygame.MOUSEMOTION if self._grip:
                self._drag(self._grip, event.pos)
            case pygame.MOUSEMOTION if not getattr(event, "touch", False):
                self._hover(event.pos)
            case pygame.MOUSEBUTTONDOWN if self._view.camera.viewport.collidepoint(event.pos):
                self._press(event)
            case pygame.MOUSEBUTTONUP if self._grip and event.button == pygame.BUTTON_LEFT:
                if self._grip.tap_turns and not self._grip.moved:
                    self._round.edit(self._round.controls.turn)
                self.let_go()
            case pygame.MOUSEWHEEL if not self._round.fired:
                # A touchpad sends many small turns.
                notches, self._wheel = divmod(self._wheel + getattr(event, "precise_y", event.y), 1)
                if notches:
                    self._round.edit(partial(self._round.controls.nudge_time, int(notches)))
            case pygame.WINDOWLEAVE if not self._grip:
                self.let_go()
            case pygame.WINDOWFOCUSLOST:
                self.let_go()

    def _cells_in(self, points: int) -> int:
        return round(self._view.style.px(points) / self._view.camera.size)

    def _near_zone(self, cell: Cell) -> bool:
        row, column = self._round.level.nearest_launch(*cell)
        return max(abs(row - cell[0]), abs(column - cell[1])) <= max(2, self._cells_in(_SNAP_POINTS))

    def _hover(self, position: tuple[int, int]) -> None:
        played, cell = self._round, self._view.camera.cell_at(position)
        if played.fired or not self._near_zone(cell) or self._shot_at(cell, touch=False) is not None:
            self.let_go()
            return
        ghost, self._hovering = played.controls.ghost, True
        played.controls.point(cell)
        if played.controls.ghost != ghost:
            played.refusal = None

    def _shot_at(self, cell: Cell, touch: bool) -> int | None:
        """The glider at a cell, or else the one that a glider placed from there would land on."""
        attempt = self._round.attempt
        index = attempt.shot_at(*cell, max(2, self._cells_in(_FINGER_POINTS) * touch))
        if index is None and self._near_zone(cell):
            return attempt.shot_at(*attempt.level.nearest_launch(*cell))
        return index

    def _press(self, event: pygame.Event) -> None:
        played, cell = self._round, self._view.camera.cell_at(event.pos)
        index = self._shot_at(cell, getattr(event, "touch", False))
        if event.button == pygame.BUTTON_RIGHT and index is not None:
            self.let_go()
            played.edit(partial(played.controls.select, index))
            played.edit(played.controls.take_back)
        elif event.button != pygame.BUTTON_LEFT:
            return
        elif index is not None:
            again = index == played.attempt.selected and not played.fired
            played.edit(partial(played.controls.select, index))
            self._take_hold(event.pos, tap_turns=again)
        elif not self._near_zone(cell):
            played.refusal = None if played.fired else Message("refused_zone")
        elif played.fired:
            played.retry()
        else:
            played.controls.point(cell)
            # With none to spare, a press can only mean that the selected glider should go there.
            played.edit(
                played.controls.add if played.attempt.gliders_left else partial(played.attempt.drag, *cell)
            )
            played.controls.hide_ghost()
            if not played.refusal:
                self._take_hold(event.pos, tap_turns=False)

    def _take_hold(self, position: tuple[int, int], tap_turns: bool) -> None:
        shot = self._round.attempt.selected_shot
        self._grip = _Grip(position, (shot.row, shot.column), tap_turns) if shot else None

    def _drag(self, grip: _Grip, position: tuple[int, int]) -> None:
        right, down = position[0] - grip.position[0], position[1] - grip.position[1]
        grip.moved |= max(abs(right), abs(down)) > self._view.style.px(_SLOP_POINTS)
        if grip.moved and not self._round.fired:
            size = self._view.camera.size
            place = grip.centre[0] + round(down / size), grip.centre[1] + round(right / size)
            self._round.edit(partial(self._round.attempt.drag, *place))
