"""A player's parts as the text that is kept of them, such as `reflector 3 5 south-east mirrored`."""

from game.play.puzzles.machine.designs import DESIGNS
from game.play.puzzles.machine.lattice import CLOCKWISE
from game.play.puzzles.machine.level import MachineLevel, MachinePart, Parts

_HEADINGS = {heading.label: heading for heading in CLOCKWISE}


def parts_text(parts: Parts) -> str:
    """Each part's type, row, column and heading, as in a level's file, and if it is mirrored or slips."""
    return "; ".join(
        f"{part.type.value} {part.spot[0]} {part.spot[1]} {part.heading.label}"
        + " mirrored" * part.mirrored
        + " slips" * part.slips
        for part in parts
    )


def read_parts(lines: list[list[str]], level: MachineLevel) -> Parts:
    """The parts that these words describe; none if they are damaged, or if the level does not allow them."""
    stock, parts = list(level.stock), list[MachinePart]()
    try:
        for name, row, column, heading, *flags in lines:
            part_type = stock.pop([each.value for each in stock].index(name))
            mirrored = "mirrored" in flags and len(DESIGNS[level.period][part_type]) > 1
            spot = int(row), int(column)
            part = MachinePart(part_type, spot, _HEADINGS[heading], mirrored, slips="slips" in flags)
            if spot not in level.spots or not level.has_room(part, (*level.fixed, *parts)):
                return ()
            parts.append(part)
    except (ValueError, KeyError):
        return ()
    return tuple(parts)
