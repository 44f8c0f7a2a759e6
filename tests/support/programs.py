"""Outside programs that some tests need."""

import os
import shutil

import pytest


def need(*programs):
    """Skip the test when a program is missing, except in CI, where that is a failure."""
    missing = [program for program in programs if shutil.which(program) is None]
    if missing:
        reason = f"needs {', '.join(missing)}, not found on PATH"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
