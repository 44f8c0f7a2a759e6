"""One playing of one scene. All that happens in it follows from its seed and its own clock."""

import math
from dataclasses import dataclass, replace
from datetime import datetime

import numpy as np

from game.common.geometry import Size
from game.life.world import World
from game.play.camera import Camera, Rect
from game.play.show.camera_follower import CameraFollower
from game.play.show.liveliest import pick_liveliest
from game.play.show.repeat_detector import RepeatDetector
from game.play.show.scene import Cells, LayoutRequest, Scene

CROSS_FADE = 2.0
_OPENING_HOLD = 1.5
_LOOKS_A_SECOND = 2
_WORTH_FEEDING = 8.0  # seconds left
_WIDEST_SHAPE = 6.0
_FOOT = 0.88  # of the height: where a 1D automaton is about to leave the screen


@dataclass(frozen=True)
class SceneConditions:
    """The things that a ScenePlayer depends on besides its scene."""

    seed: tuple[int, ...]
    size: Size
    wall_time: datetime
    title: str
    reduced_motion: bool
    opening: bool = False  # whether it is the first of the show, for which someone is waiting


class ScenePlayer:
    """A scene in play. Making one sets up its board, which may be slow."""

    def __init__(self, scene: Scene, conditions: SceneConditions) -> None:
        self.scene = scene
        self.conditions = conditions
        random = np.random.default_rng(conditions.seed)
        cells_a_pixel = scene.span / min(conditions.size)
        width, height = (
            round(min(side * cells_a_pixel, scene.span * _WIDEST_SHAPE)) for side in conditions.size
        )
        generations = math.ceil((scene.seconds + CROSS_FADE) * scene.speed)
        request = LayoutRequest(
            height, width, scene.rule, generations, random, conditions.wall_time, conditions.title
        )
        scene_board = pick_liveliest(scene.layout, request, quick=conditions.opening)
        self._board = scene_board
        self.title = scene.title or scene_board.name
        self.world = self._planted(scene_board.world, 0)
        # All times are seconds since the scene began.
        self.seconds = 0.0
        self.ends_at = scene.seconds
        self.fed_at: float | None = None
        self._hold = max(scene_board.hold, _OPENING_HOLD)
        if scene_board.framing == "descend":
            self.ends_at = min(self.ends_at, self._hold + _FOOT * height / scene.speed)
        self._steps = 0
        self._feeds = scene.feeds
        self._repeats = RepeatDetector(scene.speed, scene_board.arranged)
        opening = replace(scene_board, world=self.world)
        self._follower = CameraFollower(opening, random, conditions.reduced_motion)

    @property
    def middle(self) -> tuple[float, float]:
        """The row and column at the middle of the screen."""
        return self._follower.aim(self.seconds)[:2]

    def camera(self, screen: Rect) -> Camera[Rect]:
        """The camera now, on a screen of any shape."""
        row, column, span = self._follower.aim(self.seconds)
        camera = Camera(screen, self.world.extent, tiled=self.world.wrap)
        return camera.look_at(row, column, min(screen.w, screen.h) / span)

    def play_until(self, seconds: float) -> None:
        """Play every generation that is due by then."""
        while (due := self._hold + self._steps / self.scene.speed) <= seconds:
            self._step(due)
        self.seconds = seconds

    def _step(self, seconds: float) -> None:
        self._steps += 1
        before = self.world
        self.world = self._planted(before.advance(1), self._steps)
        if seconds < self.ends_at and self._repeats.sees_repeat(self._watched()):
            self._feed_or_end(before, seconds)
        if self._steps % max(1, round(self.scene.speed / _LOOKS_A_SECOND)) == 0:
            self._follower.look(self.world, before, seconds)

    def _watched(self) -> Cells:
        if self._board.framing == "descend":
            # Trimmed, a row that merely drifts sideways counts as a repeat.
            return np.trim_zeros(self.world.window(*self.world.living_area)[0])
        return self.world.window(*self._board.watched)

    def _planted(self, world: World, step: int) -> World:
        arrival = self._board.arrivals.get(step)
        return world.write(*arrival) if arrival else world

    def _feed_or_end(self, before: World, seconds: float) -> None:
        if self._feeds and before.rule.can_feed and self.ends_at - seconds > _WORTH_FEEDING:
            unfed = self._watched()
            self.world = before.feed()
            if not np.array_equal(self._watched(), unfed):
                self._feeds -= 1
                self.fed_at = seconds
                self._repeats = RepeatDetector(self.scene.speed, exact=False)
                return
            self.world = before.advance(1)
        self.ends_at = seconds
