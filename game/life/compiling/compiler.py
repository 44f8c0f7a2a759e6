"""A child process that compiles kernels into numba's disk cache, from which its parent then only loads them.

Compiling is mostly Python, so on a thread it would fight the window for the interpreter and could not be
stopped. The parent writes pickled `KernelSet`s to the child, which answers each with a byte.
"""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, BinaryIO

from game.life.compiling.loading import KernelSet

_NICENESS = 10


class CompilerProcess:
    """The parent's end of the child. The child ends when this is closed, or when the parent dies."""

    def __init__(self) -> None:
        options: dict[str, Any] = {"start_new_session": True}  # so that Ctrl+C reaches only the parent
        if sys.platform == "win32":
            options = {"creationflags": subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW}
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            **options,
        )

    def compile(self, kernels: KernelSet) -> None:
        """Wait until the child has compiled these, or has ended."""
        assert self._child.stdin and self._child.stdout
        with suppress(OSError):
            self._child.stdin.write(pickle.dumps(kernels))
            self._child.stdout.read(1)

    def kill(self) -> None:
        """End the child at once, from any thread. numba replaces cache files whole, so none is left torn."""
        self._child.kill()

    def close(self) -> None:
        """End the child, and release its pipes."""
        with suppress(OSError), self._child:
            self.kill()


def _listen(pipe: BinaryIO, requests: SimpleQueue[KernelSet]) -> None:
    """Pass on the parent's requests, and end the process, even in mid-compile, once the parent has gone."""
    try:
        while True:
            requests.put(pickle.load(pipe))
    finally:
        os._exit(0)


def _serve() -> None:
    if hasattr(os, "setpriority"):
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, 0, _NICENESS)
    pipe, answers = os.fdopen(os.dup(0), "rb"), os.dup(1)
    # On Windows a library that looks at standard input as it loads would wait for the listener's read to end.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # pygame greets on standard output
    requests: SimpleQueue[KernelSet] = SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, requests), daemon=True).start()
    try:
        while True:
            requests.get().load()
            os.write(answers, b".")
    finally:
        os._exit(1)  # The parent then compiles for itself, and logs what is wrong.


if __name__ == "__main__":
    _serve()
