"""The desktop in a real 1080p window: frames, idling, launch and memory."""

import compileall
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

import psutil

from game.play.session.history import DEFAULT_BUDGET
from tests.benchmarks.measure import Result, duration, within
from tests.support.desktop_session import ROOT, DesktopSession

IDLE_SECONDS = 10

# Both print the time of their first frame, and leave.
BARE_LAUNCH = """
import os, time, pygame, pygame_gui
pygame.display.init()
pygame.font.init()
window = pygame.Window("bare", (1280, 800))
surface = window.get_surface()
manager = pygame_gui.UIManager(window.size)
pygame_gui.elements.UIButton(pygame.Rect(10, 10, 100, 40), "Step", manager)
manager.update(0)
manager.draw_ui(surface)
window.flip()
print(time.time(), flush=True)
os._exit(0)
"""
OUR_LAUNCH = """
import os, time, game.cli, game.ui.system.window
def flip(window):
    window.native.flip()
    print(time.time(), flush=True)
    os._exit(0)
game.ui.system.window.Window.flip = flip
game.cli.main([])
"""


@contextmanager
def new_user(cold=False):
    """The environment of someone who has never run the program. If `cold`, no kernel is compiled yet."""
    with tempfile.TemporaryDirectory() as home:
        names = [f"XDG_{kind}_HOME" for kind in ("CONFIG", "DATA", "STATE")] + ["NUMBA_CACHE_DIR"] * cold
        yield {name: os.path.join(home, name) for name in names} | {"SDL_FRAMEBUFFER_ACCELERATION": "0"}


def last_line(x11, *arguments, cold=False):
    """Run Python on the display, and read the last line that it prints as JSON."""
    with new_user(cold) as env:
        process = x11.start(sys.executable, *arguments, env=env, cwd=ROOT, stdout=subprocess.PIPE)
        return json.loads(process.communicate()[0].splitlines()[-1])


def probe(x11, name, cold=False):
    """One measurement from inside the program."""
    return last_line(x11, "-m", "tests.benchmarks.window_probe", name, cold=cold)


def frames(x11):
    """The slowest zoom stands for all."""
    found = probe(x11, "zooms")
    size, (ours, bare) = max(found.items(), key=lambda item: item[1][0] / item[1][1])
    yield within(f"Median frame, 1024² running, slowest zoom ({size} px)", ours, bare, 4, "a fill and flip")
    missed, count, rate = probe(x11, "top_speed")
    yield Result(
        "Frames that miss 60 Hz, 4096² at top speed, panning and drawing",
        f"{missed / count:.2%} of {count:,}, at {rate:,.0f} gen/s",
        "under 1%",
        missed / count < 0.01,
    )
    yield Result("Longest frame while kernels compile", duration(probe(x11, "compiling", cold=True)))


def idling(x11):
    """Processor time as a share of wall time, once the kernels have loaded."""

    def share(work):
        time.sleep(3)
        before, start = sum(process.cpu_times()[:2]), time.perf_counter()
        time.sleep(IDLE_SECONDS)
        used = (sum(process.cpu_times()[:2]) - before) / (time.perf_counter() - start)
        return Result(work, f"{used:.1%} of one core", "under 3%", used < 0.03)

    with new_user() as env:
        window = x11.launch("gosper-glider-gun", env=env)
        process = psutil.Process(window.process.pid)
        time.sleep(5)
        yield share("Stopped and untouched")
        window.xdotool("windowminimize", "--sync", window.id)
        yield share("Minimised while stopped")
        window.process.terminate()
        window.ended()


def launch(x11):
    """The best of five, taking turns. Both sides have their bytecode, as after an install."""
    compileall.compile_dir(ROOT / "game", quiet=1)

    def seconds(script):
        start = time.time()
        return last_line(x11, "-c", script, cold=True) - start

    ours, bare = map(min, zip(*((seconds(OUR_LAUNCH), seconds(BARE_LAUNCH)) for _ in range(5)), strict=True))
    return within("First launch to first frame", ours, bare, 3, "a bare pygame_gui window")


def memory(x11):
    """The process's peak resident size, and the same with the rest of history's budget added."""
    peak, history = probe(x11, "memory")
    full = peak + DEFAULT_BUDGET - history
    measured = f"{peak / 1e9:.2f} GB; {full / 1e9:.2f} GB with history full"
    return Result(
        "Peak memory, 8192² at top speed, with edits and undo", measured, "under 1.5 GB", full < 1.5e9
    )


def run():
    """The rows of the table."""
    with DesktopSession((1920, 1080)) as x11:
        yield from frames(x11)
        yield from idling(x11)
        yield launch(x11)
        yield memory(x11)
