"""The quests on the Puzzles screen: their words, their cards and their rounds."""

from collections.abc import Sequence

import pygame

from game.common.language import tr
from game.play.puzzles.quest.level import Quest
from game.play.puzzles.quest.round import QuestRound
from game.play.puzzles.shapes import as_array
from game.play.storage.themes import Theme
from game.ui.board.renderer import thumbnail
from game.ui.puzzles.quest.play_screen import QuestScreen
from game.ui.puzzles.screen import Campaign, Screen, command
from game.ui.toolkit.commands import Command

_QUESTION_MARK = frozenset({(0, 1), (0, 2), (0, 3), (1, 0), (1, 4), (2, 4), (3, 2), (3, 3), (4, 2), (6, 2)})


class QuestCampaign(Campaign[Quest]):
    """The quests on offer, with the way to the lesson."""

    kind = Quest.kind
    name = tr("Quests")
    tagline = tr("Draw something, and let Life judge it.")
    advice = tr("Choose a quest. If Life is new to you, take the lesson first.")
    ending = tr(
        "You have made things that keep still, blink, grow, travel and eat. "
        "Nobody put them into the rules: they were found, as you found them. "
        "They are the parts from which everything larger in Life is built."
    )

    def picture(self, level: Quest, size: tuple[int, int], theme: Theme) -> pygame.Surface:
        """An answer once the quest is won, and until then the given cells or a question mark."""
        won = self.scores.is_won(level)
        cells = level.given | level.answer if won else level.given or _QUESTION_MARK
        colour = theme.accent if won else theme.palette.old if level.given else theme.palette.trail
        return thumbnail(as_array(cells), size, colour, max(1, min(size) // 9))

    def screen(self, level: Quest) -> Screen:
        """The quest, ready for drawing."""
        return QuestScreen(self, self.round_of(level, QuestRound))

    def commands(self) -> Sequence[Command]:
        """The lesson, where another shell may be opened."""
        learn = self.host.learn
        return (
            [command("learn", tr("Take the lesson"), tr("Learn the rules of Life"), learn)] if learn else []
        )
