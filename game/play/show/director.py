"""The part of the show that chooses scenes, has them set up off the frame loop, and keeps them coming."""

import logging
import math
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor
from datetime import datetime
from functools import partial

import numpy as np

from game.common.errors import EXPECTED_ERRORS
from game.common.geometry import Size
from game.common.language import tr
from game.play.jobs import Job
from game.play.show.playlist import Playlist
from game.play.show.random_layouts import Soup
from game.play.show.scene import Scene
from game.play.show.scene_player import CROSS_FADE, SceneConditions, ScenePlayer

_log = logging.getLogger(__name__)

# After a longer gap, such as a suspend, the show resumes where it was.
LONGEST_STEP = 2.0
_FALLBACK = Scene(tr("Conway's Life"), Soup(symmetry="quarters"))
_RETRY_SECONDS = 30.0
_FAILURES_BEFORE_FALLBACK = 8
_RESHAPE_SECONDS = 1.0
_RESHAPE_RATIO = 1.15


class Director:
    """An endless run of a playlist. Call `update` each frame, then draw `outgoing`, and `current` over it."""

    def __init__(
        self,
        playlist: Playlist,
        *,
        seed: int,
        executor: Executor,
        wall_time: Callable[[], datetime] = datetime.now,
        title: str = "Gliderbox",
        reduced_motion: bool = False,
    ) -> None:
        self.playlist = playlist
        self.reduced_motion = reduced_motion
        self.current: ScenePlayer | None = None
        self.outgoing: ScenePlayer | None = None
        self._seed = abs(seed), int(seed < 0)
        self._executor = executor
        self._wall_time = wall_time
        self._title = title
        self._random = np.random.default_rng(self._seed)
        self._recent: deque[int] = deque(maxlen=len(playlist.scenes) * 2 // 3)
        self._scenes_prepared = 0
        self._failures = 0
        self._unasked = {kernels for scene in playlist.scenes for kernels in scene.kernels}
        self._next: tuple[Scene, Job[ScenePlayer]] | None = None
        self._last_update: float | None = None
        self._wait = 0.0
        self._size: Size = (0, 0)
        self._size_age = 0.0

    @property
    def fade(self) -> float:
        """How far `current` has faded in, from 0 to 1."""
        return min(1.0, self.current.seconds / CROSS_FADE) if self.current else 0.0

    def update(self, now: float, size: Size) -> None:
        """Bring the show up to `now`, in seconds on any steady clock, for a screen of this size."""
        elapsed = 0.0 if self._last_update is None else min(max(now - self._last_update, 0.0), LONGEST_STEP)
        self._last_update = now
        size = max(1, size[0]), max(1, size[1])
        self._size_age = self._size_age + elapsed if size == self._size else 0.0
        self._size = size
        self._wait -= elapsed
        self.outgoing = self._played(self.outgoing, elapsed)
        self.current = self._played(self.current, elapsed)
        if self.current and self.fade >= 1:
            self._replace_outgoing(None)
            self._ask_for_kernels()
            if self.current.seconds < self.current.ends_at:
                self._failures = 0
        if self._next is None and self._wait <= 0:
            self._prepare_next()
        if self._next and self._next[1].done:
            self._start(*self._next, elapsed)

    def close(self) -> None:
        """Cancel the work that is under way."""
        if self._next:
            self._next[1].cancel()
        for player in filter(None, (self.outgoing, self.current)):
            player.close()
        self._next = self.outgoing = self.current = None

    def _replace_outgoing(self, player: ScenePlayer | None) -> None:
        if self.outgoing:
            self.outgoing.close()
        self.outgoing = player

    def _ask_for_kernels(self) -> None:
        """Have the other scenes' kernels loaded, behind those that the first scene has asked for."""
        while self._unasked:
            self._unasked.pop().choose()

    def _can_play(self, scene: Scene) -> bool:
        """Whether its kernels are ready. The first scene needs none, so that a seed always gives it."""
        return all(self._scenes_prepared and kernels.choose() for kernels in scene.kernels)

    def _played(self, player: ScenePlayer | None, elapsed: float) -> ScenePlayer | None:
        if player is None:
            return None
        try:
            player.play_until(player.seconds + elapsed)
        except Exception as error:
            self._note_failure(player.scene, error, traceback=not isinstance(error, EXPECTED_ERRORS))
            player.close()
            return None
        return player

    def _prepare_next(self) -> None:
        current = self.current
        if current is None or current.seconds >= current.ends_at:
            self._prepare(self._choose())
        elif self._size_age >= _RESHAPE_SECONDS and self.fade >= 1 and self._fits_badly(current):
            self._prepare(current.scene)

    def _fits_badly(self, player: ScenePlayer) -> bool:
        width, height = player.conditions.size
        return abs(math.log(self._size[0] / self._size[1] * height / width)) > math.log(_RESHAPE_RATIO)

    def _choose(self) -> Scene:
        scenes = self.playlist.scenes
        if self._failures >= min(len(scenes), _FAILURES_BEFORE_FALLBACK):
            self._failures = 0
            return _FALLBACK
        # If no scene is ready, the one that is chosen waits for its kernels while it is set up.
        ready = {index for index, scene in enumerate(scenes) if self._can_play(scene)} or range(len(scenes))
        fresh = sorted(set(ready) - set(self._recent) or ready)
        if self._recent:
            last_kind = type(scenes[self._recent[-1]].layout)
            fresh = [index for index in fresh if type(scenes[index].layout) is not last_kind] or fresh
        choice = fresh[self._random.integers(len(fresh))]
        self._recent.append(choice)
        return scenes[choice]

    def _prepare(self, scene: Scene) -> None:
        self._scenes_prepared += 1
        seed = (*self._seed, self._scenes_prepared)
        conditions = SceneConditions(
            seed, self._size, self._wall_time(), self._title, self.reduced_motion, self._scenes_prepared == 1
        )
        if self.current:
            self.current.interrupt()
        self._next = scene, Job(self._executor, partial(ScenePlayer, scene, conditions, self._executor))

    def _start(self, scene: Scene, ready: Job[ScenePlayer], elapsed: float) -> None:
        self._next = None
        try:
            player = ready.result()
        except Exception as error:
            self._note_failure(scene, error)  # The job has logged the traceback of a bug.
            return
        # A scene starts when the last one ended, not at this frame, so that the frame rate causes no drift.
        late = self.current.seconds - self.current.ends_at if self.current else 0.0
        self._replace_outgoing(self.current)
        self.current = self._played(player, late if 0 <= late <= elapsed else 0.0)

    def _note_failure(self, scene: Scene, error: Exception, traceback: bool = False) -> None:
        _log.error("Skipped the scene %s: %s", scene.title or scene.layout, error, exc_info=traceback)
        self._failures += 1
        if scene is _FALLBACK:
            self._wait = _RETRY_SECONDS
