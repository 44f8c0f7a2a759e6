"""Convoy as a kind of puzzle."""

from game.common.progress import Report
from game.play.puzzles.convoy.level import Level
from game.play.puzzles.convoy.level_file import bundled_levels, level_from
from game.play.puzzles.kind import LevelAudit, PuzzleKind


def _audit(level: Level, report: Report) -> LevelAudit:
    # The check brings in numba, which playing does without.
    from game.play.puzzles.convoy.audit import audit

    return audit(level, report)


CONVOY = PuzzleKind(Level.kind, level_from, bundled_levels, _audit)
