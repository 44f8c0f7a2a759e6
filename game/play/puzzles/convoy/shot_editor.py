"""The editing of shots, which acts on the ghost glider or else on the selected one."""

from math import dist

from game.common.geometry import Cell
from game.common.language import tr
from game.play.puzzles.convoy.attempt import Attempt
from game.play.puzzles.convoy.level import Level, Shot

# A glider that has to make way goes further than this from the others, so it can still be turned and delayed.
_SPACING = 5


class ShotEditor:
    """An `Attempt` with a ghost: the glider that is not placed yet. Its edits answer as the attempt's do."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.attempt = Attempt(level)
        self._ghost_cell: Cell | None = None
        # Whether the player has worked on the ghost, which otherwise merely follows the pointer.
        self.ghost_is_aimed = False

    @property
    def ghost(self) -> Shot | None:
        """The glider that `add` would place, if one is being shown."""
        cell = self._ghost_cell
        return self.attempt.ghost(*cell) if cell and self.attempt.gliders_left else None

    @property
    def subject(self) -> Shot | None:
        """The glider that is being aimed."""
        return self.ghost or self.attempt.selected_shot

    @property
    def delay(self) -> int:
        """The delay of the glider that is being aimed, or else of the next one."""
        return self.subject.delay if self.subject else self.attempt.delay

    def point(self, cell: Cell) -> None:
        """Show the ghost as near to a cell as the zones and the other gliders allow."""
        self._ghost_cell, self.ghost_is_aimed = self._open_place(cell), False

    def hide_ghost(self) -> None:
        """Show no ghost."""
        self._ghost_cell = None

    def select(self, index: int | None) -> None:
        """Aim a glider that is already placed."""
        self.hide_ghost()
        self.attempt.select(index)

    def select_next(self) -> None:
        """Go round the placed gliders, by way of the ghost."""
        self.attempt.select_next()
        self._ghost_cell = None if self.attempt.selected_shot else self._open_place()
        self.ghost_is_aimed = True

    def add(self) -> str | None:
        """Place the ghost, or without one a glider wherever there is room."""
        attempt, cell = self.attempt, self._ghost_cell
        objection = attempt.place(*(cell or self._open_place()))
        if objection and not cell:
            # A small zone has room for a second glider only once the first has gone.
            delay = attempt.delay
            for attempt.delay in range(self.level.max_delay + 1):
                if not (objection := attempt.place(*self._open_place())):
                    break
            attempt.delay = delay
        if not objection:
            self.hide_ghost()
        return objection

    def nudge(self, rows: int, columns: int) -> str | None:
        """Move the selected glider, or else the ghost, which the first nudge brings out."""
        attempt = self.attempt
        if attempt.selected_shot:
            self.hide_ghost()
            return attempt.nudge(rows, columns)
        if not attempt.gliders_left:
            return tr("Select a glider first.")
        cell = self._ghost_cell
        moved = self.level.launch_towards(*cell, rows, columns) if cell else self._open_place()
        self._ghost_cell, self.ghost_is_aimed = moved, True
        return tr("Gliders start inside a launch zone.") if moved == cell else None

    def turn(self) -> str | None:
        """Turn the glider that is being aimed."""
        self._focus_subject()
        return self.attempt.turn()

    def nudge_time(self, generations: int) -> str | None:
        """Change its delay by so much."""
        self._focus_subject()
        return self.attempt.nudge_time(generations)

    def drag_time(self, delay: int) -> str | None:
        """Set its delay, as part of a drag."""
        self._focus_subject()
        return self.attempt.drag_time(delay)

    def take_back(self) -> str | None:
        """Remove the selected glider, and select the last that is left."""
        objection = self.attempt.take_back()
        if self.attempt.shots:
            self.select(len(self.attempt.shots) - 1)
        return objection

    def follow_hints(self) -> None:
        """Put the gliders where the hints are."""
        self.hide_ghost()
        self.attempt.follow_hints()

    def _focus_subject(self) -> None:
        """Make the attempt's edits fall on the subject, bringing out the ghost if there is none."""
        if self.subject is None:
            self._ghost_cell = self._open_place()
        if self.ghost:
            self.ghost_is_aimed = True
            self.attempt.select(None)

    def _open_place(self, near: Cell | None = None) -> Cell:
        """Where the next glider has room, nearest to a cell or to the middle of the first zone."""
        zone, attempt = self.level.zones[0], self.attempt
        wanted = self.level.nearest_launch(
            *(near or (zone.row + zone.height // 2, zone.column + zone.width // 2))
        )

        def has_room(place: Cell) -> bool:
            return not any(map(attempt.ghost(*place).crowds, attempt.shots))

        def awkwardness(place: Cell) -> tuple[bool, float]:
            return attempt.shot_at(*place, _SPACING) is not None, dist(wanted, place)

        if has_room(wanted):
            return wanted
        places = [(row, column) for each in self.level.zones for row in each.rows for column in each.columns]
        return next(filter(has_room, sorted(places, key=awkwardness)), wanted)
