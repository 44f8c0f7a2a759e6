"""The whole show as one object: director, painter, captions and flash limiter."""

import math
from concurrent.futures import Executor
from dataclasses import replace
from typing import NamedTuple

import pygame

from game.common.geometry import Area, Size
from game.common.language import ENGLISH, Language
from game.formats.palette import Palette, mix
from game.life.rules import LIFE
from game.life.universe import Universe
from game.play.camera import Camera
from game.play.show.director import Director
from game.play.show.playlist import Playlist
from game.play.show.scene_player import ScenePlayer
from game.play.spotting.tracker import ObjectTracker
from game.play.storage.themes import DEFAULT_THEME, Theme, themes
from game.ui.explain.labels import NameLabels
from game.ui.show.captions import SMALLEST_SCREEN, Caption
from game.ui.show.flash_limiter import FlashLimiter
from game.ui.show.painter import Painter
from game.ui.show.plane_painter import PlanePainter
from game.ui.system.pixels import canvas
from game.ui.toolkit.style import Style

_CAPTION_SECONDS = 2.0, 13.0
_NOTICE_SECONDS = 6.0
_MOST_LABELS = 4
_SEARCH_SECONDS = 2.5
# Labels keep their size on any screen with a shorter side than this, in pixels, and grow on a larger one.
_LABEL_SCREEN = 640
_GLIDER = (0, 1), (1, 2), (2, 2), (2, 1), (2, 0)


class _OccasionalTracker(ObjectTracker):
    """A tracker that searches seldom, and only Life: all the time would cost as much as painting does."""

    _searched_at = -math.inf

    def update(self, world: Universe, view: Area | None, now: float, pointed: tuple[int, int] | None) -> None:
        due = world.rule == LIFE and now - self._searched_at >= _SEARCH_SECONDS
        if due:
            self._searched_at = now
        super().update(world, view if due else None, now, pointed)


class _SceneDrawing:
    """The painter, labels and captions of one scene in play."""

    def __init__(self, player: ScenePlayer, palette: Palette, labels: NameLabels | None) -> None:
        self.player = player
        self.labels = labels
        self.painter = Painter(palette) if player.world.extent else PlanePainter(palette)
        side = player.conditions.seed[-1] % 2
        self.caption = Caption(player.title, player.scene.caption, *_CAPTION_SECONDS, (side, 1))
        self.notice: Caption | None = None
        # Where the words were in the last frame, for labels to keep clear of.
        self.written: list[pygame.Rect] = []


class ShownScene(NamedTuple):
    """The scene on screen, for whoever takes it over. The universe is a plane in a zoom."""

    universe: Universe
    camera: Camera[pygame.Rect]
    palette: Palette
    speed: float  # generations a second


class ShowView:
    """The show as a picture. Call `update` and then `draw` once a frame; slow work goes to the executor.

    Scenes have their own colours unless there is a theme, and objects are named if given a `search_worker`.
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
        search_worker: Executor | None = None,
        language: Language = ENGLISH,
        captions: bool = True,
    ) -> None:
        self.theme = theme or themes()[DEFAULT_THEME]
        # The share of the height, at the foot, that captions leave to a shell for its own words.
        self.footer = 0.0
        self.limiter = FlashLimiter()
        self.director = Director(
            playlist, seed=seed, executor=executor, title=language(title), reduced_motion=reduced_motion
        )
        self._captions = captions
        self._own_colours = theme is None
        self._search_worker, self._language = search_worker, language
        self._drawings: list[_SceneDrawing] = []
        self._scratch = canvas((0, 0))
        self._size: Size | None = None
        self._now = 0.0

    @property
    def shown(self) -> ShownScene | None:
        """The scene that most of the picture comes from, if one is playing."""
        director = self.director
        player = director.outgoing if director.outgoing and director.fade < 0.5 else director.current
        if player is None or self._size is None:
            return None
        camera = player.camera(pygame.Rect((0, 0), self._size))
        return ShownScene(player.world, camera, self._palette(player), player.speed)

    def update(self, now: float, size: Size | None = None) -> None:
        """Bring the show up to `now`, in seconds. The size defaults to that of the last surface drawn."""
        self._now = now
        self._size = size or self._size
        if self._size:
            self.director.update(now, self._size)
        known = {drawing.player: drawing for drawing in self._drawings}
        self._drawings = [
            known.get(player) or _SceneDrawing(player, self._palette(player), self._labels(player))
            for player in (self.director.outgoing, self.director.current)
            if player
        ]

    def draw(self, surface: pygame.Surface) -> None:
        """Fill the surface with the show, within the flash limit."""
        self.compose(surface)
        self.limiter.apply(surface, self._now)

    def compose(self, surface: pygame.Surface) -> None:
        """Like `draw`, for a shell that adds to the picture and then applies `limiter` itself."""
        self._size = surface.size
        current = self._drawings[-1] if self.director.current and self._drawings else None
        if current and self.director.fade >= 1:
            self._draw_scene(surface, current)
            return
        if self._drawings and self._drawings[0] is not current:
            self._draw_scene(surface, self._drawings[0])
        else:
            self._draw_placeholder(surface)
        if current:
            if self._scratch.size != surface.size:
                self._scratch = canvas(surface.size)
            self._draw_scene(self._scratch, current)
            self._scratch.set_alpha(round(255 * (1 - math.cos(math.pi * self.director.fade)) / 2))
            surface.blit(self._scratch)
            self._scratch.set_alpha(None)

    def _palette(self, player: ScenePlayer) -> Palette:
        palette, colours = self.theme.palette, player.scene.colours
        return palette.tinted(colours) if colours and self._own_colours else palette

    def _labels(self, player: ScenePlayer) -> NameLabels | None:
        """The labels of a scene. A zoom has none, as its objects shrink to nothing."""
        if self._search_worker is None or player.world.extent is None:
            return None
        labels = NameLabels(self._search_worker)
        labels.tracker = _OccasionalTracker(self._search_worker)
        labels.most = _MOST_LABELS
        labels.keeps_clear = True
        return labels

    def _draw_scene(self, surface: pygame.Surface, drawing: _SceneDrawing) -> None:
        player = drawing.player
        camera = player.camera(surface.get_rect())
        drawing.painter.paint(surface, player.world, camera, player.seconds, player.speed, player.trails)
        area = pygame.Rect(0, 0, surface.width, surface.height * (1 - self.footer))
        style = Style(self.theme, max(1.0, min(surface.size) / _LABEL_SCREEN), self._language)
        if drawing.labels and min(area.size) >= SMALLEST_SCREEN:
            drawing.labels.update(
                player.world,
                replace(camera, viewport=area),
                style,
                player.seconds,
                avoid=drawing.written,
            )
            drawing.labels.draw(surface)
        fed_at = player.fed_at
        if fed_at is not None and (drawing.notice is None or drawing.notice.end != fed_at + _NOTICE_SECONDS):
            # It starts half faded in, since it has to be there when the feed is.
            drawing.notice = Caption(
                "", self.director.playlist.feeding, fed_at - 0.5, fed_at + _NOTICE_SECONDS, (0.5, 0)
            )
        places = (
            caption.draw(surface, area, style, player.seconds, not self.director.reduced_motion)
            for caption in filter(None, (drawing.caption, drawing.notice) if self._captions else ())
        )
        drawing.written = list(filter(None, places))

    def _draw_placeholder(self, surface: pygame.Surface) -> None:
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
