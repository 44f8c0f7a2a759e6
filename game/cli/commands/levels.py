"""The command `gliderbox levels`: check puzzle levels, or search for their pars."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from typing import TypeVar

from tqdm import tqdm

from game.cli import INTERRUPTED
from game.cli.messages import say
from game.common.progress import Report
from game.play.jobs import Job
from game.play.puzzles.convoy.audit import Audit, audit
from game.play.puzzles.convoy.level import Level
from game.play.puzzles.convoy.level_file import bundled_levels, find_level, par_text
from game.play.puzzles.convoy.search import FoundPar, search

T = TypeVar("T")
_WAIT_SECONDS = 0.2


def levels(args: Namespace) -> int:
    """Report on the named levels, or all the bundled ones. Returns 1 if any is unsound or has no solution."""
    chosen = [find_level(str(name)) for name in args.files] or bundled_levels()
    if args.search:
        return _search(chosen, args.json)
    audits = _audits(chosen)
    print(json.dumps([asdict(each) for each in audits], indent=2) if args.json else _table(audits))
    for each in audits:
        for fault in each.faults:
            say(f"{each.key}: {fault}")
    return int(any(each.faults for each in audits))


def _interruptibly(work: Callable[[Report], T], bar: tqdm, done: Callable[[], int]) -> T:
    """Run work as a job, so that Ctrl+C is heard even during a compile, and keep the bar at `done`."""
    # Not a `background` worker, which gives way to every other program.
    job = Job(ThreadPoolExecutor(1), work)
    try:
        while not job.wait(_WAIT_SECONDS):
            bar.update(done() - bar.n)
    except KeyboardInterrupt:
        job.cancel()
        if not job.wait(_WAIT_SECONDS):
            # The compiler cannot be stopped, and may crash if Python shuts down around it.
            bar.close()
            sys.stderr.flush()
            os._exit(INTERRUPTED)
        raise
    return job.result()


def _audits(chosen: Sequence[Level]) -> list[Audit]:
    audits: list[Audit] = []
    with tqdm(total=len(chosen), unit="level", miniters=0, delay=1, leave=False, disable=None) as bar:
        _interruptibly(
            lambda report: audits.extend(audit(level, report) for level in chosen), bar, lambda: len(audits)
        )
    return audits


def _finding(level: Level) -> FoundPar | None:
    played = 0

    def work(report: Report) -> FoundPar | None:
        def count(games: int) -> None:
            nonlocal played
            played += games
            report(0)  # Nobody can tell how far off a win is.

        return search(level, progress=count)

    with tqdm(
        desc=level.name, unit=" games", unit_scale=True, miniters=0, delay=1, leave=False, disable=None
    ) as bar:
        return _interruptibly(work, bar, lambda: played)


def _table(audits: Sequence[Audit]) -> str:
    width = max(len("Level"), *(len(each.name) for each in audits))
    row = f"{{:{width}}}  {{:7}}  {{:>6}}  {{:>11}}  {{:>15}}  {{:>11}}  {{}}"
    lines = [row.format("Level", "Goal", "Budget", "Par gliders", "Par generations", "Random wins", "Sound")]
    for each in audits:
        rate = "-" if each.random_par_rate is None else f"{each.random_par_rate:.1%}"
        pars = each.par_gliders or "-", each.par_generations or "-"
        lines.append(
            row.format(each.name, each.goal, each.budget, *pars, rate, "no" if each.faults else "yes")
        )
    return "\n".join(lines)


def _search(chosen: Sequence[Level], as_json: bool) -> int:
    reports = []
    for level in chosen:
        found = _finding(level)
        toml = found and par_text(found.par, [found.shots])
        pars = {
            "par_gliders": found and found.par.gliders,
            "par_generations": found and found.par.generations,
        }
        reports.append({"name": level.name, **pars, "toml": toml})
        if not toml:
            say(f"{level.key}: The search found no way to win within the budget.")
        elif not as_json:
            print(f"# {level.key}\n{toml}" if len(chosen) > 1 else toml, flush=True)
    if as_json:
        print(json.dumps(reports, indent=2))
    return int(not all(report["toml"] for report in reports))
