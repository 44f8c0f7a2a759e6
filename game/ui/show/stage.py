"""The whole show as one object: director, painter, captions and flash limiter."""

import math
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import replace
from datetime import datetime

import pygame

from game.formats.palette import Palette, mix
from game.life.world import World
from game.play.show.camera import Camera, Size
from game.play.show.director import Director
from game.play.show.performance import Performance
from game.play.show.playlist import Playlist
from game.play.themes import DEFAULT_THEME, Theme, themes
from game.ui.show.captions import Caption
from game.ui.show.flash import FlashLimiter
from game.ui.show.painter import Painter, load_painter
from game.ui.show.pixels import canvas

Overlay = Callable[[pygame.Surface, World, Camera, float], None]
"""Draws over a scene's board, given the surface, the World, the camera and the time."""

_CAPTION_SECONDS = 2.0, 13.0
_NOTICE_SECONDS = 6.0
_GLIDER = (0, 1), (1, 2), (2, 2), (2, 1), (2, 0)


class _Act:
    """What is kept for drawing one performance."""

    def __init__(self, performance: Performance, palette: Palette) -> None:
        self.performance = performance
        self.painter = Painter(palette)
        side = performance.occasion.seed[-1] % 2
        self.caption = Caption(performance.title, performance.scene.caption, *_CAPTION_SECONDS, (side, 1))
        self.notice: Caption | None = None


class Stage:
    """Call `update` and then `draw` once a frame. Slow work goes to the executor.

    Without a theme, scenes wear their own colours; with one, they all wear the theme's.
    """

    def __init__(
        self,
        playlist: Playlist,
        *,
        seed: int,
        executor: Executor,
        theme: Theme | None = None,
        title: str = "Gliderbox",
        reduced_motion: bool = False,
        wall_time: Callable[[], datetime] = datetime.now,
        overlay: Overlay | None = None,
    ) -> None:
        self.theme = theme or themes()[DEFAULT_THEME]
        self.overlay = overlay
        # The share of the height, at the foot, that captions leave to a shell for its own words.
        self.footer = 0.0
        self.limiter = FlashLimiter(executor)
        self.director = Director(
            playlist,
            seed=seed,
            executor=executor,
            wall_time=wall_time,
            title=title,
            reduced_motion=reduced_motion,
        )
        self._own_colours = theme is None
        self._loading = executor.submit(load_painter)
        self._acts: list[_Act] = []
        self._scratch = canvas((0, 0))
        self._size: Size | None = None
        self._now = 0.0

    @property
    def ready(self) -> bool:
        """Whether the painter's kernels have loaded, so that any Painter can be used without a wait."""
        return self._loading.done()

    def update(self, now: float, size: Size | None = None) -> None:
        """Bring the show up to `now`, in seconds. The size defaults to that of the last surface drawn."""
        self._now = now
        self._size = size or self._size
        if self._size and self.ready:
            self.director.update(now, self._size)
        known = {act.performance: act for act in self._acts}
        self._acts = [
            known.get(performance) or _Act(performance, self._palette(performance))
            for performance in (self.director.outgoing, self.director.current)
            if performance
        ]

    def draw(self, surface: pygame.Surface) -> None:
        """Fill the surface with the show, within the flash limit."""
        self.compose(surface)
        self.limiter.apply(surface, self._now)

    def compose(self, surface: pygame.Surface) -> None:
        """Like `draw`, for a shell that adds to the picture and then applies `limiter` itself."""
        self._size = surface.size
        current = self._acts[-1] if self.director.current and self._acts else None
        if current and self.director.fade >= 1:
            self._draw_act(surface, current)
            return
        if self._acts and self._acts[0] is not current:
            self._draw_act(surface, self._acts[0])
        else:
            self._draw_interval(surface)
        if current:
            if self._scratch.size != surface.size:
                self._scratch = canvas(surface.size)
            self._draw_act(self._scratch, current)
            self._scratch.set_alpha(round(255 * (1 - math.cos(math.pi * self.director.fade)) / 2))
            surface.blit(self._scratch)
            self._scratch.set_alpha(None)

    def _palette(self, performance: Performance) -> Palette:
        palette, colours = self.theme.palette, performance.scene.colours
        if not (colours and self._own_colours):
            return palette
        new, young, old = colours
        return replace(palette, new=new, young=young, old=old, trail=mix(palette.dead, old, 0.36))

    def _draw_act(self, surface: pygame.Surface, act: _Act) -> None:
        performance = act.performance
        camera = performance.camera(surface.size)
        act.painter.paint(surface, performance.world, camera, performance.seconds, performance.scene.speed)
        if self.overlay and performance is self.director.current:
            self.overlay(surface, performance.world, camera, self._now)
        fed_at = performance.fed_at
        if fed_at is not None and (act.notice is None or act.notice.end != fed_at + _NOTICE_SECONDS):
            # It starts half faded in, since it has to be there when the feed is.
            act.notice = Caption(
                "", self.director.playlist.feeding, fed_at - 0.5, fed_at + _NOTICE_SECONDS, (0.5, 0)
            )
        area = pygame.Rect(0, 0, surface.width, surface.height * (1 - self.footer))
        for caption in filter(None, (act.caption, act.notice)):
            caption.draw(surface, area, self.theme, performance.seconds, not self.director.reduced_motion)

    def _draw_interval(self, surface: pygame.Surface) -> None:
        """A slowly breathing glider, for while the kernels compile or no scene will play."""
        palette = self.theme.palette
        surface.fill(palette.tank)
        side = max(3, min(surface.size) // 30)
        wander = 0 if self.director.reduced_motion else 4 * side
        left = surface.width / 2 - 1.5 * side + wander * math.sin(self._now / 17)
        top = surface.height / 2 - 1.5 * side + wander * math.sin(self._now / 23)
        for turn, (row, column) in enumerate(_GLIDER):
            colour = mix(palette.tank, palette.young, 0.3 + 0.3 * math.sin(1.5 * self._now - 0.6 * turn))
            button = left + column * side, top + row * side, 0.9 * side, 0.9 * side
            pygame.draw.rect(surface, colour, button, border_radius=side // 4)
