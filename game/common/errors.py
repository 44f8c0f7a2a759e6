"""The errors that tell bad input apart from a bug."""


class InputError(ValueError):
    """Something that a user or a caller gave and that cannot be used. Its text says why, in plain words."""


EXPECTED_ERRORS = (InputError, OSError, MemoryError)
"""The failures that are shown to the user as they are. Any other is a bug, and is logged."""
