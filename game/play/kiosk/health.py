"""The figures by which the staff can tell that the exhibit is well."""

import logging


class Health(logging.Handler):
    """When the exhibit started, and how many warnings and errors it has logged since."""

    def __init__(self, now: float) -> None:
        super().__init__(logging.WARNING)
        self.started_at = now
        self.warnings = self.errors = 0

    def watch(self) -> None:
        """Count what Gliderbox logs, until `close`."""
        logging.getLogger("game").addHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        """Count one record."""
        if record.levelno >= logging.ERROR:
            self.errors += 1
        else:
            self.warnings += 1

    def close(self) -> None:
        """Stop counting."""
        logging.getLogger("game").removeHandler(self)
        super().close()
