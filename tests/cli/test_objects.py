"""`gliderbox identify` and `gliderbox census`."""

import io
import json

import pytest

from game.cli import main


@pytest.fixture
def ask(capsys, monkeypatch):
    """Run a command line, with some text on standard input; gives the status, output and errors."""

    def run(line, text=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return main(line.split()), *capsys.readouterr()

    return run


def test_identify_a_bundled_pattern(ask):
    assert ask("identify glider") == (0, "Glider: spaceship, period 4, c/4 diagonal\nxq4_153\n", "")


def test_identify_as_json(ask):
    facts = json.loads(ask("identify - --json", "bo$2bo$3o!")[1])
    expected = {"kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "speed": "c/4 diagonal", "name": "Glider"}
    assert facts.items() >= (expected | {"apgcode": "xq4_153", "rule": "B3/S23"}).items()


def test_what_a_pattern_settles_into(ask):
    status, output, _ = ask("identify ten-cell-row --json")
    facts = json.loads(output)
    assert (status, facts["kind"], facts["generation"], facts["apgcode"]) == (0, "settles", 2, None)
    assert facts["becomes"]["name"] == "Pentadecathlon"


def test_identify_uses_the_files_rule_but_not_its_board(ask):
    _, output, errors = ask("identify -", "x = 4, y = 2, rule = B2/S:T20,20\nb2o$o2bo!")
    assert output.startswith("Spaceship, period 1, c orthogonal\n")
    assert "unbounded plane" in errors


def test_census_table(ask):
    assert ask("census -", "2ob2o20bo$2ob2o30b3o!")[1].splitlines() == [
        "Generation 0: population 12, objects 3",
        "  2  Block               xs4_33",
        "  1  Blinker             xp2_7",
        "  1  Regions in turmoil  unsettled",
    ]


@pytest.mark.parametrize("last", [1103, 10**15])
def test_census_after_a_run_keeps_the_escaping_gliders(ask, last):
    facts = json.loads(ask(f"census r-pentomino -g {last} --json")[1])
    assert (facts["generation"], facts["population"], sum(facts["counts"].values())) == (last, 116, 25)
    assert (facts["counts"]["xq4_153"], facts["names"]["xq4_153"]) == (6, "Glider")


def test_census_on_the_files_own_torus_and_rule(ask):
    facts = json.loads(ask("census - --json", "x = 9, y = 9, rule = B36/S23:T9,9\no7bo8$o7bo!")[1])
    assert (facts["counts"], facts["names"]) == ({"xs4_33": 1}, {})


def test_census_of_nothing(ask):
    assert ask("census - -g 2", "2o!") == (0, "Generation 2: population 0, objects 0\n", "")


@pytest.mark.parametrize("command", ["identify", "census"])
@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("no-such-thing", "", "no such file"),
        ("-", "x = 1, y = 1, rule = WireWorld\nA!", "has 4 states"),
        ("-", "x = 1, y = 1, rule = W30\no!", "one-dimensional"),
    ],
)
def test_bad_input(ask, command, name, text, cause):
    status, output, errors = ask(f"{command} {name}", text)
    assert (status, output) == (2, "")
    assert cause in errors
