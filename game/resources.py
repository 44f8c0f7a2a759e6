"""Where the bundled assets and levels are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def _bundled(folder: str) -> Path:
    # A wheel carries the folder inside the package; a checkout keeps it at the top level.
    inside = _PACKAGE / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


ASSETS = _bundled("assets")
LEVELS = _bundled("levels")
