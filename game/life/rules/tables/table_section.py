"""The reader of a `@TABLE` section: its settings, its variables and its transitions."""

import math
import re

import numpy as np

from game.common.language import tr
from game.life.rules.families import MAX_STATES
from game.life.rules.tables.neighbourhoods import NEIGHBOURHOODS, PERMUTE, TableNeighbourhood, distinct_orders
from game.life.rules.tables.sections import RuleFileError, Section, quoted
from game.life.rules.tables.tree_builder import Transitions
from game.life.rules.tables.tree_section import no_such_state

MAX_TRANSITIONS = 500_000  # once bound variables and symmetries are written out

_SETTING = re.compile(r"(n_states|neighborhood|symmetries)\s*:\s*(.*)")
_WORD = re.compile(r"[^\s,={}]+")


def read_table(section: Section) -> Transitions:
    """A section's transitions, written out. RuleFileError gives the line and cause of a fault."""
    settings: dict[str, tuple[int, str]] = {}
    reader = None
    for number, text in section.content():
        if setting := _SETTING.fullmatch(text):
            if reader is not None:
                raise RuleFileError(_SETTINGS_FIRST, number)
            settings[setting[1]] = number, setting[2]
        else:
            reader = reader or _reader_for(settings, number)
            reader.read(text, number)
    return (reader or _reader_for(settings, section.start)).transitions()


_SETTINGS_FIRST = tr("n_states, neighborhood and symmetries must come before variables and transitions")


def _reader_for(settings: dict[str, tuple[int, str]], line: int) -> "_TableReader":
    if len(settings) < 3:
        raise RuleFileError(_SETTINGS_FIRST, line)
    line, states = settings["n_states"]
    if not re.fullmatch("[0-9]{1,3}", states) or not 2 <= int(states) <= MAX_STATES:
        raise RuleFileError(tr("n_states must be from 2 to 256"), line)
    neighbourhood = NEIGHBOURHOODS[_chosen(*settings["neighborhood"], list(NEIGHBOURHOODS))]
    symmetry = _chosen(*settings["symmetries"], [*neighbourhood.symmetries, PERMUTE])
    return _TableReader(int(states), neighbourhood, symmetry)


def _chosen(line: int, word: str, choices: list[str]) -> str:
    for choice in choices:
        if choice.lower() == word.lower():
            return choice
    raise RuleFileError(
        tr("'{word}' is not one of {choices}", word=quoted(word), choices=", ".join(choices)), line
    )


class _TableReader:
    """The variables and transitions so far. Sets of states are numbered, a lone state by itself."""

    def __init__(self, states: int, neighbourhood: TableNeighbourhood, symmetry: str) -> None:
        self._states, self._neighbourhood = states, neighbourhood
        self._images = None if symmetry == PERMUTE else neighbourhood.images(symmetry)
        self._sets = {frozenset([state]): state for state in range(states)}
        self._set_numbers = {str(state): state for state in range(states)}
        self._variables: dict[str, list[int]] = {}
        self._rows: list[np.ndarray] = []
        self._count = 0

    def read(self, text: str, line: int) -> None:
        words = _WORD.findall(text)
        if words[:1] == ["var"]:
            self._define(words[1:], line)
        else:
            self._add(list(text) if re.fullmatch("[0-9]+", text) else words, line)

    def transitions(self) -> Transitions:
        members = np.zeros((len(self._sets), self._states), bool)
        for states, number in self._sets.items():
            members[number, list(states)] = True
        cells = self._neighbourhood.cells
        rows = np.vstack([np.zeros((0, len(cells) + 2), np.int32), *self._rows])
        return Transitions(cells, members, rows[:, 0], rows[:, 1:-1], rows[:, -1], self._images is None)

    def _define(self, words: list[str], line: int) -> None:
        if len(words) < 2:
            raise RuleFileError(
                tr("a variable needs a name and its states, as in {example}", example="var a={0,1}"), line
            )
        values = {state: None for word in dict.fromkeys(words[1:]) for state in self._values(word, line)}
        self._variables[words[0]] = list(values)
        self._set_numbers[words[0]] = self._sets.setdefault(frozenset(values), len(self._sets))

    def _values(self, word: str, line: int) -> list[int]:
        if word in self._variables:
            return self._variables[word]
        if not re.fullmatch("[0-9]{1,9}", word):
            raise RuleFileError(tr("'{word}' is neither a state nor a variable", word=quoted(word)), line)
        if int(word) >= self._states:
            raise RuleFileError(no_such_state(int(word), self._states), line)
        return [int(word)]

    def _add(self, words: list[str], line: int) -> None:
        length = len(self._neighbourhood.cells) + 2
        if len(words) < length:
            cause = tr(
                "a transition needs {length} entries, and this has {found}", length=length, found=len(words)
            )
            raise RuleFileError(cause, line)
        words = words[:length]  # Golly allows remarks after them
        numbers = [self._set_numbers.get(word) or self._values(word, line)[0] for word in words]
        bound = sorted({word for word in words if word in self._variables and words.count(word) > 1})
        if words[-1] not in bound and numbers[-1] >= self._states:
            raise RuleFileError(
                tr("the result {word} must also be one of the inputs", word=quoted(words[-1])), line
            )
        images = self._images
        if images is None:
            kinds = [
                f" {word}" if word in bound else str(number)
                for word, number in zip(words, numbers, strict=True)
            ]
            images = distinct_orders(kinds[1:-1])
        cases = math.prod(len(self._variables[name]) for name in bound)
        self._count += cases * len(images)
        if self._count > MAX_TRANSITIONS:
            raise RuleFileError(
                tr(
                    "the table expands to over {limit:,} transitions, which is the limit",
                    limit=MAX_TRANSITIONS,
                ),
                line,
            )
        rows = self._bound_cases(words, numbers, bound, cases)
        written = np.repeat(rows, len(images), axis=0)
        written[:, 1:-1] = rows[:, 1:-1][:, images].reshape(len(written), -1)
        self._rows.append(written)

    def _bound_cases(self, words: list[str], numbers: list[int], bound: list[str], cases: int) -> np.ndarray:
        """A row for each value of the bound variables. As in Golly, the first by name changes fastest."""
        rows, period = np.array([numbers], np.int32).repeat(cases, axis=0), 1
        for name in bound:
            values = np.array(self._variables[name])
            rows[:, [word == name for word in words]] = values[np.arange(cases) // period % len(values), None]
            period *= len(values)
        return rows
