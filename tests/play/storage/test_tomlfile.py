"""Checked TOML files."""

import pytest

from game.play.storage.tomlfile import SettingsError, parse_toml, read_toml, write_toml


def read_everything(fields):
    fields.version(1)
    values = (
        fields.text("name", "none"),
        fields.integer("count", 1, minimum=0, maximum=9),
        fields.number("speed", 1.0),
        fields.flag("loop", False),
        fields.choice("edges", ["dead", "wrap"], "dead"),
        fields.texts("tags", []),
        fields.integers("size", None, minimum=1, length=2),
        fields.table("view").integer("zoom", 1),
        [scene.text("pattern") for scene in fields.tables("scene")],
    )
    fields.finish()
    return values


def test_what_is_written_is_read(tmp_path):
    path = tmp_path / "new" / "a.toml"
    write_toml(path, {"name": 'é"\n', "speed": 2, "size": (3, 4), "scene": [{"pattern": "acorn"}]})
    assert read_everything(read_toml(path)) == ('é"\n', 1, 2.0, False, "dead", [], [3, 4], 1, ["acorn"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version = 2", "version: 2 is from a newer Gliderbox"),
        ("name = 3", "name: must be text in quotes, not 3"),
        ("count = true", "count: must be a whole number, not true"),
        ("count = 10", "count: must be at most 9, not 10"),
        ("speed = nan", "speed: must be a finite number"),
        ("speed = " + "9" * 400, "speed: must be a finite number"),
        ("loop = 1", "loop: must be true or false"),
        ("edges = 'torus'", "edges: must be one of dead, wrap, not 'torus'"),
        ("tags = ['a', 1]", "tags: must hold only texts"),
        ("size = [1]", "size: must hold 2 whole numbers"),
        ("size = [1, 0]", "size: must be at least 1"),
        ("sped = 1", "sped: unknown key; did you mean 'speed'?"),
        ("[view]\nzom = 1", "view.zom: unknown key; did you mean 'zoom'?"),
        ("[[scene]]\npatern = 'a'", "scene[1].pattern: missing; is 'patern' a misspelling"),
        ("name = ", "not valid TOML"),
        ("name = " + "[" * 5000, "not valid TOML"),
    ],
    ids=lambda value: value[:20],
)
def test_a_message_names_the_file_key_and_cause(text, message):
    with pytest.raises(SettingsError) as caught:
        read_everything(parse_toml(text, "a.toml"))
    assert str(caught.value).startswith(f"a.toml: {message}")


def test_unreadable_files(tmp_path):
    (tmp_path / "latin.toml").write_bytes(b"name = '\xe9'")
    for name, cause in [
        ("latin.toml", "not UTF-8"),
        ("absent.toml", "cannot be read"),
        ("", "cannot be read"),
    ]:
        with pytest.raises(SettingsError, match=cause):
            read_toml(tmp_path / name)


@pytest.mark.parametrize(
    "text", ["a = 1\npin =\xa0'1'\nb = 2", "a = 1\npin = “1”", "a = 1\npin = 0468", "pin = '1"]
)
def test_a_syntax_error_quotes_its_line(text):
    with pytest.raises(SettingsError, match=r"not valid TOML: .*: ['\"]pin ="):
        parse_toml(text, "kiosk.toml")


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("low_reach = True", "in small letters"),
        ("sound = yes", "in small letters"),
        (r'logo = "C:\Users\logo.png"', "for each backslash"),
        ("title = “Jeu”", 'as in "text"'),
        ("languages = [fr, de]", 'as in "text"'),
        ("sound = true\nsound = false", "'sound = false'"),
    ],
)
def test_the_usual_syntax_errors_come_with_advice(text, ending):
    with pytest.raises(SettingsError, match=f"{ending}$"):
        parse_toml(text, "kiosk.toml")
