"""Opening patterns: from the picker, a drop, the recent files or the command line."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from game.common.geometry import live_bounds
from game.common.progress import Report
from game.formats import UnsupportedPatternError, load
from game.life.pattern import Pattern
from game.life.rules import Rule
from game.life.world import World
from game.play.autosave.writer import RecentBoard
from game.play.sandbox import Document, SavedBoards, size_with_room
from game.play.storage.profile import Profile
from game.ui.board.camera import Area
from game.ui.desktop.context import Feature, sentence
from game.ui.toolkit.buttons import action
from game.ui.toolkit.commands import Command, Menu, marked
from game.ui.toolkit.dialogs import MessageDialog
from game.ui.toolkit.file_picker import FilePicker

Size = tuple[int, int]
# With cells smaller than this many points, the view goes in on the pattern and leaves the board's rim out.
_READABLE_CELL = 6


@dataclass(frozen=True)
class PatternSource:
    """Something to open. `read` takes the board's size, which row and column pairs must fit."""

    title: str
    read: Callable[[Size, Report], Pattern]
    path: Path | None = None
    # What the command line insists on.
    size: Size | None = None
    rule: Rule | None = None
    wrap: bool | None = None
    # Makes the board, where the source knows better than the pattern does.
    world_of: Callable[[Pattern], World] | None = None

    @classmethod
    def file(cls, path: Path) -> "PatternSource":
        """A file on disk."""
        return cls(path.name, lambda board, report: load(path, board=board, report=report), path)


def starting_folder(profile: Profile) -> Path:
    """Where a file picker opens."""
    try:
        return Path(profile.last_folder or Path.cwd())
    except OSError:
        return Path(os.path.expanduser("~"))


def _board_for(pattern: Pattern, source: PatternSource, board: Size, now: World) -> World:
    """A stated board is kept, pairs keep their places and the present rule, and the rest is centred."""
    if source.world_of is not None:
        return source.world_of(pattern)
    if pattern.board is not None:
        return World.from_pattern(pattern, size=source.size, rule=source.rule, wrap=source.wrap)
    is_pairs = pattern.origin is not None or (not pattern.cells.size and not pattern.states_rule)
    keeps_rule = is_pairs and now.rule.dimensions == pattern.rule.dimensions
    size = board if is_pairs else source.size or size_with_room(pattern.cells.shape, board)
    wrap = now.wrap if source.wrap is None else source.wrap
    return World.from_pattern(
        pattern, size=size, rule=source.rule or (now.rule if keeps_rule else None), wrap=wrap
    )


def _surroundings(world: World) -> Area | None:
    """The live cells with some room around them."""
    if (box := live_bounds(world.cells)) is None:
        return None
    top, left, bottom, right = box.top, box.left, box.bottom, box.right
    height, width = bottom - top, right - left
    room = max(12, max(height, width) // 10)
    return top - room, left - room, height + 2 * room, width + 2 * room


class OpenCommands(Feature):
    """A failed open leaves the board as it was, and one that works can be undone."""

    def commands(self) -> Iterable[Command]:
        """Open, and the notes of what was opened."""
        yield Command(
            "file.open", "&Open…", "Open a pattern file of any common format", self._pick, ("Ctrl+O",)
        )
        yield Command("file.notes", "Pattern &notes…", "The pattern's name, author and comments", self._notes)

    def recent_menu(self) -> Menu:
        """Recent files, then recent boards."""

        def items() -> Sequence[Command | None]:
            paths = [Path(name) for name in self.context.profile.recent_files]
            boards = self.context.autosave.writer.recent
            labels = marked([*(path.name for path in paths), *(board.label for board in boards)])
            runs = [partial(self.open, PatternSource.file(path)) for path in paths]
            runs += [partial(self._recover, board) for board in boards]
            tips = [*map(str, paths), *["Bring this board back"] * len(boards)]
            rows: list[Command | None] = [action(*row) for row in zip(labels, runs, tips, strict=True)]
            if paths and boards:
                rows.insert(len(paths), None)
            return rows or [action("Nothing yet", lambda: None, enabled=lambda: False)]

        return Menu("&Recent", items)

    def open(self, source: PatternSource, board: Size | None = None) -> None:
        """Read a source off the frame loop and put it on the board, stopped."""
        now, size = self.context.world, board or source.size or self.context.size

        def read(report: Report) -> Callable[[], None]:
            try:
                pattern = source.read(size, report)
            except UnsupportedPatternError as error:
                return partial(self._offer_cells, source, error)
            report(1.0)
            world = _board_for(pattern, source, size, now)
            report(1.0)
            return partial(self._show, source, pattern, world, _surroundings(world))

        self.context.run_job(
            f"Opening {source.title}", read, lambda then: then(), f"Could not open {source.title}"
        )

    def _pick(self) -> None:
        folder = starting_folder(self.context.profile)
        FilePicker(
            self.context.gui, "Open a pattern", folder, lambda path: self.open(PatternSource.file(path))
        ).show()

    def _offer_cells(self, source: PatternSource, error: UnsupportedPatternError) -> None:
        rule = source.rule or self.context.world.rule
        anyway = partial(self.open, replace(source, read=lambda _board, _report: error.pattern, rule=rule))
        words = f"{sentence(error)}\nYou can still open its cells under the current rule, {rule.name}."
        MessageDialog(
            self.context.gui, f"Cannot run {source.title}", words, [("&Open the cells", anyway)]
        ).show()

    def _show(self, source: PatternSource, pattern: Pattern, world: World, live: Area | None) -> None:
        context = self.context
        # A file with nothing valid in it does not wipe the board.
        if pattern.cells.size or not pattern.invalid:
            context.replace_board(
                world, f"Open {source.title}", Document.of(pattern, source.title, source.path)
            )
            context.session.stop()
            context.after_moves(partial(self._frame, live))
            if source.path is not None:
                context.profile.remember(source.path)
        if pattern.invalid:
            self._list_invalid(source, pattern, world)
        elif pattern.warnings:
            MessageDialog(
                context.gui, f"About {source.title}", "It opened, but note this:", details=pattern.warnings
            ).show()

    def _frame(self, live: Area | None) -> None:
        camera = self.context.view.camera
        camera.fit()
        readable = self.context.gui.style.px(_READABLE_CELL)
        if live is not None and camera.size < min(readable, camera.fitting_size(*live[2:])):
            camera.fit(live, 3 * readable)

    def _list_invalid(self, source: PatternSource, pattern: Pattern, world: World) -> None:
        count = len(pattern.invalid)
        lines = "1 line was" if count == 1 else f"{count:,} lines were"
        loaded = (
            f"{world.population:,} loaded"
            if world.population
            else "none was valid, so the board is as it was"
        )
        words = f"{lines} left out. Of the pairs in {source.title}, {loaded}."
        choices = []
        if pattern.needs is not None:
            size = (max(world.width, pattern.needs[0]), max(world.height, pattern.needs[1]))
            label = f"&Enlarge the board to {size[0]:,} × {size[1]:,}"
            choices.append((label, partial(self.open, replace(source, size=None), size)))
        MessageDialog(
            self.context.gui, "Invalid pairs", words, choices, details=pattern.warnings, dismiss="Close"
        ).show()

    def _recover(self, board: RecentBoard) -> None:
        context = self.context

        def show(saved: SavedBoards) -> None:
            context.keep_board()
            for game in sorted(saved.worlds, key=lambda game: game == saved.active):
                context.sandbox.load(saved.worlds[game], "Open a recent board", saved.games[game].document)
            context.session.stop()

        context.run_job(
            "Opening the board",
            lambda _report: context.autosave.writer.open(board),
            show,
            "Could not open the board",
        )

    def _notes(self) -> None:
        context = self.context
        document = context.sandbox.document
        credit = f"By {document.author}" if document.author else "No author is named."
        words = credit if document.has_notes else "This board has no name, author or comments."
        MessageDialog(
            context.gui, document.name or document.title or "Pattern notes", words, details=document.comments
        ).show()
