"""No drawing is lost, and no file is made for each stroke."""

import os
import random
import time

import pygame
import pytest

from game.formats import load
from game.play.jobs import Job, background
from game.play.session.moves import Resize
from game.play.storage.drawings import LARGE_FOLDER_BYTES
from tests.support.player import DesktopPlayer, fake_services
from tests.support.storage import kept

ROW = {(4, 4), (4, 5), (4, 6)}
COLUMN = {(3, 5), (4, 5), (5, 5)}
CLEAR, RANDOM = ("Alt+E", "C"), ("Alt+E", "R")


@pytest.fixture
def drawings(player, home):
    """The drawings a second from now, the smallest first."""

    def look():
        player.wait(1, rate=5)
        return sorted(kept(home), key=len)

    return look


def draw_slowly(player, *cells):
    for cell in cells:
        player.click_cells(cell)
        player.wait(1, rate=3)


def paths(home):
    return sorted((home / "data" / "drawings").iterdir())


def test_a_piece_of_work_keeps_its_first_run_and_its_last_edit(player, drawings):
    draw_slowly(player, *ROW)
    player.press("N", "N")
    assert drawings() == [ROW]
    for column in range(20, 30, 2):
        player.press("N", "N")
        draw_slowly(player, (20, column))
    player.press("N")
    assert drawings() == [ROW, ROW | {(20, 28)}]


def test_only_a_hand_makes_a_drawing(player, drawings):
    player.press(*RANDOM, "N", "B", "Ctrl+R", "Shift+F", "N", "1", "N", "2", "Ctrl+Z", "Ctrl+Y", "Alt+E", "S")
    player.click("Config", "Edges", "Wrap")
    assert drawings() == []


@pytest.mark.parametrize("keys", [CLEAR, ("Ctrl+A", "Delete", "D"), ["Ctrl+Z"] * 3])
def test_a_wiped_drawing_is_kept_whole_beside_the_next(player, drawings, keys):
    draw_slowly(player, *ROW)
    for key in keys:
        player.press(key)
        player.wait(2, rate=2)
    assert player.alive() == set()
    player.click_cells((9, 9))
    assert drawings() == [{(9, 9)}, ROW]


def test_erasing_cell_by_cell_leaves_no_remnant(player, drawings):
    draw_slowly(player, *ROW, *ROW)
    assert drawings() == [ROW]


def test_a_drawing_that_dies_out_is_not_written_over(player, drawings):
    for cell in [(1, 1), (2, 2), (3, 3)]:
        player.click_cells(cell)
        player.press("N")
    assert sorted(map(min, drawings())) == [(1, 1), (2, 2), (3, 3)]


def test_dabs_that_die_on_a_running_board_are_one_piece_of_work(player, drawings):
    player.press("Space")
    draw_slowly(player, *((9, column) for column in range(6)))
    assert sorted(map(min, drawings())) == [(9, 0), (9, 5)]


def test_undo_and_redo_amend_the_drawing(player, drawings):
    draw_slowly(player, *ROW, (9, 9))
    player.press("Ctrl+Z")
    assert drawings() == [ROW]
    player.press("Ctrl+Y")
    assert drawings() == [ROW | {(9, 9)}]


def test_a_slip_that_is_undone_gives_back_the_edit_before_it(player, drawings):
    player.drag_cells((4, 4), (4, 6))
    player.press("N")
    player.click_cells((20, 20))
    player.press("N")
    draw_slowly(player, (30, 30))
    player.press("Ctrl+Z")
    assert drawings() == [ROW, COLUMN | {(20, 20)}]
    player.press("Ctrl+Y")
    assert drawings() == [ROW, ROW | {(30, 30)}]


def test_a_drawing_follows_its_rule_and_edges_but_keeps_what_a_resize_cuts_off(player, drawings, home):
    player.click_cells((1, 1), (1, 60))
    player.click("Config", "Edges", "Wrap")
    player.wait(1)
    assert load(*paths(home)).board.wrap
    player.context.session.apply(Resize(10, 10))
    assert drawings() == [{(1, 1), (1, 60)}]


def test_each_game_has_its_own_drawing(player, drawings):
    player.click_cells((4, 4))
    player.press("1")
    player.click_cells((0, 2), (0, 3), (0, 4))
    line = player.alive()
    player.press("2")
    player.click_cells((4, 5))
    assert drawings() == [{(4, 4), (4, 5)}, line]


def test_a_drawing_that_is_opened_and_edited_stays_as_it_was(player, drawings, home):
    draw_slowly(player, (4, 4))
    player.open(*paths(home))
    player.click_cells((4, 5))
    assert drawings() == [{(4, 4)}, {(4, 4), (4, 5)}]


def test_the_live_drawing_may_be_renamed_changed_or_deleted(player, drawings, home):
    draw_slowly(player, (4, 4))
    (path,) = paths(home)
    path.rename(path.with_name("mine.rle"))
    draw_slowly(player, (4, 5))
    paths(home)[0].write_text("x = 1, y = 1, rule = B3/S23:P1,1\no!")
    draw_slowly(player, (4, 6))
    assert sorted(map(sorted, drawings())) == [[(0, 0)], [(4, 4)], sorted(ROW)]
    for path in paths(home):
        path.unlink()
    player.press("N", *CLEAR)
    assert drawings() == []


def test_a_held_stroke_is_saved_and_esc_takes_it_back(player, drawings, launch):
    player.click_cells((9, 9))
    player.down(player.at(4, 4))
    player.move(player.at(4, 6))
    assert drawings() == [ROW | {(9, 9)}]
    player.press("Esc")
    assert drawings() == [{(9, 9)}]
    player.up()
    player.down(player.at(4, 4))
    player.wait(1)
    assert launch().alive() == {(4, 4), (9, 9)}


def test_a_stroke_that_waits_for_the_engine_is_saved(launch, launch_deferring, home):
    player = launch_deferring("engine")
    player.press("N")
    player.drag_cells((4, 4), (4, 6))
    player.wait(1)
    assert (player.alive(), kept(home), launch().alive()) == (set(), [ROW], ROW)


def test_past_500_mb_the_user_is_told_once_and_nothing_is_deleted(player, home):
    draw_slowly(player, (4, 4))
    large = paths(home)[0].with_name("large.rle")
    large.touch()
    os.truncate(large, LARGE_FOLDER_BYTES)
    for told in (True, False):
        player.press(*CLEAR)
        draw_slowly(player, (4, 4))
        assert bool(player.dialog and "500 MB" in player.dialog.words) == told
        player.press("Esc")
    assert len(paths(home)) == 4


def moved_to_corner(cells):
    top, left = map(min, zip(*cells, strict=True))
    return {(row - top, column - left) for row, column in cells}


class Artist:
    """A random user of the real app with real threads, who knows which drawings are owed to them."""

    def __init__(self, home, seed):
        self.home, self.chance = home, random.Random(seed)
        self.owed, self.strokes = [], 0
        self.reset_to, self.has_been_on_plane = None, False
        self._launch()

    def _launch(self):
        self.workers = []

        def worker(name):
            self.workers.append(background(name))
            return self.workers[-1]

        self.player = DesktopPlayer(self.home, (900, 640), services=fake_services(self.home, 1, worker))
        self._end_work()

    def _end_work(self):
        self.work = {}
        self.owed.append(self.work)

    def _press(self, *keys):
        for key in keys:
            self.player.press(key)
            self._settle()

    def _settle(self):
        deadline = time.monotonic() + 60
        while self.player.context.session.busy or self.player.context.busy:
            assert time.monotonic() < deadline
            time.sleep(0.002)
            self.player.frames(seconds=0)

    def _let_a_second_pass(self):
        for _ in range(5):
            for worker in self.workers:
                Job.call(worker, int).wait()
            self.player.frames(seconds=0.2)

    def _begin_stroke(self):
        world, player = self.player.world, self.player
        if not world.population:
            self._end_work()
        if world.extent is None:
            player.context.view.navigator.centre(8)
        area = world.extent or player.camera.in_view().grown(-1)
        row, column = (
            area.top + self.chance.randrange(area.height),
            area.left + self.chance.randrange(area.width - 5),
        )
        cells = player.alive() | {(row, column + step) for step in range(4)}
        if cells != player.alive():
            self.work["last"] = cells
            self.strokes += 1
        player.down(player.at(row, column))
        player.move(player.at(row, column + 3))
        return cells

    def draw(self):
        cells = self._begin_stroke()
        self.player.up()
        self._settle()
        assert self.player.alive() == cells
        self.reset_to = cells if self.work.get("last") == cells else None

    def run(self):
        if self.work.get("last") == self.player.alive():
            self.work.setdefault("first run", self.work["last"])
        self._press("N", "Space")
        self.player.frames(3, seconds=0.1)
        self._press("Space")

    def rewind(self):
        self._press(self.chance.choice(["B", "Ctrl+R"]))
        self.reset_to = None

    def browse(self):
        self._press("1", "N", "2", *self.chance.choice([CLEAR, RANDOM]), "N", "B")
        self._end_work()
        self.reset_to = None

    def erase_all(self):
        self._press("Ctrl+A", "Delete", "Esc", "D")
        self._end_work()
        self.reset_to = None

    def reopen(self):
        if found := sorted(self.home.glob("data/drawings/*.rle")):
            self.player.drop(self.chance.choice(found))
            self._settle()
            self._end_work()
            self.reset_to = None

    def switch_edges(self):
        self._press("Alt+C", "E", "N" if self.player.world.extent else "D")
        self.reset_to, self.has_been_on_plane = None, True

    def exit(self):
        self.player.send(pygame.QUIT)
        self._relaunch(self.player.alive())

    def kill(self):
        """A second after the last stroke, which may still be held, the program stops dead."""
        cells = self.player.alive()
        if self.chance.random() < 0.5:
            cells, self.reset_to = self._begin_stroke(), None
        self._let_a_second_pass()
        self.player.app.shells.clear()
        # A run is saved less often than a stroke, so an earlier generation may come back.
        self._relaunch(cells if cells == self.work.get("last") == self.reset_to else None)

    def _relaunch(self, cells):
        self.close()
        self.check()
        self._launch()
        assert self.player.dialog is None
        assert cells in (None, self.player.alive())
        if self.reset_to:
            self._press("Ctrl+R")
            assert self.player.alive() == self.reset_to

    def close(self):
        self.player.app.close()
        for worker in self.workers:
            worker.shutdown(cancel_futures=True)

    def check(self):
        # A drawing on the plane has no corner to keep its place by.
        form = moved_to_corner if self.has_been_on_plane else set
        found = [*map(form, kept(self.home))]
        assert [cells for work in self.owed for cells in work.values() if form(cells) not in found] == []
        assert len(found) <= self.strokes


@pytest.mark.parametrize(("seed", "switches"), [(0, 0), (1, 0), (2, 0), (3, 5), (4, 5)])
def test_every_drawing_can_be_got_back_whatever_the_user_does(home, seed, switches):
    artist = Artist(home, seed)
    weights = {
        "draw": 9,
        "run": 5,
        "rewind": 2,
        "browse": 2,
        "erase_all": 1,
        "reopen": 1,
        "exit": 1,
        "kill": 2,
        "switch_edges": switches,
    }
    try:
        for verb in artist.chance.choices(list(weights), list(weights.values()), k=40):
            getattr(artist, verb)()
        artist.exit()
    finally:
        artist.close()
    assert sum(map(len, artist.owed)) >= 5
