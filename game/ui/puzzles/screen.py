"""What the level screen and the play screen share."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

import pygame

from game.formats.palette import mix
from game.play.puzzles.convoy.level import Level
from game.play.puzzles.scores import Scores, Stars
from game.play.puzzles.wording import Words
from game.play.storage.profile import Profile
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.commands import Command, CommandTable, literal
from game.ui.toolkit.control import Label, Panel
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.style import Style

LAYOUT = (940, 650)
"""Both screens fit into this many points."""

BAR_HEIGHT, MARGIN, BUTTON_HEIGHT = 64, 16, 42


@dataclass(frozen=True)
class Campaign:
    """The levels on offer, the player's standing in them, and the ways between screens."""

    levels: Sequence[Level]
    scores: Scores
    words: Words
    profile: Profile
    host_commands: Sequence[Command]
    play: Callable[[Level], None]
    choose: Callable[[], None]
    leave: Callable[[], object]

    def after(self, level: Level) -> Level | None:
        """The next level, if there is one."""
        return next(iter(self.levels[self.levels.index(level) + 1 :]), None)

    def command(
        self,
        key: str,
        run: Callable[[], object],
        *keys: str,
        enabled: Callable[[], bool] = lambda: True,
        repeats: bool = False,
        tip: str = "",
    ) -> Command:
        """A command labelled with the text `key`, whose tip is `tip` or else `key`_tip."""
        label, help_line = literal(self.words(key)), self.words(tip or f"{key}_tip")
        return Command(key, label, help_line, run, keys, enabled, repeats=repeats)


class Screen(Layer):
    """The bottom layer of the puzzle's controls."""

    def __init__(self, gui: Gui, campaign: Campaign) -> None:
        super().__init__(gui)
        self.campaign, self.words = campaign, campaign.words
        self.commands = CommandTable(campaign.host_commands)

    @property
    def title(self) -> str:
        """For the window's title."""
        return self.words("title")

    @property
    def busy(self) -> bool:
        """Whether its picture is about to change of its own accord."""
        return False

    def handle(self, event: pygame.Event) -> None:
        """Give an event to the controls, then to the shortcuts."""
        if not self.gui.handle(event) and event.type == pygame.KEYDOWN:
            self.commands.press(event)

    def advance(self) -> None:
        """Move on to the present."""

    def render_key(self) -> Hashable:
        """All that `draw` depends on."""
        return None

    def draw(self, surface: pygame.Surface) -> None:
        """Draw what lies under the controls."""
        surface.fill(self.gui.style.theme.field)

    def build_bar(
        self, left: Command | None, heading: str, line: str, right: Command, spare: int = 0
    ) -> pygame.Rect:
        """Add the bar along the top, and return `spare` points of it before the button on the right."""
        bar = pygame.Rect(0, 0, self.gui.bounds.width, BAR_HEIGHT)
        Panel(self).at(bar)
        row = bar.inflate(-2 * MARGIN, BUTTON_HEIGHT - BAR_HEIGHT)
        start, end = row.left, row.right - self.width_for(right)
        if left:
            start = (
                Button(self, left).at(pygame.Rect(row.topleft, (self.width_for(left), row.height))).area.right
                + MARGIN
            )
        Button(self, right).at(pygame.Rect(end, row.top, row.right - end, row.height))
        text = pygame.Rect(start, 8, end - MARGIN - spare - start, 26)
        Label(self, heading, size=18, bold=True).at(text)
        Label(self, line, self.gui.style.theme.dim).at(pygame.Rect(text.left, text.bottom, text.width, 22))
        return pygame.Rect(text.right, row.top, spare, row.height)

    def width_for(self, command: Command) -> int:
        """Points for a button that shows the command's name."""
        return min(max(84, self.gui.style.width_of(command.name) + 28), 190)


def draw_star(surface: pygame.Surface, style: Style, centre: tuple[int, int], size: int, lit: bool) -> None:
    """Draw a star of `size` points, earned or not."""
    theme = style.theme
    style.icon(surface, "star", centre, size, theme.pointer if lit else mix(theme.line, theme.dim, 0.25))


def draw_stars(
    surface: pygame.Surface, style: Style, centre: tuple[int, int], size: int, stars: Stars
) -> None:
    """Draw a row of three stars, as many lit as are earned."""
    for place in range(3):
        x = centre[0] + (place - 1) * style.px(size + 2)
        draw_star(surface, style, (x, centre[1]), size, place < stars.count)
