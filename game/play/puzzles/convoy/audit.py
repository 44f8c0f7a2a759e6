"""The check that a level is sound: it is won at par, lost by doing nothing, and not won by luck."""

from dataclasses import dataclass, replace

import numpy as np

from game.common.progress import Report, no_report
from game.play.puzzles.convoy.batch import all_contacts, play_games
from game.play.puzzles.convoy.level import Level
from game.play.puzzles.convoy.packed_level import Ending, shots_from
from game.play.puzzles.convoy.referee import judge, record_game
from game.play.puzzles.convoy.search import distinct_shots

RANDOM_ATTEMPTS = 1000
MAX_RANDOM_RATE = 0.2
_SEED = 0
_MAX_DRAWS = 20


@dataclass(frozen=True)
class Audit:
    """The findings from replaying a level. It is sound if there are no `faults`."""

    name: str
    key: str
    goal: str
    budget: int
    par_gliders: int | None
    par_generations: int | None
    solution_wins: bool
    idle_wins: bool
    random_par_rate: float | None
    random_attempts: int
    faults: tuple[str, ...]

    def columns(self) -> dict[str, str]:
        """Its row in the table that `levels` prints."""
        return {
            "Level": self.name,
            "Goal": self.goal,
            "Budget": str(self.budget),
            "Par gliders": str(self.par_gliders or "-"),
            "Par generations": str(self.par_generations or "-"),
            "Random wins": "-" if self.random_par_rate is None else f"{self.random_par_rate:.1%}",
        }


def random_attempts(
    level: Level, gliders: int, count: int = RANDOM_ATTEMPTS, seed: int = _SEED, report: Report = no_report
) -> np.ndarray:
    """Legal attempts, [attempt, shot], in which every glider is on course to meet a ship or a gun.

    There are fewer than `count` only if the zones have hardly room for so many gliders.
    """
    shots = distinct_shots(level, report)
    for scene in (replace(level, structures=()), level):
        on_course = all_contacts(record_game(scene, (), report=report), shots, report) >= 0
        # A convoy that is out of reach has to be got at through the obstacles.
        if on_course.any():
            break
    shots = shots[on_course]
    random = np.random.default_rng(seed)
    attempts: list[np.ndarray] = []
    for _ in range(count * _MAX_DRAWS if len(shots) else 0):
        report(len(attempts) / count)
        attempt = shots[random.integers(len(shots), size=gliders)]
        if not level.first_objection(shots_from(attempt)):
            attempts.append(attempt)
        if len(attempts) == count:
            break
    return np.array(attempts, np.int64).reshape(-1, gliders, 4)


def audit(level: Level, report: Report = no_report) -> Audit:
    """Replay the level's solutions, an attempt with no shots, and seeded random attempts.

    The share that it reports is that of the current stage.
    """
    verdicts = [judge(level, shots, report) for shots in level.solutions]
    faults = [
        f"solution[{number}] loses. {verdict.reason}"
        for number, verdict in enumerate(verdicts, 1)
        if not verdict.won
    ]
    wins = [verdict for verdict in verdicts if verdict.won]
    idle_wins = judge(level, (), report).won
    if idle_wins:
        faults.append("It is won by firing nothing.")
    par, rate, attempts = level.par, None, 0
    if par is None or not verdicts:
        faults.append("It needs a par and a solution, which --search finds.")
    if par:
        if wins and min(verdict.gliders for verdict in wins) > par.gliders:
            faults.append("No solution meets par.gliders.")
        if wins and min(verdict.generation for verdict in wins) > par.generations:
            faults.append("No solution meets par.generations.")
        games = random_attempts(level, par.gliders, report=report)
        endings = play_games(level, games, report=report)["ending"]
        attempts = len(endings)
        rate = round(float(np.mean(endings == Ending.WON)), 4) if attempts else 0.0
        if rate >= MAX_RANDOM_RATE and not level.lesson:
            faults.append(f"Luck wins {rate:.0%} of attempts at par. Make it harder, or set lesson = true.")
    return Audit(
        name=level.name,
        key=level.key,
        goal=level.goal.value,
        budget=level.budget,
        par_gliders=par.gliders if par else None,
        par_generations=par.generations if par else None,
        solution_wins=bool(verdicts) and len(wins) == len(verdicts),
        idle_wins=idle_wins,
        random_par_rate=rate,
        random_attempts=attempts,
        faults=tuple(faults),
    )
