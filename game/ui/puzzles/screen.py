"""The base classes of a puzzle screen and of the campaign that it belongs to."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

import pygame

from game.common.geometry import Pixel
from game.common.language import joined, tr
from game.play.puzzles.kind import L, PuzzleLevel
from game.play.puzzles.scores import Scores
from game.play.puzzles.unfinished import Round, UnfinishedLevels
from game.play.storage.profile import Profile
from game.play.storage.themes import Theme
from game.ui.puzzles.drawing import write_line
from game.ui.puzzles.sounds import Audible, MuteButton
from game.ui.system.services import Services
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.commands import Command, CommandTable, literal
from game.ui.toolkit.control import Label, Panel
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import Column, LayoutItem, Row, Stack
from game.ui.toolkit.style import BODY, SMALL, Style

R = TypeVar("R", bound=Round)

LAYOUT = (940, 650)
"""Every screen fits into this many points."""

MARGIN, BUTTON_HEIGHT = 16, 42


@dataclass(frozen=True)
class PuzzleHost:
    """What the shell gives to every kind of puzzle."""

    gui: Gui
    services: Services
    scores: Scores
    unfinished: UnfinishedLevels
    profile: Profile
    # For jobs, which `Campaign.stop` must cancel.
    worker: Executor
    # The commands that work on every screen.
    commands: Sequence[Command]
    # Show a level, which need not be on a card.
    play: Callable[[PuzzleLevel], None]
    # Show the cards of the kind with this key.
    choose: Callable[[str], None]
    leave: Command
    # Open the lesson. An exhibit has no such route, nor any to files.
    learn: Callable[[], None] | None
    exports: bool
    mute: Command


class Campaign(ABC, Generic[L]):
    """The levels of one kind that are on offer, and how they are shown. Each kind has a subclass."""

    # The key of its PuzzleKind.
    kind: ClassVar[str]
    # The words on its tab, under the heading, under the cards, and on the card that ends it.
    name: ClassVar[str]
    tagline: ClassVar[str]
    advice: ClassVar[str]
    ending: ClassVar[str]
    total_icon = "tick"
    # The points that `draw_standing` gets at the foot of a card.
    standing_height = 18

    def __init__(self, host: PuzzleHost, levels: Sequence[L], own: Sequence[L]) -> None:
        self.host, self.scores, self.profile = host, host.scores, host.profile
        # The levels that lead to the ending. The user's own come after them.
        self.course = tuple(levels)
        self.levels = tuple(dict.fromkeys((*levels, *own)))
        self._rounds: dict[L, Any] = {}

    @abstractmethod
    def picture(self, level: L, size: tuple[int, int], theme: Theme) -> pygame.Surface:
        """The picture on a level's card, as large as fits `size`."""

    @abstractmethod
    def screen(self, level: L) -> "Screen":
        """A new screen on which to play a level."""

    def round_of(self, level: L, new: Callable[[L, Scores, Executor, Callable[[], float]], R]) -> R:
        """A level's round. It is made once, and begins with the work that was left on the level."""
        if level not in self._rounds:
            self._rounds[level] = new(level, self.scores, self.host.worker, self.host.services.clock)
            work = self.host.unfinished.work_on(level)
            # After a win with hints, the level can be tried afresh without them.
            if work.moves and not (work.assisted and self.scores.is_won(level)):
                self._rounds[level].resume(work)
        played: R = self._rounds[level]
        return played

    def keep_work(self) -> None:
        """Start to save whatever the player has changed on a level."""
        for level, played in self._rounds.items():
            self.host.unfinished.keep(level, played.work)

    def stop(self) -> None:
        """Give up all work but verdicts, since another screen is about to be shown."""
        self.keep_work()
        for played in self._rounds.values():
            played.leave()

    @property
    def closing_words(self) -> str:
        """The words of the ending, as far as they are true of what is on offer."""
        return self.ending

    def commands(self) -> Sequence[Command]:
        """The buttons beside the tabs, if the kind has any of its own."""
        return ()

    def total(self) -> tuple[int, int]:
        """How much the player has earned, and of how much: the levels won."""
        return sum(map(self.scores.is_won, self.levels)), len(self.levels)

    def draw_standing(self, surface: pygame.Surface, style: Style, area: pygame.Rect, level: L) -> None:
        """Draw the foot of a card: whether the level is solved."""
        if win := self.scores.best_win(level):
            words = tr("With hints") if win.assisted else tr("Solved")
            colour = style.theme.dim if win.assisted else style.theme.pointer
            write_line(surface, style, words, area, colour, SMALL)

    @property
    def finished(self) -> bool:
        """Whether every level that leads to the ending is won."""
        return bool(self.course) and all(map(self.scores.is_won, self.course))

    def play(self, level: L) -> None:
        """Show a level."""
        self.host.play(level)

    def choose(self) -> None:
        """Show its cards."""
        self.host.choose(self.kind)

    def going_on_from(self, level: L) -> Callable[[], None] | None:
        """The function that shows the level on the next card, if there is one."""
        later = self.levels[self.levels.index(level) + 1 :] if level in self.levels else ()
        return partial(self.play, later[0]) if later else None

    def numbered_name(self, level: L) -> str:
        """A level's name, after its number if it leads to the ending."""
        if level not in self.course:
            return level.name
        return joined("  ", (str(self.course.index(level) + 1), level.name))


def command(
    name: str,
    label: str,
    tip: str,
    run: Callable[[], object],
    *keys: str,
    enabled: Callable[[], bool] = lambda: True,
    repeats: bool = False,
) -> Command:
    """A command whose label has no mnemonic."""
    return Command(name, literal(label), tip, run, keys, enabled, repeats=repeats)


class Screen(Layer):
    """The bottom layer of the puzzle's controls."""

    gui: Gui

    def __init__(self, campaign: Campaign[Any]) -> None:
        super().__init__(campaign.host.gui)
        self.campaign = campaign
        self.commands = CommandTable([*campaign.host.commands, campaign.host.mute])

    @property
    def title(self) -> str:
        """The name that the window's title begins with."""
        return self.campaign.name

    @property
    def busy(self) -> bool:
        """Whether its picture is about to change of its own accord."""
        return False

    def handle(self, event: pygame.Event) -> None:
        """Give an event to the controls, then to the shortcuts."""
        if not self.gui.handle(event) and event.type == pygame.KEYDOWN:
            self.commands.press(event)

    def click_target(self, position: Pixel) -> Hashable:
        """What a click there would act on. A double click gives one hint, and draws or marks a cell once."""
        control = self.control_at(position)
        if isinstance(control, Button):
            return None if control.command.id == "hint" else self.gui.click_target(position)
        return self.gui.click_target(position) if self.gui.covered else self.field_target()

    def field_target(self) -> Hashable:
        """What a click off the buttons would act on, if a second one may act on it too."""
        return None

    def advance(self) -> None:
        """Move on to the present."""

    def audible(self) -> Audible:
        """All that its sound depends on."""
        return Audible()

    def render_key(self) -> Hashable:
        """All that `draw` depends on."""
        return None

    def draw(self, surface: pygame.Surface) -> None:
        """Draw what lies under the controls."""
        surface.fill(self.gui.style.theme.field)

    def top_bar(
        self, heading: str, line: str, before: Sequence[LayoutItem], after: Sequence[LayoutItem]
    ) -> LayoutItem:
        """The bar along the top: a heading over a line of text, between other items."""
        texts = Column(
            Label(self, heading, size=18, bold=True, longest=[""]).sized(height=26),
            Label(self, line, self.gui.style.theme.dim, wrap=True, most_lines=3),
            gap=1,
        )
        if (mute := self.commands["mute"]).enabled():
            side = self.gui.button_height(BUTTON_HEIGHT)
            after = [MuteButton(self, mute).sized(side, side, centred=True), *after]
        row = Row(*before, texts.stretched(), *after, gap=MARGIN, padding=(MARGIN, 8))
        return Stack(Panel(self), row).sized(height=64)

    def bar_button(
        self, name: str, size: int = BODY, height: int = BUTTON_HEIGHT, kind: str = "plain"
    ) -> Button:
        """A button for one of its commands, with room around the label."""
        width = max(84, self.gui.style.width_of(self.commands[name].name) + 28)
        return Button(self, self.commands[name], kind=kind, size=size).sized(width, height, centred=True)
