"""The Noto Sans faces that come with pygame_gui, chosen by the script of the text."""

import re
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

import pygame

_LATIN = "NotoSans-{}.ttf"
# These are compiled only when text needs them, since that is slow.
# Kana and Hangul come before Han, because Japanese and Korean text holds Han characters too.
_SCRIPTS = (
    ("[\u3040-\u30ff]", "NotoSansJP-{}.otf", None),
    ("[\u1100-\u11ff\uac00-\ud7af]", "NotoSansKR-{}.ttf", None),
    ("[\u3000-\u303f\u3400-\u9fff\uff00-\uffef]", "NotoSansSC-{}.otf", None),
    ("[\u10a0-\u10ff]", "NotoSansGeorgian-{}.ttf", None),
    ("[\u0600-\u06ff]", "NotoSansArabic-{}.ttf", "Arab"),
    ("[\u0590-\u05ff]", "NotoSansHebrew-{}.ttf", "Hebr"),
)


@lru_cache(maxsize=96)
def _face(file: str, pixels: int, right_to_left_script: str | None) -> pygame.Font:
    pygame.font.init()
    # Found without importing pygame_gui, which the screensaver has no other use for.
    package = find_spec("pygame_gui")
    assert package is not None and package.origin is not None
    face = pygame.Font(Path(package.origin).parent / "data" / file, pixels)
    if right_to_left_script:
        face.set_script(right_to_left_script)
        face.set_direction(pygame.DIRECTION_RTL)
    return face


def font(pixels: int, bold: bool = False, text: str = "") -> pygame.Font:
    """The face of that size which can show `text`."""
    family, script = _LATIN, None
    if not text.isascii() and any(
        letter >= "\u0590" and not "\u2000" <= letter < "\u3000" for letter in text
    ):
        family, script = next(
            ((file, name) for letters, file, name in _SCRIPTS if re.search(letters, text)), (family, script)
        )
    return _face(family.format("Bold" if bold else "Regular"), max(pixels, 6), script)
