"""The search for cells in a picture's pixels: the size of an enlarged cell, and which tone is live."""

from math import gcd

import numpy as np

from game.common.progress import Report

_LEAST_PITCH, _GREATEST_PITCH = 4, 512
_LEAST_FACE = 3  # pixels across a cell between grid lines, and that as a share of the pitch:
_LEAST_FACE_SHARE = 0.59
_BAND_PIXELS = 1 << 21


def edges(tones: np.ndarray, tolerance: int, report: Report) -> tuple[np.ndarray, np.ndarray]:
    """The rows, and the columns, that somewhere differ from the one before by more than `tolerance`."""
    height, width = tones.shape
    rows, columns = np.zeros(height, bool), np.zeros(width, bool)
    step = max(1, _BAND_PIXELS // width)
    for top in range(0, height, step):
        report(top / height)
        band = tones[top : top + step + 1].astype(np.int16)
        rows[top + 1 : top + len(band)] = (abs(np.diff(band, axis=0)) > tolerance).any(axis=1)
        columns[1:] |= (abs(np.diff(band, axis=1)) > tolerance).any(axis=0)
    return np.flatnonzero(rows), np.flatnonzero(columns)


def whole_pitch(tones: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> int:
    """The pixels to a cell in a picture with these edges that was enlarged exactly, with no grid lines."""
    pitch = gcd(*tones.shape, *rows.tolist(), *columns.tolist())
    if pitch == 2:
        # Squares of four pixels that never touch are blocks, as lone cells would die at once.
        ink = tones[::2, ::2] != tones[0, 0]
        pairs = (ink[1:], ink[:-1]), (ink[:, 1:], ink[:, :-1]), (ink[1:, 1:], ink[:-1, :-1])
        if not any((one & other).any() for one, other in (*pairs, (ink[1:, :-1], ink[:-1, 1:]))):
            return 1
    return pitch


def cell_tones(tones: np.ndarray, report: Report) -> np.ndarray | None:
    """The tone at the middle of each cell of an enlarged picture, or None if it is not one."""
    tolerance = (int(tones.max()) - int(tones.min())) // 4
    rows, columns = edges(tones, tolerance, report)
    if not (rows.size or columns.size):
        return None
    pitch = whole_pitch(tones, rows, columns)
    if pitch < _LEAST_PITCH and rows.size > 1 and columns.size > 1:
        middles = _lattice(tones.shape, rows, columns, report)
        if middles and np.ptp(cells := tones[np.ix_(*middles)]) > tolerance:
            return cells
    return tones[pitch // 2 :: pitch, pitch // 2 :: pitch] if pitch > 1 else None


def _lattice(
    shape: tuple[int, ...], rows: np.ndarray, columns: np.ndarray, report: Report
) -> list[np.ndarray] | None:
    """The middle rows and columns of the square lattice whose cells are most free of edges."""
    widest = min(int(np.diff(each).max()) for each in (rows, columns))
    if widest < _LEAST_FACE:
        return None
    # A picture that was resized, or a screenshot, need not have a whole number of pixels to a cell.
    spans = shape[1], int(columns[-1] - columns[0])
    pitches = {span / count for span in spans for count in range(1, span // _LEAST_PITCH + 1)}
    greatest = min(_GREATEST_PITCH, widest / _LEAST_FACE_SHARE)
    best, middles = _LEAST_FACE_SHARE, None
    for pitch in sorted(pitches.union(range(_LEAST_PITCH, _GREATEST_PITCH)), reverse=True):
        if pitch > greatest:
            continue
        report(1.0)
        faces = [_face(each, pitch) for each in (rows, columns)]
        face = min(length for length, _ in faces)
        if face >= _LEAST_FACE - 0.5 and face / pitch > best + 1e-6:
            best = face / pitch
            middles = [
                np.arange(middle, side, pitch).astype(int)
                for (_, middle), side in zip(faces, shape, strict=True)
            ]
    return middles


def _face(places: np.ndarray, pitch: float) -> tuple[float, float]:
    """The length and the middle of the longest stretch of a cell on which no edge falls."""
    within = np.sort(places % pitch)
    gaps = np.diff(within, append=within[0] + pitch)
    longest = gaps.argmax()
    return float(gaps[longest]), float(within[longest] + gaps[longest] / 2) % pitch


def dividing_tone(counts: np.ndarray) -> int:
    """The tone below which pixels are dark, from how many have each: Otsu's threshold."""
    below, sums = np.cumsum(counts, dtype=float), np.cumsum(counts * np.arange(256), dtype=float)
    spread = (sums[-1] * below - sums * below[-1]) ** 2 / np.maximum(below * (below[-1] - below), 1)
    return round(float(np.flatnonzero(spread == spread.max()).mean()) + 0.51)
