"""A write either happens whole or leaves everything as it was."""

import os
import stat

import pytest

from game.formats.streams.atomic import replacing, write_atomically
from tests.support.programs import not_on_windows


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "board.rle"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


@not_on_windows("modes, nor links for every user")
def test_permissions_and_links_are_kept(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_text("old")
    target.chmod(0o640)
    link.symlink_to(target)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (target.read_text(), stat.S_IMODE(target.stat().st_mode)) == ("new", 0o640)


def test_a_new_file_has_the_usual_permissions_and_may_have_the_longest_name(tmp_path):
    usual, path = tmp_path / "usual", tmp_path / ("n" * 255)
    usual.touch()
    write_atomically(path, b"")
    assert path.stat().st_mode == usual.stat().st_mode


@not_on_windows("named pipes among its files")
def test_a_pipe_stays_a_pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(tmp_path / "pipe", b"through")
        assert reader.read() == b"through"


def test_an_error_names_the_file_that_was_asked_for(tmp_path):
    for path, kind in ((tmp_path / "absent" / "a.rle", FileNotFoundError), (tmp_path, IsADirectoryError)):
        with pytest.raises(kind) as failure:
            write_atomically(path, b"")
        assert failure.value.filename == str(path)
