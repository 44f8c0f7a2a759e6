"""The share of one core that `gliderbox demo` takes on a real 1080p display, at its 30 frames a second."""

import json
import subprocess
import sys

from tests.benchmarks.measure import Result
from tests.support.desktop_session import ROOT, DesktopSession

SECONDS = 240
STRETCH = 10

# The real command, noting the time and the processor time of all its threads at each frame.
PROBE = f"""
import json, os, time, game.cli
from game.ui.show.view import ShowView
marks, draw = [], ShowView.draw
def noting(view, surface):
    draw(view, surface)
    marks.append((time.monotonic(), time.process_time()))
    if marks[-1][0] - marks[0][0] > {SECONDS + STRETCH}:
        print(json.dumps(marks), flush=True)
        os._exit(0)
ShowView.draw = noting
game.cli.main(["demo", "--seed", "1"])
"""


def share_of_a_core(marks):
    """Scaled to 30 frames a second, so that dropping frames cannot pass for thrift."""
    return (marks[-1][1] - marks[0][1]) / (len(marks) - 1) * 30


def run():
    """The rows of the table. The first stretch, in which the kernels load, is left out."""
    with DesktopSession((1920, 1080)) as x11:
        process = x11.start(sys.executable, "-c", PROBE, cwd=ROOT, stdout=subprocess.PIPE)
        marks = json.loads(process.communicate()[0])
    marks = [mark for mark in marks if mark[0] > marks[0][0] + STRETCH]
    share, rate = share_of_a_core(marks), (len(marks) - 1) / (marks[-1][0] - marks[0][0])
    frames = 30 * STRETCH
    worst = max(share_of_a_core(marks[first : first + frames]) for first in range(0, len(marks) - frames, 30))
    measured = f"{share:.0%} of a core, {rate:.1f} frames a second"
    yield Result(f"Demo at 1080p, over {SECONDS} s", measured, "at most 30%", share <= 0.3)
    yield Result(f"Demo at 1080p, the dearest {STRETCH} s", f"{worst:.0%} of a core")
