"""The catalogue, and what its files claim, by a reference engine.

The showpieces need leaps, and are checked with all the rest in tests/ui/desktop/test_library_cards.py.
"""

import re
import subprocess
import sys
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from game.life.board.evolve import evolve
from game.life.objects.census import census
from game.life.objects.identify import identify
from game.life.objects.names import name_of
from game.life.plane.plane import Plane
from game.play.library import KINDS, by_apgcode, catalogue, find, find_for_file, search
from game.resources import ASSETS
from tests.support import plane

OBJECT_FACTS = {"apgcode", "period", "objects"}
CHECKED_FACTS = {
    "still life": OBJECT_FACTS,
    "oscillator": OBJECT_FACTS | {"changing cells"},
    "spaceship": OBJECT_FACTS | {"shift", "speed"},
    "gun": {"period", "growth"},
    "puffer": {"period", "growth", "shift", "speed"},
    "methuselah": {"lifespan", "final population", "objects"},
    "seed": {"lifespan", "final population", "objects"},
    "showpiece": {"growth", "after", "sieve", "lifespan"},
    "part": {"period", "glider at", "glider in", "gliders out"},
}


def each(*kinds, claiming="population"):
    entries = [entry for entry in catalogue() if entry.kind in (kinds or KINDS) and claiming in entry.facts]
    return pytest.mark.parametrize("entry", entries, ids=[entry.key for entry in entries])


def shift_of(entry):
    return tuple(map(int, entry.facts.get("shift", "0, 0").split(",")))


def objects_of(entry):
    return {key: int(count) for count, key in re.findall(r"(\d+) ([^,]+)", entry.facts.get("objects", ""))}


def assert_objects(entry, state, gliders=0):
    counted = census(np.pad(plane.to_cells(state), 10)) if len(state) else {}
    found = Counter({by_apgcode(code).key: count for code, count in counted.items()}, glider=gliders)
    assert {key: found[key] for key in objects_of(entry)} == objects_of(entry)


def states_of(entry, generations, start=0):
    states = [plane.run(plane.place(entry.cells), start)]
    for _ in range(generations):
        states.append(plane.run(states[-1]))
    return states


@each()
def test_a_file_is_plain_life_and_claims_only_what_is_checked(entry):
    pattern = entry.pattern
    assert (pattern.name, pattern.rule, tuple(pattern.warnings)) == (entry.name, "B3/S23", ())
    assert entry.cells.sum() == entry.population
    assert set(entry.facts) <= CHECKED_FACTS[entry.kind] | {"population", "year", "also called"}
    assert re.fullmatch(r"[A-Z][^.]{20,110}\.", entry.sentence)


@each()
def test_the_numbers_in_a_sentence_are_among_the_checked_facts(entry):
    cell_counts = [entry.facts.get(fact) for fact in ("population", "final population", "changing cells")]
    after, _, cell_count = entry.facts.get("after", "0:").partition(":")
    cell_counts.append(cell_count)
    known = {
        "cell": {int(count) for count in cell_counts if count} | set(shift_of(entry)),
        "generation": {entry.period, entry.lifespan, int(after)},
    } | {key: {count} for key, count in objects_of(entry).items()}
    for number, unit in re.findall(r"(?<!Eater )(\d+(?:,\d{3})*) ?([a-z-]*)", entry.sentence):
        assert int(number.replace(",", "")) in known[unit.removesuffix("s")]


@each("still life", "oscillator", "spaceship")
def test_an_object_first_recurs_after_its_period_and_shift(entry):
    first, *later = states_of(entry, entry.period)
    dx, dy = shift_of(entry)
    assert np.array_equal(later[-1], first + dy * plane.ROW + dx)
    assert not any(np.array_equal(state - state[0], first - first[0]) for state in later[:-1])
    assert entry.heading == (np.sign(dx), np.sign(dy))
    generations_alive = Counter(np.concatenate(later).tolist())
    changing = sum(count < entry.period for count in generations_alive.values())
    assert changing == int(entry.facts.get("changing cells", changing))


@each("still life", "oscillator", "spaceship")
def test_an_object_is_identified_as_what_it_claims_to_be(entry):
    identity = identify(entry.cells)
    assert (identity.kind, identity.apgcode, identity.period) == (entry.kind, entry.apgcode, entry.period)
    assert (identity.speed or "") == entry.speed
    assert name_of(entry.apgcode) == entry.name
    assert by_apgcode(entry.apgcode) is entry


@each("still life", "oscillator", claiming="objects")
def test_a_group_is_made_of_its_objects(entry):
    assert_objects(entry, plane.place(entry.cells))


@each("gun")
def test_a_gun_first_recurs_after_its_period_with_gliders_added(entry):
    first, *later = states_of(entry, entry.period, start=2 * entry.period)
    assert [bool(np.isin(first, state).all()) for state in later] == [False] * (entry.period - 1) + [True]
    assert len(later[-1]) - len(first) == int(entry.facts["growth"])


@each("puffer")
def test_a_puffer_grows_as_claimed(entry):
    growth = entry.facts["growth"]
    if not growth.isdigit():
        # Slow, diagonal engines take a long time to get clear of the mess that they start in.
        span = {"linear": 1300, "quadratic": 40, "irregular": 200}[growth]
        states = [plane.run(plane.place(entry.cells), span)]
        for generations in (span, 2 * span):
            states.append(plane.run(states[-1], generations))
        earlier_gain, later_gain = np.diff([len(state) for state in states])
        assert later_gain > earlier_gain > 0
        if growth != "irregular":
            assert round(np.log2(later_gain / earlier_gain)) == {"linear": 1, "quadratic": 2}[growth]
        return
    populations = np.array([len(state) for state in states_of(entry, 3 * entry.period, start=600)])
    gains = [set(populations[gap:] - populations[:-gap]) for gap in range(1, entry.period + 1)]
    assert gains[-1] == {int(growth)}
    assert all(len(gain) > 1 for gain in gains[:-1])


@each("puffer", claiming="speed")
def test_a_puffers_front_moves_at_its_speed(entry):
    speed, span = Fraction(entry.speed.split()[0].replace("c", "1")), 384
    early = plane.run(plane.place(entry.cells), 2 * span)
    fronts = [np.max(np.divmod(state, plane.ROW)[::-1], axis=1) for state in (early, plane.run(early, span))]
    for axis in np.flatnonzero(entry.heading):
        assert fronts[1][axis] - fronts[0][axis] == speed * span
    if entry.period:
        assert shift_of(entry) == tuple(speed * entry.period * way for way in entry.heading)


@each("methuselah", "seed")
def test_a_pattern_settles_exactly_at_its_lifespan(entry):
    restless, settled = states_of(entry, 1, start=entry.lifespan - 1)
    assert plane.split_ash(restless) is None
    assert len(settled) == int(entry.facts["final population"])
    staying, gliders = plane.split_ash(settled)
    if "objects" in entry.facts:
        assert_objects(entry, staying, gliders)


def headings_of(gliders):
    """The compass point of each glider in a state that holds nothing else."""
    later = plane.run(gliders, 4)
    flights = {"NE": 1 - plane.ROW, "NW": -1 - plane.ROW, "SE": 1 + plane.ROW, "SW": plane.ROW - 1}
    found = [way for way, by in flights.items() for _ in range(np.isin(gliders + by, later).sum() // 5)]
    assert len(gliders) == len(later) == 5 * len(found)
    return found


@each("part")
def test_a_part_handles_its_glider_and_is_as_it_was(entry):
    left, top = map(int, entry.facts["glider at"].split(","))
    cells = entry.cells.copy()
    cells[top : top + 3, left : left + 3] = 0
    whole, part = plane.place(entry.cells), plane.place(cells)
    assert headings_of(np.setdiff1d(whole, part)) == [entry.facts["glider in"]]
    assert identify(cells).period == entry.period
    after = plane.run(whole, 360)
    assert np.isin(part, after).all()
    assert (", ".join(headings_of(np.setdiff1d(after, part))) or "none") == entry.facts["gliders out"]


def test_the_catalogue_is_complete_and_unambiguous():
    entries = catalogue()
    assert {entry.path for entry in entries} == set((ASSETS / "patterns").rglob("*.rle"))
    assert list(dict.fromkeys(entry.kind for entry in entries)) == list(KINDS)
    assert sum(bool(entry.apgcode) for entry in entries) >= 110
    assert len({entry.sentence for entry in entries}) == len(entries)
    for entry in entries:
        assert all(find(name) is entry for name in (entry.key, entry.name.upper(), *entry.aliases))


def test_the_classics_are_there():
    still = "block beehive pond"
    moving = "blinker pulsar pentadecathlon glider lwss mwss hwss"
    growing = "r-pentomino acorn ten-cell-row gosper-glider-gun"
    assert set(f"{still} {moving} {growing}".split()) <= {entry.key for entry in catalogue()}


def test_whatever_commonly_arises_from_a_soup_has_an_entry():
    soup = np.random.default_rng(1).random((768, 768)) < 0.35
    found = census(evolve(soup, 6000, wrap=True), wrap=True)
    common = [code for code, count in found.items() if count > 1 and code != "unsettled"]
    assert len(common) > 12
    assert [code for code in common if not by_apgcode(code)] == []


def test_unknown_names_and_codes_find_nothing():
    assert find("no such thing") is find("") is find("../objects") is None
    assert by_apgcode("unsettled") is by_apgcode("") is None


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("glider", "glider"),
        (" BOAT ", "boat"),
        ("r pentomino", "r-pentomino"),
        ("half bakery", "bi-loaf-1"),
        ("gosper gun", "gosper-glider-gun"),
        ("xq4_6frc", "lwss"),
        ("eppstein", "weekender"),
        ("chess", "sir-robin"),
    ],
)
def test_search_puts_the_best_match_first(text, first):
    assert search(text)[0].key == first


def test_search_narrows_by_every_word():
    assert search(" ") == list(catalogue())
    assert search("zzz") == search("[*") == []
    assert {entry.kind for entry in search("guns")} == {"gun"}
    assert {entry.period for entry in search("oscillator period 30")} == {30}
    assert find("queen bee shuttle") not in search("period 3")


def test_an_entry_describes_itself():
    assert find("lwss").summary == "Spaceship, period 4, c/2 orthogonal"
    assert find("acorn").summary == "Methuselah, lifespan 5,206"
    assert find("block").summary == "Still life"
    credits = [find(key).credit for key in ("gosper-glider-gun", "acorn", "spark-coil", "block")]
    assert credits == ["Found by Bill Gosper in 1970", "Found by Charles Corderman", "Found in 1971", ""]


def test_shared_cells_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        find("block").cells[0, 0] = 0


def test_the_catalogue_and_its_cells_load_without_numba():
    code = (
        "import sys, game.play.library as l; [e.cells for e in l.catalogue()]; print('numba' in sys.modules)"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert result.stdout.strip() == "False"


def test_lidka_settles_exactly_at_its_lifespan():
    entry = find("lidka")
    rows, columns, _ = Plane.from_pattern(entry.pattern).leap(entry.lifespan - 1).live_cells()
    restless = ((rows + plane.ROW // 2) * plane.ROW + columns + plane.ROW // 2).astype(np.int32)
    assert plane.split_ash(restless) is None
    assert plane.split_ash(plane.run(restless)) is not None


def test_a_key_finds_the_same_entry_in_place_of_a_file():
    assert all(find_for_file(entry.key) == find(entry.key) for entry in catalogue())
