"""Machines as a kind of puzzle."""

from game.play.puzzles.kind import PuzzleKind
from game.play.puzzles.machine.audit import audit
from game.play.puzzles.machine.level import MachineLevel
from game.play.puzzles.machine.level_file import bundled_levels, level_from

MACHINE = PuzzleKind(MachineLevel.kind, level_from, bundled_levels, audit)
