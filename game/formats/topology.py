"""Golly's way of stating a rule, and a board after it, as in `B3/S23:T30,20`."""

import re

from game.common.errors import InputError
from game.common.geometry import Area
from game.common.language import pgettext, tr
from game.formats.text.decoding import excerpt
from game.life.limits import check_size
from game.life.pattern import Board
from game.life.rules import Rule
from game.life.universe import Universe

# Translators: each of these surfaces completes "the topology :K30,20 is …".
_OTHER_SURFACES = {"K": tr("a Klein bottle"), "C": tr("a cross-surface"), "S": tr("a sphere")}


def split_topology(text: str) -> tuple[str, Board | None]:
    """The rule's spelling and the board that it states, if any. ValueError names what is unsupported."""
    rule, _, suffix = text.partition(":")
    suffix = "".join(suffix.split()).upper()
    if not suffix:
        return rule.strip(), None
    if sized := re.fullmatch(r"([TP])([0-9]{1,18})(?:,([0-9]{1,18}))?", suffix):
        width, height = int(sized[2]), int(sized[3] or sized[2])
        if width == height == 0:
            return rule.strip(), None
        if width and height:
            check_size(height, width)
            return rule.strip(), Board(width, height, wrap=sized[1] == "T")
        surface = tr("an endless cylinder (tube)") if sized[1] == "T" else tr("an endless strip")
    elif re.fullmatch(r"T[0-9,]+[+-][0-9,+-]+", suffix):
        surface = tr("a torus with a shift")
    else:
        surface = _OTHER_SURFACES.get(suffix[0], pgettext("topology", "unknown"))
    raise InputError(
        tr(
            "the topology :{suffix} is {surface}, which is not supported; a board has "
            "dead edges (:P30,20) or wraps (:T30,20)",
            suffix=excerpt(suffix),
            surface=surface,
        )
    )


def rule_text(rule: Rule, board: Board | None) -> str:
    """The rule and any board, in a spelling that every version of Golly reads."""
    text = rule.golly_spelling
    return f"{text}:{'T' if board.wrap else 'P'}{board.width},{board.height}" if board else text


def whole_area(world: Universe) -> Area:
    """The area that a file or a picture covers: the whole board, or with no edges the live cells."""
    return world.extent or world.bounds or Area(0, 0, 1, 1)


def corner(width: int, height: int) -> tuple[int, int]:
    """The (row, column) on Golly's plane of the top left cell of a centred box, such as a board."""
    return -(height // 2), -(width // 2)
