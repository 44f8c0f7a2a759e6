"""The puzzles as the kiosk shows them."""

from game.ui.kiosk.puzzles.convoy import TouchConvoyScreen
from game.ui.kiosk.puzzles.detective import TouchDetectiveScreen
from game.ui.kiosk.puzzles.level_screen import TouchLevelScreen
from game.ui.kiosk.puzzles.machine import TouchMachineScreen
from game.ui.puzzles.convoy.play_screen import ConvoyScreen
from game.ui.puzzles.detective.play_screen import DetectiveScreen
from game.ui.puzzles.machine.play_screen import MachineScreen
from game.ui.puzzles.screen import Screen
from game.ui.puzzles.shell import PuzzleShell
from game.ui.toolkit.gui import Gui


class TouchPuzzleShell(PuzzleShell):
    """The puzzles with each screen in its layout for fingers. Its options must give a "reach" command."""

    def follow(self, kiosk: Gui) -> None:
        """Lay out with the size, style and reach of the kiosk's own controls."""
        self.gui.for_touch, self.gui.low_reach = True, kiosk.low_reach
        self.gui.layout(self.app.window.size, kiosk.style)

    def _show(self, screen: Screen) -> None:
        campaign = screen.campaign
        match screen:
            case ConvoyScreen():
                screen = TouchConvoyScreen(campaign, screen.round)
            case DetectiveScreen():
                screen = TouchDetectiveScreen(campaign, screen.round)
            case MachineScreen():
                screen = TouchMachineScreen(campaign, screen.round)
            case _:
                screen = TouchLevelScreen(campaign, list(self.campaigns.values()))
        super()._show(screen)
