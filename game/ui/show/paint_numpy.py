"""The painter's inner loops in numpy, for until the kernels are ready. `paint_kernels.py` describes each."""

import numpy as np

# The planes of a painter's state, after red, green and blue above the tank's.
LIFE, TRAIL = 3, 4
GLOW = 0.5
DEAD_OPACITY = 0.16
_BAND_ROWS = 32  # of pixels: few enough to stay in the cache


def ease(
    state: np.ndarray, shades: np.ndarray, colours: np.ndarray, trail: np.ndarray, share: float, kept: float
) -> None:
    """Move each cell `share` of the way to its shade's colour, and keep `kept` of each trail."""
    alive = (shades > 0).astype(np.float32)
    state[TRAIL] = np.maximum(np.maximum(alive, state[TRAIL] * kept), 1e-6)
    state[LIFE] += (alive + 1e-6 - state[LIFE]) * share
    wanted = colours.T.take(shades, axis=1) + (state[TRAIL] - alive) * trail[:, None, None] + 1e-6
    state[:LIFE] += (wanted - state[:LIFE]) * share


def light(state: np.ndarray, tank: np.ndarray, faces: np.ndarray, glows: np.ndarray) -> None:
    """Pack each cell's face, with its opacity, and the blurred light that falls on the tank behind it."""
    ground = tank[:, None, None]
    opacity = np.minimum(DEAD_OPACITY + 0.4 * state[TRAIL] + state[LIFE], 1)
    faces[:] = _packed(ground + state[:LIFE] / opacity) | _bytes(opacity * 255) << 24
    shine = np.pad(state[:LIFE] * state[LIFE], ((0, 0), (2, 2), (2, 2)))
    for _ in range(2):
        shine = shine[:, :-4] + shine[:, 4:] + 3 * (shine[:, 1:-3] + shine[:, 3:-1]) + 5 * shine[:, 2:-2]
        shine = shine.swapaxes(1, 2)
    glows[:] = _packed(ground + shine * (GLOW / 169))


def paint(
    pixels: np.ndarray, pitch: int, faces: np.ndarray, glows: np.ndarray, across: np.ndarray, down: np.ndarray
) -> None:
    """Draw the faces as rounded buttons over the glow."""
    picture = _rows_of(pixels, pitch, (down.shape[1], across.shape[1]))
    faces = faces.take(across[0], axis=1)
    glows = _blend(glows.take(across[2], axis=1), glows.take(across[2] + 1, axis=1), across[3])
    for top in range(0, len(picture), _BAND_ROWS):
        rows, covers, glow_rows, glow_shares = down[:, top : top + _BAND_ROWS]
        face = faces[rows]
        cover = (covers[:, None] + across[1]).clip(0, 257).view(np.uint32)
        glow = _blend(glows[glow_rows], glows[glow_rows + 1], glow_shares[:, None])
        picture[top : top + _BAND_ROWS] = _blend(glow, face, (cover * (face >> 24) + 255) >> 8) | 0xFF000000


def paint_hexagons(
    pixels: np.ndarray, pitch: int, faces: np.ndarray, across: np.ndarray, down: np.ndarray
) -> None:
    """Draw every other row of faces as hexagons, over the picture."""
    picture = _rows_of(pixels, pitch, (down.shape[1], across.shape[1]))
    faces = faces.take(across[0], axis=1)
    for top in range(0, len(picture), _BAND_ROWS):
        rows, lost = down[:, top : top + _BAND_ROWS]
        face, band = faces[rows], picture[top : top + _BAND_ROWS]
        cover = np.minimum(across[1], across[2] - lost[:, None]).clip(0).view(np.uint32)
        band[:] = _blend(band, face, (cover * (face >> 24) + 255) >> 8) | 0xFF000000


def _rows_of(pixels: np.ndarray, pitch: int, shape: tuple[int, int]) -> np.ndarray:
    return np.lib.stride_tricks.as_strided(pixels, shape, (pitch * pixels.itemsize, pixels.itemsize))


def _blend(start: np.ndarray, end: np.ndarray, share: np.ndarray) -> np.ndarray:
    share = share.view(np.uint32)
    rest = 256 - share
    outer = (start & 0xFF00FF) * rest + (end & 0xFF00FF) * share
    inner = (start & 0xFF00) * rest + (end & 0xFF00) * share
    return (outer & 0xFF00FF00 | inner & 0xFF0000) >> 8


def _bytes(values: np.ndarray) -> np.ndarray:
    return (values + 0.5).clip(0, 255).astype(np.uint32)


def _packed(channels: np.ndarray) -> np.ndarray:
    red, green, blue = _bytes(channels)
    return red << 16 | green << 8 | blue
