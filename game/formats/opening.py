"""The choice between a board and the endless plane for what a file holds."""

import os
from dataclasses import replace
from typing import Self

from game.common.errors import InputError
from game.common.geometry import Size
from game.common.language import tr
from game.common.progress import Report, no_report
from game.formats.readers.load import load_any
from game.life.pattern import Pattern
from game.life.plane.plane import Plane
from game.life.rules import Rule, parse_rule
from game.life.universe import Edges, Universe
from game.life.world import World


class LoadablePlane(Plane):
    """The plane that the package offers as `game.Plane`, which can also be read from a file."""

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, report: Report = no_report) -> Self:
        """The cells of a file of any format and size, without any board that it states.

        Raises PatternError for a bad file, and ValueError for a rule that cannot run on the plane.
        """
        pattern = load_any(path, report=report)
        return cls.unpack(_plane_of(pattern, pattern.rule).pack())


def open_universe(
    pattern: Pattern,
    *,
    size: Size | None = None,
    margin: int | None = None,
    rule: Rule | str | None = None,
    edges: Edges | None = None,
) -> Universe:
    """The board or plane that a pattern opens on. The arguments are what the user insists on.

    Raises InputError when the cells do not fit the board, or the rule cannot run on the plane.
    """
    rule = parse_rule(pattern.rule if rule is None else rule)
    sized = size is not None or margin is not None
    if edges == Edges.NONE and sized:
        raise InputError(tr("the endless plane has no size and no margin"))
    if edges == Edges.NONE or (edges is None and not sized and belongs_on_plane(pattern, rule)):
        return _plane_of(pattern, rule)
    wrap = None if edges is None else edges == Edges.WRAP
    return World.from_pattern(pattern, margin, size=size, rule=rule, wrap=wrap)


def belongs_on_plane(pattern: Pattern, rule: Rule) -> bool:
    """Whether nothing asks for a board: neither the file, as pairs do, nor the rule."""
    return pattern.board is None and pattern.format != "pairs" and rule.runs_on_plane


def _plane_of(pattern: Pattern, rule: Rule) -> Plane:
    if isinstance(pattern.plane, Plane):
        return pattern.plane if rule == pattern.plane.rule else pattern.plane.with_rule(rule)
    return Plane.from_pattern(replace(pattern, origin=pattern.position or pattern.origin), rule=rule)
