"""The puzzle's background work: it needs no compiler, stops when unwanted, and never holds up a frame."""

import subprocess
import sys
import threading
from pathlib import Path

import pytest

from game.play.jobs import background
from game.play.puzzles.convoy import referee
from game.play.puzzles.convoy.level_file import bundled_levels
from game.play.puzzles.kinds import all_bundled_levels
from game.play.puzzles.scores import Scores
from game.play.puzzles.stars import Record
from game.play.storage.folders import Folders
from game.ui.puzzles.options import PuzzleOptions
from tests.support.desktop_session import eventually
from tests.support.player import fake_services
from tests.support.puzzle_player import PuzzlePlayer

FIRST = bundled_levels()[0]

WIN_AND_EXIT_ON_A_SLOW_DISK = """
import sys, threading, time
from pathlib import Path
from game.play.storage import toml_store as store
from tests.support.desktop_session import eventually
from tests.ui.puzzles.test_jobs import threaded_player

write, closed = store.write_toml, threading.Event()
store.write_toml = lambda *arguments: (closed.wait(), time.sleep(0.5), write(*arguments))
player = threaded_player(Path(sys.argv[1]))
player.tap(26, 20)
player.press("Space")
eventually(lambda: (player.frames(1, 0.25), player.round.result)[1], "the result")
player.leave()
closed.set()
assert not [name for name in sys.modules if name.startswith("game.play.puzzles") and "kernel" in name]
"""


def threaded_player(home):
    return PuzzlePlayer(home, PuzzleOptions(start=FIRST), services=fake_services(home, executor=background))


def test_a_win_needs_no_kernel_and_a_slow_disk_neither_stalls_nor_loses_it(tmp_path):
    command = [sys.executable, "-c", WIN_AND_EXIT_ON_A_SLOW_DISK, str(tmp_path)]
    subprocess.run(command, cwd=Path(__file__).parents[3], check=True, timeout=60)
    assert Scores.for_user(Folders.under(tmp_path), pytest.fail).record(FIRST) == Record(1, 50)


@pytest.mark.parametrize("way_out", ["Levels", "Exit", "another aim"])
def test_work_that_is_no_longer_wanted_stops_at_its_next_generation(tmp_path, monkeypatch, way_out):
    player, turn = threaded_player(tmp_path), referee.remembered_turn
    eventually(lambda: (player.frames(), player.round.forecast)[1], "the first forecast")
    entered, resume, turns = threading.Event(), threading.Event(), []

    def held_turn(rules, board):
        turns.append(board)
        entered.set()
        resume.wait(30)
        return turn(rules, board)

    monkeypatch.setattr(referee, "remembered_turn", held_turn)
    player.tap(26, 20)
    player.frames(2, 1)
    assert entered.wait(30)
    job = player.round._forecasting
    if way_out == "another aim":
        player.press("Right")
        player.frames(2, 1)
        assert job.cancelled
    player.press("L") if way_out == "Levels" else player.leave()
    resume.set()
    assert job.wait(30) and len(turns) == 1
    if way_out == "Levels":
        player.press("Enter")
        eventually(lambda: (player.frames(), player.round.aim and player.round.aim.meeting)[1], "a forecast")
        player.leave()


@pytest.mark.parametrize("way_out", ["Levels", "Exit"])
@pytest.mark.parametrize("kind", ["convoy", "machine", "quest"])
def test_leaving_before_the_verdict_does_not_wait_for_it_and_keeps_a_win(tmp_path, kind, way_out):
    level = next(each for each in all_bundled_levels() if each.kind == kind)
    services = fake_services(tmp_path, executor=background)
    player = PuzzlePlayer(tmp_path, PuzzleOptions(start=level), services=services)
    if kind == "convoy":
        player.tap(26, 20)
    elif kind == "machine":
        player.press("H", "H")
    else:
        for cell in level.answer:
            player.tap(*cell)
    campaign, resume = player.shell.campaign, threading.Event()
    held = campaign.host.worker.submit(resume.wait, 30)
    player.press("Space")
    player.press("L") if way_out == "Levels" else player.leave()
    assert not held.done() and not campaign.scores.is_won(level)
    resume.set()
    eventually(lambda: Scores.for_user(services.folders, pytest.fail).is_won(level), "the saved win", 20)
    if way_out == "Levels":
        player.frames(2)
        assert player.shell.screen.suggested is campaign.levels[1]
        player.leave()
