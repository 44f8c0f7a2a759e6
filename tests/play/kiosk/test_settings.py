"""The kiosk's settings file."""

import re
import tomllib
from datetime import datetime
from pathlib import Path

import pytest

from game.cli import main
from game.common.language import ENGLISH, pgettext, tr
from game.play.kiosk.example_settings import EXAMPLE, example_text
from game.play.kiosk.settings import load_settings
from game.play.kiosk.translation import message_id, text_tables
from game.play.storage.tomlfile import SettingsError
from tests.support.visitor import settings_from

SAMPLE = Path(__file__).parents[2] / "samples" / "kiosk-v1.toml"


def summary(settings):
    """All but the objects' texts, in a form that can be compared."""
    scenes = [(scene.title, scene.caption) for scene in settings.playlist.scenes]
    comparable = {
        "tray": [each.name for each in settings.tray],
        "playlist": (scenes, settings.playlist.feeding),
        "texts": {key: text for key, text in settings.texts.items() if text != key[1]},
    }
    return vars(settings) | comparable | {"object_texts": None}


def test_every_key_is_optional(tmp_path):
    settings = settings_from(tmp_path, show=None)
    assert (settings.idle_seconds, settings.countdown_seconds, settings.pin) == (60, 10, None)
    assert summary(settings) == summary(load_settings(None))


def test_the_version_1_sample():
    settings = load_settings(SAMPLE)
    assert (settings.idle_seconds, settings.countdown_seconds, settings.pin) == (45, 8, "0468")
    assert (settings.title, settings.theme.name, settings.reduced_motion) == (
        "Le jeu de la vie",
        "Daylight",
        True,
    )
    assert [each.name for each in settings.tray] == ["Planeur", "Pulsar", "My <first> glider"]
    scene = settings.playlist.scenes[0]
    assert (scene.title, scene.caption) == ("Première scène", "Four of them.")
    assert (settings.playlist.feeding, len(settings.levels)) == ("Le plateau est nourri.", 3)
    language = settings.language_over(ENGLISH)
    assert (language(pgettext("kiosk", "Clear")), language(tr("Draw"))) == ("Tout effacer", "Draw")
    assert tuple(language(tr(name)) for name in ("Glider", "Blinker", "Gosper glider gun")) == (
        "Planeur",
        "Oscillateur",
        "Gun",
    )


def test_the_version_2_sample():
    settings = load_settings(SAMPLE.with_name("kiosk-v2.toml"))
    assert (settings.room.volume, settings.low_reach) == (0.4, True)
    assert [settings.room.hours.is_open(datetime(2024, 1, day, 12)) for day in (2, 3)] == [True, False]
    assert [level.name for level in settings.levels] == ["One cell", "Round the corner", "Second sample"]
    worlds = pgettext("kiosk", "Worlds")
    assert [(name, language(settings.title), language(worlds)) for name, language in settings.languages] == [
        ("Deutsch", "Spiel des Lebens", "Andere Welten"),
        ("Castellano", "El juego de la vida", "Otros mundos"),
    ]


def test_the_example_states_the_defaults_and_its_comments_can_be_switched_on(tmp_path):
    assert summary(load_settings(EXAMPLE)) == summary(load_settings(None))
    text = re.sub(
        r"^# (\[\S+( \w+)*\"?\]|(?!playlist)\w+ = .*)( .*)?$", r"\1", EXAMPLE.read_text("utf-8"), flags=re.M
    )
    (tmp_path / "logo.png").write_bytes(EXAMPLE.with_name("gliderbox.png").read_bytes())
    settings = settings_from(tmp_path, text, None)
    assert (settings.pin, settings.tray[0].name, settings.texts[message_id("puzzle_texts", "fire")]) == (
        "2468",
        "Planeur",
        "Feu",
    )


def test_the_printed_example_holds_every_text_and_changes_none(tmp_path, capfd):
    assert main(["kiosk", "--example"]) == 0
    text = capfd.readouterr().out
    assert text == example_text()
    assert text_tables().items() <= tomllib.loads(text).items()
    everything = re.sub(r"^# (\[objects\.\S+\]\n)# (name.*\n)# ", r"\1\2", text, flags=re.M)
    settings = settings_from(tmp_path, everything, None)
    assert summary(settings) == summary(load_settings(None))
    assert len(settings.object_texts.stories) > 200


def test_the_settings_and_the_playlist_in_the_manual_work_together(tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "kiosk.md").read_text("utf-8")
    *_, text, scenes = re.findall(r"```toml\n(.*?)```", manual, re.S)
    (tmp_path / "scenes.toml").write_text(scenes, "utf-8")
    settings = settings_from(tmp_path, text, None)
    assert (settings.tray[0].name, settings.playlist.scenes[1].title) == ("Planeur", "Kaléidoscope")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("idle_second = 5", "idle_second: unknown key; did you mean 'idle_seconds'?"),
        ("idle_seconds = 0", "idle_seconds: must be at least 1, not 0"),
        ('countdown_seconds = "ten"', "countdown_seconds: must be a number, not 'ten'"),
        ("pin = 2468", "pin: must be text in quotes, not 2468"),
        ('pin = "24a8"', "pin: must be 1 to 12 digits"),
        ('pin = ""', "leave the key out for no PIN"),
        ("version = 3", "version: 3 is from a newer Gliderbox"),
        ('theme = "Midnite"', "theme: there is no theme called 'Midnite'; did you mean 'Midnight'?"),
        ('playlist = "gone.toml"', "gone.toml: cannot be read: No such file"),
        ('playlist = ""', "playlist: must name a file or a folder"),
        (
            'tray = ["glidder"]',
            "tray: there is no pattern in the library called 'glidder'; did you mean 'Glider'?",
        ),
        ('tray = ["gone.rle"]', "tray: cannot read 'gone.rle'"),
        ('tray = ["sir-robin"]', "tray: Sir Robin is over 48 cells on a side"),
        (f"tray = {['block'] * 9}", "tray: has room for 8 creatures, not 9"),
        ("puzzles = 99", "puzzles: must be at most"),
        ('[texts]\ninvitaton = "x"', "texts.invitaton: unknown key; did you mean 'invitation'?"),
        ('[texts]\npin = "2468"', "texts.pin: must stand above the first [table]"),
        (
            "[objects.glider]\nidle_seconds = 5",
            "objects.glider.idle_seconds: must stand above the first [table]",
        ),
        (
            '[texts]\npin_wrong = "{secondes}"',
            "texts.pin_wrong: {secondes} is unknown; this text can use only {seconds}",
        ),
        ('[why_texts]\nneighbours = "{count"', "why_texts.neighbours: a brace has no partner"),
        ("[puzzle_texts]\nfire = 3", "puzzle_texts.fire: must be text in quotes, not 3"),
        ('[scenes.Regata]\ntitle = "x"', "scenes.Regata: there is no scene in the playlist called 'Regata'"),
        (
            '[objects.blok]\nname = "x"',
            "objects.blok: there is no object called 'blok'; did you mean 'Block'?",
        ),
        ('[objects]\nblock = "Bloc"', "objects.block: must be a table, not 'Bloc'"),
        ("title = ", "not valid TOML"),
    ],
)
def test_a_mistake_is_named_by_key_and_cause(tmp_path, text, message):
    with pytest.raises(SettingsError) as refusal:
        settings_from(tmp_path, text, None)
    assert message in str(refusal.value) and "kiosk.toml" in str(refusal.value)


def test_a_mistake_ends_the_command_with_status_2(tmp_path, capsys):
    (tmp_path / "kiosk.toml").write_text("idle_seconds = -1")
    assert main(["kiosk", "--config", str(tmp_path / "kiosk.toml")]) == 2
    assert "idle_seconds: must be at least 1, not -1" in capsys.readouterr().err
