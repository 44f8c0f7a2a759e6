"""What a newcomer waits for, with an empty home and no compiled kernels; then a calm board's cost."""

import compileall
import os
import subprocess
import sys

from tests.benchmarks.measure import Result, best_time, duration, within
from tests.benchmarks.window import last_line, new_user
from tests.support.desktop_session import ROOT, DesktopSession


def probe(x11, name, cold=True):
    """One measurement from inside the real command."""
    return last_line(x11, "-m", "tests.benchmarks.first_minute_probe", name, cold=cold)


def wait_row(work, seconds, most):
    """A row for a wait that begins as the window appears."""
    return Result(work, duration(seconds), f"within {most} s of the window appearing", seconds <= most)


def run_glider(generations):
    """Seconds for `gliderbox run glider`, each time with an empty cache."""

    def once():
        with new_user(cold=True) as env:
            command = [sys.executable, "-m", "game", "run", "glider", "-g", str(generations)]
            subprocess.run(command, env=os.environ | env, cwd=ROOT, check=True, capture_output=True)

    return best_time(once)


def run():
    """The rows of the table. The program has its bytecode, as after an install."""
    compileall.compile_dir(ROOT / "game", quiet=1)
    with DesktopSession((1920, 1080)) as x11:
        moved, named, compiled, rate = probe(x11, "desktop")
        yield wait_row("The gun moves", moved, 1)
        yield wait_row("The first name", named, 3)
        measured = f"{rate:.1f} a second, for {duration(compiled)}"
        yield Result("The gun's pace while kernels compile", measured, "at least 9.5 of its 10", rate >= 9.5)
        yield wait_row("The first puzzle verdict, firing at once", probe(x11, "puzzle"), 3)
        began, frame_rate = probe(x11, "kiosk")
        yield wait_row("The first kiosk scene", began, 3)
        yield Result("The kiosk's next five seconds, at 1080p", f"{frame_rate:.0f} frames a second")
        yield within("gliderbox run glider -g 4", run_glider(4), run_glider(0), 2, "-g 0")
        share, rate = probe(x11, "warm", cold=False)
        measured = f"{share:.1%} of a core, at {rate:.1f} a second"
        met = share <= 0.08 and rate >= 9.5
        yield Result("The default board running, once warm", measured, "at most 8%, at 10 a second", met)
