"""The screen on which a Detective level is solved."""

from collections.abc import Callable
from functools import partial

import pygame

from game.common.geometry import Cell
from game.common.language import joined, ngettext, tr
from game.play.puzzles.detective.hints import contradiction
from game.play.puzzles.detective.level import DetectiveLevel
from game.play.puzzles.detective.round import DetectiveRound
from game.ui.puzzles.detective.grid import GenerationGrid
from game.ui.puzzles.play_screen import PlayScreen, undo_command
from game.ui.puzzles.screen import BUTTON_HEIGHT, MARGIN, Campaign, command
from game.ui.puzzles.sounds import Audible
from game.ui.toolkit.buttons import Button, Segments
from game.ui.toolkit.commands import Command, literal
from game.ui.toolkit.control import Label, Panel
from game.ui.toolkit.layout import Column, EqualRow, LayoutItem, Row, Stack, spring

_RULE = tr("A live cell survives with 2 or 3 live neighbours. A dead cell is born with exactly 3.")
_TASK = tr("Was each ? alive or dead? Choose Alive or Dead, then tap it.")
_STEPS = (
    tr("The first grid is a generation with some cells hidden. The second is what it becomes."),
    _RULE,
    tr("Beyond the edge, every cell is dead."),
    tr(
        "Point at a cell to see its neighbours. One cell at a time is always enough: you never need to guess."
    ),
    tr("Choose Alive or Dead, then click or tap a hidden cell. The right button makes the other mark."),
)
_ARROWS = {"Up": (-1, 0), "Down": (1, 0), "Left": (0, -1), "Right": (0, 1)}
_BUTTONS = (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT)
_ADVICE_SIZE, _ADVICE_LINES = 15, 3


class DetectiveScreen(PlayScreen):
    """The two generations, over a line of advice and the buttons."""

    def __init__(self, campaign: Campaign[DetectiveLevel], played: DetectiveRound) -> None:
        super().__init__(campaign, played.level)
        self.round = played
        self.cursor: Cell | None = None
        self._marks_alive = True
        self._built_solved = played.solved

        def unsolved() -> bool:
            return not played.solved

        self.add_commands(
            [
                self._mark_command("alive", tr("Alive"), tr("Mark cells as alive"), True, "A"),
                self._mark_command("dead", tr("Dead"), tr("Mark cells as dead"), False, "D"),
                Command("mark", "", tr("Make the chosen mark"), self._confirm, ("Enter", "Space")),
                Command(
                    "unmark", "", tr("Remove a mark"), partial(self._mark, None), ("Backspace", "Delete")
                ),
                *(
                    Command(key, "", tr("Go to another cell"), partial(self._move, *by), (key,), repeats=True)
                    for key, by in _ARROWS.items()
                ),
                undo_command(played.undo, lambda: played.can_undo and unsolved(), "U"),
                command(
                    "restart",
                    tr("Start again"),
                    tr("Remove every mark"),
                    played.restart,
                    "R",
                    enabled=lambda: bool(played.marks),
                ),
                command(
                    "hint",
                    tr("Hint"),
                    tr("Show a clue to use, and then why"),
                    played.ask_for_hint,
                    "H",
                    enabled=unsolved,
                ),
                self.next_command(lambda: played.solved, "N"),
            ],
            _STEPS,
        )

    def build(self) -> None:
        """The grids stand side by side, or one over the other in an upright window."""
        bar, bounds = self.level_bar(), self.gui.bounds
        middle = Column(self._captioned_grids(bounds).stretched(), padding=(MARGIN, 12))
        advice = self._label(self._advice, wrap=True).sized(height=_ADVICE_LINES * Label.pitch(_ADVICE_SIZE))
        Column(bar, middle.stretched(), Column(advice, 6, padding=(48, 0)), self._button_bar()).at(bounds)

    def _captioned_grids(self, room: pygame.Rect) -> LayoutItem:
        self.grids = [
            GenerationGrid(self, self.round, lambda: self.cursor, self._point, each) for each in (True, False)
        ]
        captions = self._label(self._before_caption, True), self._label(tr("One generation later"), True)
        halves = (
            Column(caption, grid.stretched(), gap=4).stretched()
            for caption, grid in zip(captions, self.grids, strict=True)
        )
        return (Column if room.height > room.width else EqualRow)(*halves, gap=16)

    def _label(self, words: str | Callable[[], str], bold: bool = False, wrap: bool = False) -> Label:
        label = Label(self, words, size=_ADVICE_SIZE, bold=bold, align="centre", wrap=wrap, longest=[""])
        label.behind = self.gui.style.theme.field
        return label

    def _button_bar(self) -> LayoutItem:
        self._built_solved = self.round.solved
        if self.round.solved:
            onward = Button(self, self.commands["next"], kind="primary", size=16).sized(170, BUTTON_HEIGHT)
            items: list[LayoutItem] = [self.bar_button("restart"), spring(), onward]
        else:
            marks = Segments(self, [self.commands["alive"], self.commands["dead"]]).sized(220, BUTTON_HEIGHT)
            items = [
                *map(self.bar_button, ("undo", "restart")),
                spring(),
                marks,
                spring(),
                self.bar_button("hint").sized(170),
            ]
        return Stack(Panel(self), Row(*items, gap=8, padding=(MARGIN, 10)))

    def handle(self, event: pygame.Event) -> None:
        """A press on a hidden cell marks it."""
        pressed = event.type == pygame.MOUSEBUTTONDOWN and event.button in _BUTTONS and not self.gui.covered
        if pressed and (cell := self.grids[0].cell_at(event.pos)):
            self.cursor = cell
            self._mark(self._marks_alive == (event.button == pygame.BUTTON_LEFT))
        super().handle(event)

    def audible(self) -> Audible:
        """A mark that breaks a clue is a hit."""
        return Audible(hits=len(self.round.broken), won=self.round.solved)

    def advance(self) -> None:
        """Change the buttons when the level is solved, or begun again."""
        if self.round.solved != self._built_solved and self.gui.held is None:
            self.rebuild()

    def _mark_command(self, name: str, label: str, tip: str, alive: bool, key: str) -> Command:
        def run() -> None:
            self._marks_alive = alive
            if self.gui.came_by_key and self.focused is None:
                self._mark(alive)

        return Command(name, literal(label), tip, run, (key,), checked=lambda: self._marks_alive == alive)

    def _point(self, cell: Cell) -> None:
        self.cursor = cell

    def _move(self, down: int, across: int) -> None:
        self.focus(None)
        clues = self.round.level.clues
        if self.cursor:
            self.cursor = clues.area.nearest((self.cursor[0] + down, self.cursor[1] + across))
        else:
            self.cursor = next((cell for cell in clues.after if cell not in self.round.known), (0, 0))

    def _mark(self, alive: bool | None) -> None:
        self.round.mark(self.cursor, alive) if self.cursor else self._move(0, 0)

    def _confirm(self) -> None:
        self.commands["next"].run() if self.round.solved else self._mark(self._marks_alive)

    def _before_caption(self) -> str:
        if self.round.solved:
            return tr("Solved!")
        return ngettext(
            "Before: {count} cell is hidden", "Before: {count} cells are hidden", self.round.hidden
        )

    def _advice(self) -> str:
        played, clues, cursor = self.round, self.round.level.clues, self.cursor
        if played.solved:
            return played.level.reveal or tr(
                "Only one past could lead to this future, and you have found it."
            )
        if played.hint:
            return played.hint.words
        if played.broken:
            return joined(" ", (tr("A mark is wrong."), contradiction(clues, played.broken[0], played.known)))
        if cursor is None:
            # An exhibit's larger letters leave no room for both.
            return _RULE if played.marks or self.gui.for_touch else joined("\n", (_TASK, _RULE))
        alive, hidden = clues.around(cursor, played.known)
        fate = tr("This cell is alive next.") if clues.after[cursor] else tr("This cell is dead next.")
        counts = tr("Live neighbours: {alive}. Hidden neighbours: {hidden}.", alive=alive, hidden=len(hidden))
        is_first_mark = not played.marks and cursor not in played.known
        return joined("\n", (joined(" ", (fate, counts)), _TASK if is_first_mark else _RULE))
