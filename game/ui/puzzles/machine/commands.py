"""The commands of Machines, from which its buttons, shortcuts, tips and help are all made."""

from collections.abc import Callable, Iterator
from functools import partial

from game.common.language import tr
from game.play.puzzles.machine.designs import PartType
from game.play.puzzles.machine.round import MachineRound
from game.ui.puzzles.play_screen import redo_command, speed_commands, undo_command
from game.ui.puzzles.screen import command
from game.ui.toolkit.commands import Command, literal

_PARTS = {
    PartType.EATER: (tr("Eater"), tr("An eater ends a stream")),
    PartType.REFLECTOR: (tr("Reflector"), tr("A reflector turns a stream left or right")),
    PartType.GUN: (tr("Gun"), tr("A gun starts a stream")),
    PartType.DUPLICATOR: (tr("Duplicator"), tr("A duplicator makes two streams of one")),
}
_WAYS = {"Left": (0, -1), "Right": (0, 1), "Up": (-1, 0), "Down": (1, 0)}


def building_commands(played: MachineRound) -> Iterator[Command]:
    """The commands that arrange the parts. Each ends a replay."""
    bench = played.bench

    def edit(change: Callable[..., object], *details: object) -> Callable[[], None]:
        return partial(played.edit, partial(change, *details))

    def in_hand(part_type: PartType) -> bool:
        return bench.tool is part_type and bench.left(part_type) > 0

    def has_parts() -> bool:
        return bool(bench.parts)

    def has_current() -> bool:
        return bool(bench.ghost or bench.selected)

    for number, each in enumerate(played.level.stock_types, 1):
        label, tip = _PARTS[each]
        take, checked = edit(bench.take, each), partial(in_hand, each)
        yield Command(each.value, literal(label), tip, take, (str(number),), checked=checked)
    yield command("place", "", tr("Bring out the next part, or place it"), edit(bench.confirm), "Enter")
    for key, way in _WAYS.items():
        yield command(key.lower(), "", tr("Move the part"), edit(bench.nudge, way), key, repeats=True)
    yield command(
        "next_part", "", tr("Select the next part"), edit(bench.select_next), "G", enabled=has_parts
    )
    yield command(
        "turn", tr("Turn"), tr("Turn the part another way"), edit(bench.turn), "T", enabled=has_current
    )
    words = tr("Timing"), tr("Make a slow gun meet other gliders, or slip between them")
    yield command("timing", *words, edit(bench.retime), "M", enabled=lambda: bench.can_retime)
    words = tr("Take back"), tr("Put the part back in stock")
    yield command("take_back", *words, edit(bench.take_back), "Delete", "Backspace", enabled=has_parts)
    yield command("clear", tr("Clear"), tr("Take back every part"), edit(bench.clear), "C", enabled=has_parts)
    yield undo_command(edit(bench.undo), lambda: bench.can_undo)
    yield redo_command(edit(bench.redo), lambda: bench.can_redo)
    words = tr("Hint"), tr("Tell the idea, and then place a part at a time")
    yield command("hint", *words, edit(bench.hint), "H", enabled=lambda: bench.has_hint)


def running_commands(played: MachineRound) -> Iterator[Command]:
    """The commands that run the machine and move through the replay."""
    cases = len(played.level.cases)

    def run() -> None:
        played.pause_or_resume() if played.started else played.start()

    def replaying() -> bool:
        return bool(played.runs)

    def step(generations: int) -> Callable[[], None]:
        return lambda: played.seek(played.generation + generations)

    yield command("run", tr("Run"), tr("Run the machine, or pause it"), run, "Space")
    yield command(
        "build", tr("Build"), tr("Go back to building"), played.stop, "R", enabled=lambda: played.started
    )
    yield command("skip", tr("Skip"), tr("Go to the verdict"), played.skip, "End", enabled=replaying)
    yield command(
        "step_back", "", tr("Go back one generation"), step(-1), "B", enabled=replaying, repeats=True
    )
    yield command("step", "", tr("Go on one generation"), step(1), "N", enabled=replaying, repeats=True)
    yield from speed_commands(played.playhead)
    if cases > 1:
        tip = tr("Switch the inputs")
        yield command("next_case", "", tip, lambda: played.show_case((played.case + 1) % cases), "I")
