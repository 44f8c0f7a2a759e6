"""The folders in which the user's own files live."""

from dataclasses import dataclass
from pathlib import Path

from platformdirs import PlatformDirs


@dataclass(frozen=True)
class Folders:
    """The folders for settings, for boards, templates and scores, and for logs. None need exist yet."""

    config: Path
    data: Path
    logs: Path

    @classmethod
    def for_user(cls) -> "Folders":
        """The folders that this system gives the present user."""
        places = PlatformDirs("gliderbox", appauthor=False)
        return cls(places.user_config_path, places.user_data_path, places.user_log_path)

    @classmethod
    def under(cls, path: Path | str) -> "Folders":
        """All three folders inside `path`."""
        root = Path(path)
        return cls(root / "config", root / "data", root / "logs")
