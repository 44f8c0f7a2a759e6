"""The command `gliderbox run`: run a pattern with no window, then print or save the result."""

import argparse
import json
import os
import sys

import numpy as np

from game.cli.headless import Run, run_on_board, run_on_plane, run_unasked
from game.cli.messages import warn
from game.cli.source import find_rule, read_and_warn
from game.common.errors import InputError, quoted_path
from game.common.geometry import Area
from game.formats import SAVE_SUFFIXES, UnsupportedPatternError, best_suffix, rle_text, save
from game.formats.opening import belongs_on_plane
from game.formats.text.decoding import excerpt
from game.formats.topology import split_topology
from game.formats.writers.encode import as_rows
from game.formats.writers.save import PICTURE_SUFFIXES, highest_state
from game.life.limits import MAX_SIDE
from game.life.pattern import Pattern
from game.life.placement import with_cells
from game.life.surface import Topology
from game.life.universe import Edges, Universe
from game.life.world import World

_PRINTED_ROWS, _PRINTED_COLUMNS = 60, 78
_BORDER = 8  # cells around the action in a picture of an open plane


def run(arguments: argparse.Namespace) -> int:
    """Carry out the command, and return its exit status."""
    output, generations = arguments.output, arguments.generations
    if output is not None:
        _check_output(output, arguments)
    animated = output is not None and output.lower().endswith(".gif")
    pattern, done = _carry_out(arguments, animated)
    world = done.end

    if output == "-":
        cells = world if world.extent is None else _live_cells(world)
        sys.stdout.write(rle_text(cells, world.rule, pattern.name, pattern.author, pattern.comments))
    elif output and output.lower().endswith(PICTURE_SUFFIXES):
        from game.cli.pictures import save_in_theme  # Pillow is slow to import

        shown = done.start if animated else world
        if done.is_automatic and isinstance(shown, World):
            shown = _close_up(shown, done.action or shown.bounds)
        save_in_theme(shown, output, generations, arguments.cell_size)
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
    if not (name.endswith(PICTURE_SUFFIXES) or name.removesuffix(".gz").endswith(tuple(SAVE_SUFFIXES))):
        known = ", ".join([*SAVE_SUFFIXES, *PICTURE_SUFFIXES])
        raise InputError(f"the suffix of {quoted_path(output)} names no format; use one of {known}")
    if not os.path.isdir(folder := os.path.dirname(output) or "."):
        raise InputError(f"cannot write {output}: there is no folder {folder}")
    if name.endswith(".gif"):
        from game.formats.images import check_gif_length  # Pillow is slow to import

        check_gif_length(arguments.generations)


def _carry_out(arguments: argparse.Namespace, animated: bool) -> tuple[Pattern, Run]:
    """The pattern, and its run on the board or plane that the arguments and the file choose."""
    size, margin = arguments.size, arguments.margin
    endless = arguments.edges == Edges.NONE
    wrap: Topology | None = None if arguments.edges is None else arguments.edges == "wrap"
    rule = board = None
    if arguments.rule is not None:
        spelling, board = split_topology(arguments.rule)
        rule = find_rule(spelling, arguments.file)
        if board:
            if size or margin is not None:
                raise InputError(
                    f"the rule {arguments.rule} states a board, so leave out --size and --margin"
                )
            wrap = board.topology if wrap is None else wrap
            size = (board.width or MAX_SIDE, board.height or MAX_SIDE)
    try:
        pattern = read_and_warn(arguments, size)
    except UnsupportedPatternError as error:
        if rule is None:
            raise InputError(f"{error}\nTo run its cells under another rule, add --rule.") from error
        warn(f"{error}\nIts cells run under {rule} instead.")
        pattern = error.pattern

    rule = rule or pattern.rule
    if endless and (size is not None or margin is not None):
        raise InputError("the endless plane has no size and no margin, so leave out --edges none")
    if not rule.has_state(highest_state(pattern)):
        warn(f"{rule} has only {rule.states} states, so cells in higher states were left out")
    if pattern.board and margin is not None:
        warn("the file states its own board, so --margin has no effect; use --size for another")
    generations = arguments.generations
    if size is not None or margin is not None:
        pattern = with_cells(pattern)
        if board:
            board = board.holding(pattern.cells.shape)
            size = board.width, board.height
        world = World.from_pattern(pattern, margin, size=size, rule=rule, wrap=wrap)
        return pattern, run_on_board(world, "", generations)
    # A macrocell is for the plane, and a table would spell out every cell of a board that nobody chose.
    wants_plane = (arguments.output or "").lower().removesuffix(".gz").endswith((".mc", ".csv"))
    if endless or (wants_plane and wrap is None and belongs_on_plane(pattern, rule)):
        return pattern, run_on_plane(pattern, rule, generations)
    return pattern, run_unasked(pattern, rule, None if wrap is None else bool(wrap), generations, animated)


def _close_up(world: World, box: Area | None) -> World:
    """The part of the board around a box."""
    part = (box or Area(0, 0, _BORDER, _BORDER)).grown(_BORDER) & world.extent
    return world.replace(cells=world.window(*part).copy(), ages=world.age_window(*part).copy())


def _live_cells(world: Universe) -> np.ndarray:
    return world.window(*world.bounds or (0, 0, 0, 0))


def _facts(world: Universe, pattern: Pattern) -> dict[str, object]:
    area = world.extent or world.bounds or Area(0, 0, 0, 0)
    return {
        "name": pattern.name,
        "generation": world.generation,
        "population": world.population,
        "births": world.births,
        "deaths": world.deaths,
        "mean_age": world.mean_age,
        "width": area.width,
        "height": area.height,
        "rule": str(world.rule),
        "edges": world.edges,
    }


def _summary(world: Universe, pattern: Pattern) -> str:
    """The figures in words, and the cells as well if they fit a terminal."""
    lines = [excerpt(pattern.name)] if pattern.name else []
    figures = f"Generation {world.generation:,}: population {world.population:,}"
    if world.births is not None and world.deaths is not None:
        figures += f", births {world.births:,}, deaths {world.deaths:,}"
    place = "the endless plane"
    if board := world.extent:
        edges = world.surface.name if world.surface else "wrapping" if world.wrap else "dead"
        place = f"a board of {board.width:,} x {board.height:,} with {edges} edges"
    lines += [figures, f"Rule {world.rule} on {place}"]
    height, width = (world.bounds or Area(0, 0, 0, 0)).shape
    if height > _PRINTED_ROWS or width > _PRINTED_COLUMNS:
        lines.append(
            f"The cells span {width:,} x {height:,}; save them with -o out{best_suffix(world)} or -o out.png"
        )
    elif height:
        lines.append(b"".join(as_rows(_live_cells(world))).decode().rstrip())
    return "\n".join(lines)
