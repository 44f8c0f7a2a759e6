"""The commands that start a new game, or choose between the 2D and the 1D game."""

from collections.abc import Callable, Iterable
from functools import partial

from game.common.geometry import Area, Size
from game.common.language import pgettext, tr
from game.common.progress import Report
from game.formats.opening import open_universe
from game.formats.readers.load import parse_any
from game.life.pattern import Pattern
from game.life.world import World
from game.play import library
from game.play.sandbox import GAME_1D, GAME_2D, Document, empty_world, one_cell_row, size_with_room
from game.play.session.moves import Compound, Fill, Load, Move, Randomise, Refill
from game.play.session.moves.areas import RandomiseArea
from game.ui.board.selection import check_holdable
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.desktop.features.editing import EditCommands
from game.ui.desktop.features.opening import OpenCommands, PatternSource, fit_opened, surroundings
from game.ui.toolkit.buttons import action
from game.ui.toolkit.commands import Command, Menu, marked

_NEW_GAMES = (
    ("glider", tr("&Glider"), tr("Start from one glider")),
    ("lwss", tr("&Spaceship"), tr("Start from a lightweight spaceship")),
    ("gosper-glider-gun", tr("Glider g&un"), tr("Start from Gosper's glider gun")),
    ("ten-cell-row", tr("Ro&w"), tr("Start from a row of ten cells")),
    ("pulsar", tr("&Pulsar"), tr("Start from a pulsar")),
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
    """The commands for new games. Each can be undone, and leaves the old board in File > Recent."""

    def __init__(self, context: DesktopContext, editing: EditCommands, opening: OpenCommands) -> None:
        super().__init__(context)
        self._selection, self._clipboard, self._opening = editing.selection, editing.clipboard, opening

    def commands(self) -> Iterable[Command]:
        """The whole-board edits, the new games, and the two games."""
        sandbox = self.context.sandbox
        yield Command(
            "edit.clear",
            tr("&Clear"),
            tr("Empty the selection, or else the board"),
            self._clear,
            subject=self._subject,
        )
        yield Command(
            "edit.set",
            pgettext("fill the board", "&Set"),
            tr("Fill the selection, or else the board; on the plane, the view"),
            self._set,
            subject=self._subject,
        )
        yield Command(
            "edit.random",
            tr("&Random"),
            tr("Give each cell an even chance: in the selection, or else the board; on the plane, the view"),
            self._random,
            subject=self._subject,
        )
        yield Command(
            "file.clipboard",
            tr("New from clip&board"),
            tr("Start a new game from the clipboard's pattern"),
            self._from_clipboard,
            ("Ctrl+Shift+V",),
        )
        yield Command(
            "new.2D.random",
            tr("&Random"),
            tr("Start from random cells, at the set density"),
            partial(self._random_game, GAME_2D),
        )
        for key, label, help_line in _NEW_GAMES:
            yield Command(f"new.2D.{key}", label, help_line, partial(self._new_game, key))
        yield Command("new.1D.cell", tr("&One cell"), tr("Start the 1D game from one cell"), self._one_cell)
        yield Command(
            "new.1D.random",
            tr("Ra&ndom row"),
            tr("Start the 1D game from a random row"),
            partial(self._random_game, GAME_1D),
        )
        for game, label, help_line in (
            (GAME_2D, tr("Game &2D"), tr("Play Life and its relatives on the whole board")),
            (GAME_1D, tr("Game &1D"), tr("Play an elementary automaton, one row for each generation")),
        ):
            yield Command(
                f"game.{game}",
                label,
                help_line,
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
            return [*rows, None, action(tr("&All patterns…"), everything.run, everything.help)]

        return Menu(tr("&Configurations 2D"), items)

    def switch(self, game: str) -> None:
        """Choose a game."""
        self.context.view.end_gestures()
        self.context.sandbox.switch(game)

    def load(self, entry: library.LibraryEntry) -> None:
        """Start the 2D game from a library pattern, as its file gives it: as a rule, on the plane."""
        context = self.context
        world = open_universe(entry.pattern)
        context.replace_board(world, tr("New game: {name}", name=entry.name), Document(entry.name))
        context.after_moves(partial(fit_opened, context, surroundings(world)))

    def _new_game(self, key: str) -> None:
        """Start the 2D game from a bundled pattern, on a bounded board under the present rule."""
        context, entry = self.context, bundled(key)
        self.switch(GAME_2D)
        now, pattern = context.world, entry.pattern
        size = size_with_room(pattern.cells.shape, context.size, _ROOM)
        if size != context.size:
            # A strip that just held a gun would leave its gliders nowhere to fly.
            size = size_with_room((max(pattern.cells.shape),) * 2, context.size, _ROOM)
        size = now.allowed_size(size)
        world = World.from_pattern(pattern, size=size, rule=now.rule, wrap=now.topology)
        context.replace_board(world, tr("New game: {name}", name=entry.name), Document(entry.name))
        context.after_moves(lambda: context.view.navigator.reveal((size[1] // 2, size[0] // 2)))
        if now.rule != pattern.rule:
            context.show_notice(
                tr(
                    "{name} is made for {own}, and the rule is {rule}.",
                    name=entry.name,
                    own=pattern.rule.name,
                    rule=now.rule.name,
                )
            )

    def _restart(self, move: Move) -> None:
        self.context.keep_board()
        self.context.session.apply(move)

    def _restart_bounded(self, move: Move) -> None:
        """Make a move that starts a game, after leaving the plane for a board of the latest size."""
        context = self.context
        if context.world.extent is None:
            blank = empty_world(context.size).with_rule(context.world.rule)
            move = Compound((Load(blank), move), move.label)
        self._restart(move)

    def _seed(self) -> int:
        return self.context.services.chance.getrandbits(32)

    def _subject(self) -> str | None:
        return pgettext("what Clear, Set or Random acts on", "selection") if self._selection.area else None

    def _clear(self) -> None:
        if self._selection.area:
            self.context.view.end_gestures()
            self._selection.clear(tr("Clear"))
        else:
            restart = self._restart if self.context.plane_by_choice else self._restart_bounded
            restart(Fill(0, None, tr("Clear")))

    def _set(self) -> None:
        label, ink = pgettext("fill the board", "Set"), self.context.view.ink
        if area := self._selection.area:
            self._fill(area, self.context.session.apply, Fill(ink, area, label))
        elif self.context.world.extent:
            self._restart(Fill(ink, None, label))
        else:
            self._refill_view(1.0, label)

    def _random(self) -> None:
        label = pgettext("move", "Random")
        if area := self._selection.area:
            self._fill(
                area, self.context.session.apply, RandomiseArea(area, self._seed(), _EVEN_CHANCE, label)
            )
        elif self.context.world.extent:
            self._restart(Randomise(self._seed(), _EVEN_CHANCE))
        else:
            self._refill_view(_EVEN_CHANCE, label)

    def _refill_view(self, density: float, label: str) -> None:
        area = self.context.view.camera.in_view()
        self._fill(area, self._restart, Refill(area, self._seed(), density, label))

    def _fill(self, area: Area, make: Callable[[Move], None], move: Move) -> None:
        self.context.view.end_gestures()
        with self.context.showing_errors(tr("Could not fill it")):
            check_holdable(area)
            make(move)

    def _from_clipboard(self) -> None:
        with self.context.showing_errors(tr("Could not paste")):
            copied = self._clipboard.read()

            def read(board: Size, report: Report) -> Pattern:
                return (
                    copied if isinstance(copied, Pattern) else parse_any(copied, board=board, report=report)
                )

            self._opening.open(PatternSource(tr("Pasted pattern"), read))

    def _random_game(self, game: str) -> None:
        self.switch(game)
        self._restart_bounded(Randomise(self._seed(), self.context.profile.density / 100))

    def _one_cell(self) -> None:
        self.switch(GAME_1D)
        now = self.context.world
        self.context.replace_board(
            one_cell_row(self.context.size, now.rule, now.wrap), tr("New game: one cell")
        )
