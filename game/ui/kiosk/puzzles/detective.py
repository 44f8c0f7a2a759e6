"""A Detective level, solved by touch."""

from game.common.language import tr
from game.ui.kiosk.button_bar import TileButton
from game.ui.kiosk.puzzles.arrangement import arrange, common_tiles, sentence, tile
from game.ui.puzzles.detective.grid import GenerationGrid
from game.ui.puzzles.detective.play_screen import DetectiveScreen
from game.ui.toolkit.control import Label
from game.ui.toolkit.layout import Column, EqualRow

_ADVICE_SIZE, _ADVICE_LINES = 17, 3


class TouchDetectiveScreen(DetectiveScreen):
    """Detective's screen with large buttons."""

    def build(self) -> None:
        """The grids stand side by side, unless their room is upright."""
        level, self._built_solved = self.round.level, self.round.solved
        advice = Label(self, self._advice, size=_ADVICE_SIZE, align="centre", wrap=True, longest=[""])
        words = [sentence(self, level.brief), advice.sized(height=_ADVICE_LINES * Label.pitch(_ADVICE_SIZE))]
        onward = TileButton(self, self.commands["next"], kind="primary")
        main = [
            tile(self, "alive"),
            tile(self, "dead"),
            tile(self, "hint", "why"),
            tile(self, "undo", "undo"),
            tile(self, "restart", "replay"),
            onward,
        ]
        field = arrange(self, words, self.campaign.numbered_name(level), main, common_tiles(self))
        self.grids = [
            GenerationGrid(self, self.round, lambda: self.cursor, self._point, each) for each in (True, False)
        ]
        captions = self._label(self._before_caption, True), self._label(tr("One generation later"), True)
        halves = (
            Column(caption, grid.stretched(), gap=4).stretched()
            for caption, grid in zip(captions, self.grids, strict=True)
        )
        (Column if field.height > field.width else EqualRow)(*halves, gap=16).at(field)
