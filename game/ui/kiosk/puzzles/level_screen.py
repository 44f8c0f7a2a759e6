"""The choice of a level, by touch."""

from game.ui.kiosk.button_bar import GAP, TileButton
from game.ui.kiosk.puzzles.arrangement import arrange, sentence, switches, tile
from game.ui.puzzles.level_screen import LevelCard, LevelScreen
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.layout import Column, EqualRow, LayoutItem

_SMALLEST_CARD, _LARGEST_CARD = 124, 250  # points a side


class TouchLevelScreen(LevelScreen):
    """The level screen with large tabs, and as many cards on a page as stay large."""

    def build(self) -> None:
        """The buttons, and then the cards in the room that is left."""
        campaign = self.campaign
        tabs = [TileButton(self, each) for each in self._tabs] if len(self._tabs) > 1 else []
        ways: list[LayoutItem] = [tile(self, "leave", "left"), *switches(self)]
        words = [sentence(self, campaign.tagline), sentence(self, campaign.advice)]
        room = arrange(self, words, campaign.name, tabs or ways[:1], ways if tabs else ways[1:])
        columns, rows = (max(1, side // _SMALLEST_CARD) for side in room.size)
        # If there are several pages, the last two places of each turn them.
        count = len(campaign.levels) if len(campaign.levels) <= columns * rows else max(1, columns * rows - 2)
        self._last_page = (len(campaign.levels) - 1) // count
        self._page = min(self._page, self._last_page)
        levels = campaign.levels[self._page * count :][:count]
        self._cards = [LevelCard(self, level, level is self.suggested) for level in levels]
        items: list[LayoutItem] = [*self._cards]
        if self._last_page:
            items += [
                Button(self, each, icon=icon, size=32)
                for each, icon in zip(self._pager, ("left", "right"), strict=True)
            ]

        def side(across: int) -> int:
            return min(room.width // across, room.height // -(-len(items) // across), _LARGEST_CARD)

        self._across = across = max(
            range(len(items), 0, -1), key=lambda each: (side(each), -(-len(items) % each))
        )
        items += [LayoutItem()] * (-len(items) % across)
        lines = [EqualRow(*items[n : n + across], gap=GAP).stretched() for n in range(0, len(items), across)]
        area = room.move_to(
            size=(across * min(room.width // across, side(across) * 5 // 4), len(lines) * side(across))
        )
        Column(*lines, gap=GAP).at(area.move_to(center=room.center))
