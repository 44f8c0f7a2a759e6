"""Reading level files, sound and faulty."""

import pytest

from game.common.geometry import Area
from game.play.puzzles.convoy.level import Goal, Ship, Zone
from game.play.puzzles.convoy.level_file import bundled_levels, par_text
from game.play.puzzles.convoy.referee import judge
from game.play.puzzles.kinds import find_level, read_level
from game.play.puzzles.shapes import Heading
from game.play.storage.tomlfile import SettingsError
from tests.support.puzzles import SAMPLE_LEVEL

SAMPLE = SAMPLE_LEVEL.read_text()
GUN = SAMPLE[SAMPLE.index("[[gun]]") : SAMPLE.index("[[structure]]")]


def test_a_version_1_level_still_opens():
    level = read_level(SAMPLE_LEVEL)
    assert (level.name, level.goal, level.cells.shape) == ("Sample", Goal.SILENCE, (48, 64))
    assert (level.budget, level.time_limit, level.max_delay, level.look_ahead) == (3, 300, 20, 40)
    assert level.zones == (Zone(21, 19, 7, 16, (Heading.NORTH_EAST, Heading.SOUTH_WEST)),)
    assert level.ships == (Ship("mwss", 37, 54, Heading.WEST, 1),)
    assert Area.around(level.guns[0]) == (4, 21, 9, 36)
    assert Area.around(level.protected) == (2, 2, 4, 3)
    assert [len(structure.phases) for structure in level.structures] == [1, 2]
    assert judge(level, level.solutions[0]).won


def test_a_version_2_level_opens():
    level = read_level(SAMPLE_LEVEL.with_name("level-v2.toml"))
    assert level.idea == "Aim well ahead of it." and judge(level, level.solutions[0]).won


def test_what_the_search_prints_is_read_back():
    level = read_level(SAMPLE_LEVEL)
    assert SAMPLE.endswith(par_text(level.par, level.solutions))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 3", "version: 3 is from a newer Gliderbox"),
        ("version = 1", "", "version: missing"),
        ("version = 1", "version = ", "not valid TOML"),
        ('"Sample"', '" "', "name: must be one line"),
        ('"silence"', '"quiet"', "goal: must be one of stable, empty, silence"),
        ("width = 64", "width = 64000000", "width: must be at most 160"),
        ("budget = 3", "budget = 2.5", "budget: must be a whole number"),
        ("max_delay = 20", "max_delay = 301", "max_delay: must be at most 300"),
        ("look_ahead", "lookahead", "lookahead: unknown key; did you mean 'look_ahead'?"),
        ("height = 7", "height = 2", "zone[1].height: must be at least 3"),
        ("width = 16", "width = 46", "zone[1].width: must be at most 45"),
        ("column = 20\n", "column = 63\n", "zone[1].column: must be at most 62"),
        ('["north-east", "south-west"]', '["up"]', "zone[1].headings: must list one or more of"),
        ("height = 7", "height = 15", "zone[1]: must keep 2 clear cells from the lane of ship[1]"),
        ('"mwss"', '"yacht"', "ship[1].kind: must be one of lwss, mwss, hwss"),
        ('heading = "west"', 'heading = "north-west"', "ship[1].heading: must be one of north, east"),
        ("row = 38", "row = 46", "ship[1].row: it would use rows"),
        ("column = 55", "column = 62", "ship[1].column: it would use columns"),
        (GUN, "", 'gun: missing; the goal "silence" needs one'),
        ("turn = 180", "turn = 45", "gun[1].turn: must be 0, 90, 180 or 270"),
        ('"beehive"', '"wasp nest"', "structure[1].pattern: the library has no pattern called 'wasp nest'"),
        ('"beehive"', '"glider"', "structure[1].pattern: must be a still life, or an oscillator"),
        ('"beehive"', '"beehive"\ncells = "OO"', "structure[1].pattern: give either"),
        ("    OOO", "    OO", "structure[2].cells: must be a still life"),
        ("    OOO", "    ...", "structure[2].cells: "),
        ("    OOO", "    what?", "structure[2].cells: "),
        ("row = 26\ncolumn = 58", "row = 4\ncolumn = 6", "structure[2]: touches structure[1]"),
        ("row = 26\ncolumn = 58", "row = 1\ncolumn = 58", "structure[2].row: it would use rows 0 to 2"),
        ("gliders = 1", "gliders = 4", "par.gliders: must be at most 3"),
        (
            "shots = [",
            'shots = [{row=1, column=1, heading="north-east"},',
            "solution[1].shots[1]: Gliders start",
        ),
    ],
)
def test_a_fault_is_named_by_its_field(tmp_path, old, new, message):
    assert old in SAMPLE
    path = tmp_path / "faulty.toml"
    path.write_text(SAMPLE.replace(old, new, 1))
    with pytest.raises(SettingsError) as raised:
        read_level(path)
    assert f"{path}: {message}" in str(raised.value)


@pytest.mark.parametrize("name", ["2", "02", "Wait for it", "wait-for-it", "02-wait-for-it"])
def test_bundled_levels_are_found_by_number_or_name(name):
    assert find_level(name) is bundled_levels()[1]


@pytest.mark.parametrize(
    ("name", "message"),
    [("frist contact", "did you mean 'First contact'"), ("99", "try 1 to"), ("gone.toml", "cannot be read")],
)
def test_an_unknown_level_is_explained(name, message):
    with pytest.raises(ValueError, match=message):
        find_level(name)
