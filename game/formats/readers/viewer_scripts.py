"""The check for a LifeViewer script, written as `[[ … ]]` among a file's comments, that places cells."""

import re
from dataclasses import replace

from game.common.language import tr
from game.life.pattern import Pattern

_PLACING = re.compile(r"(?<!\S)(PASTE|RANDOMI[SZ]E)(?!\S)")


def with_script_warning(pattern: Pattern) -> Pattern:
    """The pattern, with a warning if LifeViewer would show cells that it lacks."""
    for script in " ".join(pattern.comments).split("[[")[1:]:
        commands = " ".join(script.partition("]]")[0].split('"')[::2])
        if placing := _PLACING.search(commands):
            warning = tr(
                "a LifeViewer script places cells with {command}; scripts are not run, so those are missing",
                command=placing[1],
            )
            return replace(pattern, warnings=(*pattern.warnings, warning))
    return pattern
