"""Shortcuts as they are written ("Ctrl+Shift+Z"), matched against key presses."""

import re
import sys
import unicodedata

import pygame

from game.common.language import joined, pgettext

_ON_MAC = sys.platform == "darwin"
ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_NAMES = {
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_PAGEUP: "PgUp",
    pygame.K_PAGEDOWN: "PgDn",
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_MINUS: "-",
}
# The punctuation that the Greek, Hebrew and Bulgarian layouts have on letter keys. No Latin one has it there.
_SIGNS_ON_LETTER_KEYS = {pygame.KSCAN_Q: ";/,", pygame.KSCAN_W: "'"}
_SHOWN = {
    "Ctrl": pgettext("key", "Cmd") if _ON_MAC else pgettext("key", "Ctrl"),
    "Alt": pgettext("key", "Alt"),
    "Shift": pgettext("key", "Shift"),
    "Enter": pgettext("key", "Enter"),
    "Esc": pgettext("key", "Esc"),
    "Space": pgettext("key", "Space"),
    "Tab": pgettext("key", "Tab"),
    "Backspace": pgettext("key", "Backspace"),
    "Delete": pgettext("key", "Delete"),
    "Home": pgettext("key", "Home"),
    "End": pgettext("key", "End"),
    "PgUp": pgettext("key", "PgUp"),
    "PgDn": pgettext("key", "PgDn"),
    "Up": pgettext("key", "Up"),
    "Down": pgettext("key", "Down"),
    "Left": pgettext("key", "Left"),
    "Right": pgettext("key", "Right"),
}


def repeat_held() -> None:
    """Make held keys repeat. pygame_gui's text fields switch this off when they lose the focus."""
    pygame.key.set_repeat(400, 40)


def has_control(event: pygame.Event) -> bool:
    """Whether Ctrl is held, or Cmd on macOS."""
    return bool(event.mod & (pygame.KMOD_GUI if _ON_MAC else pygame.KMOD_CTRL))


def has_alt(event: pygame.Event) -> bool:
    """Whether Alt is held, other than as the AltGr that types a symbol."""
    return bool(event.mod & pygame.KMOD_ALT) and not event.mod & pygame.KMOD_CTRL


def is_mnemonic(event: pygame.Event) -> bool:
    """Whether the left Alt is held. On macOS that is Option, which types symbols."""
    return has_alt(event) and bool(event.mod & pygame.KMOD_LALT) and not _ON_MAC


def _letter_by_place(event: pygame.Event) -> str:
    """For a letter key of a layout that is not Latin, the letter that an English keyboard has there."""
    scancode = getattr(event, "scancode", 0)
    if pygame.KSCAN_A <= scancode <= pygame.KSCAN_Z and (
        event.key > 0xFF or chr(event.key) in _SIGNS_ON_LETTER_KEYS.get(scancode, "")
    ):
        return chr(pygame.K_a + scancode - pygame.KSCAN_A)
    return ""


def letter(event: pygame.Event) -> str:
    """The key's Latin letter in lower case, or its digit, else nothing."""
    if pygame.K_a <= event.key <= pygame.K_z or pygame.K_0 <= event.key <= pygame.K_9:
        return chr(event.key)
    scancode = getattr(event, "scancode", 0)
    if pygame.KSCAN_1 <= scancode <= pygame.KSCAN_0:
        return "1234567890"[scancode - pygame.KSCAN_1]
    return _letter_by_place(event)


def bare_letter(character: str) -> str:
    """A character in lower case and without its accent, as a key bears it."""
    return unicodedata.normalize("NFD", character.lower())[:1]


def is_letter(event: pygame.Event, wanted: str) -> bool:
    """Whether the key bears that bare letter, in any alphabet."""
    borne = bare_letter(chr(event.key)) if 0 < event.key <= sys.maxunicode else ""
    return bool(wanted) and wanted in (borne, letter(event))


def chords(event: pygame.Event) -> list[str]:
    """The shortcuts that a key press may stand for, the likeliest first.

    There are two where a digit's key types a symbol, as on French and Czech keyboards.
    """
    meant, held, borne = _typed_chords(event), _held(event), letter(event)
    # On those keyboards people hold Shift for a digit, in a shortcut too.
    if held and borne.isdigit() and event.mod & pygame.KMOD_SHIFT and held + borne not in meant:
        meant.append(held + borne)
    return meant


def _held(event: pygame.Event) -> str:
    return "Ctrl+" * has_control(event) + "Alt+" * has_alt(event)


def _typed_chords(event: pygame.Event) -> list[str]:
    held = _held(event)
    shifted, borne = bool(event.mod & pygame.KMOD_SHIFT), letter(event).upper()
    by_key = (
        held + "Shift+" * shifted + (borne or _NAMES.get(event.key) or pygame.key.name(event.key).title())
    )
    # Layouts differ in whether a symbol needs Shift, so a symbol goes by what it types.
    typed = getattr(event, "unicode", "").strip()
    if not (typed and typed.isascii() and typed.isprintable()) or typed.isalpha():
        return [by_key]
    if event.mod & (pygame.KMOD_RALT | pygame.KMOD_MODE):
        return [held + typed]
    if _letter_by_place(event):
        return [by_key]
    if borne.isdigit() and not shifted:
        return [by_key, held + typed] if held else [typed, by_key]
    return [held + typed]


def chord(event: pygame.Event) -> str:
    """A key press as a shortcut is written."""
    return chords(event)[0]


def shown(shortcut: str) -> str:
    """A shortcut as this system's users know it, with the keys' names translatable."""
    return joined("", (_SHOWN.get(part, part) for part in re.split(r"(\+)", shortcut)))
