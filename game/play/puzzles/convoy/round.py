"""One level being played: aiming with a forecast, then watching the shots, then the result."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial

from game.common.language import tr
from game.life.world import World
from game.play.jobs import Job
from game.play.puzzles.convoy.aiming import Aim, line_from
from game.play.puzzles.convoy.fates import Fate, replay_with_fates
from game.play.puzzles.convoy.forecast import Forecast, forecast
from game.play.puzzles.convoy.level import Level, Shot
from game.play.puzzles.convoy.referee import Recording, Replay, Verdict
from game.play.puzzles.convoy.shot_editor import ShotEditor
from game.play.puzzles.convoy.solution_text import read_solution, solution_text
from game.play.puzzles.playhead import Playhead
from game.play.puzzles.scores import ScoredGame, Scores, Win, score_when_judged
from game.play.puzzles.stars import Stars
from game.play.puzzles.unfinished import LevelWork

# A forecast of an aim that has since moved may take this long, so that a drag is never left without one.
_STALE_SECONDS = 0.3
# The replay of a moment begins this long before it.
_RUN_UP_SECONDS = 1.5


class ConvoyRound:
    """One level in play. The referee runs only on `worker`, and a moving aim never builds a queue there."""

    def __init__(
        self, level: Level, scores: Scores, worker: Executor, clock: Callable[[], float], playhead: Playhead
    ) -> None:
        self.level, self.scores, self.playhead = level, scores, playhead
        self.editor = ShotEditor(level)
        self.attempt = self.editor.attempt
        # Why the last edit was refused.
        self.refusal: str | None = None
        # The latest to arrive, which may be a frame behind the aim.
        self.forecast: Forecast | None = None
        self.replay: Replay | None = None
        # After a loss: what happened to each target, and the one whose moment is being shown.
        self.fates: tuple[Fate, ...] = ()
        self.moment: Fate | None = None
        self.idea_shown = False
        # Set once the replay has been seen to its verdict.
        self.result: ScoredGame | None = None
        self._worker, self._clock = worker, clock
        self._asked_at = 0.0
        self._asked: object = None
        self._forecasting: Job[Forecast] | None = None
        self._firing: Job[tuple[Replay, tuple[Fate, ...]]] | None = None
        self._stop_at: int | None = None
        self._start = World(level.cells)
        self._shown: tuple[Recording | None, World] = (None, self._start)

    @property
    def fired(self) -> bool:
        """Whether the shots are fired, and playing or played."""
        return self._firing is not None

    @property
    def busy(self) -> bool:
        """Whether the picture is about to change of its own accord."""
        return self.playhead.running or self._forecasting is not None or (self.fired and not self.replay)

    @property
    def recording(self) -> Recording | None:
        """What the timeline covers: the replay, or else the look-ahead."""
        source = self.replay if self.fired else self.forecast
        return source.recording if source else None

    @property
    def last_generation(self) -> int:
        """Where the timeline ends."""
        return self.recording.last if self.recording else 0

    @property
    def generation(self) -> int:
        """The generation on show."""
        return min(self.playhead.generation, self.last_generation)

    @property
    def finished(self) -> bool:
        """Whether the replay stands at its end."""
        return self.replay is not None and self.generation == self.last_generation

    @property
    def world(self) -> World:
        """The field on show."""
        recording, generation = self.recording, self.generation
        if recording is None or generation == 0:
            return self._start
        if self._shown[0] is not recording or self._shown[1].generation != generation:
            self._shown = recording, recording.world(generation)
        return self._shown[1]

    @property
    def gliders(self) -> tuple[Shot, ...]:
        """The shots, and then the ghost if there is one."""
        ghost = self.editor.ghost
        return (*self.attempt.shots, ghost) if ghost else self.attempt.shots

    @property
    def aims(self) -> tuple[Aim, ...]:
        """An aim for each of `gliders`. Until the first forecast it is only the line of flight."""
        if self.forecast:
            return self.forecast.aims
        return tuple(Aim(s, line_from(self.level, s.centre, s.heading)) for s in self.gliders)

    @property
    def aim(self) -> Aim | None:
        """The aim of the glider that is being aimed."""
        index = len(self.attempt.shots) if self.editor.ghost else self.attempt.selected
        return None if index is None or not self.aims else self.aims[min(index, len(self.aims) - 1)]

    @property
    def work(self) -> LevelWork:
        """The shots."""
        return LevelWork(solution_text(self.attempt.shots), self.attempt.assisted)

    def resume(self, work: LevelWork) -> None:
        """Take up the shots that were left."""
        if shots := read_solution(work.moves, self.level):
            self.attempt.load(shots, work.assisted)

    def edit(self, change: Callable[[], str | None]) -> None:
        """Go back to aiming and do one of the edits of `editor` or `attempt`, noting any refusal."""
        if self.fired:
            self.retry()
        self.refusal = change()

    def fire(self) -> None:
        """Play the shots from generation 0. A ghost that was aimed, or is all there is, counts as placed."""
        if self.editor.ghost and (self.editor.ghost_is_aimed or not self.attempt.shots):
            self.editor.add()
        self._cancel_forecast()  # The verdict goes first.
        self.retry()
        self.editor.hide_ghost()
        self._firing = Job(self._worker, partial(replay_with_fates, self.level, self.attempt.shots))

    def retry(self) -> None:
        """Go back to aiming. A win counts if its verdict has come, even if its replay was not watched."""
        self._collect_replay()
        self._score()
        if self._firing:
            self._firing.cancel()
        self._firing = self.replay = self.result = self.refusal = self.moment = self._stop_at = None
        self.fates = ()
        self.playhead.rewind()

    @property
    def can_hint(self) -> bool:
        """Whether there is a hint still to show."""
        return self.attempt.hints_left > 0 or (bool(self.level.idea) and not self.idea_shown)

    def hint(self) -> str | None:
        """Show the level's idea, and after that one more shot each time. It is an edit."""
        if self.level.idea and not self.idea_shown:
            self.idea_shown = True
            return None
        return self.attempt.hint()

    def replay_best(self) -> None:
        """Put the best win's shots in place, and fire them."""
        self.retry()
        best = self.scores.best_win(self.level)
        if best and (shots := read_solution(best.solution, self.level)):
            self.editor.hide_ghost()
            self.attempt.load(shots, best.assisted)
            self.fire()
        else:
            self.refusal = tr("The saved solution does not fit this level.")

    def show_moment(self, fate: Fate) -> None:
        """Replay the run-up to a target's moment, and stop there."""
        self.seek(fate.generation - round(_RUN_UP_SECONDS * self.playhead.speed))
        self.moment, self._stop_at = fate, fate.generation
        self.playhead.play()

    def leave(self) -> None:
        """Retry, and drop the forecast. A win whose verdict is on its way still counts."""
        self._cancel_forecast()
        if self._firing and not self.replay:
            submit = partial(self._submit, self.attempt.shots, self.attempt.assisted)
            score_when_judged(self._firing, self._worker, lambda game: submit(game[0].verdict))
            self._firing = None
        self.retry()

    def seek(self, generation: int) -> None:
        """Stop at a generation of the recording."""
        self.playhead.seek(min(generation, self.last_generation))
        self._stop_at = None

    def update(self) -> None:
        """Ask for what the aim needs, collect what is ready, and move the replay on."""
        self._collect_forecast()
        wanted = self.attempt.shots, self.editor.ghost
        if wanted != self._asked and self._clock() - self._asked_at > _STALE_SECONDS:
            self._cancel_forecast()
        if self._forecasting is None and wanted != self._asked:
            self._asked, self._asked_at = wanted, self._clock()
            self._forecasting = Job(self._worker, partial(forecast, self.level, *wanted))
            self._collect_forecast()
        self._collect_replay()
        if self.replay:
            self.playhead.tick(self.last_generation if self._stop_at is None else self._stop_at)
            if not self.playhead.running:
                self._stop_at = None
            if self.generation >= min(self.replay.verdict.generation, self.last_generation):
                self._score()

    def _collect_replay(self) -> None:
        if self._firing and self._firing.done and not self.replay:
            self.replay, self.fates = self._firing.result()
            self.playhead.play()

    def _score(self) -> None:
        if self.replay and not self.result:
            self.result = self._submit(self.attempt.shots, self.attempt.assisted, self.replay.verdict)

    def _submit(self, shots: tuple[Shot, ...], assisted: bool, verdict: Verdict) -> ScoredGame:
        """Give a verdict to the scores. An assisted win sets no record."""
        score = verdict.score
        if score and assisted:
            result = ScoredGame(Stars(won=True), self.scores.record(self.level))
        else:
            result = self.scores.submit(self.level, score)
        if score:
            cost = score.gliders, score.generations
            self.scores.keep_win(self.level, Win(assisted, solution_text(shots), cost))
        return result

    def _cancel_forecast(self) -> None:
        if self._forecasting:
            self._forecasting.cancel()
            self._forecasting = self._asked = None

    def _collect_forecast(self) -> None:
        if self._forecasting and self._forecasting.done:
            done, self._forecasting = self._forecasting, None
            self.forecast = done.result()
