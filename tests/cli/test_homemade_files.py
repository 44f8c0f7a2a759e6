"""The flags that say how a home-made file is read."""

import json
import zipfile

from game.cli import main


def test_shift_and_member(tmp_path, capsys):
    with zipfile.ZipFile(path := tmp_path / "all.zip", "w") as archive:
        archive.writestr("mine/zero.txt", "0 0\n0 1\n1 0\n1 1")
        archive.writestr("mine/row.txt", "0 1 1 1")
    assert main(["run", str(path)]) != 0
    assert "--member, or member= in Python: mine/row.txt, mine/zero.txt" in capsys.readouterr().err
    assert main(["run", str(path), "--member", "absent"]) != 0
    assert "no member absent" in capsys.readouterr().err
    for flags, population in ([], 1), (["--shift"], 4):
        assert main(["run", str(path), "--member", "zero.txt", "--json", *flags]) == 0
        output = capsys.readouterr()
        assert json.loads(output.out)["population"] == population
        assert ("--shift" in output.err) == (not flags)
