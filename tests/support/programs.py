"""Outside programs, and features of the system, that some tests need."""

import os
import shutil
import sys

import pytest


def not_on_windows(lack):
    """The mark of a test that needs something which Windows lacks."""
    return pytest.mark.skipif(sys.platform == "win32", reason=f"Windows has no {lack}")


def need(*programs):
    """Skip the test when a program is missing, except in CI, where that is a failure."""
    missing = [program for program in programs if shutil.which(program) is None]
    if missing:
        reason = f"needs {', '.join(missing)}, not found on PATH"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
