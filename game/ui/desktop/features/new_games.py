"""New games, and the choice between the 2D and the 1D game."""

from collections.abc import Iterable
from functools import partial

from game.life.world import World
from game.play import library
from game.play.sandbox import GAME_1D, GAME_2D, Document, one_cell_row, size_with_room
from game.play.session.moves import Fill, Move, Randomise
from game.ui.desktop.context import Feature
from game.ui.toolkit.buttons import action
from game.ui.toolkit.commands import Command, Menu, marked

_NEW_GAMES = (
    ("glider", "&Glider", "one glider"),
    ("lwss", "&Spaceship", "a lightweight spaceship"),
    ("gosper-glider-gun", "Glider g&un", "Gosper's glider gun"),
    ("ten-cell-row", "Ro&w", "a row of ten cells"),
    ("pulsar", "&Pulsar", "a pulsar"),
)
_CONFIGURATIONS = (
    *("block", "beehive", "pond", "blinker", "pulsar", "pentadecathlon"),
    *("glider", "lwss", "mwss", "hwss", "gosper-glider-gun", "r-pentomino", "acorn"),
)
_EVEN_CHANCE = 0.5
# Enough for an oscillator's sparks. A bundled pattern otherwise takes the board as the user made it.
_ROOM = 4


def bundled(key: str) -> library.LibraryEntry:
    """The library's entry for a key that the program itself names."""
    entry = library.find(key)
    assert entry is not None, key
    return entry


class NewGameCommands(Feature):
    """Each new game can be undone, and leaves the board that it replaced in File > Recent."""

    def commands(self) -> Iterable[Command]:
        """The whole-board edits, the new games, and the two games."""
        sandbox = self.context.sandbox
        yield Command(
            "edit.clear", "&Clear", "Empty the board", lambda: self._restart(Fill(0, None, "Clear"))
        )
        yield Command("edit.set", "&Set", "Fill every cell", lambda: self._restart(Fill(1, None, "Set")))
        yield Command(
            "edit.random", "&Random", "Give each cell an even chance", partial(self._random, _EVEN_CHANCE)
        )
        yield Command(
            "new.2D.random",
            "&Random",
            "Start from random cells, at the set density",
            partial(self._soup, GAME_2D),
        )
        for key, label, what in _NEW_GAMES:
            yield Command(f"new.2D.{key}", label, f"Start from {what}", partial(self._load_key, key))
        yield Command("new.1D.cell", "&One cell", "Start the 1D game from one cell", self._one_cell)
        yield Command(
            "new.1D.random",
            "Ra&ndom row",
            "Start the 1D game from a random row",
            partial(self._soup, GAME_1D),
        )
        for game, label, what in (
            (GAME_2D, "Game &2D", "Play Life and its relatives on the whole board"),
            (GAME_1D, "Game &1D", "Play an elementary automaton, one row for each generation"),
        ):
            yield Command(
                f"game.{game}",
                label,
                what,
                partial(self.switch, game),
                (game[0],),
                checked=partial(lambda game: sandbox.game == game, game),
            )

    def configurations_menu(self) -> Menu:
        """The best-known patterns, and the way to all the others."""

        def items() -> list[Command | None]:
            entries = [bundled(key) for key in _CONFIGURATIONS]
            labels = marked((entry.name for entry in entries), taken="a")
            rows = [
                action(label, partial(self.load, entry), entry.sentence)
                for label, entry in zip(labels, entries, strict=True)
            ]
            everything = self.context.commands["tab.patterns"]
            return [*rows, None, action("&All patterns…", everything.run, everything.help)]

        return Menu("&Configurations 2D", items)

    def switch(self, game: str) -> None:
        """Choose a game."""
        self.context.view.end_gesture()
        self.context.sandbox.switch(game)

    def load(self, entry: library.LibraryEntry) -> None:
        """Start the 2D game from a bundled pattern, under the present rule."""
        context = self.context
        self.switch(GAME_2D)
        now, pattern = context.world, entry.pattern
        size = size_with_room(pattern.cells.shape, context.size, _ROOM)
        world = World.from_pattern(pattern, size=size, rule=now.rule, wrap=now.wrap)
        context.replace_board(world, f"New game: {entry.name}", Document(entry.name))
        context.after_moves(lambda: context.view.camera.reveal((size[1] // 2, size[0] // 2)))
        if now.rule != pattern.rule:
            context.show_notice(
                f"{entry.name} is made for {pattern.rule.name}, and the rule is {now.rule.name}."
            )

    def _load_key(self, key: str) -> None:
        self.load(bundled(key))

    def _restart(self, move: Move) -> None:
        self.context.keep_board()
        self.context.session.apply(move)

    def _random(self, density: float) -> None:
        self._restart(Randomise(self.context.services.chance.getrandbits(32), density))

    def _soup(self, game: str) -> None:
        self.switch(game)
        self._random(self.context.profile.density / 100)

    def _one_cell(self) -> None:
        self.switch(GAME_1D)
        now = self.context.world
        self.context.replace_board(one_cell_row(self.context.size, now.rule, now.wrap), "New game: one cell")
