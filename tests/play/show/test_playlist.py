"""Playlists: the frozen sample, the bundled one, folders, and faults."""

import re
from pathlib import Path

import pytest

from game.play.show.circuit_layout import Circuit
from game.play.show.pattern_layouts import Collision, Fleet, Garden, Guns, Solo
from game.play.show.playlist import load_playlist
from game.play.show.random_layouts import FirstRow, Snowflake, Soup, Writing
from game.play.show.zoom_layout import Zoom
from game.play.storage.tomlfile import SettingsError
from tests.support.show import director_of, scenes_played

SAMPLE = Path(__file__).parents[2] / "samples" / "playlist-v1.toml"
LAYOUTS = [Solo, Guns, Fleet, Collision, Garden, Soup, FirstRow, Writing]
GLIDER = "x = 3, y = 3\nbo$2bo$3o!\n"


def test_the_version_1_sample_still_reads():
    playlist = load_playlist(SAMPLE)
    first = playlist.scenes[0]
    assert playlist.feeding == "Feeding time"
    assert [type(scene.layout) for scene in playlist.scenes] == LAYOUTS
    assert (first.title, first.caption) == ("Acorns", "Four of them.")
    assert (first.seconds, first.speed, first.span, first.feeds) == (20, 12.5, 60, 2)
    assert first.colours == ((255, 255, 255), (255, 128, 0), (128, 0, 0))
    assert (first.layout.source.key, first.layout.symmetry, first.layout.distance) == (
        "acorn",
        "pinwheel",
        12,
    )
    assert (playlist.scenes[5].rule, playlist.scenes[5].layout) == ("B36/S23", Soup(0.5, "kaleidoscope", 31))


def test_the_version_2_sample_still_reads():
    zoom, ant, spirals, *others = load_playlist(SAMPLE.with_name("playlist-v2.toml")).scenes
    assert (zoom.layout.source.key, zoom.layout.focus, zoom.start) == ("breeder", (0.9, 1), 5000)
    assert (ant.layout.source.rule, ant.speed, ant.final_speed) == ("Langtons-Ant", 5, 300)
    assert spirals.repeats and spirals.layout.every_state
    assert [type(scene.layout) for scene in others] == [Circuit, Snowflake]


def test_the_released_titles_remain_since_kiosk_files_translate_scenes_by_them():
    released = (
        "Gosper glider gun|Crossfire|Twin bees|Regatta|Migration|Slow traffic|"
        "Sir Robin|Puffer train|Space rake|Spacefiller|R-pentomino|Acorn|"
        "Four rabbits|Hall of mirrors|Rendezvous|Crossroads|Oscillator garden|Clockwork|"
        "Primordial soup|Kaleidoscope|Inkblot|Pinwheel|Day & Night|Brian's Brain|"
        "Star Wars|Coral|Labyrinth|Frost|Oil and water|Bloom|"
        "Fireworks|Rule 30|Rule 90|Rule 110|The time|Conway's Game of Life"
    )
    assert set(released.split("|")) <= {scene.title for scene in load_playlist().scenes}


def test_no_caption_spells_a_rule():
    assert not [scene.title for scene in load_playlist().scenes if re.search(r"B\d*/S", scene.caption)]


def test_the_bundled_playlist_has_every_kind_of_scene_with_captions():
    scenes = load_playlist().scenes
    assert len({scene.title for scene in scenes}) == len(scenes) >= 24
    assert {type(scene.layout) for scene in scenes} == {*LAYOUTS, Zoom, Circuit, Snowflake}
    assert all(0 < len(scene.caption) <= 110 for scene in scenes)


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        ('pattern = "acron"', r"scene\[1\].pattern: the library has no pattern called 'acron'"),
        ('title = "No pattern"', r"scene\[1\].pattern: missing"),
        ('kind = "soop"', "kind: must be one of pattern, guns"),
        ('kind = "soup"\nsecnods = 9', "secnods: unknown key; did you mean 'seconds'"),
        ('kind = "soup"\nspeed = 0', "speed: must be at least 1"),
        ('kind = "soup"\nrule = "B9"', "rule: "),
        ('kind = "soup"\nrule = "W30"', 'rule: W30 is a 1D rule, which needs kind = "line"'),
        ('kind = "zoom"\npattern = "acorn"\nrule = "B0/S"', "rule: .* needs a board"),
        ('kind = "snowflake"\nrule = "B3/S23"', "rule: a snowflake needs a hexagonal rule"),
        ('kind = "circuit"\nrule = "B3/S23"', "rule: .* always runs WireWorld"),
        ('kind = "soup"\nspeed = 9\nfinal_speed = 3', "final_speed: must be at least 9"),
        ('cells = "x = 1, y = 1, rule = B9\\no!"', "cells: "),
        ('kind = "line"', "rule: missing"),
        ('kind = "line"\nrule = "B3/S23"', "rule: .* needs a 1D rule"),
        ('kind = "soup"\ncolours = ["#fff"]', "colours: must hold 3 colours"),
        ('kind = "soup"\ncolours = ["red", "red", "red"]', "colours: 'red' is not a colour"),
        ('kind = "guns"\npattern = "block"', "pattern: Block is no gun"),
        ('kind = "fleet"\npatterns = []', "patterns: must name at least one"),
        ('kind = "fleet"\npatterns = ["glider", "lwss"]', "patterns: a diagonal spaceship"),
        ('kind = "garden"\npatterns = ["pulsar"]\nrule = "B2/S"', "rule: .* always runs Conway's Life"),
        ('kind = "text"\ntext = " "', "text: must not be blank"),
        (f'kind = "soup"\ncaption = "{"a" * 201}"', "caption: must be at most 200 characters"),
        ('file = "absent.rle"', "file: cannot read .*absent.rle"),
        ('file = "a.rle"\npattern = "acorn"', "file: give a pattern or a file, not both"),
    ],
)
def test_a_fault_in_a_scene_is_named_by_key(tmp_path, scene, message):
    path = tmp_path / "show.toml"
    path.write_text(f"[[scene]]\n{scene}\n")
    with pytest.raises(SettingsError, match=message):
        load_playlist(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "scene: missing"),
        ("scene = []", "at least one"),
        ("version = 3\nscene = 7", "newer Gliderbox"),
        ('feeding = ""\n[[scene]]\nkind = "soup"', "feeding: must not be blank"),
    ],
)
def test_a_fault_in_the_file_is_named(tmp_path, text, message):
    (tmp_path / "show.toml").write_text(text)
    with pytest.raises(SettingsError, match=message):
        load_playlist(tmp_path / "show.toml")


def test_a_scene_finds_its_file_beside_the_playlist(tmp_path):
    (tmp_path / "mine.rle").write_text(GLIDER.replace("y = 3", "y = 3, rule = B36/S23"))
    (tmp_path / "show.toml").write_text('[[scene]]\nfile = "mine.rle"')
    (player,) = scenes_played(director_of(*load_playlist(tmp_path / "show.toml").scenes), 1)
    assert (player.title, player.world.population, player.world.rule) == ("mine", 5, "B36/S23")


def test_a_folder_plays_its_patterns_and_skips_the_broken_ones(tmp_path, caplog):
    (tmp_path / "more").mkdir()
    (tmp_path / "more" / "one.RLE").write_text("#N Wanderer\n" + GLIDER)
    (tmp_path / "two.cells").write_text("OO\nOO\n")
    (tmp_path / "broken.rle").write_bytes(b"\x00\x01\x02")
    (tmp_path / "notes.pdf").write_text("not a pattern")
    scenes = load_playlist(tmp_path).scenes
    assert len(scenes) == 3
    assert {player.title for player in scenes_played(director_of(*scenes), 120)} == {"Wanderer", "two"}
    assert "broken.rle" in caplog.text


def test_a_folder_without_patterns_is_refused(tmp_path):
    with pytest.raises(SettingsError, match="holds no pattern files"):
        load_playlist(tmp_path)
