"""`gliderbox run`, as a script would use it."""

import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import game
from game.cli import main
from game.play.storage.themes import themes
from tests.support.patterns import GLIDER, GLIDER_PAIRS, GLIDER_RLE, zipped
from tests.support.tables import FALLING


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run in an empty folder, and give standard output (parsed, for --json) and standard error."""
    monkeypatch.chdir(tmp_path)

    def command(line, text="", status=0):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        assert main(["run", *line.split()]) == status
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in line and out else out, err

    return command


def test_json_has_the_promised_figures(run):
    facts, err = run("- -g 4 --size 20x10 --edges wrap --rule b36/s23 --json", GLIDER_RLE)
    expected = {"generation": 4, "population": 5, "births": 8, "deaths": 8, "width": 20, "height": 10}
    assert (expected | {"rule": "B36/S23", "edges": "wrap"}).items() <= facts.items()
    assert err == ""


def test_the_r_pentomino_settles_at_116_cells(run):
    facts, _ = run("r-pentomino -g 1103 --margin 300 --json")
    assert (facts["population"], facts["width"]) == (116, 603)


def test_without_options_it_prints_figures_and_cells(run):
    out, _ = run("- -g 4", GLIDER_RLE)
    assert "Generation 4: population 5" in out
    assert out.endswith(".O.\n..O\nOOO\n")


def test_a_file_comes_before_a_bundled_name(run):
    Path("acorn").write_text(GLIDER_RLE)
    assert run("acorn --json")[0]["population"] == 5


@pytest.mark.parametrize("text", [GLIDER_RLE, GLIDER_PAIRS])
def test_a_pattern_gets_room_to_run(run, text):
    out, err = run("- -g 600 -o -", text)
    assert (game.parse(out).cells.tolist(), err) == (GLIDER, "")


def test_reaching_an_edge_that_nobody_chose_is_announced_once(run, monkeypatch):
    monkeypatch.setattr("game.cli.headless._MOST_ROOM", 120)
    assert run("- -g 600 --edges dead", GLIDER_RLE)[1].count("dead edge") == 1
    for chosen in ("--margin 5", "--size 20x20", "--edges wrap", "--rule B3/S23:P20,20"):
        assert run(f"- -g 600 {chosen}", GLIDER_RLE)[1] == ""


def test_a_1d_rule_gets_room_for_its_whole_diagram(run):
    out, err = run("- --rule W90 -g 300 -o -", "o!")
    assert (game.parse(out).cells.shape, err) == ((301, 601), "")


def test_a_saved_board_carries_on_where_it_stopped(run):
    run("acorn -g 30 --size 40x30 --edges wrap -o half.rle")
    run("half.rle -g 30 -o resumed.rle")
    run("acorn -g 60 --size 40x30 --edges wrap -o whole.rle")
    assert Path("resumed.rle").read_text() == Path("whole.rle").read_text()
    assert game.load("whole.rle").name == "Acorn"


def test_pairs_keep_their_places_and_invalid_lines_are_warnings(run):
    _, err = run("- --size 15x15 -o out.lif", GLIDER_PAIRS + "0 1\n16 1\n")
    assert Path("out.lif").read_text() == GLIDER_PAIRS
    assert [line.split(": ")[3] for line in err.splitlines()] == ["line 6", "line 7"]


def test_shift_and_member(run):
    Path("all.zip").write_bytes(zipped({"mine/zero.txt": "0 0\n0 1\n1 0\n1 1", "mine/row.txt": "0 1 1 1"}))
    assert "--member, or member= in Python: mine/row.txt, mine/zero.txt" in run("all.zip", status=2)[1]
    assert "no member absent" in run("all.zip --member absent", status=2)[1]
    for flag, population in ("", 1), ("--shift", 4):
        facts, err = run(f"all.zip --member zero.txt --json {flag}")
        assert (facts["population"], "--shift" in err) == (population, not flag)


def test_the_rule_flag_finds_a_table_beside_the_file(run):
    Path("rain").mkdir()
    Path("rain/Falling.rule").write_text(FALLING)
    Path("rain/p.rle").write_text("x = 2, y = 1\n2o!")
    facts, err = run("rain/p.rle --rule Falling -g 5 --json")
    assert (facts["rule"], facts["population"], facts["births"], err) == ("Falling", 2, 10, "")


def test_a_wide_rule_gets_the_room_that_it_needs(run):
    facts, err = run("- -g 100 --json", "x = 1, y = 1, rule = R3,C0,M1,S1..49,B1..49,NM\no!")
    assert (facts["population"], err) == (601**2, "")


def test_a_flood_of_warnings_is_counted(run):
    _, err = run("-", "1 1\n" + "0 0\n" * 5000)
    assert len(err.splitlines()) == 101
    assert "5,000 in all" in err


def test_what_a_format_cannot_hold_is_said_once(run):
    _, err = run("- --rule HighLife --edges wrap -o out.cells", GLIDER_RLE)
    (warning,) = err.splitlines()
    assert all(part in warning for part in ("B36/S23", "wrapping", "RLE"))


def test_cells_of_an_unsupported_rule_run_under_another(run):
    text = "x = 3, y = 3, rule = NoSuchTable\n.C$2.B$3A!"
    assert "--rule" in run("-", text, status=2)[1]
    facts, err = run("- --rule Life -g 4 --json", text)
    assert (facts["population"], "NoSuchTable" in err) == (5, True)


@pytest.mark.parametrize(
    ("line", "text", "cause"),
    [
        ("acron", "", "did you mean acorn?"),
        (".", "", "directory"),
        ("-", "Just some words.", "standard input: line 1: this is no pattern"),
        ("- --json", "0 0\n-1 2\n", "none of its lines is a valid"),
        ("glider --rule B9/S", "", "only 8 neighbours"),
        ("glider --size 2x2", "", "does not fit"),
        ("glider --margin 99999", "", "too large"),
        ("glider -o out.doc", "", ".rle"),
        ("glider -o absent/out.rle", "", "no folder absent"),
        ("glider -o - --json", "", "choose one"),
        ("glider -g 1000000 -o out.gif", "", "10,000"),
        ("\x1b[2J.rle", "", "\\x1b[2J.rle"),
    ],
)
def test_bad_input_exits_2_and_writes_nothing(run, line, text, cause):
    out, err = run(line, text, status=2)
    assert (out, list(Path().iterdir())) == ("", [])
    assert cause in err


def test_pictures_use_the_user_s_theme(run, monkeypatch):
    theme = list(themes().values())[-1]
    monkeypatch.setattr("game.cli.pictures.load_theme", lambda folders: theme)
    _, err = run("glider --size 20x10 --cell-size 3 -o out.png")
    with Image.open("out.png") as picture:
        assert (picture.size, picture.convert("RGB").getpixel((0, 0))) == ((60, 30), theme.palette.dead)
    assert "100%" in err


def test_a_gif_of_an_open_plane_frames_the_whole_flight(run):
    facts, _ = run("- -g 40 --cell-size 1 -o out.gif --json", GLIDER_RLE)
    with Image.open("out.gif") as film:
        assert (film.n_frames, film.size, facts["generation"]) == (41, (29, 29), 40)


def test_a_pattern_that_outgrows_the_automatic_board_gets_the_planes_answer(run):
    facts, err = run("r-pentomino -g 1e12 --json")
    assert (facts["generation"], facts["population"], facts["edges"], err) == (10**12, 116, "none", "")
    assert facts["births"] is facts["deaths"] is facts["mean_age"] is None
    assert abs(facts["width"] - 10**12 // 2) < 1000


def test_so_does_one_that_passes_the_edge_and_comes_back(run, monkeypatch):
    monkeypatch.setattr("game.cli.headless._MOST_ROOM", 10)
    monkeypatch.setattr("game.life.placement.LEAST_ROOM", 10)
    monkeypatch.setattr("game.life.placement._REACHES_OF_ROOM", 10)
    facts, err = run("diehard -g 130 --json")
    assert (facts["population"], facts["edges"], facts["width"], err) == (0, "none", 0, "")


def test_a_board_that_is_large_enough_still_gives_the_answer(run, monkeypatch):
    monkeypatch.setattr("game.cli.headless._MOST_ROOM", 120)
    facts, _ = run("blinker -g 1000 --json")
    assert (facts["edges"], facts["births"]) == ("dead", 2000)


def test_edges_none_is_the_plane_with_its_stats(run):
    facts, _ = run("- -g 2^3 --edges none --json", "x = 3, y = 3, rule = B3/S23:T4,4\nbo$2bo$3o!")
    assert (
        {"edges": "none", "width": 3, "height": 3, "births": 16, "generation": 8}
    ).items() <= facts.items()
    assert "on the endless plane" in run("glider --edges none")[0]
    assert run("- -g 1 --edges none -o -", "3o!")[0] == "x = 1, y = 3, rule = B3/S23\no$o$o!\n"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--edges none --size 9x9", "no size"),
        ("--edges none --rule B0/S8", "B0"),
        ("--size 9x9 -g 1e30", "at most"),
        ("-g 1.5", "whole number"),
        ("--memory lots", "512M"),
    ],
)
def test_what_the_plane_cannot_do_is_refused(run, options, cause):
    assert cause in run(f"glider {options}", status=2)[1]


def test_a_macrocell_carries_on_where_it_stopped(run):
    run("gosper-glider-gun -g 3e20 -o gun.mc")
    facts, _ = run("gun.mc -g 30 --json")
    assert (facts["generation"], facts["population"]) == (3 * 10**20 + 30, 36 + 5 * (10**19 + 1))


def test_the_memory_budget_is_the_users_to_set(run, monkeypatch):
    monkeypatch.setattr("game.life.plane.budget._budget.nbytes", 1 << 30)
    assert "budget of 16 MB" in run("- --memory 16M", "[M2]\n" + "*$\n" * 200_000, status=2)[1]


def test_redirected_output_is_utf8(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("#N Łódź\n3o!".encode())))
    monkeypatch.setattr("sys.stdout", out := io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    assert main(["run", "-"]) == 0
    assert out.buffer.getvalue().decode().startswith("Łódź")


def test_a_short_run_loads_no_slow_library():
    script = "import sys, game.cli; game.cli.main(['run', 'glider', '-g', '4']); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "OOO" in modules and not {"numba", "pygame", "PIL", "tqdm"}.intersection(modules)


@pytest.mark.parametrize("is_terminal", [False, True])
def test_only_a_terminal_shows_the_bar_of_a_slow_run(run, monkeypatch, is_terminal):
    monkeypatch.setattr("game.cli.messages._BAR_DELAY_SECONDS", -1)
    monkeypatch.setattr("sys.stderr.isatty", lambda: is_terminal)
    assert ("1/40" in run("glider -g 40")[1]) == is_terminal


def test_a_table_comes_back_in_its_own_frame(run):
    run("- -g 1 -o out.csv", "0,0,0,0\n1,1,1,0\n0,0,0,0\n")
    assert Path("out.csv").read_text() == "0,1,0,0\n" * 3
