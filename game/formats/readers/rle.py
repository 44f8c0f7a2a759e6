"""The reader of RLE, with Golly's extensions for a position, a generation, a board and many states."""

import re

from game.common.language import tr
from game.common.progress import Report, portion
from game.formats.readers.draft import Draft, DraftMaker
from game.formats.readers.run_lengths import RunReader
from game.formats.text.decoding import Bytes
from game.formats.text.lines import BLOCK_BYTES, TextLine, lines, visible
from game.formats.topology import corner
from game.life.pattern import Pattern, PatternError

HEADER = re.compile(r"(?:[xy]\s*=\s*-?\d|rule\s*=)", re.IGNORECASE)

_SIDE = re.compile(r"\b([xy])\s*=\s*(-?\d{1,18})", re.IGNORECASE)
# A rule may hold commas and end in =, so only a further key ends it.
_RULE = re.compile(r"\brules?\s*=\s*+(.*?)(?:[,;\s]\s*+[a-z]\w*+\s*+=|#|$)", re.IGNORECASE)
_RUNS_AFTER_HEADER = re.compile(rb"[^#]*=[ \t]*[^\s=]+[ \t]+(?=[0-9a-zA-X.$ \t]*[$!])")
_RULE_TAG = re.compile(r"#r(?:\s|(?=[\dBS/]))(.*)|#R\s(.*/.*)")
_POSITION = re.compile(r"Pos\s*=\s*(-?\d{1,30})\s*,\s*(-?\d{1,30})")
_GENERATION = re.compile(r"Gen\s*=\s*(\S+)")
_SHOUTED = re.compile(rb"[\s\dB$]*O[\s\dBO$]*!")


def read_rle(data: Bytes, start: TextLine, report: Report, new_draft: DraftMaker) -> Pattern:
    """The pattern in RLE whose header, or else first runs, are on the line `start`."""
    draft = new_draft("rle", position=None)
    offset, stated = start.offset, None
    if HEADER.match(start.text):
        header = bytes(data[offset : offset + 2000]).partition(b"\n")[0]
        # Chat programs join the lines of what is pasted into them.
        if joined := _RUNS_AFTER_HEADER.match(header):
            header = joined[0]
        offset += len(header)
        stated = visible(header)
    for line in lines(data, portion(report, 0, 0)):
        if line.number == start.number:
            break
        _read_remark(draft, line)
    width, height = _read_header(draft, stated, start.number) if stated else (0, 0)
    draft.at_top_left = bool(stated) and not (width and height)

    if _SHOUTED.match(data, offset, offset + BLOCK_BYTES) and not _may_have_states(draft.rule):
        end_of_runs = data.index(b"!", offset)
        data = bytearray(data)
        data[offset:end_of_runs] = data[offset:end_of_runs].lower()
    end = RunReader(draft, report).read(data, offset, start.number)
    if end is not None:
        _read_afterword(draft, data, end, report)
    elif draft.canvas.is_blank and (width or height):
        raise PatternError(tr("no cells follow the header, so the file was cut short"), start.number)
    else:
        draft.warnings.append(tr("the closing ! is missing, so the file may have been cut short"))

    box = draft.canvas.box
    if draft.position is None and ":" in draft.rule and box and box.right <= width and box.bottom <= height:
        draft.position = corner(width, height)
    return draft.finish()


def _read_remark(draft: Draft, line: TextLine) -> None:
    if line.text.startswith("#CXRLE"):
        if position := _POSITION.search(line.text):
            draft.position = int(position[2]), int(position[1])
        if generation := _GENERATION.search(line.text):
            draft.state_generation(generation[1], line.number)
    elif rule := _RULE_TAG.match(line.text):
        draft.state_rule(rule[1] or rule[2] or "", line.number)
    elif not re.fullmatch(r"#[PR][\s\d-]*|```\w*|\[code\]", line.text):
        draft.notes.add_line(line.text)


def _read_header(draft: Draft, header: str, line: int) -> tuple[int, int]:
    """Note the rule, and give the stated width and height, which are often wrong."""
    if rule := _RULE.search(header):
        draft.state_rule(rule[1].strip().strip(",;\"'"), line)
    sides = {key.lower(): int(value) for key, value in _SIDE.findall(header)}
    return sides.get("x", 0), sides.get("y", 0)


def _may_have_states(rule: str) -> bool:
    """Whether B and O could be states 2 and 15, and not b and o typed in capitals."""
    return not re.fullmatch(r"(?i)(life|[bs]?\d*/?[bs]?\d*)(:.*)?", rule[:200])


def _read_afterword(draft: Draft, data: Bytes, offset: int, report: Report) -> None:
    """Old files keep their comments after the `!`."""
    for line in lines(data, report, offset):
        if HEADER.match(line.text) and len(_SIDE.findall(line.text)) == 2:
            draft.warnings.append(tr("another pattern follows the closing !; only the first was read"))
            return
        if line.text.strip("!`") not in ("", "[/code]"):
            draft.notes.add_line(line.text)
        if draft.notes.dropped:
            return
