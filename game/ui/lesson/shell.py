"""Help > Learn: the lesson, on a board of its own."""

from collections.abc import Callable
from dataclasses import replace

import pygame

from game.play.lesson import EXPERIMENTS, Lesson, LessonStep
from game.play.storage.profile import Profile
from game.ui.app import App
from game.ui.board.gestures import Tool, ToolHost
from game.ui.board.renderer import BoardLook
from game.ui.board.view import BoardView
from game.ui.explain.labels import NameLabels
from game.ui.explain.lens import Lens
from game.ui.explain.projection import Projection
from game.ui.explain.tint import Tint
from game.ui.shell import Shell
from game.ui.system import keys
from game.ui.toolkit import paint
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.commands import Command, CommandTable
from game.ui.toolkit.control import Label, Panel, Picture
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.style import BODY, SMALL, style_for

_TOP_HEIGHT, _BOTTOM_HEIGHT, _COLUMN_WIDTH = 56, 176, 820
_HINT = "Enter goes on · Backspace goes back · Esc leaves"


class _Finger(Tool):
    """Reports the cell that is clicked."""

    def __init__(self, clicked: Callable[[tuple[int, int]], None]) -> None:
        self._clicked = clicked

    def press(self, view: ToolHost, position: tuple[int, int], button: int) -> None:
        self._clicked(view.camera.cell_at(position))


class _OnButton(Button):
    """Its label says what going on will do."""

    def __init__(self, layer: Layer, command: Command, label: Callable[[], str]) -> None:
        super().__init__(layer, command, label(), kind="primary", size=15)
        self._read_label = label

    def refresh(self) -> bool:
        self.label = self._read_label()
        return super().refresh()


class LessonShell(Shell):
    """One button, or Enter, does whatever comes next, so the lesson needs only a mouse or only a keyboard."""

    def __init__(self, app: App, profile: Profile) -> None:
        super().__init__(app)
        self._profile, self._clock = profile, app.services.clock
        self.lesson = Lesson()
        self.view = BoardView(lambda: self.lesson.world, _Finger(self._click))
        self.labels = NameLabels(app.services.executor("lesson"), size=BODY)
        self.lens: Lens | None = None
        self._tint = Tint()
        self._exploring = False
        self._drawn: object = None
        self.commands = CommandTable(
            [
                Command("on", "Go on", "Do the next thing", self._go_on, ("Enter", "Space", "Right", "N")),
                Command("back", "Back", "Go back", self._back, ("Backspace", "Left"), self._can_go_back),
                Command("skip", "Skip the lesson", "Return to your board", app.pop, ("Esc",)),
                Command("exit", "Exit", "Leave Gliderbox", app.quit, ("Ctrl+Q",)),
                Command("fullscreen", "Full screen", "Fill the display", self._toggle_fullscreen, ("F11",)),
            ]
        )
        self.gui = Gui(self._clock)
        self.gui.open(Layer(self.gui, self._build))

    @property
    def title(self) -> str:
        """With the lesson's name."""
        return "Learn – Gliderbox"

    def layout(self) -> None:
        """The board between a bar and the words."""
        style = style_for(self._profile, self.app.window.size, self.app.services.language)
        self.gui.layout(self.app.window.size, style)
        bounds = self.gui.bounds
        board = pygame.Rect(0, _TOP_HEIGHT, bounds.width, bounds.height - _TOP_HEIGHT - _BOTTOM_HEIGHT)
        self.view.layout(board, style)
        self.view.camera.fit()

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
        lesson.tick(now)
        projection = Projection.of(view.camera.viewport, view.camera.point_of)
        cell = (view.pointed if self._exploring and lesson.marked is None else None) or lesson.watched
        picture = (lesson.world, lesson.stage, cell, view.pointed, projection, view.style)
        changed = [picture != self._drawn, self.gui.update()]
        if picture != self._drawn:
            self.lens = Lens(lesson.world, cell, projection, view.style, size=BODY + 2) if cell else None
            self._drawn = picture
        if lesson.running:
            avoid = [self.lens.rect] if self.lens else []
            changed.append(self.labels.update(lesson.world, projection, view.style, now, avoid=avoid))
        return any(changed)

    def draw(self, surface: pygame.Surface) -> None:
        """The board with its marks, then the words."""
        lesson, view, style = self.lesson, self.view, self.view.style
        view.draw(surface, BoardLook(replace(style.theme.palette, by_age=False), trails=False))
        surface.set_clip(view.camera.viewport)
        if lesson.stage is LessonStep.FORECAST and lesson.watched is None:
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

    def _draw_mark(self, surface: pygame.Surface, cell: tuple[int, int]) -> None:
        style, rect = self.view.style, self.view.camera.rect_of((*cell, 1, 1))
        paint.box(surface, style.theme.pointer, rect, rect.width // 4, alpha=60)
        paint.box(surface, style.theme.pointer, rect, rect.width // 4, style.px(3))
        style.icon(surface, "plus", rect.center, round(rect.width * 0.8 / style.scale), style.theme.pointer)

    def _build(self, layer: Layer) -> None:
        bounds, dim, commands = layer.gui.bounds, layer.gui.style.theme.dim, self.commands
        top = pygame.Rect(0, 0, bounds.width, _TOP_HEIGHT)
        bottom = pygame.Rect(0, bounds.height - _BOTTOM_HEIGHT, bounds.width, _BOTTOM_HEIGHT)
        Panel(layer).at(top)
        Panel(layer).at(bottom)
        width = min(_COLUMN_WIDTH, bounds.width - 48)
        left, right = bounds.centerx - width // 2, bounds.centerx + width // 2
        Label(layer, "Learn", size=18, bold=True).at(pygame.Rect(left, 12, 70, 32))
        Picture(layer, self._paint_progress, lambda: self.lesson.number).at(
            pygame.Rect(left + 76, 25, 240, 8)
        )
        Label(layer, self._heading, size=20, bold=True).at(
            pygame.Rect(left, bottom.top + 14, width - 200, 32)
        )
        Label(layer, self._generation, dim, align="right").at(
            pygame.Rect(right - 200, bottom.top + 14, 200, 32)
        )
        Label(
            layer,
            lambda: self.lesson.words,
            size=17,
            wrap=True,
        ).at(pygame.Rect(left, bottom.top + 52, width, 52))
        row = bottom.bottom - 62
        Label(layer, _HINT, dim, size=SMALL).at(pygame.Rect(left, row, width - 280, 42))
        _OnButton(layer, commands["on"], self._on_label).at(pygame.Rect(right - 160, row, 160, 42))
        Button(layer, commands["back"], size=15).at(pygame.Rect(right - 264, row, 96, 42))
        Button(layer, commands["skip"]).at(pygame.Rect(right - 140, 11, 140, 34))

    def _paint_progress(self, surface: pygame.Surface) -> None:
        style, pitch = self.gui.style, surface.width // len(EXPERIMENTS)
        for number in range(len(EXPERIMENTS)):
            colour = style.theme.accent if number <= self.lesson.number else style.theme.line
            bar = pygame.Rect(number * pitch, 0, pitch - style.px(6), surface.height)
            paint.box(surface, colour, bar, style.px(4))

    def _heading(self) -> str:
        return f"{self.lesson.number + 1} of {len(EXPERIMENTS)}: {self.lesson.experiment.title}"

    def _generation(self) -> str:
        return f"Generation {self.lesson.world.generation:,}"

    def _on_label(self) -> str:
        lesson = self.lesson
        if lesson.stage is LessonStep.TASK:
            return "Add it for me"
        if lesson.stage is LessonStep.FORECAST:
            return "Step" if lesson.watched else "Start"
        return "To my board" if lesson.finished else "Next"

    def _click(self, cell: tuple[int, int]) -> None:
        if cell == self.lesson.marked:
            self._go_on()

    def _go_on(self) -> None:
        if self.lesson.finished:
            self.app.pop()
        else:
            self.lesson.go_on(self._clock())
            self._turn_page()

    def _can_go_back(self) -> bool:
        return self.lesson.number > 0 or self.lesson.stage is not LessonStep.TASK

    def _back(self) -> None:
        self.lesson.begin(self.lesson.number - (self.lesson.stage is LessonStep.TASK))
        self._turn_page()

    def _turn_page(self) -> None:
        # The lens keeps to the watched cell until the pointer moves to another.
        self._exploring = False
        self.labels.clear()

    def _toggle_fullscreen(self) -> None:
        self.app.window.set_fullscreen(not self.app.window.fullscreen)


def _is_pointing(event: pygame.Event) -> bool:
    return event.type == pygame.MOUSEMOTION or event.button == pygame.BUTTON_LEFT
