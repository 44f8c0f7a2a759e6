"""The common names of Life's objects, by apgcode."""

import csv
from collections.abc import Mapping
from functools import cache

from game.resources import ASSETS


def name_of(apgcode: str) -> str | None:
    """The common name of the Life object with this canonical apgcode, if it has one."""
    return all_names().get(apgcode)


@cache
def all_names() -> Mapping[str, str]:
    """Every common name, by apgcode."""
    with (ASSETS / "objects.tsv").open(encoding="utf-8", newline="") as file:
        return {
            row["apgcode"]: row["name"]
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        }
