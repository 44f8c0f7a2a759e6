"""The endless plane in the window: what opens on it, its edits, its speeds, and what is kept of it."""

import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
import pytest

from game.common.geometry import Area
from game.life.compiling.loading import KernelSet, forced, loading_by
from game.life.plane.budget import memory_budget, set_memory_budget
from game.life.plane.plane import Plane
from game.play import library
from game.play.jobs import background
from game.play.parse_input import short_text
from game.ui.system import clipboard
from game.ui.toolkit.fonts import font
from tests.support.player import fake_services
from tests.support.sessions import DeferredExecutor

GOLLY = Path("/usr/share/golly/Patterns/Life")
GLIDER = "x = 3, y = 3\nbo$2bo$3o!"
ROW = {(4, 4), (4, 5), (4, 6)}


def drop_text(player, folder, text, name="in.rle"):
    (folder / name).write_text(text)
    player.drop(folder / name)
    player.frames()


def settle(player):
    deadline = time.monotonic() + 120
    while player.context.session.busy or player.context.busy:
        assert time.monotonic() < deadline
        player.frames()
    player.frames(2)


def go_to(player, generation):
    player.enter("Generation", str(generation))
    settle(player)


def load(player, name):
    player.click("Config", "Configurations 2D", name)
    player.frames()


def stat(player, name):
    return player.control(name).render_key()


@pytest.fixture
def plane(player):
    """A player on an empty plane, looking at where the board was."""
    player.click("None")
    assert player.world.edges == "none"
    return player


@pytest.fixture
def gun(player):
    load(player, library.find("gosper-glider-gun").name)
    return player


def test_acorn_does_as_its_card_says(player):
    player.click("Wrap")
    player.enter("Rule", "B36/S23")
    load(player, "Acorn")
    go_to(player, 5206)
    assert (stat(player, "Alive"), stat(player, "Cycles"), stat(player, "Dead")) == ("633", "5,206", "–")


def test_the_r_pentomino_settles_at_1103(player):
    load(player, "R-pentomino")
    populations = []
    for generation in (1102, 1103, 2000):
        go_to(player, generation)
        populations.append(player.world.population)
    assert populations == [118, 116, 116]
    assert player.world.births - player.world.deaths == 116 - 5


@pytest.mark.parametrize(
    ("name", "generation", "alive"),
    [("Breeders/spacefiller.rle", 400, 43_600), ("Guns/period-52-glider-gun.rle", 3000, 1248)],
)
def test_a_file_inherits_nothing_from_a_torus(player, tmp_path, name, generation, alive):
    if not GOLLY.exists():
        pytest.skip("Golly's patterns are not installed")
    drop_text(player, tmp_path, "x = 3, y = 1, rule = B36/S23:T20,16\n3o!")
    assert player.world.edges == "wrap"
    player.drop(GOLLY / name)
    go_to(player, generation)
    assert (player.world.edges, player.world.population) == ("none", alive)


def test_pairs_go_on_the_latest_board(plane, tmp_path):
    drop_text(plane, tmp_path, "5 5\n5 6\n5 7\n", "in.lif")
    assert (plane.world.edges, plane.context.size, plane.alive()) == ("dead", (64, 44), ROW)


def test_switching_edges_keeps_the_cells_in_place(player):
    player.drag_cells((4, 4), (4, 6))
    for edges in ("None", "Wrap", "None", "Dead"):
        player.click("Config", "Edges", edges)
        assert (player.world.edges, player.alive()) == (edges.lower(), ROW)
    assert player.context.size == (64, 44)


def test_edges_ask_before_they_cut(gun):
    go_to(gun, 3000)
    population = gun.world.population
    gun.click("Wrap")
    assert (gun.world.edges, gun.world.population) == ("wrap", population)
    gun.click("None")
    gun.enter("Board size", "50 x 50")
    assert "cut off" in gun.dialog.words
    gun.press("Esc")
    assert gun.world.edges == "none"
    gun.enter("Board size", "50 x 50")
    gun.click("Resize")
    assert gun.context.size == (50, 50) and gun.world.population < population
    gun.press("Ctrl+Z")
    assert (gun.world.edges, gun.world.population) == ("none", population)


def test_a_rule_that_fills_space_stays_bounded_and_says_why(plane):
    plane.drag_cells((4, 4), (4, 6))
    plane.enter("Rule", "B0/S8")
    assert "B0/S8" in plane.dialog.words
    plane.click("Use a board")
    assert (plane.world.edges, plane.world.rule, plane.alive()) == ("dead", "B0/S8", ROW)
    plane.click("None")
    assert "B0/S8" in plane.dialog.words and plane.world.edges == "dead"


@pytest.mark.parametrize("clicks", [("Random",), ("Glider",), ("Edit", "Clear"), ("Game", "Game 1D")])
def test_new_games_are_bounded_with_all_six_stats(gun, clicks):
    go_to(gun, "1e9")
    gun.click(*clicks)
    world = gun.world
    assert (world.edges, gun.context.size, world.generation, world.births) == ("dead", (64, 44), 0, 0)
    assert None not in (world.dead, world.deaths, world.mean_age)


def test_clear_keeps_a_plane_that_was_asked_for(plane):
    plane.click_cells((1, 1))
    plane.click("Edit", "Clear")
    assert (plane.world.edges, plane.world.population) == ("none", 0)


def test_set_and_random_take_the_selection_or_the_view(plane):
    plane.click_cells((20, 20))
    plane.press("S")
    plane.drag_cells((1, 1), (3, 4))
    plane.press("Alt+E", "S")
    assert plane.world.population == 13
    plane.press("Esc", "Alt+E", "R")
    view = plane.camera.in_view()
    assert plane.world.bounds == view and 0.4 < plane.world.population / view.cell_count < 0.6


def test_edits_undo_feed_and_reset(plane):
    plane.drag_cells((4, 4), (4, 6))
    plane.press("Ctrl+A", "Ctrl+Up", "Ctrl+Up", *["Ctrl+Left"] * 6)
    moved = {(row - 2, column - 6) for row, column in ROW}
    assert plane.alive() == moved
    plane.press("Ctrl+X")
    assert not plane.alive()
    plane.press("Ctrl+V")
    plane.click_cells((4, 5))
    assert plane.alive() == ROW
    plane.press("Shift+F", "N")
    assert plane.alive() == ROW | {(3, 5), (5, 5)}
    plane.press("N", "Ctrl+R")
    assert plane.alive() == ROW
    plane.press("Ctrl+Z", "B", "B", "Ctrl+Z", "Ctrl+Z")
    assert plane.alive() == moved


def test_drawing_far_away_and_from_too_far_out(player, tmp_path):
    drop_text(player, tmp_path, GLIDER)
    go_to(player, "2^80")
    player.press("F")
    top, left = player.world.bounds.corner
    player.drag_cells((top - 1, left), (top - 1, left + 2))
    assert top > 2**77 and player.world.population == 8
    player.press(*["["] * 40)
    player.drag((300, 300), (400, 400))
    assert player.world.population == 8 and "Zoom in" in player.context.notice


def test_a_huge_selection_is_deleted_but_not_carried(gun):
    go_to(gun, "1e12")
    gun.press("F", "Ctrl+A")
    before = gun.world
    for key in ("R", "Ctrl+Left", "Ctrl+C", "Ctrl+T"):
        gun.press(key)
        settle(gun)
        assert gun.dialog.title.startswith("Could not") and gun.world is before, key
        gun.press("Esc")
    gun.press("Delete")
    assert gun.world.population == 0


def test_figures_are_exact_past_64_bits_and_a_leap_shows_dashes(gun):
    go_to(gun, "3e22")
    assert (stat(gun, "Cycles"), stat(gun, "Alive")) == (f"{3 * 10**22:,}", f"{36 + 5 * 10**21:,}")
    assert [stat(gun, name) for name in ("Births", "Deaths", "Avg lifespan")] == ["–"] * 3
    gun.press("Ctrl+R", "N")
    assert gun.world.generation == 1 and gun.world.births > 0


def test_a_run_over_the_ground_of_earlier_leaps_keeps_its_stats_through_undo(gun):
    start = gun.world
    gun.press(*["+"] * 20, *["-"] * 6, "Space")
    assert gun.context.session.leap == 1024
    gun.frames(4)
    gun.press("Ctrl+R", "-", "Space")
    while gun.world.generation <= 1024:
        gun.frames()
    gun.press("Space")
    reached = gun.world
    gun.press("Ctrl+R", "Ctrl+Z")
    assert reached.births is not None
    assert gun.world == reached == start.step(reached.generation)


def test_history_leaps_too(gun, monkeypatch):
    start, calls = gun.world, []
    for name in ("leap", "step"):
        run = getattr(Plane, name)
        monkeypatch.setattr(Plane, name, lambda *given, run=run: calls.append(1) or run(*given))
    go_to(gun, "2^40")
    gun.press("B")
    gun.click("Timeline")
    gun.wait(0.2)
    assert len(calls) < 40
    assert 2**38 < gun.world.generation < 2**40
    assert gun.world.population == start.advance(gun.world.generation).population


@pytest.mark.parametrize("faster", [0, 9, 11])
def test_a_step_size_strobes_a_gun_at_any_speed(gun, faster):
    gun.click("Game", "Step size")
    gun.type("30")
    gun.press("Enter", "N", "N", "B")
    assert gun.world.generation == 30
    gun.press(*["+"] * faster, "Shift+F", "Shift+F", "Space")
    for _ in range(8):
        gun.frames(1, 0.1)
        assert gun.world.population == 36 + gun.world.generation // 6 and gun.world.generation % 30 == 0
    assert gun.world.generation > 30


def test_speeds_go_on_by_leaps_on_the_plane_alone(gun):
    gun.press(*["+"] * 20, "Space")
    assert "Accelerating" in gun.texts()
    gun.frames(80)
    assert gun.world.generation > 200 * 1024
    gun.press("Space", "-")
    assert "Leaps of 2^30" in gun.texts()
    gun.click("Glider")
    gun.press("+")
    assert "Top speed" in gun.texts()


def test_a_jump_on_the_plane_can_be_cancelled(launch, tmp_path):
    player = launch(services=fake_services(tmp_path / "home", executor=background))
    drop_text(player, tmp_path, "x = 2, y = 2, rule = B2/S\n2o$bo!")
    settle(player)
    player.enter("Generation", "1e12")
    player.wait(1)
    player.click("Cancel")
    reached = player.world.generation
    player.press("N")
    settle(player)
    assert player.world.generation == reached + 1 < 10**6


def test_a_board_that_repeats_goes_to_1e12_in_a_few_frames(launch, tmp_path):
    player = launch(services=replace(fake_services(tmp_path / "home"), clock=_RealClock()))
    player.click("Glider", "Wrap")
    player.enter("Generation", "1e12")
    player.frames(60)
    assert (player.world.generation, player.world.births) == (10**12, 2 * 10**12)


class _RealClock:
    """Processor time, from which slices are learnt. The player's own setting of it has no effect."""

    now = 0.0

    def __call__(self):
        return time.process_time()


def test_the_plane_outlasts_a_restart_and_is_a_drawing(launch):
    player = launch()
    player.click("None")
    player.drag_cells((4, 4), (4, 6))
    go_to(player, 10**20 + 1)
    player.send(pygame.QUIT)
    player.leave()
    player = launch()
    assert (player.world.edges, player.world.generation) == ("none", 10**20 + 1)
    player.press("Ctrl+R")
    assert player.alive() == ROW
    player.click("Glider")
    assert any("plane, 3 alive" in each.label for each in player.context.autosave.writer.recent)
    player.click("File", "My drawings", "Open")
    assert (player.world.edges, player.world.bounds.shape) == ("none", (1, 3))


def test_a_drawing_on_a_giant_is_kept_saved_and_exported(gun, tmp_path):
    go_to(gun, "1e12")
    gun.context.view.navigator.fit(Area(-40, -40, 20, 20))
    gun.click_cells((-30, -30))
    population = gun.world.population
    gun.wait(1)
    gun.save_as(tmp_path / "giant.mc")
    gun.click("File", "Export", "PNG picture")
    gun.type(str(tmp_path / "giant.png"))
    gun.press("Enter")
    assert gun.dialog is None and (tmp_path / "giant.png").exists()
    gun.click("Glider", "File", "My drawings")
    gun.frames(3)
    gun.click("Open")
    assert gun.world.population == population
    gun.click("Glider")
    gun.drop(tmp_path / "giant.mc")
    assert gun.world.population == population


def test_the_memory_budget_is_a_setting(launch, request):
    request.addfinalizer(partial(set_memory_budget, memory_budget()))
    player = launch()
    player.click("Config", "Edges", "Memory for the plane")
    player.type("300")
    player.press("Enter")
    player.leave()
    set_memory_budget(1 << 30)
    launch()
    assert memory_budget() == 300 << 20


@pytest.mark.parametrize("cycle", ["100", "0"])
def test_the_wall_is_noticed_and_the_run_replayed_without_it(player, cycle):
    player.click("Glider")
    board, endless = player.world, Plane.from_world(player.world)
    while board.population == endless.population:
        board, endless = board.advance(), endless.advance()
    player.enter("Cycle time (ms)", cycle)
    player.click("Start")
    while not player.desktop.wall.words:
        assert player.world.generation < 10**5
        player.frames(1, 0.2)
    assert f"generation {board.generation}." in player.desktop.wall.words
    player.drag(player.desktop.wall.button.center)
    player.wait(0.5)
    assert (player.world.edges, player.world.population, player.desktop.wall.words) == ("none", 5, "")
    assert player.world.generation > board.generation


def test_a_leap_speed_does_not_pass_to_the_next_pattern(gun, tmp_path):
    for opening in (partial(load, gun, "Acorn"), partial(drop_text, gun, tmp_path, GLIDER)):
        gun.press(*["+"] * 20)
        assert "Accelerating" in gun.texts()
        opening()
        assert "Top speed" in gun.texts()


def test_the_kernels_for_leaps_are_asked_for_once_the_plane_is_in_use(player, monkeypatch):
    kernels, asked = KernelSet("math"), []
    monkeypatch.setattr("game.ui.desktop.features.edge_commands.kernels_for", lambda rule: kernels)
    with forced(None), loading_by(asked.append):
        player.frames(2)
        assert kernels not in asked
        player.click("None")
        player.frames(5)
    assert asked.count(kernels) == 1 and not kernels.ready


def test_cells_that_are_far_apart_are_copied_but_not_cut(player, tmp_path):
    text = "x = 1000003, y = 90002, rule = B3/S23\n3o90001$1000000b3o!\n"
    drop_text(player, tmp_path, text)
    player.press("Ctrl+C")
    assert clipboard.read() == text
    player.press("Ctrl+A", "Ctrl+X")
    assert player.dialog and player.world.population == 6
    player.press("Esc", "Ctrl+V")
    assert "New from clipboard" in " ".join(player.texts())
    player.press("Esc", "N", "Ctrl+Shift+V")
    assert (player.world.generation, player.world.bounds.shape) == (0, (90002, 1000003))


def test_a_rounded_generation_has_no_letter_that_the_font_lacks(player):
    face = font(14)
    lacking = pygame.image.tobytes(face.render("\u2248", True, "white"), "RGBA")
    shown = short_text(123456789012, 10)
    assert not shown[0].isdigit()
    assert lacking not in [pygame.image.tobytes(face.render(each, True, "white"), "RGBA") for each in shown]


@pytest.mark.parametrize("key", ["N", "Space"])
def test_a_generation_that_is_long_in_coming_says_so(launch, tmp_path, key):
    worker = DeferredExecutor()
    player = launch(services=fake_services(tmp_path, executor=lambda _name: worker))
    player.press(key)
    player.wait(1)
    assert not player.context.notice
    player.wait(3)
    assert player.context.notice == "Working on it…"
    for _ in range(20):
        worker.run()
        player.wait(0.05)
    assert player.world.generation and not player.context.notice


def test_a_rule_with_fewer_states_says_how_many_cells_died(player, tmp_path):
    drop_text(player, tmp_path, "x = 5, y = 1, rule = WireWorld\nBA3C!")
    player.enter("Rule", "Life")
    assert "4 cells died" in player.context.notice
