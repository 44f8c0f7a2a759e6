"""Which language a window speaks: the one asked for, else the profile's, else the system's."""

import os
import re

import pygame.system

from game.common.catalogues import bundled_codes, bundled_language
from game.common.errors import InputError
from game.common.language import ENGLISH, Language
from game.play.storage.folders import Folders
from game.play.storage.profile import load_profile


def _bare_code(locale: str) -> str:
    """The language of a locale such as de_AT.UTF-8."""
    return re.split("[-_.@]", locale.strip().lower())[0]


def system_language() -> Language:
    """The first of the system's languages that comes with the game. Its locale need not be installed."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    wanted = [each for each in (*os.environ.get("LANGUAGE", "").split(":"), locale) if each]
    # Windows and macOS set none of those variables.
    wanted = wanted or [each["language"] for each in pygame.system.get_pref_locales()]
    codes = (code for code in map(_bare_code, wanted) if code in bundled_codes())
    return bundled_language(next(codes, ENGLISH.code))


def asked_language(locale: str) -> Language:
    """The language that `--lang` names. Raises InputError if the game lacks it."""
    if (code := _bare_code(locale)) not in bundled_codes():
        raise InputError(f"--lang: there is no language {locale!r}; try {', '.join(bundled_codes())}")
    return bundled_language(code)


def profile_language(code: str | None) -> Language:
    """The language that a profile names, else the system's."""
    return bundled_language(code) if code in bundled_codes() else system_language()


def launch_language(asked: str | None) -> Language:
    """The language to open a window in, given the value of `--lang`."""
    return asked_language(asked) if asked else profile_language(load_profile(Folders.for_user()).language)
