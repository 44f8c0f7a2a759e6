"""The share of one core that the kiosk takes outside its opening hours, on a real 1080p display."""

import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path

import psutil

from tests.benchmarks.measure import Result
from tests.support.desktop_session import DesktopSession, eventually

SECONDS = 15


def processor_seconds(process):
    return sum(sum(each.cpu_times()[:4]) for each in (process, *process.children()))


def run():
    """The row of the table, measured once the kernels have loaded."""
    opens, closes = (datetime.now() + timedelta(hours=later) for later in (2, 3))
    with tempfile.TemporaryDirectory() as folder, DesktopSession((1920, 1080)) as x11:
        settings = Path(folder, "kiosk.toml")
        settings.write_text(f'hours = "{opens:%H:%M}-{closes:%H:%M}"\nsound = true')
        homes = {"XDG_STATE_HOME": folder, "XDG_DATA_HOME": folder}
        process = psutil.Process(
            x11.start(sys.executable, "-m", "game", "kiosk", "--config", settings, env=homes).pid
        )
        eventually(
            lambda: any("Dark" in log.read_text() for log in Path(folder).rglob("kiosk.log")), "the dark"
        )
        eventually(lambda: process.cpu_percent(2) < 5 and not process.children(), "the kernels")
        before = processor_seconds(process)
        time.sleep(SECONDS)
        share = (processor_seconds(process) - before) / SECONDS
    yield Result("Kiosk outside its hours", f"{share:.2%} of a core", "under 1%", share < 0.01)
