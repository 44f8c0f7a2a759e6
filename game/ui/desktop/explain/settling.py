"""The status line that says when the board has died or begun to repeat, and the option to stop there."""

from collections.abc import Iterable
from functools import partial

from game.common.language import tr
from game.common.progress import Report
from game.life.objects.board_settling import SettleWatcher, Settling
from game.life.objects.plane_settling import plane_settling
from game.life.universe import Universe
from game.play.jobs import ThrottledJob
from game.play.spotting.unedited_run import RunTracker, UneditedRun
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.toolkit.commands import Command

_REST_SECONDS, _ADVICE_SECONDS = 0.15, 12
_HORIZON = 64
# Searching a larger board than this takes minutes, so it is done only while that board runs.
_LARGEST_SEARCHED_AT_REST = 2048 * 2048


class _RunWatcher:
    """A watcher that first takes in the start of its run. Only the worker touches it."""

    def __init__(self, run: UneditedRun) -> None:
        self._run = run
        self._watcher: SettleWatcher | None = None
        self._generation = run.generation

    def observe(self, world: Universe, report: Report) -> tuple[Settling | None, bool]:
        """The cycle if it is known, and whether there is no more to learn from this board."""
        if not world.extent:
            return plane_settling(self._run.world(), report), True
        if self._watcher is None or world.generation < self._generation:
            self._watcher = SettleWatcher(_HORIZON)
            self._watcher.observe(self._run.world(), report)
        self._generation = world.generation
        return self._watcher.observe(world, report), self._watcher.caught_up


class SettlingNotice(Feature):
    """The feature that says when a run has settled, by looking ahead of it on a worker."""

    def __init__(self, context: DesktopContext, runs: RunTracker) -> None:
        super().__init__(context)
        self._runs = runs
        self._job: ThrottledJob[tuple[Settling | None, bool]] = ThrottledJob(
            context.services.executor("settling"), _REST_SECONDS
        )
        self._begin(runs.of(context.session))

    def commands(self) -> Iterable[Command]:
        """The option to stop."""
        yield self.context.option(
            "settle.stop",
            tr("Stop when s&ettled"),
            tr("Stop at the generation where the board dies or begins to repeat"),
            "stop_when_settled",
        )

    def update(self) -> bool:
        """Watch the run, and stop it if that is wanted."""
        if (run := self._runs.of(self.context.session)) is not self._run:
            self._begin(run)
        just_found = self._settling is None and self.context.first_frame_is_out and self._search()
        if self._settling is not None:
            self._stop_there(self._settling, just_found)
            self._advise_wrapping(self._settling)
        self._was_running = self.context.session.running
        return False

    def status(self) -> str:
        """How the board has settled, once it has."""
        reached = self._settling is not None and self._settling.generation <= self.context.world.generation
        return self._settling.describe() if self._settling and reached else ""

    def close(self) -> None:
        """Stop watching."""
        self._job.cancel()

    def _begin(self, run: UneditedRun) -> None:
        self._job.cancel()
        self._run = run
        self._watch: _RunWatcher | None = _RunWatcher(run)
        self._settling: Settling | None = None
        self._asked: int | None = None
        self._caught_up = self._advised = self._has_stopped = self._was_running = False
        self.context.session.stop_at = None

    def _search(self) -> bool:
        """Keep the worker at it; say whether the cycle has just been found."""
        world, now = self.context.world, self.context.services.clock()
        if self.context.session.running or self.context.session.busy:
            ready = self._job.ready(now) and self.context.view.gesture is None
        else:  # The processor is free, and the sooner this is done the sooner it is idle.
            small = not world.extent or world.work <= _LARGEST_SEARCHED_AT_REST
            has_run = world.generation > self._run.generation
            ready = has_run and small and not self._job.pending
        # On the plane, one search from the start of the run is all that there is to do.
        nothing_new = self._caught_up and (self._asked == world.generation or not world.extent)
        if ready and self._watch and not nothing_new:
            self._asked = world.generation
            self._job.send(partial(self._watch.observe, world), now)
        if outcome := self._job.collect(now):
            self._settling, self._caught_up = outcome
        if self._settling is not None:
            self._watch = None  # It holds several boards.
        return self._settling is not None

    def _advise_wrapping(self, settling: Settling) -> None:
        """Between dead edges even rule 30 soon repeats, which would teach the wrong thing about it."""
        world = self.context.world
        between_walls = world.rule.rows_are_time and not (world.wrap or settling.died)
        if between_walls and world.extent and not self._advised and self.status():
            self._advised = True
            if world.window(*world.extent)[:, (0, -1)].any() and not self.context.notice:
                self.context.show_notice(
                    tr("It has met the dead edges, and now repeats. Try it with Wrap edges."), _ADVICE_SECONDS
                )

    def _stop_there(self, settling: Settling, just_found: bool) -> None:
        """Stop once, so that Start can then run on."""
        session, wanted = self.context.session, self.context.profile.stop_when_settled
        ahead = self.context.world.generation < settling.generation
        arrived = session.stop_at == self.context.world.generation and self._was_running
        session.stop_at = settling.generation if wanted and ahead else None
        if ahead:
            self._has_stopped = False
        elif wanted and not self._has_stopped and (arrived or session.running):
            self._has_stopped = True
            session.stop()
            # A fast run is past the place before the search has found it.
            if (
                just_found
                and settling.generation >= session.timeline.first
                and not (session.held or session.busy)
            ):
                session.go_to(settling.generation)
            self.context.show_notice(tr("Stopped. {how}.", how=settling.describe()))
