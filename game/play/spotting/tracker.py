"""The tracker that keeps a fresh survey of what is in view, made on a worker."""

import weakref
from concurrent.futures import Executor
from functools import partial

from game.common.geometry import Area, Cell
from game.life.objects.kernels import KERNELS
from game.life.universe import Universe
from game.play.jobs import ThrottledJob
from game.play.spotting.sighting import Sighting
from game.play.spotting.survey import Survey, survey

_REST_SECONDS = 0.3
# While a run brings no new kind of object, the surveys grow further apart, up to this.
_LONGEST_REST_SECONDS = 4.0
_POINTING_SECONDS = 2.0
_TILE = 64


class _AreaSurveyor:
    """A job that surveys an area again whenever it or the board is another."""

    def __init__(self, executor: Executor, cache: dict[object, object]) -> None:
        self.latest: Survey | None = None
        self._job: ThrottledJob[Survey] = ThrottledJob(executor, _REST_SECONDS)
        self._executor, self._cache = executor, cache
        # Weak, so as not to keep a large board that the game has left behind.
        self._asked: tuple[weakref.ref[Universe], Area] | None = None
        self._sent = self._rest = 0.0
        self._kinds_seen: set[str | None] = set()

    def update(self, world: Universe, area: Area | None, now: float, eager: bool) -> None:
        same_area = self._asked is not None and self._asked[1] == area
        improvable = self.latest is not None and self.latest.brief and KERNELS.ready
        fresh = self._asked is not None and same_area and self._asked[0]() is world and not improvable
        due = eager or not same_area or now >= self._sent + self._rest
        if area is not None and not fresh and due and self._job.ready(now):
            self._asked, self._sent = (weakref.ref(world), area), now
            self._job.send(partial(survey, world, area, self._cache), now)
        if seen := self._job.collect(now):
            # Against all the surveys, since an eater at work is missing from some.
            kinds = {each.apgcode or each.name for each in seen.objects}
            familiar = set() < kinds <= self._kinds_seen
            self._kinds_seen |= kinds
            self._rest = min(2 * self._rest + _REST_SECONDS, _LONGEST_REST_SECONDS) if familiar else 0
            self.latest = seen

    def forget(self) -> None:
        self._job.cancel()
        if self.latest is not None and self.latest.brief:
            # The long rest after plain Python must not hold up the name of what has just been drawn.
            self._job = ThrottledJob(self._executor, _REST_SECONDS)
        self.latest = self._asked = None
        self._kinds_seen = set()


class ObjectTracker:
    """A record of the objects in view, kept fresh on `executor`, which must run its calls in order.

    It does no work while the board and the view stand still.
    """

    def __init__(self, executor: Executor) -> None:
        cache: dict[object, object] = {}
        self._view, self._pointer = _AreaSurveyor(executor, cache), _AreaSurveyor(executor, cache)
        self._rule: object = None
        self._generation, self._stepped = 0, float("-inf")
        self._pointed: Cell | None = None
        self._moved = float("-inf")
        # While set, no survey begins, which leaves the processor to a drag.
        self.resting = False

    @property
    def survey(self) -> Survey | None:
        """The latest survey of the view. Ask `is_in` whether an object of it is still there."""
        return self._view.latest

    @property
    def surveys(self) -> tuple[Survey | None, ...]:
        """That of the view, and that round the pointer."""
        return self._view.latest, self._pointer.latest

    def update(self, world: Universe, view: Area | None, now: float, pointed: Cell | None) -> None:
        """Follow the board. Round `pointed` it looks even when the view is too large to take in whole."""
        if world.rule != self._rule or not world.population:
            self._rule = world.rule
            self.forget()
        if not (world.population and world.rule.has_objects):
            return
        if world.generation != self._generation:
            self._generation, self._stepped = world.generation, now
        if pointed != self._pointed:
            self._pointed, self._moved = pointed, now
        # A board that has stopped, or is being pointed over, is being looked at closely.
        eager = now - self._stepped > _REST_SECONDS or now - self._moved < _POINTING_SECONDS
        self._view.update(world, None if self.resting else view, now, eager)
        tile = None
        on_board = pointed and (world.wrap or not world.extent or world.extent.holds(pointed))
        if pointed and on_board and self.survey and not self.survey.area.holds(pointed):
            tile = Area(pointed[0] - pointed[0] % _TILE, pointed[1] - pointed[1] % _TILE, _TILE, _TILE)
        self._pointer.update(world, tile, now, eager)

    def object_at(self, world: Universe, cell: Cell, reach: float = 0) -> Sighting | None:
        """The object at a cell of `world`, or within `reach` cells of it, as far as is known."""
        for seen in self.surveys:
            if seen is not None and seen.area.holds(cell):
                return next(
                    (each for each in seen.near(cell, world.generation, reach) if each.is_in(world)), None
                )
        return None

    def forget(self) -> None:
        """Drop what has been seen, and any work under way."""
        self._view.forget()
        self._pointer.forget()
