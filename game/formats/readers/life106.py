"""The reader of Life 1.06: after `#Life 1.06`, one live cell a line as signed `x y`."""

from functools import partial

import numpy as np

from game.common.language import tr
from game.common.progress import Report
from game.formats.readers.draft import Draft, DraftMaker
from game.formats.readers.pair_lines import HUGE, PairFields
from game.formats.readers.plaintext import read_life_tag
from game.formats.text.decoding import Bytes, excerpt
from game.formats.text.integer_lines import scan
from game.formats.text.lines import TextLine, blocks, chosen_lines, is_cut, too_long
from game.life.pattern import Pattern, PatternError


def read_life106(data: Bytes, report: Report, new_draft: DraftMaker) -> Pattern:
    """The pattern in a Life 1.06 file. Unlike our pairs, it is refused for one bad line."""
    draft = new_draft("life106")
    for block in blocks(data, report):
        if is_cut(block):
            raise too_long(block.line)
        found = scan(block.data)
        others = chosen_lines(block, found.other.tolist(), partial(report, block.offset / len(data)))
        tolerated = [
            (*cell, block.line + index)
            for index, text in others
            if (cell := _read_line(draft, text.strip(), block.line + index))
        ]
        plain = np.column_stack((found.values, block.line + found.plain))
        columns, rows, numbers = np.concatenate((plain, np.array(tolerated, np.int64).reshape(-1, 3))).T
        draft.canvas.dot(rows, columns, numbers)
    return draft.finish()


def _read_line(draft: Draft, text: str, number: int) -> tuple[int, int] | None:
    """The x and y on a line that is not plainly two integers, or None for a comment."""
    if not text:
        return None
    if text.startswith("#P") and PairFields().pair(text[2:]) not in (None, (0, 0)):
        raise PatternError(tr("#P places a block of Life 1.05, and has no meaning among coordinates"), number)
    if text[0] in "#!":
        read_life_tag(draft, TextLine(number, 0, text, 0, True))
        return None
    cell = PairFields().pair(text)
    if cell is None:
        raise PatternError(tr("'{text}' should be two integers, x and y", text=excerpt(text)), number)
    if max(map(abs, cell)) >= HUGE:
        raise PatternError(
            tr("'{text}' is too far away: a coordinate is too large", text=excerpt(text)), number
        )
    return cell
