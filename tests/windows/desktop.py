"""Wine's desktop on a real X server, where Windows programs are started as Windows starts them."""

import subprocess
from pathlib import Path

import psutil

from tests.support.desktop_session import DesktopSession, RealWindow, eventually
from tests.windows.wine import windows_path


class WineDesktop(DesktopSession):
    """Xvfb, openbox and a Wine prefix. Use it in a `with`, which ends all that it started."""

    def __init__(self, wine, size=(1440, 900)):
        super().__init__(size)
        self.wine = wine

    def __exit__(self, *error):
        self.wine.stop()
        super().__exit__(*error)

    def environment(self):
        return self.wine.environment(super().environment())

    def start_program(self, *command):
        """Start a Windows program in Windows' own folder."""
        folder = self.wine.prefix / "drive_c/windows/system32"
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return self.start("wine", *command, cwd=folder, **pipes)

    def output_of(self, *command, status=0):
        program = self.start_program(*command)
        output = program.communicate(timeout=300)[0].decode(errors="replace").replace("\r\n", "\n")
        assert program.returncode == status, output
        return output

    def gliderbox(self, *arguments, status=0):
        return self.output_of(self.wine.scripts / "gliderbox.exe", *arguments, status=status)

    def start_python(self, module, *arguments):
        """Start one of the modules beside this one with Windows' Python."""
        script = windows_path(Path(__file__).with_name(f"{module}.py"))
        return self.start_program(self.wine.scripts / "python.exe", "-u", "-X", "utf8", script, *arguments)

    def is_running(self, program):
        """Whether this desktop has a process of that name."""
        processes = (each.info for each in psutil.process_iter(["name", "environ"]))
        displays = [(each["environ"] or {}).get("DISPLAY") for each in processes if each["name"] == program]
        return self.display in displays

    def titles(self):
        """Each open window's title, by its id."""
        rows = (line.split(None, 3) for line in self.run("wmctrl", "-l").splitlines())
        return {row[0]: row[3] for row in rows if len(row) == 4}

    def window(self, title, process=None):
        """Wait until a window with `title` in its title has drawn itself."""
        return _WineWindow(self, title, process)

    def wait_until_closed(self, title):
        eventually(lambda: not any(title in each for each in self.titles().values()), f"{title} to close")


class _WineWindow(RealWindow):
    """A window that is found by its title, since a launcher's grandchild owns it."""

    def __init__(self, session, title, process):
        self._wanted = title
        super().__init__(session, process)

    def _listed(self):
        titles = self.session.titles().items()
        return next(([window, "", "", "", title] for window, title in titles if self._wanted in title), None)
