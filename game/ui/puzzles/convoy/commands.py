"""The play screen's commands, from which its buttons, shortcuts, tips and help are all made."""

from collections.abc import Callable, Iterator
from functools import partial

from game.common.language import pgettext, tr
from game.play.puzzles.convoy.round import Round
from game.play.puzzles.playhead import SPEEDS
from game.ui.puzzles.screen import command
from game.ui.toolkit.commands import Command

_WAYS = {
    "Left": (tr("Left"), 0, -1),
    "Right": (tr("Right"), 0, 1),
    "Up": (tr("Up"), -1, 0),
    "Down": (tr("Down"), 1, 0),
}
_LEAP = 5


def aiming_commands(played: Round) -> Iterator[Command]:
    """The commands that arrange the shots. Each ends a replay, which makes it an instant retry."""
    editor, attempt = played.editor, played.attempt

    def edit(change: Callable[..., str | None], *details: int) -> Callable[[], None]:
        return partial(played.edit, partial(change, *details))

    def has_shots() -> bool:
        return bool(attempt.shots)

    yield command("add", tr("Add a glider"), pgettext("tip", "Add a glider"), edit(editor.add), "Enter")
    for way, (label, down, right) in _WAYS.items():
        yield command(
            way.lower(),
            label,
            tr("Nudge the glider by one cell"),
            edit(editor.nudge, down, right),
            way,
            repeats=True,
        )
    for way, (_, down, right) in _WAYS.items():
        leap = edit(editor.nudge, down * _LEAP, right * _LEAP)
        yield command(
            f"leap_{way.lower()}", "", tr("Move the glider by five cells"), leap, f"Shift+{way}", repeats=True
        )
    yield command(
        "turn",
        tr("Turn"),
        tr("Turn the glider to fly another way"),
        edit(editor.turn),
        "T",
        enabled=lambda: len(played.level.headings) > 1,
    )
    yield command(
        "sooner",
        tr("Sooner"),
        tr("Leave one generation sooner"),
        edit(editor.nudge_time, -1),
        "[",
        ",",
        repeats=True,
    )
    yield command(
        "later",
        tr("Later"),
        tr("Leave one generation later"),
        edit(editor.nudge_time, 1),
        "]",
        ".",
        repeats=True,
    )
    yield Command("next_glider", "", tr("Select the next glider"), edit(editor.select_next), ("G",))
    yield command(
        "take_back",
        tr("Take back"),
        tr("Take the glider off the board"),
        edit(editor.take_back),
        "Delete",
        "Backspace",
        enabled=has_shots,
    )
    yield command(
        "clear", tr("Clear"), tr("Take back every glider"), edit(attempt.clear), "C", enabled=has_shots
    )
    yield command(
        "undo",
        tr("Undo"),
        tr("Undo the last change"),
        edit(attempt.undo),
        "Ctrl+Z",
        enabled=lambda: attempt.can_undo,
        repeats=True,
    )
    yield command(
        "redo",
        tr("Redo"),
        tr("Redo what was undone"),
        edit(attempt.redo),
        "Ctrl+Y",
        "Ctrl+Shift+Z",
        enabled=lambda: attempt.can_redo,
        repeats=True,
    )
    yield command(
        "hint",
        tr("Hint"),
        tr("Show one more shot of a solution"),
        edit(attempt.hint),
        "H",
        enabled=lambda: attempt.hints_left > 0,
    )
    yield command(
        "use_hint",
        tr("Use hint"),
        tr("Put your gliders where the hints are"),
        edit(editor.follow_hints),
        "U",
        enabled=lambda: attempt.hints not in ((), attempt.shots),
    )


def watching_commands(played: Round) -> Iterator[Command]:
    """The commands that move through the look-ahead or the replay."""
    playhead = played.playhead

    def step(generations: int) -> Callable[[], None]:
        return lambda: played.seek(played.generation + generations)

    yield command(
        "retry",
        tr("Retry"),
        tr("Go back to aiming, with your gliders as they were"),
        played.retry,
        "R",
        enabled=lambda: played.fired or played.generation > 0,
    )
    yield command(
        "step_back",
        tr("Step back"),
        tr("Go back one generation"),
        step(-1),
        "B",
        enabled=lambda: played.generation > 0,
        repeats=True,
    )
    yield command(
        "step",
        tr("Step"),
        tr("Go on one generation"),
        step(1),
        "N",
        enabled=lambda: played.generation < played.last_generation,
        repeats=True,
    )
    yield Command("rewind", "", tr("Go to generation 0"), partial(played.seek, 0), ("Home",))
    yield Command("skip", "", tr("Go to the end"), lambda: played.seek(played.last_generation), ("End",))
    yield command(
        "slower",
        tr("Slower"),
        tr("Play more slowly"),
        partial(playhead.change_speed, -1),
        "-",
        enabled=lambda: playhead.speed > SPEEDS[0],
    )
    yield command(
        "faster",
        tr("Faster"),
        tr("Play faster"),
        partial(playhead.change_speed, 1),
        "+",
        "=",
        enabled=lambda: playhead.speed < SPEEDS[-1],
    )
