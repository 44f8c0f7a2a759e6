"""The released API and commands still give the answers that the release gave."""

import json
from pathlib import Path

import pytest

from tests.released.questions import answer, questions, write_files

ANSWERS = json.loads(Path(__file__).with_name("answers.json").read_text())
# The release refused this file, which no board can hold. The endless plane now runs it.
ANSWERS["gliderbox run huge -g 5 --json"] = {"status": 0, "says": False, "output": {"population": 599_952}}
# An array still gets Life and dead edges by default. None lets a Pattern, World or Plane bring its own.
for _name, _keys in ("identify", ["rule"]), ("census", ["rule", "wrap"]):
    for _key in _keys:
        ANSWERS[f"signature of game.{_name}"]["parameters"][_key][1] = "None"
QUESTIONS = questions()
_SHIFT_HINT = " (--shift, or shift=True, moves all the pairs onto the board)"


def without_additions(now, released):
    """Today's answer less the names, keys and advice that have been added since, which is allowed."""
    if isinstance(now, dict) and isinstance(released, dict):
        # A census's keys are its answer.
        return {
            key: value if key in ("counts", "names") else without_additions(value, released[key])
            for key, value in now.items()
            if key in released
        }
    if isinstance(now, list) and isinstance(released, list) and len(now) == len(released):
        return list(map(without_additions, now, released))
    return now.removesuffix(_SHIFT_HINT) if isinstance(now, str) else now


def test_every_question_has_a_released_answer():
    assert QUESTIONS.keys() == ANSWERS.keys()


@pytest.mark.parametrize("name", ANSWERS)
def test_the_answer_is_the_released_one(name, tmp_path, monkeypatch):
    write_files(tmp_path)
    monkeypatch.chdir(tmp_path)
    assert without_additions(answer(QUESTIONS[name]), ANSWERS[name]) == ANSWERS[name]
