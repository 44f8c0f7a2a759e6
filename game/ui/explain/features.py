"""The explaining features of the desktop."""

from game.ui.desktop.editing import Editing
from game.ui.desktop.table import Feature, Table


def explaining_features(table: Table, editing: Editing) -> list[Feature]:
    """The features in the order in which they draw."""
    return []
