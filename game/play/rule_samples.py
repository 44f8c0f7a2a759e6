"""A choice of rules from every family, each with a plain sentence and a start that shows it well."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.common.geometry import Size
from game.common.language import tr
from game.common.progress import Report
from game.life.rules import Rule, parse_rule
from game.life.world import World

# Draws a start on an empty board.
_Starter = Callable[[np.ndarray, np.random.Generator], None]

_SMALLEST_SIDE = 40
_LONGEST_STRIDE = 8  # generations between frames, so that no film keeps the others waiting
_PREVIEW_SIZE, _PREVIEW_FRAMES, _PREVIEW_SEED = (60, 44), 60, 1


@dataclass(frozen=True)
class RuleSample:
    """A rule as it is offered to a newcomer."""

    name: str
    spelling: str
    family: str
    sentence: str
    draw_start: _Starter
    size: Size = (160, 110)  # a board that suits it
    speed: int = 20  # generations a second

    @property
    def rule(self) -> Rule:
        """The rule itself."""
        return parse_rule(self.spelling)

    def start(self, seed: int, size: Size | None = None) -> World:
        """A wrapped board with its start, of its own size or another that is at least 40 cells each way."""
        width, height = (max(side, _SMALLEST_SIDE) for side in size or self.size)
        cells = np.zeros((height, width), np.uint8)
        self.draw_start(cells[:1] if self.rule.rows_are_time else cells, np.random.default_rng(seed))
        return World(cells, self.rule, wrap=True)

    @cached_property
    def first_frame(self) -> World:
        """The start on a small board."""
        return self.start(_PREVIEW_SEED, _PREVIEW_SIZE)

    def preview(self, report: Report) -> list[World]:
        """The frames of a short film of it, on a small board."""
        frames = [self.first_frame]
        while len(frames) < _PREVIEW_FRAMES:
            report(len(frames) / _PREVIEW_FRAMES)
            frames.append(frames[-1].advance(min(max(self.speed // 15, 1), _LONGEST_STRIDE)))
        return frames


def _middle(cells: np.ndarray, height: int, width: int) -> np.ndarray:
    top, left = (cells.shape[0] - height) // 2, (cells.shape[1] - width) // 2
    return cells[top : top + height, left : left + width]


def _soup(density: float, side: int = 0) -> _Starter:
    """Random live cells all over, or in a square in the middle."""

    def draw(cells: np.ndarray, chance: np.random.Generator) -> None:
        part = _middle(cells, side, side) if side else cells
        part[:] = chance.random(part.shape) < density

    return draw


def _every_state(states: int) -> _Starter:
    def draw(cells: np.ndarray, chance: np.random.Generator) -> None:
        cells[:] = chance.integers(states, size=cells.shape)

    return draw


def _drawn(picture: str) -> _Starter:
    """A pattern in the middle. Each word is a row of states, with a full stop for 0."""

    def draw(cells: np.ndarray, _chance: np.random.Generator) -> None:
        rows = picture.replace(".", "0").split()
        _middle(cells, len(rows), len(rows[0]))[:] = [list(map(int, row)) for row in rows]

    return draw


# Two clocks. The upper one's pulses pass a diode, and the lower one's meet a diode that faces the other way.
_CIRCUIT = """
    .21333.........33.............
    3.....3333333333.3333333333333
    .33333.........33.............
    ..............................
    ..............................
    ..............................
    .21333.........33.............
    3.....333333333.33333333333333
    .33333.........33.............
"""
_LANGTONS_LOOP = """
    .22222222......
    217.14.142.....
    2.222222.2.....
    272....212.....
    212....212.....
    2.2....212.....
    272....212.....
    21222222122222.
    2.71.71.7111112
    .2222222222222.
"""
_LIFE_LIKE, _GENERATIONS, _TABLE = tr("Life-like"), tr("Generations"), tr("Rule table")

# fmt: off
RULE_SAMPLES = (
    RuleSample(tr("Conway's Life"), "B3/S23", _LIFE_LIKE,
               tr("Chaos settles into still shapes, blinkers and gliders."), _soup(0.35)),
    RuleSample(tr("Brian's Brain"), "B2/S/C3", _GENERATIONS,
               tr("Each cell fires once and then rests, so nearly everything flies."), _soup(0.2)),
    RuleSample(tr("WireWorld"), "WireWorld", _TABLE,
               tr("Electrons run along wires. A diode lets them by one way only."), _drawn(_CIRCUIT),
               (48, 40), 10),
    RuleSample(tr("Langton's Ant"), "Langtons-Ant", _TABLE,
               tr("An ant wanders for 10,000 steps, then builds a straight road."), _drawn("2"), speed=500),
    RuleSample(tr("Cyclic"), "Cyclic14", _TABLE,
               tr("Each colour eats the one before it, until spirals take over."), _every_state(14),
               speed=30),
    RuleSample(tr("Bosco's Rule"), "R5,C0,M1,S34..58,B34..45,NM", tr("Larger than Life"),
               tr("Cells look five cells away, and gather into crawling bugs."), _soup(0.5), (240, 160)),
    RuleSample(tr("Langton's Loops"), "Langtons-Loops", _TABLE,
               tr("A loop carries its own plan, and builds copies of itself."), _drawn(_LANGTONS_LOOP),
               speed=100),
    RuleSample(tr("Snowflake"), "B1/S0123456H", tr("Hexagonal"),
               tr("Ice forms on each hexagon that touches just one frozen cell."), _drawn("1"), (90, 90), 5),
    RuleSample(tr("Star Wars"), "B2/S345/C4", _GENERATIONS,
               tr("Fortresses grow, and fire streams of ships at each other."), _soup(0.3)),
    RuleSample(tr("Day & Night"), "B3678/S34678", _LIFE_LIKE,
               tr("Live and dead obey the same law, and part into lands and seas."), _soup(0.5)),
    RuleSample(tr("Maze"), "B3/S12345", _LIFE_LIKE,
               tr("A small seed grows into winding corridors."), _soup(0.5, 10)),
    RuleSample(tr("HighLife"), "B36/S23", _LIFE_LIKE,
               tr("Almost Life, but with a small shape that copies itself."),
               _drawn("..111 .1..1 1...1 1..1. 111..")),
    RuleSample(tr("Just Friends"), "B2-a/S12", tr("Isotropic"),
               tr("Two neighbours give birth, unless they are side by side."), _soup(0.2)),
    RuleSample(tr("Fredkin's Replicator"), "B13/S024V", tr("Von Neumann"),
               tr("With four neighbours, any drawing becomes many copies of itself."),
               _drawn("111 1.. 11. 1.. 1.."), (129, 101), 5),
    RuleSample(tr("Traffic"), "MAPBQX19Q", tr("MAP"),
               tr("Cells drive downwards, and queue when the way is blocked."), _soup(0.5)),
    RuleSample(tr("Rule {number}", number=30), "W30", tr("One-dimensional"),
               tr("Each row makes the next, and one cell gives endless disorder."), _drawn("1")),
)
# fmt: on
