"""Golly's batch program as a second opinion. Its files are read and written here, without our own formats."""

import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from game.life.pattern import crop
from game.life.rules import parse_rule

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWX"
_SYMBOLS = [".", *(prefix + letter for prefix in ["", *"pqrstuvwxy"] for letter in _LETTERS)][:256]
_STATES = {"b": 0, "o": 1} | {symbol: state for state, symbol in enumerate(_SYMBOLS)}


def run_board(cells, generations, rule="B3/S23", wrap=False):
    """The cells that bgolly gets from this board, cropped, as it does not save their position.

    `wrap=None` runs them on Golly's unbounded plane.
    """
    with tempfile.TemporaryDirectory() as folder:
        return run_file(write_board(Path(folder, "in.rle"), cells, rule, wrap), generations, rule)


def run_file(path, generations, rule="B3/S23"):
    """The cropped cells that bgolly gets from a file; `rule` only picks the algorithm."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "out.rle")
        bgolly(path, generations, rule, "-q", "-q", "-o", out)
        return read_cells(out.read_text())


def bgolly(path, generations, rule, *options):
    """Run a file in one step, and return what bgolly prints."""
    algorithm = "Generations" if parse_rule(rule).states > 2 or _is_hexagonal_map(rule) else "QuickLife"
    command = ["bgolly", "-a", algorithm, "-m", generations, "-i", max(1, generations), *options, path]
    return subprocess.run([str(word) for word in command], capture_output=True, text=True, check=True).stdout


def write_board(path, cells, rule="B3/S23", wrap=False):
    """Write an RLE file that gives Golly exactly this board, or with `wrap=None` its unbounded plane.

    `wrap` may also be a suffix such as ":K30*,20".
    """
    rule, (height, width) = parse_rule(rule), cells.shape
    spelling = rule.golly_spelling + "/2" * _is_hexagonal_map(rule)
    if isinstance(wrap, str):
        spelling += wrap
    elif wrap is not None:
        spelling += f":{'T' if wrap else 'P'}{width},{height}"
    symbols = np.array(_SYMBOLS if rule.states > 2 else ["b", "o"])
    with open(path, "w") as file:
        file.write(f"x = {width}, y = {height}, rule = {spelling}\n")
        for index, row in enumerate(np.asarray(cells, np.uint8)):
            for start in range(0, width, 64):
                file.write("".join(symbols[row[start : start + 64]].tolist()) + "\n")
            file.write("$" if index < height - 1 else "!\n")
    return path


def _is_hexagonal_map(rule):
    """Golly 3.3 reads these as its help says only under Generations; QuickLife exchanges N with NW."""
    return bool(re.fullmatch("MAP.{22}", parse_rule(rule)))


def read_cells(text):
    header, *body = (line for line in text.splitlines() if not line.startswith("#"))
    width, height = map(int, re.findall(r"\d+", header)[:2])
    cells = np.zeros((height, width), np.uint8)
    row = column = 0
    for digits, symbol in re.findall(r"(\d*)([p-y]?[A-X]|[.bo$])", "".join(body)):
        count = int(digits or 1)
        if symbol == "$":
            row, column = row + count, 0
        else:
            cells[row, column : column + count] = _STATES[symbol]
            column += count
    return crop(cells)[0]
