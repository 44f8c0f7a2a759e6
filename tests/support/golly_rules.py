"""bgolly under the rules that need another of its algorithms: rule tables and Larger than Life."""

import shutil
import subprocess
from pathlib import Path

from game.formats.rule_files.golly import golly_folders
from tests.support import golly

RULES = next((folder for folder in golly_folders() if (folder / "WireWorld.rule").exists()), None)
INSTALLED = bool(RULES and shutil.which("bgolly"))


def bgolly(folder, cells, generations, rule, wrap, *options):
    """Run a board in `folder`, and return what bgolly prints."""
    algorithm = "RuleLoader" if rule.source else "Larger than Life"
    if rule.source:
        Path(folder, f"{rule}.rule").write_text(rule.source)
    path = golly.write_board(Path(folder, "in.rle"), cells, rule, wrap)
    command = [
        "bgolly",
        "-a",
        algorithm,
        "-s",
        f"{folder}/",
        "-m",
        generations,
        "-i",
        generations,
        *options,
        path,
    ]
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True).stdout


def run_board(folder, cells, generations, rule, wrap):
    """The cropped cells that bgolly gets from a board."""
    bgolly(folder, cells, generations, rule, wrap, "-q", "-q", "-o", folder / "out.rle")
    return golly.read_cells((folder / "out.rle").read_text())
