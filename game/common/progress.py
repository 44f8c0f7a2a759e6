"""The callback through which slow work reports its progress and learns that it should stop."""

from collections.abc import Callable

Report = Callable[[float], None]
"""A function that slow work calls, at least five times a second, with the share that is done.

It raises `Cancelled` when the work should stop.
"""


class Cancelled(Exception):
    """The signal that work was cancelled before it finished."""


def no_report(_share: float) -> None:
    """The `Report` of work that nobody watches."""


def portion(report: Report, start: float, end: float) -> Report:
    """The `Report` for one stage of some work, which takes it from `start` to `end`."""
    return lambda share: report(start + share * (end - start))
