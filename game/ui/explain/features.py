"""The explaining features of the desktop."""

from game.play.spotting.found import Found
from game.play.spotting.run import Runs
from game.ui.desktop.editing import Editing
from game.ui.desktop.table import Feature, Table
from game.ui.explain.census_tab import CensusTab
from game.ui.explain.guide import Guide
from game.ui.explain.identifying import Identifying
from game.ui.explain.settling import Settling
from game.ui.explain.spotting import Spotting
from game.ui.explain.why import Why


def explaining_features(table: Table, editing: Editing) -> list[Feature]:
    """The features in the order in which they draw."""
    runs = Runs()
    found = Found(table.services.folders, table.notify, table.services.executor("found"))
    why, guide = Why(table), Guide(table, editing, found)
    spotting = Spotting(table, runs, found, why)
    return [
        CensusTab(table, editing, spotting.labels.lookout),
        Identifying(table, editing, guide),
        guide,
        why,
        spotting,
        Settling(table, runs),
    ]
