"""Moments, durations and zones in the words that people read. English, whatever the host's locale."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

WEEKDAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
MINUTE, HOUR, DAY = 60, 3600, 86_400


def moment_words(moment: datetime, zone: ZoneInfo, now: datetime) -> str:
    """As in "Tue 5 Jan 18:00", with the year and the seconds only where they matter."""
    local = moment.astimezone(zone)
    near = abs(moment.timestamp() - now.timestamp()) < HOUR
    clock = local.time() if near else local.time().replace(second=0)
    return f"{date_words(local, year=local.year != now.astimezone(zone).year)} {clock_words(clock)}"


def date_words(day: date, *, year: bool = True) -> str:
    words = f"{WEEKDAY_NAMES[day.weekday()][:3]} {day.day} {MONTH_NAMES[day.month - 1][:3]}"
    return f"{words} {day.year}" if year else words


def clock_words(clock: time) -> str:
    return clock.isoformat("seconds" if clock.second else "minutes")


def duration_words(seconds: float) -> str:
    """As in "2 h 30 min": the largest unit and the one below it."""
    parts = _split(round(abs(seconds)))
    while len(parts) > 1 and not parts[0][0]:
        del parts[0]
    short = {"hour": "h", "minute": "min", "second": "s"}
    words = [f"{n} {short[unit]}" if unit in short else count_words(n, unit) for n, unit in parts[:2] if n]
    return " ".join(words) or "0 s"


def interval_words(seconds: int) -> str:
    """What follows "every", exactly: "hour", "90 minutes", "24 hours", "7 days"."""
    for size, unit, most in ((HOUR, "hour", 72), (MINUTE, "minute", 120), (1, "second", 120)):
        if seconds % size == 0 and seconds <= size * most:
            return unit if seconds == size else count_words(seconds // size, unit)
    return " ".join(count_words(count, unit) for count, unit in _split(seconds) if count)


def zone_words(zone: ZoneInfo) -> str:
    """As in "Berlin time", "UTC" or "UTC+3"."""
    name = zone.key.rpartition("/")[2]
    if offset := re.fullmatch(r"GMT([+-][1-9]\d?)", name):
        return f"UTC{-int(offset[1]):+}"  # The IANA names carry the opposite sign.
    if re.fullmatch(r"UTC|UCT|Universal|Zulu|Greenwich|GMT[+-]?0?", name):
        return "UTC"
    return name if name.isupper() else f"{name.replace('_', ' ')} time"


def count_words(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def ordinal_words(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def list_words(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def _split(seconds: int) -> list[tuple[int, str]]:
    days, hours, minutes = seconds // DAY, seconds % DAY // HOUR, seconds % HOUR // MINUTE
    return [(days, "day"), (hours, "hour"), (minutes, "minute"), (seconds % MINUTE, "second")]
