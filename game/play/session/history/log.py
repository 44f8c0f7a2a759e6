"""The moves that were made, in order."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

from game.life.universe import Universe
from game.play.session.history.costs import generation_work, move_work
from game.play.session.moves import Advance, Move
from game.play.session.snapshot import OBJECT_BYTES

_POINT, _GAME, _GENERATION = attrgetter("point"), attrgetter("game"), attrgetter("generation")


@dataclass(frozen=True, slots=True)
class LogEntry:
    """One undo step, and how things stand at its end."""

    label: str
    move: Move | None
    """None for plain running, however long: its length is the distance from the entry before."""
    point: int
    generation: int
    board_work: int
    """The `work` of the world."""
    work: int
    """The estimated work of replaying everything from the very beginning."""
    game: int
    """The point at which this game began."""
    anchor: int
    """The point that Reset returns to."""
    source: Any
    edited_by_hand: bool = False
    """Whether a move of this game, up to here, was made by hand."""
    drawn: bool = False
    """Whether no generation has run since such a move."""
    leapt: bool = False
    """Whether this game has leapt, by the end of this entry. If so, a replay may leap too."""

    def run_on(self, generations: int, label: str) -> "LogEntry":
        """How things stand that many generations later, or earlier."""
        return replace(
            self,
            label=label,
            move=None,
            drawn=False,
            point=self.point + generations,
            generation=self.generation + generations,
            work=self.work + generations * generation_work(self.board_work),
        )


def _payload(entries: list[LogEntry]) -> int:
    return sum(entry.move.nbytes for entry in entries if entry.move)


class MoveLog:
    """The entries that are kept. The first only describes the oldest point, and cannot be undone."""

    def __init__(self, world: Universe, source: Any) -> None:
        self._entries = [LogEntry("", None, 0, world.generation, world.work, 0, 0, 0, source)]
        self._payload = 0

    @property
    def first(self) -> int:
        """The oldest point."""
        return self._entries[0].point

    @property
    def last(self) -> int:
        """The newest point."""
        return self._entries[-1].point

    @property
    def nbytes(self) -> int:
        """The memory that the log takes."""
        return len(self._entries) * OBJECT_BYTES + self._payload

    def nbytes_between(self, start: int, end: int) -> int:
        """The memory taken by the entries that lead from one point to another."""
        entries = self._entries[self._after(start) : self._reaching(end) + 1]
        return len(entries) * OBJECT_BYTES + _payload(entries)

    def _reaching(self, point: int) -> int:
        return bisect_left(self._entries, point, key=_POINT)

    def _after(self, point: int) -> int:
        return bisect_right(self._entries, point, key=_POINT)

    def at(self, point: int) -> LogEntry:
        """The entry that leads to a point, shortened if the point is inside a run."""
        entry = self._entries[self._reaching(point)]
        return entry if entry.point == point else entry.run_on(point - entry.point, entry.label)

    def before(self, point: int) -> LogEntry | None:
        """The last entry that ends before a point."""
        index = self._reaching(point)
        return self._entries[index - 1] if index else None

    def after(self, point: int) -> LogEntry | None:
        """The first entry that ends after a point."""
        return self._entries[self._after(point)] if point < self.last else None

    def last_move(self, point: int) -> Move | None:
        """The latest move at or before a point that was not plain running."""
        entries = map(self._entries.__getitem__, reversed(range(self._after(point))))
        return next((entry.move for entry in entries if entry.move), None)

    def _game(self, game: int) -> tuple[int, int]:
        return bisect_left(self._entries, game, key=_GAME), bisect_right(self._entries, game, key=_GAME)

    def ends_of(self, game: int) -> tuple[LogEntry, LogEntry]:
        """The oldest and newest entries of a game."""
        start, end = self._game(game)
        return self._entries[start], self._entries[end - 1]

    def point_of(self, game: int, generation: int) -> int:
        """The point after any edits at that generation of a game, or else the game's nearer end."""
        start, end = self._game(game)
        index = bisect_right(self._entries, generation, start, end, key=_GENERATION)
        if index == start:
            return self._entries[start].point
        entry = self._entries[index - 1]
        return entry.point if index == end else entry.point + generation - entry.generation

    def moves_between(self, start: int, end: int) -> list[Move]:
        """The moves that lead from one point to a later one, with neighbouring runs joined."""
        moves: list[Move] = []
        for entry in self._entries[self._after(start) : self._reaching(end) + 1]:
            if entry.move:
                if entry.point - 1 > start:
                    moves.append(Advance(entry.point - 1 - start))
                moves.append(entry.move)
                start = entry.point
        return [*moves, Advance(end - start)] if end > start else moves

    def running_room(self, start: int, end: int) -> int:
        """How far from `start` towards `end` the log holds nothing but plain running."""
        for entry in self._entries[self._after(start) : self._reaching(end) + 1]:
            if entry.move:
                return entry.point - 1
        return min(end, self.last)

    def append(self, move: Move, world: Universe) -> None:
        """Add a move that led to `world`."""
        last = self._entries[-1]
        point, work = last.point + 1, last.work + move_work(move, last.board_work)
        game = point if move.starts_game else last.game
        anchor = point if move.sets_board else last.anchor
        source = move.source_after(last.source)
        edited = move.by_hand or (last.edited_by_hand and not move.starts_game)
        drawn = move.by_hand or (last.drawn and not move.starts_game and not move.generations_run)
        leapt = last.leapt and not move.starts_game
        place = point, world.generation, world.work, work, game, anchor
        self._entries.append(LogEntry(move.label, move, *place, source, edited, drawn, leapt))
        self._payload += move.nbytes

    def run(self, start: int, generations: int, label: str, extend: bool, leapt: bool = False) -> None:
        """Make one undo step of a run over new ground or recorded running; `extend` joins it to the last."""
        here = self.at(start)
        reached = replace(here.run_on(generations, label), leapt=leapt or here.leapt)
        steps = [reached] if extend and start > self.first else [here, reached]
        self._entries[self._reaching(start) : self._after(reached.point)] = steps

    def cut_after(self, point: int) -> None:
        """Forget what follows a point."""
        index, here = self._reaching(point), self.at(point)
        self._payload -= _payload(self._entries[index + 1 :])
        self._entries[index:] = [here]

    def drop_before(self, point: int) -> None:
        """Forget what leads to a point."""
        index, here = self._after(point), self.at(point)
        self._payload -= _payload(self._entries[:index])
        self._entries[:index] = [replace(here, label="", move=None)]
