"""The kiosk's own words, and what it calls objects and tells of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from game.life.objects.names import all_names
from game.play import library
from game.play.spotting.sighting import Sighting

TEXTS = {
    "invitation": "Touch the screen to play",
    # Buttons
    "draw": "Draw",
    "why": "Why?",
    "pause": "Pause",
    "play": "Play",
    "step": "Step",
    "clear": "Clear",
    "puzzles": "Puzzles",
    # The line above the buttons
    "hint_draw": "Drag to draw, or pick a creature. Tap an object for its story.",
    "hint_creature": "Tap the board to put it there",
    "hint_spaceship": "Tap the board to put it there, or swipe to aim it",
    "hint_why": "Touch any cell to see what happens to it next, then press Step",
    # The countdown
    "still_playing": "Still playing?",
    "carry_on": "Touch the screen to carry on",
    # Stories. The first four are for objects that have none of their own.
    "story_still_life": "Every one of its cells has two or three neighbours, so it never changes.",
    "story_oscillator": "It comes back to the same shape every {period} generations.",
    "story_spaceship": "Every {period} generations it has rebuilt itself a little farther on.",
    "story_gun": "It sends out a spaceship every {period} generations, for ever.",
    "found_by_in": "Found by {who} in {year}",
    "found_by": "Found by {who}",
    "found_in": "Found in {year}",
    "and": "and",
    # The keypad
    "pin_title": "Staff only",
    "pin_prompt": "Enter the PIN to close the exhibit",
    "pin_wrong": "Wrong PIN. Try again in {seconds} s",
    "pin_confirm": "OK",
    "pin_cancel": "Cancel",
}

_KINDS = {"xs": "still life", "xp": "oscillator", "xq": "spaceship"}


def object_kinds() -> dict[str, str]:
    """The kind of everything that has a name, by its English name."""
    kinds = {name: _KINDS[apgcode[:2]] for apgcode, name in all_names().items()}
    return kinds | {entry.name: entry.kind for entry in library.catalogue()}


@dataclass(frozen=True)
class Storybook:
    """`names` and `stories` are a museum's, by English name. Without `english`, no others are used."""

    names: Mapping[str, str] = field(default_factory=dict)
    stories: Mapping[str, str] = field(default_factory=dict)
    english: bool = True

    def label_words(self, kind_words: Mapping[str, str]) -> dict[str, str]:
        """What labels call each kind and object. One with no name that may be used goes by its kind."""
        kinds = {} if self.english else object_kinds()
        by_kind = {name: kind_words[kind] for name, kind in kinds.items() if kind in kind_words}
        return {**kind_words, **by_kind, **self.names}

    def story(self, sighting: Sighting, texts: Mapping[str, str]) -> tuple[str, str]:
        """A sentence about an object, and who found it if that is known."""
        name = sighting.name or ""
        entry = library.find(name)
        usual = texts[f"story_{sighting.kind.replace(' ', '_')}"].format(period=sighting.period)
        sentence = self.stories.get(name) or (entry.sentence if entry and self.english else usual)
        if entry is None or not entry.credit:
            return sentence, ""
        key = "found" + "_by" * bool(entry.discoverer) + "_in" * bool(entry.year)
        who = entry.discoverer.replace(" and ", f" {texts['and']} ")
        return sentence, texts[key].format(who=who, year=entry.year)
