"""Bad input ends a command with status 2 and its cause; a bug is logged, and is nobody's mistake."""

import pytest

from game.cli import main
from game.play.storage.folders import Folders


def test_a_bug_is_logged_and_is_not_bad_input(monkeypatch, capsys):
    monkeypatch.setattr("game.cli.source.library.find_for_file", int)
    assert main(["run", "glider"]) == 70
    log = Folders.for_user().logs / "gliderbox-errors.log"
    assert "Traceback" in log.read_text() and str(log) in capsys.readouterr().err


@pytest.mark.parametrize(
    "line", ['playlist = "~no-such-user/show.toml"', f"version = 0x{'f' * 5000}", f"pin = [0x{'f' * 5000}]"]
)
def test_an_odd_setting_is_bad_input_that_names_its_key(tmp_path, capsys, line):
    (path := tmp_path / "kiosk.toml").write_text(line)
    assert main(["kiosk", "--config", str(path)]) == 2
    assert f": {line.split()[0]}: " in capsys.readouterr().err


def test_an_impossible_name_for_settings_is_bad_input(capsys):
    assert main(["kiosk", "--config", "a\0b"]) == 2
    assert "no file's name can have" in capsys.readouterr().err
