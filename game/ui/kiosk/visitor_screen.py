"""The visitor's board with its tools, names, lens and stories. Each visitor gets a new one."""

import math
from collections.abc import Callable, Hashable
from concurrent.futures import Executor
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import count

import pygame

from game.common.geometry import Cell, Pixel
from game.common.hexagons import row_height
from game.common.language import pgettext, tr
from game.formats.palette import Palette
from game.life.rules import LIFE
from game.play.camera import Camera
from game.play.held_pattern import HeldPattern
from game.play.kiosk.settings import KioskSettings
from game.play.kiosk.visit import SPEED, Visit
from game.play.kiosk.worlds import WORLDS, OfferedWorld
from game.play.spotting.sighting import Sighting
from game.ui.board.gestures import Gesture, Tool, ToolHost
from game.ui.explain.beside import beside
from game.ui.explain.label_text import label_of
from game.ui.explain.labels import NameLabels
from game.ui.explain.lens import Lens
from game.ui.kiosk.button_bar import Bar, TileButton, build_button_bar, reach_button
from game.ui.kiosk.cards import card
from game.ui.kiosk.gestures import AskGesture, DrawGesture, PlaceGesture, VisitorTool
from game.ui.kiosk.world_tiles import build_world_tiles
from game.ui.show.painter import Painter
from game.ui.toolkit import paint
from game.ui.toolkit.buttons import action
from game.ui.toolkit.commands import Command, CommandTable, literal
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.style import Paragraph

_LABEL_SIZE, _LENS_SIZE = 15, 20
_STORY_SECONDS = 20.0
_STORY_WIDTH, _HINT_HEIGHT = 440, 40
_FINGER_CELLS = 0.8
_ICONS = {
    "board.undo": "undo",
    "board.replay": "replay",
    "go.worlds": "globe",
    "go.learn": "question",
    "go.puzzles": "star",
}


class VisitorScreen(ToolHost):
    """The screen on which a visitor plays. The rule that it begins under keeps the scene's `palette`."""

    def __init__(
        self, gui: Gui, visit: Visit, settings: KioskSettings, search_worker: Executor, palette: Palette
    ) -> None:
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
        plain = gui.style.theme.palette
        self._palettes = {
            each.rule: plain.tinted(None if settings.theme else each.colours) for each in WORLDS
        }
        self._palettes[visit.world.rule] = palette
        self._told_at, self._told_of = 0.0, pygame.Rect()
        self._choosing_world = False
        self._ran_before_lens = True

    def _creature_tool(self, creature: HeldPattern) -> VisitorTool:
        hint = tr("Tap the board to put it there")
        if any(creature.heading):
            hint = tr("Tap the board to put it there, or swipe to aim it")
        return VisitorTool(creature.name, creature.cells, partial(self._start, creature), hint)

    def commands(self, open_tutorial: Callable[[], None], open_puzzles: Callable[[], None]) -> list[Command]:
        """All that the buttons do. None has a key."""

        def choice(number: int, tool: VisitorTool) -> Command:
            choose = partial(self._choose, tool)
            return Command(
                f"tool.{number}", literal(tool.label), "", choose, checked=lambda: self.tool is tool
            )

        def run_label() -> str:
            return pgettext("kiosk", "Pause") if self.visit.running else tr("Play")

        visit = self.visit
        commands = [
            *(choice(*each) for each in enumerate(self._tools)),
            Command("board.run", "", "", self._toggle, subject=run_label),
            Command("board.step", literal(pgettext("kiosk", "Step")), "", self.visit.step),
            Command(
                "board.clear", literal(pgettext("kiosk", "Clear")), "", partial(self._change, visit.clear)
            ),
            Command(
                "board.undo",
                literal(tr("Undo")),
                "",
                partial(self._change, visit.undo),
                enabled=lambda: visit.can_undo,
            ),
            Command(
                "board.replay", literal(pgettext("kiosk", "Replay")), "", partial(self._change, visit.replay)
            ),
            Command("go.worlds", literal(pgettext("kiosk", "Worlds")), "", partial(self._offer_worlds, True)),
        ]
        if self._settings.tutorial:
            commands.append(
                Command("go.learn", literal(pgettext("kiosk", "What is this?")), "", open_tutorial)
            )
        if self._settings.levels:
            commands.append(Command("go.puzzles", literal(tr("Puzzles")), "", open_puzzles))
        return commands

    def build(self, layer: Layer, commands: CommandTable) -> None:
        """Add the buttons that suit the rule, and aim the camera."""
        self._layer, self.style, self.asked, self.subject = layer, self._gui.style, None, None
        reach = reach_button(layer, commands["reach"])
        if self._choosing_world:
            back = TileButton(layer, action(literal(tr("Back")), partial(self._offer_worlds, False)), "left")
            self._bar = build_world_tiles(layer, self._palettes, self._enter, [back, reach])
        else:
            self._bar = self._build_bar(layer, commands, reach)
        self._follow_board()

    def keep_clear(self, area: pygame.Rect) -> None:
        """Keep the hint, labels and stories off another card of buttons, until the next `build`."""
        room = self._bar.room.copy()
        if area.bottom > room.centery:
            room.height = min(room.bottom, area.top) - room.top
        self._bar = Bar([*self._bar.cards, area], room)

    def _build_bar(self, layer: Layer, commands: CommandTable, reach: TileButton) -> Bar:
        choices = zip(commands.under("tool."), self._tools, strict=True)
        tools = [TileButton(layer, command, tool.picture) for command, tool in choices if self._suits(tool)]
        run, *others = commands.under("board.")
        actions, places = (
            [TileButton(layer, each, _ICONS.get(each.id)) for each in group]
            for group in (others, commands.under("go."))
        )
        return build_button_bar(
            layer, tools, [TileButton(layer, run, kind="primary"), *actions], [*places, reach]
        )

    def _suits(self, tool: Tool) -> bool:
        """Whether a tool works under the rule: the creatures live only in Life."""
        rule = self.world().rule
        return rule == LIFE or tool is self._tools[0] or (tool is self._why and rule.has_table)

    def _follow_board(self) -> None:
        """Take the rule's colours, and fit the board to the screen. It runs on under the buttons."""
        world, screen = self.visit.world, pygame.Rect((0, 0), self.visit.size)
        self._painter.palette = self._palettes[world.rule]
        self.camera = Camera(screen, world.extent, tiled=True, hexagonal=world.rule.cell_shape == "hexagon")
        size = min(screen.size) / min(world.extent.shape)
        if self.camera.hexagonal:
            # Their rows lie closer than their columns, and no row may show twice.
            size = next(n for n in count(math.ceil(size)) if row_height(n) * world.height >= screen.height)
        self.camera.size = size
        self.camera.pin(Fraction(world.height, 2), Fraction(world.width, 2), screen.center)

    def _change(self, change: Callable[[], None]) -> None:
        """Do something that replaces the board, which may then have another size or rule."""
        before = self.visit.world
        change()
        self.labels.clear()
        self.asked = self.subject = None
        if not self._suits(self.tool):
            self._choose(self._tools[0])
        if self.visit.world.extent != before.extent:
            self.end_gestures(cancel=True)
            self._painter.forget()
        if self.visit.world.rule != before.rule:
            self._layer.rebuild()
        self._follow_board()

    def _offer_worlds(self, offering: bool) -> None:
        self._choosing_world = offering
        self._layer.rebuild()

    def _enter(self, offered: OfferedWorld) -> None:
        self._choose(self._tools[0])
        self._change(partial(self.visit.enter, offered))
        self._offer_worlds(False)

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

    def _ask(self, position: Pixel) -> None:
        if self.tool is self._why:
            self.asked = self.camera.cell_at(position)

    def _tell(self, subject: Sighting, position: Pixel) -> None:
        self.subject, self._told_at = subject, self._gui.clock()
        self._told_of = self._ring(subject).union((position, (1, 1)))

    def _ring(self, subject: Sighting) -> pygame.Rect:
        return self.camera.rect_of(subject.box_at(self.world().generation)).inflate((self.style.px(14),) * 2)

    def _plant(self, position: Pixel) -> None:
        self.visit.plant(self.camera.cell_at(position))

    def greet(self, finger: Hashable, position: Pixel) -> None:
        """Take the touch that began the visit. A tap does not spoil what the visitor came to see."""
        empty = self.visit.is_empty_at(self.camera.cell_at(position))
        self.gestures[finger] = DrawGesture(
            self, position, self.visit, self._plant if empty else lambda _: None
        )

    def _start(self, creature: HeldPattern | None, position: Pixel) -> Gesture:
        visit, cell, self.subject = self.visit, self.camera.cell_at(position), None
        tapped = next((tag.sighting for tag in self.labels.showing if tag.rect.collidepoint(position)), None)
        if creature and tapped is None:
            return PlaceGesture(self, position, visit, creature)
        if tapped is None:
            tapped = self.labels.tracker.object_at(visit.world, cell, _FINGER_CELLS * visit.running)
            # On a paused board, a tap beside an object adds a cell to it.
            if tapped and not (visit.running or tapped.encloses(cell, visit.world.generation)):
                tapped = None
        on_tap = partial(self._tell, tapped) if tapped else self._plant if visit.running else None
        return DrawGesture(self, position, visit, on_tap)

    @property
    def story(self) -> tuple[str, str, str] | None:
        """The name, the story and the finder of the object that was tapped."""
        subject = self.subject
        return (label_of(subject), *self._settings.object_texts.story(subject)) if subject else None

    @property
    def lens(self) -> Lens | None:
        """The lens, if a cell is being asked about."""
        return self.asked and Lens(
            self.world(),
            self.asked,
            replace(self.camera, viewport=self.style.rect(self._bar.room)),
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
        style, world = self.style, self.world()
        self._painter.paint(surface, world, self.camera, now, SPEED)
        self.draw_gestures(surface)
        cards = [self.hint_card()]
        buttons = [style.rect(each) for each in self._bar.cards]
        if told := self.story_card():
            cards.append(told)
        if self.subject and self.subject.is_in(world):
            paint.box(surface, style.theme.pointer, self._ring(self.subject), style.px(12), style.px(2))
        lens = self.lens
        taken = buttons + [place for _, place in cards] + ([lens.rect] if lens else [])
        self.labels.update(world, self.camera, style, now, avoid=taken)
        self.labels.draw(surface)
        surface.blits(cards)
        if lens:
            lens.draw(surface)

    def hint_card(self) -> tuple[pygame.Surface, pygame.Rect]:
        """The hint's card and its place: at the foot of the room, and clear of buttons in its corners."""
        style, room, words = self.style, self._bar.room, self.tool.hint
        if self._choosing_world:
            words = pgettext("kiosk", "Pick a world. Each has rules of its own.")
        elif self.world().rule != LIFE and self.tool is self._tools[0]:
            words = pgettext("kiosk", "Drag to draw, or tap to plant a seed")
        foot = room.clip(room.move(0, room.height - _HINT_HEIGHT))
        corner = max(foot.clip(each).width for each in self._bar.cards)
        hint = card(style, room.width - 2 * corner - 28, Paragraph(words, 18, style.theme.dim), faint=True)
        place = style.rect(room)
        return hint, hint.get_rect(midbottom=(place.centerx, place.bottom - style.px(6)))

    def story_card(self) -> tuple[pygame.Surface, pygame.Rect] | None:
        """The story's card and its place: beside the object, and clear of it and of the buttons."""
        if not (story := self.story):
            return None
        style, theme, (name, sentence, credit) = self.style, self.style.theme, story
        heading = Paragraph(name, 24, theme.accent, bold=True)
        picture = card(
            style,
            _STORY_WIDTH,
            heading,
            Paragraph(sentence, 18, theme.text),
            Paragraph(credit, 15, theme.dim),
        )
        view = self.camera.viewport.inflate(-style.px(16), -style.px(16))
        # A hand hides what is below.
        sides = ("above", "right", "left", "below")
        places = [beside(self._told_of, picture.size, side, style.px(12)).clamp(view) for side in sides]
        taken = [self._told_of, *map(style.rect, self._bar.cards)]
        return picture, min(places, key=lambda place: sum(math.prod(place.clip(each).size) for each in taken))
