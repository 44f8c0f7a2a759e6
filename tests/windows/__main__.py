"""`python -m tests.windows FOLDER [pytest's arguments]` sets up Wine in FOLDER, and runs the tests.

Windows' Python runs the suite. Then Linux's runs the walks, which work Windows programs with xdotool.
"""

import os
import shutil
import subprocess
import sys

from pytest import ExitCode

from tests.windows.wine import HOME_VARIABLE, ROOT, Wine

PROGRAMS = ["wine", "wineserver", "micromamba", "Xvfb", "openbox", "xdotool", "wmctrl", "xwininfo"]


def main(home, *arguments):
    """Set up, run both parts, and give the exit status."""
    if missing := [program for program in PROGRAMS if not shutil.which(program)]:
        return f"Testing under Wine needs {', '.join(missing)}, not found on PATH."
    wine = Wine(home, "suite")
    try:
        wine.make_prefix()
        wine.install_python()
        wine.install_gliderbox()
        pytest = [wine.scripts / "python.exe", "-u", "-m", "pytest", "-m", "not wine_walk", *arguments]
        suite = wine.run(*pytest, cwd=wine.copy_tests())
    except subprocess.CalledProcessError as error:
        return f"Setting up Wine failed: {error}"
    finally:
        wine.stop()
    pytest = [sys.executable, "-m", "pytest", "-m", "wine_walk", *arguments]
    walks = subprocess.call(pytest, cwd=ROOT, env=os.environ | {HOME_VARIABLE: str(wine.home)})
    ran = [status for status in (suite, walks) if status != ExitCode.NO_TESTS_COLLECTED]
    return max(ran, key=abs, default=ExitCode.NO_TESTS_COLLECTED)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
