"""Commands that need the board as it will be when the moves made so far have landed."""

from collections.abc import Callable

from game.ui.desktop.table import Table
from game.ui.widgets.dialogs import Message


def after_moves(table: Table, title: str, then: Callable[[], object]) -> None:
    """Call `then` now if no move is on its way, or else wait behind a dialog, which keeps later ones out."""
    table.view.end_gesture()
    if not table.session.busy:
        then()
        return
    dialog = Message(table.gui, title, "Waiting for the board to catch up…", dismiss="Cancel")

    def landed() -> None:
        if dialog in table.gui.layers:
            dialog.close()
            then()

    dialog.show()
    table.once_landed(landed)
