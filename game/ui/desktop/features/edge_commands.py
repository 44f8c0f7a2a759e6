"""The commands for the kind of edge, the way from the plane back to a board, and the plane's memory."""

from collections.abc import Callable, Iterable
from functools import partial

from game.common.geometry import Area, Size
from game.common.language import joined, ngettext, tr
from game.life.limits import MAX_CELLS, MAX_SIDE
from game.life.plane.budget import memory_budget, set_memory_budget
from game.life.plane.hashlife import kernels_for
from game.life.plane.plane import Plane
from game.life.plane.running import check_rule
from game.life.rules import Rule, RuleError
from game.life.universe import Edges, Universe
from game.play import parse_input
from game.play.jobs import Job
from game.play.sandbox import game_of, size_with_room
from game.play.session.moves import Compound, Enclose, Move, SetEdges, SetRule
from game.play.storage.profile import PLANE_MEGABYTES
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.desktop.messages import sentence
from game.ui.toolkit.commands import Command

_EDGES = (
    (Edges.DEAD, tr("&Dead"), tr("No cell lives beyond the board's edges")),
    (Edges.WRAP, tr("&Wrap"), tr("Join each edge to the opposite one")),
    (Edges.NONE, tr("&None"), tr("Play on an endless plane")),
)
_MEGABYTE = 1 << 20
_LARGEST_SQUARE = 8192


def _centred(live: Area, size: Size) -> Area:
    width, height = size
    return Area(live.top - (height - live.height) // 2, live.left - (width - live.width) // 2, height, width)


def _board_area(plane: Plane, size: Size) -> Area:
    """The plane's frame or the latest board, if all cells are on it; else one that holds the most."""
    latest, live = Area(0, 0, size[1], size[0]), plane.bounds
    if live is None:
        return latest
    for area in filter(None, (plane.frame, latest)):
        if live & area == live:
            return area
    fits = live.cell_count <= MAX_CELLS and max(live.shape) <= MAX_SIDE
    shape = live.shape if fits else tuple(min(side, _LARGEST_SQUARE) for side in live.shape)
    return _centred(live, size_with_room(shape, size))


def confirm_cut(context: DesktopContext, size: Size, lost: int, go_on: Callable[[], object]) -> None:
    """Go on to a board of that size, after asking if it would lose any live cells."""
    if not lost:
        go_on()
        return
    words = ngettext(
        "A board of {width:,} × {height:,} would cut off {count:,} live cell. Undo would bring it back.",
        "A board of {width:,} × {height:,} would cut off {count:,} live cells. Undo would bring them back.",
        lost,
        width=size[0],
        height=size[1],
    )
    context.show_message(tr("Cut off live cells?"), words, (tr("&Resize"), go_on))


def leave_plane(
    context: DesktopContext, wrap: bool = False, size: Size | None = None, rule: Rule | None = None
) -> None:
    """Put the plane's cells on a board, perhaps of a chosen size or under another rule."""
    plane, latest = context.world, context.size
    if not isinstance(plane, Plane):
        return
    context.session.stop()  # or else cells could leave the area that was measured

    def measure() -> tuple[Area, int]:
        area = _centred(plane.bounds or Area(0, 0, 0, 0), size) if size else _board_area(plane, latest)
        return area, plane.population - plane.population_in(area)

    def ask(area: Area, lost: int) -> None:
        move: Move = Enclose(area, wrap)
        move = Compound((move, SetRule(rule)), SetRule.label) if rule else move
        confirm_cut(context, (area.width, area.height), lost, partial(context.session.apply, move))

    context.run_job(
        tr("Resizing"), lambda _report: measure(), lambda found: ask(*found), tr("Could not resize")
    )


def set_rule(context: DesktopContext, rule: Rule) -> None:
    """Change the rule. If the plane is on and cannot run it, say why, and offer a board."""
    plane = context.sandbox.sessions.get(game_of(rule))
    try:
        if plane and plane.world.extent is None:
            check_rule(rule)
    except RuleError as error:
        context.sandbox.switch(game_of(rule))
        words = joined("\n", (sentence(error), tr("It can run on a board with edges.")))
        board = (
            tr("Use a &board"),
            lambda: context.with_current_board(lambda: leave_plane(context, rule=rule)),
        )
        context.show_message(tr("This rule needs edges"), words, board)
    else:
        context.sandbox.switch(game_of(rule))
        before = context.world
        context.sandbox.set_rule(rule)
        if rule.states < before.rule.states:
            context.after_moves(partial(_tell_of_lost_states, context, before))


def _tell_of_lost_states(context: DesktopContext, before: Universe) -> None:
    now = context.world
    if now.generation == before.generation and (lost := before.population - now.population) > 0:
        context.show_notice(
            ngettext(
                "This rule has fewer states, so {count:,} cell died. Undo brings it back.",
                "This rule has fewer states, so {count:,} cells died. Undo brings them back.",
                lost,
            )
        )


class EdgeCommands(Feature):
    """The commands that choose the edges, and the plane's memory budget."""

    def __init__(self, context: DesktopContext) -> None:
        super().__init__(context)
        self._worker = context.services.executor("leap kernels")
        self._prepared_rule: Rule | None = None
        if megabytes := context.profile.plane_megabytes:
            set_memory_budget(megabytes * _MEGABYTE)

    def commands(self) -> Iterable[Command]:
        """Dead, Wrap and None, and the budget."""
        context = self.context
        for edges, label, help_line in _EDGES:
            checked = partial(lambda edges: context.world.edges == edges, edges)
            yield Command(f"edges.{edges}", label, help_line, partial(self.choose, edges), checked=checked)
        yield Command(
            "board.memory", tr("&Memory for the plane…"), tr("Limit the memory that leaps may use"), self._ask
        )

    def update(self) -> bool:
        """Have the kernels for leaps queued once the plane is in use, so that the first need not wait."""
        rule = self.context.world.rule
        if (
            self.context.world.extent is None
            and rule != self._prepared_rule
            and self.context.first_frame_is_out
        ):
            self._prepared_rule = rule
            Job.call(self._worker, lambda: kernels_for(rule).choose())
        return False

    def choose(self, edges: Edges) -> None:
        """Change the edges, keeping the cells."""
        self.context.with_current_board(partial(self._change, edges))

    def _change(self, edges: Edges) -> None:
        context = self.context
        if edges == Edges.NONE:
            with context.showing_errors(tr("This rule needs edges")):
                check_rule(context.world.rule)
                context.session.apply(SetEdges(edges))
                context.plane_by_choice = True
        elif context.world.extent:
            context.session.apply(SetEdges(edges))
        else:
            leave_plane(context, edges == Edges.WRAP)

    def _ask(self) -> None:
        def accept(text: str) -> None:
            megabytes = parse_input.whole_number(
                text, tr("The memory"), *PLANE_MEGABYTES, "mb", language=self.context.services.language
            )
            set_memory_budget(megabytes * _MEGABYTE)
            self.context.profile.plane_megabytes = megabytes

        question = tr("In megabytes. With less, large patterns leap more slowly:")
        self.context.prompt(tr("Memory for the plane"), question, str(memory_budget() // _MEGABYTE), accept)
