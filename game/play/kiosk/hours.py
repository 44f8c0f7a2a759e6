"""The exhibit's opening hours, and the reader of their setting."""

import re
from dataclasses import dataclass
from datetime import datetime

from game.play.storage.tomlfile import Fields, SettingsError

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAY = 24 * 60
_WEEK = 7 * _DAY
_DASH = r"\s*[-–]\s*"
_TIME = r"([01]?[0-9]|2[0-3]|24(?=:00)):([0-5][0-9])"


@dataclass(frozen=True)
class OpeningHours:
    """The stretches of a week that are open, each as its minute from Monday's start and its length."""

    stretches: tuple[tuple[int, int], ...] = ((0, _WEEK),)

    def is_open(self, time: datetime) -> bool:
        """Whether the exhibit is open at a local time."""
        minute = time.weekday() * _DAY + time.hour * 60 + time.minute
        return any((minute - start) % _WEEK < length for start, length in self.stretches)


def read_hours(fields: Fields) -> OpeningHours:
    """The key `hours`: one text for every day, or a table by weekday, in which a missing day is closed."""
    if not fields.has("hours"):
        return OpeningHours()
    try:
        table = fields.table("hours")
    except SettingsError:
        by_day = dict.fromkeys(range(7), _read_day(fields, "hours"))
    else:
        by_day, keys = {}, table.keys()
        # A single day overrules a range that it is in.
        for key in sorted(keys, key=lambda key: -len(_days_named(table, key))):
            by_day |= dict.fromkeys(_days_named(table, key), _read_day(table, key))
    stretches = tuple((day * _DAY + start, length) for day in by_day for start, length in by_day[day])
    if not stretches:
        fields.fail("hours", "is never open; leave the key out to be always open")
    return OpeningHours(stretches)


def _days_named(table: Fields, key: str) -> list[int]:
    names = re.split(_DASH, key.strip().lower(), maxsplit=1)
    ends = [n for name in names for n, day in enumerate(_DAYS) if len(name) >= 3 and day.startswith(name)]
    if len(ends) != len(names):
        table.fail(key, "is not a weekday such as mon, or a range such as tue-fri")
    return [(ends[0] + later) % 7 for later in range((ends[-1] - ends[0]) % 7 + 1)]


def _read_day(fields: Fields, key: str) -> list[tuple[int, int]]:
    """The start and the length of each stretch. One that ends before it starts runs past midnight."""
    text, stretches = fields.text(key), []
    if text.strip().lower() == "closed":
        return []
    for part in text.split(","):
        if not (found := re.fullmatch(_TIME + _DASH + _TIME, part.strip())):
            fields.fail(
                key, f'must be like "09:00-17:30" on the 24-hour clock, or "closed"; not {part[:40]!r}'
            )
        start, end = (60 * int(found[at]) + int(found[at + 1]) for at in (1, 3))
        if start == end:
            fields.fail(key, 'opens and closes at the same time; the whole day is "00:00-24:00"')
        stretches.append((start, (end - start) % _DAY or _DAY))
    return stretches
