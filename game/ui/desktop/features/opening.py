"""The commands that open a pattern: from the picker, a drop, the recent files or the command line."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from game.common.geometry import Area, Size
from game.common.language import joined, ngettext, tr
from game.common.progress import Report
from game.formats import UnsupportedPatternError
from game.formats.opening import open_universe
from game.formats.readers.homemade.photo import PhotoPattern
from game.formats.readers.load import load_any, parse_any
from game.formats.readers.pairs import ShiftablePairs
from game.formats.rule_files.finder import RuleFinder
from game.formats.rule_files.reader import is_rule_file
from game.formats.streams.unpack import SeveralPatternsError
from game.life.pattern import Pattern
from game.life.rules import Rule
from game.life.universe import Edges, Universe
from game.life.world import World
from game.play.autosave.writer import RecentBoard
from game.play.sandbox import Document, SavedBoards, game_of
from game.play.storage.own_files import file_stamp, may_write_back
from game.play.storage.profile import Profile
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.desktop.features.rule_files import install_rule_file, rule_finder
from game.ui.desktop.features.size_commands import enlarge_label
from game.ui.desktop.import_dialogs import PhotoDialog, ZipMemberDialog
from game.ui.desktop.messages import sentence
from game.ui.toolkit.buttons import action
from game.ui.toolkit.commands import Command, Menu, marked
from game.ui.toolkit.file_picker import FilePicker

# With cells smaller than this many points, the view goes in on the pattern and leaves the board's rim out.
_READABLE_CELL = 6


@dataclass(frozen=True)
class PatternSource:
    """A pattern to open. `read` takes the board's size, which row and column pairs must fit."""

    title: str
    read: Callable[[Size, Report], Pattern]
    path: Path | None = None
    # What the command line insists on.
    size: Size | None = None
    rule: Rule | None = None
    edges: Edges | None = None
    # Makes the board, where the source knows better than the pattern does.
    world_of: Callable[[Pattern], Universe] | None = None
    # False where the user agreed to something other than what the file says, which Save must not replace.
    is_faithful: bool = True

    @classmethod
    def file(cls, path: Path, rules: RuleFinder | None = None) -> "PatternSource":
        """A file on disk, whose rule is also looked for by `rules`."""
        return cls(
            path.name, lambda board, report: load_any(path, board=board, report=report, rules=rules), path
        )


def starting_folder(profile: Profile) -> Path:
    """Where a file picker opens."""
    try:
        return Path(profile.last_folder or Path.cwd())
    except OSError:
        return Path(os.path.expanduser("~"))


def _board_for(pattern: Pattern, source: PatternSource, board: Size, now: Universe) -> Universe:
    """What the file and the command line give. Only pairs take the present board, with its rule and edges."""
    if source.world_of is not None:
        return source.world_of(pattern)
    is_blank = _is_empty(pattern) and not pattern.states_rule
    is_pairs = pattern.board is None and (pattern.format == "pairs" or is_blank)
    if not is_pairs or source.edges == Edges.NONE:
        return open_universe(pattern, size=source.size, rule=source.rule, edges=source.edges)
    keeps_rule = not pattern.states_rule and game_of(now.rule) == game_of(pattern.rule)
    rule = source.rule or (now.rule if keeps_rule else None)
    wrap = now.topology if source.edges is None else source.edges == Edges.WRAP
    return World.from_pattern(pattern, size=board, rule=rule, wrap=wrap)


def _is_empty(pattern: Pattern) -> bool:
    return not pattern.cells.size and pattern.plane is None


def surroundings(world: Universe) -> Area | None:
    """The live cells with some room around them."""
    live = world.bounds
    return live and live.grown(max(12, max(live.shape) // 10))


def fit_opened(context: DesktopContext, live: Area | None) -> None:
    """Show a board that has just been opened, or on the plane or a large board the area of its cells."""
    camera, navigator = context.view.camera, context.view.navigator
    navigator.fit()
    readable = context.gui.style.px(_READABLE_CELL)
    if live and (not camera.extent or camera.size < min(readable, navigator.fitting_size(*live.shape))):
        navigator.fit(live, 3 * readable)


class OpenCommands(Feature):
    """The commands that open patterns. A failure leaves the board as it was, and a success can be undone."""

    def commands(self) -> Iterable[Command]:
        """The Open command."""
        yield Command(
            "file.open", tr("&Open…"), tr("Open a pattern file of any common format"), self._pick, ("Ctrl+O",)
        )

    def recent_menu(self) -> Menu:
        """The menu of recent files, then recent boards."""

        def items() -> Sequence[Command | None]:
            paths = [Path(name) for name in self.context.profile.recent_files]
            boards = self.context.autosave.writer.recent
            labels = marked([*(path.name for path in paths), *(board.label for board in boards)])
            runs = [partial(self.open, PatternSource.file(path, rule_finder(self.context))) for path in paths]
            runs += [partial(self._recover, board) for board in boards]
            tips = [*map(str, paths), *[tr("Bring this board back")] * len(boards)]
            rows: list[Command | None] = [action(*row) for row in zip(labels, runs, tips, strict=True)]
            if paths and boards:
                rows.insert(len(paths), None)
            return rows or [action(tr("Nothing yet"), lambda: None, enabled=lambda: False)]

        return Menu(tr("&Recent"), items)

    def open(self, source: PatternSource, board: Size | None = None) -> None:
        """Read a source off the frame loop and put it on the board, stopped."""
        if source.path is not None and is_rule_file(source.path):
            install_rule_file(self.context, source.path)
            return
        now, size = self.context.world, board or source.size or self.context.size

        def read(report: Report) -> Callable[[], None]:
            stamp = file_stamp(source.path) if source.path and source.is_faithful else ""
            try:
                pattern = source.read(size, report)
            except UnsupportedPatternError as error:
                return partial(self._offer_cells, source, error)
            except SeveralPatternsError as error:
                return partial(self._offer_members, source, error)
            if isinstance(pattern, PhotoPattern):
                return partial(self._preview_photo, source, pattern)
            report(1.0)
            world = _board_for(pattern, source, size, now)
            report(1.0)
            stamp = stamp if stamp and source.path and may_write_back(source.path, pattern) else ""
            document = Document.of(pattern, source.title, source.path and source.path.absolute(), stamp)
            return partial(self._show, source, pattern, document, world, surroundings(world))

        failure = tr("Could not open {name}", name=source.title)
        self.context.run_job(tr("Opening {name}", name=source.title), read, lambda then: then(), failure)

    def _pick(self) -> None:
        folder = starting_folder(self.context.profile)
        FilePicker(
            self.context.gui,
            tr("Open a pattern"),
            folder,
            lambda path: self.open(PatternSource.file(path, rule_finder(self.context))),
        ).show()

    def _offer_cells(self, source: PatternSource, error: UnsupportedPatternError) -> None:
        rule = source.rule or self.context.world.rule
        cells = replace(source, read=lambda _board, _report: error.pattern, rule=rule, is_faithful=False)
        anyway = partial(self.open, cells)
        offer = tr("You can still open its cells under the current rule, {rule}.", rule=rule.name)
        title, words = tr("Cannot run {name}", name=source.title), joined("\n", (sentence(error), offer))
        self.context.show_message(title, words, (tr("&Open the cells"), anyway))

    def _offer_members(self, source: PatternSource, error: SeveralPatternsError) -> None:
        def chosen(member: str) -> None:
            def read(board: Size, report: Report) -> Pattern:
                return parse_any(error.archive, board=board, report=report, member=member)

            self.open(replace(source, title=member.rpartition("/")[2], read=read))

        ZipMemberDialog(self.context.gui, source.title, error.members, chosen).show()

    def _preview_photo(self, source: PatternSource, pattern: PhotoPattern) -> None:
        def chosen(cells: Pattern) -> None:
            self.open(replace(source, read=lambda _board, _report: cells))

        PhotoDialog(self.context.gui, pattern.photo, chosen).show()

    def _show(
        self, source: PatternSource, pattern: Pattern, document: Document, world: Universe, live: Area | None
    ) -> None:
        context = self.context
        # A file with nothing valid in it does not wipe the board.
        if not _is_empty(pattern) or not pattern.invalid:
            context.replace_board(world, tr("Open {name}", name=source.title), document)
            context.session.stop()
            context.after_moves(partial(fit_opened, context, live))
            if source.path is not None:
                context.profile.remember(source.path)
        if pattern.invalid:
            self._list_invalid(source, pattern, world)
        elif pattern.warnings:
            context.show_message(
                tr("About {name}", name=source.title),
                tr("It opened, but note this:"),
                details=pattern.warnings,
            )

    def _list_invalid(self, source: PatternSource, pattern: Pattern, world: Universe) -> None:
        left_out = ngettext(
            "{count:,} line was left out.", "{count:,} lines were left out.", len(pattern.invalid)
        )
        outcome = (
            ngettext(
                "Of the pairs in {name}, {count:,} loaded.",
                "Of the pairs in {name}, {count:,} loaded.",
                world.population,
                name=source.title,
            )
            if world.population
            else tr("Of the pairs in {name}, none was valid, so the board is as it was.", name=source.title)
        )
        words = joined(" ", (left_out, outcome))
        choices = []
        if pattern.needs is not None and world.extent:
            size = (max(world.extent.width, pattern.needs[0]), max(world.extent.height, pattern.needs[1]))
            size = world.allowed_size(size)
            choices.append((enlarge_label(size), partial(self.open, replace(source, size=None), size)))
        details = pattern.warnings
        if isinstance(pattern, ShiftablePairs):
            text, details = pattern.text, pattern.plain_warnings
            shifted = replace(
                source, read=lambda board, report: parse_any(text, board=board, report=report, shift=True)
            )
            choices.append(
                (tr("&Move them onto the board"), partial(self.open, replace(shifted, is_faithful=False)))
            )
        self.context.show_message(tr("Invalid pairs"), words, *choices, details=details, dismiss=tr("Close"))

    def _recover(self, board: RecentBoard) -> None:
        context = self.context

        def show(saved: SavedBoards) -> None:
            context.keep_board()
            context.plane_by_choice = False
            for game in sorted(saved.worlds, key=lambda game: game == saved.active):
                context.sandbox.load(
                    saved.worlds[game], tr("Open a recent board"), saved.games[game].document
                )
            context.session.stop()
            context.after_moves(context.view.navigator.fit)

        context.run_job(
            tr("Opening the board"),
            lambda _report: context.autosave.writer.open(board),
            show,
            tr("Could not open the board"),
        )
