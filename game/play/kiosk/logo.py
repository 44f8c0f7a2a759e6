"""The reader of the museum's logo."""

import os
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from game.common.errors import cause_of
from game.play.storage.tomlfile import Fields

_LARGEST = (1200, 600)  # pixels that are kept


def read_logo(fields: Fields, folder: Path) -> Image.Image | None:
    """The picture that the key `logo` names, upright and in RGBA."""
    name = fields.text("logo", None)
    if name is None:
        return None
    try:
        with Image.open(
            folder / os.path.expanduser(name), formats=("PNG", "JPEG", "GIF", "BMP", "WEBP")
        ) as file:
            picture = ImageOps.exif_transpose(file).convert("RGBA")
    except UnidentifiedImageError:
        fields.fail("logo", f"{name!r} is not a PNG, JPEG, GIF, BMP or WebP picture")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        fields.fail("logo", f"cannot read {name!r}: {cause_of(error)}")
    picture.thumbnail(_LARGEST)
    return picture
