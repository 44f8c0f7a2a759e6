"""The boards that are saved without being asked, and restored at the next launch."""

import re

import pytest

from game.play.autosave.writer import AutosaveWriter
from game.play.sandbox import Document
from game.ui.desktop.features.opening import PatternSource
from tests.support.programs import not_on_windows
from tests.support.sessions import drawn, picture
from tests.support.storage import SAMPLES, fill_disk, install_sample, kept

ROW = {(4, 4), (4, 5), (4, 6)}


def files(home):
    return sorted((home / "data" / "boards").iterdir())


def on_disk(home):
    """The board that a launch would find now."""
    boards = AutosaveWriter(home / "data", print).restore()
    return boards and boards.worlds[boards.active]


def recent(player):
    writer = player.context.autosave.writer
    return [writer.open(board).worlds["2D"] for board in writer.recent]


def draw_and_clear(player, column):
    player.click_cells((9, column))
    world = player.world
    player.press("Alt+E", "C")
    return world


def test_the_version_1_sample_opens(home):
    install_sample("boards-v1.board", home / "data" / "boards" / "sample.board")
    boards = AutosaveWriter(home / "data", print).restore()
    assert (boards.active, boards.games["1d"].document.title) == ("1d", "blinker.rle")
    assert boards.worlds["2d"] == drawn(".....", "..o..", "..o..", "..o..", ".....", wrap=True).advance(3)
    assert picture(boards.worlds["1d"]) == ["..o..", ".ooo.", "....."]


def test_the_version_2_sample_opens(launch, home):
    install_sample("boards-v2.board", home / "data" / "boards" / "sample.board")
    player = launch()
    document = player.context.sandbox.document
    assert (document.name, document.author, document.comments) == ("Blinker", "Gliderbox", ("A sample.",))
    assert (player.alive(), player.world.generation) == ({(1, 2), (2, 2), (3, 2)}, 3)
    player.press("Ctrl+R")
    assert (player.alive(), player.world.generation) == ({(2, 1), (2, 2), (2, 3)}, 0)


def test_the_version_2_sample_of_a_plane_opens(launch, home):
    install_sample("boards-v2-plane.board", home / "data" / "boards" / "sample.board")
    world = launch().world
    assert (world.edges, world.generation, world.population) == ("none", 10**30, 5)
    assert world.bounds == (10**30 // 4, 10**30 // 4, 3, 3)


def test_the_version_2_sample_of_a_rule_table_runs_without_its_file(launch, home):
    install_sample("boards-v2-table.board", home / "data" / "boards" / "sample.board")
    player = launch()
    player.press("N")
    assert (player.world.rule, player.world.generation, player.alive()) == ("Falling", 2, {(4, 2)})


def test_the_boards_of_version_1_join_the_drawings_once(launch, home):
    install_sample("boards-v1.board", home / "data" / "boards" / "sample.board")
    player = launch()
    assert sorted(map(len, kept(home))) == [3, 4]
    world = player.world
    player.leave()
    for path in (home / "data" / "drawings").iterdir():
        path.unlink()
    assert (launch().world, kept(home)) == (world, [])


def test_boards_of_version_1_are_not_pruned_before_they_are_copied(launch, home):
    old = home / "data" / "boards" / "sample.board"
    install_sample("boards-v1.board", old)
    (home / "data" / "drawings").write_text("a file where the folder should be")
    player = launch()
    assert "could not be copied" in player.dialog.words
    player.press("Esc", "N")
    for _ in range(9):
        player.press("Alt+E", "R")
    player.leave()
    assert old.read_bytes() == (SAMPLES / "boards-v1.board").read_bytes()
    (home / "data" / "drawings").unlink()
    launch()
    assert len(kept(home)) == 2


def test_reset_returns_to_the_drawing_after_any_number_of_restarts(launch):
    player = launch()
    player.drag_cells((4, 4), (4, 6))
    for keys in (["N"], ["N", "Shift+F", "N"], []):
        player.press(*keys)
        player.leave()
        player = launch()
    evolved = player.world
    player.click("Reset")
    assert (player.alive(), player.world.generation) == (ROW, 0)
    player.press("Ctrl+Z")
    assert (player.world, evolved.generation) == (evolved, 3)


def test_reset_after_a_restart_follows_the_edit_before_the_generation_on_show(launch):
    player = launch()
    player.drag_cells((4, 4), (4, 6))
    player.press("N", "N")
    player.click_cells((20, 20))
    player.press("B")
    player.leave()
    player = launch()
    player.press("Ctrl+R")
    assert (player.alive(), player.world.generation) == (ROW, 0)


@not_on_windows("such names")
def test_both_games_with_their_notes_and_an_odd_name_survive_exit(launch, tmp_path):
    path = tmp_path / "caf\udce9\n.rle"
    path.write_text("#N Row\n#O Somebody\n#C One\n#C Two\nx = 3, y = 1\n3o!")
    player = launch()
    player.desktop.opening.open(PatternSource.file(path))
    player.press("N", "1", "N")
    before = player.context.sandbox.saved()
    player.leave()
    player = launch()
    assert (player.context.sandbox.saved().worlds, player.context.sandbox.game) == (before.worlds, "1D")
    player.press("2")
    document = player.context.sandbox.document
    assert document == Document(path.name, path, "Row", "Somebody", ("One", "Two"), stamp=document.stamp)


def test_continuous_editing_is_saved_within_a_second(player, home):
    for column in range(40):
        player.click_cells((9, column))
    assert on_disk(home).population >= 30
    assert len(files(home)) == 1


def test_a_run_is_saved_now_and_then_and_when_it_stops(player, home):
    player.drag_cells((4, 4), (4, 6))
    player.press("Space")
    player.wait(40, rate=2)
    assert player.world.generation * 0.7 <= on_disk(home).generation < player.world.generation
    player.press("Space")
    player.wait(4, rate=2)
    assert on_disk(home) == player.world


def test_saves_wait_for_the_worker_without_piling_up_and_exit_does_not(
    launch, launch_deferring, worker, home
):
    player = launch_deferring("autosave")
    player.click_cells((4, 4))
    first = player.world
    player.wait(20, rate=2)
    assert (len(worker.calls), on_disk(home)) == (1, None)
    player.press("Alt+E", "R", "F2")
    assert on_disk(home) is None
    player.leave()
    worker.run()
    after = launch()
    assert (after.world, recent(after)) == (player.world, [first])


def test_the_last_five_boards_are_recent(player, home):
    worlds = [draw_and_clear(player, column) for column in range(12)]
    assert recent(player) == worlds[:-6:-1]
    assert len(files(home)) <= 8
    player.click("File", "Recent")
    assert re.fullmatch(r"\d+ \w+ \d\d:\d\d · 64 × 44, 1 alive", player.texts()[0])
    assert len(kept(home)) == 12


def test_the_oldest_recent_board_outlasts_the_one_set_aside_for_it(player):
    worlds = [draw_and_clear(player, column) for column in range(8)]
    player.click_cells((1, 1))
    writer = player.context.autosave.writer
    oldest = writer.recent[-1]
    player.press("Alt+E", "C")
    assert writer.open(oldest).worlds["2D"] == worlds[3]


def test_untouched_boards_and_travel_do_not_push_out_edited_ones(launch):
    player = launch()
    worlds = [draw_and_clear(player, column) for column in range(5)]
    for _ in range(8):
        player.press("Alt+E", "R", "N", "B", "Space", "Space", "Ctrl+R", "1", "2")
    player.leave()
    assert recent(launch()) == worlds[::-1]


def test_launches_that_only_run_a_drawing_leave_one_file(launch, home):
    player = launch()
    player.drag_cells((4, 4), (4, 6))
    for _ in range(3):
        player.leave()
        player = launch()
        player.press("N")
    player.leave()
    assert (on_disk(home).generation, len(files(home)), kept(home)) == (3, 1, [ROW])


def test_a_wiped_drawing_stays_recent(launch):
    player = launch()
    player.click_cells((4, 4))
    world = player.world
    player.wait(1)
    player.click_cells((4, 4))
    player.leave()
    after = launch()
    assert (after.alive(), recent(after)) == (set(), [world])


def test_two_copies_keep_their_own_boards(launch, home):
    one = launch()
    one.click_cells((4, 4))
    one.wait(1)
    two = launch()
    two.click_cells((8, 8))
    two.wait(1)
    one.context.autosave.save_now()
    after = launch()
    assert (after.world, recent(after)) == (one.world, [two.world])
    assert sorted(kept(home), key=len) == [{(4, 4)}, {(4, 4), (8, 8)}]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"alive", b"al1ve")]
)
def test_a_damaged_board_is_set_aside_and_the_one_before_restored(launch, home, damage):
    player = launch()
    world = draw_and_clear(player, 4)
    (older,) = files(home)
    player.click_cells((1, 1))
    player.leave()
    (newest,) = set(files(home)) - {older}
    newest.write_bytes(content := damage(newest.read_bytes()))
    after = launch()
    assert (after.world, "set aside" in after.dialog.words) == (world, True)
    assert newest.with_name(newest.name + ".damaged-1").read_bytes() == content


def test_a_recent_board_that_is_damaged_or_gone_says_so(player):
    draw_and_clear(player, 4)
    writer = player.context.autosave.writer
    (board,) = writer.recent
    board.path.write_bytes(b"rubbish")
    for cause in ("set aside", "no longer there"):
        with pytest.raises(ValueError, match=cause):
            writer.open(board)
    assert writer.recent == []


def test_a_newer_board_is_left_alone(launch, home):
    launch().leave()
    (path,) = files(home)
    path.write_bytes(content := b"Gliderbox boards, version = 3\nanything")
    player = launch()
    assert "newer" in player.dialog.words
    player.press("Esc")
    for column in range(9):
        draw_and_clear(player, column)
    assert (path.read_bytes(), player.dialog) == (content, None)


def messages(player, seconds=12):
    """All that the dialogs of the next while say."""
    said = []
    for _ in range(seconds):
        player.wait(1, rate=3)
        if player.dialog:
            said.append(player.dialog.words)
            player.press("Esc")
    return said


def test_each_full_disk_gives_one_message_and_saving_resumes_later(player, home, monkeypatch):
    for column in (4, 8):
        messages(player, 2)
        before = on_disk(home)
        with monkeypatch.context() as patch:
            fill_disk(patch)
            player.click_cells((4, column))
            player.context.profile.density = column
            said = messages(player)
        assert ["No space" in words for words in said] == [True, True]
        assert ["profile" in words for words in said].count(True) == 1
        assert on_disk(home) == before
        player.context.profile.density = 50
        assert messages(player, 7) == []
        assert (on_disk(home), kept(home)) == (player.world, [player.alive()])


def test_a_drawing_that_was_cleared_while_the_disk_was_full_is_kept_later(player, home, monkeypatch):
    with monkeypatch.context() as patch:
        fill_disk(patch)
        draw_and_clear(player, 4)
    messages(player, 7)
    assert kept(home) == [{(9, 4)}]


def test_a_home_that_cannot_be_written_gives_one_message(launch, home):
    home.mkdir()
    (home / "data").write_text("a file where the folder should be")
    player = launch()
    player.click_cells((4, 4))
    assert (len(messages(player)), recent(player)) == (1, [])


def test_a_bug_in_saving_is_logged_and_told(player, monkeypatch, caplog):
    monkeypatch.setattr("game.play.autosave.writer.pack", lambda *_: 1 / 0)
    player.click_cells((4, 4))
    (words,) = messages(player)
    assert "cannot be saved" in words
    assert "inside Gliderbox" in words
    assert "Traceback" in caplog.text
