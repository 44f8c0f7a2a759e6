"""Kernels are compiled behind the user: in order, in a child process, and never outliving the program."""

import os
import subprocess
import sys
import textwrap
import threading
from pathlib import Path

import psutil
import pytest

from game.common.progress import Cancelled
from game.life.compiling.loading import KernelSet, forced, loading_by
from game.play.jobs import background
from game.play.jobs.kernel_queue import loading_in_background
from tests.support.desktop_session import eventually
from tests.support.programs import not_on_windows

ROOT = Path(__file__).parents[3]
SAMPLE = """
import os, time
from game.life.compiling.jit import kernel

@kernel("int64(int64)")
def double(number):
    return 2 * number

if os.environ.get("SLOW"):
    with open("pid", "w") as file:
        file.write(str(os.getpid()))
    os.replace("pid", os.environ["SLOW"])
    time.sleep(60)
"""
PROGRAM = """
import os, sys, time, psutil
from game.life.compiling.loading import KernelSet
from game.play.jobs import background
from game.play.jobs.kernel_queue import loading_in_background

sample = KernelSet("sample")
with loading_in_background(background("kernels"), []):
    assert sample.choose(1) is None
"""


@pytest.fixture
def start(tmp_path):
    """Start a program that has just lacked the sample kernel, and goes on with some more lines."""
    (tmp_path / "sample.py").write_text(SAMPLE)

    def start(lines, **variables):
        environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
        environment |= {"PYTHONPATH": str(ROOT)} | {name: str(value) for name, value in variables.items()}
        command = [sys.executable, "-c", PROGRAM + textwrap.indent(lines, "    ")]
        return subprocess.Popen(
            command, cwd=tmp_path, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    return start


USE = """
double = sample.choose(100, lambda share: None).double
while psutil.Process().children():
    time.sleep(0.05)
print(double(21), "loaded" if double.stats.cache_hits else "compiled")
"""


def test_a_child_compiles_and_the_program_only_loads(start):
    assert start(USE).communicate(timeout=120)[0] == "42 loaded\n"


@not_on_windows("variable that moves numba's cache for the user")
def test_a_thread_compiles_where_no_cache_can_be_written(start, tmp_path):
    blocked = tmp_path / "__pycache__"
    blocked.touch()
    assert start(USE, XDG_CACHE_HOME=blocked, HOME=blocked).communicate(timeout=120)[0] == "42 compiled\n"


@pytest.mark.parametrize("killed", [False, True])
def test_the_child_ends_with_the_program(start, tmp_path, killed):
    # On Windows numba cannot load while another thread is reading standard input.
    lines = "while not os.path.exists('busy'): time.sleep(0.05)\nsys.stdin.read()"
    with start(lines, SLOW=tmp_path / "busy") as program:
        eventually((tmp_path / "busy").exists, "the child to be at work")
        # On Windows a virtual environment's python.exe starts the real one as its child.
        child = psutil.Process(int((tmp_path / "busy").read_text()))
        assert child in psutil.Process(program.pid).children(recursive=True)
        program.kill() if killed else program.stdin.close()
        program.wait(20)

    def ended():
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(ended, "the child to end", 20)


def test_what_work_lacks_goes_first_and_is_not_ready_until_it_has_been_exercised():
    order, worker, held = [], background("kernels"), threading.Event()
    sets = [KernelSet("math", lambda n=n: order.append((n, sets[n].ready))) for n in range(4)]
    worker.submit(held.wait)
    with forced(None), loading_in_background(worker, sets[:3]):
        assert [sets[n].choose(1) for n in (3, 2, 3)] == [None] * 3
        held.set()
        worker.shutdown()
        assert sets[3].choose().__name__ == "math"
    assert order == [(2, False), (3, False), (0, False), (1, False)]


def test_big_work_waits_for_its_kernels_unless_it_is_cancelled():
    def cancel(share):
        raise Cancelled

    kernels = KernelSet("math")
    with forced(None), loading_by(lambda _: None):
        with pytest.raises(Cancelled):
            kernels.choose(100, cancel)
        assert kernels.choose(100).__name__ == "math"
