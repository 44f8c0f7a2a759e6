"""What a label says, and which objects deserve one most."""

import math
from collections import defaultdict
from dataclasses import dataclass

from game.common.language import Language, ngettext, tr
from game.life.objects.identity import OSCILLATOR, STILL_LIFE
from game.play.library import KIND_NAMES
from game.play.spotting.sighting import GUN, Sighting


def label_of(sighting: Sighting) -> str:
    """An object's name, or else its kind, with the fact that tells most about it."""
    name, cells = sighting.name or KIND_NAMES[sighting.kind], sighting.population
    if sighting.kind == STILL_LIFE and not sighting.name:
        return ngettext("{name} · {cells} cell", "{name} · {cells} cells", cells, name=name, cells=cells)
    if not sighting.name or (sighting.kind == OSCILLATOR and sighting.period > 2):
        return tr("{name} · period {period}", name=name, period=sighting.period)
    return name


@dataclass(frozen=True)
class LabelGroup:
    """The objects in view that would have the same label."""

    label: str
    worth: float
    members: list[Sighting]


def by_worth(objects: list[Sighting], language: Language) -> list[LabelGroup]:
    """The kinds of object among these: first what moves, then what is large or scarce."""
    alike: dict[object, list[Sighting]] = defaultdict(list)
    for each in objects:
        alike[each.name or each.apgcode].append(each)
    labelled: dict[str, list[Sighting]] = defaultdict(list)
    for members in alike.values():
        labelled[language(label_of(members[0]))] += members
    groups = [LabelGroup(label, _worth(members), members) for label, members in labelled.items()]
    return sorted(groups, key=lambda each: -each.worth)


def _worth(members: list[Sighting]) -> float:
    first = members[0]
    motion = 6 if first.speed or first.kind == GUN else min(first.period - 1, 2)
    return motion + math.log2(first.population) - math.log2(len(members)) / 2
