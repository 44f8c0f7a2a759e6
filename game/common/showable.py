"""The methods by which a Pattern, a World or a Plane shows itself to a person in Python."""

from importlib import import_module

# Pictures and RLE are the business of higher layers, which are looked up only when a person asks for one.
_RLE_WRITER, _PICTURE_WRITER = "game.formats.writers.save", "game.scripting.previews"


class Showable:
    """Cells that a notebook shows as a picture, and that can give their RLE."""

    def to_rle(self) -> str:
        """The text that `game.save` would write to an `.rle` file."""
        return str(import_module(_RLE_WRITER).saved_rle(self))

    def _repr_png_(self) -> bytes:
        return bytes(import_module(_PICTURE_WRITER).png_of(self))
