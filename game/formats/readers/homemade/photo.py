"""A photo, whose cells depend on choices that a person can make."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from game.life.pattern import Pattern

if TYPE_CHECKING:
    from PIL.Image import Image

PHOTO_SIDE = 200  # in cells


@dataclass(frozen=True, eq=False)
class Photo:
    """A picture in shades of grey, which has no cells until a size and a threshold are chosen."""

    grey: "Image"
    threshold: int  # the tone, from 0 to 255, that best divides dark from light
    dark_is_live: bool  # whether dark is the rarer

    @property
    def side(self) -> int:
        """The cells along its longer side, unless another number is chosen."""
        return min(max(self.grey.size), PHOTO_SIDE)

    def cells(self, side: int, threshold: int, dark_is_live: bool) -> np.ndarray:
        """The picture as cells, with `side` of them along its longer side."""
        from PIL.Image import Resampling  # Pillow is slow to import

        width, height = (max(1, round(each * side / max(self.grey.size))) for each in self.grey.size)
        tones = np.asarray(self.grey.resize((width, height), Resampling.BOX))
        return ((tones < threshold) == dark_is_live).astype(np.uint8)


@dataclass(frozen=True, eq=False)
class PhotoPattern(Pattern):
    """A pattern made from a photo by guesses, which `photo` lets a person improve on."""

    photo: Photo = field(kw_only=True, repr=False)
