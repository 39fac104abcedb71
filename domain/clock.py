"""Game time (B7): whole minutes since the midnight that began Day 1."""

import re
from fractions import Fraction
from functools import lru_cache

from woundbook.domain import limits
from woundbook.domain.errors import Misread, nearest

HOUR = 60
DAY = 24 * HOUR
START = 6 * HOUR

_UNITS = {
    **dict.fromkeys(("minutes", "minute", "mins", "min", "m"), 1),
    **dict.fromkeys(("turns", "turn"), 10),
    **dict.fromkeys(("hours", "hour", "hrs", "hr", "h"), HOUR),
    **dict.fromkeys(("days", "day", "d"), DAY),
    **dict.fromkeys(("weeks", "week", "wks", "wk", "w"), 7 * DAY),
}
_SPAN = re.compile(r"(\d{1,30}(?:\.\d{1,4})?|an? ) ?([^\W\d]+)(?:\s*(?:,|and\b))?\s*")


def day_of(minute: int) -> int:
    return minute // DAY + 1


@lru_cache(maxsize=1024)
def time_of(minute: int) -> str:
    return f"{minute % DAY // HOUR:02}:{minute % HOUR:02}"


def stamp(minute: int) -> str:
    return f"Day {day_of(minute)} {time_of(minute)}"


def next_time(now: int, time_of_day: int) -> int:
    """The next occurrence of a time of day, never the present minute."""
    return now + (time_of_day - now - 1) % DAY + 1


def spell(minutes: int) -> str:
    """A duration in words: "2 days 3 hours"."""
    parts = ((minutes // DAY, "day"), (minutes % DAY // HOUR, "hour"), (minutes % HOUR, "minute"))
    return " ".join(f"{n} {unit}{'s' * (n != 1)}" for n, unit in parts if n) or "no time"


def read_time(text: str) -> int:
    found = re.fullmatch(r"(\d{1,2}):(\d\d)", text.strip())
    if not found or int(found[1]) > 23 or int(found[2]) > 59:
        raise Misread(f'"{text}" is not a time of day. Write it like 06:00 or 23:30.')
    return int(found[1]) * HOUR + int(found[2])


def read_duration(text: str) -> int:
    words, total, at = " ".join(text.casefold().split()), Fraction(0), 0
    advice = "Write it like 3h, 90m, 2 turns, 1d or 1 hour 30 minutes."
    if re.search(r"(?<![^\W\d])d\d", words):
        raise Misread(f'"{text}" looks like dice. Roll them and write the result; days and hours take a space: 1d 6h.')
    while at < len(words):
        if not (found := _SPAN.match(words, at)):
            raise Misread(f'"{text}" is not a length of time. {advice}')
        if found[2] not in _UNITS:
            raise Misread(f'"{found[2]}" is not a unit of time. {nearest(found[2], _UNITS, advice)}')
        total += (1 if found[1].startswith("a") else Fraction(found[1])) * _UNITS[found[2]]
        at = found.end()
    if total > limits.WAIT_DAYS * DAY:
        raise Misread(f'"{text}" is over the limit of {limits.WAIT_DAYS:,} days. Use a shorter time.')
    if total <= 0 or total.denominator != 1:
        raise Misread(f'"{text}" must come to a whole number of minutes, at least 1. {advice}')
    return int(total)
