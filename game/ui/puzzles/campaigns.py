"""The list of the kinds of puzzle that the Puzzles screen shows, in the order of its tabs."""

from typing import Any

from game.ui.puzzles.convoy.campaign import ConvoyCampaign
from game.ui.puzzles.detective.campaign import DetectiveCampaign
from game.ui.puzzles.machine.campaign import MachineCampaign
from game.ui.puzzles.quest.campaign import QuestCampaign
from game.ui.puzzles.screen import Campaign

CAMPAIGNS: tuple[type[Campaign[Any]], ...] = (
    QuestCampaign,
    ConvoyCampaign,
    DetectiveCampaign,
    MachineCampaign,
)
