"""Stars and records."""

import shutil
from dataclasses import replace

import pytest

from game.play.puzzles.convoy.packed_level import Ending
from game.play.puzzles.convoy.referee import Verdict
from game.play.puzzles.kinds import read_level
from game.play.puzzles.scores import Scores, Win
from game.play.puzzles.stars import Par, Record, Stars
from game.play.storage.folders import Folders
from tests.support.puzzles import SAMPLE_LEVEL, block, range_level

LEVEL = range_level(par=Par(1, 50))


def win(gliders, generations):
    return Verdict(LEVEL.goal, Ending.WON, generations, gliders).score


@pytest.fixture
def folders(tmp_path):
    folders = Folders.under(tmp_path)
    folders.data.mkdir()
    return folders


@pytest.mark.parametrize(
    ("score", "stars"), [((2, 51), 1), ((1, 51), 2), ((2, 50), 2), ((1, 50), 3), ((1, 9), 3)]
)
def test_stars_against_par(score, stars):
    assert Scores().submit(LEVEL, win(*score)).stars.count == stars


def test_a_loss_earns_nothing():
    scores = Scores()
    assert scores.submit(LEVEL, Verdict(LEVEL.goal, Ending.ESCAPED, 9, 1).score).stars.count == 0
    assert scores.record(LEVEL) is None and scores.stars(LEVEL) == Stars()


def test_a_level_without_a_par_gives_one_star():
    assert Scores().submit(range_level(), win(1, 9)).stars == Stars(won=True)


def test_the_two_records_are_separate():
    scores = Scores()
    scores.submit(LEVEL, win(1, 90))
    result = scores.submit(LEVEL, win(3, 40))
    assert (result.new_glider_record, result.new_generation_record) == (False, True)
    assert result.record == Record(1, 40)
    assert (result.stars.count, scores.stars(LEVEL).count) == (2, 3)


def test_records_follow_the_layout_and_not_the_name():
    scores = Scores()
    scores.submit(LEVEL, win(1, 40))
    assert scores.record(replace(LEVEL, key="new", name="New", par=Par(1, 30))) == Record(1, 40)
    assert scores.record(replace(LEVEL, structures=(block(1, 30),))) is None


def test_two_windows_keep_each_others_records(folders):
    first, second = Scores.for_user(folders, pytest.fail), Scores.for_user(folders, pytest.fail)
    other = range_level(width=50)
    first.submit(LEVEL, win(1, 90))
    first.submit(other, win(2, 70))
    second.submit(LEVEL, win(3, 40))
    later = Scores.for_user(folders, pytest.fail)
    assert (later.record(LEVEL), later.record(other)) == (Record(1, 40), Record(2, 70))


def test_a_damaged_file_is_set_aside(folders):
    damaged, said = "version = 1\n[levels.a]\ngliders = 'two'\n", []
    (folders.data / "scores.toml").write_text(damaged)
    Scores.for_user(folders, said.append).submit(LEVEL, win(1, 40))
    assert len(said) == 1 and "levels.a.gliders" in said[0]
    assert (folders.data / "scores.toml.damaged-1").read_text() == damaged
    assert Scores.for_user(folders, pytest.fail).record(LEVEL) == Record(1, 40)


def test_version_1_scores_still_open(folders):
    shutil.copy(SAMPLE_LEVEL.with_name("scores-v1.toml"), folders.data / "scores.toml")
    assert Scores.for_user(folders, pytest.fail).record(read_level(SAMPLE_LEVEL)) == Record(2, 123)


def test_a_record_that_could_not_be_saved_is_saved_on_leaving(folders):
    said = []
    scores = Scores.for_user(folders, said.append)
    folders.data.rmdir()
    folders.data.write_text("in the way")
    scores.submit(LEVEL, win(1, 40))
    assert len(said) == 1 and "Could not save" in said[0]
    folders.data.unlink()
    scores.close()
    assert Scores.for_user(folders, pytest.fail).record(LEVEL) == Record(1, 40)


def test_version_2_scores_open(folders):
    shutil.copy(SAMPLE_LEVEL.with_name("scores-v2.toml"), folders.data / "scores.toml")
    scores, level = Scores.for_user(folders, pytest.fail), read_level(SAMPLE_LEVEL)
    assert (scores.record(level), scores.best_win(level)) == (
        Record(2, 123),
        Win(True, "the moves", (2, 130)),
    )


def test_a_win_joins_version_1_scores_and_the_best_one_is_kept(folders):
    shutil.copy(SAMPLE_LEVEL.with_name("scores-v1.toml"), folders.data / "scores.toml")
    scores = Scores.for_user(folders, pytest.fail)
    wins = [Win(True, "a", (1,)), Win(False, "b", (5,)), Win(False, "c", (4,)), Win(True, "d", (1,))]
    assert [scores.keep_win(LEVEL, each) for each in wins] == [True, True, True, False]
    later = Scores.for_user(folders, pytest.fail)
    assert (later.best_win(LEVEL), later.record(LEVEL), later.is_won(LEVEL)) == (wins[2], None, True)
    assert later.record(read_level(SAMPLE_LEVEL)) == Record(2, 123)
