"""The presentation view, for a projector."""

from collections.abc import Iterable

from game.common.language import joined, ngettext, tr
from game.play.parse_input import short_text
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Label, Panel
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import LayoutItem, Stack

_MAGNIFICATION = 1.9
_HEADING_SIZE, _HEADING_HEIGHT = 26, 40
_LONGEST_IN_FULL = 10**7


class Presentation(Feature):
    """The view that fills the screen, hides the side panel, and enlarges the words on the board."""

    def __init__(self, context: DesktopContext) -> None:
        super().__init__(context)
        self._on = self._was_fullscreen = False
        self._tab = context.tab

    @property
    def magnification(self) -> float:
        """How much larger than usual the words and marks on the board are."""
        return _MAGNIFICATION if self._on else 1

    def commands(self) -> Iterable[Command]:
        """The switch."""
        yield Command(
            "view.presentation",
            tr("Present&ation"),
            tr("Fill the display with the board and large words, for a projector"),
            self._switch,
            ("Shift+F11",),
            checked=lambda: self._on,
        )

    def _switch(self) -> None:
        context, window = self.context, self.context.app.window
        self._on = context.side_panel_hides = not self._on
        if self._on:
            self._tab, self._was_fullscreen = context.tab, window.fullscreen
            context.show_notice(tr("Esc ends the presentation."))
        else:
            context.show_notice("")
        window.set_fullscreen(self._on or (self._was_fullscreen and window.fullscreen))
        context.show_tab("" if self._on else context.tab or self._tab)

    def update(self) -> bool:
        """End with the full screen, which Esc and F11 leave."""
        ended = self._on and not self.context.app.window.fullscreen
        if ended:
            self._switch()
        return ended

    @property
    def heading(self) -> str:
        """The generation and the population, which the hidden side panel would give, as far as they fit."""
        generation, population = self.context.world.generation, self.context.world.population
        if max(generation, population) >= _LONGEST_IN_FULL:
            return joined(" ", (tr("Generation"), short_text(generation, 10)))
        cells = ngettext("{count:,} live cell", "{count:,} live cells", population)
        return joined(" · ", (tr("Generation {generation:,}", generation=generation), cells))

    def bar(self, layer: Layer) -> LayoutItem:
        """The heading, to stand over the board. It takes no room unless the presentation is on."""
        if not self._on:
            return LayoutItem()
        label = Label(
            layer, lambda: self.heading, size=_HEADING_SIZE, bold=True, align="centre", longest=[""]
        )
        return Stack(Panel(layer), label).sized(height=_HEADING_HEIGHT)
