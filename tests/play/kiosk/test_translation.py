"""Every key by which a released settings file replaces a text is still taken, and its words are shown."""

import ast
import tomllib
from pathlib import Path

import pytest
import tomli_w

import game
from game.common.language import ENGLISH, ngettext, pgettext, tr
from game.play.kiosk.translation import message_id
from game.play.puzzles.convoy.level_file import bundled_levels
from tests.support.pseudo_language import PSEUDO, lengthened
from tests.support.visitor import settings_from

RELEASED = tomllib.loads((Path(__file__).parents[2] / "samples" / "kiosk-texts-v1.toml").read_text("utf-8"))


def marked_texts():
    """The catalogue method and the English arguments of each text that the source marks."""
    for path in Path(game.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            name = isinstance(node, ast.Call) and getattr(node.func, "id", "")
            if name in ("tr", "pgettext", "ngettext"):
                words = [getattr(each, "value", None) for each in node.args[: 1 if name == "tr" else 2]]
                if all(isinstance(each, str) for each in words):
                    yield name.replace("tr", "gettext"), words


def test_every_released_key_replaces_a_text_that_the_program_shows(tmp_path):
    own = {
        table: {key: f"{table}.{key}: {english}" for key, english in texts.items()}
        for table, texts in RELEASED.items()
    }
    settings = settings_from(tmp_path, tomli_w.dumps({"english_names": False} | own), None)
    language = settings.language_over(ENGLISH)
    shown = {language(tr("Gosper glider gun"))}
    shown |= {
        language(each) for level in bundled_levels() for each in vars(level).values() if isinstance(each, str)
    }
    for method, words in marked_texts():
        counts = [(0,), (1,), (2,)] if method == "ngettext" else [()]
        shown |= {getattr(language.catalogue, method)(*words, *count) for count in counts}
    assert {text for texts in own.values() for text in texts.values()} - shown == set()


def test_no_two_keys_replace_one_message():
    messages = [message_id(table, key) for table, texts in RELEASED.items() for key in texts]
    assert len(set(messages)) == len(messages)


@pytest.mark.parametrize(("count", "words"), [(0, "aucune"), (1, "1 neighbour"), (5, "5 voisines")])
def test_a_count_takes_its_own_key(tmp_path, count, words):
    settings = settings_from(
        tmp_path, '[why_texts]\nno_neighbours = "aucune"\nneighbours = "{count} voisines"'
    )
    assert (
        settings.language_over(ENGLISH)(ngettext("{count} neighbour", "{count} neighbours", count)) == words
    )


def test_what_the_file_leaves_out_comes_from_the_language(tmp_path):
    language = settings_from(tmp_path, '[texts]\nclear = "Vider"\ndraw = ""').language_over(PSEUDO)
    texts = pgettext("kiosk", "Clear"), tr("Clear"), tr("Draw")
    assert tuple(map(language, texts)) == ("Vider", lengthened("Clear"), "")
