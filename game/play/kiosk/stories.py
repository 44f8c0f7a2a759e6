"""What the kiosk calls objects, and what it tells of them."""

from collections.abc import Mapping
from dataclasses import dataclass

from game.common.language import tr
from game.life.objects.names import all_names
from game.play import library
from game.play.spotting.sighting import Sighting

# For objects that have no story of their own.
_GENERAL_STORIES = {
    "still life": tr("Every one of its cells has two or three neighbours, so it never changes."),
    "oscillator": tr("It comes back to the same shape every {period} generations."),
    "spaceship": tr("Every {period} generations it has rebuilt itself a little farther on."),
    "gun": tr("It sends out a spaceship every {period} generations, for ever."),
}
_KINDS = {"xs": "still life", "xp": "oscillator", "xq": "spaceship"}


def object_kinds() -> dict[str, str]:
    """The kind of everything that has a name, by its English name."""
    kinds = {name: _KINDS[apgcode[:2]] for apgcode, name in all_names().items()}
    return kinds | {entry.name: entry.kind for entry in library.catalogue()}


@dataclass(frozen=True)
class ObjectTexts:
    """A museum's names and stories for objects, by English name. Without `english`, no others are used."""

    names: Mapping[str, str]
    stories: Mapping[str, str]
    english: bool

    def story(self, sighting: Sighting) -> tuple[str, str]:
        """A sentence about an object, and who found it if that is known."""
        name = sighting.name or ""
        entry = library.find(name)
        general = _GENERAL_STORIES[sighting.kind].format(period=sighting.period)
        sentence = self.stories.get(name) or (entry.sentence if entry and self.english else general)
        return sentence, entry.credit if entry else ""
