"""A scene as the playlist describes it, and the board that is set up for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from game.common.geometry import Area
from game.common.progress import Report, no_report
from game.formats.palette import Colour
from game.life.compiling.loading import KernelSet
from game.life.rules import Rule
from game.life.universe import Universe

Cells = NDArray[np.uint8]
Framing = Literal["follow", "wide", "descend"]


@dataclass(frozen=True)
class LayoutRequest:
    """The space and time that a layout is asked to fill. `height` and `width` are in cells, zoomed out."""

    height: int
    width: int
    rule: Rule | None
    generations: int
    random: np.random.Generator
    wall_time: datetime
    title: str
    start: int = 0  # generations to run before the scene is shown
    report: Report = no_report


class CloseUp(NamedTuple):
    """The shot with which a zoom begins."""

    middle: tuple[float, float]
    span: float
    velocity: tuple[float, float] = (0, 0)  # of what it shows, in rows and columns a generation


class Arrival(NamedTuple):
    """A pattern that is planted while the scene plays."""

    cells: Cells
    top: int
    left: int


@dataclass(frozen=True)
class SceneBoard:
    """A board that is ready to play."""

    world: Universe
    # The cells that may come on screen. Beyond them ships wait, leave and crash unseen.
    visible: Area
    framing: Framing = "wide"
    # What the layout knows the scene to be called, for when the playlist gives no title.
    name: str = ""
    # Seconds for which the first generation stands, so that it can be read.
    hold: float = 0.0
    # Whether its course is planned, as with passing ships, so that there is no livelier start to look for.
    arranged: bool = False
    # Whether repeating is its point, so that it is never fed, and ends early only if nothing moves.
    repeats: bool = False
    # Whether dead cells linger. Their trails would blur the shape of a spaceship.
    trails: bool = True
    # Whether it grows from a speck, so that the camera has to begin very close.
    from_speck: bool = False
    # With one, the world is a plane, and the camera zooms out from here until it shows what is `visible`.
    close_up: CloseUp | None = None
    arrivals: Mapping[int, Arrival] = field(default_factory=dict)

    @property
    def watched(self) -> Area:
        """The cells whose activity counts: those that are visible, or all of a torus."""
        return (self.world.wrap and self.world.extent) or self.visible


class SceneLayout(Protocol):
    """One kind of scene, with its options."""

    def build(self, request: LayoutRequest) -> SceneBoard:
        """Set up a board that fills the request."""


@dataclass(frozen=True)
class Scene:
    """One entry of a playlist."""

    title: str
    layout: SceneLayout
    caption: str = ""
    # None leaves the choice to the layout: a pattern's own rule, or Life.
    rule: Rule | None = None
    seconds: float = 45.0
    speed: float = 10.0
    # Cells across the short side of the screen when zoomed out.
    span: int = 90
    feeds: int = 1
    # New, young and old cells; None keeps the theme's.
    colours: tuple[Colour, ...] | None = None
    # The speed that it has gathered by half time, or in a zoom by the end. None suits the layout.
    final_speed: float | None = None
    start: int = 0
    repeats: bool = False
    # Those without which it would hold up frames.
    kernels: tuple[KernelSet, ...] = ()


def kernels_needed(rule: Rule) -> tuple[KernelSet, ...]:
    """The kernels that a board needs in the show. Rules on a 3 × 3 table are quick enough with numpy."""
    return () if rule.has_table else (rule.stepper.kernels,)
