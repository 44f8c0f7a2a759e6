"""Every fact on a library card comes true in the window, after Load and Go to."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache

import numpy as np

import game
from game.play import library
from tests.support.storage import cells_of

# These say nothing of what the pattern does.
HISTORY = {"year", "also called"}
COMPASS = {(1, -1): "NE", (-1, -1): "NW", (1, 1): "SE", (-1, 1): "SW"}
SIEVES = {
    "primes": (7000, [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53]),
    "twin primes": (9400, [5, 11, 17, 29, 41, 59, 71]),
}


def numbers(text):
    return [int(number) for number in re.findall(r"-?\d+", text)]


def headings(cells):
    """The compass point of each glider among cells that hold nothing else."""
    later, found = cells_of(plane_of(cells).advance(4)), []
    for (dx, dy), name in COMPASS.items():
        found += [name] * (len({(row + dy, column + dx) for row, column in cells} & later) // 5)
    assert len(cells) == 5 * len(found)
    return ", ".join(found) or "none"


def plane_of(cells):
    return game.Plane(np.zeros((1, 1), np.uint8)).paint(*np.array(list(cells), int).reshape(-1, 2).T, 1)


class Card:
    """A card that has just been loaded. It has a method for each fact, which fails unless that comes true."""

    def __init__(self, player, entry):
        self._player, self._entry, self._at = player, entry, cache(self._go_to)

    def _go_to(self, generation):
        player = self._player
        player.desktop.running.go_to(str(generation))
        while player.context.session.busy:
            player.frames(1, 0)
        assert player.world.generation == generation
        return player.world

    def _gains(self, *generations):
        return np.diff([self._at(generation).population for generation in generations]).tolist()

    def _part(self):
        """A machine part's own cells, without the glider on its way in."""
        (left, top), (row, column) = numbers(self._entry.facts["glider at"]), self._at(0).bounds.corner
        return cells_of(self._at(0)) - {(row + top + y, column + left + x) for y, x in np.ndindex(3, 3)}

    def population(self, claim):
        assert self._at(0).population == int(claim)

    def apgcode(self, claim):
        assert game.identify(self._at(0).window(*self._at(0).bounds)).apgcode == claim

    def period(self, claim):
        period, kind = int(claim), self._entry.kind
        if kind == "part":
            assert self._part() <= cells_of(self._at(360)) & cells_of(self._at(360 + period))
        elif kind == "gun":
            assert cells_of(self._at(2 * period)) < cells_of(self._at(3 * period))
        elif kind == "puffer":
            assert len(set(self._gains(600, 600 + period, 600 + 2 * period))) == 1
        else:
            dx, dy = numbers(self._entry.facts.get("shift", "0, 0"))
            moved = {(row + dy, column + dx) for row, column in cells_of(self._at(0))}
            assert cells_of(self._at(period)) == moved

    def _front_moves(self, start, generations):
        early, late = self._at(start).bounds, self._at(start + generations).bounds
        steps = late.right - early.right, late.bottom - early.bottom
        return [step * way for step, way in zip(steps, self._entry.heading, strict=True)]

    def shift(self, claim):
        assert self._front_moves(0 if self._entry.apgcode else 600, self._entry.period) == numbers(claim)

    def speed(self, claim):
        start, span = (0, self._entry.period) if self._entry.apgcode else (768, 384)
        cells, _, generations = claim.split()[0].partition("c/")
        speed = Fraction(max(numbers(cells), default=1), int(generations))
        assert max(self._front_moves(start, span)) == speed * span

    def changing_cells(self, claim):
        phases = [cells_of(self._at(generation)) for generation in range(self._entry.period)]
        assert len(set.union(*phases) - set.intersection(*phases)) == int(claim)

    def growth(self, claim):
        entry = self._entry
        if claim.isdigit():
            start = 2 * entry.period if entry.kind == "gun" else 600
            assert self._gains(start, start + entry.period) == [int(claim)]
        elif claim == "sawtooth":
            troughs = [256 * (4**turn - 1) for turn in range(1, 7)]
            assert {self._at(trough).population for trough in troughs} == {entry.population}
            peaks = [self._at(trough // 2).population for trough in troughs]
            assert peaks == sorted(set(peaks)) and peaks[-1] > 10 * entry.population
        else:
            ratio = self._at(1 << 16).population / self._at(1 << 15).population
            assert 3.7 < ratio < 4.1 if claim == "quadratic" else 1.8 < ratio < 2.2

    def after(self, claim):
        generation, population = numbers(claim)
        assert self._at(generation).population == population

    def lifespan(self, claim):
        """The population repeats from then on. All that these leave has a period that divides 60."""
        assert self._gains(int(claim), int(claim) + 60) == [0]

    def final_population(self, claim):
        assert self._at(self._entry.lifespan).population == int(claim)

    def objects(self, claim):
        ash = self._at(self._entry.lifespan or 0)
        counted = game.census(np.pad(ash.window(*ash.bounds), 10))
        found = Counter({library.by_apgcode(code).key: count for code, count in counted.items()})
        assert all(found[key] == int(count) for count, key in re.findall(r"(\d+) ([^,]+)", claim))

    def sieve(self, claim):
        """Its ships leave to the left, 60 cells apart for each whole number."""
        generation, primes = SIEVES[claim]
        columns = self._at(generation).live_cells()[1] - self._at(0).bounds.left
        escaped = np.unique(columns[columns < -20])
        noses = escaped[np.diff(escaped, prepend=escaped[0] - 60) > 8]
        assert ((noses - noses[0]) / 60 + primes[0]).tolist() == primes

    def glider_at(self, _claim):
        assert self._at(0).population - len(self._part()) == 5

    def glider_in(self, claim):
        assert headings(cells_of(self._at(0)) - self._part()) == claim

    def gliders_out(self, claim):
        assert headings(cells_of(self._at(360)) - self._part()) == claim


def test_every_card_comes_true_after_load(launch):
    player = launch(size=(800, 600))
    player.press("L", "Ctrl+2")
    patterns = player.control("Patterns list")
    assert set(patterns.items()) == set(library.catalogue())
    for index, entry in enumerate(patterns.items()):
        patterns.choose(index)
        player.control("Load").activate()
        start, card = player.world, Card(player, entry)
        assert (start.edges, start.rule, start.generation) == ("none", "B3/S23", 0), entry.key
        assert np.array_equal(start.window(*start.bounds), entry.cells), entry.key
        for fact in sorted(entry.facts.keys() - HISTORY):
            print(entry.key, fact)  # The last line of a failure's output names it.
            getattr(card, fact.replace(" ", "_"))(entry.facts[fact])
