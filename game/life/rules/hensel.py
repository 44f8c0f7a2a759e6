"""Hensel's letters, which name the 51 arrangements of neighbours that differ however they are turned.

A neighbourhood is nine bits: bit 3 * row + column is that cell of the 3 × 3 square, so bit 4 is the centre.
"""

from collections.abc import Iterable

Arrangement = tuple[int, str]  # how many neighbours, and the letter ("" for 0 and 8, which have one each)

CENTRE = 1 << 4
_ALL_NEIGHBOURS = 0b111_101_111

# One example of each arrangement of up to four neighbours, row by row. Five to eight are their negatives.
_EXAMPLES = {
    0: {"": "... ... ..."},
    1: {"c": "o.. ... ...", "e": ".o. ... ..."},
    2: {
        "a": "oo. ... ...",
        "c": "o.o ... ...",
        "e": ".o. o.. ...",
        "i": "... o.o ...",
        "k": "o.. ..o ...",
        "n": "..o ... o..",
    },
    3: {
        "a": "oo. o.. ...",
        "c": "o.o ... o..",
        "e": ".o. o.o ...",
        "i": "ooo ... ...",
        "j": ".oo o.. ...",
        "k": ".o. ..o o..",
        "n": "o.o o.. ...",
        "q": ".oo ... o..",
        "r": "o.. o.o ...",
        "y": "o.. ..o o..",
    },
    4: {
        "a": "ooo o.. ...",
        "c": "o.o ... o.o",
        "e": ".o. o.o .o.",
        "i": "o.o o.o ...",
        "j": ".o. o.o o..",
        "k": "oo. ..o o..",
        "n": "ooo ... o..",
        "q": ".oo ..o o..",
        "r": "oo. o.o ...",
        "t": "o.. o.o o..",
        "w": ".oo o.. o..",
        "y": "o.o ..o o..",
        "z": "..o o.o o..",
    },
}


def _orientations(picture: str) -> frozenset[int]:
    """The neighbourhoods made by turning and mirroring a picture."""
    cells = [divmod(index, 3) for index, mark in enumerate(picture.replace(" ", "")) if mark == "o"]
    found = set()
    for _ in range(4):
        cells = [(column, 2 - row) for row, column in cells]
        found.add(sum(1 << 3 * row + column for row, column in cells))
        found.add(sum(1 << 3 * column + row for row, column in cells))
    return frozenset(found)


LETTERS = tuple("".join(_EXAMPLES[min(count, 8 - count)]) for count in range(9))
NEIGHBOURHOODS: dict[Arrangement, frozenset[int]] = {
    (count, letter): frozenset(
        bits if count <= 4 else bits ^ _ALL_NEIGHBOURS for bits in _orientations(picture)
    )
    for count in range(9)
    for letter, picture in _EXAMPLES[min(count, 8 - count)].items()
}


def every_arrangement(counts: Iterable[int]) -> frozenset[Arrangement]:
    """All the arrangements of these numbers of neighbours."""
    return frozenset((count, letter) for count in counts for letter in LETTERS[count] or [""])


def whole_counts(arrangements: frozenset[Arrangement]) -> frozenset[int]:
    """The numbers of neighbours of which every arrangement is present."""
    return frozenset(count for count in range(9) if every_arrangement([count]) <= arrangements)


def spell(arrangements: frozenset[Arrangement]) -> str:
    """The shortest spelling, such as "2-a34q", with letters in alphabetical order."""
    parts = []
    for count in sorted({count for count, _ in arrangements}):
        present = "".join(letter for letter in LETTERS[count] if (count, letter) in arrangements)
        absent = "".join(letter for letter in LETTERS[count] if letter not in present)
        parts.append(f"{count}{min(present, '-' + absent, key=len) if absent else ''}")
    return "".join(parts)
