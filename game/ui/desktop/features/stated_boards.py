"""Showing and typing a rule with its board, as in `B3/S23:K40*,20`."""

from dataclasses import replace

from game.common.language import tr
from game.life.pattern import Board
from game.life.rules import Rule
from game.life.universe import Universe
from game.play import parse_input
from game.play.sandbox import game_of
from game.play.session.moves.stated_board import SetStatedBoard
from game.ui.desktop.context import DesktopContext
from game.ui.desktop.features.edge_commands import confirm_cut


def typed_rule(world: Universe) -> str:
    """The rule as it is typed, with the board if the choice of edges cannot show that."""
    if world.surface and world.extent:
        return f"{world.rule}:{world.surface.spelling(world.extent.width, world.extent.height)}"
    return world.rule


def use_stated_board(context: DesktopContext, rule: Rule, board: Board) -> None:
    """Change to a rule and a board, after asking if that would cut off live cells. May raise InputError."""
    least = board.holding((0, 0))
    parse_input.check_playable(least.width, least.height)
    SetStatedBoard(rule, least)  # A board that cannot be is refused before the game is switched.
    context.sandbox.switch(game_of(rule))

    def count() -> None:
        world = context.world
        context.session.stop()  # or else cells could leave the area that was measured

        def measure() -> tuple[SetStatedBoard, int]:
            # An endless size starts as long as the board is, or on the plane as the pattern needs.
            now = world.extent or board.holding(world.bounds.shape if world.bounds else (0, 0))
            sized = replace(board, width=board.width or now.width, height=board.height or now.height)
            return SetStatedBoard(rule, sized), world.cut_off_by(sized.width, sized.height)

        context.run_job(
            tr("Resizing"), lambda _report: measure(), lambda found: ask(*found), tr("Could not resize")
        )

    def ask(move: SetStatedBoard, lost: int) -> None:
        confirm_cut(context, (move.board.width, move.board.height), lost, lambda: context.session.apply(move))

    context.with_current_board(count)
