"""The reader of pictures: a pixel a cell, an enlarged grid, one of our own exports, or a photo."""

import re
import struct
from dataclasses import dataclass, field

import numpy as np
from PIL import (
    BmpImagePlugin,
    GifImagePlugin,
    Image,
    ImageFile,
    ImageOps,
    JpegImagePlugin,
    PngImagePlugin,
    PpmImagePlugin,
)

from game.common.language import tr
from game.common.progress import Report
from game.formats.palette import AGE_SHADES, GRID_SHADE, TRAIL_SHADES
from game.formats.readers.homemade.pixels import cell_tones, dividing_tone, edges, whole_pitch
from game.formats.streams.cancellable import ReportingBytes, portion
from game.formats.text.decoding import Bytes
from game.life.limits import MAX_CELLS, MAX_SIDE
from game.life.pattern import Pattern, PatternError, crop

_KINDS: dict[bytes, type[ImageFile.ImageFile]] = {
    rb"\x89PNG": PngImagePlugin.PngImageFile,
    rb"GIF8[79]a": GifImagePlugin.GifImageFile,
    rb"\xff\xd8\xff": JpegImagePlugin.JpegImageFile,
    rb"(?s)BM.{12}[\x0c-\x7c]\0\0\0": BmpImagePlugin.BmpImageFile,
    rb"P[1-6]\s+(?:#[^\n]*\n\s*)*+(?:\d+\s+(?:#[^\n]*\n\s*)*+){2}": PpmImagePlugin.PpmImageFile,
}
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, IndexError, struct.error)
_PHOTO_SIDE, _LARGEST_PHOTO_SIDE = 200, 1024  # in cells
_FEW_TONES = 8
_CHUNK = 1 << 12  # as little as this can unpack to megabytes, between two looks for a cancel


@dataclass(frozen=True, eq=False)
class Photo:
    """A picture in shades of grey, which has no cells until a size and a threshold are chosen."""

    grey: Image.Image
    threshold: int  # the tone, from 0 to 255, that best divides dark from light
    dark_is_live: bool  # whether dark is the rarer

    @property
    def side(self) -> int:
        """The cells along its longer side, unless another number is chosen."""
        return min(max(self.grey.size), _PHOTO_SIDE)

    def cells(self, side: int, threshold: int, dark_is_live: bool) -> np.ndarray:
        """The picture as cells, with `side` of them along its longer side."""
        width, height = (max(1, round(each * side / max(self.grey.size))) for each in self.grey.size)
        tones = np.asarray(self.grey.resize((width, height), Image.Resampling.BOX))
        return ((tones < threshold) == dark_is_live).astype(np.uint8)


@dataclass(frozen=True, eq=False)
class PhotoPattern(Pattern):
    """A pattern made from a photo by guesses, which `photo` lets a person improve on."""

    photo: Photo = field(kw_only=True, repr=False)


def is_picture(data: Bytes) -> bool:
    """Whether the file starts as a PNG, GIF, JPEG, BMP or one of the PBM family does."""
    return _kind_of(data) is not None


def read_picture(data: Bytes, report: Report) -> Pattern:
    """The cells that a picture shows; of an animation, its first frame."""
    picture, looking = _decoded(data, portion(report, 0, 0.5)), portion(report, 0.6, 1)
    if _is_export(picture):
        return _read_export(picture, looking)
    grey = _grey(picture, portion(report, 0.5, 0.5))
    tones = np.asarray(grey)
    counts = np.array(grey.histogram())
    # Grid lines and blurred edges may take up some of a drawing, but a photo is all shades between.
    is_flat = np.count_nonzero(counts) <= _FEW_TONES or _share_between(counts) < 1 / 3
    cells = cell_tones(tones, looking) if is_flat else None
    if cells is not None:
        counts = np.array(Image.fromarray(cells).histogram())
    if not _is_two_tone(counts, is_small=cells is not None or max(grey.size) <= _PHOTO_SIDE):
        return _read_photo(grey, report)
    live, warnings = _live_cells(tones if cells is None else cells, counts)
    return Pattern(crop(live)[0], warnings=warnings, format="picture")


def _kind_of(data: Bytes) -> type[ImageFile.ImageFile] | None:
    return next((kind for start, kind in _KINDS.items() if re.match(start, data[:4096])), None)


def _decoded(data: Bytes, report: Report) -> Image.Image:
    kind = _kind_of(data)
    assert kind is not None
    try:
        picture = kind(ReportingBytes(data, report))
        width, height = picture.size
        if max(width, height) > MAX_SIDE or width * height > MAX_CELLS:
            raise PatternError(
                tr(
                    "a picture of {width:,} × {height:,} is too large: the limit is {limit:,} pixels, "
                    "with no side over {side:,}",
                    width=width,
                    height=height,
                    limit=MAX_CELLS,
                    side=MAX_SIDE,
                )
            )
        picture.decodermaxblock = _CHUNK
        picture.load()
        ImageOps.exif_transpose(picture, in_place=True)
    except PatternError:
        raise
    except Image.DecompressionBombError as error:
        raise PatternError(
            tr("the picture is too large: the limit is {limit:,} pixels", limit=MAX_CELLS)
        ) from error
    except _DAMAGE as error:
        raise PatternError(tr("the picture is damaged, or of a kind that cannot be read")) from error
    return picture


def _is_export(picture: Image.Image) -> bool:
    """Whether it has our palette: dead, the other shades, dead again for the rest, and the grid."""
    colours = np.array(picture.getpalette() or () if picture.mode == "P" else ()).reshape(-1, 3)
    if len(colours) != 256 or "transparency" in picture.info:
        return False
    is_dead = (colours[:GRID_SHADE] == colours[0]).all(axis=1)
    # Other programs pad a short palette with black, which may be their first colour too.
    return bool(is_dead[-1] and not is_dead[1] and (colours[0].any() or not is_dead[1:AGE_SHADES].any()))


def _read_export(picture: Image.Image, report: Report) -> Pattern:
    """In our own pictures a pixel's place in the palette is its cell's shade, whatever the theme."""
    shades = np.asarray(picture)
    is_gap = shades[min(1, len(shades) - 1)] == GRID_SHADE
    if is_gap.any():
        pitch = len(is_gap) // max(1, int(np.count_nonzero(is_gap[1:] & ~is_gap[:-1])))
    else:
        pitch = whole_pitch(shades, *edges(shades, 0, report))
    cells = shades[pitch // 2 :: pitch, pitch // 2 :: pitch]
    colours = np.array(picture.getpalette()).reshape(-1, 3)
    ages_only = (colours[AGE_SHADES + TRAIL_SHADES + 1] == colours[0]).all() and (
        colours[AGE_SHADES] != colours[0]
    ).any()
    doubt = tr("a picture holds no rule, so cells in every state were read as live")
    warnings = () if ages_only or cells.max(initial=0) < 2 else (doubt,)
    return Pattern(crop(cells != 0)[0], warnings=warnings, format="picture")


def _grey(picture: Image.Image, report: Report) -> Image.Image:
    """The picture's brightness, or the one of its channels that shows far more."""
    if picture.mode.startswith(("I", "F")):
        deep = np.asarray(picture)
        return Image.fromarray((deep // max(1, -(-int(deep.max()) // 255))).astype(np.uint8))
    if picture.has_transparency_data:
        picture = picture.convert("RGBA")
        report(0.0)
        alpha = picture.getchannel("A")
        if alpha.getextrema() != (255, 255):
            ink = np.array(picture.convert("L").histogram(alpha))
            backdrop = Image.new(
                "RGB", picture.size, "white" if ink[:128].sum() > ink[128:].sum() else "black"
            )
            report(0.0)
            backdrop.paste(picture, mask=alpha)
            picture = backdrop
    report(0.0)
    grey = picture.convert("L")
    if picture.mode in ("1", "L") or _contrast(grey) >= 64:
        return grey
    report(0.0)
    return max(grey, *picture.convert("RGB").split(), key=_contrast)


def _contrast(grey: Image.Image) -> int:
    return int(np.ptp(np.flatnonzero(grey.histogram())))


def _is_two_tone(counts: np.ndarray, is_small: bool) -> bool:
    """Whether these are the tones of a drawing: very few, or few pixels and nearly none between the two."""
    return bool(np.count_nonzero(counts) <= _FEW_TONES) or (is_small and _share_between(counts) < 0.02)


def _share_between(counts: np.ndarray) -> float:
    """The share of pixels in the middle third of the way from the darkest to the lightest."""
    used = np.flatnonzero(counts)
    third = (used[-1] - used[0]) // 3
    return float(counts[used[0] + third : used[-1] - third].sum() / counts.sum())


def _live_cells(tones: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, tuple[str, ...]]:
    """The cells that stand out from the background, with a warning if which is which was a guess."""
    used, usual = np.flatnonzero(counts), int(counts.argmax())
    if len(used) == 1:
        return tones != usual, (tr("the picture is all one colour, so it has no live cells"),)
    # Live cells may come in several colours, so the line is drawn nearer to the usual tone.
    lowest, highest = int(used[0]), int(used[-1])
    dark = tones <= lowest + (highest - lowest) * (0.35 if usual * 2 < lowest + highest else 0.65)
    rim = np.concatenate((dark[0], dark[-1], dark[:, 0], dark[:, -1]))
    share = np.count_nonzero(dark) / dark.size
    if rim.all() or (rim.any() and share > 2 / 3):
        return ~dark, ()
    is_clear = not rim.any() or share < 1 / 3
    return dark, () if is_clear else (tr("the dark cells were read as live, and the light ones as dead"),)


def _read_photo(grey: Image.Image, report: Report) -> PhotoPattern:
    grey.thumbnail((_LARGEST_PHOTO_SIDE,) * 2, Image.Resampling.BOX)
    report(1.0)
    counts = np.array(grey.histogram())
    threshold = dividing_tone(counts)
    photo = Photo(grey, threshold, dark_is_live=bool(counts[:threshold].sum() * 2 <= counts.sum()))
    cells = photo.cells(photo.side, threshold, photo.dark_is_live)
    warning = (
        tr("the picture shows no grid, so it was made {width} × {height} cells, with its dark parts live")
        if photo.dark_is_live
        else tr(
            "the picture shows no grid, so it was made {width} × {height} cells, with its light parts live"
        )
    ).format(width=cells.shape[1], height=cells.shape[0])
    return PhotoPattern(crop(cells)[0], warnings=(warning,), format="picture", photo=photo)
