"""The rules that have names, and the families that we recognise but cannot run."""

import re

from game.common.language import Text, tr

NAMED_2D: dict[str, str] = {
    tr("Conway's Life"): "B3/S23",
    tr("HighLife"): "B36/S23",
    tr("Day & Night"): "B3678/S34678",
    tr("Seeds"): "B2/S",
    tr("Maze"): "B3/S12345",
    tr("Mazectric"): "B3/S1234",
    tr("Life without Death"): "B3/S012345678",
    tr("2x2"): "B36/S125",
    tr("34 Life"): "B34/S34",
    tr("Morley"): "B368/S245",
    tr("Replicator"): "B1357/S1357",
    tr("Diamoeba"): "B35678/S5678",
    tr("Coral"): "B3/S45678",
    tr("Anneal"): "B4678/S35678",
    tr("Brian's Brain"): "B2/S/C3",
    tr("Star Wars"): "B2/S345/C4",
    tr("Fireworks"): "B13/S2/C21",
    tr("Lava"): "B45678/S12345/C8",
    tr("Just Friends"): "B2-a/S12",
    tr("tlife"): "B3/S2-i34q",
    tr("Bosco's Rule"): "R5,C0,M1,S34..58,B34..45,NM",
    tr("WireWorld"): "WireWorld",
    tr("Langton's Ant"): "Langtons-Ant",
    tr("Langton's Loops"): "Langtons-Loops",
    tr("Cyclic"): "Cyclic14",
}

NAMED_1D: dict[str, str] = {
    tr("Rule {number}", number=number): f"W{number}" for number in (30, 54, 60, 90, 110, 150, 184)
}

# Names that files use, beyond those of the presets.
ALIASES = {
    "Life": "B3/S23",
    "Conway": "B3/S23",
    "Game of Life": "B3/S23",
    "Conway's Game of Life": "B3/S23",
    "LifeHistory": "B3/S23",
    "LifeSuper": "B3/S23",
    "DryLife": "B37/S23",
    "Pedestrian Life": "B38/S23",
    "EightLife": "B3/S238",
    "HoneyLife": "B38/S238",
    "3-4 Life": "B34/S34",
    "Move": "B368/S245",
}

_COUNTS = r"(?:[bs/]|\d[-\d]*)"
FOREIGN_FAMILIES = (
    (
        r"r\d+,.*",
        tr(
            "{rule}: wide neighbourhoods are supported only as Larger than Life, "
            "spelt as in R5,C0,M1,S34..58,B34..45,NM"
        ),
    ),
    (
        r"[-/\dbscg]*\d-?[omp][-/\dbscgomp]*h",
        tr("{rule}: hexagonal rules with the letters o, m and p are not supported"),
    ),
    (
        r"jvn-?29|(nobili|hutton)-?32",
        tr("{rule}: this von Neumann machine is built into Golly's own code, and is not supported"),
    ),
    (rf"{_COUNTS}[/\dbscgxyz]*l[evio]?", tr("{rule}: triangular rules are not supported")),
    (r"ms?,?d?\d+([;,]\d+){15}", tr("{rule}: Margolus rules are not supported")),
    (r"\d+(,\d+){5,},?", tr("{rule}: MCell's rule tables are not supported")),
    (r"3d\d.*", tr("{rule}: three-dimensional rules are not supported")),
    (
        r".+(history|super|investigator)",
        tr("{rule}: marked-cell rules other than LifeHistory and LifeSuper are not supported"),
    ),
    (r"[bs]\d.*\|[bs]\d.*", tr("{rule}: alternating rules are not supported")),
)


def named_spelling(text: str) -> str | None:
    """The spelling of the rule with this name, if there is one.

    Case, spaces and apostrophes do not matter, and a hyphen or underscore may stand for one of the name's own
    spaces. Any other mark makes another name: `Conway--` is not Life.
    """
    given = "".join(_words(text))
    for name, spelling in (NAMED_2D | NAMED_1D | ALIASES).items():
        words = _words(name)
        if given.startswith(words[0]) and re.fullmatch("[_-]?".join(map(re.escape, words)), given):
            return spelling
    return None


def _words(name: str) -> list[str]:
    return re.sub(r"['’](?=s)", "", name.lower().replace("&", "and")).split()


def foreign_family(text: str) -> Text | None:
    """The refusal, with a field `rule`, of the unsupported family that this spelling belongs to, if any."""
    for spelling, refusal in FOREIGN_FAMILIES:
        if re.fullmatch(spelling, text, re.IGNORECASE):
            return refusal
    return None
