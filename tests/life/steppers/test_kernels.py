"""How the kernels behave as programs: their cache, other threads, Ctrl+C and plainer processors."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import game
from game.life.rules import LIFE
from game.life.steppers import packed
from tests.support.boards import random_cells

ROOT = Path(__file__).parents[3]
SAMPLE = """
from game.life.compiling.jit import kernel

@kernel("int64(int64)")
def double(number):
    return 2 * number

print(double(21), "loaded" if double.stats.cache_hits else "compiled")
"""


def python(*arguments, **variables):
    """What a new interpreter prints."""
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    environment |= {"PYTHONPATH": str(ROOT)} | {name: str(value) for name, value in variables.items()}
    done = subprocess.run(
        [sys.executable, *arguments], env=environment, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.fixture
def sample(tmp_path):
    path = tmp_path / "sample.py"
    path.write_text(SAMPLE)
    return path


def test_a_truncated_cache_is_rebuilt(sample):
    assert python(sample) == "42 compiled"
    for suffix in ("nbi", "nbc"):
        (path,) = sample.parent.glob(f"__pycache__/*.{suffix}")
        path.write_bytes(path.read_bytes()[:40])
        assert python(sample) == "42 compiled"
    assert python(sample) == "42 loaded"


def test_the_cache_notices_a_changed_constant(sample):
    sample.write_text("from factors import FACTOR" + SAMPLE.replace("2 * number", "FACTOR * number"))
    factors = sample.with_name("factors.py")
    factors.write_text("FACTOR = 2")
    assert python(sample) == "42 compiled"
    factors.write_text("FACTOR = 10")
    assert python(sample) == "210 compiled"


def test_kernels_run_with_nowhere_to_cache(sample):
    blocked = sample.parent / "__pycache__"
    blocked.touch()  # a file in the folder's place stops even the superuser
    assert python(sample, XDG_CACHE_HOME=blocked, HOME=blocked) == "42 compiled"


def test_making_and_editing_a_world_needs_no_numba():
    code = "import sys, game; game.World([[1]]).replace(cells=[[0]]); print('numba' in sys.modules)"
    assert python("-c", code) == "False"


def test_a_script_loads_the_kernels_only_once_they_pay():
    code = """
import sys, game
world = game.World([[0, 1, 0]] * 3).advance(4).feed()
game.evolve([[0, 1, 0]], 4, "W30")
print("numba" in sys.modules)
for _ in range(25_000):
    world = world.advance(1)
print("numba" in sys.modules)
"""
    assert python("-c", code).split() == ["False", "True"]


def test_a_processor_without_wide_vectors_gets_the_same_answer(tmp_path):
    code = """
import zlib, numpy, game, game.life.rules
game.life.rules.parse_rule("Star Wars").stepper.kernels.load()
world = game.World(numpy.random.default_rng(1).integers(4, size=(45, 531)), "Star Wars", True).advance(20)
print(zlib.crc32(world.cells), zlib.crc32(world.ages), world.births, world.mean_age)
"""
    assert python("-c", code, NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="") == python("-c", code)


def test_python_runs_while_a_kernel_does(monkeypatch):
    """A kernel that held the GIL would never be seen part of the way through its pieces."""
    seen, tickets = set(), np.zeros(1, np.int64)

    def share_visibly(pool, kernel, arguments, threads):
        tickets[0] = 0
        return [kernel(*arguments, tickets)]

    monkeypatch.setattr(packed.KernelThreads, "share", share_visibly)
    monkeypatch.setattr(packed, "BAND_BYTES", 1)  # 16 bands, and so 17 tickets
    cells = random_cells(2048, 2048, LIFE, 1)
    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(game.evolve, cells, 320, "tlife")
        while not run.done() and not seen - {0, 17}:
            seen.add(int(tickets[0]))
    assert seen - {0, 17}


def test_threads_may_run_one_world_at_once():
    world = game.World(random_cells(700, 600, LIFE, 1), wrap=True)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(world.advance, [300] * 4)) == [world.advance(300)] * 4


@pytest.mark.parametrize(("rule", "side"), [("B1357/S02468", 61), ("B1357/S02468", 1021), ("W30", 61)])
def test_ctrl_c_stops_an_endless_run(rule, side):
    cells = random_cells(side, side, LIFE, 1)
    game.evolve(cells, 1, rule, True)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
            game.evolve(cells, 10**15, rule, True)
    finally:
        signal.signal(signal.SIGINT, previous)
