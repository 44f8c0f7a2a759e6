"""The command `gliderbox run`: run a pattern with no window, then print or save the result."""

import argparse
import json
import os
import sys

import numpy as np

from game.cli.headless import automatic_board, run_in_steps
from game.cli.messages import warn
from game.cli.source import read_and_warn
from game.common.errors import InputError
from game.common.geometry import Area
from game.formats import SAVE_SUFFIXES, UnsupportedPatternError, rle_text, save
from game.formats.text.decoding import excerpt
from game.formats.topology import split_topology
from game.formats.writers.encode import as_rows
from game.life.limits import MAX_SIDE
from game.life.pattern import Pattern
from game.life.rules import parse_rule
from game.life.surface import Topology
from game.life.world import World

_PICTURE_SUFFIXES = (".png", ".gif")
_PRINTED_ROWS, _PRINTED_COLUMNS = 60, 78
_BORDER = 8  # cells around the action in a picture of an open plane


def run(arguments: argparse.Namespace) -> int:
    """Carry out the command, and return its exit status."""
    output, generations = arguments.output, arguments.generations
    if output is not None:
        _check_output(output, arguments)
    pattern, start, watched = _prepare(arguments)
    animated = output is not None and output.lower().endswith(".gif")

    action: Area | None = None
    for world in run_in_steps(start, generations, watched, _BORDER if animated and watched else None):
        if animated and watched and (box := world.bounds):
            action = box | (action or box)

    if output == "-":
        sys.stdout.write(
            rle_text(_live_cells(world), world.rule, pattern.name, pattern.author, pattern.comments)
        )
    elif output and output.lower().endswith(_PICTURE_SUFFIXES):
        from game.cli.pictures import save_picture  # Pillow is slow to import

        shown = start if animated else world
        if watched:
            shown = _close_up(shown, action or shown.bounds)
        save_picture(shown, output, generations if animated else None, arguments.cell_size)
    elif output and (
        lost := save(world, output, name=pattern.name, author=pattern.author, comments=pattern.comments)
    ):
        warn(f"{output} cannot hold {'; '.join(lost)}. RLE (.rle) keeps everything")

    if arguments.json:
        print(json.dumps(_facts(world, pattern)))
    elif output is None:
        print(_summary(world, pattern))
    return 0


def _check_output(output: str, arguments: argparse.Namespace) -> None:
    """Refuse now what could otherwise only be refused after a long run."""
    if output == "-":
        if arguments.json:
            raise InputError("-o - and --json would both use standard output; choose one")
        return
    name = output.lower()
    if not (name.endswith(_PICTURE_SUFFIXES) or name.removesuffix(".gz").endswith(tuple(SAVE_SUFFIXES))):
        known = ", ".join([*SAVE_SUFFIXES, *_PICTURE_SUFFIXES])
        raise InputError(f"the suffix of {output!r} names no format; use one of {known}")
    if not os.path.isdir(folder := os.path.dirname(output) or "."):
        raise InputError(f"cannot write {output}: there is no folder {folder}")
    if name.endswith(".gif"):
        from game.formats.images import check_gif_length  # Pillow is slow to import

        check_gif_length(arguments.generations)


def _prepare(arguments: argparse.Namespace) -> tuple[Pattern, World, str]:
    """The pattern, its World, and those edges of the board that nobody asked for."""
    size, margin = arguments.size, arguments.margin
    wrap: Topology | None = None if arguments.edges is None else arguments.edges == "wrap"
    rule = board = None
    if arguments.rule is not None:
        spelling, board = split_topology(arguments.rule)
        rule = parse_rule(spelling)
        if board:
            if size or margin is not None:
                raise InputError(
                    f"the rule {arguments.rule} states a board, so leave out --size and --margin"
                )
            wrap = board.topology if wrap is None else wrap
            size = (board.width or MAX_SIDE, board.height or MAX_SIDE)
    try:
        pattern = read_and_warn(arguments.file, size)
    except UnsupportedPatternError as error:
        if rule is None:
            raise InputError(f"{error}\nTo run its cells under another rule, add --rule.") from error
        warn(f"{error}\nIts cells run under {rule} instead.")
        pattern = error.pattern

    rule = rule or pattern.rule
    if board:
        board = board.holding(pattern.cells.shape)
        size = board.width, board.height
    if not rule.has_state(pattern.cells.max(initial=0)):
        warn(f"{rule} has only {rule.states} states, so cells in higher states were left out")
    if pattern.board and margin is not None:
        warn("the file states its own board, so --margin has no effect; use --size for another")
    if size is None and margin is None:
        return pattern, *automatic_board(
            pattern, rule, None if wrap is None else bool(wrap), arguments.generations
        )
    return pattern, World.from_pattern(pattern, margin, size=size, rule=rule, wrap=wrap), ""


def _close_up(world: World, box: Area | None) -> World:
    """The part of the board around a box."""
    part = (box or Area(0, 0, _BORDER, _BORDER)).grown(_BORDER) & world.extent
    return world.replace(cells=world.window(*part).copy(), ages=world.age_window(*part).copy())


def _live_cells(world: World) -> np.ndarray:
    return world.window(*world.bounds or (0, 0, 0, 0))


def _facts(world: World, pattern: Pattern) -> dict[str, object]:
    return {
        "name": pattern.name,
        "generation": world.generation,
        "population": world.population,
        "births": world.births,
        "deaths": world.deaths,
        "mean_age": world.mean_age,
        "width": world.width,
        "height": world.height,
        "rule": str(world.rule),
        "edges": world.edges,
    }


def _summary(world: World, pattern: Pattern) -> str:
    """The figures in words, and the cells as well if they fit a terminal."""
    lines = [excerpt(pattern.name)] if pattern.name else []
    edges = world.surface.name if world.surface else "wrapping" if world.wrap else "dead"
    lines += [
        f"Generation {world.generation:,}: population {world.population:,}, "
        f"births {world.births:,}, deaths {world.deaths:,}",
        f"Rule {world.rule} on a board of {world.width:,} x {world.height:,} with {edges} edges",
    ]
    cells = _live_cells(world)
    height, width = cells.shape
    if height > _PRINTED_ROWS or width > _PRINTED_COLUMNS:
        lines.append(f"The cells span {width:,} x {height:,}; save them with -o out.rle or -o out.png")
    elif cells.size:
        lines.append(b"".join(as_rows(cells)).decode().rstrip())
    return "\n".join(lines)
