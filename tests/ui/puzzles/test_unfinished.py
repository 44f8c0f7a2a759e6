"""Work on a level outlasts the window."""

import pytest

from game.play.puzzles.kinds import find_level
from game.play.puzzles.machine.level_file import bundled_levels
from game.play.puzzles.machine.parts_text import parts_text, read_parts
from game.play.puzzles.scores import Scores
from game.play.puzzles.unfinished import LevelWork, UnfinishedLevels
from game.play.storage.folders import Folders
from game.play.storage.tomlfile import write_toml
from game.ui.puzzles.options import PuzzleOptions
from tests.support.puzzle_player import PuzzlePlayer
from tests.support.storage import install_sample

# A level of each kind, keys that put something on it, and what that is.
PLAYS = {
    "Blink": (("Up", "Enter", "Right", "Enter"), lambda played: played.drawing),
    "First contact": (("Enter", "Enter", "]"), lambda played: played.attempt.shots),
    "Chain": (("Down", "D"), lambda played: played.marks),
    "Round the corner": (("Enter", "Enter"), lambda played: played.bench.parts),
}


def opened(home, name, **options):
    return PuzzlePlayer(home, PuzzleOptions(start=find_level(name), **options))


def path_in(home):
    return Folders.under(home).data / "unfinished.toml"


def work_in(home, name):
    player = opened(home, name)
    work = PLAYS[name][1](player.round)
    assert not player.dialog
    player.leave()
    return work


@pytest.mark.parametrize("name", PLAYS)
def test_work_is_saved_as_it_is_done_and_is_there_at_the_next_launch(tmp_path, name):
    keys, work_of = PLAYS[name]
    player = opened(tmp_path, name)
    player.press(*keys)
    work, saved = work_of(player.round), path_in(tmp_path).read_text()
    player.leave()
    assert work and path_in(tmp_path).read_text() == saved
    assert work_in(tmp_path, name) == work
    install_sample("unfinished-v1.toml", path_in(tmp_path))
    assert work_in(tmp_path, name) == work


@pytest.mark.parametrize("name", PLAYS)
def test_moves_that_do_not_fit_are_ignored(tmp_path, name):
    moves = {"Blink": "1 x", "First contact": "1 1 north-east 0", "Chain": "99 1 alive"}
    levels = {find_level(name).fingerprint: {"moves": moves.get(name, "reflector 99 1 south-east")}}
    write_toml(path_in(tmp_path), {"version": 1, "levels": levels})
    assert not work_in(tmp_path, name)


def test_a_hint_is_remembered_until_the_level_is_won(tmp_path):
    player = opened(tmp_path, "Round the corner")
    player.press("H", "H")
    player.leave()
    player = opened(tmp_path, "Round the corner")
    player.press("Space", "End")
    player.frames(2)
    assert "It works, with a hint's help" in player.texts()
    player.leave()
    assert not work_in(tmp_path, "Round the corner")


def test_an_exhibit_saves_nothing(tmp_path):
    player = opened(tmp_path, "Blink", scores=Scores())
    player.tap(5, 5)
    player.leave()
    assert not path_in(tmp_path).exists()


def test_two_windows_keep_each_others_work(tmp_path):
    def window():
        return UnfinishedLevels.for_user(Folders.under(tmp_path), pytest.fail, None)

    levels = find_level("Blink"), find_level("Keep still")
    for each, level in zip((window(), window()), levels, strict=True):
        each.keep(level, LevelWork("1 1"))
    assert [window().work_on(level).moves for level in levels] == ["1 1", "1 1"]


def test_every_machine_solution_survives_as_text():
    for level in bundled_levels():
        assert read_parts(LevelWork(parts_text(level.solution)).words(), level) == level.solution
