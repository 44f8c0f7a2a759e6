"""What we write reopens as the same board, here and in Golly."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game.formats import SAVE_SUFFIXES, losses, rle_text
from game.formats.writers import save
from game.life.pattern import crop
from tests.support.patterns import GLIDER, GLIDER_PAIRS, GLIDER_RLE, places
from tests.support.programs import need

SAMPLES = Path(__file__).parents[1] / "samples"


def random_world(seed, rule="B3/S23", shape=None, density=None):
    random = np.random.default_rng(seed)
    shape = shape or random.integers(1, 90, 2)
    states = game.World([[0]], rule).rule.states
    chosen = random.random(shape) < (density or random.choice([0, 0.003, 0.1, 0.5, 1]))
    cells = random.integers(1, states, shape) * chosen
    return game.World(cells, rule, bool(random.integers(2)), generation=int(random.integers(3)) * 1000)


def reopened(source, path, **notes):
    game.save(source, path, **notes)
    pattern = game.load(path)
    assert pattern.warnings == ()
    return pattern


@pytest.mark.parametrize("rule", ["B3/S23", "B0/S8", "B2-a/S12", "B2/S345/C4", "B2/S/C256"])
def test_rle_keeps_the_whole_board(rule, tmp_path):
    for seed in range(25):
        world = random_world(seed, rule)
        assert game.World.from_pattern(reopened(world, tmp_path / "board.rle")) == world
        assert max(map(len, (tmp_path / "board.rle").read_text().splitlines())) <= 70


@pytest.mark.parametrize("suffix", [*SAVE_SUFFIXES, ".RLE.gz"])
def test_every_writer_keeps_the_cells(suffix, tmp_path):
    large = random_world(0, shape=(700, 900), density=0.5)  # several blocks
    for world in [large, *map(random_world, range(25))]:
        pattern = reopened(world, tmp_path / f"board{suffix}")
        assert np.array_equal(pattern.cells, crop(world.cells)[0])
        assert np.array_equal(reopened(pattern, tmp_path / f"pattern{suffix}").cells, pattern.cells)


def test_pairs_keep_their_places(tmp_path):
    for world in map(random_world, range(25)):
        pattern = reopened(reopened(world, tmp_path / "one.lif"), tmp_path / "two.lif")
        assert places(game.World.from_pattern(pattern).cells) == places(world.cells)


def test_a_1d_board_keeps_its_diagram_and_generation(tmp_path):
    world = game.World(np.eye(1, 21, 10).repeat(9, axis=0) * np.eye(9, 1), "W30").advance(4)
    pattern = reopened(world, tmp_path / "line.rle")
    assert (pattern.rule, pattern.generation, pattern.origin) == ("W30", 4, (0, 6))
    assert np.array_equal(game.World.from_pattern(pattern).cells, world.cells)


def test_the_frozen_samples_open_and_are_written_alike(tmp_path):
    pairs, board = game.load(SAMPLES / "pairs-v1.lif"), game.load(SAMPLES / "board-v1.rle")
    assert (pairs.cells.tolist(), pairs.origin) == (GLIDER, (1, 2))
    world = game.World.from_pattern(board)
    assert (world.width, world.height, world.wrap, world.generation) == (30, 20, True, 42)
    assert places(world.cells) == [(1, 3), (1, 4), (1, 5), (19, 29)]
    assert (world.rule, world.cells[1, 3:6].tolist(), board.name) == ("B2/S345/C4", [1, 2, 3], "A board")
    for pattern, name in ((pairs, "pairs-v1.lif"), (board, "board-v1.rle")):
        game.save(pattern, tmp_path / name)
        assert (tmp_path / name).read_text() == (SAMPLES / name).read_text()


def test_rle_text_is_cropped_and_states_no_board():
    assert rle_text(np.pad(GLIDER, 3)) == GLIDER_RLE
    assert rle_text(np.zeros((4, 4), bool)) == "x = 0, y = 0, rule = B3/S23\n!\n"


@pytest.mark.parametrize("suffix", [".rle", ".cells"])
def test_notes_survive(suffix, tmp_path):
    notes = {
        "name": "Café <b>",
        "author": "Anon!",
        "comments": ("Name: no", "", "  x = 1, y = 1", "rule: B2/S"),
    }
    pattern = reopened(
        reopened(game.World(GLIDER), tmp_path / f"a{suffix}", **notes), tmp_path / f"b{suffix}"
    )
    assert {key: getattr(pattern, key) for key in notes} == notes
    assert pattern.rule == "B3/S23"


TEXT = st.lists(st.text(st.characters()) | st.sampled_from(["\n", "\r", "\x85", "OO", "3o!", "\0", "\ud800"]))


@given(TEXT.map("".join), TEXT.map("".join), TEXT, st.sampled_from([".rle", ".cells"]))
def test_no_note_can_break_out_of_its_line(tmp_path, name, author, comments, suffix):
    pattern = reopened(
        game.World(GLIDER), tmp_path / f"a{suffix}", name=name, author=author, comments=comments
    )
    assert (pattern.cells.tolist(), pattern.rule) == (GLIDER, "B3/S23")


def test_losses_name_what_a_format_cannot_hold():
    plain, rich = game.World(GLIDER, generation=9), game.World([[1, 2]], "B2/S/C3", wrap=True)
    assert losses(plain, "a.lif") == losses(rich, "a.rle", True) == losses(plain, "a.cells", True) == []
    lost = losses(rich, "a.life", has_notes=True)
    assert [phrase[:16] for phrase in lost] == [
        "the rule B2/S/C3",
        "wrapping edges",
        "the extra states",
        "the name, author",
    ]


@pytest.mark.parametrize("name", ["a.rle", "a.png"])
def test_saving_a_bare_array_blames_the_array_and_not_the_suffix(name, tmp_path):
    with pytest.raises(TypeError, match="not ndarray"):
        game.save(np.eye(3), tmp_path / name)


def test_what_could_not_be_read_back_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(save, "MAX_FILE_BYTES", 1000)
    path = tmp_path / "old.lif"
    path.write_text(GLIDER_PAIRS)
    with pytest.raises(ValueError, match="RLE"):
        game.save(game.World(np.ones((99, 99), bool)), path)
    with pytest.raises(ValueError, match="suffix"):
        game.save(game.World(GLIDER), tmp_path / "new.doc")
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, GLIDER_PAIRS)]


@pytest.mark.parametrize(
    "rule", ["B3/S23", "B36/S125", "B2-a/S12", "B2/S345/C4", "B2/S23/C40", "B2a3/S1e/C3"]
)
def test_golly_runs_our_rle_identically(rule, tmp_path):
    need("bgolly")
    ours, theirs = tmp_path / "ours.rle", tmp_path / "theirs.rle"
    for seed in range(4):
        cells = np.pad(random_world(seed, rule, (20 + seed, 31 - seed), 0.4).cells, ((3, 0), (0, 5)))
        world = game.World(cells, rule, wrap=seed < 2, generation=seed * 10)
        game.save(world, ours, name="o!", comments=["3o$" * 10_000])
        algorithm = "Generations" if world.rule.states > 2 else "QuickLife"
        command = ["bgolly", "-a", algorithm, "-m", str(world.generation + 12), "-o", theirs, ours]
        subprocess.run(command, check=True, capture_output=True)
        assert np.array_equal(game.load(theirs).cells, crop(world.advance(12).cells)[0])


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S345/C4"])
def test_golly_s_macrocell_opens_as_the_same_board(rule, tmp_path):
    need("bgolly")
    world = random_world(1, rule, (45, 70), 0.1)
    game.save(world, tmp_path / "ours.rle")
    algorithm = "Generations" if world.rule.states > 2 else "HashLife"
    command = ["bgolly", "-a", algorithm, "-m", "0", "-o", "theirs.mc", "ours.rle"]
    subprocess.run(command, check=True, capture_output=True, cwd=tmp_path)
    assert game.World.from_pattern(game.load(tmp_path / "theirs.mc")) == world


@pytest.mark.parametrize(
    "text",
    [
        "0,0,0,0\n0,0,1,0\n0,0,0,0\n",
        ",,,\n,,1,\n,,,\n",
        "0;0;0;0;\n0;0;1;0;\n0;0;0;0;\n",
        "0000\n0010\n0000\n",
        ",0,1,2,3\n0,0,0,0,0\n1,0,0,1,0\n2,0,0,0,0\n",
        "[[0, 0, 0, 0], [0, 0, 1, 0], [0, 0, 0, 0]]",
    ],
)
def test_a_table_keeps_its_frame(text, tmp_path):
    pattern = game.parse(text)
    for source in pattern, game.Plane.from_pattern(pattern), game.World.from_pattern(pattern, size=(4, 3)):
        game.save(source, tmp_path / "out.csv")
        assert (tmp_path / "out.csv").read_text() == "0,0,0,0\n0,0,1,0\n0,0,0,0\n"


def test_a_frame_grows_with_its_cells_until_they_are_far_away(tmp_path):
    plane = game.Plane.from_pattern(game.parse("0,1,0,0\n0,0,1,0\n1,1,1,0\n0,0,0,0\n"))
    for generations, side in (4, 4), (12, 6), (8000, 3):
        game.save(plane.advance(generations), tmp_path / "out.csv")
        table = np.loadtxt(tmp_path / "out.csv", delimiter=",")
        assert table.shape == (side, side) and table[-3:, -3:].tolist() == GLIDER
