"""The commands that save the board, and export pictures of it."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from game.common.language import joined, tr
from game.common.progress import Report
from game.formats import SAVE_SUFFIXES, losses, save
from game.formats.writers.save import best_suffix
from game.life.universe import Universe
from game.play import parse_input
from game.play.sandbox import Document, SavePoint
from game.play.storage.own_files import file_stamp, is_in_collection, may_write_over
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.desktop.features.opening import starting_folder
from game.ui.desktop.slow_work import FileWrite
from game.ui.toolkit.commands import Command
from game.ui.toolkit.file_picker import SavePicker

_FORMATS = {
    suffix: joined(" ", (label, f"({suffix})"))
    for suffix, label in (SAVE_SUFFIXES | {".lif": tr("Pairs")}).items()
}
_CANNOT_SAVE = tr("Could not save {name}")
_FRAME_SECONDS = (0.04, 2.0)
_ADVICE = tr("Other Life programs need RLE. Golly misreads row and column pairs.")


@dataclass(frozen=True)
class _BoardToSave:
    """A board as it stood when the user asked, with its document."""

    world: Universe
    document: Document
    point: SavePoint


_WithBoard = Callable[[Callable[[_BoardToSave], object]], object]
_Then = Callable[[], object]


class SaveCommands(Feature):
    """The commands that save and export the board as it stood when the user asked, even if it runs on."""

    def __init__(self, context: DesktopContext) -> None:
        super().__init__(context)
        self._accepted_losses: dict[tuple[str, ...], set[Path]] = {}

    def commands(self) -> Iterable[Command]:
        """Save, Save as, and the two exports."""
        yield Command(
            "file.save", tr("Sa&ve"), tr("Save the board to the file that is open"), self._save, ("Ctrl+S",)
        )
        yield Command(
            "file.save_as",
            tr("&Save as…"),
            tr("Save the board to a file that you name"),
            self.save_as,
            ("Ctrl+Shift+S",),
        )
        yield Command("export.png", tr("&PNG picture…"), tr("Save a picture of the board"), self._export_png)
        yield Command(
            "export.gif", tr("Animated &GIF…"), tr("Save a film of the coming generations"), self._export_gif
        )

    def _board_now(self) -> _WithBoard:
        """A function that hands over the board as the moves made so far leave it, once they are made."""
        context, sandbox, game = self.context, self.context.sandbox, self.context.sandbox.game
        boards: list[_BoardToSave] = []

        def keep() -> None:
            world = sandbox.sessions[game].world
            boards.append(_BoardToSave(world, sandbox.document_of(game), sandbox.save_point(game)))

        context.end_input()
        if not context.session.busy:
            keep()
            return lambda use: use(boards[0])
        context.after_moves(keep)
        return lambda use: context.with_current_board(lambda: use(boards[0]))

    def _folder(self) -> Path:
        folder = starting_folder(self.context.profile)
        return Path(os.path.expanduser("~")) if is_in_collection(folder) else folder

    def _stem(self) -> str:
        return os.path.splitext(self.context.sandbox.document.title)[0]

    def _suggested_name(self) -> str:
        """The open file's name if that may be written over, and otherwise one that spares it."""
        document = self.context.sandbox.document
        if document.path is None:
            return self._stem()
        if document.stamp:
            return document.path.name
        is_table = document.path.suffix.lower() == ".csv"
        suffix = ".csv" if is_table else best_suffix(self.context.world)
        stem = os.path.splitext(document.title.removesuffix(".gz"))[0]
        return f"{stem}-2{suffix}" if stem + suffix == document.path.name else stem + suffix

    def _save(self) -> None:
        if self.context.sandbox.document.stamp:
            self._board_now()(self._save_in_place)
        else:
            self.save_as()

    def _save_in_place(self, board: _BoardToSave) -> None:
        path = board.document.path
        if path is None or not board.document.stamp:  # A new game was still on its way.
            self.save_as()
            return
        write = partial(self._check_losses, path, lambda: None, board, in_place=True)

        def checked(found: tuple[str, bool]) -> None:
            stamp, writable = found
            if stamp and not writable:
                self.save_as()
            elif stamp == board.document.stamp:
                write()
            else:
                words = (
                    tr("{name} has changed on disk since you opened or saved it.", name=path.name)
                    if stamp
                    else tr("{name} has been moved or deleted.", name=path.name)
                )
                choices = (tr("Save &anyway"), write), (tr("&Save as…"), self.save_as)
                self.context.show_message(tr("The file has changed"), words, *choices)

        self.context.run_job(
            tr("Saving {name}", name=path.name),
            lambda _report: (file_stamp(path), may_write_over(path)),
            checked,
            _CANNOT_SAVE.format(name=path.name),
        )

    def save_as(self, then: _Then = lambda: None) -> None:
        """Ask for a file and save the board there. `then` is called only if it was saved."""
        with_board, profile = self._board_now(), self.context.profile

        def chosen(path: Path) -> None:
            if path.suffix.lower() in _FORMATS:
                profile.last_format = path.suffix.lower()
            with_board(partial(self._check_losses, path, then))

        folder, name = self._folder(), self._suggested_name()
        SavePicker(
            self.context.gui, tr("Save as"), folder, chosen, name, _FORMATS, profile.last_format, _ADVICE
        ).show()

    def _check_losses(self, path: Path, then: _Then, board: _BoardToSave, in_place: bool = False) -> None:
        """Ask once about each loss, and for a save in place, once for each file."""
        with self.context.showing_errors(_CANNOT_SAVE.format(name=path.name)):
            lost = tuple(losses(board.world, path, board.document.has_notes))
            accepted = self._accepted_losses.setdefault(lost, set())

            def write() -> None:
                accepted.add(path)
                self._write(board, path, then)

            if not lost or (path in accepted if in_place else accepted):
                write()
                return
            words = tr(
                "{name} cannot hold {things}. RLE keeps the whole board.",
                name=path.name,
                things=joined("; ", lost),
            )
            as_rle = tr("Save as &RLE"), partial(self._as_rle, board, path, then)
            self.context.show_message(
                tr("This format leaves something out"), words, (tr("Save &anyway"), write), as_rle
            )

    def _as_rle(self, board: _BoardToSave, path: Path, then: _Then) -> None:
        path = path.with_suffix(".rle")
        SavePicker.confirm(self.context.gui, path, partial(self._write, board, path, then))

    def _write(self, board: _BoardToSave, path: Path, then: _Then) -> None:
        context, (name, author, comments) = self.context, board.point.notes

        def write(report: Report) -> str:
            save(board.world, path, name=name, author=author, comments=comments, report=report)
            return file_stamp(path) if may_write_over(path) else ""

        def saved(stamp: str) -> None:
            context.sandbox.mark_saved(board.document, board.point, path, stamp)
            context.profile.remember(path)
            context.show_notice(tr("Saved {name}", name=path.name))
            then()

        writes = FileWrite(path.name, finish_at_exit=True)
        context.run_job(
            tr("Saving {name}", name=path.name), write, saved, _CANNOT_SAVE.format(name=path.name), writes
        )

    def _export_png(self) -> None:
        from game.formats.images import export_png  # Pillow would hold up the first frame.

        profile = self.context.profile
        palette, grid = profile.current_theme().palette, profile.show_grid
        self._export(
            "PNG",
            self._board_now(),
            lambda world, path, report: export_png(world, path, palette, grid=grid, progress=report),
        )

    def _export_gif(self) -> None:
        from game.formats.images import MOST_FRAMES, export_gif  # As above.

        profile = self.context.profile
        palette, grid = profile.current_theme().palette, profile.show_grid
        with_board = self._board_now()
        seconds = min(max(profile.cycle_ms / 1000, _FRAME_SECONDS[0]), _FRAME_SECONDS[1])

        def pick(text: str) -> None:
            count = (
                parse_input.whole_number(
                    text,
                    tr("The number of generations"),
                    2,
                    MOST_FRAMES,
                    language=self.context.services.language,
                )
                - 1
            )
            self._export(
                "GIF",
                with_board,
                lambda world, path, report: export_gif(
                    world, path, palette, count, seconds, grid=grid, progress=report
                ),
            )

        question = tr("How many generations, counting this one?")
        self.context.prompt(tr("Export an animated GIF"), question, "60", pick, tr("Next"))

    def _export(
        self, kind: str, with_board: _WithBoard, write: Callable[[Universe, Path, Report], object]
    ) -> None:
        context, suffix = self.context, f".{kind.lower()}"

        def chosen(path: Path) -> None:
            def done(_result: object) -> None:
                context.profile.last_folder = os.path.abspath(path.parent)
                context.show_notice(tr("Exported {name}", name=path.name))

            failure = tr("Could not export {name}", name=path.name)

            def start(board: _BoardToSave) -> None:
                title = tr("Exporting {name}", name=path.name)
                context.run_job(title, partial(write, board.world, path), done, failure, FileWrite(path.name))

            if path.suffix.lower() == suffix:
                with_board(start)
            else:
                context.show_message(
                    failure, tr("The name of a {format} must end in {suffix}.", format=kind, suffix=suffix)
                )

        title, name = tr("Export a {format}", format=kind), (self._stem() or "board") + suffix
        SavePicker(context.gui, title, self._folder(), chosen, name, {suffix: kind}).show()
