"""The play screen's side panel: the goal and its stars, the gliders, and the buttons that adjust them."""

from collections.abc import Hashable
from functools import partial

import numpy as np
import pygame

from game.formats.palette import mix
from game.play.puzzles.convoy.round import Round
from game.play.puzzles.convoy.shapes import Heading, glider_phases
from game.ui.board.renderer import thumbnail
from game.ui.puzzles.convoy.commands import WAYS
from game.ui.puzzles.screen import BUTTON_HEIGHT, MARGIN, Screen, draw_star
from game.ui.toolkit.buttons import Button, columns
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Label, Panel, Picture, divider
from game.ui.toolkit.slider import Slider
from game.ui.toolkit.style import SMALL

SIDE_WIDTH = 300
SIDE_HEIGHT = 216
"""When the window is upright, the panel lies under the field instead, this tall."""

_GOAL_HEIGHT, _GLIDERS_HEIGHT, _PAD_HEIGHT = 134, 136, 3 * BUTTON_HEIGHT + 8


class GliderSlot(Button):
    """One glider of the budget: it selects that glider once placed, and until then adds one."""

    def __init__(self, screen: Screen, played: Round, index: int) -> None:
        self._attempt, self._index, self._add = played.attempt, index, screen.commands["add"]
        select = partial(played.edit, partial(played.controls.select, index))
        command = Command(
            "",
            str(index + 1),
            screen.words("glider_tip"),
            lambda: select() if self._placed else self._add.invoke(),
            checked=lambda: played.attempt.selected == index,
        )
        super().__init__(screen, command, kind="card")

    @property
    def _placed(self) -> bool:
        return self._index < len(self._attempt.shots)

    def render_key(self) -> Hashable:
        """Which way its glider flies, if it has one."""
        self.tip = self.command.tip if self._placed else self._add.tip
        return super().render_key(), self._placed and self._attempt.shots[self._index].heading

    def paint(self, surface: pygame.Surface) -> None:
        """Its glider, or a plus."""
        middle = surface.get_rect().center
        if not self._placed:
            self.style.icon(surface, "plus", middle, 18, self.theme.dim)
            return
        side = min(self.style.px(21), surface.width - self.style.px(8))
        picture = thumbnail(
            _glider(self._attempt.shots[self._index].heading), (side, side), self.theme.pointer, side
        )
        surface.blit(picture, picture.get_rect(center=middle))


def _glider(heading: Heading) -> np.ndarray:
    cells = np.zeros((3, 3), np.uint8)
    for row, column in glider_phases(heading)[0]:
        cells[row + 1, column + 1] = 1
    return cells


def build_side(screen: Screen, area: pygame.Rect, played: Round) -> None:
    """Stack the blocks in a tall area, or stand them side by side in a wide one."""
    Panel(screen).at(area)
    inner = area.inflate(-2 * MARGIN, -16)
    if area.width > SIDE_WIDTH:
        goal, gliders, pad = columns(inner.inflate(0, -8), 3, 28)
        hints = pygame.Rect(pad.left, pad.top + _PAD_HEIGHT + 10, pad.width, BUTTON_HEIGHT)
    else:
        gap = min(18, (inner.height - _GOAL_HEIGHT - _GLIDERS_HEIGHT - _PAD_HEIGHT - BUTTON_HEIGHT) // 4)
        goal = inner
        divider(screen, inner.left, goal.top + _GOAL_HEIGHT + gap, inner.width)
        gliders = goal.move(0, _GOAL_HEIGHT + 2 * gap)
        pad = gliders.move(0, _GLIDERS_HEIGHT + gap)
        hints = pygame.Rect(pad.left, pad.top + _PAD_HEIGHT + gap, pad.width, BUTTON_HEIGHT)
    _build_goal(screen, goal, played)
    _build_gliders(screen, gliders, played)
    _build_pad(screen, pad)
    for place, key in zip(columns(hints, 3, 4), ("clear", "hint", "use_hint"), strict=True):
        Button(screen, screen.commands[key]).at(place)


def _heading(screen: Screen, area: pygame.Rect, key: str) -> pygame.Rect:
    """Add a block's heading, and return the room to its right."""
    left, right = columns(pygame.Rect(area.topleft, (area.width, 20)), 2, 0)
    Label(screen, screen.words(key), screen.gui.style.theme.dim, size=11, bold=True).at(left)
    return right


def _build_goal(screen: Screen, area: pygame.Rect, played: Round) -> None:
    level, words, style = played.level, screen.words, screen.gui.style
    limit = words("time_limit", generation=level.time_limit)
    Label(screen, limit, style.theme.dim, size=SMALL, align="right").at(_heading(screen, area, "goal"))
    Label(screen, words(level.task), wrap=True).at(pygame.Rect(area.left, area.top + 22, area.width, 40))

    def paint_stars(surface: pygame.Surface) -> None:
        stars, record, par = played.scores.stars(level), played.scores.record(level), level.par
        rows: list[tuple[str, bool, int | None]] = [(words("star_won"), stars.won, None)]
        if par:
            few = words("star_glider" if par.gliders == 1 else "star_gliders", gliders=par.gliders)
            quick = words("star_generations", generation=par.generations)
            rows.append((few, stars.gliders, record.gliders if record else None))
            rows.append((quick, stars.generations, record.generations if record else None))
        for number, (line, lit, best) in enumerate(rows):
            row = style.rect(pygame.Rect(24, 23 * number, area.width - 24, 22))
            draw_star(surface, style, (style.px(8), row.centery), 16, lit)
            if best is not None:
                note = style.write(
                    surface, words("best", score=best), row, style.theme.dim, size=SMALL, align="right"
                )
                row.width -= note.width
            style.write(surface, line, row)

    place = pygame.Rect(area.left, area.top + 66, area.width, 68)
    Picture(screen, paint_stars, lambda: played.scores.record(level)).at(place)


def _build_gliders(screen: Screen, area: pygame.Rect, played: Round) -> None:
    level, words, controls, dim = played.level, screen.words, played.controls, screen.gui.style.theme.dim

    def left() -> str:
        return words("gliders_left", gliders=played.attempt.gliders_left)

    Label(screen, left, dim, size=SMALL, align="right").at(_heading(screen, area, "gliders"))
    row = pygame.Rect(area.left, area.top + 24, area.width, BUTTON_HEIGHT)
    for index, place in enumerate(columns(row, max(level.budget, 5), 4)[: level.budget]):
        GliderSlot(screen, played, index).at(place)
    name, value = columns(pygame.Rect(area.left, row.bottom + 6, area.width, 20), 2, 0)
    Label(screen, words("delay")).at(name)
    Label(screen, lambda: str(controls.delay), bold=True, align="right").at(value)
    row.top = name.bottom + 2
    Button(screen, screen.commands["sooner"], icon="minus").at(pygame.Rect(row.topleft, (46, row.height)))
    longest = max(1, level.max_delay)
    Slider(
        screen,
        lambda: controls.delay / longest,
        lambda share: played.edit(partial(controls.drag_time, round(share * longest))),
        label=words("delay"),
        notches=longest,
        tip=words("delay_tip"),
    ).at(row.inflate(-104, 0)).focus_on_click = False
    Button(screen, screen.commands["later"], icon="plus").at(
        pygame.Rect(row.right - 46, row.top, 46, row.height)
    )


def _build_pad(screen: Screen, area: pygame.Rect) -> None:
    commands, style, pitch = screen.commands, screen.gui.style, BUTTON_HEIGHT + 4
    middle = pygame.Rect(area.left + pitch, area.top + pitch, BUTTON_HEIGHT, BUTTON_HEIGHT)
    for way, (down, right) in WAYS.items():
        Button(screen, commands[way], icon=way).at(middle.move(right * pitch, down * pitch))
    faint = mix(style.theme.line, style.theme.dim, 0.3)
    Picture(screen, lambda surface: style.icon(surface, "template", surface.get_rect().center, 18, faint)).at(
        middle
    )
    row = pygame.Rect(area.left + 3 * pitch + 8, area.top, area.width - 3 * pitch - 8, BUTTON_HEIGHT)
    Button(screen, commands["turn"]).at(row)
    Button(screen, commands["take_back"]).at(row.move(0, pitch))
    for place, key in zip(columns(row.move(0, 2 * pitch), 2, 4), ("undo", "redo"), strict=True):
        Button(screen, commands[key]).at(place)
