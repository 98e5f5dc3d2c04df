"""The pieces from which cron and calendar schedules describe themselves."""

from collections.abc import Sequence
from datetime import time
from itertools import pairwise

from scheduler.wording import (
    HOUR,
    MINUTE,
    MONTH_NAMES,
    WEEKDAY_NAMES,
    clock_words,
    interval_words,
    list_words,
    ordinal_words,
)

WORKDAYS, WEEKEND = (0, 1, 2, 3, 4), (5, 6)
EVERY_DAY = "Every day"


def gaps(times: Sequence[time]) -> list[int]:
    """Seconds on the wall clock from each of the sorted times to the next."""
    return [seconds_into_day(later) - seconds_into_day(earlier) for earlier, later in pairwise(times)]


def seconds_into_day(clock: time) -> int:
    return clock.hour * HOUR + clock.minute * MINUTE + clock.second


def with_times(days: str, times: Sequence[time]) -> str:
    steps = set(gaps(times))
    if len(times) <= 3 or len(steps) > 1:
        return f"{days} at {list_words(map(clock_words, times))}"
    span = f"from {clock_words(times[0])} to {clock_words(times[-1])}"
    return f"{days}, every {interval_words(steps.pop())} {span}"


def weekly_words(weekdays: tuple[int, ...]) -> str:
    if len(weekdays) in (0, 7):
        return EVERY_DAY
    return {WORKDAYS: "Weekdays", WEEKEND: "Weekends"}.get(weekdays) or f"Every {weekday_words(weekdays)}"


def weekday_words(weekdays: Sequence[int]) -> str:
    return list_words(WEEKDAY_NAMES[day] for day in weekdays)


def month_words(months: Sequence[int]) -> str:
    return list_words(MONTH_NAMES[month - 1] for month in months)


def monthday_words(monthdays: Sequence[int]) -> str:
    return list_words(
        ordinal_words(n) if n > 0 else f"{position_words(n)} day" for n in _last_last(monthdays)
    )


def nth_words(positions: Sequence[int], weekdays: tuple[int, ...]) -> str:
    day = "weekday" if weekdays == WORKDAYS else weekday_words(weekdays)
    return f"{list_words(map(position_words, _last_last(positions)))} {day}"


def position_words(position: int) -> str:
    if position < 0:
        return "last" if position == -1 else f"{position_words(-position)} to last"
    return (
        ("first", "second", "third", "fourth", "fifth")[position - 1]
        if position <= 5
        else ordinal_words(position)
    )


def _last_last(positions: Sequence[int]) -> list[int]:
    return sorted(positions, key=lambda position: (position < 0, position))
