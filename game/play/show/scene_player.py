"""One playing of one scene. All that happens in it follows from its seed and its own clock."""

import math
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from datetime import datetime

import numpy as np

from game.common.geometry import Size
from game.common.progress import Report, no_report
from game.life.plane.plane import Plane
from game.life.universe import Universe
from game.play.camera import Camera, Rect
from game.play.jobs import InlineExecutor
from game.play.show.camera_follower import CameraFollower
from game.play.show.liveliest import pick_liveliest
from game.play.show.pace import Pace
from game.play.show.plane_run import PlaneRun
from game.play.show.repeat_detector import RepeatDetector, StillnessDetector
from game.play.show.scene import Cells, CloseUp, LayoutRequest, Scene, kernels_needed
from game.play.show.zoom_path import ZoomPath

CROSS_FADE = 2.0
_OPENING_HOLD = 1.5
_LOOKS_A_SECOND = 2
_WORTH_FEEDING = 8.0  # seconds left
_WIDEST_SHAPE = 6.0
# Above this many generations a second, a board makes several at once.
_FASTEST_SINGLE, _STRIDES_A_SECOND = 60, 20
# In a zoom the speed grows as this power of the span, so things slow a little on screen as they shrink.
_ZOOM_QUICKENING = 0.8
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
    """A scene in play. Making one sets up its board, which may be slow. A plane leaps on the `executor`."""

    def __init__(
        self,
        scene: Scene,
        conditions: SceneConditions,
        executor: Executor | None = None,
        report: Report = no_report,
    ) -> None:
        self.scene = scene
        self.conditions = conditions
        self._pace = Pace(scene.speed, scene.final_speed or scene.speed, scene.seconds / 2)
        request = self._request(report)
        quick = conditions.opening or scene.repeats
        scene_board = self._board = pick_liveliest(scene.layout, request, quick)
        self.title = scene.title or scene_board.name
        self.trails = scene_board.trails
        self.world = scene_board.world
        # All times are seconds since the scene began.
        self.seconds = 0.0
        self.ends_at = scene.seconds
        self.fed_at: float | None = None
        self._hold = max(scene_board.hold, _OPENING_HOLD)
        self._steps = 0
        self._zoom: tuple[PlaneRun, ZoomPath] | None = None
        if scene_board.close_up:
            self._begin_zoom(scene_board.close_up, executor or InlineExecutor())
        else:
            self._begin_board(request)

    def _request(self, report: Report) -> LayoutRequest:
        scene, conditions = self.scene, self.conditions
        cells_a_pixel = scene.span / min(conditions.size)
        width, height = (
            round(min(side * cells_a_pixel, scene.span * _WIDEST_SHAPE)) for side in conditions.size
        )
        generations = scene.start + math.ceil(self._pace.generations_by(scene.seconds + CROSS_FADE))
        random, now = np.random.default_rng(conditions.seed), conditions.wall_time
        return LayoutRequest(
            height, width, scene.rule, generations, random, now, conditions.title, scene.start, report
        )

    def _begin_zoom(self, close_up: CloseUp, executor: Executor) -> None:
        scene, wide, still = self.scene, self._board.visible, self.conditions.reduced_motion
        last = scene.final_speed or scene.speed * (min(wide.shape) / close_up.span) ** _ZOOM_QUICKENING
        # A camera that holds the wide shot would see nothing move at a close-up's speed.
        self._pace = (
            Pace(last / 6, last / 6, scene.seconds) if still else Pace(scene.speed, last, scene.seconds)
        )
        assert isinstance(self.world, Plane)
        self._zoom = (
            PlaneRun(self.world, self._pace, executor),
            ZoomPath(close_up, wide, scene.seconds, still),
        )

    def _begin_board(self, request: LayoutRequest) -> None:
        scene, scene_board = self.scene, self._board
        for kernels in kernels_needed(self.world.rule):
            kernels.choose(math.inf, request.report)
        if scene.start:
            self.world = self.world.advance(scene.start)
        self.world = self._planted(self.world, range(scene.start + 1))
        if scene_board.framing == "descend":
            rows = max(0, _FOOT * request.height - scene.start)
            self.ends_at = min(self.ends_at, self._hold + self._pace.time_of(rows))
        self._plays_out = scene.repeats or scene_board.repeats
        self._feeds = 0 if self._plays_out else scene.feeds
        self._repeats = self._detector(scene_board.arranged)
        self._looked_at = 0
        opening = replace(scene_board, world=self.world)
        self._follower = CameraFollower(opening, request.random, self.conditions.reduced_motion)

    @property
    def speed(self) -> float:
        """Generations a second, now."""
        return self._pace.speed_after(self._pace.generations_by(max(0, self.seconds - self._hold)))

    def camera(self, screen: Rect) -> Camera[Rect]:
        """The camera now, on a screen of any shape. Of hexagons it tells only the middle and their width."""
        row, column, span = self._aim()
        camera = Camera(screen, self.world.extent, tiled=self.world.wrap)
        return camera.look_at(row, column, min(screen.w, screen.h) / span)

    def _aim(self) -> tuple[float, float, float]:
        if self._zoom is None:
            return self._follower.aim(self.seconds)
        run, path = self._zoom
        return path.aim(self.seconds, run.generations_by(self.seconds - self._hold))

    def play_until(self, seconds: float) -> None:
        """Play every generation that is due by then."""
        if self._zoom:
            self._zoom[0].play_until(seconds - self._hold)
            self.world = self._zoom[0].plane
        else:
            while (due := self._hold + self._pace.time_of(self._steps)) <= seconds:
                self._step(due)
        self.seconds = seconds

    def interrupt(self) -> None:
        """Let other work on the executor go first."""
        if self._zoom:
            self._zoom[0].interrupt()

    def close(self) -> None:
        """End its work, and give back the memory that that took."""
        if self._zoom:
            self._zoom[0].close()

    def _step(self, seconds: float) -> None:
        speed = self._pace.speed_after(self._steps)
        stride = 1 if speed <= _FASTEST_SINGLE else self._pace.stride_after(self._steps, _STRIDES_A_SECOND)
        before, first = self.world, self.scene.start + self._steps + 1
        self._steps += stride
        self.world = self._planted(before.advance(stride), range(first, first + stride))
        if seconds < self.ends_at and self._repeats.sees_repeat(self._watched()):
            self._feed_or_end(before, seconds)
        if self._steps - self._looked_at >= round(speed / _LOOKS_A_SECOND):
            self._looked_at = self._steps
            self._follower.look(self.world, before, seconds)

    def _detector(self, exact: bool) -> RepeatDetector:
        steps_a_second = min(self.scene.speed, _FASTEST_SINGLE)
        return StillnessDetector(steps_a_second) if self._plays_out else RepeatDetector(steps_a_second, exact)

    def _watched(self) -> Cells:
        if self._board.framing == "descend":
            # Trimmed, a row that merely drifts sideways counts as a repeat.
            return np.trim_zeros(
                self.world.window(*self.world.clip(self.world.extent or self._board.visible))[0]
            )
        return self.world.window(*self._board.watched)

    def _planted(self, world: Universe, steps: range) -> Universe:
        for step, arrival in self._board.arrivals.items():
            if step in steps:
                world = world.write(*arrival)
        return world

    def _feed_or_end(self, before: Universe, seconds: float) -> None:
        if self._feeds and before.rule.can_feed and self.ends_at - seconds > _WORTH_FEEDING:
            unfed = self._watched()
            self.world = before.feed()
            if not np.array_equal(self._watched(), unfed):
                self._feeds -= 1
                self.fed_at = seconds
                self._repeats = self._detector(exact=False)
                return
            self.world = before.advance(1)
        self.ends_at = seconds
