"""Everything that the puzzle says to a player, in one table so that it can be translated."""

from collections.abc import Mapping
from dataclasses import dataclass, field

WORDING: Mapping[str, str] = {
    "goal_stable": "Stop every ship and let the board settle.",
    "goal_empty": "Leave nothing behind.",
    "goal_silence": "Stop the gun for good and let the board settle.",
    "won_stable": "No ship is left. The board settled at generation {generation}.",
    "won_empty": "A clean sweep at generation {generation}.",
    "won_silence": "The gun is silent. The board settled at generation {generation}.",
    "lost_escaped": "A ship got away at generation {generation}.",
    "lost_damaged": "A protected structure was damaged at generation {generation}.",
    "lost_timeout": "Time ran out: the board had not settled by generation {generation}.",
    "lost_debris": "The board settled, but debris is left.",
    "lost_hidden_debris": "The board settled, but debris is left just outside the field.",
    "lost_firing": "Gliders are still being fired.",
    "lost_spilled": "The wreckage spread out of control at generation {generation}.",
    "lost_blocked": "Something was in the way of the launch at generation {generation}.",
    "refused_zone": "Gliders start inside a launch zone.",
    "refused_heading": "This zone does not fire in that direction.",
    "refused_turn": "Gliders fly only one way from here.",
    "refused_early": "A glider cannot leave before generation 0. Move it closer instead.",
    "refused_late": "Gliders must leave by generation {generation}.",
    "refused_crowded": "Too close to another glider.",
    "refused_budget": "No gliders are left. Move one or take one back.",
    "refused_selection": "Select a glider first.",
    "refused_empty": "There is no glider to take back.",
    "refused_hint": "There are no more hints.",
    "aim_ship": "Meets a ship at generation {generation}.",
    "aim_gun": "Meets the gun or its fire at generation {generation}.",
    "aim_obstacle": "Meets an obstacle at generation {generation}.",
    "aim_protected": "Meets a protected structure at generation {generation}!",
    "aim_debris": "Meets debris or another glider at generation {generation}.",
    "aim_blocked": "Something is in the way of the launch.",
    "aim_early": "Too early: fire {generations} later.",
    "aim_late": "Too late: fire {generations} sooner, or move closer.",
    "aim_miss": "Misses.",
}


@dataclass(frozen=True)
class Message:
    """A key of WORDING, with the numbers that go into it."""

    key: str
    values: Mapping[str, int] = field(default_factory=dict)

    def text(self, wording: Mapping[str, str] = WORDING) -> str:
        """The sentence, in English where `wording` lacks it."""
        return wording.get(self.key, WORDING[self.key]).format_map(self.values)
