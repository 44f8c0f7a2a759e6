"""Rule tables and Larger than Life beside bgolly, and the refusal of tables that are too large."""

import re
import tempfile
from contextlib import suppress
from functools import partial

import numpy as np

from game import evolve
from game.life.rules import RuleError, parse_rule
from game.life.rules.tables.tree_rule import read_rule
from tests.benchmarks.measure import Result, best_time, duration, faster
from tests.support import golly_rules
from tests.support.tables import INTRICATE, SPRAWLING

RACES = [
    ("Bosco's Rule", 100, 5),
    ("R10,C255,M1,S2..3,B3..3,NM", 100, 5),
    ("WireWorld", 20, 10),
    ("Cyclic", 20, 10),
]


def run():
    """Yield a row for each target."""
    for label, text in (("too many transitions", SPRAWLING), ("too intricate", INTRICATE)):
        seconds = best_time(partial(_refuse, text), 1)
        yield Result(f"Refusing a table: {label}", duration(seconds), "within 2 s", seconds <= 2)
    if not golly_rules.INSTALLED:
        yield Result("Comparisons with Golly", "skipped: Golly is not installed")
        return
    for name, generations, factor in RACES:
        rule = parse_rule(name)
        cells = np.random.default_rng(1).integers(0, rule.states, (1024, 1024), np.uint8)
        ours = best_time(partial(evolve, cells, generations, rule, True), 5)
        with tempfile.TemporaryDirectory() as folder:
            printed = golly_rules.bgolly(folder, cells, generations, rule, True, "-b", "-q")
        stamps = re.findall(r"^(\d[\d.e-]*) [\d,]+$", printed, re.MULTILINE)
        work = f"evolve, {name}, 1024² torus, {generations} generations"
        yield faster(work, ours, float(stamps[-1]) - float(stamps[0]), factor)


def _refuse(text):
    with suppress(RuleError):
        read_rule(text)
        raise AssertionError("the table was not refused")
