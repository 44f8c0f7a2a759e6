"""What a label says, and which objects deserve one most."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from game.life.objects.identity import OSCILLATOR, STILL_LIFE
from game.play.spotting.sighting import GUN, Sighting

# A translation may replace any of these, and any object's English name, such as "Glider".
TEXTS = {
    "still life": "Still life",
    "oscillator": "Oscillator",
    "spaceship": "Spaceship",
    "with_period": "{name} · period {period}",
    "with_cells": "{name} · {cells} cells",
}


def label_of(sighting: Sighting, names: Mapping[str, str]) -> str:
    """Its name, or else its kind, with the fact that tells most about it."""
    words = TEXTS | dict(names)
    name = words.get(sighting.name, sighting.name) if sighting.name else words[sighting.kind]
    if sighting.kind == STILL_LIFE:
        return name if sighting.name else words["with_cells"].format(name=name, cells=sighting.population)
    if not sighting.name or (sighting.kind == OSCILLATOR and sighting.period > 2):
        return words["with_period"].format(name=name, period=sighting.period)
    return name


@dataclass(frozen=True)
class LabelGroup:
    """The objects in view that would have the same label."""

    label: str
    worth: float
    members: list[Sighting]


def by_worth(objects: list[Sighting], names: Mapping[str, str]) -> list[LabelGroup]:
    """The kinds of object among these: first what moves, then what is large or scarce."""
    alike: dict[object, list[Sighting]] = defaultdict(list)
    for each in objects:
        alike[each.name or each.apgcode].append(each)
    labelled: dict[str, list[Sighting]] = defaultdict(list)
    for members in alike.values():
        labelled[label_of(members[0], names)] += members
    species = [LabelGroup(label, _worth(members), members) for label, members in labelled.items()]
    return sorted(species, key=lambda each: -each.worth)


def _worth(members: list[Sighting]) -> float:
    first = members[0]
    motion = 6 if first.speed or first.kind == GUN else min(first.period - 1, 2)
    return motion + math.log2(first.population) - math.log2(len(members)) / 2
