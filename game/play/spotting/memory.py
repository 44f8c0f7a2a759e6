"""A limit on a window's memory while it takes a census or identifies something huge."""

from game.common.errors import InputError
from game.common.language import tr
from game.common.progress import Report

# In bytes. Work may take another 100 MB or so between two reports, and the process must stay under 1.5 GB.
MOST_HELD = 1_350_000_000
# Work that has taken less than this is not what has filled the memory.
LEAST_BLAMED = 100_000_000


def within_memory(report: Report) -> Report:
    """A `Report` that also raises InputError once the work has made the whole process too large.

    The work's own limit cannot know how much the window holds in boards and history.
    """
    import psutil  # It would hold up the first frame.

    process = psutil.Process()
    most = max(MOST_HELD, process.memory_info().rss + LEAST_BLAMED)

    def checked(share: float) -> None:
        report(share)
        if process.memory_info().rss > most:
            raise InputError(
                tr(
                    "it would take too much memory beside this board and its history; "
                    "save the board and use `gliderbox census` or `gliderbox identify`"
                )
            )

    return checked
