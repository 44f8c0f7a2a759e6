"""Count what arises from seeded soups, for the field guide's rarity tiers: `python -m tests.soup_counts`."""

from collections import Counter

import numpy as np

from game.life.objects.census import QUICK, UNSETTLED, count_objects
from game.life.objects.names import name_of
from game.life.world import World
from game.play import library
from game.play.spotting.rarity import ALL_OBJECTS, COUNTS_FILE
from game.play.spotting.template_match import match_templates

SOUPS, SIDE, DENSITY, GENERATIONS = 36, 1024, 0.35, 600


def count_soup(seed, side=SIDE):
    """How often each entry is on one wrapped board, and how many objects there are in all."""
    soup = (np.random.default_rng(seed).random((side, side)) < DENSITY).astype(np.uint8)
    cells = World(soup, wrap=True).advance(GENERATIONS).cells
    objects = count_objects(cells, "B3/S23", True, QUICK, None)
    del objects[UNSETTLED]
    counts = Counter({ALL_OBJECTS: objects.total()})
    counts.update(library.find(each.name).key for each in match_templates(cells, 0, 0, 0))
    for code, count in objects.items():
        if entry := library.find(name_of(code) or ""):
            counts[entry.key] += count
    return counts


def main():
    counts = sum(map(count_soup, range(SOUPS)), Counter())
    rows = [("entry", "count"), *sorted(counts.items(), key=lambda item: (-item[1], item[0]))]
    COUNTS_FILE.write_text("".join(f"{key}\t{count}\n" for key, count in rows), encoding="utf-8")


if __name__ == "__main__":
    main()
