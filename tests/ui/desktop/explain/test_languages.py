"""Every explaining screen in a longer language."""

from dataclasses import replace

import numpy as np
import pytest

from game.play import library
from game.play.lesson.course import EXPERIMENTS
from tests.support.explaining import load
from tests.support.player import fake_services
from tests.support.pseudo_language import PSEUDO, checking_text, sweeps

_PEOPLE = sorted({name for entry in library.catalogue() for name in entry.discoverer.split(" and ") if name})
_NEVER_TRANSLATED = (*_PEOPLE, r"x[spq]\d+_\w+", "Conway's Life", "Brian's Brain", "Seeds")


@pytest.fixture(params=sweeps((1280, 800), (800, 600)))
def foreigner(request, launch, tmp_path):
    language, size = request.param
    player = launch(size=size, services=replace(fake_services(tmp_path), language=language))
    with checking_text(*_NEVER_TRANSLATED, language=language):
        player.app.shell.layout()
        yield player


def test_labels_why_and_the_census(foreigner):
    load(foreigner, ("pulsar", 5, 5), ("block", 30, 30), ("r-pentomino", 30, 50))
    foreigner.press("Ctrl+3", "W")
    foreigner.wait(1.5)
    load(foreigner, ("block", 30, 30), rule="B2/S/C3")
    foreigner.wait(0.2)


@pytest.mark.parametrize("pattern", ["glider", np.ones((1, 1)), np.ones((1, 4))])
def test_identify(foreigner, pattern):
    load(foreigner, (pattern, 9, 9))
    foreigner.press("I")
    assert foreigner.dialog.answer


def test_the_field_guide(foreigner):
    foreigner.press("Ctrl+F", *["Down"] * 25)
    assert foreigner.dialog.chosen is not foreigner.dialog.entries[0]


def test_the_lesson(foreigner):
    foreigner.press("F2")
    lesson = foreigner.app.shell
    for _ in EXPERIMENTS:
        foreigner.press("Space")
        for cell in ((3, 6), (3, 8), (4, 9), (5, 9), (0, 0), (3, 9)):
            foreigner.drag(lesson.view.camera.rect_of((*cell, 1, 1)).center)
            if not lesson.lesson.quiz.solved:
                foreigner.press("Space")
        foreigner.press("H", "Space", "Space")
    foreigner.press("Esc")
    assert lesson.lesson.finished and foreigner.app.shell is foreigner.desktop


def test_a_search_matches_translated_names():
    glider = library.find("glider")
    assert library.search(PSEUDO(glider.name), PSEUDO)[0] is glider
    assert library.search("glider", PSEUDO)[0] is glider
