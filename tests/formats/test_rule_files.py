"""Where rule tables are found, and how saved files carry them."""

import random
import subprocess

import pytest

import game
from game.formats.rule_files.finder import RuleFinder
from game.life.rules.tables.tree_rule import read_rule
from game.play.session.snapshot import Snapshot
from tests.support import golly_rules
from tests.support.patterns import zipped
from tests.support.tables import FALLING, table

RLE = "x = 2, y = 1, rule = Falling\nAB!\n"


def named(place):
    return FALLING.replace("rain", place)


def test_the_places_are_searched_in_order(tmp_path):
    for place in ("golly", "rules", "beside"):
        (tmp_path / place).mkdir()
    rules, path = (
        RuleFinder(folders=(tmp_path / "rules",), golly=(tmp_path / "golly",)),
        tmp_path / "beside/p",
    )
    path.write_text(RLE)
    with pytest.raises(
        game.PatternError, match=r"Falling\.rule .* the pattern file, .*beside, .*rules, .*golly"
    ):
        game.load(path, rules=rules)
    for place in ("golly", "rules", "beside"):
        (tmp_path / place / "Falling.rule").write_text(named(place))
        assert game.load(path, rules=rules).rule.state_name(1) == place
    for place, text in (("zip", RLE), ("inside", RLE + named("inside"))):
        path.write_bytes(zipped({"p.rle": text, "Falling.rule": named("zip")}))
        pattern = game.load(path, rules=rules)
        assert (pattern.rule.state_name(1), pattern.comments) == (place, ())


def test_older_files_are_read_and_a_fault_names_its_file_and_line(tmp_path):
    (tmp_path / "p.rle").write_text(RLE)
    (tmp_path / "Falling.table").write_text(FALLING.split("\n", 2)[2].partition("@")[0])
    assert game.evolve([[2], [0]], 1, game.load(tmp_path / "p.rle").rule).tolist() == [[0], [2]]
    (tmp_path / "Falling.table").write_text("n_states:1\nneighborhood:Moore\nsymmetries:none")
    with pytest.raises(game.PatternError, match=r"Falling\.table: line 1: n_states"):
        game.load(tmp_path / "p.rle")


def test_a_history_rule_with_a_table_of_its_own_keeps_its_states_but_lifehistory_does_not():
    for name, cells in (("RainHistory", [[1, 2]]), ("LifeHistory", [[1]])):
        assert game.parse((RLE + FALLING).replace("Falling", name)).cells.tolist() == cells


@pytest.mark.parametrize("name", ["p.rle", "p.rle.gz", "p.mc"])
def test_a_saved_file_carries_its_table(tmp_path, name):
    rule = read_rule(FALLING)
    game.save(game.World([[1, 2], [0, 0]], rule), tmp_path / name, comments=["Wet"])
    pattern = game.load(tmp_path / name)
    assert (pattern.rule, pattern.cells.tolist(), pattern.comments) == (rule, [[1, 2]], ("Wet",))
    if golly_rules.INSTALLED:
        (tmp_path / "Falling.rule").write_text(FALLING)
        command = ["bgolly", "-a", "RuleLoader", "-s", f"{tmp_path}/", "-m", "0", tmp_path / name]
        assert subprocess.run(command, capture_output=True, text=True, check=True).stdout.endswith("0: 2\n")


def test_a_board_carries_a_table_of_any_length():
    noise = random.Random(1).randbytes(100_000).hex()
    world = game.World([[1, 2]], read_rule(table([f"# {noise}", "010001"])))
    assert Snapshot.from_bytes(Snapshot.of(world).to_bytes()).restore() == world
