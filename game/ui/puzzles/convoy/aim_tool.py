"""The tool that places, drags and turns gliders. Hovering, the right button and the wheel are short cuts."""

from functools import partial

import pygame

from game.common.geometry import Cell, Pixel
from game.common.language import tr
from game.play.puzzles.convoy.round import ConvoyRound
from game.ui.board.gestures import Gesture, Tool, ToolHost

# How far from a zone's edge, or from a glider's middle, a press still counts as on it.
_SNAP_POINTS, _FINGER_POINTS = 30, 26
# A press that wanders less than this is a tap.
_SLOP_POINTS = 6


class _GliderDrag(Gesture):
    """A press on a glider, which moves it or else may turn it."""

    def __init__(
        self, view: ToolHost, played: ConvoyRound, start: Pixel, centre: Cell, tap_turns: bool
    ) -> None:
        self._view, self._round, self._start, self._centre = view, played, start, centre
        self._tap_turns, self._moved = tap_turns, False

    def move(self, position: Pixel) -> None:
        right, down = position[0] - self._start[0], position[1] - self._start[1]
        self._moved |= max(abs(right), abs(down)) > self._view.style.px(_SLOP_POINTS)
        if self._moved and not self._round.fired:
            (row, column), size = self._centre, self._view.camera.size
            self._round.edit(
                partial(self._round.attempt.drag, row + round(down / size), column + round(right / size))
            )

    def finish(self) -> None:
        if self._tap_turns and not self._moved:
            self._round.edit(self._round.editor.turn)
        self._view.tool.leave()


class AimTool(Tool):
    """A tool whose press in a zone places a glider. A drag moves one, and a tap turns the selected one."""

    # Whether the next press is a finger's, which reaches further than the mouse.
    by_finger = False

    def __init__(self, played: ConvoyRound) -> None:
        self._round, self._hovering, self._wheel = played, False, 0.0

    def leave(self) -> None:
        """Take away a ghost that was following the mouse."""
        if self._hovering:
            self._hovering = False
            self._round.editor.hide_ghost()

    def hover(self, view: ToolHost, position: Pixel) -> None:
        """Show the ghost where a press would place it."""
        played, cell = self._round, view.camera.cell_at(position)
        if played.fired or not self._near_zone(view, cell) or self._shot_at(view, cell, False) is not None:
            self.leave()
            return
        ghost, self._hovering = played.editor.ghost, True
        played.editor.point(cell)
        if played.editor.ghost != ghost:
            played.refusal = None

    def scroll(self, turn: float) -> None:
        """Change the delay. A touchpad's many small turns add up."""
        notches, self._wheel = divmod(self._wheel + turn, 1)
        if notches:
            self._round.edit(partial(self._round.editor.nudge_time, int(notches)))

    def press(self, view: ToolHost, position: Pixel, button: int) -> Gesture | None:
        """Take back, select or place a glider, and start to drag it."""
        played, cell = self._round, view.camera.cell_at(position)
        index, tap_turns = self._shot_at(view, cell, self.by_finger), False
        if button != pygame.BUTTON_LEFT:
            if button == pygame.BUTTON_RIGHT and index is not None:
                view.end_gestures(cancel=True)
                self.leave()
                played.edit(partial(played.editor.select, index))
                played.edit(played.editor.take_back)
            return None
        if index is not None:
            tap_turns = index == played.attempt.selected and not played.fired
            played.edit(partial(played.editor.select, index))
        elif not self._place(view, cell):
            return None
        shot = played.attempt.selected_shot
        return _GliderDrag(view, played, position, shot.centre, tap_turns) if shot else None

    def _place(self, view: ToolHost, cell: Cell) -> bool:
        """Act on a press that is on no glider, and say whether there is one now."""
        played = self._round
        if not self._near_zone(view, cell):
            played.refusal = None if played.fired else tr("Gliders start inside a launch zone.")
            return False
        if played.fired:
            played.retry()
            return False
        played.editor.point(cell)
        # With none to spare, a press can only mean that the selected glider should go there.
        played.edit(played.editor.add if played.attempt.gliders_left else partial(played.attempt.drag, *cell))
        played.editor.hide_ghost()
        return not played.refusal

    def _near_zone(self, view: ToolHost, cell: Cell) -> bool:
        row, column = self._round.level.nearest_launch(*cell)
        return max(abs(row - cell[0]), abs(column - cell[1])) <= _reach(view, _SNAP_POINTS)

    def _shot_at(self, view: ToolHost, cell: Cell, by_finger: bool) -> int | None:
        """The glider at a cell, or else the one that a glider placed from there would be on top of."""
        attempt = self._round.attempt
        index = attempt.shot_at(*cell, _reach(view, _FINGER_POINTS * by_finger))
        if index is None and self._near_zone(view, cell):
            return attempt.shot_at(*attempt.level.nearest_launch(*cell))
        return index


def _reach(view: ToolHost, points: int) -> int:
    """A length in cells, at least two."""
    return max(2, round(view.style.px(points) / view.camera.size))
