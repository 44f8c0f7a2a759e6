"""Every reader and writer reports as it goes, and stops when a report raises."""

import gzip
import os

import numpy as np
import pytest

from game.common.errors import InputError
from game.common.progress import Cancelled
from game.formats import SAVE_SUFFIXES, load, parse, save
from game.formats.images import export_gif, export_png
from game.formats.palette import Palette
from game.life.pattern import PatternError
from game.life.world import World
from tests.support.patterns import zipped

LINES = 20_000
SLOW_TEXTS = {
    "comments": b"#C a\n" * LINES + b"x = 1, y = 1\no!",
    "blank lines": b"#C a\n" + b"\n" * LINES + b"1 1\n",
    "invalid pairs": b"1 1\n" + b"1 a\n" * LINES,
    "headings": b"x y\n" * LINES,
    "life 1.06": b"#Life 1.06\n" + b"+1 +1\n" * LINES,
    "life 1.05": b"#Life 1.05\n" + b"#P 0 0\n*\n" * LINES,
    "plaintext": b".O\n" * LINES,
    "untidy macrocell": b"[M2]\n" + b" *$\n" * LINES,
    "mcell": b"#MCell 4\n" + b"#L A$\n" * LINES,
    "apgcode": b"xs4_33\n" + b"#\n" * LINES,
    "afterword": b"x = 1, y = 1\no!\n" + b"!\n" * LINES,
}
needs_pipes = pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")


def cancel_at(count):
    shares = []

    def report(share):
        shares.append(share)
        if len(shares) == count:
            raise Cancelled

    return report


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda text: zipped({"a.rle": text})])
@pytest.mark.parametrize("kind", SLOW_TEXTS)
def test_a_reader_reports_every_few_hundred_lines(kind, pack):
    data, shares = pack(SLOW_TEXTS[kind]), []
    parse(data, report=shares.append)
    assert len(shares) > LINES / 300 and min(shares) >= 0 and max(shares) <= 1
    with pytest.raises(Cancelled):
        parse(data, report=cancel_at(len(shares) // 2))


def test_a_gzip_file_of_empty_parts_can_be_cancelled():
    with pytest.raises(Cancelled):
        parse(gzip.compress(b"") * LINES, report=cancel_at(30))


def test_a_zip_file_of_countless_members_is_refused_unread():
    with pytest.raises(PatternError, match="over 10,000 files"):
        parse(zipped({str(number): "" for number in range(10_001)}))


def test_warnings_do_not_grow_with_the_file():
    assert len(parse(SLOW_TEXTS["headings"]).warnings) < 1010


@needs_pipes
def test_a_pipe_with_no_writer_or_a_silent_one_can_be_cancelled(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.rle")
    with pytest.raises(Cancelled):
        load(pipe, report=cancel_at(3))
    with open(pipe, "r+b", buffering=0) as writer, pytest.raises(Cancelled):
        writer.write(b"x = 3")
        load(pipe, report=cancel_at(3))


@needs_pipes
def test_saving_to_a_pipe_with_no_reader_or_an_idle_one_can_be_cancelled(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.lif")
    world = World(np.ones((300, 300), np.uint8))
    with pytest.raises(Cancelled):
        save(world, pipe, report=cancel_at(3))
    with open(pipe, "r+b", buffering=0), pytest.raises(Cancelled):
        save(world, pipe, report=cancel_at(3))


def write(world, path, report):
    if path.suffix == ".png":
        export_png(world, path, Palette(), progress=report)
    elif path.suffix == ".gif":
        export_gif(world, path, Palette(), 2, 0.1, progress=report)
    else:
        save(world, path, report=report)


@pytest.mark.parametrize("suffix", [*SAVE_SUFFIXES, ".rle.gz", ".png", ".gif"])
def test_a_cancel_at_any_report_leaves_the_old_file_and_nothing_else(tmp_path, suffix):
    world, path, shares = World(np.eye(600, dtype=np.uint8)), tmp_path / f"old{suffix}", []
    write(world, path, shares.append)
    assert len(shares) > 3 and shares == sorted(shares) and shares[-1] == 1
    path.write_text("old")
    for count in range(1, len(shares) + 1):
        with pytest.raises(Cancelled):
            write(world, path, cancel_at(count))
        assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"


def test_a_few_runs_that_span_a_big_board_are_drawn_in_bands():
    shares = []
    cells = parse("2o2997bo1398$3o$b2o1600$2999bo!", report=shares.append).cells
    assert np.argwhere(cells).tolist() == [
        *([0, 0], [0, 1], [0, 2999], [1398, 0], [1398, 1], [1398, 2], [1399, 1], [1399, 2], [2999, 2999])
    ]
    assert len(shares) >= 6


@pytest.mark.parametrize("name", ["a\0.rle", "\ud800.rle"])
def test_an_impossible_file_name_is_bad_input(name):
    with pytest.raises(InputError):
        save(World(np.eye(3)), name)
    with pytest.raises(InputError):
        load(name)
