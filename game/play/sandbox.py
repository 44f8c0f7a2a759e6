"""Free play: the 2D and the 1D game, each with its own board and history. Every move is legal."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import numpy as np

from game.common.geometry import Size
from game.formats import load
from game.life.limits import MAX_CELLS, MAX_SIDE
from game.life.pattern import Pattern
from game.life.rules import Rule
from game.life.universe import Universe
from game.life.world import World
from game.play.parse_input import SMALLEST_SIDE
from game.play.session import Change, DeferredBoard, Ran, Session
from game.play.session.moves import Load, Move, SetRule
from game.play.session.snapshot import Unpacked
from game.resources import ASSETS

GAME_2D, GAME_1D = "2D", "1D"
_FIRST_LINE_RULE = "W30"
# The 2D game has the larger share of the 256 MiB that history may take.
_HISTORY_BYTES = {GAME_2D: 208 * 2**20, GAME_1D: 48 * 2**20}
USUAL_SIZE = 64, 44  # of a board that follows a plane, where no other size is known
_LEAST_ROOM, _MOST_ROOM = 12, 512


@dataclass(frozen=True, eq=False)
class SavePoint:
    """How far a game had got when it was opened or saved."""

    last_edit: Move | None
    generation: int
    notes: tuple[str, str, tuple[str, ...]]

    def leads_to(self, now: "SavePoint") -> bool:
        """Whether `now` is this, or follows from it by plain running."""
        return (
            now.last_edit is self.last_edit and now.notes == self.notes and now.generation >= self.generation
        )


@dataclass
class Document:
    """The origin of a board: its file, and the notes that a save keeps."""

    title: str = ""
    path: Path | None = None
    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()
    stamp: str = ""
    """The file's `file_stamp` when it was read or written. Without one, Save may not write over it."""
    unsaved: bool = field(default=False, compare=False)
    """Whether the board or the notes have been edited since."""
    saved_at: SavePoint | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, pattern: Pattern, title: str, path: Path | None = None, stamp: str = "") -> "Document":
        """The notes of a pattern that is being opened."""
        return cls(title, path, pattern.name, pattern.author, tuple(pattern.comments), stamp)

    @property
    def notes(self) -> tuple[str, str, tuple[str, ...]]:
        """The name, the author and the comments."""
        return self.name, self.author, self.comments

    @property
    def has_notes(self) -> bool:
        """Whether it has a name, an author or comments."""
        return any(self.notes)


@dataclass(frozen=True)
class SavedGame:
    """One game as it outlasts a restart."""

    world: Universe
    document: Document = field(default_factory=Document)
    start: DeferredBoard | None = None
    """The board that Reset returns to, unless that is `world`."""
    edited_by_hand: bool = False
    pending: tuple[Move, ...] = ()
    """Edits that are still to be made to `world`."""

    def with_pending_applied(self) -> "SavedGame":
        """The game once those edits are made. This may be slow."""
        if not self.pending:
            return self
        source: object = self.document
        for move in self.pending:
            source = move.source_after(source)
        document = replace(source if isinstance(source, Document) else Document(), unsaved=True)
        return SavedGame(DeferredBoard(Unpacked(self.world), self.pending).restore(), document, None, True)


@dataclass(frozen=True)
class SavedBoards:
    """The games as they outlast a restart, and which of them is on show."""

    games: dict[str, SavedGame]
    active: str

    @property
    def worlds(self) -> dict[str, Universe]:
        """The board of each game."""
        return {name: game.world for name, game in self.games.items()}


def game_of(rule: Rule) -> str:
    """Which game a rule belongs to."""
    return GAME_1D if rule.rows_are_time else GAME_2D


def empty_world(size: Size, wrap: bool = False) -> World:
    """A dead Life board of that width and height."""
    return World(np.zeros(size[::-1], np.uint8), wrap=wrap)


def one_cell_row(size: Size, rule: str = _FIRST_LINE_RULE, wrap: bool = False) -> World:
    """A 1D board that starts from one cell in the middle."""
    cells = np.zeros(size[::-1], np.uint8)
    cells[0, size[0] // 2] = 1
    return World(cells, rule, wrap)


def size_with_room(shape: tuple[int, ...], size: Size, room: int | None = None) -> Size:
    """`size`, grown if cells of `shape` would have less than `room` around them, but within the limits."""
    height, width = shape
    room = min(max(_LEAST_ROOM, max(shape) // 2), _MOST_ROOM) if room is None else room
    for least in (size, (SMALLEST_SIDE, SMALLEST_SIDE)):
        for margin in range(room, -1, -1):
            across, down = max(least[0], width + 2 * margin), max(least[1], height + 2 * margin)
            if across * down <= MAX_CELLS and max(across, down) <= MAX_SIDE:
                return across, down
            if least is size:
                break
    return width, height


def welcome_world(size: Size) -> World:
    """The first launch's board: a gun, with an eater to catch its gliders for ever."""
    pattern = load(ASSETS / "welcome.rle")
    return World.from_pattern(pattern, size=size_with_room(pattern.cells.shape, size, room=4))


class Sandbox:
    """The sessions of free play, of which one is on. They share their speed, step size and Freeze."""

    def __init__(
        self, boards: SavedBoards, executor: Executor, clock: Callable[[], float], size: Size = USUAL_SIZE
    ) -> None:
        self._size = size
        self._executor, self._clock = executor, clock
        self.game = game_of(boards.worlds[boards.active].rule)
        self.listeners: list[Callable[[str, Change], None]] = []
        """Each is called with the game and the record of every change of a board."""
        self.sessions: dict[str, Session] = {}
        for saved in boards.games.values():
            self._begin(game_of(saved.world.rule), saved)
        self._switches = 0
        self._unnamed: dict[str, tuple[int, Document]] = {}

    @property
    def session(self) -> Session:
        """The game that is on."""
        return self.sessions[self.game]

    @property
    def world(self) -> Universe:
        """The board of the game that is on."""
        return self.session.world

    @property
    def size(self) -> Size:
        """The width and height of that board or, on the plane, of the latest bounded one."""
        extent = self.world.extent
        return (extent.width, extent.height) if extent else self._size

    @property
    def document(self) -> Document:
        """Where that board came from."""
        return self.document_of(self.game)

    def document_of(self, game: str) -> Document:
        """Where a game's board came from."""
        session = self.sessions[game]
        if isinstance(session.source, Document):
            return session.source
        # A cleared or random board has none, yet must remember where it is then saved.
        if game not in self._unnamed or self._unnamed[game][0] != session.game_start:
            self._unnamed[game] = session.game_start, Document()
        return self._unnamed[game][1]

    def set_notes(self, name: str, author: str, comments: tuple[str, ...]) -> None:
        """Change the notes of the game that is on."""
        document = self.document
        document.name, document.author, document.comments = name, author, comments
        self._note_unsaved(self.game)

    def save_point(self, game: str) -> SavePoint:
        """How far a game has got."""
        session = self.sessions[game]
        return SavePoint(session.last_move, session.world.generation, self.document_of(game).notes)

    def mark_saved(self, document: Document, point: SavePoint, path: Path, stamp: str) -> None:
        """Record that a document, as it was at `point`, is now in a file."""
        document.title, document.path, document.stamp, document.saved_at = path.name, path, stamp, point
        for game in self.sessions:
            self._note_unsaved(game)

    def _note_unsaved(self, game: str) -> None:
        document, now = self.document_of(game), self.save_point(game)
        if document.saved_at is None and not document.unsaved:
            # It has just been opened or restored, and may have run since its file was written.
            document.saved_at = replace(now, generation=0)
        document.unsaved = document.saved_at is None or not document.saved_at.leads_to(now)

    @property
    def edits(self) -> int:
        """A number that goes up when a board changes other than by running, or the game is switched."""
        return self._switches + sum(session.edits for session in self.sessions.values())

    @property
    def revision(self) -> int:
        """A number that goes up whenever what is to be shown changes."""
        return self._switches + sum(session.revision for session in self.sessions.values())

    def switch(self, game: str) -> None:
        """Choose a game. The other one stops and waits as it is."""
        if game == self.game:
            return
        leaving = self.session
        if game not in self.sessions:
            size = self.size
            self._begin(game, SavedGame(one_cell_row(size) if game == GAME_1D else empty_world(size)))
        leaving.stop()
        self.game = game
        self._switches += 1
        self.session.cycle_seconds, self.session.frozen = leaving.cycle_seconds, leaving.frozen
        self.session.step_size = leaving.step_size

    def load(self, world: Universe, label: str, document: Document | None = None) -> None:
        """Start a new game on `world`, in the game that its rule belongs to."""
        self.switch(game_of(world.rule))
        self.session.leap = 0  # or else the new pattern would be gone before it was seen
        self.session.apply(Load(world, label, document or Document()))

    def set_rule(self, rule: Rule) -> None:
        """Change the rule, in the game that it belongs to."""
        self.switch(game_of(rule))
        self.session.apply(SetRule(rule))

    def catch_up(self) -> None:
        """Take in whatever the worker has finished, for both games."""
        for session in self.sessions.values():
            session.catch_up()

    def tick(self) -> None:
        """Move both games on by a frame; the waiting one may still have edits pending."""
        for session in self.sessions.values():
            session.tick()

    def saved(self, pending: Mapping[str, tuple[Move, ...]] | None = None) -> SavedBoards:
        """Both games as they are to be restored, each with the edits that are on their way to it."""
        games = {
            game: SavedGame(
                session.world,
                replace(self.document_of(game)),
                session.reset_target,
                session.edited_by_hand,
                (pending or {}).get(game, ()),
            )
            for game, session in self.sessions.items()
        }
        return SavedBoards(games, self.game)

    def finish(self) -> None:
        """Stop, and wait for every edit to be made."""
        for session in self.sessions.values():
            session.stop()
            session.flush()

    def _begin(self, game: str, saved: SavedGame) -> None:
        self.sessions[game] = session = Session(
            saved.world,
            self._executor,
            self._clock,
            budget=_HISTORY_BYTES[game],
            source=saved.document,
            start=saved.start.packed() if saved.start else None,
            edited_by_hand=saved.edited_by_hand,
        )
        session.listeners.append(partial(self._announce, game))
        self._note_unsaved(game)

    def _announce(self, game: str, change: Change) -> None:
        if extent := change.before.world.extent:
            self._size = extent.width, extent.height
        if not isinstance(change, Ran):
            self._note_unsaved(game)
        for listener in self.listeners:
            listener(game, change)
