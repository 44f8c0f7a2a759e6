"""A player's go at a level: the shots being arranged, their history, and the hints."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from game.common.language import tr
from game.play.puzzles.convoy.level import Level, Shot
from game.play.puzzles.shapes import Heading

_MAX_UNDO = 1000


@dataclass(frozen=True)
class _Plan:
    """A state that undo can return to."""

    shots: tuple[Shot, ...] = ()
    selected: int | None = None
    # Whether the shots were placed by a hint, however they have been changed since.
    hinted: bool = False


class Attempt:
    """The shots that a player has arranged on a level, with their undo history and the hints shown.

    Every edit returns None when done, or else changes nothing and returns the reason.
    With no shot selected, `turn` and `nudge_time` set the `heading` and `delay` of the next shot.
    """

    def __init__(self, level: Level) -> None:
        self.level = level
        self.heading: Heading = level.zones[0].headings[0]
        self.delay = 0
        self.hints: tuple[Shot, ...] = ()
        self._solution = min(level.solutions, key=len, default=())
        self._plan = _Plan()
        self._past: list[_Plan] = []
        self._future: list[_Plan] = []
        self._dragging = False

    @property
    def shots(self) -> tuple[Shot, ...]:
        """The shots, in the order placed."""
        return self._plan.shots

    @property
    def selected(self) -> int | None:
        """The index of the shot that edits apply to."""
        return self._plan.selected

    @property
    def selected_shot(self) -> Shot | None:
        """The shot that edits apply to."""
        return None if self.selected is None else self.shots[self.selected]

    @property
    def gliders_left(self) -> int:
        """How much of the budget is unspent."""
        return self.level.budget - len(self.shots)

    def ghost(self, row: int, column: int) -> Shot:
        """The shot that `place` would make there."""
        return self._turned_to_fit(Shot(row, column, self.heading, self.delay))

    def shot_at(self, row: int, column: int, reach: int = 1) -> int | None:
        """The index of the nearest shot within `reach` cells. A finger needs more reach than a pointer."""
        distances = [max(abs(shot.row - row), abs(shot.column - column)) for shot in self.shots]
        nearest = min(distances, default=reach + 1)
        return distances.index(nearest) if nearest <= reach else None

    def select(self, index: int | None) -> None:
        """Choose the shot to edit, or none."""
        if index is not None and not 0 <= index < len(self.shots):
            raise IndexError(f"there is no shot {index}")
        self.drop()
        self._plan = replace(self._plan, selected=index)

    def select_next(self, step: int = 1) -> None:
        """Go round the shots, by way of no selection."""
        order = [None, *range(len(self.shots))]
        self.select(order[(order.index(self.selected) + step) % len(order)])

    def place(self, row: int, column: int) -> str | None:
        """Add the ghost as a shot, and select it."""
        shot = self.ghost(row, column)
        objection = self.level.objection(shot, self.shots)
        if not objection:
            self._set_plan(_Plan((*self.shots, shot), len(self.shots)))
        return objection

    def move(self, row: int, column: int) -> str | None:
        """Move the selected shot, turning it if its new zone requires."""
        if shot := self.selected_shot:
            return self._change(self._turned_to_fit(replace(shot, row=row, column=column)))
        return tr("Select a glider first.")

    def drag(self, row: int, column: int) -> str | None:
        """Move the selected shot as near there as the zones allow. Until `drop`, it is one step of undo."""
        return self._merged(lambda: self.move(*self.level.nearest_launch(row, column)))

    def drag_time(self, delay: int) -> str | None:
        """Set the delay. Until `drop`, it is one step of undo."""
        shot = self.selected_shot
        return self._merged(lambda: self.nudge_time(delay - (shot.delay if shot else self.delay)))

    def drop(self) -> None:
        """End a drag."""
        self._dragging = False

    def nudge(self, rows: int, columns: int) -> str | None:
        """Move the selected shot by a cell or so; from the edge of its zone, to the next zone that way."""
        if shot := self.selected_shot:
            place = self.level.launch_towards(shot.row, shot.column, rows, columns)
            return tr("Gliders start inside a launch zone.") if place == shot.centre else self.move(*place)
        return tr("Select a glider first.")

    def nudge_time(self, generations: int) -> str | None:
        """Fire later, or sooner if negative, stopping at the level's limits."""
        shot = self.selected_shot
        now = shot.delay if shot else self.delay
        delay = min(max(now + generations, 0), self.level.max_delay)
        if generations and delay == now:
            return self.level.lateness(now + generations)
        if shot:
            return self._change(replace(shot, delay=delay))
        self.delay = delay
        return None

    def turn(self, steps: int = 1) -> str | None:
        """Turn clockwise to the next heading that the zone allows, or anticlockwise if negative."""
        shot = self.selected_shot
        headings = self.level.headings_at(*shot.centre) if shot else self.level.headings
        if len(headings) == 1:
            return tr("Gliders fly only one way from here.")
        heading = headings[(headings.index(shot.heading if shot else self.heading) + steps) % len(headings)]
        objection = self._change(replace(shot, heading=heading)) if shot else None
        if not objection:
            self.heading = heading
        return objection

    def take_back(self) -> str | None:
        """Remove the selected shot, or else the last one placed."""
        if not self.shots:
            return tr("There is no glider to take back.")
        self._set_plan(_Plan(self._without(len(self.shots) - 1 if self.selected is None else self.selected)))
        return None

    def clear(self) -> None:
        """Take back every shot."""
        self._set_plan(_Plan())

    @property
    def can_undo(self) -> bool:
        """Whether there is an edit to undo."""
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone edit to redo."""
        return bool(self._future)

    def undo(self) -> None:
        """Undo the last edit, if any."""
        self._restore(self._past, self._future)

    def redo(self) -> None:
        """Redo the last undone edit, if any."""
        self._restore(self._future, self._past)

    @property
    def assisted(self) -> bool:
        """Whether the shots were placed by hints, or one copies a hint that is on show."""
        return self._plan.hinted or any(shot.flies_with(hint) for shot in self.shots for hint in self.hints)

    def load(self, shots: tuple[Shot, ...], hinted: bool) -> None:
        """Put these shots in place of the present ones. It can be undone."""
        plan = _Plan(shots, len(shots) - 1, hinted)
        self._set_plan(plan)
        self._plan = plan

    @property
    def hints_left(self) -> int:
        """How many shots of the solution are still hidden."""
        return len(self._solution) - len(self.hints)

    def hint(self) -> str | None:
        """Add the solution's next shot to `hints`."""
        if not self.hints_left:
            return tr("There are no more hints.")
        self.hints = self._solution[: len(self.hints) + 1]
        return None

    def follow_hints(self) -> None:
        """Put the shots revealed so far in place of the player's own. It can be undone."""
        if self.hints:
            self.load(self.hints, hinted=True)

    def _turned_to_fit(self, shot: Shot) -> Shot:
        """The shot, turned as little as its zone allows."""
        allowed = self.level.headings_at(*shot.centre) or (shot.heading,)
        down, right = shot.heading.value
        return replace(
            shot, heading=max(allowed, key=lambda each: each.value[0] * down + 2 * each.value[1] * right)
        )

    def _without(self, index: int) -> tuple[Shot, ...]:
        return self.shots[:index] + self.shots[index + 1 :]

    def _merged(self, edit: Callable[[], str | None]) -> str | None:
        before, merging = self._plan, self._dragging
        objection = edit()
        if self._plan != before:
            if merging:
                self._past.pop()
            self._dragging = True
        return objection

    def _change(self, shot: Shot) -> str | None:
        index = self.selected
        assert index is not None
        objection = self.level.objection(shot, self._without(index))
        if not objection:
            self._set_plan(_Plan((*self.shots[:index], shot, *self.shots[index + 1 :]), index))
        return objection

    def _set_plan(self, plan: _Plan) -> None:
        if plan.shots != self.shots:
            self._past = [*self._past[-_MAX_UNDO:], self._plan]
            self._future.clear()
            self._dragging = False
        self._plan = replace(plan, hinted=self._plan.hinted and bool(plan.shots))

    def _restore(self, source: list[_Plan], destination: list[_Plan]) -> None:
        if source:
            destination.append(self._plan)
            self._plan = source.pop()
            self._dragging = False
