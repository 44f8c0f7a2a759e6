"""Every text that a visitor can read, by the table of the settings file that replaces it."""

from game.life import explain
from game.play.kiosk import texts
from game.play.kiosk.settings import Wordings
from game.play.puzzles.convoy.level_file import bundled_levels
from game.play.puzzles.wording import every_text
from game.ui.explain import label_text


def english() -> Wordings:
    """The texts as they come."""
    return {
        "texts": texts.TEXTS,
        "label_texts": {**label_text.TEXTS, "gun": "Gun"},
        "why_texts": explain.TEXTS,
        "puzzle_texts": every_text(bundled_levels()),
    }
