"""The arguments of every subcommand. This imports nothing slow, so that `--help` answers at once."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from game import __version__
from game.common.errors import InputError
from game.life.limits import check_size
from game.play import parse_input

_PATTERN = "a pattern file of any format, - for standard input, or a bundled pattern's name such as acorn"
_LARGEST = 10**18 - 1  # a count must fit 64 bits
_MOST_GENERATIONS = 10**1000  # on the plane
_LEAST_MEMORY = 16 << 20


def parse_arguments(argv: Sequence[str]) -> Namespace:
    """The options, with `handler` naming the `module.function` in `commands` that acts on them."""
    if argv and argv[0] in _COMMANDS:
        summary, define, handler = _COMMANDS[argv[0]]
        parser = ArgumentParser(f"gliderbox {argv[0]}", description=f"{summary[0].upper()}{summary[1:]}.")
        define(parser)
        parser.set_defaults(handler=handler)
        return parser.parse_intermixed_args(argv[1:])
    commands = "\n".join(f"  {name:<11}{summary}" for name, (summary, *_) in _COMMANDS.items())
    parser = ArgumentParser(
        "gliderbox",
        usage="%(prog)s [FILE] [options]\n       %(prog)s COMMAND [options]",
        description="Conway's Game of Life and its relatives. With no command, opens the window to play in.",
        epilog=f"commands:\n{commands}\n\nThe last six need no display. Each has its own --help.",
        formatter_class=RawDescriptionHelpFormatter,
    )
    _play(parser)
    arguments, extra = parser.parse_known_args(argv)
    if extra:
        hint = f"; a command comes first, and is one of {', '.join(_COMMANDS)}"
        parser.error(f"unrecognised arguments: {' '.join(extra)}{'' if extra[0].startswith('-') else hint}")
    return arguments


def _play(parser: ArgumentParser) -> None:
    parser.set_defaults(handler="desktop.play")
    parser.add_argument("file", nargs="?", metavar="FILE", help=_PATTERN)
    _add_reading(parser)
    _add_size(parser)
    _add_rule_and_edges(parser)
    _add_language(parser)
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen")
    parser.add_argument("--version", action="version", version=f"gliderbox {__version__}")


def _add_kind(parser: ArgumentParser) -> None:
    parser.add_argument("--kind", help="a kind of puzzle, such as convoy (the default), detective or machine")


def _puzzle(parser: ArgumentParser) -> None:
    _add_language(parser)
    _add_kind(parser)
    parser.add_argument("level", nargs="?", metavar="LEVEL", help="a level's number, name or file")


def _demo(parser: ArgumentParser) -> None:
    _add_language(parser)
    _add_windowed(parser)
    parser.add_argument("--seed", type=_count(), metavar="N", help="make the show repeatable")
    parser.add_argument("--playlist", type=Path, metavar="FILE", help="play your own list of scenes")
    parser.add_argument("--fps", type=_count(1, 240), metavar="N", help="draw at most N frames a second")
    parser.add_argument("--reduced-motion", action="store_true", help="hold the camera still")
    parser.add_argument("--no-captions", action="store_true", help="show no titles, captions or notices")
    parser.add_argument("--no-labels", action="store_true", help="put no names on objects")
    parser.add_argument("--configure", action="store_true", help="choose and save those options in a window")
    parser.add_argument("--as-configured", action="store_true", help="start from the saved options")
    parser.add_argument("--root", "-root", action="store_true", help="draw in XScreenSaver's window")
    parser.add_argument(
        "--window-id",
        "-window-id",
        type=_window_id,
        metavar="ID",
        help="draw in this window (hex or decimal)",
    )


def _kiosk(parser: ArgumentParser) -> None:
    _add_language(parser)
    parser.add_argument("--config", type=Path, metavar="FILE", help="the exhibit's settings")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument(
        "--example", action="store_true", help="print a settings file with every text, ready to edit"
    )
    instead.add_argument("--check", action="store_true", help="check the settings, with no display")
    instead.add_argument("--report", action="store_true", help="print each day's visits as CSV")
    _add_windowed(parser)


def _run(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=_PATTERN)
    _add_reading(parser)
    _add_generations(parser)
    board = parser.add_mutually_exclusive_group()
    board.add_argument("--margin", type=_count(), metavar="N", help="put N dead cells around the pattern")
    _add_size(board)
    _add_rule_and_edges(parser)
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        help="save as .lif, .rle, .cells, .life, .mc, .csv or .png, or the run as .gif; - prints RLE",
    )
    parser.add_argument("--cell-size", type=_count(1, 256), metavar="PX", help="pixels a cell in a picture")
    _add_json(parser)


def _identify(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=_PATTERN)
    _add_reading(parser)
    _add_json(parser)


def _census(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=_PATTERN)
    _add_reading(parser)
    _add_generations(parser)
    _add_memory(parser)
    _add_json(parser)


def _levels(parser: ArgumentParser) -> None:
    _add_kind(parser)
    parser.add_argument("files", nargs="*", metavar="FILE", help="level files (default: the bundled levels)")
    parser.add_argument("--search", action="store_true", help="also search for solutions")
    parser.add_argument("--seed", type=_count(), metavar="N", help="make the Detective level of this number")
    parser.add_argument("--size", type=_count(), metavar="S", help="that level's side in cells (default: 8)")
    _add_json(parser)


def _no_options(_parser: ArgumentParser) -> None:
    pass


_COMMANDS: dict[str, tuple[str, Callable[[ArgumentParser], None], str]] = {
    "puzzle": ("solve the puzzle levels", _puzzle, "puzzle.puzzle"),
    "demo": ("watch a show that runs itself, or use it as a screensaver", _demo, "shows.demo"),
    "kiosk": ("run a locked-down exhibit", _kiosk, "shows.kiosk"),
    "run": ("run a pattern, then print or save the result", _run, "run.run"),
    "identify": ("name an object and find its period and speed", _identify, "objects.identify"),
    "census": ("count the objects on a board", _census, "objects.census"),
    "levels": ("list and check puzzle levels", _levels, "levels.levels"),
    "install": ("add a launcher, file types and the screensaver", _no_options, "install.install"),
    "uninstall": ("remove those again, and keep your files", _no_options, "install.uninstall"),
}


def _add_size(parser: Any) -> None:
    parser.add_argument(
        "--size", type=_size, metavar="WxH", help="the board's width and height, such as 80x60"
    )


def _add_rule_and_edges(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--rule", help="a rule such as B36/S23, B2/S345/C4 or W30, or a name such as HighLife"
    )
    parser.add_argument(
        "--edges",
        choices=("dead", "wrap", "none"),
        help="what lies beyond the board; none is an endless plane",
    )
    _add_memory(parser)


def _add_memory(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--memory", type=_bytes, metavar="SIZE", help="the endless plane's memory budget, such as 512M or 4G"
    )


def _add_reading(parser: ArgumentParser) -> None:
    parser.add_argument("--shift", action="store_true", help="move zero and negative pairs onto the board")
    parser.add_argument("--member", metavar="NAME", help="the pattern to read, in a zip file of several")


def _add_generations(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-g",
        "--generations",
        type=_generations,
        default=0,
        metavar="N",
        help="generations to run, such as 1000, 1e12 or 2^40 (default: 0)",
    )


def _add_language(parser: ArgumentParser) -> None:
    parser.add_argument("--lang", metavar="CODE", help="the window's language: en, de, es or fr")


def _add_windowed(parser: ArgumentParser) -> None:
    parser.add_argument("--windowed", action="store_true", help="use a window, not the whole screen")


def _add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def _count(least: int = 0, most: int = _LARGEST) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not re.fullmatch(r"\+?[0-9]{1,100}|[0-9]{1,3}(?:[,_][0-9]{3}){1,30}", text.strip()):
            raise ArgumentTypeError(f"{text!r} is not a whole number of {least} or more")
        number = int(text.replace(",", ""))
        if not least <= number <= most:
            raise ArgumentTypeError(f"{text} is not from {least} to {most:,}")
        return number

    return convert


def _generations(text: str) -> int:
    try:
        return parse_input.count(text, "it", 0, _MOST_GENERATIONS)
    except InputError as error:
        cause = "is not a whole number such as 500, 1e12 or 2^40, or is not from 0 to 1e1000"
        raise ArgumentTypeError(f"{text!r} {cause}") from error


def _bytes(text: str) -> int:
    if not (
        size := re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]{1,9})?) ?(?:([MG])(?:I?B)?)?", text.strip().upper())
    ):
        raise ArgumentTypeError(f"{text!r} is not an amount of memory such as 512M or 4G")
    count = int(float(size[1]) * (1 << 30 if size[2] == "G" else 1 << 20))
    if count < _LEAST_MEMORY:
        raise ArgumentTypeError(f"{text} is less than the least budget, {_LEAST_MEMORY >> 20}M")
    return count


def _size(text: str) -> tuple[int, int]:
    if not (sides := re.fullmatch(r"\s*([0-9]{1,100})\s*[xX×]\s*([0-9]{1,100})\s*", text)):
        raise ArgumentTypeError(f"{text!r} is not a size such as 80x60")
    width, height = int(sides[1]), int(sides[2])
    try:
        check_size(height, width)
    except InputError as error:
        raise ArgumentTypeError(str(error)) from error
    return width, height


def _window_id(text: str) -> int:
    if not re.fullmatch(r"0[xX][0-9a-fA-F]{1,16}|[0-9]{1,20}", text):
        raise ArgumentTypeError(f"{text!r} is not a window id such as 0x1a00007 or 27262983")
    return int(text, 16 if text[:2].lower() == "0x" else 10)
