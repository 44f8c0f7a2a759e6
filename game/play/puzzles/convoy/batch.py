"""The playing of thousands of games at a time, on the kernels, for the search and the audit."""

from collections.abc import Callable

import numpy as np

from game.common.progress import Report, no_report
from game.play.puzzles.convoy.contact_kernel import first_contacts
from game.play.puzzles.convoy.level import MAX_PERIOD, Level
from game.play.puzzles.convoy.packed_level import pack_level
from game.play.puzzles.convoy.referee import Recording
from game.play.puzzles.convoy.referee_kernel import play_all

# A kernel cannot be interrupted, so each call is given at most about a tenth of a second's work.
_WORD_STEPS_A_CALL = 50_000_000
_FLIGHTS_A_CALL = 4096


def in_firing_order(games: np.ndarray) -> np.ndarray:
    """Shot arrays [..., shot] sorted by delay, then position, so that their given order cannot matter."""
    order = np.lexsort(np.moveaxis(games, -1, 0)[::-1])
    return np.take_along_axis(games, order[..., None], axis=-2)


def play_games(
    level: Level,
    games: np.ndarray,
    deadline: int | None = None,
    patience: int = MAX_PERIOD,
    spare_faults: int = 0,
    report: Report = no_report,
) -> np.ndarray:
    """An OUTCOME for each of many shot arrays, whose legality is the caller's concern."""
    packed, deadline = pack_level(level), level.time_limit if deadline is None else deadline
    size = _WORD_STEPS_A_CALL // (packed.start.size * (deadline + patience))
    return _in_parts(
        lambda part: play_all(packed, in_firing_order(part), deadline, patience, spare_faults),
        games,
        size,
        report,
    )


def all_contacts(scene: Recording, shots: np.ndarray, report: Report = no_report) -> np.ndarray:
    """What `contacts` gives, for any number of shots."""
    return _in_parts(
        lambda part: first_contacts(scene.packed, scene.boards, part), shots, _FLIGHTS_A_CALL, report
    )


def _in_parts(
    work: Callable[[np.ndarray], np.ndarray], items: np.ndarray, size: int, report: Report
) -> np.ndarray:
    results = []
    for start in range(0, max(len(items), 1), size):
        results.append(work(np.array(items[start : start + size], np.int64, order="C")))
        report(min((start + size) / max(len(items), 1), 1))
    return np.concatenate(results)
