"""The real commands, with real threads, are alive and can be left even if numba never gets ready."""

import os
import subprocess
import sys

import pytest

from tests.support.desktop_session import ROOT

PROGRAM = """
import sys, pygame
from tests.benchmarks.first_minute_probe import Probe

def desktop(probe):
    yield from probe.until(lambda: probe.shell.context.world.generation >= 10 and "numba" in sys.modules)

def show(probe):
    director = probe.shell.show_view.director
    yield from probe.until(lambda: director.current and director.current.world.generation)

def kiosk(probe):
    yield from show(probe)
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(300, 300), button=1, touch=False))
    yield from probe.until(lambda: probe.shell.visitor_screen)
    yield from probe.wait(0.5)

Probe(globals()[sys.argv[1]], *sys.argv[2:]).run()
"""


@pytest.mark.parametrize("command", ["desktop", "show demo --seed 1", "kiosk kiosk --windowed"])
def test_the_board_runs_while_numba_is_still_loading(tmp_path, command):
    (tmp_path / "numba.py").write_text("import threading; threading.Event().wait()")
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM, *command.split()],
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, done.stdout.split()[-1]) == (0, "null"), done.stderr
    assert "Traceback" not in done.stderr
