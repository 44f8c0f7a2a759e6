"""Quests as a kind of puzzle, with the check of a quest."""

from collections.abc import Mapping
from dataclasses import dataclass

from game.common.progress import Report
from game.play.puzzles.kind import PuzzleKind
from game.play.puzzles.quest.judge import judge
from game.play.puzzles.quest.level import Quest
from game.play.puzzles.quest.level_file import bundled_quests, quest_from


@dataclass(frozen=True)
class QuestAudit:
    """The findings from checking a quest."""

    name: str
    key: str
    goal: str
    solution_wins: bool
    faults: tuple[str, ...]

    def columns(self) -> Mapping[str, str]:
        """Its row in the table that `levels` prints."""
        return {"Level": self.name, "Goal": self.goal}


def _audit(quest: Quest, report: Report) -> QuestAudit:
    verdict = judge(quest, quest.answer, report)
    faults = () if verdict.won else (f"The answer loses. {verdict.account}",)
    return QuestAudit(quest.name, quest.key, quest.goal.value, verdict.won, faults)


QUEST = PuzzleKind(Quest.kind, quest_from, bundled_quests, _audit)
