"""Golly's way of stating a rule, and a board after it, as in `B3/S23:T30,20`."""

import re

from game.common.errors import InputError, cause_of
from game.common.geometry import Area
from game.common.language import tr
from game.formats.text.decoding import excerpt
from game.life.limits import check_size
from game.life.pattern import Board
from game.life.rules import Rule
from game.life.surface import Surface
from game.life.universe import Universe

_SIZE = r"([0-9]{1,18})(\*?)([+-][0-9]{1,18})?(\*?)"
_SUFFIX = re.compile(rf"([TPKCS]){_SIZE}(?:,{_SIZE})?")


def split_topology(text: str) -> tuple[str, Board | None]:
    """The rule's spelling and the board that it states, if any. InputError names any fault in the board.

    A tube or strip has 0 for its endless size, until `Board.holding` gives it one.
    """
    rule, _, suffix = text.partition(":")
    suffix = "".join(suffix.split()).upper()
    try:
        board = _board(suffix) if suffix else None
    except InputError as error:
        fault = tr(
            "the topology :{suffix} is not possible: {cause}", suffix=excerpt(suffix), cause=cause_of(error)
        )
        raise InputError(fault) from error
    if board:
        check_size(board.height or 1, board.width or 1)
    return rule.strip(), board


def _board(suffix: str) -> Board | None:
    if not (found := _SUFFIX.fullmatch(suffix)):
        raise InputError(
            tr("give one such as :P30,20, :T30,20, :T30+5,20, :T0,20, :K30*,20, :C30,20 or :S30")
        )
    letter, across = found[1], found.groups("")[1:5]
    down = found.groups("")[5:] if found[6] else (found[2], "", "", "")
    sizes = height, width = int(down[0]), int(across[0])
    twisted = [axis for axis, size in enumerate((down, across)) if size[1] or size[3]]
    shifts = {axis: int(size[2]) for axis, size in enumerate((down, across)) if int(size[2] or 0)}
    if len(twisted) > (letter == "K"):
        raise InputError(tr("only a Klein bottle takes a *, and on one of its sizes"))
    if len(shifts) > (letter in "TK" and all(sizes)):
        raise InputError(tr("only a torus or a Klein bottle takes a shift, and on one of its sizes"))
    if not all(sizes):
        if letter not in "TP":
            raise InputError(tr("only :T and :P can be endless"))
        return Board(width, height, False, Surface(letter, sizes.index(0))) if any(sizes) else None
    axis, shift = next(iter(shifts.items()), (0, 0))
    if letter == "K":
        axis = twisted[0] if twisted else 0
        if shifts and axis not in shifts:
            raise InputError(tr("a Klein bottle can be shifted only on its twisted size"))
    elif letter in "TP" and not shift % sizes[axis]:
        return Board(width, height, wrap=letter == "T")
    return Board(width, height, False, Surface(letter, axis, shift).fitted(sizes))


def rule_text(rule: Rule, board: Board | None) -> str:
    """The rule and any board, in a spelling that every version of Golly reads."""
    if board is None:
        return rule.golly_spelling
    if board.surface:
        return f"{rule.golly_spelling}:{board.surface.spelling(board.width, board.height)}"
    return f"{rule.golly_spelling}:{'T' if board.wrap else 'P'}{board.width},{board.height}"


def whole_area(world: Universe) -> Area:
    """The area that a file or a picture covers: the whole board, or with no edges the live cells."""
    return world.extent or world.bounds or Area(0, 0, 1, 1)


def corner(width: int, height: int) -> tuple[int, int]:
    """The (row, column) on Golly's plane of the top left cell of a centred box, such as a board."""
    return -(height // 2), -(width // 2)
