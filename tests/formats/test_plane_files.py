"""Files of any size, opened on the plane and saved from it."""

import numpy as np
import pytest
from PIL import Image

import game
from game.formats import UnsupportedPatternError, best_suffix, parse_any
from game.formats.images import export_gif, export_png
from game.formats.opening import open_universe
from game.formats.palette import Palette
from game.life.plane.budget import memory_budget, set_memory_budget
from game.life.universe import Edges
from tests.support.patterns import GLIDER, GLIDER_PAIRS, GLIDER_RLE, GLIDER_TEXTS

FAR = 10**11
FULL_TREE = "[M2]\n*$\n" + "".join(f"{level} {f'{level - 3} ' * 4}\n" for level in range(4, 101))


def opened(text, **choices):
    return open_universe(parse_any(text), **choices)


def cells_of(plane):
    return list(zip(*(each.tolist() for each in plane.live_cells()), strict=True))


def soup(rule="B3/S23", states=2, **place):
    return game.Plane(np.random.default_rng(1).integers(0, states, (40, 70)), rule, **place)


@pytest.mark.parametrize("kind", sorted(set(GLIDER_TEXTS) - {"pairs", "mcell"}))
def test_a_file_that_states_no_board_opens_on_the_plane(kind):
    plane = opened(GLIDER_TEXTS[kind])
    assert (plane.edges, plane.population, plane.bounds.shape) == ("none", 5, (3, 3))


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        (GLIDER_PAIRS, "dead"),
        ("x = 3, y = 1, rule = B3/S23:T20,10\n3o!", "wrap"),
        ("x = 1, y = 1, rule = W30\no!", "dead"),
        ("[M2]\n#R B3/S23:P20,20\n***$", "dead"),
        ("[M2]\n#R B03/S23\n***$", "dead"),
    ],
)
def test_other_files_get_a_board(text, edges):
    board = opened(text)
    assert (board.edges, board.population) == (edges, np.count_nonzero(game.parse(text).cells))


def test_the_user_may_insist():
    assert opened(GLIDER_TEXTS["macrocell"], size=(20, 10)).extent.shape == (10, 20)
    assert game.World.from_pattern(parse_any(GLIDER_TEXTS["macrocell"])).population == 5
    assert opened(GLIDER_RLE, edges=Edges.WRAP).wrap
    assert opened(GLIDER_PAIRS, edges=Edges.NONE).extent is None
    assert opened(GLIDER_TEXTS["macrocell"], rule="HighLife").rule == "B36/S23"
    with pytest.raises(ValueError, match="only the endless plane"):
        opened(FULL_TREE, edges=Edges.DEAD)


@pytest.mark.parametrize(
    "text",
    [
        f"#CXRLE Pos=-1,-2\nx = 0, y = 0\n2o{FAR + 2}${FAR + 1}bo!",
        "#CXRLE Pos=-1,-2\nx = 0, y = 0\n2o" + " " * 200_000 + f"\n{FAR + 2}${FAR + 1}bo!",
        f"#CXRLE Pos=-1,-2\nx = 0, y = 0, rule = LifeHistory\nACB{FAR + 2}${FAR}.DE!",
        f"#Life 1.06\n-1 -2\n0 -2\n{FAR} {FAR}\n0 -2\n",
        f"#Life 1.05\n#P -1 -2\n**\n#P {FAR - 1} {FAR}\n.*\n",
    ],
    ids=range(5),
)
def test_cells_may_be_any_distance_apart(text):
    assert cells_of(opened(text)) == [(-2, -1, 1), (-2, 0, 1), (FAR, FAR, 1)]


def test_a_macrocell_is_not_expanded_and_keeps_its_notes(tmp_path):
    text = FULL_TREE.replace("\n", f"\n#N Dots\n#G {10**40}\n", 1)
    pattern = parse_any(text)
    assert (pattern.name, pattern.plane.generation, pattern.plane.population) == ("Dots", 10**40, 4**97)
    (path := tmp_path / "dots.mc").write_text(text)
    plane = game.Plane.load(path)
    assert isinstance(plane.advance(1), game.Plane) and plane == pattern.plane
    with pytest.raises(game.PatternError, match=r"line 15: .*game\.Plane\.load"):
        game.load(path)


def test_a_giant_with_an_unknown_rule_offers_its_cells():
    with pytest.raises(UnsupportedPatternError, match="Nonesuch") as refusal:
        parse_any(f"x = 0, y = 0, rule = Nonesuch\nC{FAR}.A!")
    assert cells_of(open_universe(refusal.value.pattern)) == [(0, 0, 1), (0, FAR + 1, 1)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"x = 0, y = 0, rule = B0/S8\no{FAR}bo!", "cannot go on the endless plane"),
        (f"x = 0, y = 0\no{10**19}bo!", "need a macrocell"),
        ("x = 0, y = 0\n" + f"o{10**18 - 1}b" * 20 + "o!", "need a macrocell"),
        (f"x = 0, y = 0\n{FAR}o!", "memory budget"),
        ("[M2]\n*$\n" + "".join(f"{n} {n - 3} 0 0 0\n" for n in range(4, 5000)), "levels deep"),
    ],
    ids=range(5),
)
def test_what_even_the_plane_cannot_hold_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_any(text)


@pytest.mark.parametrize(
    "text", ["[M2]\n" + "*$\n" * 20_000, "x = 0, y = 0\n" + "o999999b" * 20_000 + "!"], ids=range(2)
)
def test_a_file_over_the_budget_is_refused(text):
    usual = memory_budget()
    set_memory_budget(1 << 20)
    try:
        with pytest.raises(game.PatternError, match="memory budget of 1 MB"):
            parse_any(text)
    finally:
        set_memory_budget(usual)


@pytest.mark.parametrize("name", ["a.mc", "a.mc.gz", "a.rle"])
@pytest.mark.parametrize(("rule", "states"), [("B36/S23", 2), ("B2/S345/C40", 40), ("WireWorld", 4)])
def test_a_plane_comes_back_as_it_was_saved(tmp_path, name, rule, states):
    plane = soup(rule, states, top=-7, left=300, generation=10**30).write([[1, 1]], 10**8, -(10**8))
    assert game.save(plane, tmp_path / name, name="Soup") == []
    assert game.Plane.load(tmp_path / name) == plane


@pytest.mark.parametrize("name", ["a.mc", "a.rle", "a.life", "a.lif", "a.cells"])
@pytest.mark.parametrize("cells", [GLIDER, [[0]]])
def test_every_format_takes_a_plane(tmp_path, name, cells):
    plane = game.Plane(cells, top=-(10**30), left=5)
    assert game.save(plane, tmp_path / name) == []
    pattern = game.load(tmp_path / name)
    assert (pattern.cells.tolist() or [[0]], pattern.board) == (cells, None)


def test_a_format_that_cannot_hold_a_plane_names_one_that_can(tmp_path):
    wide, huge = (game.Plane([[1]]).write([[1]], 0, width) for width in (10**6, FAR))
    assert (best_suffix(wide), best_suffix(huge)) == (".rle", ".mc")
    for plane, name in [(wide, "a.cells"), (wide, "a.lif"), (huge, "a.rle"), (huge, "a.life")]:
        with pytest.raises(ValueError, match=best_suffix(plane)):
            game.save(plane, tmp_path / name)
    assert list(tmp_path.iterdir()) == []
    assert len(game.save(soup("B2/S/C3", 3), tmp_path / "a.life")) == 2


@pytest.mark.parametrize("rule", ["B3/S23", "B0/S8", "B2/S/C3"])
def test_a_board_is_saved_as_a_macrocell_too(tmp_path, rule):
    world = game.World(np.random.default_rng(2).integers(0, 2, (9, 14)), rule, wrap=True, generation=3)
    game.save(world, tmp_path / "a.mc")
    assert game.World.from_pattern(game.load(tmp_path / "a.mc")) == world


def test_pictures_of_a_plane_show_where_its_cells_go(tmp_path):
    export_gif(game.Plane(GLIDER), tmp_path / "a.gif", Palette(), 80, 0.1, cell_size=1)
    export_png(opened(FULL_TREE).part(game.Plane([[1]]).bounds.grown(FAR)), tmp_path / "a.png", Palette())
    with Image.open(tmp_path / "a.gif") as film, Image.open(tmp_path / "a.png") as picture:
        assert (film.size, film.n_frames) == ((39, 39), 81)
        assert 800 <= picture.width <= 1602
        assert picture.convert("RGB").getpixel((400, 400)) != Palette().dead
