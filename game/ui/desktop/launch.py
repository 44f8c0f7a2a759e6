"""The function that opens the window with the desktop in it."""

from collections import deque

from game.play.storage.profile import ProfileKeeper
from game.ui.app import App
from game.ui.desktop.shell import DesktopShell
from game.ui.system.services import Services
from game.ui.system.window import Window


def open_desktop(
    services: Services, welcome: bool = True, size: tuple[int, int] | None = None
) -> tuple[App, DesktopShell]:
    """The app with the desktop on it, where and as the user left it."""
    notices: deque[str] = deque()
    keeper = ProfileKeeper(services.folders, notices.append, services.executor("profile"), services.clock)
    position = keeper.profile.window_position
    window = Window(size, position) if size else Window.restored(keeper.profile.window_size, position)
    app = App(window, services)
    desktop = DesktopShell(app, keeper, notices, welcome)
    app.push(desktop)
    return app, desktop
