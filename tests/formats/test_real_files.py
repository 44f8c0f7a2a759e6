"""Files as their authors published them, with the right answers from expected.tsv."""

import csv
import os
import zlib
from pathlib import Path

import numpy as np
import pytest

import game
from game.formats import UnsupportedPatternError

FOLDER = Path(os.environ.get("GLIDERBOX_PATTERNS", ""))


def expected_rows():
    if not os.environ.get("GLIDERBOX_PATTERNS"):
        return [pytest.param(None, marks=pytest.mark.skip(reason="GLIDERBOX_PATTERNS names no folder"))]
    with (FOLDER / "expected.tsv").open(encoding="utf-8", newline="") as table:
        rows = csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [pytest.param(row, id=row["file"]) for row in rows]


def assert_cells(pattern, row):
    rows, columns = np.nonzero(pattern.cells)
    listed = ";".join(f"{x},{y}" for x, y in zip(columns, rows, strict=True))
    assert pattern.cells.shape == (int(row["height"]), int(row["width"]))
    assert rows.size == int(row["cells_0"])
    assert f"{zlib.crc32(listed.encode()):08x}" == row["crc32_0"]


def assert_named(row, message):
    rule, _, topology = row["rule"].partition(":")
    assert rule[:20].lower() in message.lower() or (topology and topology in message)


@pytest.mark.parametrize("row", expected_rows())
def test_real_file_loads_and_runs_as_in_golly(row, tmp_path):
    try:
        pattern = game.load(FOLDER / "files" / row["file"])
    except UnsupportedPatternError as refusal:
        assert row["family"] == "other"
        assert_named(row, str(refusal))
        assert_cells(refusal.pattern, row)
        return
    if row["family"] == "other" and pattern.warnings:
        assert_named(row, " ".join(pattern.warnings))
    elif row["cells_100"]:
        assert not pattern.warnings
        world = game.World.from_pattern(pattern, margin=101)
        assert world.advance(100).population == int(row["cells_100"])
    if not row["rule"].endswith("Super") or row["family"] == "history":
        assert_cells(pattern, row)

    game.save(pattern, tmp_path / "again.rle")
    again = game.load(tmp_path / "again.rle")
    assert np.array_equal(again.cells, pattern.cells)
    for part in ("rule", "board", "origin", "generation", "name", "author", "comments"):
        assert getattr(again, part) == getattr(pattern, part)
