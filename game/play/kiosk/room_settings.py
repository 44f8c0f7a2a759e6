"""The kiosk's settings that concern the room: its hours, its logo and its sound."""

import os
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from game.common.errors import cause_of, quoted_path
from game.play.kiosk.hours import OpeningHours, read_hours
from game.play.storage.tomlfile import Fields

ROOM_KEYS = ("hours", "logo", "sound", "volume")

_LARGEST_LOGO = (1200, 600)  # pixels that are kept
_LOGO_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")


@dataclass(frozen=True)
class RoomSettings:
    """The opening hours, the logo in RGBA, and the volume from 0 for no sound to 1."""

    hours: OpeningHours
    logo: Image.Image | None
    volume: float


def read_room_settings(fields: Fields, folder: Path) -> RoomSettings:
    """Those settings, from the top table of a file in `folder`."""
    volume = fields.integer("volume", 80, 0, 100) / 100
    return RoomSettings(read_hours(fields), _read_logo(fields, folder), volume * fields.flag("sound", False))


def _read_logo(fields: Fields, folder: Path) -> Image.Image | None:
    name = fields.text("logo", None)
    if name is None:
        return None
    try:
        with Image.open(folder / os.path.expanduser(name), formats=_LOGO_FORMATS) as file:
            picture = ImageOps.exif_transpose(file).convert("RGBA")
    except UnidentifiedImageError:
        fields.fail("logo", f"{quoted_path(name)} is not a PNG, JPEG, GIF, BMP or WebP picture")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        fields.fail("logo", f"cannot read {quoted_path(name)}: {cause_of(error)}")
    picture.thumbnail(_LARGEST_LOGO)
    return picture
