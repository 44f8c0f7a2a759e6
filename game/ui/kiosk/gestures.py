"""What each finger on the visitor's board is doing: drawing, placing a creature, or asking."""

import math
from collections.abc import Hashable
from dataclasses import dataclass

from game.common.geometry import Cell
from game.play.held_pattern import HeldPattern
from game.play.kiosk.visit import Visit
from game.play.show.placing import facing
from game.play.show.scene import Cells
from game.play.spotting.sighting import Sighting

_SWIPE_CELLS = 2


@dataclass
class Hand:
    """One finger, from the cell where it came down to the cell where it is."""

    visit: Visit
    finger: Hashable
    start: Cell

    def __post_init__(self) -> None:
        self.cell = self.start

    @property
    def swiped(self) -> bool:
        """Whether it has gone farther than a finger wobbles in a tap."""
        return math.dist(self.start, self.cell) >= _SWIPE_CELLS

    def move(self, cell: Cell) -> None:
        """The finger is at a cell."""
        self.cell = cell

    def lift(self) -> Sighting | None:
        """The finger has lifted. Returns the object whose story it asks for, if any."""
        return None


@dataclass
class DrawingHand(Hand):
    """Draws. One that came down on an object waits to see whether it is only tapping that."""

    tapped: Sighting | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.tapped is None:
            self.visit.press(self.finger, self.start)

    def move(self, cell: Cell) -> None:
        """Draw on."""
        super().move(cell)
        if self.tapped is not None and self.swiped:
            self.tapped = None
            self.visit.press(self.finger, self.start)
        self.visit.drag(self.finger, cell)

    def lift(self) -> Sighting | None:
        """Let the stroke go."""
        self.visit.lift(self.finger)
        return self.tapped


@dataclass
class PlantingHand(Hand):
    """Holds a creature over the board. A swipe turns a spaceship to fly that way."""

    creature: HeldPattern

    @property
    def cells(self) -> Cells:
        """The creature as it will be put down."""
        cells, heading = self.creature.cells, self.creature.heading
        if not (any(heading) and self.swiped):
            return cells
        down, across = self.cell[0] - self.start[0], self.cell[1] - self.start[1]
        wanted = (1 if across >= 0 else -1), (1 if down >= 0 else -1)
        if not all(heading):
            wanted = (wanted[0], 0) if abs(across) >= abs(down) else (0, wanted[1])
        return facing(cells, heading, wanted)

    @property
    def centre(self) -> Cell:
        """A spaceship stays where the swipe began; anything else follows the finger."""
        return self.start if any(self.creature.heading) else self.cell

    def lift(self) -> Sighting | None:
        """Put it down."""
        self.visit.plant(self.cells, self.centre)
        return None
