"""The errors that tell bad input apart from a bug."""

import os

from game.common.language import tr


class InputError(ValueError):
    """Something that a user or a caller gave and that cannot be used. Its text says why, in plain words."""


EXPECTED_ERRORS = (InputError, OSError, MemoryError)
"""The failures that are shown to the user as they are. Any other is a bug, and is logged."""


# The system words these itself, always in English. Listing the common ones lets a window translate them.
_SYSTEM_CAUSES: dict[str, str] = {
    cause: cause
    for cause in (
        tr("No such file or directory"),
        tr("Permission denied"),
        tr("Is a directory"),
        tr("Not a directory"),
        tr("File exists"),
        tr("File name too long"),
        tr("No space left on device"),
        tr("Read-only file system"),
    )
}


def cause_of(error: BaseException) -> str:
    """Why something failed, in plain words. Unlike `str(error)`, it can still be translated."""
    if isinstance(error, MemoryError):
        return tr("there is not enough memory")
    if isinstance(error, FileNotFoundError) and getattr(error, "winerror", None):
        return tr("No such file or directory")  # Windows words it in its own language.
    if isinstance(error, OSError) and error.strerror:
        return _SYSTEM_CAUSES.get(error.strerror, error.strerror)
    return error.args[0] if len(error.args) == 1 and isinstance(error.args[0], str) else str(error)


def quoted_path(path: str | os.PathLike[str]) -> str:
    """A path for a message: as `repr` shows it, except that Windows' backslashes are not doubled."""
    return repr(os.fspath(path)).replace(repr(os.sep)[1:-1], os.sep)
