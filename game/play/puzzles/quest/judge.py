"""The judge of quests, which runs what was drawn and says what happened."""

from dataclasses import dataclass

from game.common.language import ngettext, tr
from game.common.progress import Report, no_report
from game.play.puzzles.quest.evolution import COMMON_PERIOD, Evolution, evolve
from game.play.puzzles.quest.level import Quest, QuestGoal
from game.play.puzzles.shapes import CellSet, Heading, cornered, step

_LEAST_RUN = 300
# How much is shown of a repeat, and of a loss that never comes to one.
_SHOWN_CYCLE, _SHOWN_CHAOS = 12, 80
_WAYS = {
    Heading.NORTH: tr("It travels straight up."),
    Heading.NORTH_EAST: tr("It travels up and to the right."),
    Heading.EAST: tr("It travels straight to the right."),
    Heading.SOUTH_EAST: tr("It travels down and to the right."),
    Heading.SOUTH: tr("It travels straight down."),
    Heading.SOUTH_WEST: tr("It travels down and to the left."),
    Heading.WEST: tr("It travels straight to the left."),
    Heading.NORTH_WEST: tr("It travels up and to the left."),
}


@dataclass(frozen=True)
class QuestVerdict:
    """The outcome of running a drawing: what happened in words, and the generations worth watching."""

    won: bool
    account: str
    evolution: Evolution
    last: int
    # The cells that change in the first generation, where none should.
    restless: CellSet = frozenset()


def objection(quest: Quest, drawing: CellSet) -> str | None:
    """Why the drawing may not be run, or None if it may."""
    count, least, most = len(drawing), quest.least_cells, quest.most_cells
    if not drawing:
        return tr("Nothing is drawn yet. Tap some cells first.")
    if not all(map(quest.zone.holds, drawing)):
        return tr("Draw inside the frame.")
    if count < least:
        return tr("Too few cells: {count}, where this quest needs {least}.", count=count, least=least)
    if most is not None and count > most:
        return tr("Too many cells: {count}, where this quest allows {most}.", count=count, most=most)
    return None


def judge(quest: Quest, drawing: CellSet, report: Report = no_report) -> QuestVerdict:
    """Run the drawing together with the given cells."""
    start = quest.given | drawing
    limit = _LEAST_RUN if quest.goal is QuestGoal.GROW else max(_LEAST_RUN, quest.number + 2 * COMMON_PERIOD)
    run = evolve(start, limit, report)
    if refusal := objection(quest, drawing):
        return QuestVerdict(False, refusal, run, 0)
    own = frozenset(filter(quest.zone.holds, start))
    if (quest.steady or quest.goal is QuestGoal.STILL) and (restless := own ^ step(own)):
        words = tr(
            "It does not keep still. Cells that die: {deaths}. Cells that are born: {births}.",
            deaths=len(restless & own),
            births=len(restless - own),
        )
        return QuestVerdict(False, words, run, 0, restless)
    won, account = _outcome(quest, run, own)
    return QuestVerdict(won, account, run, _last_shown(quest, run, won))


def _outcome(quest: Quest, run: Evolution, own: CellSet) -> tuple[bool, str]:
    story, from_the_start = _story(run), run.period > 0 and run.settled == 0
    match quest.goal:
        case QuestGoal.STILL | QuestGoal.OSCILLATE:
            period = 1 if quest.goal is QuestGoal.STILL else quest.number
            repeats = from_the_start and run.period == period and not run.heading
            if repeats and quest.least_cells > 1 and not run.is_one_piece:
                return False, tr("Those are separate things. Make one shape, whose cells touch.")
            return repeats, story
        case QuestGoal.TRAVEL:
            return from_the_start and run.heading is not None and quest.heading in (None, run.heading), story
        case QuestGoal.BECOME:
            wanted = evolve(quest.given | quest.answer, _LEAST_RUN).frames[-1]
            return run.stands_still and cornered(run.frames[-1]) in _orientations(wanted), story
        case QuestGoal.VANISH:
            return run.dies and run.settled >= quest.number, story
        case QuestGoal.GROW:
            most = max(map(len, run.frames))
            words = ngettext(
                "At its largest it has {count} cell.", "At its largest it has {count} cells.", most
            )
            return most >= quest.number, words
        case QuestGoal.LAST if run.calm_from is None or run.calm_from > quest.number:
            return True, tr("It is still changing at generation {generation}.", generation=quest.number)
        case QuestGoal.LAST:
            return False, story
        case QuestGoal.STOP:
            return run.period > 0 and not run.heading, story
        case QuestGoal.EAT if run.frames[-1] == own:
            return True, tr("The glider is gone, and your shape is whole again.")
        case _:
            return False, story


def _story(run: Evolution) -> str:
    """What became of a drawing."""
    generation, period = run.settled, run.period
    if run.dies:
        return tr("Everything has died by generation {generation}.", generation=generation)
    if not period and run.calm_from is not None:
        return tr(
            "From generation {generation}, something flies off and leaves the rest.", generation=run.calm_from
        )
    if not period:
        return tr("It has not settled by generation {generation}.", generation=len(run.frames) - 1)
    if run.heading and generation:
        return tr(
            "It changes first, and flies off as a ship from generation {generation}.", generation=generation
        )
    if run.heading:
        return _WAYS[run.heading]
    if period == 1 and generation:
        return ngettext(
            "At generation {generation} it stops changing, with {count} cell.",
            "At generation {generation} it stops changing, with {count} cells.",
            len(run.frames[-1]),
            generation=generation,
        )
    if period == 1:
        return tr("It never changes.")
    if generation:
        return tr(
            "It changes first. From generation {generation} it repeats, with a period of {period}.",
            generation=generation,
            period=period,
        )
    return tr("It stays in its place and repeats, with a period of {period}.", period=period)


def _last_shown(quest: Quest, run: Evolution, won: bool) -> int:
    if won and quest.goal is QuestGoal.GROW:
        counts = [len(frame) for frame in run.frames[: _SHOWN_CHAOS + 1]]
        first = next(generation for generation, frame in enumerate(run.frames) if len(frame) >= quest.number)
        return max(first, counts.index(max(counts)))
    if won and quest.goal is QuestGoal.LAST:
        return quest.number
    if run.period == 1:
        return run.settled + (0 if run.settled else 4)
    if run.period:
        return run.settled + max(run.period, _SHOWN_CYCLE)
    return _SHOWN_CHAOS


def _orientations(cells: CellSet) -> set[CellSet]:
    flips = [[(row * down, column * right) for row, column in cells] for down in (1, -1) for right in (1, -1)]
    turns = [[(column, row) for row, column in each] for each in flips]
    return {cornered(frozenset(each)) for each in flips + turns if each}
