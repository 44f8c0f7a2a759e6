"""Help > Learn: the lesson, on a board of its own."""

import math
from collections.abc import Callable, Hashable
from dataclasses import replace

import pygame

from game.common.geometry import Pixel
from game.common.language import joined, tr
from game.play.lesson.course import EXPERIMENTS, Lesson, LessonStep
from game.play.storage.profile import Profile
from game.ui.board.fixed_view import FixedView
from game.ui.board.renderer import BoardLook
from game.ui.explain.labels import NameLabels
from game.ui.explain.lens import Lens
from game.ui.explain.tint import Tint
from game.ui.lesson.picking import PickTool
from game.ui.shell import Shell, ShellStack
from game.ui.system import keys
from game.ui.toolkit import paint
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.commands import Command, CommandTable
from game.ui.toolkit.control import Label, Panel, Picture
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import Column, LayoutItem, Region, Row, Stack, spring
from game.ui.toolkit.style import BODY, SMALL, Style, fitting_scale

_TOP_HEIGHT, _COLUMN_WIDTH = 56, 820
# The window is scaled to hold this many points, so the text grows with it.
_LAYOUT = (900, 620)
_ON_LABELS = _CHECK, _STEP, _START, _NEXT, _LEAVE = (
    tr("Check"),
    tr("Step"),
    tr("Start"),
    tr("Next"),
    tr("To the quests"),
)
_HINT = tr("Arrows and Enter pick a cell · Space goes on · Esc leaves")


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
    """The lesson's shell. One button, or Space, does whatever comes next.

    It opens at the page where it was left. At its end it closes, and calls `to_quests`.
    """

    def __init__(
        self, app: ShellStack, profile: Profile, to_quests: Callable[[], object] = lambda: None
    ) -> None:
        super().__init__(app)
        self._profile, self._clock, self._to_quests = profile, app.services.clock, to_quests
        self.lesson = Lesson(self._clock)
        self.lesson.begin(min(profile.lesson_page or 1, len(EXPERIMENTS)) - 1)
        self.view = FixedView(lambda: self.lesson.world, PickTool(lambda: self.lesson.quiz))
        self.labels = NameLabels(app.services.executor("lesson"), size=BODY)
        self.lens: Lens | None = None
        self._tint = Tint()
        self._exploring = False
        self._drawn: object = None
        self.commands = CommandTable(
            [
                Command("on", tr("Go on"), tr("Do the next thing"), self._go_on, ("Space", "N", "Enter")),
                Command(
                    "reveal", tr("Show me"), tr("Show the answer"), self._reveal, ("H",), self._can_reveal
                ),
                Command("back", tr("Back"), tr("Go back"), self._back, ("Backspace",), self._can_go_back),
                Command("skip", tr("Skip the lesson"), tr("Leave the lesson"), app.pop, ("Esc",)),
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
        size, language = self.app.window.size, self.app.services.language
        style = Style(self._profile.current_theme(), fitting_scale(math.inf, size, _LAYOUT), language)
        self.gui.layout(size, style)
        self.view.layout(self._board.area, style)
        self.view.navigator.fit()

    def click_target(self, position: Pixel) -> Hashable:
        """None, since a double click must neither put a cell back nor skip an answer."""
        return None

    def handle(self, event: pygame.Event) -> None:
        """The controls, then the keys, then the board. Enter picks a cell while there is a question."""
        is_key = event.type == pygame.KEYDOWN
        if is_key and event.key == pygame.K_ESCAPE:
            self.commands.press(event)
        elif self.gui.handle(event):
            self.view.lose_pointer()
        elif is_key and not self._is_for_the_board(event):
            self.commands.press(event)
        else:
            before = self.view.pointed
            self.view.handle(event)
            self._exploring |= self.view.pointed != before

    def _is_for_the_board(self, event: pygame.Event) -> bool:
        return event.key in keys.ARROWS or (event.key in keys.ENTER and not self.lesson.quiz.solved)

    def update(self) -> bool:
        """Run the board, and explain the cell that is watched or pointed at."""
        lesson, view, now = self.lesson, self.view, self._clock()
        lesson.session.tick()
        cell = (view.pointed if self._exploring and lesson.quiz.solved else None) or lesson.watched
        picture = (
            lesson.world,
            lesson.step,
            view.tool.render_key(),
            cell,
            view.pointed,
            view.camera.state,
            view.style,
        )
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
        if lesson.step is LessonStep.ANSWER and lesson.runs_on:
            self._tint.draw(surface, lesson.world, view.camera, style.theme, fed=False)
        self.labels.draw(surface)
        if self.lens is not None:
            self.lens.draw(surface)
        surface.set_clip(None)
        self.gui.draw(surface)

    def close(self) -> None:
        """Stop the labels' work."""
        self.labels.clear()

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
        texts = [text for each in EXPERIMENTS for text in (each.question.words, each.conclusion)]
        bottom = Column(
            14,
            Row(
                Label(layer, self._heading, size=20, bold=True).stretched(),
                Label(layer, self._generation, dim, align="right").sized(200, 32),
            ),
            6,
            Label(layer, self._words, size=18, wrap=True, longest=texts).sized(0, 78),
            10,
            Row(
                Label(layer, _HINT, dim, size=SMALL, wrap=True).stretched(),
                Button(layer, commands["back"], size=15).sized(96),
                Button(layer, commands["reveal"], size=15).sized(110),
                _GoOnButton(layer, commands["on"], self._on_label).sized(160, 42),
                gap=8,
            ),
            14,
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

    def _words(self) -> str:
        lesson = self.lesson
        right = lesson.step is LessonStep.ANSWER and not lesson.quiz.revealed
        return joined(" ", (tr("Right!"), lesson.words)) if right else lesson.words

    def _on_label(self) -> str:
        lesson = self.lesson
        if lesson.step is LessonStep.QUESTION:
            return _CHECK
        if lesson.step is LessonStep.ANSWER:
            return _START if lesson.runs_on else _STEP
        return _LEAVE if lesson.finished else _NEXT

    def _go_on(self) -> None:
        if self.lesson.finished:
            self.app.pop()
            self._to_quests()
        else:
            self.lesson.go_on()
            self._turn_page()

    def _can_reveal(self) -> bool:
        return self.lesson.quiz.has_erred and not self.lesson.quiz.solved

    def _reveal(self) -> None:
        self.lesson.quiz.reveal()
        self._turn_page()

    def _can_go_back(self) -> bool:
        return self.lesson.number > 0 or self.lesson.quiz.solved

    def _back(self) -> None:
        self.lesson.begin(self.lesson.number - (not self.lesson.quiz.solved))
        self._turn_page()

    def _turn_page(self) -> None:
        # The lens keeps to the watched cell until the pointer moves to another.
        self._exploring = False
        self.labels.clear()
        self._profile.lesson_page = None if self.lesson.finished else self.lesson.number + 1

    def _toggle_fullscreen(self) -> None:
        self.app.window.set_fullscreen(not self.app.window.fullscreen)
