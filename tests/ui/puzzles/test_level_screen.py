"""The Puzzles screen: the user's own levels, pages, and the ending."""

from dataclasses import replace

from game.play.puzzles.convoy.level_file import bundled_levels
from game.play.puzzles.scores import Scores, Win
from game.play.puzzles.stars import Record
from game.ui.puzzles.options import PuzzleOptions
from tests.support.player import fake_services
from tests.support.pseudo_language import PSEUDO, checking_text
from tests.support.puzzle_player import PuzzlePlayer
from tests.support.puzzles import SAMPLE_LEVEL

FIRST, SECOND = bundled_levels()[:2]


def test_own_levels_join_the_screen_and_a_bad_file_is_named(tmp_path):
    folder = fake_services(tmp_path).folders.data / "levels"
    folder.mkdir(parents=True)
    (folder / "good.toml").write_text('kind = "convoy"\n' + SAMPLE_LEVEL.read_text())
    (folder / "bad.toml").write_text('kind = "chess"')
    player = PuzzlePlayer(tmp_path, PuzzleOptions(kind="convoy"))
    (complaint,) = player.dialog.details
    assert "bad.toml: kind: must be one of" in complaint
    player.click("OK", "Sample")
    assert player.round.level.key == "good"
    player.leave()


def test_many_levels_take_pages(tmp_path):
    levels = [replace(FIRST, name=f"Copy {number}") for number in range(45)]
    player = PuzzlePlayer(tmp_path, PuzzleOptions(levels))
    assert "Copy 44" not in player.texts()
    player.press("PgDn")
    player.click("Copy 44")
    assert player.round.level is levels[44]
    player.leave()


def test_the_last_win_brings_the_ending_once_and_it_can_be_read_again(tmp_path):
    scores = Scores()
    scores.submit(SECOND, Record(1, 99))
    player = PuzzlePlayer(tmp_path, PuzzleOptions([FIRST, SECOND], scores=scores))
    assert "Ending" not in player.texts()
    player.click("First contact")
    player.tap(26, 20)
    player.press("Space", "End")
    player.click("Next level")
    assert player.dialog.title == "You have finished Convoy"
    player.click("Close", "Wait for it", "Levels")
    assert not player.gui.covered
    player.click("Ending")
    assert player.shell.campaign.ending in player.texts()
    player.leave()


def test_every_kind_and_its_ending_in_a_longer_language(tmp_path):
    with checking_text():
        services = replace(fake_services(tmp_path), language=PSEUDO)
        player = PuzzlePlayer(tmp_path, size=(800, 600), services=services)
        for number, campaign in enumerate(player.shell.campaigns.values(), 1):
            player.press(str(number))
            assert player.shell.campaign is campaign
            for level in campaign.levels:
                campaign.scores.keep_win(level, Win(assisted=True))
            player.press(str(number))
            assert player.dialog.title == f"You have finished {campaign.name}"
            player.press("Esc")
        player.leave()
