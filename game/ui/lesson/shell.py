"""Help > Learn: the lesson, on a board of its own."""

from collections.abc import Callable
from dataclasses import replace

import pygame

from game.common.geometry import Cell, Pixel
from game.common.language import tr
from game.play.lesson import EXPERIMENTS, Lesson, LessonStep
from game.play.storage.profile import Profile
from game.ui.app import App
from game.ui.board.gestures import Tool, ToolHost
from game.ui.board.renderer import BoardLook
from game.ui.board.view import BoardView
from game.ui.explain.labels import NameLabels
from game.ui.explain.lens import Lens
from game.ui.explain.tint import Tint
from game.ui.shell import Shell
from game.ui.system import keys
from game.ui.toolkit import paint
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.commands import Command, CommandTable
from game.ui.toolkit.control import Label, Panel, Picture
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import Column, LayoutItem, Region, Row, Stack, spring
from game.ui.toolkit.style import BODY, SMALL, style_for

_TOP_HEIGHT, _COLUMN_WIDTH = 56, 820
_ON_LABELS = _ADD, _STEP, _START, _NEXT, _LEAVE = (
    tr("Add it for me"),
    tr("Step"),
    tr("Start"),
    tr("Next"),
    tr("To my board"),
)
_HINT = tr("Enter goes on · Backspace goes back · Esc leaves")


class _ClickTool(Tool):
    """A tool that reports the cell that is clicked."""

    def __init__(self, clicked: Callable[[Cell], None]) -> None:
        self._clicked = clicked

    def press(self, view: ToolHost, position: Pixel, button: int) -> None:
        self._clicked(view.camera.cell_at(position))


class _GoOnButton(Button):
    """A button whose label says what going on will do."""

    def __init__(self, layer: Layer, command: Command, label: Callable[[], str]) -> None:
        super().__init__(layer, command, label(), kind="primary", size=15)
        self._read_label = label

    def least_width(self) -> int:
        return max(self.style.width_of(label, self.size, bold=True) for label in _ON_LABELS) + 6

    def refresh(self) -> bool:
        self.label = self._read_label()
        return super().refresh()


class LessonShell(Shell):
    """The lesson's shell. One button, or Enter, does whatever comes next, so a mouse or keys will do."""

    def __init__(self, app: App, profile: Profile) -> None:
        super().__init__(app)
        self._profile, self._clock = profile, app.services.clock
        self.lesson = Lesson(self._clock)
        self.view = BoardView(lambda: self.lesson.world, _ClickTool(self._click))
        self.labels = NameLabels(app.services.executor("lesson"), size=BODY)
        self.lens: Lens | None = None
        self._tint = Tint()
        self._exploring = False
        self._drawn: object = None
        self.commands = CommandTable(
            [
                Command(
                    "on", tr("Go on"), tr("Do the next thing"), self._go_on, ("Enter", "Space", "Right", "N")
                ),
                Command(
                    "back", tr("Back"), tr("Go back"), self._back, ("Backspace", "Left"), self._can_go_back
                ),
                Command("skip", tr("Skip the lesson"), tr("Return to your board"), app.pop, ("Esc",)),
                Command("exit", tr("Exit"), tr("Leave Gliderbox"), app.quit, ("Ctrl+Q",)),
                Command(
                    "fullscreen", tr("Full screen"), tr("Fill the display"), self._toggle_fullscreen, ("F11",)
                ),
            ]
        )
        self._board = Region()
        self.gui = Gui(self._clock)
        self.gui.open(Layer(self.gui, self._build))

    @property
    def title(self) -> str:
        """The window's title, which names the lesson."""
        return tr("Learn – Gliderbox")

    def layout(self) -> None:
        """The board between a bar and the words."""
        style = style_for(self._profile, self.app.window.size, self.app.services.language)
        self.gui.layout(self.app.window.size, style)
        self.view.layout(self._board.area, style)
        self.view.navigator.fit()

    def handle(self, event: pygame.Event) -> None:
        """The controls, then the keys, then pointing. The board neither pans nor zooms."""
        is_mouse = event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        is_key = event.type == pygame.KEYDOWN
        if is_key and event.key == pygame.K_ESCAPE:
            self.commands.press(event)
        elif self.gui.handle(event):
            self.view.lose_pointer()
        elif is_key and not (event.key in keys.ARROWS and event.mod & pygame.KMOD_SHIFT):
            self.commands.press(event)
        elif is_key or event.type == pygame.WINDOWLEAVE or (is_mouse and _is_pointing(event)):
            before = self.view.pointed
            self.view.handle(event)
            self._exploring |= self.view.pointed != before

    def update(self) -> bool:
        """Run the board, and explain the cell that is watched or pointed at."""
        lesson, view, now = self.lesson, self.view, self._clock()
        lesson.session.tick()
        cell = (view.pointed if self._exploring and lesson.marked is None else None) or lesson.watched
        picture = (lesson.world, lesson.step, cell, view.pointed, view.camera.state, view.style)
        changed = [picture != self._drawn, self.gui.update()]
        if picture != self._drawn:
            self.lens = Lens(lesson.world, cell, view.camera, view.style, size=BODY + 2) if cell else None
            self._drawn = picture
        if lesson.session.running:
            avoid = [self.lens.rect] if self.lens else []
            changed.append(self.labels.update(lesson.world, view.camera, view.style, now, avoid=avoid))
        return any(changed)

    def draw(self, surface: pygame.Surface) -> None:
        """The board with its marks, then the words."""
        lesson, view, style = self.lesson, self.view, self.view.style
        view.draw(surface, BoardLook(replace(style.theme.palette, by_age=False), trails=False))
        surface.set_clip(view.camera.viewport)
        if lesson.step is LessonStep.FORECAST and lesson.watched is None:
            self._tint.draw(surface, lesson.world, view.camera, style.theme, fed=False)
        if lesson.marked is not None:
            self._draw_mark(surface, lesson.marked)
        self.labels.draw(surface)
        if self.lens is not None:
            self.lens.draw(surface)
        surface.set_clip(None)
        self.gui.draw(surface)

    def close(self) -> None:
        """Stop the labels' work."""
        self.labels.clear()

    def _draw_mark(self, surface: pygame.Surface, cell: Cell) -> None:
        style, rect = self.view.style, self.view.camera.rect_of((*cell, 1, 1))
        paint.box(surface, style.theme.pointer, rect, rect.width // 4, alpha=60)
        paint.box(surface, style.theme.pointer, rect, rect.width // 4, style.px(3))
        style.icon(surface, "plus", rect.center, round(rect.width * 0.8 / style.scale), style.theme.pointer)

    def _build(self, layer: Layer) -> None:
        def bar(content: LayoutItem, height: int) -> LayoutItem:
            centred = Column(content.sized(_COLUMN_WIDTH, height, centred=True), padding=(24, 0))
            return Stack(Panel(layer), centred)

        dim, commands = layer.gui.style.theme.dim, self.commands
        top = Row(
            Label(layer, tr("Learn"), size=18, bold=True).sized(70),
            6,
            Picture(layer, self._paint_progress, lambda: self.lesson.number).sized(240, 8, centred=True),
            spring(),
            Button(layer, commands["skip"]).sized(140, 34, centred=True),
        )
        texts = [text for experiment in EXPERIMENTS for text in experiment.texts]
        bottom = Column(
            14,
            Row(
                Label(layer, self._heading, size=20, bold=True).stretched(),
                Label(layer, self._generation, dim, align="right").sized(200, 32),
            ),
            6,
            Label(layer, lambda: self.lesson.words, size=17, wrap=True, longest=texts).sized(0, 52),
            10,
            Row(
                Label(layer, _HINT, dim, size=SMALL).stretched(),
                Button(layer, commands["back"], size=15).sized(96),
                _GoOnButton(layer, commands["on"], self._on_label).sized(160, 42),
                gap=8,
            ),
            20,
        )
        Column(bar(top, _TOP_HEIGHT), self._board.stretched(), bar(bottom, 0)).at(layer.gui.bounds)

    def _paint_progress(self, surface: pygame.Surface) -> None:
        style, pitch = self.gui.style, surface.width // len(EXPERIMENTS)
        for number in range(len(EXPERIMENTS)):
            colour = style.theme.accent if number <= self.lesson.number else style.theme.line
            bar = pygame.Rect(number * pitch, 0, pitch - style.px(6), surface.height)
            paint.box(surface, colour, bar, style.px(4))

    def _heading(self) -> str:
        return tr(
            "{number} of {all}: {title}",
            number=self.lesson.number + 1,
            all=len(EXPERIMENTS),
            title=self.lesson.experiment.title,
        )

    def _generation(self) -> str:
        return tr("Generation {generation:,}", generation=self.lesson.world.generation)

    def _on_label(self) -> str:
        lesson = self.lesson
        if lesson.step is LessonStep.TASK:
            return _ADD
        if lesson.step is LessonStep.FORECAST:
            return _STEP if lesson.watched else _START
        return _LEAVE if lesson.finished else _NEXT

    def _click(self, cell: Cell) -> None:
        if cell == self.lesson.marked:
            self._go_on()

    def _go_on(self) -> None:
        if self.lesson.finished:
            self.app.pop()
        else:
            self.lesson.go_on()
            self._turn_page()

    def _can_go_back(self) -> bool:
        return self.lesson.number > 0 or self.lesson.step is not LessonStep.TASK

    def _back(self) -> None:
        self.lesson.begin(self.lesson.number - (self.lesson.step is LessonStep.TASK))
        self._turn_page()

    def _turn_page(self) -> None:
        # The lens keeps to the watched cell until the pointer moves to another.
        self._exploring = False
        self.labels.clear()

    def _toggle_fullscreen(self) -> None:
        self.app.window.set_fullscreen(not self.app.window.fullscreen)


def _is_pointing(event: pygame.Event) -> bool:
    return event.type == pygame.MOUSEMOTION or event.button == pygame.BUTTON_LEFT
