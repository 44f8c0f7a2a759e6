"""Numbers and sizes as people type them."""

import re
import sys
from decimal import Decimal
from fractions import Fraction

from game.common.errors import InputError
from game.common.language import ENGLISH, Language, joined, numeral, tr
from game.life.limits import check_size

SMALLEST_SIDE = 15
_NOT_WHOLE = tr("{what} must be a whole number, not {text}.")
_GROUPED = re.compile(r"\d{1,3}([, _]\d{3})+")
_POWER = re.compile(r"(\d{1,9})\s*(?:\^|\*\*)\s*(\d{1,4})")
_SCIENTIFIC = re.compile(r"\d{1,999}(\.\d{0,999})?(e\+?\d{1,3})?")


def number(
    text: str, what: str, lowest: float, highest: float, unit: str = "", *, language: Language = ENGLISH
) -> float:
    """A number within limits, with or without its unit; InputError says what is wrong with it."""
    digits = language.english_numbers(text).strip().lower().removesuffix(unit).strip()
    # A comma is a decimal point unless it groups thousands.
    digits = re.sub("[, _]", "", digits) if _GROUPED.fullmatch(digits) else digits.replace(",", ".")
    try:
        value = float(digits)
    except ValueError:
        # Translators: {what} is a field's name, such as "The cell size".
        raise InputError(
            tr("{what} must be a number, and “{text}” is not one.", what=what, text=text.strip())
        ) from None
    if not lowest <= value <= highest:
        raise InputError(
            tr(
                "{what} must be from {lowest:,} to {highest:,}, not {text}.",
                what=what,
                lowest=lowest,
                highest=highest,
                text=text.strip(),
            )
        )
    return value


def whole_number(
    text: str, what: str, lowest: int, highest: int, unit: str = "", *, language: Language = ENGLISH
) -> int:
    """A whole number within limits."""
    value = number(text, what, lowest, highest, unit, language=language)
    if not value.is_integer():
        raise InputError(_NOT_WHOLE.format(what=what, text=text.strip()))
    return int(value)


def count(text: str, what: str, lowest: int, highest: int, *, language: Language = ENGLISH) -> int:
    """An exact whole number of any size within limits, which may be typed as 1e12 or 2^40."""
    typed = language.english_numbers(text).strip().lower()
    typed = re.sub("[, _]", "", typed) if _GROUPED.fullmatch(typed) else typed
    if power := _POWER.fullmatch(typed):
        value = Fraction(int(power[1]) ** int(power[2]))
    elif _SCIENTIFIC.fullmatch(typed):
        value = Fraction(typed)
    else:
        value = Fraction(number(text, what, -sys.float_info.max, sys.float_info.max, language=language))
    if not lowest <= value <= highest:
        cause = tr("{what} must be from {lowest:,} to {highest}, not {text}.")
        raise InputError(
            cause.format(what=what, lowest=lowest, highest=short_text(highest), text=text.strip())
        )
    if value.denominator != 1:
        raise InputError(_NOT_WHOLE.format(what=what, text=text.strip()))
    return int(value)


def short_text(value: int, most_digits: int = 12) -> str:
    """A count as it is shown in little room: whole if it is short, else as a power, or rounded after ~."""
    if value < 10**most_digits:
        return numeral(value)
    if value.bit_count() == 1:
        return f"2^{value.bit_length() - 1}"
    figures, exponent = f"{Decimal(value):.2e}".split("e+")
    return joined(
        "", ("~" if str(value)[3:].strip("0") else "", numeral(float(figures), "g"), f"e{exponent}")
    )


def check_playable(width: int, height: int) -> None:
    """Raise InputError unless a user may ask for a board of this size in the window."""
    if min(width, height) < SMALLEST_SIDE:
        raise InputError(tr("A board in the window is at least {side} × {side} cells.", side=SMALLEST_SIDE))
    check_size(height, width)


def board_size(text: str, *, language: Language = ENGLISH) -> tuple[int, int]:
    """Width and height from "64 × 44", "64x44", "64 44", or one number for a square."""
    sides = (
        language.english_numbers(text).lower().replace(",", "") if re.search("[xX×]", text) else text.lower()
    )
    match = re.fullmatch(r"\s*(\d{1,9})(?:\s*(?:[x×*, ]|by)\s*(\d{1,9}))?\s*", sides)
    if match is None:
        raise InputError(
            tr("Type the board's width and height, such as 64 × 44, not “{text}”.", text=text.strip())
        )
    width, height = int(match[1]), int(match[2] or match[1])
    check_playable(width, height)
    return width, height
