"""The user's templates."""

import numpy as np
import pytest

from game.play.storage.folders import Folders
from game.play.storage.templates import Templates
from tests.support.storage import fill_disk, install_sample

GLIDER = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], np.uint8)


@pytest.fixture
def templates(tmp_path):
    return Templates(Folders.under(tmp_path))


def names(templates):
    return [template.name for template in templates.all()]


def test_the_sample_opens(templates):
    install_sample("template-v1.rle", templates.folder / "a.rle")
    (template,) = templates.all()
    assert (template.name, template.cells.tolist()) == ("My <first> glider", GLIDER.tolist())


@pytest.mark.parametrize(
    "name",
    [
        "../../up",
        "a/b\\c:*?",
        "CON",
        ".",
        "<b>&",
        "滑翔机 🛸",
        "two  spaces",
        "#C x = 3!",
        "a.rle",
        "n" * 400,
    ],
    ids=lambda name: ascii(name[:12]),
)
def test_any_name_is_safe_and_comes_back_as_typed(templates, tmp_path, name):
    templates.save(name, np.pad(GLIDER, 2), "B3/S23")
    (template,) = templates.all()
    assert (template.name, template.cells.tolist()) == (name, GLIDER.tolist())
    assert [path.parent for path in tmp_path.rglob("*") if path.is_file()] == [templates.folder]


def test_names_with_the_same_file_name_do_not_collide(templates):
    for name in ("a?", "a!"):
        templates.save(name, GLIDER, "B3/S23")
    assert names(templates) == ["a!", "a?"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [(" ", "needs a name"), ("a\nb", "one line"), ("a\udce9", "one line"), ("SHIP", "already")],
    ids=ascii,
)
def test_bad_names_are_refused(templates, name, cause):
    templates.save("Ship", GLIDER, "B3/S23")
    other = templates.save("Other", GLIDER, "B3/S23")
    with pytest.raises(ValueError, match=cause):
        templates.save(name, GLIDER, "B3/S23")
    with pytest.raises(ValueError, match=cause):
        templates.rename(other, name)
    assert names(templates) == ["Other", "Ship"]


def test_an_empty_selection_is_refused(templates):
    with pytest.raises(ValueError, match="no live cells"):
        templates.save("Nothing", GLIDER * 0, "B3/S23")


def test_rename_and_delete(templates):
    template = templates.save("ship", np.array([[1, 2, 3]], np.uint8), "B2/S345/C4")
    for name in ("Ship", "Boat"):
        template = templates.rename(template, name)
        assert templates.all() == [template]
    (found,) = templates.all()
    assert (found.path.name, found.cells.tolist(), found.rule) == ("boat.rle", [[1, 2, 3]], "B2/S345/C4")
    templates.delete(template)
    assert templates.all() == []
    with pytest.raises(ValueError, match="could not be renamed"):
        templates.rename(template, "Gone")


def test_a_damaged_file_does_not_hide_the_others(templates):
    templates.save("Good", GLIDER, "B3/S23")
    (templates.folder / "bad.rle").write_bytes(b"\x00\x01\x02")
    assert names(templates) == ["Good"]
    assert [problem.split(":")[0] for problem in templates.problems] == ["bad.rle"]


def test_a_full_disk_loses_nothing(templates, monkeypatch):
    template = templates.save("Ship", GLIDER, "B3/S23")
    fill_disk(monkeypatch)
    with pytest.raises(ValueError, match="No space left"):
        templates.rename(template, "Boat")
    assert names(templates) == ["Ship"]
