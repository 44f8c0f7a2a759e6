"""The draft of a pattern of any size: cells that no board could hold become a plane."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from game.common.errors import cause_of
from game.common.geometry import Area, live_bounds
from game.common.language import tr
from game.formats.canvas import Canvas, EndlessCanvas
from game.formats.readers.draft import Draft
from game.life.pattern import Pattern, PatternError, UnsupportedPatternError
from game.life.plane.plane import Plane
from game.life.rules import LIFE, Rule

PlaneBuilder = Callable[[np.ndarray, Rule, int], Plane]
"""What makes a file's plane, from a table of what each state becomes, the rule and the generation."""

_STATES = np.arange(256, dtype=np.uint8)
_NO_CELLS = np.zeros((0, 0), np.uint8)
_GENERATION_DIGITS = 4000
_PLACING_FORMATS = ("rle", "life105", "life106")


@dataclass
class AnySizeDraft(Draft):
    """A draft whose only limit is the memory budget, unless its file needs a board."""

    def __post_init__(self) -> None:
        if self.format in (*_PLACING_FORMATS, "cells"):
            self.canvas = EndlessCanvas()

    def state_generation(self, text: str, line: int) -> None:
        """Note the generation, which on the plane may be far past 64 bits."""
        if (digits := text.strip().replace(",", "")).isdecimal() and len(digits) <= _GENERATION_DIGITS:
            self.generation = int(digits)
        else:
            super().state_generation(text, line)

    def finish(self) -> Pattern:
        """The Pattern, which has a plane in place of cells if they are too far apart for a board."""
        canvas = self.canvas
        if isinstance(canvas, EndlessCanvas) and canvas.overflow:
            if pattern := self.finish_on_plane(self._plane_of_canvas, canvas.states()):
                return pattern
            cause = tr(
                "{cause}; with the rule {rule} they cannot go on the endless plane",
                cause=cause_of(canvas.overflow),
                rule=self.rule,
            )
            raise PatternError(cause) from canvas.overflow
        pattern = super().finish()
        if self.format in _PLACING_FORMATS and self.position and canvas.box and pattern.cells.size:
            live = (live_bounds(canvas.cells()) or canvas.box).moved(*canvas.box.corner)
            return replace(pattern, position=live.moved(*self.position).corner)
        return pattern

    def finish_on_plane(self, build: PlaneBuilder, states: np.ndarray) -> Pattern | None:
        """The Pattern with a plane of cells in those states, or None if the file needs a board."""
        if self.rule.partition(":")[2].strip("TPtp0, "):
            return None
        # One cell of each state stands in for them all, for the checks of the rule.
        trial = replace(self, warnings=list(self.warnings))
        trial.canvas = Canvas()
        present = np.zeros(len(_STATES), bool)
        present[states] = True
        trial.canvas.claim(Area(0, 0, 1, len(_STATES)), None)[0] = _STATES * present
        try:
            pattern = Draft.finish(trial)
        except UnsupportedPatternError as error:
            plane = build(np.minimum(_STATES, 1), LIFE, 0)
            error.pattern = replace(error.pattern, cells=_NO_CELLS, plane=plane)
            raise
        if not pattern.rule.runs_on_plane:
            return None
        only_odd = trial.highest_state == 1  # as in a History rule
        plane = build(_STATES & 1 if only_odd else _STATES, pattern.rule, pattern.generation)
        return replace(pattern, cells=_NO_CELLS, plane=plane)

    def _plane_of_canvas(self, states: np.ndarray, rule: Rule, generation: int) -> Plane:
        assert isinstance(self.canvas, EndlessCanvas)
        return self.canvas.plane(states, rule, generation, self.position or (0, 0))
