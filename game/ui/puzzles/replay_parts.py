"""The parts that Convoy and Machines share in the bar under a replay."""

from collections.abc import Callable, Sequence

import numpy as np

from game.play.session import Timeline
from game.ui.toolkit.control import Label
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import Column
from game.ui.toolkit.style import SMALL


def smoothed_timeline(populations: np.ndarray | Sequence[int], period: int, marks: Sequence[int]) -> Timeline:
    """The population of each generation, summed over a period so that a steady flicker does not show."""
    padded = np.r_[np.resize(populations, period)[1:], populations]
    sums = np.convolve(padded, np.ones(period, np.int64), "valid")
    return Timeline(0, len(sums) - 1, False, np.arange(len(sums)), sums, np.array(marks, np.int64))


def captioned_figure(layer: Layer, value: Callable[[], int], caption: str) -> Column:
    """A large number over a small caption."""
    return Column(
        Label(layer, lambda: str(value()), size=18, bold=True, align="centre").sized(height=26),
        Label(layer, caption, layer.gui.style.theme.dim, size=SMALL, align="centre").sized(height=18),
    )
