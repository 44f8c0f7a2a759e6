"""What each kind of puzzle sounds like, and the mute."""

import pytest

from game.play.puzzles.kinds import all_bundled_levels
from game.ui.puzzles.options import PuzzleOptions
from tests.support.puzzle_player import PuzzlePlayer

WIN = ["bell"] * 4


@pytest.fixture
def play(tmp_path):
    """Open the first level of a kind, and give the player and their speaker."""
    players = []

    def start(kind):
        level = next(level for level in all_bundled_levels() if level.kind == kind)
        players.append(PuzzlePlayer(tmp_path, PuzzleOptions(start=level), (960, 660)))
        return players[-1], players[-1].app.services.speaker, level

    yield start
    for player in players:
        player.leave()


@pytest.mark.parametrize("kind", sorted({level.kind for level in all_bundled_levels()}))
def test_sound_is_on_until_the_mute_is_pressed(play, kind):
    player, speaker, _ = play(kind)
    player.drag((400, 20))
    assert speaker.take() == ["tap"]
    player.wait(1, 2)
    player.click("Mute")
    speaker.take()
    player.wait(1, 2)
    player.drag((400, 20))
    assert speaker.take() == [] and not speaker.is_open and player.control("Mute").checked
    player.press("Ctrl+M")
    player.drag((400, 20))
    assert speaker.take() == ["tap"]


def test_a_convoy_is_heard_to_fly_be_hit_and_be_beaten(play):
    player, speaker, _ = play("convoy")
    while player.round.attempt.hints_left:
        player.round.attempt.hint()
    player.round.attempt.follow_hints()
    player.frames(2)
    player.press("Space")
    player.watch()
    heard = speaker.take()
    assert heard.index("soft") < heard.index("thud") < heard.index("bell") and heard.count("bell") == len(WIN)


def test_a_solved_detective_level_is_heard_once(play):
    player, speaker, _ = play("detective")
    while not player.shell.screen.round.solved:
        player.press("H")
    player.wait(3, 2)
    assert speaker.take() == WIN


def test_a_machine_that_fails_ends_in_a_thud(play):
    player, speaker, _ = play("machine")
    player.press("Space")
    for _ in range(200):
        if not player.round.decided:
            player.frames(1, 0.25)
    heard = speaker.take()
    assert "soft" in heard and "thud" in heard and "bell" not in heard
