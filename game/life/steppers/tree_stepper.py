"""The stepper for rule tables and rule trees."""

from types import ModuleType

import numpy as np

from game.life.compiling.loading import KernelSet
from game.life.steppers.bordered_stepper import BorderedStepper, Sweep
from game.life.steppers.decision_tree import DecisionTree


class TreeStepper(BorderedStepper):
    """A stepper that looks each cell up in a decision tree."""

    kernels = KernelSet("game.life.steppers.kernels.tree")

    def __init__(self, tree: DecisionTree) -> None:
        self._tree = tree

    def step(self, padded: np.ndarray) -> np.ndarray:
        """The next states of all but the outermost cells."""
        return self._tree.step(padded)

    def _step_seconds(self, cells: int) -> float:
        return len(self._tree.order) * (5e-6 + cells * 3e-9)

    def _sweep(self, kernels: ModuleType, height: int, width: int) -> Sweep:
        tree, nodes = self._tree, self._tree.nodes.view(np.uint32)
        changed = np.ones((2, -(-height // kernels.TILE), -(-width // kernels.TILE)), np.uint8)
        return lambda *boards: kernels.sweep_tree(*boards, nodes, tree.root, tree.corners, changed)
