"""The notice that a dead edge has changed the run, with its offer to replay without walls."""

from collections.abc import Iterable

import pygame

from game.common.language import tr
from game.life.universe import Edges
from game.play.sandbox import GAME_2D
from game.play.session.moves import SetEdges
from game.play.session.wall import WallWatch
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.toolkit.commands import Command
from game.ui.toolkit.style import SMALL

_SECONDS = 12.0


class WallNotice(Feature):
    """A line and a button at the top of the board, shown once in a game. The command outlasts them."""

    def __init__(self, context: DesktopContext) -> None:
        super().__init__(context)
        self._watch: WallWatch | None = None
        self._until = 0.0
        self._drawn = ""
        self.button = pygame.Rect()
        """The pixels of the offer, while it shows."""
        self._replay_command = Command(
            "run.unwalled",
            tr("Rep&lay without walls"),
            tr("Go back to before the edge changed the run, and run on with no edges"),
            self._replay,
            ("Ctrl+Shift+R",),
            lambda: self._generation is not None,
        )

    def commands(self) -> Iterable[Command]:
        """Replay without walls."""
        yield self._replay_command

    @property
    def _generation(self) -> int | None:
        world = self.context.world
        offered = self._watch and world.edges == Edges.DEAD and world.rule.runs_on_plane
        return self._watch.generation if self._watch and offered else None

    @property
    def words(self) -> str:
        """What the notice says, while it shows."""
        if self._generation is None or self.context.services.clock() >= self._until:
            return ""
        return tr("The edge changed this run at generation {generation:,}.", generation=self._generation)

    def update(self) -> bool:
        """Follow the 2D game, and say whether the notice has come or gone."""
        context = self.context
        if self._watch is None and GAME_2D in context.sandbox.sessions:
            self._watch = WallWatch(context.sandbox.sessions[GAME_2D], context.services.executor("wall"))
        if self._watch and self._watch.update():
            self._until = context.services.clock() + _SECONDS
        drawn, self._drawn = self._drawn, self.words
        return drawn != self._drawn

    def draw(self, surface: pygame.Surface) -> None:
        """The line, with the offer beside it."""
        if not self.words:
            return
        style, viewport = self.context.view.style, self.context.view.camera.viewport
        room = round(viewport.width / style.scale) - 24
        offer = style.bubble(self._replay_command.name, SMALL, room // 2, link=True)
        line = style.bubble(self.words, SMALL, room - round(offer.width / style.scale))
        place = line.get_rect(midtop=(viewport.centerx - offer.width // 2, viewport.top + style.px(16)))
        self.button = offer.get_rect(midleft=(place.right + style.px(4), place.centery))
        surface.blits([(line, place), (offer, self.button)])

    def handle(self, event: pygame.Event) -> bool:
        """Take a click on the offer, and say whether this was one."""
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if not (clicked and self.words and self.button.collidepoint(event.pos)):
            return False
        self._replay()
        return True

    def close(self) -> None:
        """Stop searching."""
        if self._watch:
            self._watch.close()

    def _replay(self) -> None:
        context, session = self.context, self.context.session
        if (generation := self._generation) is not None:
            context.view.end_gestures()
            with context.showing_errors(tr("Could not replay")):
                session.go_to(generation - 1)
                context.with_current_board(lambda: self._run_on(generation - 1))

    def _run_on(self, generation: int) -> None:
        session = self.context.session
        if session.world.generation == generation:  # or else the seek was cancelled
            session.apply(SetEdges(Edges.NONE))
            self.context.plane_by_choice = True
            session.start()
