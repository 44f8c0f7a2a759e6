"""Run the benchmarks and print a table: `python -m tests.benchmarks [MODULE ...]`.

A benchmark is any module in this folder with a `run()` that yields rows: work, measured, target, met.
The exit status is 1 if a target is missed.
"""

import argparse
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

from game.life.compiling.loading import forced
from tests.benchmarks.measure import Result

VERDICTS = {True: "met", False: "MISSED", None: ""}


def main() -> int:
    """Print each chosen benchmark's rows, as a Markdown table, while they are measured."""
    names = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    names.remove("__main__")
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description="Measure Gliderbox.")
    parser.add_argument("modules", nargs="*", metavar="MODULE", help="those to run; by default, all")
    chosen = parser.parse_args().modules
    missed = 0
    for name in chosen or names:
        run = getattr(import_module(f"tests.benchmarks.{name}"), "run", None) if name in names else None
        if run is not None:
            with forced("kernels"):  # Programs that a benchmark starts choose for themselves.
                missed += print_table(name, run())
        elif chosen:
            parser.error(f"there is no benchmark called {name}")
    print(f"\nTargets missed: {missed}")
    return 1 if missed else 0


def print_table(name, rows) -> int:
    """Print rows as they come, and return how many miss their target."""
    print(f"\n### {name}\n")
    print_row("Work", "Measured", "Target", "Result")
    print_row("---", "---", "---", "---")
    missed = 0
    for row in rows:
        work, measured, target, met = Result(*row)
        verdict = VERDICTS[None if met is None else bool(met)]
        print_row(work, measured, target, verdict)
        missed += verdict == VERDICTS[False]
    return missed


def print_row(work, measured, target, verdict) -> None:
    """Print one line of a table."""
    print(f"| {work:<62} | {measured:<38} | {target:<40} | {verdict:<6} |", flush=True)


if __name__ == "__main__":
    sys.exit(main())
