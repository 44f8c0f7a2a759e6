"""The commands that save the board, and export pictures of it."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path

from game.common.language import joined, tr
from game.common.progress import Report
from game.formats import SAVE_SUFFIXES, losses, save
from game.life.universe import Universe
from game.play import parse_input
from game.ui.desktop.context import DesktopContext, Feature, FileWrite
from game.ui.desktop.features.opening import starting_folder
from game.ui.toolkit.commands import Command
from game.ui.toolkit.file_picker import SavePicker

_FORMATS = {
    suffix: joined(" ", (label, f"({suffix})"))
    for suffix, label in (SAVE_SUFFIXES | {".lif": tr("Pairs")}).items()
}
_CANNOT_SAVE = tr("Could not save {name}")
_FRAME_SECONDS = (0.04, 2.0)
_WithBoard = Callable[[Callable[[Universe], object]], object]


class SaveCommands(Feature):
    """The commands that save and export the board as it stood when the user asked, even if it runs on."""

    def __init__(self, context: DesktopContext) -> None:
        super().__init__(context)
        self._accepted_losses: set[tuple[str, ...]] = set()

    def commands(self) -> Iterable[Command]:
        """Save as, and the two exports."""
        yield Command(
            "file.save",
            tr("&Save as…"),
            tr("Save the board to a file"),
            self.save_as,
            ("Ctrl+S", "Ctrl+Shift+S"),
        )
        yield Command("export.png", tr("&PNG picture…"), tr("Save a picture of the board"), self._export_png)
        yield Command(
            "export.gif", tr("Animated &GIF…"), tr("Save a film of the coming generations"), self._export_gif
        )

    def _board_now(self) -> _WithBoard:
        """A function that hands over the board as the moves made so far leave it, once they are made."""
        context, session = self.context, self.context.session
        context.end_input()
        if not session.busy:
            world = session.world
            return lambda use: use(world)
        boards: list[Universe] = []
        context.after_moves(lambda: boards.append(session.world))
        return lambda use: context.with_current_board(lambda: use(boards[0]))

    def _pick(
        self, title: str, name: str, formats: Mapping[str, str], chosen: Callable[[Path], object]
    ) -> None:
        SavePicker(
            self.context.gui, title, starting_folder(self.context.profile), chosen, name, formats
        ).show()

    def _stem(self) -> str:
        return os.path.splitext(self.context.sandbox.document.title)[0]

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        """Ask for a file and save the board there. `then` is called only if it was saved."""
        path = self.context.sandbox.document.path
        name = path.name if path is not None and path.suffix.lower() in SAVE_SUFFIXES else self._stem()
        with_board = self._board_now()
        self._pick(
            tr("Save as"), name, _FORMATS, lambda path: with_board(partial(self._check_losses, path, then))
        )

    def _check_losses(self, path: Path, then: Callable[[], object], world: Universe) -> None:
        with self.context.showing_errors(_CANNOT_SAVE.format(name=path.name)):
            lost = tuple(losses(world, path, self.context.sandbox.document.has_notes))
            if not lost or lost in self._accepted_losses:
                self._write(world, path, then)
                return

            def anyway() -> None:
                self._accepted_losses.add(lost)
                self._write(world, path, then)

            words = tr(
                "{name} cannot hold {things}. RLE keeps the whole board.",
                name=path.name,
                things=joined("; ", lost),
            )
            as_rle = tr("Save as &RLE"), partial(self._as_rle, world, path, then)
            self.context.show_message(
                tr("This format leaves something out"), words, (tr("Save &anyway"), anyway), as_rle
            )

    def _as_rle(self, world: Universe, path: Path, then: Callable[[], object]) -> None:
        path = path.with_suffix(".rle")
        SavePicker.confirm(self.context.gui, path, partial(self._write, world, path, then))

    def _write(self, world: Universe, path: Path, then: Callable[[], object]) -> None:
        context = self.context
        document = context.sandbox.document

        def write(report: Report) -> None:
            save(
                world,
                path,
                name=document.name,
                author=document.author,
                comments=document.comments,
                report=report,
            )

        def saved(_nothing: None) -> None:
            document.title, document.path = path.name, path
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
            count = parse_input.whole_number(text, tr("The number of generations"), 2, MOST_FRAMES) - 1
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

            def start(world: Universe) -> None:
                title = tr("Exporting {name}", name=path.name)
                context.run_job(title, partial(write, world, path), done, failure, FileWrite(path.name))

            if path.suffix.lower() == suffix:
                with_board(start)
            else:
                context.show_message(
                    failure, tr("The name of a {format} must end in {suffix}.", format=kind, suffix=suffix)
                )

        self._pick(
            tr("Export a {format}", format=kind), (self._stem() or "board") + suffix, {suffix: kind}, chosen
        )
