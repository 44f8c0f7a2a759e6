"""The play screen's commands, from which its buttons, shortcuts, tips and help are all made."""

from collections.abc import Callable, Iterator
from functools import partial

from game.play.puzzles.convoy.round import Round
from game.play.puzzles.playhead import SPEEDS
from game.play.puzzles.wording import Message
from game.ui.puzzles.screen import Campaign
from game.ui.toolkit.commands import Command

WAYS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}
_LEAP = 5


def aiming_commands(campaign: Campaign, played: Round) -> Iterator[Command]:
    """Arranging the shots. Each of these ends a replay, which makes it an instant retry."""
    controls, attempt, command = played.controls, played.attempt, campaign.command

    def edit(verb: Callable[..., Message | None], *details: int) -> Callable[[], None]:
        return partial(played.edit, partial(verb, *details))

    def armed() -> bool:
        return bool(attempt.shots)

    yield command("add", edit(controls.add), "Enter")
    for way, (down, right) in WAYS.items():
        yield command(way, edit(controls.nudge, down, right), way.title(), repeats=True, tip="nudge_tip")
    for way, (down, right) in WAYS.items():
        leap = edit(controls.nudge, down * _LEAP, right * _LEAP)
        yield Command(
            f"leap_{way}", "", campaign.words("leap_tip"), leap, (f"Shift+{way.title()}",), repeats=True
        )
    yield command("turn", edit(controls.turn), "T", enabled=lambda: len(played.level.headings) > 1)
    yield command("sooner", edit(controls.nudge_time, -1), "[", ",", repeats=True)
    yield command("later", edit(controls.nudge_time, 1), "]", ".", repeats=True)
    yield Command("next_glider", "", campaign.words("next_glider_tip"), edit(controls.select_next), ("G",))
    yield command("take_back", edit(controls.take_back), "Delete", "Backspace", enabled=armed)
    yield command("clear", edit(attempt.clear), "C", enabled=armed)
    yield command("undo", edit(attempt.undo), "Ctrl+Z", enabled=lambda: attempt.can_undo, repeats=True)
    yield command(
        "redo", edit(attempt.redo), "Ctrl+Y", "Ctrl+Shift+Z", enabled=lambda: attempt.can_redo, repeats=True
    )
    yield command("hint", edit(attempt.hint), "H", enabled=lambda: attempt.hints_left > 0)
    yield command(
        "use_hint", edit(controls.follow_hints), "U", enabled=lambda: attempt.hints not in ((), attempt.shots)
    )


def watching_commands(campaign: Campaign, played: Round) -> Iterator[Command]:
    """Moving through the look-ahead or the replay."""
    playhead, command = played.playhead, campaign.command

    def last() -> int:
        return played.film.last if played.film else 0

    def step(generations: int) -> Callable[[], None]:
        return lambda: played.seek(played.generation + generations)

    yield command("retry", played.retry, "R", enabled=lambda: played.fired or played.generation > 0)
    yield command("step_back", step(-1), "B", enabled=lambda: played.generation > 0, repeats=True)
    yield command("step", step(1), "N", enabled=lambda: played.generation < last(), repeats=True)
    yield Command("rewind", "", campaign.words("rewind_tip"), partial(played.seek, 0), ("Home",))
    yield Command("skip", "", campaign.words("skip_tip"), lambda: played.seek(last()), ("End",))
    yield command(
        "slower", partial(playhead.change_speed, -1), "-", enabled=lambda: playhead.speed > SPEEDS[0]
    )
    yield command(
        "faster", partial(playhead.change_speed, 1), "+", "=", enabled=lambda: playhead.speed < SPEEDS[-1]
    )
