"""The visitor's board with its tools, names, lens and stories. Each visitor gets a new one."""

from collections.abc import Callable, Hashable
from concurrent.futures import Executor
from functools import partial

import numpy as np
import pygame

from game.common.geometry import Cell
from game.common.language import pgettext, tr
from game.play.held_pattern import HeldPattern
from game.play.kiosk.settings import KioskSettings
from game.play.kiosk.visit import SPEED, Visit
from game.play.spotting.sighting import Sighting
from game.ui.explain.label_text import label_of
from game.ui.explain.labels import NameLabels
from game.ui.explain.lens import Lens
from game.ui.explain.projection import Projection
from game.ui.kiosk.button_bar import TileButton, build_button_bar
from game.ui.kiosk.cards import card
from game.ui.kiosk.gestures import DrawingHand, Hand, PlantingHand
from game.ui.show.painter import Painter
from game.ui.system.pointers import Touch
from game.ui.toolkit import paint
from game.ui.toolkit.commands import Command, CommandTable, literal
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.style import Paragraph

DRAW, WHY = "draw", "why"
_LABEL_SIZE, _LENS_SIZE = 15, 20
_STORY_SECONDS = 20.0
_FINGER_CELLS = 0.8


class VisitorScreen:
    """The screen on which a visitor plays. `tool` is DRAW, WHY or a creature from the tray."""

    def __init__(
        self,
        gui: Gui,
        visit: Visit,
        settings: KioskSettings,
        search_worker: Executor,
        open_puzzles: Callable[[], None],
    ) -> None:
        self.visit = visit
        self.tool: str | HeldPattern = DRAW
        self.labels = NameLabels(search_worker, size=_LABEL_SIZE)
        # The cell under the lens, and the object whose story is told.
        self.asked: Cell | None = None
        self.subject: Sighting | None = None
        self._gui, self._settings, self._open_puzzles = gui, settings, open_puzzles
        self._painter = Painter(gui.style.theme.palette)
        self._hands: dict[Hashable, Hand] = {}
        self._told_at, self._story_on_top = 0.0, True
        self._ran_before_lens = True

    def commands(self) -> list[Command]:
        """All that the buttons do. None has a key."""

        def tool(name: object, label: str, chosen: str | HeldPattern) -> Command:
            choose = partial(self._choose, chosen)
            return Command(f"tool.{name}", literal(label), "", choose, checked=lambda: self.tool is chosen)

        def run_label() -> str:
            return pgettext("kiosk", "Pause") if self.visit.running else tr("Play")

        commands = [
            tool(DRAW, tr("Draw"), DRAW),
            *(tool(number, each.name, each) for number, each in enumerate(self._settings.tray)),
            tool(WHY, tr("Why?"), WHY),
            Command("board.run", "", "", self._toggle, subject=run_label),
            Command("board.step", literal(pgettext("kiosk", "Step")), "", self.visit.step),
            Command("board.clear", literal(pgettext("kiosk", "Clear")), "", self._clear),
        ]
        if self._settings.levels:
            commands.append(Command("board.puzzles", literal(tr("Puzzles")), "", self._open_puzzles))
        return commands

    def build(self, layer: Layer, size: tuple[int, int], commands: CommandTable) -> None:
        """Fit the board to a screen of that size, and add the buttons."""
        self.let_go()
        self.visit.fit(size)
        self.asked = self.subject = None
        self._size, self._camera = size, self.visit.camera(size)
        pictures: list[str | np.ndarray] = [DRAW, *(each.cells for each in self._settings.tray), WHY]
        tools = [TileButton(layer, *each) for each in zip(commands.under("tool."), pictures, strict=True)]
        run, *others = commands.under("board.")
        actions = [TileButton(layer, run, kind="primary"), *(TileButton(layer, each) for each in others)]
        bar = self._gui.style.rect(build_button_bar(layer, tools, actions))
        view = pygame.Rect(0, 0, size[0], bar.top)
        self.projection = Projection.of(view, partial(self._camera.pixel_of, size=size), tiled=True)

    def _choose(self, tool: str | HeldPattern) -> None:
        # The lens is for a board that stands still, but should not leave it so.
        if tool is WHY and self.tool is not WHY:
            self._ran_before_lens, self.visit.running = self.visit.running, False
        elif tool is not WHY and self.tool is WHY:
            self.visit.running |= self._ran_before_lens
        self.tool, self.asked, self.subject = tool, None, None

    def _toggle(self) -> None:
        self.visit.running = self._ran_before_lens = not self.visit.running

    def _clear(self) -> None:
        self.visit.clear()
        self.labels.clear()
        self.asked = self.subject = None

    def touch(self, touch: Touch) -> None:
        """Act on a finger that is on the board, or came down on it."""
        cell = self._camera.cell_at(touch.position, self._size, self.visit.world)
        assert cell is not None
        if touch.phase == "down":
            self.visit.lift(touch.finger)
            self.subject = None
            self._hands[touch.finger] = self._hand(touch, cell)
        hand = self._hands.get(touch.finger)
        if hand is None:
            return
        hand.move(cell)
        if self.tool is WHY:
            self.asked = cell
        if touch.phase == "up" and (tapped := self._hands.pop(touch.finger).lift()):
            self.subject, self._told_at = tapped, self._gui.clock()
            self._story_on_top = touch.position[1] > self.projection.viewport.centery

    def _hand(self, touch: Touch, cell: Cell) -> Hand:
        visit = self.visit
        if self.tool is WHY:
            return Hand(visit, touch.finger, cell)
        tapped = next(
            (tag.sighting for tag in self.labels.showing if tag.rect.collidepoint(touch.position)), None
        )
        if isinstance(self.tool, HeldPattern) and tapped is None:
            return PlantingHand(visit, touch.finger, cell, self.tool)
        if tapped is None:
            tapped = self.labels.lookout.object_at(visit.world, cell, _FINGER_CELLS * visit.running)
            # On a paused board, a tap beside an object adds a cell to it.
            if tapped and not (visit.running or tapped.encloses(cell, visit.world.generation)):
                tapped = None
        return DrawingHand(visit, touch.finger, cell, tapped)

    def let_go(self) -> None:
        """Forget the fingers that are down."""
        for finger in self._hands:
            self.visit.lift(finger)
        self._hands.clear()

    @property
    def hint(self) -> str:
        """What the chosen tool does."""
        if self.tool is WHY:
            return tr("Touch any cell to see what happens to it next, then press Step")
        if not isinstance(self.tool, HeldPattern):
            return tr("Drag to draw, or pick a creature. Tap an object for its story.")
        if any(self.tool.heading):
            return tr("Tap the board to put it there, or swipe to aim it")
        return tr("Tap the board to put it there")

    @property
    def story(self) -> tuple[str, str, str] | None:
        """The name, the story and the finder of the object that was tapped."""
        if self.subject is None:
            return None
        return label_of(self.subject), *self._settings.storybook.story(self.subject)

    @property
    def lens(self) -> Lens | None:
        """The lens, if a cell is being asked about."""
        if self.asked is None:
            return None
        return Lens(self.visit.world, self.asked, self.projection, self._gui.style, size=_LENS_SIZE)

    def update(self, now: float) -> None:
        """Run the board."""
        self.visit.tick()
        if now - self._told_at > _STORY_SECONDS:
            self.subject = None

    def draw(self, surface: pygame.Surface, now: float) -> None:
        """The board, and all that lies on it apart from the buttons."""
        style, world, view = self._gui.style, self.visit.world, self.projection.viewport
        self._painter.paint(surface, world, self._camera, now, SPEED)
        for hand in self._hands.values():
            if isinstance(hand, PlantingHand):
                self._draw_held(surface, hand)
        hint = card(style, self._gui.bounds.width - 28, Paragraph(self.hint, 18, style.theme.dim), faint=True)
        cards = [(hint, hint.get_rect(midbottom=(view.centerx, view.bottom - style.px(6))))]
        if self.subject is not None:
            cards.append(self._story_card(cards[0][1].top))
            if self.subject.is_in(world):
                ring = self.projection.rect_of(self.subject.box_at(world.generation))
                paint.box(
                    surface,
                    style.theme.pointer,
                    ring.inflate(style.px(14), style.px(14)),
                    style.px(12),
                    style.px(2),
                )
        lens = self.lens
        taken = [place for _, place in cards] + ([lens.rect] if lens else [])
        self.labels.update(world, self.projection, style, now, avoid=taken)
        self.labels.draw(surface)
        surface.blits(cards)
        if lens:
            lens.draw(surface)

    def _story_card(self, floor: int) -> tuple[pygame.Surface, pygame.Rect]:
        """It goes in the half of the screen that the object is not in."""
        style, theme, middle = self._gui.style, self._gui.style.theme, self.projection.viewport.centerx
        name, sentence, credit = self.story or ("", "", "")
        heading = Paragraph(name, 26, theme.accent, bold=True)
        picture = card(
            style, 620, heading, Paragraph(sentence, 20, theme.text), Paragraph(credit, 16, theme.dim)
        )
        top = style.px(24) if self._story_on_top else floor - style.px(12) - picture.height
        return picture, picture.get_rect(midtop=(middle, top))

    def _draw_held(self, surface: pygame.Surface, hand: PlantingHand) -> None:
        cells, gap = hand.cells, -round(self.projection.size / 10)
        top, left = (middle - length // 2 for middle, length in zip(hand.centre, cells.shape, strict=True))
        for row, column in np.argwhere(cells).tolist():
            rect = self.projection.rect_of((top + row, left + column, 1, 1)).inflate(gap, gap)
            paint.box(surface, self._gui.style.theme.pointer, rect, rect.width // 4)
