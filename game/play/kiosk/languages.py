"""The languages that a kiosk offers, and texts that a museum words in each of them."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from game.common.catalogues import bundled_codes, bundled_language, language_with, own_name, read_catalogue
from game.common.errors import InputError
from game.common.language import ENGLISH, Language, Text
from game.play.held_pattern import HeldPattern
from game.play.kiosk.stories import ObjectTexts
from game.play.show.playlist import Playlist
from game.play.spotting.sighting import Sighting
from game.play.storage.tomlfile import Fields

_MOST_LANGUAGES = 6


class OfferedLanguage(NamedTuple):
    """A language on the kiosk's switch, under its own name."""

    name: str
    language: Language


def read_codes(fields: Fields) -> list[str]:
    """The codes that `languages` lists."""
    codes = fields.texts("languages")
    if not 0 < len(codes) == len(set(codes)) <= _MOST_LANGUAGES:
        fields.fail(
            "languages", f'must list 1 to {_MOST_LANGUAGES} different languages, such as ["de", "es"]'
        )
    for code in codes:
        try:
            own_name(code)
        except InputError as error:
            fields.fail("languages", str(error))
        if code not in bundled_codes() and not fields.table("language").has(code):
            offer = f"choose from {', '.join(bundled_codes())}, or name a `po` file in [language.{code}]"
            fields.fail("languages", f"{code!r} does not come with the game; {offer}")
    return codes


def read_language(table: Fields, code: str, folder: Path) -> Language:
    """A language, with the `.po` file that its table names laid over whatever comes with the game."""
    bare = code.replace("-", "_").partition("_")[0]
    catalogue = (bundled_language(bare) if bare in bundled_codes() else ENGLISH).catalogue
    if (name := table.text("po", None)) is not None:
        try:
            own = read_catalogue(folder / os.path.expanduser(name), code)
        except InputError as error:
            table.fail("po", str(error))
        own.add_fallback(catalogue)
        catalogue = own
    return language_with(code, catalogue)


def per_language(words: Mapping[str, str]) -> str:
    """A text that has a wording for each language's code. Any other language gets the first."""
    first = next(iter(words.values()))
    return Text(lambda language: language(words.get(language.code, first)))


def merged_playlist(playlists: Mapping[str, Playlist]) -> Playlist:
    """One playlist with the words of several, by code, that differ in nothing else."""
    scenes = (
        replace(
            scene,
            title=per_language({code: each.scenes[at].title for code, each in playlists.items()}),
            caption=per_language({code: each.scenes[at].caption for code, each in playlists.items()}),
        )
        for at, scene in enumerate(next(iter(playlists.values())).scenes)
    )
    return Playlist(tuple(scenes), per_language({code: each.feeding for code, each in playlists.items()}))


def merged_tray(trays: Mapping[str, Sequence[HeldPattern]]) -> tuple[HeldPattern, ...]:
    """One tray with the names of several, by code, that hold the same creatures."""
    return tuple(
        replace(creature, name=per_language({code: each[at].name for code, each in trays.items()}))
        for at, creature in enumerate(next(iter(trays.values())))
    )


@dataclass(frozen=True)
class MergedObjectTexts(ObjectTexts):
    """The texts of several languages, of which the visitor's are told."""

    languages: Mapping[str, ObjectTexts]

    def story(self, sighting: Sighting) -> tuple[str, str]:
        """A sentence about an object, and who found it if that is known."""
        sentences = {code: texts.story(sighting)[0] for code, texts in self.languages.items()}
        return per_language(sentences), super().story(sighting)[1]
