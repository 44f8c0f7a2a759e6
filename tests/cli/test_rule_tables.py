"""`gliderbox run` under rule tables and Larger than Life."""

import json

from game.cli import main
from tests.support.tables import FALLING


def facts(capsys, path, *options):
    assert main(["run", str(path), "--json", *options]) == 0
    printed, warnings = capsys.readouterr()
    assert not warnings
    return json.loads(printed)


def test_the_rule_flag_finds_a_table_beside_the_file(tmp_path, capsys):
    (tmp_path / "Falling.rule").write_text(FALLING)
    (tmp_path / "p.rle").write_text("x = 2, y = 1\n2o!")
    found = facts(capsys, tmp_path / "p.rle", "--rule", "Falling", "-g", "5")
    assert (found["rule"], found["population"], found["births"]) == ("Falling", 2, 10)


def test_a_wide_rule_gets_the_room_that_it_needs(tmp_path, capsys):
    (tmp_path / "p.rle").write_text("x = 1, y = 1, rule = R3,C0,M1,S1..49,B1..49,NM\no!")
    assert facts(capsys, tmp_path / "p.rle", "-g", "100")["population"] == 601**2
