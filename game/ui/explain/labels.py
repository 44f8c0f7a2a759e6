"""Names on the board, for any shell.

Once a frame:

    changed = labels.update(world, camera, style, now, pointed=cell_or_none, avoid=[caption_rect])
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

from game.common.geometry import Area, Cell
from game.life.objects.islands import live_cell_in
from game.life.universe import Universe
from game.play.camera import Camera
from game.play.spotting.sighting import Sighting
from game.play.spotting.tracker import ObjectTracker
from game.ui.explain.label_placement import ROOM_TO_STAY, LabelCanvas, PlacedLabel, draw_label
from game.ui.explain.label_text import LabelGroup, by_worth, label_of
from game.ui.toolkit.style import SMALL, Style

MOST_LABELS = 7
_POINTS_A_LABEL = 280 * 280
_TRIED_GROUPS, _SAMPLED_MEMBERS, _TRIED_MEMBERS = 20, 40, 4
# Once so many objects have been looked at in vain, the other groups wait for the next choice.
_MEMBERS_A_FRAME = 40
# In seconds. A label waits unseen at first, since much that emerges is gone a moment later.
_DELAY, _FADE, _LEAST_STAY, _ABSENCE, _CHOOSING_INTERVAL = 0.4, 0.3, 5.0, 2.0, 0.2
# An eater is out of shape for a few generations at each meal, and keeps its label.
_GLITCH_SECONDS, _MEAL_SECONDS, _MEAL_GENERATIONS = 0.12, 1.0, 12
# Looking for each label's object at every frame would take a quarter of the frame.
_TRUSTED_SECONDS = 0.04
_FASTEST_POINTS_A_SECOND, _POINTER_REACH_POINTS = 300, 5
# With more cells of the plane than this across a pixel, the pointer stands for any live cell near it.
_MOST_CELLS_AIMED_AT = 4
_MOST_GENERATIONS = 1 << 60  # a float holds any speed that is worked out from this
_FORESIGHT_GENERATIONS = 120
_BETTER_BY = 2.0
# After zooming out further than this, a label may be on a speck in a crowd, so it is chosen afresh.
_MOST_SHRINKING = 8
_SPECK_PIXELS = 3
_MOST_COVERED, _MOST_COVERED_IF_CLEAR = 0.12, 0.02


class NameLabels:
    """The labels that name one object of each kind in view."""

    def __init__(self, executor: Executor, size: int = SMALL) -> None:
        self.tracker = ObjectTracker(executor)
        self.size = size
        # With 0, the labels fade away and only pointing names an object.
        self.most = MOST_LABELS
        # Whether pointing gives an object a label. `pointed_name` tells its name either way.
        self.names_pointed = True
        # Whether a label is left out, or leaves, rather than hide its own object or other live cells.
        self.keeps_clear = False
        self.pointed_name = ""
        self.pointed_object: Sighting | None = None
        # The label of the object that is pointed at, which shows at once.
        self.pointed: PlacedLabel | None = None
        self._placed: list[PlacedLabel] = []
        self._ranked: tuple[object, list[LabelGroup]] = (None, [])
        self._absent_until: dict[str, float] = {}
        self._passed_over: set[str] = set()
        self._updated = self._chosen = self._changed = float("-inf")
        self._generation, self._generations_a_second = 0, 0.0
        self._scene: object = None
        self._language: object = None
        self._rule: object = None
        self._world: Callable[[], Universe | None] = lambda: None
        self._picture: object = ()

    def update(
        self,
        world: Universe,
        camera: Camera[pygame.Rect],
        style: Style,
        now: float,
        pointed: Cell | None = None,
        avoid: Sequence[pygame.Rect] = (),
    ) -> bool:
        """Move on to `now`, keeping clear of the pixels in `avoid`. Says whether the picture has changed."""
        if style.language is not self._language:
            self._language, self._placed = style.language, []
        if world.rule != self._rule:
            self._rule, self._placed = world.rule, []
        canvas, self._style = LabelCanvas(world, camera, style, self.size, now), style
        seconds, self._updated = min(now - self._updated, _FADE / 3), now
        if pointed and not world.extent and camera.block > _MOST_CELLS_AIMED_AT:
            reach = style.px(_POINTER_REACH_POINTS) * camera.block
            pointed = live_cell_in(world, Area(*pointed, 1, 1).grown(reach))
        self.tracker.update(world, canvas.view, now, pointed)
        options = (self.most, self.names_pointed, self.size)
        scene = (camera.state, style, pointed, list(avoid), self.tracker.surveys, options)
        same_scene = scene == self._scene
        if not same_scene or self._world() is not world:
            self._scene, self._world, self._changed = scene, weakref.ref(world), now
        elif not any(label.leaving or label.opacity < 1 for label in self._placed):
            at_rest = now - self._changed > _LEAST_STAY + _ABSENCE
            if at_rest or now - max(self._chosen, self._changed) < _CHOOSING_INTERVAL:
                return False  # No label has cause to move.
        choosing = now - self._chosen >= _CHOOSING_INTERVAL
        # Under a pointer that rests on nothing, a ship that flies by need not be named at once.
        if choosing or self.pointed_object or not same_scene:
            self._point(canvas, pointed)
        taken = [*avoid, *([self.pointed.rect] if self.pointed else [])]
        self._follow(canvas, taken, seconds)
        if choosing:
            generations = min(abs(world.generation - self._generation), _MOST_GENERATIONS)
            self._generations_a_second = generations / (now - self._chosen)
            self._chosen, self._generation = now, world.generation
            for label in self._placed if self.keeps_clear else ():
                label.leaving = label.leaving or canvas.covered(label.rect) > _MOST_COVERED_IF_CLEAR
            self._choose(canvas, taken)
        picture = [
            (label.words, tuple(label.rect), label.opacity, label is self.pointed) for label in self.showing
        ]
        drawn, self._picture = self._picture, (style, picture) if picture else ()
        return drawn != self._picture

    @property
    def showing(self) -> list[PlacedLabel]:
        """The labels that can be seen."""
        labels = [label for label in self._placed if label.opacity and not self._is_pointed(label)]
        return [*labels, self.pointed] if self.pointed else labels

    def draw(self, surface: pygame.Surface) -> None:
        """Draw the labels as of the latest update."""
        for label in self.showing:
            draw_label(surface, label, self._style, self.size, label is self.pointed)

    def clear(self) -> None:
        """Drop every label at once, and any work under way."""
        self.tracker.forget()
        self._placed, self.pointed, self._absent_until, self._scene = [], None, {}, None

    def _can_follow(self, canvas: LabelCanvas, sighting: Sighting) -> bool:
        """Whether it is in view, and slow enough for a label on it to be read."""
        speed = sighting.speed * self._generations_a_second * canvas.camera.size
        return speed <= canvas.style.px(_FASTEST_POINTS_A_SECOND) and canvas.shows(sighting)

    def _stands_out(self, canvas: LabelCanvas, sighting: Sighting) -> bool:
        """Whether it can be told from its neighbours, with which it may share a speck when seen from afar."""
        survey, generation = self.tracker.survey, canvas.world.generation
        if survey is None or canvas.camera.block <= _MOST_CELLS_AIMED_AT:
            return True
        top, left, *_ = sighting.box_at(generation)
        reach = _SPECK_PIXELS / canvas.camera.size
        return len(survey.near((int(top), int(left)), generation, reach)) <= 1

    def _is_pointed(self, label: PlacedLabel) -> bool:
        return self.pointed is not None and label.sighting is self.pointed.sighting

    def _point(self, canvas: LabelCanvas, cell: Cell | None) -> None:
        reach = canvas.style.px(_POINTER_REACH_POINTS) / canvas.camera.size
        sighting = self.tracker.object_at(canvas.world, cell, reach) if cell else None
        last, self.pointed = self.pointed, None
        self.pointed_object = sighting
        self.pointed_name = label_of(sighting) if sighting else ""
        if sighting is None or not self.names_pointed:
            return
        body, words = canvas.body(sighting), canvas.style.language(self.pointed_name)
        # A label that it has already stays on its side.
        own = (
            label
            for label in filter(None, [*self._placed, last])
            if label.words == words and canvas.body(label.sighting).inflate(2, 2).contains(body)
        )
        if label := next(own, None) or canvas.new_label(sighting, words, ()):
            self.pointed = replace(label, rect=canvas.place(label.sighting, words, label.side), opacity=1)

    def _follow(self, canvas: LabelCanvas, taken: list[pygame.Rect], seconds: float) -> None:
        """Move and fade the labels. Of two that meet, the lesser gives way; none turns back once leaving."""
        room, kept = 2 * canvas.style.px(ROOM_TO_STAY), list[PlacedLabel]()
        for label in sorted(self._placed, key=lambda label: (label.leaving, not label.opacity, -label.worth)):
            if in_view := self._can_follow(canvas, label.sighting):
                label.rect = canvas.place(label.sighting, label.words, label.side)
            others = [] if self._is_pointed(label) else [*taken, *(other.rect for other in kept)]
            crowded = label.rect.inflate(room, room).collidelist(others) >= 0 or len(kept) >= self.most
            crowded = crowded or (self.keeps_clear and label.rect.colliderect(canvas.body(label.sighting)))
            dwarfed = canvas.camera.size * _MOST_SHRINKING < label.cell_size
            label.leaving = label.leaving or crowded or dwarfed or not (in_view and _is_there(label, canvas))
            if label.leaving and label.opacity:
                self._absent_until[label.words] = canvas.now + _ABSENCE
            if label.leaving or canvas.now - label.born > _DELAY:
                label.opacity = min(
                    max(label.opacity + (-seconds if label.leaving else seconds) / _FADE, 0), 1
                )
            if label.rect.collidelist(others) < 0 and (label.opacity or not label.leaving):
                kept.append(label)
        self._placed = kept

    def _groups(self) -> list[LabelGroup]:
        survey, language = source = self.tracker.survey, self._style.language
        if self._ranked[0] != source:
            self._ranked = (source, by_worth(survey.objects if survey else [], language))
        return self._ranked[1]

    def _choose(self, canvas: LabelCanvas, taken: list[pygame.Rect]) -> None:
        """Add the best label that is missing, or make room for it. One at a time is calmest."""
        now, view = canvas.now, canvas.camera.viewport
        scale = canvas.style.scale * self.size / SMALL
        room = max(2, round(view.width * view.height / scale**2 / _POINTS_A_LABEL))
        full = len(self._placed) >= min(self.most, room)
        old = (label for label in self._placed if now - label.born > _LEAST_STAY)
        least = min(old, key=lambda label: label.worth, default=None) if full else None
        if full and (least is None or any(label.leaving for label in self._placed)):
            return
        self._absent_until = {words: end for words, end in self._absent_until.items() if end > now}
        in_use = {label.words for label in (*self._placed, *self.showing)} | self._absent_until.keys()
        taken = [*taken, *(label.rect for label in self._placed)]
        passed_over, self._passed_over, looked_at = self._passed_over, set(), 0
        for group in self._groups()[:_TRIED_GROUPS]:
            if least is not None and group.worth < least.worth + _BETTER_BY:
                return
            if group.label in in_use or group.label in passed_over:
                continue
            if looked_at >= _MEMBERS_A_FRAME:
                self._passed_over = passed_over
                return
            passed_over.add(group.label)
            looked_at += min(len(group.members), _SAMPLED_MEMBERS)
            if label := self._best_of(canvas, group, taken):
                if least is None:
                    self._placed.append(label)
                else:
                    least.leaving = True
                return

    def _best_of(
        self, canvas: LabelCanvas, group: LabelGroup, taken: list[pygame.Rect]
    ) -> PlacedLabel | None:
        """A label for a member near the middle of the view; of ships, for one that will be long in it."""
        camera, soon = canvas.camera, canvas.world.generation + _FORESIGHT_GENERATIONS
        middle = pygame.Vector2(camera.viewport.center)
        sample = group.members[:: 1 + len(group.members) // _SAMPLED_MEMBERS]
        members = [each for each in sample if self._can_follow(canvas, each)]
        members.sort(key=lambda each: middle.distance_to(camera.rect_of(each.box_at(soon)).center))
        for sighting in members[:_TRIED_MEMBERS]:
            is_seen = sighting.is_in(canvas.world) and self._stands_out(canvas, sighting)
            label = canvas.new_label(sighting, group.label, taken) if is_seen else None
            if label and canvas.covered(label.rect) <= (0 if self.keeps_clear else _MOST_COVERED):
                label.worth = group.worth
                return label
        return None


def _is_there(label: PlacedLabel, canvas: LabelCanvas) -> bool:
    """Whether a label's object is in place, or was a moment ago and may be again."""
    world = canvas.world
    if 0 <= canvas.now - label.seen < _TRUSTED_SECONDS:
        return True
    if label.sighting.is_in(world):
        label.seen, label.generation = canvas.now, world.generation
        return True
    gone, generations = canvas.now - label.seen, world.generation - label.generation
    eating = not label.sighting.speed and 0 < generations <= _MEAL_GENERATIONS and gone < _MEAL_SECONDS
    return label.opacity > 0 and (eating or (generations > 0 and gone < _GLITCH_SECONDS))
