"""A Machines level and its parts."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import ClassVar, NamedTuple

from game.common.geometry import Area
from game.play.puzzles.kind import fingerprint_of
from game.play.puzzles.machine.designs import PERIODS, PartType
from game.play.puzzles.machine.lattice import PITCH, Spot, cell_of
from game.play.puzzles.machine.part_shape import PartShape, crowds, shape_of
from game.play.puzzles.shapes import Heading

# The dead cells between any part and the edge of the field.
_EDGE_GAP = 2


class MachinePart(NamedTuple):
    """A part on a spot. `heading` is the way that gliders leave a gun, or reach anything else."""

    type: PartType
    spot: Spot
    heading: Heading = Heading.SOUTH_EAST
    # A mirrored reflector turns left. A mirrored gun or duplicator lies the other way.
    mirrored: bool = False
    # When a gun fires, within the period. None lets it time itself to the lanes that it crosses.
    timing: int | None = None
    # Whether a gun that times itself slips between the gliders of those lanes, instead of meeting them.
    slips: bool = False
    # The input that switches a gun on, if it is not always on.
    input: str = ""
    # For each case, whether a target must be fed ("1") or left alone ("0").
    wants: str = ""


Parts = tuple[MachinePart, ...]


@dataclass(frozen=True)
class MachineLevel:
    """One machine to finish. Its spots run from 0 to `rows` and `columns`, the outermost being the edge."""

    kind: ClassVar[str] = "machine"

    key: str
    name: str
    brief: str
    rows: int
    columns: int
    period: int
    fixed: Parts
    # What the player may place: each type as often as it is allowed.
    stock: tuple[PartType, ...]
    solution: Parts = ()
    # The first hint, and what the card says after a win.
    idea: str = ""
    moral: str = ""
    # A lesson may be won by luck.
    lesson: bool = False

    @cached_property
    def area(self) -> Area:
        """The field, in cells."""
        return Area(0, 0, self.rows * PITCH + 1, self.columns * PITCH + 1)

    @cached_property
    def spots(self) -> frozenset[Spot]:
        """The spots inside the edge."""
        inside = product(range(1, self.rows), range(1, self.columns))
        return frozenset(spot for spot in inside if sum(spot) % 2 == 0)

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        """The names of the inputs."""
        return tuple(sorted({part.input for part in self.fixed if part.input}))

    @cached_property
    def cases(self) -> tuple[tuple[bool, ...], ...]:
        """Every way to switch the inputs, counting up in binary. Without inputs there is one case."""
        return tuple(product((False, True), repeat=len(self.inputs)))

    @cached_property
    def targets(self) -> Parts:
        """The targets."""
        return tuple(part for part in self.fixed if part.type is PartType.TARGET)

    @cached_property
    def stock_types(self) -> tuple[PartType, ...]:
        """The types in the stock, each once."""
        return tuple(dict.fromkeys(self.stock))

    @property
    def guns_can_slip(self) -> bool:
        """Whether the player has a gun that is slow enough to fire between another's gliders."""
        return PartType.GUN in self.stock and self.period > PERIODS[0]

    @cached_property
    def fingerprint(self) -> str:
        """A hash of what is played, so that a win survives a new name or hint but not a new layout."""
        parts = [(part.type.value, part.spot, part.heading.label, *part[3:]) for part in self.fixed]
        rules = [self.kind, self.rows, self.columns, self.period, parts, [each.value for each in self.stock]]
        return fingerprint_of(repr(rules).encode())

    def is_on(self, part: MachinePart, case: int) -> bool:
        """Whether a part is on the board in a case: all are, but the guns of inputs that are off."""
        return not part.input or self.cases[case][self.inputs.index(part.input)]

    def shape(self, part: MachinePart) -> PartShape:
        """A part's shape."""
        return shape_of(self.period, part.type, part.heading, part.mirrored)

    def box(self, part: MachinePart) -> Area:
        """The cells around a part."""
        (top, left, height, width), (row, column) = self.shape(part).box, cell_of(part.spot)
        return Area(top + row, left + column, height, width)

    def has_room(self, part: MachinePart, others: Iterable[MachinePart]) -> bool:
        """Whether a part lies within the field, and clear of the others."""
        box, (row, column), shape = self.box(part).grown(_EDGE_GAP), part.spot, self.shape(part)
        if min(box.corner) < 0 or box.bottom > self.area.bottom or box.right > self.area.right:
            return False
        return not any(
            other.spot == part.spot
            or crowds(shape, self.shape(other), (other.spot[0] - row, other.spot[1] - column))
            for other in others
        )
