"""Collections of pattern files from elsewhere: an installed Golly's, and the user's folders and zips."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from game.common.errors import InputError
from game.common.geometry import Size
from game.common.language import tr
from game.common.progress import Report
from game.formats import load_any
from game.formats.streams.cancellable import open_for_reading
from game.formats.streams.unpack import SeveralPatternsError, read_limited, unpacked
from game.life.pattern import Pattern

_SUFFIXES = (".cells", ".lif", ".life", ".mc", ".mcl", ".rle", ".zip")
_MOST_LOOKED_AT = 100_000  # files and folders


@dataclass(frozen=True)
class CollectedFile:
    """A pattern file in a collection. `place` is its path from the top of the collection."""

    place: PurePosixPath
    path: Path
    member: str | None = None  # where `path` is a zip

    @property
    def name(self) -> str:
        """The file's name without its suffixes."""
        return PurePosixPath(self.place.name.removesuffix(".gz")).stem

    @property
    def folder(self) -> str:
        """The folders that it is in, from the top of the collection."""
        return " / ".join(self.place.parts[:-1])

    def read(self, board: Size | None, report: Report) -> Pattern:
        """Its pattern, whatever the size."""
        return load_any(self.path, board=board, report=report, member=self.member)


def list_collection(path: Path, report: Report) -> list[CollectedFile]:
    """The pattern files in a folder and those within it, or in a zip. Raises InputError or OSError."""
    files = _in_folder(path, report) if os.path.isdir(path) else _in_zip(path, report)
    return sorted(files, key=lambda file: (file.folder.casefold(), file.name.casefold()))


def _in_folder(top: Path, report: Report) -> Iterator[CollectedFile]:
    looked_at = 0
    for folder, folders, names in os.walk(top):
        report(0.0)
        looked_at += 1 + len(names)
        if looked_at > _MOST_LOOKED_AT:
            raise InputError(
                tr("the folder holds over {limit:,} files; choose one inside it", limit=_MOST_LOOKED_AT)
            )
        folders[:] = [name for name in folders if not name.startswith(".")]
        place = PurePosixPath(*Path(folder).relative_to(top).parts)
        for name in names:
            if name.lower().removesuffix(".gz").endswith(_SUFFIXES) and not name.startswith("."):
                yield CollectedFile(place / name, Path(folder, name))


def _in_zip(path: Path, report: Report) -> list[CollectedFile]:
    with open_for_reading(os.fspath(path)) as stream:
        data = read_limited(stream, report)
    if not data.startswith(b"PK"):
        raise InputError(tr("a collection is a folder or a zip file, and this is neither"))
    try:
        unpacked(data, report)
    except SeveralPatternsError as several:
        return [CollectedFile(PurePosixPath(name), path, name) for name in several.members]
    return [CollectedFile(PurePosixPath(path.name), path)]
