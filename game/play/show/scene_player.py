"""One playing of one scene. All that happens in it follows from its seed and its own clock."""

import math
from dataclasses import dataclass, replace
from datetime import datetime

import numpy as np

from game.life.world import World
from game.play.show.camera import Camera, Size
from game.play.show.camera_follower import CameraFollower
from game.play.show.liveliest import pick_liveliest
from game.play.show.placing import stamp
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
    """What a performance depends on besides its scene."""

    seed: tuple[int, ...]
    size: Size
    wall_time: datetime
    title: str
    reduced_motion: bool
    opening: bool = False  # whether it is the first of the show, for which someone is waiting


class ScenePlayer:
    """Sets up a scene's board, which may be slow, and then plays it."""

    def __init__(self, scene: Scene, occasion: SceneConditions) -> None:
        self.scene = scene
        self.occasion = occasion
        random = np.random.default_rng(occasion.seed)
        cells_a_pixel = scene.span / min(occasion.size)
        width, height = (
            round(min(side * cells_a_pixel, scene.span * _WIDEST_SHAPE)) for side in occasion.size
        )
        generations = math.ceil((scene.seconds + CROSS_FADE) * scene.speed)
        brief = LayoutRequest(
            height, width, scene.rule, generations, random, occasion.wall_time, occasion.title
        )
        setting = pick_liveliest(scene.layout, brief, quick=occasion.opening)
        self._setting = setting
        self.title = scene.title or setting.name
        self.world = self._planted(setting.world, 0)
        # All times are seconds since the scene began.
        self.seconds = 0.0
        self.ends_at = scene.seconds
        self.fed_at: float | None = None
        self._hold = max(setting.hold, _OPENING_HOLD)
        if setting.shot == "descend":
            self.ends_at = min(self.ends_at, self._hold + _FOOT * height / scene.speed)
        self._steps = 0
        self._feeds = scene.feeds
        self._boredom = RepeatDetector(scene.speed, setting.parade)
        opening = replace(setting, world=self.world)
        self._camerawork = CameraFollower(opening, random, occasion.reduced_motion)

    def camera(self, size: Size) -> Camera:
        """The camera now, on a screen of this size."""
        return self._camerawork.camera(self.seconds, size)

    def play_until(self, seconds: float) -> None:
        """Play every generation that is due by then."""
        while (due := self._hold + self._steps / self.scene.speed) <= seconds:
            self._step(due)
        self.seconds = seconds

    def _step(self, seconds: float) -> None:
        self._steps += 1
        before = self.world
        self.world = self._planted(before.advance(1), self._steps)
        if seconds < self.ends_at and self._boredom.is_bored_by(self._watched()):
            self._feed_or_end(before, seconds)
        if self._steps % max(1, round(self.scene.speed / _LOOKS_A_SECOND)) == 0:
            self._camerawork.look(self.world, before, seconds)

    def _watched(self) -> Cells:
        if self._setting.shot == "descend":
            # Trimmed, a row that merely drifts sideways counts as a repeat.
            return np.trim_zeros(self.world.cells[self.world.living_rows.start])
        return self.world.cells if self.world.wrap else self.world.cells[self._setting.arena]

    def _planted(self, world: World, step: int) -> World:
        arrival = self._setting.arrivals.get(step)
        if arrival is None:
            return world
        cells = world.cells.copy()
        stamp(cells, arrival.cells, arrival.top, arrival.left)
        return world.replace(cells=cells)

    def _feed_or_end(self, before: World, seconds: float) -> None:
        if self._feeds and before.rule.can_feed and self.ends_at - seconds > _WORTH_FEEDING:
            unfed = self._watched()
            self.world = before.feed()
            if not np.array_equal(self._watched(), unfed):
                self._feeds -= 1
                self.fed_at = seconds
                self._boredom = RepeatDetector(self.scene.speed, exact=False)
                return
            self.world = before.advance(1)
        self.ends_at = seconds
