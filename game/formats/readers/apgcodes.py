"""The reader of an apgcode, such as `xq4_153`, perhaps with its rule as in a Catagolue address."""

import re

import numpy as np

from game.common.errors import InputError, cause_of
from game.common.geometry import Area
from game.common.language import joined, ngettext, tr
from game.common.progress import Report
from game.formats.readers.draft import Draft
from game.formats.text.decoding import Bytes, excerpt
from game.formats.text.lines import TextLine, lines, too_long
from game.life.objects.apgcode import decode
from game.life.pattern import Pattern, PatternError

APGCODE = re.compile(r"(?:https?://\S{1,200}/)?(x[spq][0-9]+_\w*)(?:/([\w-]+))?/?", re.IGNORECASE)


def read_apgcode(data: Bytes, report: Report) -> Pattern:
    """The object that the file's one line of code spells out."""
    draft = Draft("apgcode")
    for line in lines(data, report):
        if line.text[0] in "#!":
            draft.notes.add_line(line.text)
        elif draft.canvas.box is None and (match := APGCODE.fullmatch(line.text)):
            if (cells := _decode(match[1].lower(), line)).size:
                draft.canvas.claim(Area(0, 0, *cells.shape), line.number)[:] = cells
            draft.state_rule(match[2] or "", line.number)
        else:
            raise PatternError(
                tr("'{text}' follows the apgcode; give one code alone", text=excerpt(line.text)), line.number
            )
    return draft.finish()


def _decode(code: str, line: TextLine) -> np.ndarray:
    if not line.whole:
        raise too_long(line.number)
    try:
        cells = decode(code)
    except InputError as error:
        raise PatternError(joined(": ", (excerpt(code), cause_of(error))), line.number) from error
    prefix, population = code.partition("_")[0], np.count_nonzero(cells)
    if prefix.startswith("xs") and prefix[2:].lstrip("0") != str(population).lstrip("0"):
        cause = ngettext(
            "the apgcode is damaged: it starts {prefix}, but spells out {count} cell",
            "the apgcode is damaged: it starts {prefix}, but spells out {count} cells",
            int(population),
            prefix=excerpt(prefix),
        )
        raise PatternError(cause, line.number)
    return cells
