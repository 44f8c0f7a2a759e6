"""Rules: their spellings, what they say when mistyped, and how the panels change them."""

import copy
import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.life.rules import LIFE, RuleError, UnsupportedRuleError, hensel, parse_rule
from game.life.rules.names import NAMED_1D, NAMED_2D
from tests.support.boards import FAMILIES, SEEDS, random_rule

SPELLINGS = {
    "B3/S23": [
        "b3/s23",
        "b3/S23",
        "B3S23",
        "S23/B3",
        "s23b3",
        "23/3",
        "B3/23",
        " B3 / S32 ",
        "B3_S23",
        "23/3/2",
        "Life",
        "life",
        "LifeHistory",
        "LifeSuper",
        "Conway’s Life",
        "B3/S23/C2",
        "B3aceijknqry/S23",
        "B3/S23/",
    ],
    "B2/S": ["/2", "b2s", "B2", "Seeds"],
    "B234/S": ["B234"],
    "B/S": ["/", "BS"],
    "B36/S125": ["125/36", "2x2"],
    "B34/S34": ["34 Life", "34/34"],
    "B3678/S34678": ["day and night"],
    "B0124/S025": ["025/0124"],
    "B2/S345/C4": ["345/2/4", "b2/s345/4", "B2S345/G4", "B2S345C4", "g4b2s345", "C4/S345/B2", "StarWars"],
    "B2/S/C3": ["/2/3", "brians-brain"],
    "B2/S/C256": ["/2/256"],
    "B2-a/S12": ["12/2-a", "B2ceikn/S12", "b2-as12", "B2-A/S12"],
    "B2c3c/S": ["b2c3cs"],
    "B3/S2-i34q": ["tlife"],
    "B2ce3aejnr4aj5y6a/S1e2-a3-cij4aijkrtz5cnqr/C3": ["1e2-a3-cij4aijkrtz5cnqr/2ce3aejnr4aj5y6a/3"],
    "W22": ["w22", "Rule 22", "W022"],
    "W0": ["w0"],
}


@pytest.mark.parametrize("canonical", SPELLINGS)
def test_spellings(canonical):
    for spelling in [canonical, *SPELLINGS[canonical]]:
        assert parse_rule(spelling) == canonical, spelling


@pytest.mark.parametrize("family", FAMILIES)
@given(seed=SEEDS)
def test_a_rule_reads_back_from_its_spelling_and_from_copies(family, seed):
    rule = random_rule(family, seed)
    for same in (parse_rule(json.loads(json.dumps(rule))), pickle.loads(pickle.dumps(rule)), copy.copy(rule)):
        assert (same, same.states, same.table.tolist()) == (rule, rule.states, rule.table.tolist())


def test_presets_are_spelt_canonically_and_found_by_name():
    for name, spelling in (NAMED_2D | NAMED_1D).items():
        rule = parse_rule(spelling)
        assert parse_rule(name).name == rule.name == name
    assert [parse_rule(each).number for each in NAMED_1D.values()] == [30, 54, 60, 90, 110, 150, 184]
    assert parse_rule("B1/S1").name == "B1/S1"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("B39/S23", "9: a cell has only 8 neighbours"),
        ("29/3", "9: a cell has only 8 neighbours"),
        ("B2z/S", "2z: the letters for 2 are a, c, e, i, k, n"),
        ("B3/S8c", "8c: 8 takes no letter"),
        ("B3/S2-4", "2-: a minus needs letters after it"),
        ("B3/S2,3", "2,: ',' has no place in a rule"),
        ("Bx/S23", "x: expected a number of neighbours"),
        ("B3/B6", "B6: birth is given twice"),
        ("B2/S/C1", "C1: a rule has from 2 to 256 states"),
        ("/2/257", "C257: a rule has from 2 to 256 states"),
        ("B2/S/Cx", "Cx: the third part is the number of states"),
        ("1/2/3/4", "at most three parts"),
        ("W256", "W256: 1D rules run from W0 to W255"),
        ("W-1", "W-1: 1D rules run from W0 to W255"),
        ("30", "30: a number alone is not a rule"),
        ("  ", "the rule is empty"),
        ("B3/S23:T10,10", "without the ':' part"),
        ("?!", "?!: this is not a rule"),
        pytest.param("B3/S" + "2" * 10**6, "too long to be a rule", id="long"),
        (None, "a rule is text"),
    ],
)
def test_a_mistyped_rule_points_at_the_fault(text, message):
    with pytest.raises(RuleError) as raised:
        parse_rule(text)
    assert message in str(raised.value)
    assert not isinstance(raised.value, UnsupportedRuleError)


@pytest.mark.parametrize(
    ("text", "family"),
    [
        ("B2o/S2m34H", "hexagonal"),
        ("B4/S345L", "triangular"),
        ("R6,C0,S46-80,B47-61", "Larger than Life"),
        ("R1,C0,M1,S1..1,B1..1,NX", "Larger than Life"),
        *((name, "built into Golly") for name in ("JvN29", "Nobili32", "Hutton32")),
        ("B3-kq4j/S2-i34qSuper", "marked-cell"),
        ("B36/S23History", "marked-cell"),
        ("0,3,1,1,3,3,3,3,3,3", "rule tables"),
        ("Byl-Loop", "rule tables"),
        ("Sand-Margolus-emulated", "rule tables"),
    ],
)
def test_an_unsupported_rule_is_refused_by_name(text, family):
    with pytest.raises(UnsupportedRuleError, match=family) as raised:
        parse_rule(text)
    assert str(raised.value).startswith(text[:40])


@settings(max_examples=500)
@given(st.text("BSCGWbsw0123456789/-_acekz ,:²٣\0İ", max_size=14) | st.text(max_size=8))
def test_any_text_is_a_rule_or_a_rule_error(text):
    try:
        rule = parse_rule(text)
    except RuleError as error:
        assert str(error)
    else:
        assert parse_rule(str(rule)) == rule


def test_the_letters_share_out_every_neighbourhood():
    assert len(hensel.NEIGHBOURHOODS) == 51
    found = sorted(bits for group in hensel.NEIGHBOURHOODS.values() for bits in group)
    assert found == [bits for bits in range(512) if not bits & hensel.CENTRE]


def test_the_table_is_indexed_row_by_row():
    assert LIFE.table.tolist() == [
        bits.bit_count() == 3 or (bits.bit_count(), bits & 16) == (4, 16) for bits in range(512)
    ]
    assert parse_rule("W16").table[[0b000_001_000, 0b000_100_000]].tolist() == [1, 0]


def test_counts_are_those_at_which_every_arrangement_works():
    rule = parse_rule("B2-a3/S12c")
    assert (rule.birth, rule.survival, rule.totalistic) == ({3}, {1}, False)
    assert (LIFE.birth, LIFE.survival, LIFE.totalistic) == ({3}, {2, 3}, True)


def test_tick_boxes_and_cases():
    assert LIFE.toggled("B", 6).name == "HighLife"
    assert parse_rule("Star Wars").toggled("S", 3) == "B2/S45/C4"
    assert parse_rule("B2-a/S12").toggled("B", 2) == "B2/S12"
    assert parse_rule("W30").flipped(0).flipped(4) == "W15"
    for change in (
        lambda: LIFE.toggled("B", 9),
        lambda: LIFE.flipped(0),
        lambda: parse_rule("W30").flipped(8),
    ):
        with pytest.raises(RuleError):
            change()


def test_feeding_adds_the_same_cases_to_any_2d_rule():
    assert LIFE.fed() == "B345678/S1234"
    assert parse_rule("B2-a/S06c/C5").fed() == "B2-a345678/S012346c/C5"
    assert not parse_rule("W30").can_feed


def test_a_rule_cannot_be_changed():
    with pytest.raises(AttributeError):
        LIFE.states = 3
    assert not LIFE.table.flags.writeable
