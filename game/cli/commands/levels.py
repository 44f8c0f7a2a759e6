"""The command `gliderbox levels`: check puzzle levels, or search for their pars."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import asdict
from itertools import groupby
from typing import TypeVar

from game.cli import INTERRUPTED
from game.cli.messages import TerminalBar, say
from game.common.errors import InputError
from game.common.progress import Report
from game.play.jobs import Job
from game.play.puzzles.convoy.level import Level
from game.play.puzzles.convoy.level_file import par_text
from game.play.puzzles.convoy.search import FoundPar, search
from game.play.puzzles.detective.generator import make_level
from game.play.puzzles.detective.level import DETECTIVE
from game.play.puzzles.kind import LevelAudit, PuzzleLevel
from game.play.puzzles.kinds import KINDS, find_kind, find_level

T = TypeVar("T")
_WAIT_SECONDS = 0.2


def levels(args: Namespace) -> int:
    """Report on the named levels, or the bundled ones of a kind. Returns 1 if any is unsound."""
    chosen = _chosen(args)
    if args.search:
        convoys = [level for level in chosen if isinstance(level, Level)]
        if len(convoys) < len(chosen):
            raise InputError("--search works only on Convoy levels")
        return _search(convoys, args.json)
    audits = _audits(chosen)
    print(json.dumps([asdict(each) for each in audits], indent=2) if args.json else _tables(audits))
    for each in audits:
        for fault in each.faults:
            say(f"{each.key}: {fault}")
    return int(any(each.faults for each in audits))


def _chosen(args: Namespace) -> Sequence[PuzzleLevel]:
    kind = find_kind(args.kind)
    if args.seed is None and args.size is None:
        return [find_level(str(name), args.kind) for name in args.files] or kind.bundled()
    if kind is not DETECTIVE or args.files:
        raise InputError("--seed and --size make a level to order, so they need --kind detective and no FILE")
    return [make_level(args.seed or 0, 8 if args.size is None else args.size)]


def _interruptibly(work: Callable[[Report], T], bar: TerminalBar, done: Callable[[], int]) -> T:
    """Run work as a job, so that Ctrl+C is heard even during a compile, and keep the bar at `done`."""
    # Not a `background` worker, which gives way to every other program.
    job = Job(ThreadPoolExecutor(1), work)
    try:
        while not job.wait(_WAIT_SECONDS):
            bar.show(done())
    except KeyboardInterrupt:
        job.cancel()
        if not job.wait(_WAIT_SECONDS):
            # The compiler cannot be stopped, and may crash if Python shuts down around it.
            bar.close()
            sys.stderr.flush()
            os._exit(INTERRUPTED)
        raise
    return job.result()


def _audits(chosen: Sequence[PuzzleLevel]) -> list[LevelAudit]:
    audits: list[LevelAudit] = []
    with closing(TerminalBar(total=len(chosen), unit="level")) as bar:
        _interruptibly(
            lambda report: audits.extend(KINDS[level.kind].audit(level, report) for level in chosen),
            bar,
            lambda: len(audits),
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

    with closing(TerminalBar(desc=level.name, unit=" games", unit_scale=True)) as bar:
        return _interruptibly(work, bar, lambda: played)


def _tables(audits: Sequence[LevelAudit]) -> str:
    """A table for each run of levels of one kind."""
    rows = [{**each.columns(), "Sound": "no" if each.faults else "yes"} for each in audits]
    return "\n\n".join(_table(list(alike)) for _, alike in groupby(rows, key=list))


def _table(rows: Sequence[Mapping[str, str]]) -> str:
    """Rows under their headings, with figures set to the right."""
    columns = []
    for heading in rows[0]:
        texts = [row[heading] for row in rows]
        figures = heading != "Level" and all(text[0] in "-0123456789" for text in texts)
        width = max(map(len, (heading, *texts)))
        columns.append([text.rjust(width) if figures else text.ljust(width) for text in (heading, *texts)])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))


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
