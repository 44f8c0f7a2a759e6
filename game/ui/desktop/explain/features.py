"""The explaining features of the desktop."""

from game.play.spotting.finds import Finds
from game.play.spotting.unedited_run import RunTracker
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.desktop.explain.census_tab import CensusTab
from game.ui.desktop.explain.following import Follow
from game.ui.desktop.explain.guide import FieldGuide
from game.ui.desktop.explain.identifying import IdentifyCommand
from game.ui.desktop.explain.settling import SettlingNotice
from game.ui.desktop.explain.spotting import Spotting
from game.ui.desktop.explain.why import Why
from game.ui.desktop.features.editing import EditCommands
from game.ui.explain.labels import NameLabels


def explaining_features(context: DesktopContext, editing: EditCommands) -> list[Feature]:
    """The features in the order in which they draw."""
    runs = RunTracker()
    found = Finds(context.services.folders, context.notify, context.services.executor("found"))
    why, guide = Why(context), FieldGuide(context, editing, found)
    labels = NameLabels(context.services.executor("names"))
    follow = Follow(context, editing, labels)
    return [
        CensusTab(context, editing, labels.tracker),
        IdentifyCommand(context, editing, guide),
        follow,
        guide,
        why,
        Spotting(context, labels, runs, found, why, follow),
        SettlingNotice(context, runs),
    ]
