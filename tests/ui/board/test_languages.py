"""The tools' hints and refusals in another language."""

import pytest

from game.common.errors import InputError
from game.common.geometry import Area
from game.life.world import World
from game.play.held_pattern import HeldPattern
from game.play.jobs import InlineExecutor
from game.ui.board.ghost import Ghost
from game.ui.board.pencil import Pencil
from game.ui.board.selection import SelectTool
from game.ui.board.stamp import StampTool
from game.ui.board.view import BoardView, PanTool
from tests.support.pseudo_language import PSEUDO, lengthened


def test_hints_and_refusals_are_translated(player):
    said, selection = [], SelectTool(lambda: player.context.session, Ghost(InlineExecutor()))
    with pytest.raises(InputError) as refusal:
        selection.nearest_fit(Area(0, 0, 50, 50))
    view = BoardView(lambda: World([[0, 1], [0, 0]], "W30"), Pencil(selection.session, 1, "", said.append))
    view.layout(player.gui.bounds, player.context.view.style)
    view.press("finger", view.camera.rect_of((1, 1, 1, 1)).center)
    for words in (PanTool.hint, selection.hint, refusal.value.args[0], said[0]):
        assert PSEUDO(words) == lengthened(words)
    stamp = StampTool(selection.session, HeldPattern("Mine", selection.cells()), bool, selection.ghost)
    assert PSEUDO(stamp.hint).startswith("Mine" + lengthened(": click to place"))
