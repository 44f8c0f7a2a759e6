"""The rules that the kiosk's Worlds button offers, each with its colours and a board to begin on."""

from dataclasses import dataclass

import numpy as np

from game.common.language import pgettext
from game.formats.palette import Colour, parse_colour
from game.life.rules import Rule, parse_rule
from game.life.world import World

_PATCH = 12  # cells a side


@dataclass(frozen=True)
class OfferedWorld:
    """A rule with a name for the public. Its `colours`, if any, are for new, young and old cells."""

    name: str
    rule: Rule
    colours: tuple[Colour, ...] | None
    # The generations after which its board makes a telling picture.
    pictured_at: int

    def board(self, shape: tuple[int, int]) -> World:
        """A torus with a symmetric patch in its middle."""
        quarter = np.random.default_rng(59).random((_PATCH // 2, _PATCH // 2)) < 0.55
        patch = np.pad(quarter, (0, _PATCH // 2), "symmetric").astype(np.uint8)
        empty = World(np.zeros(shape, np.uint8), self.rule, wrap=True)
        return empty.write(patch, (shape[0] - _PATCH) // 2, (shape[1] - _PATCH) // 2)


def _offer(name: str, rule: str, colours: str, pictured_at: int) -> OfferedWorld:
    return OfferedWorld(
        name, parse_rule(rule), tuple(map(parse_colour, colours.split())) or None, pictured_at
    )


WORLDS = (
    _offer(pgettext("kiosk", "Life"), "B3/S23", "", 24),
    _offer(pgettext("kiosk", "Sparks"), "B2/S/C3", "#b8f4ff #52c2ff #5a6cf0", 9),
    _offer(pgettext("kiosk", "Star Wars"), "B2/S345/C4", "#ffe27a #ff9a30 #e0403c", 10),
    _offer(pgettext("kiosk", "Maze"), "B3/S12345", "#e8ff9a #8fe04c #17a37f", 30),
    _offer(pgettext("kiosk", "Coral"), "B3/S45678", "#ffd0a0 #ff7a66 #c0409a", 60),
)
