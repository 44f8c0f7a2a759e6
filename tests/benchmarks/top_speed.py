"""The speed that a user of the window gets, with stats, history and drawing, beside bgolly's."""

import shutil

from tests.benchmarks.engine import golly_time
from tests.benchmarks.measure import Result, soup
from tests.benchmarks.window import probe
from tests.benchmarks.window_probe import RACE_GENERATIONS, RACE_SIDES
from tests.support.desktop_session import DesktopSession


def run():
    """A row for each size of soup."""
    with DesktopSession((1920, 1080)) as x11:
        rates = probe(x11, "races")
    for side, ours in zip(RACE_SIDES, rates, strict=True):
        measured = f"{ours:,.0f} gen/s"
        if shutil.which("bgolly"):
            theirs = RACE_GENERATIONS / golly_time(soup(side), RACE_GENERATIONS)
            measured += f", {ours / theirs:.1f} × QuickLife's {theirs:,.0f}"
        yield Result(f"The window at top speed, {side}² soup, {RACE_GENERATIONS:,} generations", measured)
