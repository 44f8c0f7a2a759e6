"""A Detective level, solved by touch."""

from game.ui.kiosk.button_bar import TileButton
from game.ui.kiosk.puzzles.arrangement import arrange, common_tiles, sentence, tile
from game.ui.puzzles.detective.play_screen import DetectiveScreen
from game.ui.toolkit.control import Label

_ADVICE_SIZE, _ADVICE_LINES = 17, 3


class TouchDetectiveScreen(DetectiveScreen):
    """Detective's screen with large buttons."""

    def build(self) -> None:
        """The grids stand side by side, unless their room is upright."""
        level, self._built_solved = self.round.level, self.round.solved
        advice = Label(self, self._advice, size=_ADVICE_SIZE, align="centre", wrap=True, longest=[""])
        lines = _ADVICE_LINES + (self.gui.bounds.width < self.gui.bounds.height)
        words = [sentence(self, level.brief), advice.sized(height=lines * Label.pitch(_ADVICE_SIZE))]
        onward = TileButton(self, self.commands["next"], kind="primary")
        main = [
            tile(self, "alive"),
            tile(self, "dead"),
            tile(self, "hint", "why"),
            tile(self, "undo", "undo"),
            tile(self, "restart", "replay"),
            onward,
        ]
        field = arrange(self, words, self.heading, main, common_tiles(self))
        self._captioned_grids(field).at(field)
