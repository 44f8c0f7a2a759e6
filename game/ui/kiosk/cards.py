"""The text cards that the kiosk lays over the board."""

from functools import lru_cache

import pygame

from game.ui.toolkit.style import Paragraph, Style

_SIDE = 22


@lru_cache(maxsize=16)
def card(style: Style, width: int, *paragraphs: Paragraph, faint: bool = False) -> pygame.Surface:
    """Centred paragraphs on a card at most `width` points wide. A `faint` one lets the board through."""
    theme = style.theme
    fill, radius, top, alpha = (theme.palette.tank, 14, 5, 230) if faint else (theme.panel, 18, 10, 255)
    return style.text_card(
        paragraphs,
        width - 2 * _SIDE,
        fill=fill,
        radius=radius,
        padding=(_SIDE, top),
        alpha=alpha,
        centred=True,
        most_lines=8,
    )
