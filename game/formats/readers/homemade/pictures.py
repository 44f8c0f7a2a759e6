"""The reader of pictures: a pixel a cell, an enlarged grid, one of our own exports, or a photo."""

import struct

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
from game.common.progress import Report, portion
from game.formats.palette import AGE_SHADES, GRID_SHADE, TRAIL_SHADES
from game.formats.readers.homemade.photo import PHOTO_SIDE, Photo, PhotoPattern
from game.formats.readers.homemade.pixels import cell_tones, dividing_tone, edges, whole_pitch
from game.formats.streams.cancellable import ReportingBytes
from game.formats.text.decoding import Bytes
from game.life.limits import MAX_CELLS, MAX_SIDE, fits_a_board
from game.life.pattern import Pattern, PatternError, crop

_DECODERS: dict[str, type[ImageFile.ImageFile]] = {
    "PNG": PngImagePlugin.PngImageFile,
    "GIF": GifImagePlugin.GifImageFile,
    "JPEG": JpegImagePlugin.JpegImageFile,
    "BMP": BmpImagePlugin.BmpImageFile,
    "PBM": PpmImagePlugin.PpmImageFile,
}
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, IndexError, struct.error)
_LARGEST_PHOTO_SIDE = 1024  # in cells
_FEW_TONES = 8
_CHUNK = 1 << 12  # as little as this can unpack to megabytes, between two looks for a cancel


def read_picture(data: Bytes, kind: str, report: Report) -> Pattern:
    """The cells that a picture of that `picture_kind` shows; of an animation, its first frame."""
    picture, looking = _decoded(data, kind, portion(report, 0, 0.5)), portion(report, 0.6, 1)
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
    if not _is_two_tone(counts, is_small=cells is not None or max(grey.size) <= PHOTO_SIDE):
        return _read_photo(grey, report)
    live, warnings = _live_cells(tones if cells is None else cells, counts)
    return Pattern(crop(live)[0], warnings=warnings, format="picture")


def _decoded(data: Bytes, kind: str, report: Report) -> Image.Image:
    try:
        picture = _DECODERS[kind](ReportingBytes(data, report))
        width, height = picture.size
        if not fits_a_board(height, width):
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
