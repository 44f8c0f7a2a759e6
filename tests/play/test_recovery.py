"""Boards that are saved without being asked."""

import re
import subprocess
import sys

import pytest

from game.play.folders import Folders
from game.play.jobs import InlineExecutor
from game.play.moves import Fill
from game.play.recovery import Recovery, SavedTable
from tests.support.sessions import Clock, DeferredExecutor, drawn, picture, soup
from tests.support.storage import fill_disk, install_sample

EMPTY = Fill(0).apply(soup())


class Copy:
    """One running copy of the program. Abandoning it is like killing it."""

    def __init__(self, home, executor=None, opening=None):
        self.messages, self.clock = [], Clock()
        self.recovery = Recovery(
            Folders.under(home), self.messages.append, executor or InlineExecutor(), self.clock
        )
        self.restored = self.recovery.restore()
        self.world = opening or (self.restored.worlds["2d"] if self.restored else soup(seed=99))
        self.edits = self.revision = 0
        self.wait(0.1)

    def table(self):
        return SavedTable({"2d": self.world}, "2d", "Untitled")

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.clock.now += 0.1
            self.recovery.tick(self.table, self.edits, self.revision)
        return self

    def edit(self, world):
        self.world, self.edits, self.revision = world, self.edits + 1, self.revision + 1
        return self.wait(0.1)

    def run(self, generations):
        for _ in range(generations):
            self.world, self.revision = self.world.advance(1), self.revision + 1
            self.wait(0.1)
        return self

    def new_game(self, world):
        self.recovery.set_aside(self.table())
        return self.edit(world)

    def close(self):
        self.recovery.save_now(self.table())

    def recent(self):
        return [self.recovery.open(board).worlds["2d"] for board in self.recovery.recent()]


def files(home):
    return sorted((home / "data" / "boards").iterdir())


def test_the_version_1_sample_opens(tmp_path):
    install_sample("boards-v1.board", tmp_path / "data" / "boards" / "sample.board")
    table = Copy(tmp_path).restored
    assert (table.active, table.name) == ("1d", "blinker.rle")
    assert table.worlds["2d"] == drawn(".....", "..o..", "..o..", "..o..", ".....", wrap=True).advance(3)
    assert picture(table.worlds["1d"]) == ["..o..", ".ooo.", "....."]


def test_both_games_and_an_odd_name_survive_exit(tmp_path):
    table = SavedTable(
        {"2d": soup().advance(5), "1d": drawn(".o.", "...", rule="W30")}, "1d", "caf\udce9\n.lif"
    )
    Copy(tmp_path).recovery.save_now(table)
    assert Copy(tmp_path).restored == table


def test_continuous_editing_is_saved_within_two_seconds(tmp_path):
    copy, worlds = Copy(tmp_path), [soup(seed=seed) for seed in range(60)]
    for world in worlds:
        copy.edit(world)
    assert Copy(tmp_path).world in worlds[-20:]
    assert len(files(tmp_path)) == 1


def test_a_run_is_saved_now_and_then_and_when_it_stops(tmp_path):
    copy = Copy(tmp_path).run(400)
    assert 300 <= Copy(tmp_path).world.generation < 400
    copy.wait(4)
    assert Copy(tmp_path).world == copy.world


def test_saves_wait_for_the_worker_without_piling_up_and_exit_does_not(tmp_path):
    worker = DeferredExecutor()
    copy = Copy(tmp_path, worker).edit(soup()).wait(20)
    assert (len(worker.calls), Copy(tmp_path).restored) == (1, None)
    copy.new_game(soup(seed=2)).close()
    worker.run()
    after = Copy(tmp_path)
    assert (after.world, after.recent()) == (soup(seed=2), [soup()])


def test_the_last_five_boards_are_recent(tmp_path):
    copy = Copy(tmp_path)
    for seed in range(12):
        copy.edit(soup(seed=seed)).new_game(EMPTY)
    assert copy.recent() == [soup(seed=seed) for seed in (11, 10, 9, 8, 7)]
    assert len(files(tmp_path)) <= 8
    label = copy.recovery.recent()[0].label
    assert re.fullmatch(rf"\d+ \w+ \d\d:\d\d · Untitled · 16 × 16, {soup(seed=11).population} alive", label)


def test_the_oldest_recent_board_outlasts_the_one_set_aside_for_it(tmp_path):
    copy = Copy(tmp_path)
    for seed in range(9):
        copy.new_game(EMPTY).edit(soup(seed=seed))
    oldest = copy.recovery.recent()[-1]
    copy.recovery.set_aside(copy.table())
    assert copy.recovery.open(oldest).worlds["2d"] == soup(seed=3)


def test_untouched_and_empty_boards_do_not_push_out_drawings(tmp_path):
    copy, drawings = Copy(tmp_path), [soup(seed=seed) for seed in range(5)]
    for world in drawings:
        copy.edit(world).new_game(EMPTY)
    for seed in range(20, 30):
        copy.new_game(soup(seed=seed)).run(3).wait(2).new_game(EMPTY).wait(2)
    copy.new_game(soup(seed=50)).close()
    for _ in range(8):
        Copy(tmp_path).run(2).close()
    assert Copy(tmp_path).recent() == drawings[::-1]


def test_launches_that_only_run_a_drawing_leave_one_file(tmp_path):
    Copy(tmp_path).edit(soup()).close()
    for _ in range(3):
        Copy(tmp_path).run(2).close()
    assert (Copy(tmp_path).world, len(files(tmp_path))) == (soup().advance(6), 1)


def test_opening_a_file_at_launch_keeps_the_drawing(tmp_path):
    Copy(tmp_path).edit(soup()).close()
    assert Copy(tmp_path, opening=soup(seed=2)).wait(2).recent() == [soup()]
    assert Copy(tmp_path).world == soup(seed=2)


def test_a_wiped_drawing_stays_recent(tmp_path):
    Copy(tmp_path).edit(soup()).wait(2).edit(EMPTY).close()
    after = Copy(tmp_path)
    assert (after.world, after.recent()) == (EMPTY, [soup()])


def test_two_copies_keep_their_own_boards(tmp_path):
    one = Copy(tmp_path).edit(soup(seed=1)).wait(2)
    Copy(tmp_path).edit(soup(seed=2)).close()
    one.close()
    after = Copy(tmp_path)
    assert (after.world, after.recent()) == (soup(seed=1), [soup(seed=2)])


def test_a_running_copy_saves_again_if_another_replaces_its_file(tmp_path):
    one = Copy(tmp_path).edit(soup()).wait(2)
    Copy(tmp_path).run(2).close()
    one.wait(6)
    after = Copy(tmp_path)
    assert (after.world, after.recent()) == (soup(), [soup().advance(2)])


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"Untitled", b"Unt1tled")]
)
def test_a_damaged_board_is_set_aside_and_the_one_before_restored(tmp_path, damage):
    copy = Copy(tmp_path).edit(soup()).new_game(soup(seed=2))
    (older,) = files(tmp_path)
    copy.close()
    (newest,) = set(files(tmp_path)) - {older}
    newest.write_bytes(content := damage(newest.read_bytes()))
    after = Copy(tmp_path)
    after.close()
    assert (after.world, ["set aside" in message for message in after.messages]) == (soup(), [True])
    assert newest.with_name(newest.name + ".damaged-1").read_bytes() == content


def test_a_recent_board_that_is_damaged_or_gone_says_so(tmp_path):
    copy = Copy(tmp_path).edit(soup()).new_game(EMPTY)
    (board,) = copy.recovery.recent()
    board.path.write_bytes(b"rubbish")
    for cause in ("set aside", "no longer there"):
        with pytest.raises(ValueError, match=cause):
            copy.recovery.open(board)
    assert copy.recovery.recent() == []


def test_a_newer_board_is_left_alone(tmp_path):
    Copy(tmp_path).close()
    (path,) = files(tmp_path)
    path.write_bytes(content := b"Gliderbox boards, version = 2\nanything")
    copy = Copy(tmp_path)
    for seed in range(9):
        copy.edit(soup(seed=seed)).new_game(EMPTY)
    assert (path.read_bytes(), ["newer" in message for message in copy.messages]) == (content, [True])


def test_a_full_disk_gives_one_message_and_saving_resumes_later(tmp_path, monkeypatch):
    copy = Copy(tmp_path).edit(soup()).wait(2)
    with monkeypatch.context() as patch:
        fill_disk(patch)
        copy.edit(soup(seed=2)).wait(12)
    assert (Copy(tmp_path).world, ["No space" in message for message in copy.messages]) == (soup(), [True])
    copy.wait(6)
    assert Copy(tmp_path).world == soup(seed=2)


def test_a_home_that_cannot_be_written_gives_one_message(tmp_path):
    (tmp_path / "data").write_text("a file where the folder should be")
    copy = Copy(tmp_path).edit(soup()).wait(9).new_game(EMPTY)
    copy.close()
    assert (len(copy.messages), copy.recent()) == (1, [])


SAVING_FOR_EVER = """
import itertools, pathlib, sys
from tests.play.test_recovery import Copy, soup
copy = Copy(pathlib.Path(sys.argv[1]))
for seed in itertools.count():
    copy.edit(soup(300, 300, seed=seed)).wait(2)
    print(seed, flush=True)
"""


def test_a_kill_in_the_middle_of_saving_leaves_a_whole_board(tmp_path):
    with subprocess.Popen([sys.executable, "-c", SAVING_FOR_EVER, tmp_path], stdout=subprocess.PIPE) as child:
        for _ in range(5):
            child.stdout.readline()
        child.kill()
        last = 4 + len(child.stdout.readlines())
    after = Copy(tmp_path)
    assert after.world in (soup(300, 300, seed=last), soup(300, 300, seed=last + 1))
    assert after.messages == []
