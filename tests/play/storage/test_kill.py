"""A copy of the program that is killed while it saves loses no more than that save."""

import subprocess
import sys

from game.play.autosave.writer import AutosaveWriter
from tests.support.sessions import soup

SAVING_FOR_EVER = """
import itertools, pathlib, sys
from game.play.autosave.writer import AutosaveWriter, SaveRequest
from game.play.sandbox import SavedBoards, SavedGame
from tests.support.sessions import soup
writer = AutosaveWriter(pathlib.Path(sys.argv[1]), sys.exit)
for seed in itertools.count():
    boards = SavedBoards({"2D": SavedGame(soup(300, 300, seed=seed))}, "2D")
    writer.requests.append(SaveRequest(boards, {}, edited=True, set_aside=False))
    writer.save()
    print(seed, flush=True)
"""


def test_a_kill_in_the_middle_of_saving_leaves_a_whole_board(tmp_path):
    with subprocess.Popen([sys.executable, "-c", SAVING_FOR_EVER, tmp_path], stdout=subprocess.PIPE) as child:
        for _ in range(5):
            child.stdout.readline()
        child.kill()
        last = 4 + len(child.stdout.readlines())
    messages = []
    boards = AutosaveWriter(tmp_path, messages.append).restore()
    assert boards.worlds["2D"] in (soup(300, 300, seed=last), soup(300, 300, seed=last + 1))
    assert messages == []
