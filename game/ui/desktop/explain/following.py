"""Follow, which keeps the pattern or a chosen ship in view."""

from collections.abc import Iterable

from game.common.language import tr
from game.play.spotting.sighting import Sighting
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.desktop.features.editing import EditCommands
from game.ui.explain.label_text import label_of
from game.ui.explain.labels import NameLabels
from game.ui.toolkit.commands import Command

# Finding a board's live cells takes a pass over it, so a large one is looked at only so often.
_CELLS_A_SECOND = 1 << 27
_ROOM = 4  # cells
# A ship may brush past something and fly on.
_LOST_GENERATIONS = 16


class Follow(Feature):
    """The feature that moves the camera with the run, until the user moves it."""

    def __init__(self, context: DesktopContext, editing: EditCommands, labels: NameLabels) -> None:
        super().__init__(context)
        self._editing, self._labels = editing, labels
        self._on = False
        self._ship: Sighting | None = None
        self._seen_at = 0  # the generation at which the ship was last in place
        self._revision: int | None = None
        self._due = 0.0
        self._left_at = context.view.camera.state

    def commands(self) -> Iterable[Command]:
        """The switch."""
        yield Command(
            "view.follow",
            tr("Follo&w"),
            tr("Keep in view the ship that is pointed at or selected, or else the whole pattern"),
            self._switch,
            ("Ctrl+7",),
            checked=lambda: self._on,
        )

    def update(self) -> bool:
        """Move the camera, if the board has changed."""
        context, camera = self.context, self.context.view.camera
        if self._on and self._moved_by_hand():
            self._on = False
        if self._on and context.sandbox.revision != self._revision and context.view.gesture is None:
            self._follow_ship(self._ship) if self._ship else self._follow_pattern()
        self._left_at = camera.state
        return False

    @property
    def ship_name(self) -> str:
        """The name of the ship that is being followed, if one is."""
        return label_of(self._ship) if self._on and self._ship else ""

    def status(self) -> str:
        """What is being followed."""
        if not self._on:
            return ""
        return tr("Following: {name}", name=self.ship_name) if self._ship else tr("Following the pattern")

    def _switch(self) -> None:
        self._on, self._ship, self._revision, self._due = not self._on, self._chosen_ship(), None, 0.0
        self._seen_at, self._left_at = self.context.world.generation, self.context.view.camera.state

    def _chosen_ship(self) -> Sighting | None:
        world, area, survey = self.context.world, self._editing.selection.area, self._labels.tracker.survey
        candidates = [self._labels.pointed_object]
        for each in survey.objects if area and survey else ():
            top, left, height, width = each.box_at(world.generation)
            if area and area.holds((int(top + height / 2), int(left + width / 2))):
                candidates.append(each)
        return next((each for each in candidates if each and each.speed and each.is_in(world)), None)

    def _moved_by_hand(self) -> bool:
        """Whether the user has moved the camera. A new window size does not count, nor zooming on a ship."""
        before, now = self._left_at, self.context.view.camera.state
        if before[:4] != now[:4] or (self._ship and before[4] != now[4]):
            self._revision = None
            return False
        return before != now

    def _follow_ship(self, ship: Sighting) -> None:
        context, world = self.context, self.context.world
        self._revision = context.sandbox.revision
        if ship.is_in(world):
            self._seen_at = world.generation
            top, left, height, width = ship.box_at(world.generation)
            if world.extent and world.wrap:
                top, left = top % world.extent.height, left % world.extent.width
            context.view.navigator.look_at((top, left, height, width))
        elif not 0 < world.generation - self._seen_at <= _LOST_GENERATIONS:
            self._on = False
            context.show_notice(tr("The ship that you were following is gone."))

    def _follow_pattern(self) -> None:
        context, world, now = self.context, self.context.world, self.context.services.clock()
        if now < self._due:
            return
        self._revision = context.sandbox.revision
        self._due = now + (world.extent.cell_count / _CELLS_A_SECOND if world.extent else 0)
        if live := world.bounds:
            room = live.grown(_ROOM)
            context.view.navigator.keep_in_view(room & (world.extent or room))
