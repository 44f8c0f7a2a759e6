"""The layout of a picture in cells."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from game.common.errors import InputError
from game.formats import load
from game.formats.readers.homemade.photo import PhotoPattern
from game.play.show.placing import centred
from game.play.show.scene import LayoutRequest, SceneBoard

_LOOKING_SECONDS = 7.0
_SHARE_OF_SCREEN = 0.8


@dataclass(frozen=True)
class HeldPicture:
    """A picture that is fitted to the screen, held long enough to be looked at, and then let go."""

    path: Path

    def build(self, request: LayoutRequest) -> SceneBoard:
        """Set up the board."""
        pattern = load(self.path, report=request.report)
        if isinstance(pattern, PhotoPattern):
            grey = ImageOps.autocontrast(pattern.photo.grey)
        elif pattern.cells.any():
            grey = Image.fromarray((pattern.cells != 0).astype(np.uint8) * 255)
        else:
            raise InputError("the picture is blank")
        scale = _SHARE_OF_SCREEN * min(request.width / grey.width, request.height / grey.height)
        width, height = (max(1, round(side * scale)) for side in grey.size)
        # Dithering shows the shades, and leaves the rule more to work on than solid areas, which die at once.
        cells = np.asarray(grey.resize((width, height), Image.Resampling.BOX).convert("1")).astype(np.uint8)
        return replace(centred(cells, request), name=self.path.stem, hold=_LOOKING_SECONDS)
