"""The gallery of rules, each with a moving thumbnail and a sentence."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from game.common.language import tr
from game.life.world import World
from game.play.camera import Camera
from game.play.jobs import Job
from game.play.rule_samples import RULE_SAMPLES, RuleSample
from game.play.sandbox import Document
from game.ui.board.navigator import Navigator
from game.ui.board.renderer import BoardLook, Renderer
from game.ui.desktop.context import DesktopContext
from game.ui.explain.portrait import frame_number
from game.ui.toolkit import paint
from game.ui.toolkit.buttons import action
from game.ui.toolkit.commands import Command
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.layout import LayoutItem
from game.ui.toolkit.long_list import ListPlace, LongList
from game.ui.toolkit.style import SMALL

_THUMBNAIL, _ROW_HEIGHT, _LINE = (120, 88), 104, 17
_TWO_COLUMNS_FROM = 1000  # points of window


class RuleGallery(Dialog):
    """The dialog that offers rules from every family. `use` changes the rule and keeps the board."""

    title = tr("Rule gallery")
    width, height = 900, 5 * _ROW_HEIGHT + 8

    def __init__(self, context: DesktopContext, use: Callable[[str], object]) -> None:
        super().__init__(context.gui)
        self._context, self._use = context, use
        spellings = [sample.spelling for sample in RULE_SAMPLES]
        chosen = spellings.index(context.world.rule) if context.world.rule in spellings else 0
        self._place = ListPlace(chosen=chosen)
        self._films: dict[str, Job[list[World]]] = {}
        self._executor, self._renderer = context.services.executor("rule gallery"), Renderer()

    def build(self) -> None:
        """Make the controls, with the chosen rule in view."""
        super().build()
        self._list.choose(self._place.chosen or 0)

    def body(self) -> LayoutItem:
        """The list of rules."""
        self.first_focus = self._list = LongList(
            self,
            lambda: RULE_SAMPLES,
            self._paint_sample,
            self._place,
            row_height=_ROW_HEIGHT,
            columns=2 if self.gui.bounds.width >= _TWO_COLUMNS_FROM else 1,
            chose=lambda _sample: None,
            opened=lambda _sample: self._default.activate(),
            version=self._frame,
            label=tr("Rules"),
        )
        return self._list

    def buttons(self) -> Sequence[Command]:
        """The rule alone, or with its start."""
        return [
            action(tr("Close"), self.escape),
            self.closing(tr("&Use on my board"), lambda: self._use(self._chosen().rule)),
            self.closing(tr("&Show me"), lambda: start_sample(self._context, self._chosen())),
        ]

    def close(self) -> None:
        """Stop making thumbnails, and leave the screen."""
        for job in self._films.values():
            job.cancel()
        super().close()

    def _chosen(self) -> RuleSample:
        return RULE_SAMPLES[self._place.chosen or 0]

    def _frame(self) -> int:
        return frame_number(self.gui.clock(), self._context.profile.reduced_motion)

    def _paint_sample(self, surface: pygame.Surface, rect: pygame.Rect, sample: RuleSample) -> None:
        style, px = self.gui.style, self.gui.style.px
        frame = pygame.Rect(rect.left + px(8), rect.top + px(8), *map(px, _THUMBNAIL))
        surface.blit(self._thumbnail(sample, frame.size), frame)
        paint.box(surface, style.theme.line, frame.inflate(px(2), px(2)), px(3), px(1))
        line = pygame.Rect(frame.right + px(12), frame.top, rect.right - frame.right - px(20), px(_LINE + 2))
        style.write(surface, sample.name, line, bold=True)
        line.top += px(_LINE + 1)
        style.write(surface, sample.family, line, style.theme.accent, size=SMALL)
        for words in style.lines(sample.sentence, int(line.width / style.scale), SMALL):
            line.top += px(_LINE)
            style.write(surface, words, line, style.theme.dim, size=SMALL)

    def _thumbnail(self, sample: RuleSample, size: tuple[int, int]) -> pygame.Surface:
        palette, picture = self._context.profile.current_theme().palette, pygame.Surface(size)
        picture.fill(palette.tank)
        if sample.spelling not in self._films:
            self._films[sample.spelling] = Job(self._executor, sample.preview)
        job = self._films[sample.spelling]
        frames = job.result() if job.done else [sample.first_frame]
        world = frames[self._frame() % len(frames)]
        camera = Camera(picture.get_rect(), world.extent, hexagonal=world.rule.cell_shape == "hexagon")
        Navigator(camera).fit(size=max(2, size[0] // world.width))
        self._renderer.draw(picture, world, camera, BoardLook(palette, grid=False, trails=False))
        return picture


def start_sample(context: DesktopContext, sample: RuleSample) -> None:
    """Run a rule from the start and at the speed that show it well. The old board can be had back."""
    world = sample.start(context.services.chance.getrandbits(32))
    context.replace_board(world, tr("New game: {name}", name=sample.name), Document(sample.name))
    context.after_moves(partial(_run, context, sample))


def _run(context: DesktopContext, sample: RuleSample) -> None:
    context.view.follow_shape()
    context.view.navigator.fit()
    context.profile.cycle_ms = 1000 / sample.speed
    context.session.start()
    context.show_notice(sample.sentence)
