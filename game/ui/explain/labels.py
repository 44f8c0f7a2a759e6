"""Names on the board, for any shell.

Once a frame, with the desktop's camera or the show's:

    projection = Projection.of(viewport, camera.point_of)
    projection = Projection.of(viewport, partial(camera.pixel_of, size=size), tiled=True)
    changed = labels.update(world, projection, style, now, pointed=cell_or_none, avoid=[caption_rect])
    labels.draw(surface)

On a tiled board, give cells as they are shown, not wrapped.
Edits need no notice, since each label keeps checking that its object is still there. Call `clear` at
a cut to another scene. `pointed_name` says which object is at the pointed cell.
"""

import weakref
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import replace

import pygame

from game.life.world import World
from game.play.spotting.sighting import Sighting
from game.play.spotting.tracker import ObjectTracker
from game.ui.explain.label_placement import ROOM_TO_STAY, Backdrop, PlacedLabel, draw_tag
from game.ui.explain.label_text import LabelGroup, by_worth, label_of
from game.ui.explain.projection import Projection
from game.ui.toolkit.style import SMALL, Style

MOST_LABELS = 7
_POINTS_A_LABEL = 280 * 280
_TRIED_SPECIES, _SAMPLED_MEMBERS, _TRIED_MEMBERS = 20, 40, 4
# In seconds. A label waits unseen at first, since much that emerges is gone a moment later.
_PROBATION, _FADE, _LEAST_STAY, _ABSENCE, _CHOOSING_INTERVAL = 0.4, 0.3, 5.0, 2.0, 0.2
# An eater is out of shape for a few generations at each meal, and keeps its label.
_GLITCH_SECONDS, _MEAL_SECONDS, _MEAL_GENERATIONS = 0.12, 1.0, 12
# Looking for each label's object at every frame would take a quarter of the frame.
_TRUSTED_SECONDS = 0.04
_FASTEST_POINTS_A_SECOND, _POINTER_REACH_POINTS = 300, 5
_FORESIGHT_GENERATIONS = 120
_BETTER_BY = 2.0
_MOST_COVERED = 0.12


class NameLabels:
    """Labels one object of each kind in view."""

    def __init__(self, executor: Executor, size: int = SMALL) -> None:
        self.lookout = ObjectTracker(executor)
        self.size = size
        # With 0, the labels fade away and only pointing names an object.
        self.most = MOST_LABELS
        # Whether pointing gives an object a label. `pointed_name` tells its name either way.
        self.names_pointed = True
        self.pointed_name = ""
        # The label of the object that is pointed at, which shows at once.
        self.pointed: PlacedLabel | None = None
        self._tags: list[PlacedLabel] = []
        self._ranked: tuple[object, list[LabelGroup]] = (None, [])
        self._absent_until: dict[str, float] = {}
        self._updated = self._chosen = self._stirred = float("-inf")
        self._generation, self._generations_a_second = 0, 0.0
        self._scene: object = None
        self._world: Callable[[], World | None] = lambda: None
        self._picture: object = ()

    def update(
        self,
        world: World,
        projection: Projection,
        style: Style,
        now: float,
        pointed: tuple[int, int] | None = None,
        avoid: Sequence[pygame.Rect] = (),
    ) -> bool:
        """Move on to `now`, keeping clear of the pixels in `avoid`. Says whether the picture has changed."""
        backdrop, self._style = Backdrop(world, projection, style, self.size, now), style
        seconds, self._updated = min(now - self._updated, _FADE / 3), now
        self.lookout.update(world, projection.area_of(projection.viewport, world), now, pointed)
        options = (self.most, self.names_pointed, self.size)
        scene = (projection, style, pointed, list(avoid), self.lookout.surveys, options)
        if scene != self._scene or self._world() is not world:
            self._scene, self._world, self._stirred = scene, weakref.ref(world), now
        elif not any(tag.leaving or tag.opacity < 1 for tag in self._tags):
            at_rest = now - self._stirred > _LEAST_STAY + _ABSENCE
            if at_rest or now - self._chosen < _CHOOSING_INTERVAL:
                return False  # No label has cause to move.
        self._point(backdrop, pointed)
        taken = [*avoid, *([self.pointed.rect] if self.pointed else [])]
        self._follow(backdrop, taken, seconds)
        if now - self._chosen >= _CHOOSING_INTERVAL:
            self._generations_a_second = abs(world.generation - self._generation) / (now - self._chosen)
            self._chosen, self._generation = now, world.generation
            self._choose(backdrop, taken)
        picture = [(tag.words, tuple(tag.rect), tag.opacity, tag is self.pointed) for tag in self.showing]
        drawn, self._picture = self._picture, (style, picture) if picture else ()
        return drawn != self._picture

    @property
    def showing(self) -> list[PlacedLabel]:
        """The labels that can be seen."""
        tags = [tag for tag in self._tags if tag.opacity and not self._is_pointed(tag)]
        return [*tags, self.pointed] if self.pointed else tags

    def draw(self, surface: pygame.Surface) -> None:
        """Draw the labels as of the latest update."""
        for tag in self.showing:
            draw_tag(surface, tag, self._style, self.size, tag is self.pointed)

    def clear(self) -> None:
        """Drop every label at once, and any work under way."""
        self.lookout.forget()
        self._tags, self.pointed, self._absent_until, self._scene = [], None, {}, None

    def _can_follow(self, backdrop: Backdrop, sighting: Sighting) -> bool:
        """Whether it is in view, and slow enough for a label on it to be read."""
        speed = sighting.speed * self._generations_a_second * backdrop.projection.size
        return speed <= backdrop.style.px(_FASTEST_POINTS_A_SECOND) and backdrop.shows(sighting)

    def _is_pointed(self, tag: PlacedLabel) -> bool:
        return self.pointed is not None and tag.sighting is self.pointed.sighting

    def _point(self, backdrop: Backdrop, cell: tuple[int, int] | None) -> None:
        reach = backdrop.style.px(_POINTER_REACH_POINTS) / backdrop.projection.size
        sighting = self.lookout.object_at(backdrop.world, cell, reach) if cell else None
        last, self.pointed = self.pointed, None
        self.pointed_name = label_of(sighting) if sighting else ""
        if sighting is None or not self.names_pointed:
            return
        body, words = backdrop.body(sighting), backdrop.style.language(self.pointed_name)
        # A label that it has already stays on its side.
        own = (
            tag
            for tag in filter(None, [*self._tags, last])
            if tag.words == words and backdrop.body(tag.sighting).inflate(2, 2).contains(body)
        )
        if tag := next(own, None) or backdrop.tag(sighting, words, ()):
            self.pointed = replace(tag, rect=backdrop.place(tag.sighting, words, tag.side), opacity=1)

    def _follow(self, backdrop: Backdrop, taken: list[pygame.Rect], seconds: float) -> None:
        """Move and fade the labels. Of two that meet, the lesser gives way; none turns back once leaving."""
        room, kept = 2 * backdrop.style.px(ROOM_TO_STAY), list[PlacedLabel]()
        for tag in sorted(self._tags, key=lambda tag: (tag.leaving, not tag.opacity, -tag.worth)):
            if in_view := self._can_follow(backdrop, tag.sighting):
                tag.rect = backdrop.place(tag.sighting, tag.words, tag.side)
            others = [] if self._is_pointed(tag) else [*taken, *(other.rect for other in kept)]
            crowded = tag.rect.inflate(room, room).collidelist(others) >= 0 or len(kept) >= self.most
            tag.leaving = tag.leaving or crowded or not in_view or not _is_there(tag, backdrop)
            if tag.leaving and tag.opacity:
                self._absent_until[tag.words] = backdrop.now + _ABSENCE
            if tag.leaving or backdrop.now - tag.born > _PROBATION:
                tag.opacity = min(max(tag.opacity + (-seconds if tag.leaving else seconds) / _FADE, 0), 1)
            if tag.rect.collidelist(others) < 0 and (tag.opacity or not tag.leaving):
                kept.append(tag)
        self._tags = kept

    def _species(self) -> list[LabelGroup]:
        survey, language = source = self.lookout.survey, self._style.language
        if self._ranked[0] != source:
            self._ranked = (source, by_worth(survey.objects if survey else [], language))
        return self._ranked[1]

    def _choose(self, backdrop: Backdrop, taken: list[pygame.Rect]) -> None:
        """Add the best label that is missing, or make room for it. One at a time is calmest."""
        now, view = backdrop.now, backdrop.projection.viewport
        scale = backdrop.style.scale * self.size / SMALL
        room = max(2, round(view.width * view.height / scale**2 / _POINTS_A_LABEL))
        full = len(self._tags) >= min(self.most, room)
        old = (tag for tag in self._tags if now - tag.born > _LEAST_STAY)
        least = min(old, key=lambda tag: tag.worth, default=None) if full else None
        if full and (least is None or any(tag.leaving for tag in self._tags)):
            return
        self._absent_until = {words: end for words, end in self._absent_until.items() if end > now}
        spoken = {tag.words for tag in (*self._tags, *self.showing)} | self._absent_until.keys()
        taken = [*taken, *(tag.rect for tag in self._tags)]
        for species in self._species()[:_TRIED_SPECIES]:
            if least is not None and species.worth < least.worth + _BETTER_BY:
                return
            if species.label not in spoken and (tag := self._best_of(backdrop, species, taken)):
                if least is None:
                    self._tags.append(tag)
                else:
                    least.leaving = True
                return

    def _best_of(
        self, backdrop: Backdrop, species: LabelGroup, taken: list[pygame.Rect]
    ) -> PlacedLabel | None:
        """A label for a member near the middle of the view; of ships, for one that will be long in it."""
        projection, soon = backdrop.projection, backdrop.world.generation + _FORESIGHT_GENERATIONS
        middle = pygame.Vector2(projection.viewport.center)
        sample = species.members[:: 1 + len(species.members) // _SAMPLED_MEMBERS]
        members = [each for each in sample if self._can_follow(backdrop, each)]
        members.sort(key=lambda each: middle.distance_to(projection.rect_of(each.box_at(soon)).center))
        for sighting in members[:_TRIED_MEMBERS]:
            tag = backdrop.tag(sighting, species.label, taken) if sighting.is_in(backdrop.world) else None
            if tag and backdrop.covered(tag.rect) <= _MOST_COVERED:
                tag.worth = species.worth
                return tag
        return None


def _is_there(tag: PlacedLabel, backdrop: Backdrop) -> bool:
    """Whether a label's object is in place, or was a moment ago and may be again."""
    world = backdrop.world
    if 0 <= backdrop.now - tag.seen < _TRUSTED_SECONDS:
        return True
    if tag.sighting.is_in(world):
        tag.seen, tag.generation = backdrop.now, world.generation
        return True
    gone, generations = backdrop.now - tag.seen, world.generation - tag.generation
    eating = not tag.sighting.speed and 0 < generations <= _MEAL_GENERATIONS and gone < _MEAL_SECONDS
    return tag.opacity > 0 and (eating or (generations > 0 and gone < _GLITCH_SECONDS))
