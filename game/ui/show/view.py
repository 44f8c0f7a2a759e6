"""The whole show as one object: director, painter, captions and flash limiter."""

import math
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from dataclasses import replace
from datetime import datetime
from functools import partial

import pygame

from game.formats.palette import Palette, mix
from game.life.rules import LIFE
from game.life.world import World
from game.play.show.camera import Size
from game.play.show.director import Director
from game.play.show.playlist import Playlist
from game.play.show.scene_player import ScenePlayer
from game.play.spotting.survey import Area
from game.play.spotting.tracker import ObjectTracker
from game.play.storage.themes import DEFAULT_THEME, Theme, themes
from game.ui.explain.labels import NameLabels
from game.ui.explain.projection import Projection
from game.ui.show.captions import SMALLEST_SCREEN, Caption
from game.ui.show.flash import FlashLimiter
from game.ui.show.painter import Painter
from game.ui.system.pixels import canvas
from game.ui.toolkit.style import Style

_CAPTION_SECONDS = 2.0, 13.0
_NOTICE_SECONDS = 6.0
_MOST_LABELS = 4
_GLANCE_SECONDS = 2.5
# Labels keep their size on any screen with a shorter side than this, in pixels, and grow on a larger one.
_LABEL_SCREEN = 640
_GLIDER = (0, 1), (1, 2), (2, 2), (2, 1), (2, 0)


class _Glances(ObjectTracker):
    """Looks seldom, and only at Life: searching all the time would cost as much as painting does."""

    _glanced_at = -math.inf

    def update(self, world: World, view: Area | None, now: float, pointed: tuple[int, int] | None) -> None:
        due = world.rule == LIFE and now - self._glanced_at >= _GLANCE_SECONDS
        if due:
            self._glanced_at = now
        super().update(world, view if due else None, now, pointed)


class _Act:
    """What is kept for drawing one performance."""

    def __init__(self, performance: ScenePlayer, palette: Palette, labels: NameLabels | None) -> None:
        self.performance = performance
        self.labels = labels
        self.painter = Painter(palette)
        side = performance.occasion.seed[-1] % 2
        self.caption = Caption(performance.title, performance.scene.caption, *_CAPTION_SECONDS, (side, 1))
        self.notice: Caption | None = None
        # Where the words were in the last frame, for labels to keep clear of.
        self.written: list[pygame.Rect] = []


class ShowView:
    """Call `update` and then `draw` once a frame. Slow work goes to the executor.

    Without a theme, scenes wear their own colours; with one, they all wear the theme's. Objects get their
    names if there is a `spotter` to look for them on; `names` translates them.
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
        spotter: Executor | None = None,
        names: Mapping[str, str] | None = None,
    ) -> None:
        self.theme = theme or themes()[DEFAULT_THEME]
        # The share of the height, at the foot, that captions leave to a shell for its own words.
        self.footer = 0.0
        self.limiter = FlashLimiter()
        self.director = Director(
            playlist,
            seed=seed,
            executor=executor,
            wall_time=wall_time,
            title=title,
            reduced_motion=reduced_motion,
        )
        self._own_colours = theme is None
        self._spotter, self._names = spotter, names
        self._acts: list[_Act] = []
        self._scratch = canvas((0, 0))
        self._size: Size | None = None
        self._now = 0.0

    def update(self, now: float, size: Size | None = None) -> None:
        """Bring the show up to `now`, in seconds. The size defaults to that of the last surface drawn."""
        self._now = now
        self._size = size or self._size
        if self._size:
            self.director.update(now, self._size)
        known = {act.performance: act for act in self._acts}
        self._acts = [
            known.get(performance) or _Act(performance, self._palette(performance), self._labels())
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

    def _palette(self, performance: ScenePlayer) -> Palette:
        palette, colours = self.theme.palette, performance.scene.colours
        if not (colours and self._own_colours):
            return palette
        new, young, old = colours
        return replace(palette, new=new, young=young, old=old, trail=mix(palette.dead, old, 0.36))

    def _labels(self) -> NameLabels | None:
        if self._spotter is None:
            return None
        labels = NameLabels(self._spotter, self._names)
        labels.lookout = _Glances(self._spotter)
        labels.most = _MOST_LABELS
        return labels

    def _draw_act(self, surface: pygame.Surface, act: _Act) -> None:
        performance = act.performance
        camera = performance.camera(surface.size)
        act.painter.paint(surface, performance.world, camera, performance.seconds, performance.scene.speed)
        area = pygame.Rect(0, 0, surface.width, surface.height * (1 - self.footer))
        if act.labels and min(area.size) >= SMALLEST_SCREEN:
            projection = Projection.of(area, partial(camera.pixel_of, size=surface.size), tiled=True)
            style = Style(self.theme, max(1.0, min(surface.size) / _LABEL_SCREEN))
            act.labels.update(performance.world, projection, style, performance.seconds, avoid=act.written)
            act.labels.draw(surface)
        fed_at = performance.fed_at
        if fed_at is not None and (act.notice is None or act.notice.end != fed_at + _NOTICE_SECONDS):
            # It starts half faded in, since it has to be there when the feed is.
            act.notice = Caption(
                "", self.director.playlist.feeding, fed_at - 0.5, fed_at + _NOTICE_SECONDS, (0.5, 0)
            )
        places = (
            caption.draw(surface, area, self.theme, performance.seconds, not self.director.reduced_motion)
            for caption in filter(None, (act.caption, act.notice))
        )
        act.written = list(filter(None, places))

    def _draw_interval(self, surface: pygame.Surface) -> None:
        """A slowly breathing glider, for while the first scene is set up or no scene will play."""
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
