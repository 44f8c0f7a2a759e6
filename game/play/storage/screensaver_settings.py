"""The screensaver's saved settings, for a host such as Windows that can pass it no options."""

from dataclasses import dataclass

from game.play.storage.folders import Folders
from game.play.storage.toml_store import Notify, TomlStore
from game.play.storage.tomlfile import Fields

VERSION = 1
FRAME_RATE = 30


@dataclass
class ScreensaverSettings:
    """The options of `gliderbox demo` that can be saved. An empty `playlist` is the bundled one."""

    fps: int = FRAME_RATE
    reduced_motion: bool = False
    captions: bool = True
    labels: bool = True
    playlist: str = ""


class ScreensaverStore:
    """The file that holds the ScreensaverSettings."""

    def __init__(self, folders: Folders, notify: Notify) -> None:
        self._store = TomlStore(folders.config / "screensaver.toml", VERSION, notify)

    def read(self) -> ScreensaverSettings:
        """The saved settings, or the usual ones."""
        return self._store.read(_from_fields) or ScreensaverSettings()

    def write(self, settings: ScreensaverSettings) -> bool:
        """Save them, and say whether that worked."""
        return self._store.write(vars(settings))


def _from_fields(fields: Fields) -> ScreensaverSettings:
    usual = ScreensaverSettings()
    return ScreensaverSettings(
        fps=fields.integer("fps", usual.fps, 1, 240),
        playlist=fields.text("playlist", usual.playlist),
        **{name: fields.flag(name, value) for name, value in vars(usual).items() if isinstance(value, bool)},
    )
