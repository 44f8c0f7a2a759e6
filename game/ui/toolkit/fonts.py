"""The Noto Sans faces that come with pygame_gui, and lines that need several of them."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pygame

from game.formats.palette import Colour


class _Script(NamedTuple):
    """The letters that a family of faces is used for, and its script's tag if that runs right to left."""

    letters: str
    family: str
    right_to_left: str | None = None


_LATIN = _Script("", "NotoSans-{}.ttf")
# These are compiled only when text needs them, since that is slow.
_KANA = _Script("[\u3040-\u30ff]", "NotoSansJP-{}.otf")
_HAN = _Script("[\u3000-\u303f\u3400-\u9fff\uff00-\uffef]", "NotoSansSC-{}.otf")
_SCRIPTS = (
    _KANA,
    _HAN,
    _Script("[\u1100-\u11ff\u3130-\u318f\uac00-\ud7af]", "NotoSansKR-{}.ttf"),
    _Script("[\u10a0-\u10ff]", "NotoSansGeorgian-{}.ttf"),
    # Arabic's own digits run left to right.
    _Script("[\u0660-\u066c\u06f0-\u06f9]", "NotoSansArabic-{}.ttf"),
    _Script("[\u0600-\u06ff\u0750-\u077f\ufb50-\ufdff\ufe70-\ufefc]", "NotoSansArabic-{}.ttf", "Arab"),
    _Script("[\u0590-\u05ff\ufb1d-\ufb4f]", "NotoSansHebrew-{}.ttf", "Hebr"),
)
# python-bidi refuses isolates, and drops the non-joiner that Persian needs, so a letter mark stands in.
_NON_JOINER, _LETTER_MARK = "\u200c", "\u061c"
_FOR_BIDI = {ord(_NON_JOINER): _LETTER_MARK} | dict.fromkeys(range(0x2066, 0x206A))


@lru_cache(maxsize=96)
def _face(script: _Script, pixels: int, bold: bool) -> pygame.Font:
    pygame.font.init()
    # Found without importing pygame_gui, which the screensaver has no other use for.
    package = find_spec("pygame_gui")
    assert package is not None and package.origin is not None
    file = script.family.format("Bold" if bold else "Regular")
    face = pygame.Font(Path(package.origin).parent / "data" / file, pixels)
    if script.right_to_left:
        face.set_script(script.right_to_left)
        face.set_direction(pygame.DIRECTION_RTL)
    return face


@lru_cache(maxsize=4096)
def _script_of(letter: str) -> _Script:
    return next((script for script in _SCRIPTS if re.match(script.letters, letter)), _LATIN)


def _scripts_in(text: str) -> set[_Script]:
    """Those other than Latin, whose face also has Greek and Cyrillic."""
    if text.isascii():
        return set()
    return {_script_of(each) for each in text if each >= "\u0590" and not "\u2000" <= each < "\u3000"} - {
        _LATIN
    }


def needs_other_faces(text: str) -> bool:
    """Whether the Latin face cannot show `text`."""
    return bool(_scripts_in(text))


def runs_right_to_left(text: str) -> bool:
    """Whether the first letter of `text` is of a script that runs right to left."""
    return bool(_script_of(next(filter(str.isalpha, text), "a")).right_to_left)


@lru_cache(maxsize=512)
def _runs(line: str) -> list[tuple[_Script, str]]:
    """The stretches of a line that share a face, from left to right, each in the order of its reading."""
    scripts = _scripts_in(line)
    if any(script.right_to_left for script in scripts):
        # Few launches need it. Unlike the package's faster twin, this one mirrors brackets.
        from bidi.algorithm import get_display  # type: ignore[import-untyped]

        # It refuses characters that Unicode has not assigned, too.
        known = (each for each in line.translate(_FOR_BIDI) if unicodedata.bidirectional(each))
        line = str(get_display("".join(known)))
    runs = []
    for script, letters in groupby(line, _script_of):
        run = "".join(letters).replace(_LETTER_MARK, _NON_JOINER)
        # Japanese draws the Han characters in its own way.
        runs.append(
            (
                _KANA if script is _HAN and _KANA in scripts else script,
                run[::-1] if script.right_to_left else run,
            )
        )
    return runs


@dataclass(frozen=True)
class MixedFace:
    """The faces of several scripts on one baseline. It measures and renders a line as a pygame Font does."""

    scripts: frozenset[_Script]
    pixels: int
    bold: bool

    def get_ascent(self) -> int:
        """Pixels from the top of a line to its baseline."""
        return max(_face(each, self.pixels, self.bold).get_ascent() for each in self.scripts)

    def get_height(self) -> int:
        """The height of a line."""
        faces = (_face(each, self.pixels, self.bold) for each in self.scripts)
        return self.get_ascent() + max(face.get_height() - face.get_ascent() for face in faces)

    def size(self, line: str) -> tuple[int, int]:
        """The width and height of a line."""
        widths = (_face(script, self.pixels, self.bold).size(run)[0] for script, run in _runs(line))
        return sum(widths), self.get_height()

    def render(self, line: str, antialias: bool, colour: Colour) -> pygame.Surface:
        """A picture of a line."""
        picture, left = pygame.Surface(self.size(line), pygame.SRCALPHA), 0
        for script, run in _runs(line):
            face = _face(script, self.pixels, self.bold)
            if width := face.size(run)[0]:
                picture.blit(
                    face.render(run, antialias, colour), (left, self.get_ascent() - face.get_ascent())
                )
                left += width
        return picture


Face = pygame.Font | MixedFace


def font(pixels: int, bold: bool = False, text: str = "") -> Face:
    """The face of that size which can show `text`."""
    scripts, pixels = _scripts_in(text), max(pixels, 6)
    return MixedFace(frozenset({_LATIN, *scripts}), pixels, bold) if scripts else _face(_LATIN, pixels, bold)
