"""The referee: verdict, score and frames, as pure functions of a level and its shots.

It uses no kernel, so play never waits for the compiler.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.common.errors import InputError
from game.common.geometry import Cell
from game.common.language import tr
from game.common.progress import Report, no_report
from game.life.world import World
from game.play.puzzles.convoy.bitboard import IntegerLevel, Turn, integer_level, remembered_turn
from game.play.puzzles.convoy.level import MAX_PERIOD, Goal, Level, Shot
from game.play.puzzles.convoy.packed_level import Ending, PackedLevel, cell_at, pack_level, unpack
from game.play.puzzles.integer_life import first_place, next_generation
from game.play.puzzles.shapes import DIAGONALS, PERIOD
from game.play.puzzles.stars import Record

# How long a replay goes on after the board starts repeating, so that the player sees it do so.
_EXTRA_GENERATIONS = {Ending.WON: 16, Ending.DEBRIS: 16, Ending.HIDDEN_DEBRIS: 16, Ending.FIRING: 90}
# Blinkers, pulsars and pentadecathlons all come round in this many generations.
_COMMON_PERIOD = 30
_WINS = {
    Goal.STABLE: tr("No ship is left. The board settled at generation {generation}."),
    Goal.EMPTY: tr("A clean sweep at generation {generation}."),
    Goal.SILENCE: tr("The gun is silent. The board settled at generation {generation}."),
}
_LOSSES = {
    Ending.ESCAPED: tr("A ship got away at generation {generation}."),
    Ending.DAMAGED: tr("A protected structure was damaged at generation {generation}."),
    Ending.TIMEOUT: tr("Time ran out: the board had not settled by generation {generation}."),
    Ending.DEBRIS: tr("The board settled, but debris is left."),
    Ending.HIDDEN_DEBRIS: tr("The board settled, but debris is left just outside the field."),
    Ending.FIRING: tr("Gliders are still being fired."),
    Ending.SPILLED: tr("The wreckage spread out of control at generation {generation}."),
    Ending.BLOCKED: tr("Something was in the way of the launch at generation {generation}."),
}


@dataclass(frozen=True)
class Verdict:
    """The outcome of a game. `cell` is where it was lost, if anywhere."""

    goal: Goal
    ending: Ending
    generation: int
    gliders: int
    cell: Cell | None = None
    several_guns: bool = False

    @property
    def won(self) -> bool:
        """Whether the goal was met."""
        return self.ending is Ending.WON

    @property
    def score(self) -> Record | None:
        """The gliders and generations of a win."""
        return Record(self.gliders, self.generation) if self.won else None

    @property
    def reason(self) -> str:
        """The ending in words."""
        if self.won and self.goal is Goal.SILENCE and self.several_guns:
            return tr(
                "The guns are silent. The board settled at generation {generation}.",
                generation=self.generation,
            )
        return (_WINS[self.goal] if self.won else _LOSSES[self.ending]).format(generation=self.generation)


@dataclass(frozen=True, eq=False)
class Recording:
    """Every generation of a game, packed. Asking beyond either end gives that end."""

    packed: PackedLevel
    boards: np.ndarray

    @property
    def last(self) -> int:
        """The last generation."""
        return len(self.boards) - 1

    @cached_property
    def populations(self) -> np.ndarray:
        """How many cells of the field are alive at each generation."""
        return unpack(self.packed, self.boards).sum(axis=(1, 2), dtype=np.int64)

    def _clamped(self, generation: int) -> int:
        return min(max(generation, 0), self.last)

    def cells(self, generation: int) -> np.ndarray:
        """The field at a generation."""
        return unpack(self.packed, self.boards[self._clamped(generation)])

    def world(self, generation: int) -> World:
        """The field with its ages, for drawing. Do not advance it: it lacks the margin."""
        generation = self._clamped(generation)
        unbroken = np.bitwise_and.accumulate(self.boards[generation::-1])
        ages = unpack(self.packed, unbroken[1:][unbroken[1:].any(axis=1)]).sum(axis=0, dtype=np.uint32)
        return World(self.cells(generation), generation=generation).replace(ages=ages)


@dataclass(frozen=True)
class Replay:
    """A game from its start to its verdict."""

    verdict: Verdict
    recording: Recording

    @property
    def reason(self) -> str:
        """The verdict's reason, unless time ran out on a field that looks settled: that needs explaining."""
        last, cells = self.recording.last, self.recording.cells
        if self.verdict.ending is Ending.TIMEOUT and np.array_equal(
            cells(last), cells(last - _COMMON_PERIOD)
        ):
            return tr(
                "Time ran out: debris is still churning just outside the field.",
                generation=self.verdict.generation,
            )
        return self.verdict.reason


def _generations(
    rules: IntegerLevel, shots: Sequence[Shot], last: int, report: Report
) -> Iterator[tuple[int, int, Turn]]:
    """Each generation up to `last`: its board, the place of a blocked launch or -1, and what comes of it."""
    waiting = sorted(shots, key=lambda s: (s.delay, s.row, s.column, DIAGONALS.index(s.heading)))
    board = rules.start
    for generation in range(last + 1):
        report(generation / (last + 1))
        blocked = -1
        while waiting and waiting[0].delay == generation:
            shot = waiting.pop(0)
            if not rules.crowded(board, shot.row, shot.column):
                board |= rules.glider(shot)
            elif blocked < 0:
                blocked = rules.place_of(*shot.centre)
        turn = remembered_turn(rules, board)
        yield board, blocked, turn
        board = turn.following


def outcome(
    level: Level, shots: Sequence[Shot], spare_faults: int = 0, report: Report = no_report
) -> tuple[Ending, int, int]:
    """How a game ends, when, and at which place or -1. Play goes on through `spare_faults` faults."""
    rules = integer_level(level)
    timeout = Ending.TIMEOUT, level.time_limit, -1
    last_launch = max((shot.delay for shot in shots), default=0)
    guarded, faults, last_stray = rules.guarded, 0, -1
    first_seen: dict[int, int] = {}
    # A final state that begins in time may still take this long to come round again.
    played = _generations(rules, shots, level.time_limit + MAX_PERIOD, report)
    for generation, (board, blocked, turn) in enumerate(played):
        damage = guarded and (board ^ rules.expected[generation % len(rules.expected)]) & guarded
        if damage:
            guarded = 0  # Only the first damage is a fault.
        faults += bool(damage) + turn.ships
        last_stray = generation if turn.gliders else last_stray
        when = first_seen.setdefault(turn.swept, generation) if generation >= last_launch else generation
        if blocked >= 0:
            ending, when, place = Ending.BLOCKED, generation, blocked
        elif spilled := turn.swept & rules.wall:
            ending, when, place = Ending.SPILLED, generation, first_place(spilled)
        elif faults > spare_faults and damage:
            ending, when, place = Ending.DAMAGED, generation, first_place(damage)
        elif faults > spare_faults:
            ending, when, place = Ending.ESCAPED, generation, turn.escape
        elif when < generation:
            ending, place = _final_state(rules, turn.swept, generation - when)
            ending = Ending.FIRING if last_stray > when else ending
        else:
            continue
        return (ending, when, place) if when <= level.time_limit else timeout
    return timeout


def _final_state(rules: IntegerLevel, board: int, period: int) -> tuple[Ending, int]:
    """The ending and its place for a board that has come round again."""
    # Gliders can fly in a repeating board: from a gun, to the margin or into an eater.
    for _ in range(period if period > PERIOD else 0):
        if (place := rules.find_spaceship(board)) >= 0:
            return Ending.FIRING, place
        board = next_generation(board, rules.stride)
    if rules.packed.must_be_empty:
        if debris := board & ~(rules.guarded | rules.margin):
            return Ending.DEBRIS, first_place(debris)
        if hidden := board & rules.margin:
            return Ending.HIDDEN_DEBRIS, first_place(hidden)
    return Ending.WON, -1


def judge(level: Level, shots: Sequence[Shot], report: Report = no_report) -> Verdict:
    """The verdict on these shots. Raises InputError if the level does not allow them."""
    if objection := level.first_objection(shots):
        raise InputError(objection)
    ending, generation, place = outcome(level, shots, report=report)
    cell = cell_at(pack_level(level), place) if place >= 0 else None
    return Verdict(level.goal, ending, generation, len(shots), cell, len(level.guns) > 1)


def record_game(
    level: Level, shots: Sequence[Shot], generations: int | None = None, report: Report = no_report
) -> Recording:
    """What these shots do up to a generation, the time limit by default, even once the game is lost.

    It ends early if debris meets the wall.
    """
    if not all(level.area.holds(shot.centre) and shot.delay >= 0 for shot in shots):
        raise InputError(tr("Gliders start inside a launch zone."))
    rules = integer_level(level)
    last = level.time_limit if generations is None else max(generations, 0)
    boards = np.zeros((last + 1, rules.packed.start.size), "<u8")
    for generation, (board, _, turn) in enumerate(_generations(rules, shots, last, report)):
        words = -(-board.bit_length() // 64)
        boards[generation, :words] = np.frombuffer(board.to_bytes(8 * words, "little"), "<u8")
        if turn.swept & rules.wall:
            break
    return Recording(rules.packed, boards[: generation + 1])


def replay(level: Level, shots: Sequence[Shot], report: Report = no_report) -> Replay:
    """The verdict, with the frames that lead to it."""
    verdict = judge(level, shots, report)
    return Replay(
        verdict,
        record_game(level, shots, verdict.generation + _EXTRA_GENERATIONS.get(verdict.ending, 0), report),
    )
