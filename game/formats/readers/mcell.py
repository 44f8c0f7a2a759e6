"""The reader of MCell files: `#` lines for the game, rule and board, and runs on `#L` lines."""

import re
from dataclasses import replace

import numpy as np

from game.common.language import tr
from game.common.progress import Report, portion
from game.formats.readers.draft import Draft, DraftMaker
from game.formats.readers.run_lengths import RunReader
from game.formats.text.decoding import Bytes, excerpt
from game.formats.text.lines import TextLine, lines, too_long
from game.life.pattern import Pattern, PatternError, crop

_SETTINGS = {"GAME", "RULE", "GOLLY", "BOARD", "WRAP"}
_LOOKS = {"MCELL", "SPEED", "CCOLORS", "COLORING", "PALETTE"}
_WIDE_WITH_STATES = re.compile(r",C(?![012],)", re.IGNORECASE)
_GAMES = {"life", "generations", "larger than life"}


def read_mcell(data: Bytes, report: Report, new_draft: DraftMaker) -> Pattern:
    """The pattern in an MCell file, centred on its board."""
    draft = new_draft("mcell", position=None)
    settings: dict[str, TextLine] = {}
    runs = bytearray()  # the #L lines alone, each still on its own line number
    last = 0
    for line in lines(data, portion(report, 0, 0.5)):
        if not (tagged := re.match(r"#(L(?![a-zA-Z]{2})|[a-zA-Z]*)\s?(.*)", line.text)):
            raise PatternError(
                tr("'{text}' should start with #, as all MCell lines do", text=excerpt(line.text)),
                line.number,
            )
        tag = tagged[1].upper()
        if tag == "L":
            if not line.whole:
                raise too_long(line.number)
            runs += b"\n" * (line.number - last) + tagged[2].encode()
            last = line.number
        elif tag in _SETTINGS:
            # A long rule goes on over several lines.
            settings.setdefault(tag, line._replace(text=tagged[2].strip()))
        elif tag == "DIV":
            if "act=1" in line.text and "#SYSTEM" not in line.text:
                draft.warn(line.number, tr("MCell's diversities are not supported, and were left out"))
        elif tag not in _LOOKS:
            draft.notes.add_line(line.text)
    if not last:
        draft.warnings.append(tr("there is no #L line of cells, so the file may have been cut short"))
    RunReader(draft, portion(report, 0.5, 1), prefix="a").read(runs, line=0)
    _settle_rule(draft, settings)
    pattern = draft.finish()
    if (board := pattern.board) is None or not pattern.cells.size:
        return pattern
    # Golly leaves any odd row or column of margin above and to the left.
    height, width = pattern.cells.shape
    return replace(pattern, origin=((board.height - height + 1) // 2, (board.width - width + 1) // 2))


def _settle_rule(draft: Draft, settings: dict[str, TextLine]) -> None:
    game, rule = settings.get("GAME"), settings.get("GOLLY") or settings.get("RULE")
    cells = draft.canvas.cells()
    if rule:
        draft.state_rule(rule.text, rule.number)
    if "GOLLY" not in settings:
        if game and game.text.lower() not in _GAMES:
            cause = tr(
                "rule {rule}: MCell's game {game} is not supported",
                rule=excerpt(draft.rule),
                game=excerpt(game.text),
            )
            raise draft.refusal(cause, game.number, crop(cells)[0])
        if draft.rule.count("/") < 2 and not _WIDE_WITH_STATES.search(draft.rule):
            # In a two-state game the other states only colour live cells by age.
            np.minimum(cells, 1, out=cells)
            draft.highest_state = 1
    if (board := settings.get("BOARD")) and ":" not in draft.rule:
        if not (size := re.fullmatch(r"(\d+)\s*[xX]\s*(\d+)", board.text)):
            raise PatternError(
                tr("'{text}' is not a board size such as 200x200", text=excerpt(board.text)), board.number
            )
        wraps = "WRAP" in settings and settings["WRAP"].text != "0"
        draft.rule += f":{'T' if wraps else 'P'}{size[1]},{size[2]}"
        draft.rule_line = draft.rule_line or board.number
