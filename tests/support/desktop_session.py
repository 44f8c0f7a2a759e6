"""A real X server with a window manager, and the program run on it as a user runs it."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from PIL import ImageGrab

from tests.support.programs import need

ROOT = Path(__file__).resolve().parents[2]


def eventually(check, what, seconds=90):
    """Wait until `check` gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


class DesktopSession:
    """Xvfb and openbox. Use it in a `with`, which ends all that it started."""

    def __init__(self, size=(1440, 900), managed=True):
        need("Xvfb", "openbox", "xdotool", "wmctrl")
        self.size, self._managed = size, managed
        self._processes = []

    def __enter__(self):
        command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "{}x{}x24".format(*self.size)]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self._processes.append(server)
        self.display = f":{server.stdout.readline().strip()}"
        if self._managed:
            self.start_window_manager()
        return self

    def start_window_manager(self):
        self.start("openbox", stderr=subprocess.DEVNULL)
        eventually(lambda: "Openbox" in self.run("wmctrl", "-m"), "the window manager")

    def __exit__(self, *_error):
        *clients, server = reversed(self._processes)
        for process in clients:
            process.kill()
            process.wait()
        server.terminate()
        server.communicate()

    def environment(self):
        inherited = {name: value for name, value in os.environ.items() if name != "SDL_VIDEODRIVER"}
        return inherited | {"DISPLAY": self.display, "PYTHONPATH": str(ROOT)}

    def start(self, *command, env=None, **options):
        process = subprocess.Popen(list(map(str, command)), env=self.environment() | (env or {}), **options)
        self._processes.append(process)
        return process

    def run(self, *command):
        done = subprocess.run(list(map(str, command)), env=self.environment(), capture_output=True, text=True)
        return done.stdout

    def launch(self, *arguments, **options):
        """Start gliderbox and wait until its window has drawn itself."""
        return RealWindow(self, self.start(sys.executable, "-m", "game", *arguments, **options))

    def screen(self):
        return ImageGrab.grab(xdisplay=self.display)


class RealWindow:
    """One running gliderbox, worked with xdotool. Positions are within the window."""

    def __init__(self, session, process):
        self.session, self.process = session, process
        self.id = eventually(self._listed, "the window")[0]
        self.xdotool("windowactivate", "--sync", self.id)
        eventually(lambda: self.pixels().std() > 0, "the first frame")

    def _listed(self):
        assert self.process.poll() is None, f"gliderbox ended with status {self.process.returncode}"
        rows = (line.split(None, 4) for line in self.session.run("wmctrl", "-lp").splitlines())
        return next((row for row in rows if row[2] == str(self.process.pid)), None)

    @property
    def title(self):
        return eventually(self._listed, "the window")[4]

    @property
    def geometry(self):
        """Left, top, width and height of what the program draws."""
        need("xwininfo")
        report = self.session.run("xwininfo", "-id", self.id)
        names = ("Absolute upper-left X", "Absolute upper-left Y", "Width", "Height")
        return tuple(int(re.search(rf"{name}:\s+(-?\d+)", report)[1]) for name in names)

    def picture(self):
        left, top, width, height = self.geometry
        return self.session.screen().crop((left, top, left + width, top + height))

    def pixels(self):
        return np.asarray(self.picture())

    def xdotool(self, *arguments):
        self.session.run("xdotool", *arguments)

    def press(self, *keys):
        self.xdotool("key", "--delay", 80, *keys)

    def type(self, text):
        """Type text, in which a closing line break is the Enter key."""
        self.xdotool("type", "--delay", 10, "--", text.removesuffix("\n"))
        if text.endswith("\n"):
            self.press("Return")

    def move(self, position):
        left, top, _, _ = self.geometry
        self.xdotool("mousemove", left + position[0], top + position[1])

    def click(self, *positions, button=1):
        for position in positions:
            self.move(position)
            self.xdotool("sleep", 0.05, "click", button, "sleep", 0.1)

    def drag(self, *positions, button=1):
        self.move(positions[0])
        self.xdotool("mousedown", button)
        for position in positions[1:]:
            self.move(position)
        self.xdotool("mouseup", button, "sleep", 0.1)

    def ended(self):
        """Wait for the program to end, and give its status."""
        return self.process.wait(90)
