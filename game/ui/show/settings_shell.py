"""The window in which the screensaver's settings are changed."""

import os
from functools import partial
from pathlib import Path

import pygame

from game.common.errors import InputError
from game.common.language import tr
from game.play.show.playlist import load_playlist
from game.play.storage.profile import Profile
from game.play.storage.screensaver_settings import ScreensaverStore
from game.ui.shell import Shell, ShellStack
from game.ui.toolkit.buttons import Segments, TickBox, action
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Label
from game.ui.toolkit.dialogs import Form
from game.ui.toolkit.field import Field
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import Column, LayoutItem, Row
from game.ui.toolkit.style import Style, fitting_scale

SETTINGS_SIZE = (600, 480)
"""The window's size at a scale of 1."""

_FRAME_RATES = (15, 30, 60)
_TITLE = tr("Gliderbox screensaver")


class _SettingsForm(Form):
    title, width = _TITLE, 480

    def __init__(self, gui: Gui, app: ShellStack) -> None:
        super().__init__(gui)
        self._store = ScreensaverStore(app.services.folders, partial(setattr, self, "problem"))
        self._settings = self._store.read()

    def body(self) -> LayoutItem:
        ticks = {
            "reduced_motion": tr("Reduced &motion"),
            "captions": tr("Show &captions"),
            "labels": tr("Show the &names of objects"),
        }
        boxes = [
            TickBox(self, self._switch(name, label), label).sized(height=28) for name, label in ticks.items()
        ]
        rates = Segments(self, [self._rate(rate) for rate in _FRAME_RATES]).sized(180, 30)
        question = tr("Playlist or folder of patterns")
        playlist = Field(
            self,
            self._settings.playlist,
            self.type_playlist,
            label=question,
            placeholder=tr("The usual show"),
        )
        return Column(
            *boxes,
            Row(Label(self, tr("Frames a second")).stretched(), rates),
            4,
            Label(self, question).sized(height=22),
            playlist.sized(height=32),
            self.problem_label(),
            gap=6,
        )

    def type_playlist(self, text: str) -> None:
        self._settings.playlist, self.problem = text, ""

    def accept(self) -> None:
        # Explorer's Copy as path adds quotes, and the screensaver starts in another folder.
        if name := self._settings.playlist.strip().strip('"'):
            name = os.path.abspath(os.path.expanduser(name))
            load_playlist(Path(name))
        self._settings.playlist = name
        if not self._store.write(self._settings):
            raise InputError(self.problem or tr("The settings could not be saved."))

    def _switch(self, name: str, label: str) -> Command:
        is_on = partial(getattr, self._settings, name)
        return action(label, lambda: setattr(self._settings, name, not is_on()), checked=is_on)

    def _rate(self, rate: int) -> Command:
        choose = partial(setattr, self._settings, "fps", rate)
        return action(str(rate), choose, checked=lambda: self._settings.fps == rate)


class ScreensaverSettingsShell(Shell):
    """A shell that is one form, and ends with it."""

    def __init__(self, app: ShellStack, profile: Profile) -> None:
        super().__init__(app)
        self._theme = profile.current_theme()
        self.gui = Gui(app.services.clock)
        self.gui.open(Layer(self.gui))
        self._form = _SettingsForm(self.gui, app)
        self._form.show()

    @property
    def title(self) -> str:
        """The form's title."""
        return _TITLE

    def layout(self) -> None:
        """The form grows with the window."""
        size = self.app.window.size
        scale = fitting_scale(float("inf"), size, SETTINGS_SIZE)
        self.gui.layout(size, Style(self._theme, scale, self.app.services.language))

    def handle(self, event: pygame.Event) -> None:
        """A dropped file or folder becomes the playlist."""
        if event.type == pygame.DROPFILE:
            self._form.type_playlist(event.file)
            self._form.rebuild()
        else:
            self.gui.handle(event)

    def update(self) -> bool:
        """End once the form has closed."""
        if not self.gui.covered:
            self.app.quit()
            return False
        return self.gui.update()

    def draw(self, surface: pygame.Surface) -> None:
        """The form, on a plain ground."""
        surface.fill(self._theme.panel)
        self.gui.draw(surface)
