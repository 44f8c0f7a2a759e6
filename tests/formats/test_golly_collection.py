"""Golly's own patterns, run by `gliderbox run` and by bgolly.

A few from each folder are tried; with GLIDERBOX_WHOLE_COLLECTION=1, all are.
"""

import json
import os
import re
import subprocess
import zipfile

import pytest

from game.cli import main
from tests.support import golly_rules

GENERATIONS = 64
_PATTERN = re.compile(r"(?!__MACOSX).*\.(rle|lif|mc|mcl)(\.gz)?")
_ALGORITHMS = ("Generations", "Larger than Life", "RuleLoader")
_SMALL_BYTES = 3000


def _chosen():
    if not golly_rules.INSTALLED:
        return []
    top = golly_rules.RULES.parent / "Patterns"
    paths = [path for path in sorted(top.rglob("*.*")) if path.suffix != ".lua"]
    if not os.environ.get("GLIDERBOX_WHOLE_COLLECTION"):
        small = [path for path in paths if path.stat().st_size < _SMALL_BYTES and path.suffix != ".zip"]
        paths = list({path.relative_to(top).parts[0]: path for path in reversed(small)}.values())
    return [pytest.param(path, id=str(path.relative_to(top))) for path in paths]


def _unzipped(path, folder):
    """The pattern in a zip, beside its rules."""
    with zipfile.ZipFile(path) as archive:
        archive.extractall(folder)
        patterns = [name for name in archive.namelist() if _PATTERN.fullmatch(name)]
        if len(patterns) != 1 or any(name.endswith((".lua", ".py")) for name in archive.namelist()):
            pytest.skip("an archive of scripts or of several patterns")
    return folder / patterns[0]


def _golly_population(path, folder, last):
    """The population at generation `last`, from the first of bgolly's algorithms that takes the file."""
    # HashLife does not run B0 rules, and QuickLife does not read macrocells.
    for algorithm in ("HashLife" if re.search(r"\.mc\b", path.name) else "QuickLife", *_ALGORITHMS):
        command = [
            "bgolly",
            "-a",
            algorithm,
            "-s",
            f"{folder}/",
            "-m",
            str(last),
            "-i",
            str(GENERATIONS),
            path,
        ]
        done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)
        if found := re.search(rf"^{last:,}: ([\d,]+)$", done.stdout, re.MULTILINE):
            return int(found[1].replace(",", ""))
    return pytest.fail(f"bgolly does not run it: {done.stdout}{done.stderr}")


@pytest.mark.parametrize("path", _chosen())
def test_a_pattern_has_gollys_population(path, tmp_path, capsys):
    plain = _unzipped(path, tmp_path) if path.suffix == ".zip" else path
    status = main(["run", str(path), "-g", str(GENERATIONS), "--json"])
    printed, complaint = capsys.readouterr()
    if "von Neumann machine" in complaint:
        pytest.skip("one of Golly's von Neumann machines")
    assert status == 0, complaint
    facts = json.loads(printed)
    if re.fullmatch(r"W\d+", facts["rule"]):
        pytest.skip("a 1D rule, which counts its newest row alone")
    if facts["rule"] == "B3/S23" and b"= LifeHistory:" in plain.read_bytes():
        # Golly would count the marks that the live cells leave, which we do not keep.
        (tmp_path / "life.rle").write_bytes(plain.read_bytes().replace(b"= LifeHistory:", b"= B3/S23:"))
        plain = tmp_path / "life.rle"
    folder = tmp_path if list(tmp_path.glob("*.rule")) else golly_rules.RULES
    assert facts["population"] == _golly_population(plain, folder, facts["generation"])
