"""The commands `gliderbox demo` and `gliderbox kiosk`, which check their files before a window opens."""

import argparse
import os
import signal
import sys

from game.cli import main
from game.cli.messages import warn
from game.common.errors import InputError, cause_of
from game.common.language import ENGLISH


def _stop_quietly() -> None:
    """A host may send SIGTERM at any moment, so this comes before the slow imports."""
    signal.signal(signal.SIGTERM, lambda _number, _frame: sys.exit(0))


def _host_window(arguments: argparse.Namespace) -> int | None:
    """The window that the arguments or XScreenSaver name, if any."""
    if arguments.window_id is not None:
        return arguments.window_id
    text = os.environ.get("XSCREENSAVER_WINDOW", "").strip()
    if not text or arguments.windowed:
        return None
    try:
        return int(text, 16 if text.lower().startswith("0x") else 10)
    except ValueError:
        raise InputError(f"XSCREENSAVER_WINDOW is {text!r}, not a window id such as 0x1a00007") from None


def demo(arguments: argparse.Namespace) -> int:
    """Play the show: full screen, in a window, or in the window of a host such as XScreenSaver."""
    _stop_quietly()
    if arguments.configure:
        return _configure(arguments)
    from game.play.show.playlist import load_playlist
    from game.play.storage.profile import load_profile
    from game.play.storage.screensaver_settings import ScreensaverSettings, ScreensaverStore
    from game.ui.app import App
    from game.ui.show import shell
    from game.ui.system.embedded import EmbeddedWindow
    from game.ui.system.locales import launch_language
    from game.ui.system.services import Services
    from game.ui.system.window import Window

    host = _host_window(arguments)
    embedded = host is not None or arguments.root
    if embedded and arguments.windowed:
        raise InputError("--windowed opens a window of its own, so it cannot go with --root or --window-id")
    services = Services(language=launch_language(arguments.lang))
    saved = (
        ScreensaverStore(services.folders, warn).read() if arguments.as_configured else ScreensaverSettings()
    )
    try:
        playlist = load_playlist(arguments.playlist or saved.playlist)
    except InputError as error:
        if arguments.playlist:
            raise
        # A screensaver must still start when its patterns have been moved.
        warn(cause_of(error))
        playlist = load_playlist()
    programme = shell.ShowOptions(
        playlist,
        arguments.seed,
        arguments.fps or saved.fps,
        captions=saved.captions and not arguments.no_captions,
        labels=saved.labels and not arguments.no_labels,
    )
    profile = load_profile(services.folders)
    profile.reduced_motion |= arguments.reduced_motion or saved.reduced_motion
    shell_class: type[shell.ShowShell]
    if arguments.windowed:
        window, shell_class = Window(), shell.WindowedDemoShell
    elif embedded:
        window, shell_class = EmbeddedWindow(host), shell.EmbeddedDemoShell
    else:
        window, shell_class = Window.covering(), shell.ScreensaverShell
    app = App(window, services)
    app.push(shell_class(app, profile, programme))
    return app.run()


def _configure(arguments: argparse.Namespace) -> int:
    """Open the screensaver's settings, above the window that the arguments name."""
    from game.play.storage.profile import load_profile
    from game.ui.app import App
    from game.ui.show.settings_shell import SETTINGS_SIZE, ScreensaverSettingsShell
    from game.ui.system.locales import launch_language
    from game.ui.system.services import Services
    from game.ui.system.window import Window

    services = Services(language=launch_language(arguments.lang))
    app = App(Window.dialog(SETTINGS_SIZE, arguments.window_id), services)
    app.push(ScreensaverSettingsShell(app, load_profile(services.folders)))
    return app.run()


def kiosk(arguments: argparse.Namespace) -> int:
    """Run the exhibit until the staff or the system end it, or print what the arguments ask for."""
    _stop_quietly()
    from game.play.kiosk.example_settings import example_text
    from game.play.kiosk.logs import kiosk_log
    from game.play.kiosk.settings import load_settings
    from game.play.kiosk.visit_counts import visits_report
    from game.play.kiosk.watchdog import Watchdog
    from game.play.storage.folders import Folders

    if arguments.example:
        # TOML is UTF-8, whatever the terminal's encoding.
        sys.stdout.buffer.write(example_text().encode())
        return 0
    if arguments.report:
        print(visits_report(Folders.for_user()), end="")
        return 0
    settings = load_settings(arguments.config)
    if arguments.check:
        print("The settings are valid.")
        return 0

    from game.ui.app import App
    from game.ui.kiosk.shell import KioskShell
    from game.ui.system.locales import asked_language, system_language
    from game.ui.system.services import Services
    from game.ui.system.window import Window

    # A settings file says which languages it speaks, whatever the system's is.
    unasked = ENGLISH if arguments.config else system_language()
    services = Services(language=asked_language(arguments.lang) if arguments.lang else unasked)
    if arguments.lang:
        settings = settings.opening_in(services.language)
    with kiosk_log(services.folders.logs):
        app = App(Window() if arguments.windowed else Window.covering(), services)
        if not arguments.windowed:
            app.window.grab_input()
        app.push(KioskShell(app, settings, Watchdog(os.environ)))
        return app.run()


def display_mode() -> int:
    """`gliderbox-screensaver`, which is `gliderbox demo`: XScreenSaver's settings allow no subcommand."""
    return main(["demo", *sys.argv[1:]])
