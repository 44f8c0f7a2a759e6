"""The desktop's sound, which is off until it is chosen."""

from collections.abc import Iterable

from game.common.language import tr
from game.play.sound.soundtrack import Cue
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.toolkit.commands import Command


class BoardSound(Feature):
    """The feature that plays the births in view, and a cue for each press on the board."""

    def __init__(self, context: DesktopContext) -> None:
        super().__init__(context)
        self._pressed = False

    def commands(self) -> Iterable[Command]:
        """The option in the Config menu."""
        yield self.context.option(
            "look.sound", tr("Soun&d"), tr("Play soft notes as cells are born"), "sound"
        )

    def update(self) -> bool:
        """Follow the board, or give up the audio device."""
        context, view = self.context, self.context.view
        if not context.profile.sound:
            context.services.speaker.close()
        elif context.first_frame_is_out:
            pressed, self._pressed = self._pressed, view.gesture is not None
            if self._pressed and not pressed:
                context.soundtrack.cue(Cue.TOUCH)
            context.soundtrack.follow(context.world, view.camera.in_view())
        return False
