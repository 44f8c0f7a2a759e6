"""The monkey on the desktop, begun under each family of rules and with each kind of edge.

By default a few pairs stand for all; with GLIDERBOX_MONKEY_EVENTS every pair gets that many events.
"""

import os
from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from game.common.catalogues import bundled_language
from game.life.rules import Rule, parse_rule
from game.life.surface import _NAMES
from game.life.universe import Edges
from game.play.jobs import InlineExecutor
from game.play.session.changes import Edited, Ran
from tests.support.desktop_monkey import EDGES, FAMILIES, DesktopMonkey, long_jobs_failing, return_to_desktop
from tests.support.monkey import fence_in, rounds
from tests.support.player import fake_services
from tests.support.pseudo_language import FINISHED

ROUND, SEEDS = rounds(80, 1000)
EVENTS_BETWEEN_CHECKS, MOST_EVENTS = 60, 5000
FEW_PAIRS = [
    *(("Life-like", "tube"), ("B0", "cross-surface"), ("isotropic", "shifted torus"), ("hexagonal", "none")),
    *(("von Neumann", "sphere"), ("MAP", "strip"), ("Generations", "Klein bottle"), ("1D", "wrap")),
    *(("Larger than Life", "dead"), ("built-in table", "none"), ("ant", "shifted Klein bottle")),
]


def can_be(family, edges):
    rule = parse_rule(FAMILIES[family])
    if rule.rows_are_time:
        return edges in ("dead", "wrap")
    if edges == "none":
        return rule.runs_on_plane and rule.keeps_space_empty
    return rule.keeps_space_empty or edges not in ("tube", "strip")


ALL_PAIRS = [pair for pair in product(FAMILIES, EDGES) if can_be(*pair)]


def kind_of(world):
    return world.rule, world.edges, world.surface


def open_board(player, folder, family, edges):
    (folder / "start.rle").write_text(f"x = 3, y = 3, rule = {FAMILIES[family]}{EDGES[edges]}\nb2o$2o$bo!")
    player.drop(folder / "start.rle")
    player.frames(2)
    if edges == "none":
        player.context.commands["edges.none"].invoke()
    player.context.session.frozen = False
    player.frames(2)


def redo_all(session):
    while session.redo_label is not None:
        session.redo()
        session.flush()
    return session.world


def test_the_few_pairs_have_every_family_and_every_kind_of_edge():
    def kinds_of(base):
        made = [each for each in base.__subclasses__() if each.__module__.startswith("game.")]
        return {base}.union(*map(kinds_of, made))

    assert [set(each) for each in zip(*FEW_PAIRS, strict=True)] == [set(FAMILIES), set(EDGES)]
    assert kinds_of(Rule) <= {kind for rule in FAMILIES.values() for kind in type(parse_rule(rule)).__mro__}
    assert {suffix[1] for suffix in EDGES.values() if suffix} == set(_NAMES)
    assert set(Edges) - set(EDGES) == {Edges.JOINED}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("family, edges", ALL_PAIRS if "GLIDERBOX_MONKEY_EVENTS" in os.environ else FEW_PAIRS)
def test_a_board_survives_and_is_redone_and_reopened_exactly(
    launch, tmp_path, monkeypatch, family, edges, seed
):
    fence_in(monkeypatch, tmp_path.resolve())
    code = ("en", *FINISHED)[(ALL_PAIRS.index((family, edges)) + seed) % (len(FINISHED) + 1)]
    executor = cache(lambda _name: InlineExecutor())
    services = replace(fake_services(tmp_path / "home", seed, executor), language=bundled_language(code))
    player = launch(size=(800, 600), services=services)
    open_board(player, tmp_path, family, edges)
    start, sandbox = kind_of(player.world), player.context.sandbox
    assert start[0] == FAMILIES[family]
    assert start[1:] == (edges, None) if edges in set(Edges) else start[2].letter == EDGES[edges][1]

    to_do = {"an edit", "a long run"}

    def note(_game, change):
        before, after = change.before.world, change.after.world
        if kind_of(before) == start == kind_of(after):
            if isinstance(change, Edited) and change.move.by_hand:
                to_do.discard("an edit")
            if isinstance(change, Ran) and after.generation > 100:
                to_do.discard("a long run")

    sandbox.listeners.append(note)
    monkey = DesktopMonkey(player, tmp_path, f"{family} {edges} {seed}")
    with long_jobs_failing(executor("engine")):
        while monkey.sent < ROUND or to_do:
            assert monkey.sent < MOST_EVENTS, f"the monkey never made {to_do}"
            if kind_of(player.world) != start:
                open_board(player, tmp_path, family, edges)
            if to_do:
                monkey.build() if "an edit" in to_do else monkey.leap()
            else:
                monkey.play(EVENTS_BETWEEN_CHECKS)
            monkey.let_go()
            return_to_desktop(player, monkey)

    session = player.context.session
    session.stop()
    session.cancel()
    session.flush()
    last = redo_all(session)
    while session.undo_label is not None:
        session.undo()
        session.flush()
    assert redo_all(session) == last
    player.app.quit()
    player.leave()
    assert launch().world == last
