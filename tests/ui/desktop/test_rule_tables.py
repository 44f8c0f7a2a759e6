"""Rule files in the window."""

from game.play.storage.folders import Folders
from tests.support.desktop_session import eventually
from tests.support.player import DesktopPlayer
from tests.support.tables import FALLING


def said(player):
    return " ".join(player.texts())


def test_a_dropped_rule_is_installed_and_its_board_outlives_the_file(tmp_path):
    player, dropped, pattern = DesktopPlayer(tmp_path), tmp_path / "download.rule", tmp_path / "rain.rle"
    dropped.write_text(FALLING)
    pattern.write_text("x = 2, y = 1, rule = Falling:T20,20\nAB!")
    player.drop(pattern)
    assert "Falling.rule was not found" in said(player)
    player.press("Escape")
    player.drop(dropped)
    player.click("Use it now")
    assert player.world.rule == "Falling"
    player.enter("Rule", "Life")
    player.enter("Rule", "Falling")
    assert player.world.rule.state_name(1) == "rain"
    player.drop(pattern)
    player.click_cells((2, 2))
    player.press("N")
    before = player.world
    assert (before.population, before.generation) == (3, 1)
    player.leave()
    (tmp_path / "data/rules/Falling.rule").unlink()
    assert DesktopPlayer(tmp_path).world == before


def test_a_faulty_rule_is_not_installed_and_a_changed_one_keeps_the_old(tmp_path):
    player, dropped, folder = DesktopPlayer(tmp_path), tmp_path / "download.rule", tmp_path / "data/rules"
    dropped.write_text(FALLING.replace("a,n,e", "7,n,e"))
    player.drop(dropped)
    assert "line 11: there is no state 7" in said(player)
    assert not folder.exists()
    for text in (FALLING, FALLING.replace("rain", "snow")):
        player.press("Escape")
        dropped.write_text(text)
        player.drop(dropped)
    assert (folder / "Falling.old1").read_text() == FALLING
    assert "snow" in (folder / "Falling.rule").read_text()


def test_feed_and_the_counts_say_why_they_do_not_apply(tmp_path):
    player = DesktopPlayer(tmp_path)
    player.enter("Rule", "WireWorld")
    player.click("Feed")
    assert "WireWorld cannot be fed" in said(player)
    player.press("Escape")
    player.context.commands["rule.counts"].run()
    assert "no birth and survival counts" in said(player)


def test_a_typed_table_is_compiled_as_a_job_that_can_be_cancelled(launch_deferring, worker):
    player = launch_deferring("files")
    player.enter("Rule", "Cyclic31")
    player.wait(0.5)
    assert (player.dialog.title, len(worker.calls)) == ("Preparing the rule", 1)
    player.click("Cancel")
    assert (player.dialog, player.world.rule) == (None, "B3/S23")


def test_a_rule_file_on_the_command_line_is_installed(x11, tmp_path):
    (tmp_path / "download.rule").write_text(FALLING)
    x11.launch(str(tmp_path / "download.rule"))
    eventually((Folders.for_user().data / "rules/Falling.rule").exists, "the installed rule")
