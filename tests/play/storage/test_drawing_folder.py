"""The folder of drawings."""

import numpy as np
import pytest

from game import World, load
from game.common.errors import InputError
from game.play.storage.drawings import DrawingFolder, drawn_world

NOON = 1_772_366_400.0


@pytest.fixture
def folder(tmp_path):
    return DrawingFolder(tmp_path / "drawings")


def dots(rule="B3/S23", wrap=False, generation=0, state=1):
    cells = np.zeros((9, 14), np.uint8)
    cells[3, 2] = cells[5, 13] = state
    return World(cells, rule, wrap, generation=generation)


def keep(folder, label, when=NOON):
    path = folder.new_path(when, label)
    folder.write(path, dots(), "", "", (), when)
    return path


@pytest.mark.parametrize(
    "world",
    [
        dots(),
        dots(wrap=True, generation=7),
        dots("W30", generation=5),
        dots("B2/S/C3", state=2),
        dots(state=0),
    ],
)
def test_a_drawing_opens_back_exactly(folder, world):
    path = folder.new_path(NOON, "Dots")
    folder.write(path, world, "Dots", "Me", ["One", "Two"])
    pattern = load(path)
    assert drawn_world(pattern) == world
    assert (pattern.name, pattern.author, pattern.comments) == ("Dots", "Me", ("One", "Two"))


def test_paths_are_unique_even_before_they_are_written(folder):
    paths = {folder.new_path(NOON, "Same") for _ in range(3)} | {keep(folder, "Same")}
    assert len(paths) == 4
    assert [drawing.label for drawing in folder.list()] == ["Same"]


def test_the_newest_is_listed_first_with_its_date_and_size(folder):
    assert (folder.list(), folder.total_bytes()) == ([], 0)
    paths = [keep(folder, label, NOON + hours * 3600) for label, hours in (("b", 1), ("c", 0), ("a", 2))]
    assert [(each.label, each.when - NOON) for each in folder.list()] == [("a", 7200), ("b", 3600), ("c", 0)]
    assert folder.total_bytes() == sum(path.stat().st_size for path in paths)


@pytest.mark.parametrize("label", ["../up", 'a<b>:"c"|?*\\', "100%41 %", "Планер", "con", "x.rle"])
def test_any_label_stays_text(folder, label):
    before = keep(folder, "Old").read_bytes()
    renamed = folder.rename(folder.list()[0], label)
    assert folder.list() == [renamed]
    assert (renamed.label, renamed.when, renamed.path.read_bytes()) == (label, NOON, before)


def test_a_label_that_will_not_do_is_mended_for_a_new_file_and_refused_when_typed(folder):
    keep(folder, "\0\n" + "é/" * 500)
    (drawing,) = folder.list()
    assert drawing.label.startswith("é/é/")
    for label, cause in ((" ", "needs a name"), ("a\nb", "one line"), ("é" * 101, "too long")):
        with pytest.raises(InputError, match=cause):
            folder.rename(drawing, label)


def test_renaming_replaces_nothing_and_deleting_takes_only_one(folder):
    keep(folder, "a"), keep(folder, "b")
    renamed = folder.rename(folder.list()[0], "a")
    assert [each.label for each in folder.list()] == ["a", "a"]
    folder.delete(renamed)
    assert len(folder.list()) == 1
