"""The program's icon in the formats that Windows and macOS want."""

import io
from typing import Literal

from PIL import Image

from game.resources import ASSETS


def icon_as(image_format: Literal["ICO", "ICNS"]) -> bytes:
    """The content of a file that holds the icon in several sizes."""
    content = io.BytesIO()
    with Image.open(ASSETS / "gliderbox.png") as icon:
        icon.save(content, image_format)
    return content.getvalue()
