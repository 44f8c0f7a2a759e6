"""Windows' Python with Gliderbox's wheel in it, run under Wine from Linux."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HOME_VARIABLE = "GLIDERBOX_WINE_HOME"

# numpy needs the ucrtbase that comes with Python. Wine must neither offer downloads, nor open a debugger,
# nor copy our Start menu entry to the Linux desktop.
_LIBRARIES = "mscoree,mshtml=;ucrtbase=n,b;winedbg.exe,winemenubuilder.exe=d"
# pip reads markers as Linux would, so it misses colorama.
_TEST_TOOLS = ["colorama", "hatchling", "hypothesis", "packaging", "pytest", "uv"]
_NOT_INHERITED = ("NUMBA_", "PYTHON", "WAYLAND_", "WIN_PD_", "XDG_")
_WHAT_TESTS_READ = ["assets", "docs", "levels", "tests", "Makefile", "README.md", "pyproject.toml"]


def windows_path(path):
    """A Linux path as programs under Wine spell it."""
    return "Z:" + os.path.abspath(path).replace("/", "\\")


class Wine:
    """One Wine prefix under `home`, where Python and a virtual environment are shared by all prefixes."""

    def __init__(self, home, name):
        self.home = Path(home).resolve()
        self.prefix = self.home / name
        # Many users' names have a space or an accent.
        self.venv = self.home / "my programs é"
        self.scripts, self.packages = self.venv / "Scripts", self.venv / "Lib/site-packages"

    def environment(self, inherited):
        """The variables that Wine needs, and those of `inherited` that are not meant for Linux's Python."""
        kept = {name: value for name, value in inherited.items() if not name.startswith(_NOT_INHERITED)}
        return kept | {
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _LIBRARIES,
            "WINEPATH": windows_path(self.home / "python/Library/bin"),
            "LC_ALL": "C.UTF-8",
        }

    def run(self, *command, cwd=None):
        """Run a Windows program with no display, print its output and give its status."""
        # Tests take CI to mean that they must have Linux's programs.
        env = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "CI")}
        # Python cannot start under Wine if one of its streams is a Linux file.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(["wine", *command], cwd=cwd, env=self.environment(env), **pipes) as program:
            program.stdin.close()
            while output := program.stdout.read1():
                sys.stdout.buffer.write(output)
                sys.stdout.flush()
        return program.returncode

    def must_run(self, *command):
        if status := self.run(*command):
            raise subprocess.CalledProcessError(status, command)

    def stop(self):
        """End every program of this prefix."""
        for option in "--kill", "--wait":
            subprocess.run(["wineserver", option], env=self.environment(os.environ))

    def make_prefix(self):
        """Start from a new Windows 10, with nothing that an earlier run left."""
        if self.prefix.exists():
            self.stop()
            shutil.rmtree(self.prefix)
        self.home.mkdir(parents=True, exist_ok=True)
        self.must_run("winecfg", "-v", "win10")

    def install_python(self):
        """Fetch Python and the dependencies, unless they are there already."""
        wanted = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
        wanted += _TEST_TOOLS
        python, record = self.home / "python", self.venv / "installed.txt"
        if record.exists() and record.read_text().splitlines() == wanted:
            return
        if not (python / "python.exe").exists():
            # Python 3.12's platform module aborts under Wine 8.
            create = ["micromamba", "create", "--yes", "--quiet", "--platform", "win-64", "--prefix", python]
            subprocess.check_call([*create, "--override-channels", "-c", "conda-forge", "python=3.11"])
        self.must_run(python / "python.exe", "-m", "venv", "--clear", windows_path(self.venv))
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--target", self.packages]
        for_windows = ["--platform", "win_amd64", "--python-version", "3.11", "--only-binary=:all:"]
        subprocess.check_call([*pip, *for_windows, *wanted])
        record.write_text("\n".join(wanted))

    def install_gliderbox(self):
        """Build the wheel, and have Windows' pip install it, which makes the .exe files."""
        wheels = self.home / "wheels"
        shutil.rmtree(wheels, ignore_errors=True)
        build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", wheels]
        subprocess.check_call(build, cwd=ROOT)
        (wheel,) = wheels.glob("*.whl")
        options = ["--quiet", "--no-index", "--no-deps", "--no-compile", "--force-reinstall"]
        pip = [self.scripts / "python.exe", "-m", "pip", "--isolated", "--disable-pip-version-check"]
        self.must_run(*pip, "install", *options, windows_path(wheel))

    def copy_tests(self):
        """A folder like the source's, except that its `game` is the installed one."""
        folder = self.home / "source"
        folder.mkdir(exist_ok=True)
        for name in _WHAT_TESTS_READ:
            if (ROOT / name).is_dir():
                shutil.rmtree(folder / name, ignore_errors=True)
                shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
            else:
                shutil.copy(ROOT / name, folder)
        (folder / "game").unlink(missing_ok=True)
        (folder / "game").symlink_to(self.packages / "game")
        return folder
