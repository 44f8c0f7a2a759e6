"""The visitor's board with its tools, names, lens and stories. Each visitor gets a new one."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial

import pygame

from game.common.geometry import Cell, Pixel, Size
from game.common.language import pgettext, tr
from game.play.camera import Camera
from game.play.held_pattern import HeldPattern
from game.play.kiosk.settings import KioskSettings
from game.play.kiosk.visit import SPAN, SPEED, Visit
from game.play.spotting.sighting import Sighting
from game.ui.board.gestures import Gesture, ToolHost
from game.ui.explain.label_text import label_of
from game.ui.explain.labels import NameLabels
from game.ui.explain.lens import Lens
from game.ui.kiosk.button_bar import TileButton, build_button_bar
from game.ui.kiosk.cards import card
from game.ui.kiosk.gestures import AskGesture, DrawGesture, PlaceGesture, VisitorTool, cell_under
from game.ui.show.painter import Painter
from game.ui.toolkit import paint
from game.ui.toolkit.commands import Command, CommandTable, literal
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.style import Paragraph

_LABEL_SIZE, _LENS_SIZE = 15, 20
_STORY_SECONDS = 20.0
_FINGER_CELLS = 0.8


class VisitorScreen(ToolHost):
    """The screen on which a visitor plays."""

    def __init__(self, gui: Gui, visit: Visit, settings: KioskSettings, search_worker: Executor) -> None:
        draw_hint = tr("Drag to draw, or pick a creature. Tap an object for its story.")
        why_hint = tr("Touch any cell to see what happens to it next, then press Step")
        self._why = VisitorTool(tr("Why?"), "why", lambda _: AskGesture(self._ask), why_hint)
        draw = VisitorTool(tr("Draw"), "draw", partial(self._start, None), draw_hint)
        self._tools = [draw, *map(self._creature_tool, settings.tray), self._why]
        super().__init__(lambda: visit.world, Camera(pygame.Rect()), draw)
        self.visit, self._gui, self._settings = visit, gui, settings
        self.labels = NameLabels(search_worker, size=_LABEL_SIZE)
        # The cell under the lens, and the object whose story is told.
        self.asked: Cell | None = None
        self.subject: Sighting | None = None
        self._painter = Painter(gui.style.theme.palette)
        self._told_at, self._story_on_top = 0.0, True
        self._ran_before_lens = True

    def _creature_tool(self, creature: HeldPattern) -> VisitorTool:
        hint = tr("Tap the board to put it there")
        if any(creature.heading):
            hint = tr("Tap the board to put it there, or swipe to aim it")
        return VisitorTool(creature.name, creature.cells, partial(self._start, creature), hint)

    def commands(self, open_puzzles: Callable[[], None]) -> list[Command]:
        """All that the buttons do. None has a key."""

        def choice(number: int, tool: VisitorTool) -> Command:
            choose = partial(self._choose, tool)
            return Command(
                f"tool.{number}", literal(tool.label), "", choose, checked=lambda: self.tool is tool
            )

        def run_label() -> str:
            return pgettext("kiosk", "Pause") if self.visit.running else tr("Play")

        commands = [
            *(choice(*each) for each in enumerate(self._tools)),
            Command("board.run", "", "", self._toggle, subject=run_label),
            Command("board.step", literal(pgettext("kiosk", "Step")), "", self.visit.step),
            Command("board.clear", literal(pgettext("kiosk", "Clear")), "", self._clear),
        ]
        if self._settings.levels:
            commands.append(Command("board.puzzles", literal(tr("Puzzles")), "", open_puzzles))
        return commands

    def build(self, layer: Layer, size: Size, commands: CommandTable) -> None:
        """Fit the board to a screen of that size, and add the buttons."""
        self.end_gestures(cancel=True)
        self.visit.fit(size)
        self.style, self.asked, self.subject = self._gui.style, None, None
        choices = zip(commands.under("tool."), self._tools, strict=True)
        tools = [TileButton(layer, command, tool.picture) for command, tool in choices]
        run, *others = commands.under("board.")
        actions = [TileButton(layer, run, kind="primary"), *(TileButton(layer, each) for each in others)]
        extent = self.visit.world.extent
        self.camera = Camera(pygame.Rect((0, 0), size), extent, tiled=True)
        self.camera.look_at(extent.height / 2, extent.width / 2, min(size) / SPAN)
        # The board runs on under the buttons, but labels and cards keep above them.
        self.camera.viewport.height = self.style.rect(build_button_bar(layer, tools, actions)).top

    def _choose(self, tool: VisitorTool) -> None:
        # The lens is for a board that stands still, but should not leave it so.
        if tool is self._why and self.tool is not tool:
            self._ran_before_lens, self.visit.running = self.visit.running, False
        elif self.tool is self._why and self.tool is not tool:
            self.visit.running |= self._ran_before_lens
        # Other fingers carry on with the gestures that they began.
        self.tool, self.asked, self.subject = tool, None, None

    def _toggle(self) -> None:
        self.visit.running = self._ran_before_lens = not self.visit.running

    def _clear(self) -> None:
        self.visit.clear()
        self.labels.clear()
        self.asked = self.subject = None

    def _ask(self, position: Pixel) -> None:
        if self.tool is self._why:
            self.asked = cell_under(self, position)

    def _tell(self, subject: Sighting, position: Pixel) -> None:
        self.subject, self._told_at = subject, self._gui.clock()
        self._story_on_top = position[1] > self.camera.viewport.centery

    def _start(self, creature: HeldPattern | None, position: Pixel) -> Gesture:
        visit, cell, self.subject = self.visit, cell_under(self, position), None
        tapped = next((tag.sighting for tag in self.labels.showing if tag.rect.collidepoint(position)), None)
        if creature and tapped is None:
            return PlaceGesture(self, position, visit, creature)
        if tapped is None:
            tapped = self.labels.tracker.object_at(visit.world, cell, _FINGER_CELLS * visit.running)
            # On a paused board, a tap beside an object adds a cell to it.
            if tapped and not (visit.running or tapped.encloses(cell, visit.world.generation)):
                tapped = None
        return DrawGesture(self, position, visit, partial(self._tell, tapped) if tapped else None)

    @property
    def story(self) -> tuple[str, str, str] | None:
        """The name, the story and the finder of the object that was tapped."""
        subject = self.subject
        return (label_of(subject), *self._settings.storybook.story(subject)) if subject else None

    @property
    def lens(self) -> Lens | None:
        """The lens, if a cell is being asked about."""
        return self.asked and Lens(
            self.world(),
            self.asked,
            self.camera,
            self.style,
            size=_LENS_SIZE,
        )

    def update(self, now: float) -> None:
        """Run the board."""
        self.visit.tick()
        if now - self._told_at > _STORY_SECONDS:
            self.subject = None

    def draw(self, surface: pygame.Surface, now: float) -> None:
        """The board, and all that lies on it apart from the buttons."""
        style, world, view = self.style, self.world(), self.camera.viewport
        self._painter.paint(surface, world, self.camera, now, SPEED)
        self.draw_gestures(surface)
        hint = card(
            style, self._gui.bounds.width - 28, Paragraph(self.tool.hint, 18, style.theme.dim), faint=True
        )
        cards = [(hint, hint.get_rect(midbottom=(view.centerx, view.bottom - style.px(6))))]
        if story := self.story:
            cards.append(self._story_card(*story, floor=cards[0][1].top))
        if self.subject and self.subject.is_in(world):
            ring = self.camera.rect_of(self.subject.box_at(world.generation)).inflate(
                style.px(14), style.px(14)
            )
            paint.box(surface, style.theme.pointer, ring, style.px(12), style.px(2))
        lens = self.lens
        taken = [place for _, place in cards] + ([lens.rect] if lens else [])
        self.labels.update(world, self.camera, style, now, avoid=taken)
        self.labels.draw(surface)
        surface.blits(cards)
        if lens:
            lens.draw(surface)

    def _story_card(
        self, name: str, sentence: str, credit: str, floor: int
    ) -> tuple[pygame.Surface, pygame.Rect]:
        """The story's card, in the half of the screen that the object is not in."""
        style, theme = self.style, self.style.theme
        heading = Paragraph(name, 26, theme.accent, bold=True)
        picture = card(
            style, 620, heading, Paragraph(sentence, 20, theme.text), Paragraph(credit, 16, theme.dim)
        )
        top = style.px(24) if self._story_on_top else floor - style.px(12) - picture.height
        return picture, picture.get_rect(midtop=(self.camera.viewport.centerx, top))
