"""The referee: verdict, score and frames, as pure functions of a level and its shots."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.life.errors import InputError
from game.life.world import World
from game.play.puzzle.course import Course, Ending, cell_at, course_of, shot_array, unpack
from game.play.puzzle.level import MAX_PERIOD, Goal, Level, Shot
from game.play.puzzle.shapes import Cell
from game.play.puzzle.wording import Message

# How long a replay goes on after the board starts repeating, so that the player sees it do so.
_AFTERGLOW = {Ending.WON: 16, Ending.DEBRIS: 16, Ending.HIDDEN_DEBRIS: 16, Ending.FIRING: 90}
# Blinkers, pulsars and pentadecathlons all come round in this many generations.
_COMMON_PERIOD = 30


@dataclass(frozen=True)
class Verdict:
    """How a game ended. For a win, `generation` is the score. `cell` is where it was lost, if anywhere."""

    goal: Goal
    ending: Ending
    generation: int
    gliders: int
    cell: Cell | None = None

    @property
    def won(self) -> bool:
        """Whether the goal was met."""
        return self.ending is Ending.WON

    @property
    def reason(self) -> Message:
        """The ending in words."""
        key = f"won_{self.goal}" if self.won else f"lost_{self.ending.name.lower()}"
        return Message(key, {"generation": self.generation})


@dataclass(frozen=True, eq=False)
class Film:
    """Every generation of a game, packed. Asking beyond either end gives that end."""

    course: Course
    boards: np.ndarray

    @property
    def last(self) -> int:
        """The last generation."""
        return len(self.boards) - 1

    @cached_property
    def populations(self) -> np.ndarray:
        """How many cells of the field are alive at each generation."""
        return unpack(self.course, self.boards).sum(axis=(1, 2), dtype=np.int64)

    def _clamped(self, generation: int) -> int:
        return min(max(generation, 0), self.last)

    def cells(self, generation: int) -> np.ndarray:
        """The field at a generation."""
        return unpack(self.course, self.boards[self._clamped(generation)])

    def world(self, generation: int) -> World:
        """The field with its ages, for drawing. Do not advance it: it lacks the margin."""
        generation = self._clamped(generation)
        unbroken = np.bitwise_and.accumulate(self.boards[generation::-1])
        ages = unpack(self.course, unbroken[1:][unbroken[1:].any(axis=1)]).sum(axis=0, dtype=np.uint32)
        return World(self.cells(generation), generation=generation).replace(ages=ages)


@dataclass(frozen=True)
class Replay:
    """A game from its start to its verdict."""

    verdict: Verdict
    film: Film

    @property
    def reason(self) -> Message:
        """The verdict's reason, unless time ran out on a field that looks settled: that needs explaining."""
        last, cells = self.film.last, self.film.cells
        if self.verdict.ending is Ending.TIMEOUT and np.array_equal(
            cells(last), cells(last - _COMMON_PERIOD)
        ):
            return Message("lost_hidden_timeout", {"generation": self.verdict.generation})
        return self.verdict.reason


def in_firing_order(games: np.ndarray) -> np.ndarray:
    """Shot arrays [..., shot] sorted by delay, then position, so that their given order cannot matter."""
    order = np.lexsort(np.moveaxis(games, -1, 0)[::-1])
    return np.take_along_axis(games, order[..., None], axis=-2)


def play_games(
    level: Level, games: np.ndarray, deadline: int | None = None, patience: int = MAX_PERIOD, spare: int = 0
) -> np.ndarray:
    """An OUTCOME for each of many shot arrays, whose legality is the caller's concern."""
    from game.play.puzzle.referee_kernel import play_all

    deadline = level.time_limit if deadline is None else deadline
    return play_all(course_of(level), np.ascontiguousarray(in_firing_order(games)), deadline, patience, spare)


def judge(level: Level, shots: Sequence[Shot]) -> Verdict:
    """The verdict on these shots. Raises InputError if the level does not allow them."""
    if objection := level.first_objection(shots):
        raise InputError(objection.text())
    outcome = play_games(level, shot_array(shots)[None])[0]
    cell = cell_at(course_of(level), outcome["place"]) if outcome["place"] >= 0 else None
    return Verdict(level.goal, Ending(outcome["ending"]), int(outcome["generation"]), len(shots), cell)


def film(level: Level, shots: Sequence[Shot], generations: int | None = None) -> Film:
    """What these shots do up to a generation, the time limit by default, even once the game is lost."""
    from game.play.puzzle.referee_kernel import record

    if not all(level.contains(shot.row, shot.column) and shot.delay >= 0 for shot in shots):
        raise InputError(Message("refused_zone").text())
    course = course_of(level)
    generations = level.time_limit if generations is None else max(generations, 0)
    return Film(course, record(course, in_firing_order(shot_array(shots)), generations))


def replay(level: Level, shots: Sequence[Shot]) -> Replay:
    """The verdict, with the frames that lead to it."""
    verdict = judge(level, shots)
    return Replay(verdict, film(level, shots, verdict.generation + _AFTERGLOW.get(verdict.ending, 0)))


def contacts(scene: Film, shots: np.ndarray) -> np.ndarray:
    """The generation at which each of a shot array, added alone to a film, would meet something; else -1."""
    from game.play.puzzle.contact_kernel import first_contacts

    return first_contacts(scene.course, scene.boards, np.ascontiguousarray(shots))


def warm_up(level: Level) -> None:
    """Load or compile the kernels, which takes seconds the first time: call it off the window's thread."""
    contacts(replay(level, ()).film, shot_array(()))
