"""What differs on Microsoft Windows, against the system's own files, pipes and processes."""

import ctypes
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import game
from game.common.errors import InputError
from tests.support.player import DesktopPlayer

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows, or `make test-windows`")

COMMAND = [sys.executable, "-m", "game"]
ROOT = Path(__file__).parents[2]

# Without a console, have the child compile a kernel into an empty cache.
COMPILE = """
import sys
from game.life.board.windows import POOL_KERNELS
from game.life.compiling.compiler import CompilerProcess
assert sys.stdout is None
child = CompilerProcess()
child.compile(POOL_KERNELS)
child.close()
sys.exit("numba" in sys.modules)
"""


def test_cyrillic_comes_through_both_pipes(tmp_path):
    (tmp_path / "in.rle").write_text("#N Планер\nx = 3, y = 3\nbo$2bo$3o!\n", "utf-8")
    printed = subprocess.check_output([*COMMAND, "run", tmp_path / "in.rle", "-o", "-"], cwd=ROOT)
    again = subprocess.check_output([*COMMAND, "run", "-", "-o", "-"], input=printed, cwd=ROOT)
    assert "#N Планер" in again.decode()
    assert "нет.rle" in subprocess.run([*COMMAND, "run", "нет.rle"], capture_output=True).stderr.decode()


def test_a_reader_that_has_had_enough_ends_it_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "run", "glider", "-o", "-"], cwd=ROOT, **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_save_waits_for_a_file_to_be_closed_or_says_why_it_cannot(tmp_path):
    path, glider = tmp_path / "a.rle", game.load("glider")
    path.write_text("old")
    with path.open() as held:
        with pytest.raises(PermissionError, match="another program may have it open"):
            game.save(glider, path)
        assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
        threading.Timer(0.2, held.close).start()
        game.save(glider, path)
    assert game.load(path).cells.sum() == 5


@pytest.mark.parametrize("name", ["nul.rle", "CON.lif", "a.rle:b.rle"])
def test_a_device_or_a_stream_is_refused(tmp_path, name):
    with pytest.raises(InputError, match=r"for a device|has a character"):
        game.save(game.load("glider"), os.path.join(tmp_path, name))
    assert not list(tmp_path.iterdir())


def test_a_folder_is_called_one(tmp_path):
    (tmp_path / "a.rle").mkdir()
    with pytest.raises(IsADirectoryError):
        game.save(game.load("glider"), tmp_path / "a.rle")


def test_the_picker_leaves_out_hidden_files(tmp_path):
    (folder := tmp_path / "files").mkdir()
    for name in "shown.rle", "hidden.rle":
        (folder / name).touch()
    assert ctypes.windll.kernel32.SetFileAttributesW(str(folder / "hidden.rle"), 2)
    player = DesktopPlayer(tmp_path / "home")
    player.open(folder)
    assert [entry.name for entry in player.dialog.entries] == ["shown.rle"]
    player.leave()


def test_kernels_compile_in_a_child_when_there_is_no_console(tmp_path):
    pythonw = Path(sys.executable).with_name("pythonw.exe")
    options = {"creationflags": subprocess.DETACHED_PROCESS, "cwd": ROOT, "timeout": 300}
    subprocess.check_call(
        [pythonw, "-c", COMPILE], env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}, **options
    )
    assert any(tmp_path.rglob("*.nbc"))
