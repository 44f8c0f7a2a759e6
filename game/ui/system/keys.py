"""Shortcuts as they are written ("Ctrl+Shift+Z"), matched against key presses."""

import sys

import pygame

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


def has_control(event: pygame.Event) -> bool:
    """Whether Ctrl is held, or Cmd on macOS."""
    return bool(event.mod & (pygame.KMOD_GUI if _ON_MAC else pygame.KMOD_CTRL))


def has_alt(event: pygame.Event) -> bool:
    """Whether Alt is held, other than as the AltGr that types a symbol."""
    return bool(event.mod & pygame.KMOD_ALT) and not event.mod & pygame.KMOD_CTRL


def is_mnemonic(event: pygame.Event) -> bool:
    """Whether the left Alt is held. On macOS that is Option, which types symbols."""
    return has_alt(event) and bool(event.mod & pygame.KMOD_LALT) and not _ON_MAC


def letter(event: pygame.Event) -> str:
    """The key's letter or digit in lower case, else nothing."""
    if pygame.K_a <= event.key <= pygame.K_z or pygame.K_0 <= event.key <= pygame.K_9:
        return chr(event.key)
    # On a Cyrillic or Greek layout, go by where the key is.
    scancode = getattr(event, "scancode", 0)
    if event.key > 0xFF and pygame.KSCAN_A <= scancode <= pygame.KSCAN_Z:
        return chr(pygame.K_a + scancode - pygame.KSCAN_A)
    return ""


def chord(event: pygame.Event) -> str:
    """A key press as a shortcut is written."""
    typed = getattr(event, "unicode", "")
    # Layouts differ in whether a symbol needs Shift, so a symbol goes by what it types.
    symbol = typed if typed.isascii() and typed.isprintable() and not typed.isalpha() else ""
    name = symbol.strip() or letter(event).upper() or _NAMES.get(event.key)
    held = (
        ("Ctrl+", has_control(event)),
        ("Alt+", has_alt(event)),
        ("Shift+", event.mod & pygame.KMOD_SHIFT and not symbol.strip()),
    )
    return "".join(prefix for prefix, down in held if down) + (name or pygame.key.name(event.key).title())


def shown(shortcut: str) -> str:
    """A shortcut as this system's users know it."""
    return shortcut.replace("Ctrl+", "Cmd+") if _ON_MAC else shortcut
