"""The play screen's commands, from which its buttons, shortcuts, tips and help are all made."""

from collections.abc import Callable, Iterator
from functools import partial

from game.common.language import pgettext, tr
from game.play.puzzles.convoy.round import ConvoyRound
from game.ui.puzzles.play_screen import redo_command, speed_commands, undo_command
from game.ui.puzzles.screen import command
from game.ui.toolkit.commands import Command

_WAYS = {
    "Left": (tr("Left"), 0, -1),
    "Right": (tr("Right"), 0, 1),
    "Up": (tr("Up"), -1, 0),
    "Down": (tr("Down"), 1, 0),
}
_LONG_NUDGE = 5  # cells


def aiming_commands(played: ConvoyRound) -> Iterator[Command]:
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
        leap = edit(editor.nudge, down * _LONG_NUDGE, right * _LONG_NUDGE)
        yield command(
            f"leap_{way.lower()}", "", tr("Move the glider by five cells"), leap, f"Shift+{way}", repeats=True
        )
    words = tr("Turn"), tr("Turn the glider to fly another way")
    yield command("turn", *words, edit(editor.turn), "T", enabled=lambda: len(played.level.headings) > 1)
    words = tr("Sooner"), tr("Leave one generation sooner")
    yield command("sooner", *words, edit(editor.nudge_time, -1), "[", ",", repeats=True)
    words = tr("Later"), tr("Leave one generation later")
    yield command("later", *words, edit(editor.nudge_time, 1), "]", ".", repeats=True)
    yield Command("next_glider", "", tr("Select the next glider"), edit(editor.select_next), ("G",))
    words = tr("Take back"), tr("Take the glider off the board")
    yield command("take_back", *words, edit(editor.take_back), "Delete", "Backspace", enabled=has_shots)
    yield command(
        "clear", tr("Clear"), tr("Take back every glider"), edit(attempt.clear), "C", enabled=has_shots
    )
    yield undo_command(edit(attempt.undo), lambda: attempt.can_undo)
    yield redo_command(edit(attempt.redo), lambda: attempt.can_redo)
    words = tr("Hint"), tr("Show one more shot of a solution")
    yield command("hint", *words, edit(played.hint), "H", enabled=lambda: played.can_hint)
    words = tr("Use hint"), tr("Put your gliders where the hints are")
    yield command(
        "use_hint",
        *words,
        edit(editor.follow_hints),
        "U",
        enabled=lambda: attempt.hints not in ((), attempt.shots),
    )


def watching_commands(played: ConvoyRound) -> Iterator[Command]:
    """The commands that move through the look-ahead or the replay."""

    def step(generations: int) -> Callable[[], None]:
        return lambda: played.seek(played.generation + generations)

    words = tr("Retry"), tr("Go back to aiming, with your gliders as they were")
    yield command("retry", *words, played.retry, "R", enabled=lambda: played.fired or played.generation > 0)
    words = tr("My best"), tr("Replay your best solution")
    yield command(
        "best",
        *words,
        played.replay_best,
        "M",
        enabled=lambda: played.scores.best_win(played.level) is not None,
    )
    words = tr("Step back"), tr("Go back one generation")
    yield command("step_back", *words, step(-1), "B", enabled=lambda: played.generation > 0, repeats=True)
    words = tr("Step"), tr("Go on one generation")
    yield command(
        "step", *words, step(1), "N", enabled=lambda: played.generation < played.last_generation, repeats=True
    )
    yield Command("rewind", "", tr("Go to generation 0"), partial(played.seek, 0), ("Home",))
    yield Command("skip", "", tr("Go to the end"), lambda: played.seek(played.last_generation), ("End",))
    yield from speed_commands(played.playhead)
