"""Everything that the puzzle says to a player, in one table so that it can be translated."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.play.puzzles.convoy.level import Level

WORDING: Mapping[str, str] = {
    # The level screen.
    "title": "Convoy",
    "tagline": "Shoot down spaceships with gliders.",
    "leave": "Back",
    "leave_tip": "Leave the puzzles",
    "star_total": "{earned} of {possible}",
    "best_glider": "1 glider · gen. {generation}",
    "best_gliders": "{gliders} gliders · gen. {generation}",
    "choose": "Choose a level. Each has three stars: for winning, for few gliders and for being quick.",
    # The panels.
    "levels": "Levels",
    "levels_tip": "Choose another level",
    "escape_tip": "Go back to aiming, or to the levels",
    "goal": "GOAL",
    "time_limit": "Time limit {generation}",
    "goal_stable": "Stop every ship and let the board settle.",
    "goal_empty": "Stop every ship and leave nothing behind.",
    "goal_silence": "Stop every gun and ship, and let the board settle.",
    "star_won": "Win",
    "star_glider": "With one glider",
    "star_gliders": "With {gliders} gliders",
    "star_generations": "By generation {generation}",
    "best": "best {score}",
    "gliders": "GLIDERS",
    "gliders_left": "{gliders} left",
    "glider_tip": "Select this glider",
    "next_glider_tip": "Select the next glider",
    "add": "Add a glider",
    "add_tip": "Add a glider",
    "delay": "Delay",
    "delay_tip": "How many generations the glider waits before it leaves",
    "sooner": "Sooner",
    "sooner_tip": "Leave one generation sooner",
    "later": "Later",
    "later_tip": "Leave one generation later",
    "up": "Up",
    "down": "Down",
    "left": "Left",
    "right": "Right",
    "nudge_tip": "Nudge the glider by one cell",
    "leap_tip": "Move the glider by five cells",
    "turn": "Turn",
    "turn_tip": "Turn the glider to fly another way",
    "take_back": "Take back",
    "take_back_tip": "Take the glider off the board",
    "clear": "Clear",
    "clear_tip": "Take back every glider",
    "undo": "Undo",
    "undo_tip": "Undo the last change",
    "redo": "Redo",
    "redo_tip": "Redo what was undone",
    "hint": "Hint",
    "hint_tip": "Show one more shot of a solution",
    "use_hint": "Use hint",
    "use_hint_tip": "Put your gliders where the hints are",
    "fire": "Fire",
    "pause": "Pause",
    "resume": "Resume",
    "result": "Result",
    "fire_tip": "Fire the gliders, or pause them",
    "retry": "Retry",
    "retry_tip": "Go back to aiming, with your gliders as they were",
    "step_back": "Step back",
    "step_back_tip": "Go back one generation",
    "step": "Step",
    "step_tip": "Go on one generation",
    "rewind_tip": "Go to generation 0",
    "skip_tip": "Go to the end",
    "timeline_tip": "Drag to look ahead before you fire, or to rewind afterwards",
    "generation": "Generation",
    "slower": "Slower",
    "slower_tip": "Play more slowly",
    "faster": "Faster",
    "faster_tip": "Play faster",
    "speed": "per second",
    # Marks on the board.
    "mark_zone": "Launch zone",
    "mark_protected": "Protect",
    "mark_hint": "Hint {number}",
    "mark_delayed_hint": "Hint {number} · delay {generations}",
    # The two lines under the board.
    "coach_place": "Click or tap in a launch zone to place a glider.",
    "coach_lines": "Gliders fly diagonally. Aim ahead of the ship, so that both arrive together.",
    "coach_missed": "The faint ship shows where it will be when your glider crosses its line.",
    "coach_select": "Fire when ready, or select a glider to adjust it.",
    "coach_waiting": "Getting the look-ahead ready.",
    "coach_flying": "Gliders away!",
    "coach_watching": "Drag the timeline to rewind. Retry takes you back to aiming.",
    "aim_ship": "On target: meets a ship at generation {generation}.",
    "aim_gun": "On target: meets the gun or its fire at generation {generation}.",
    "aim_obstacle": "Meets an obstacle at generation {generation}.",
    "aim_protected": "Meets a protected structure at generation {generation}!",
    "aim_debris": "Meets debris or another glider at generation {generation}.",
    "aim_blocked": "Something is in the way of the launch.",
    "aim_early": "Misses: too early. Add {generations} to the delay.",
    "aim_late": "Misses: too late. Take {generations} off the delay.",
    "aim_far": "Misses: too late. Turn or move it to cross further ahead of the ship.",
    "aim_near": "Misses: too early. Turn or move it to cross nearer to the ship.",
    "aim_miss": "Misses. Aim it across the line of a ship.",
    "ahead_won": "Look-ahead: you win at generation {generation}.",
    "ahead_escaped": "Look-ahead: a ship gets away.",
    "ahead_damaged": "Look-ahead: a protected structure is damaged.",
    "ahead_timeout": "Look-ahead: the board does not settle in time.",
    "ahead_debris": "Look-ahead: debris is left, where the dots are.",
    "ahead_hidden_debris": "Look-ahead: debris is left just outside the field.",
    "ahead_firing": "Look-ahead: gliders are still being fired.",
    "ahead_spilled": "Look-ahead: the wreckage spreads out of control.",
    "ahead_blocked": "Look-ahead: something is in the way of a launch.",
    "ahead_unknown": "Look-ahead: the dots show generation {generation}. Fire to see the rest.",
    "refused_zone": "Gliders start inside a launch zone.",
    "refused_heading": "This zone does not fire in that direction.",
    "refused_turn": "Gliders fly only one way from here.",
    "refused_early": "A glider cannot leave before generation 0. Move it closer instead.",
    "refused_late": "Gliders must leave by generation {generation}.",
    "refused_crowded": "Too close to another glider. Move them apart first.",
    "refused_budget": "No gliders are left. Move one or take one back.",
    "refused_selection": "Select a glider first.",
    "refused_empty": "There is no glider to take back.",
    "refused_hint": "There are no more hints.",
    # The result card.
    "result_lost": "Not this time",
    "result_won": "You win",
    "result_perfect": "Perfect!",
    "won_stable": "No ship is left. The board settled at generation {generation}.",
    "won_empty": "A clean sweep at generation {generation}.",
    "won_silence": "The gun is silent. The board settled at generation {generation}.",
    "lost_escaped": "A ship got away at generation {generation}.",
    "lost_damaged": "A protected structure was damaged at generation {generation}.",
    "lost_timeout": "Time ran out: the board had not settled by generation {generation}.",
    "lost_hidden_timeout": "Time ran out: debris is still churning just outside the field.",
    "lost_debris": "The board settled, but debris is left.",
    "lost_hidden_debris": "The board settled, but debris is left just outside the field.",
    "lost_firing": "Gliders are still being fired.",
    "lost_spilled": "The wreckage spread out of control at generation {generation}.",
    "lost_blocked": "Something was in the way of the launch at generation {generation}.",
    "advice_lost": "One cell or one generation changes everything. Nudge a glider, or take a hint.",
    "advice_missed": "A glider hit nothing. Aim until a ring shows the hit.",
    "advice_unarmed": "Place a glider in a launch zone before you fire.",
    "score_gliders": "Gliders: {score}",
    "score_generations": "Generations: {score}",
    "par": "par {score}",
    "new_record": "New record",
    "next": "Next level",
    # How to play.
    "help": "How to play",
    "help_tip": "Show the rules and the keys",
    "close": "Close",
    "arrows": "Arrows",
    "help_place": "Click or tap in a launch zone to place a glider. Drag to move it; tap it to turn it.",
    "help_aim": "Dashed lines show where the gliders and the ships go. A ring marks where they meet.",
    "help_nudge": "Nudge the glider, or change its delay. The smallest change gives another explosion.",
    "help_ahead": "The shading shows how far the explosion reaches, and dots show what it leaves.",
    "help_fire": "Fire, and Life does the rest. You lose if a ship leaves the field, something protected "
    "is damaged, or time runs out. Retry as often as you like.",
}


@dataclass(frozen=True)
class Message:
    """A key of WORDING, with the numbers that go into it."""

    key: str
    values: Mapping[str, int] = field(default_factory=dict)

    def text(self, wording: Mapping[str, str] = WORDING) -> str:
        """The sentence, in English where `wording` lacks it. Braces that name no value stay as they are."""
        template = wording.get(self.key, WORDING[self.key])
        return re.sub(r"\{(\w+)\}", lambda gap: str(self.values.get(gap[1], gap[0])), template)


def _level_key(level: "Level", part: str) -> str:
    return f"level_{level.key}_{part}".replace("-", "_")


def every_text(levels: Iterable["Level"]) -> dict[str, str]:
    """The English for all that a player of these levels can read, by key."""
    parts = {_level_key(each, part): getattr(each, part) for each in levels for part in ("name", "brief")}
    return {**WORDING, **parts}


@dataclass(frozen=True)
class Words:
    """The puzzle's texts in one language. `replacements` has some of the keys of `every_text`."""

    replacements: Mapping[str, str] = field(default_factory=dict)

    def __call__(self, message: Message | str, **values: int) -> str:
        """The text of a message, or of a key and its numbers."""
        return (Message(message, values) if isinstance(message, str) else message).text(self.replacements)

    def name(self, level: "Level") -> str:
        """What a level is called."""
        return self.replacements.get(_level_key(level, "name"), level.name)

    def brief(self, level: "Level") -> str:
        """A level's idea, in one line."""
        return self.replacements.get(_level_key(level, "brief"), level.brief)
