"""The errors that tell bad input apart from a bug."""

from game.common.language import tr


class InputError(ValueError):
    """Something that a user or a caller gave and that cannot be used. Its text says why, in plain words."""


EXPECTED_ERRORS = (InputError, OSError, MemoryError)
"""The failures that are shown to the user as they are. Any other is a bug, and is logged."""


def cause_of(error: BaseException) -> str:
    """Why something failed, in plain words. Unlike `str(error)`, it can still be translated."""
    if isinstance(error, MemoryError):
        return tr("there is not enough memory")
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return error.args[0] if error.args and isinstance(error.args[0], str) else str(error)
