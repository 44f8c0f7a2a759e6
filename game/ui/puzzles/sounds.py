"""What the puzzles sound like, of whichever kind."""

from dataclasses import dataclass

import pygame

from game.common.language import tr
from game.life.world import World
from game.play.sound.soundtrack import Cue, Soundtrack
from game.play.storage.profile import Profile
from game.ui.system.services import Services
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.commands import Command
from game.ui.toolkit.layer import Layer


@dataclass(frozen=True)
class Audible:
    """The part of a level's state that is heard. A count that rises, or a win that begins, plays a cue."""

    hits: int = 0
    finds: int = 0
    won: bool = False
    # The field, while generations go by on it.
    running: World | None = None


class MuteButton(Button):
    """A loudspeaker that is crossed out while its command is checked."""

    def __init__(self, layer: Layer, command: Command) -> None:
        super().__init__(layer, command, icon="sound", size=20)

    def paint(self, surface: pygame.Surface) -> None:
        """Whichever icon is due."""
        self.icon = "muted" if self.checked else "sound"
        super().paint(surface)


class PuzzleSounds:
    """The puzzles' soundtrack, and the command that mutes it. With the volume at 0 there is no `mute`."""

    def __init__(self, services: Services, profile: Profile) -> None:
        self._profile, self._speaker = profile, services.speaker
        self._soundtrack = Soundtrack(services.speaker, services.clock, lambda: profile.puzzle_sound)
        self._last: tuple[object, Audible] = None, Audible()
        self.mute = Command(
            "mute",
            tr("Mute"),
            tr("Switch the sound off or on"),
            self._switch,
            ("Ctrl+M",),
            enabled=lambda: self._speaker.volume > 0,
            checked=lambda: not profile.puzzle_sound,
        )

    def handle(self, event: pygame.Event, width: int) -> None:
        """Answer a press in a window that wide."""
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._soundtrack.cue(Cue.TOUCH, event.pos[0] / width)

    def follow(self, screen: object, now: Audible) -> None:
        """Play what has happened on a screen since the last frame."""
        (last_screen, before), self._last = self._last, (screen, now)
        if not self._soundtrack.prepare() or screen is not last_screen:
            return
        if now.hits > before.hits:
            self._soundtrack.cue(Cue.HIT)
        if now.won and not before.won:
            self._soundtrack.cue(Cue.WIN)
        elif now.finds > before.finds:
            self._soundtrack.cue(Cue.FIND)
        if now.running is not None:
            self._soundtrack.follow(now.running, now.running.extent)

    def _switch(self) -> None:
        self._profile.puzzle_sound = not self._profile.puzzle_sound
        if not self._profile.puzzle_sound:
            self._speaker.close()
