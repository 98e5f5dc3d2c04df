"""Five-field cron expressions.

croniter reads the fields and finds the days. The times of day go through `clock`, since croniter fires a
fixed time twice in a repeated hour. Both results are cached by field, so jobs share them.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from functools import cached_property, lru_cache
from typing import ClassVar, NamedTuple, Self
from zoneinfo import ZoneInfo

from scheduler.schedules.clock import LAST_YEAR, ScheduleError, next_on_clock

LONGEST_EXPRESSION = 300
_NICKNAMES = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}


class _Field(NamedTuple):
    position: int
    name: str
    values: range
    extras: str = "(?!)"  # Syntax beyond numbers, names, ranges and steps.


_FIELDS = _MINUTE, _HOUR, _MONTHDAY, _MONTH, _WEEKDAY = (
    _Field(0, "minute", range(60)),
    _Field(1, "hour", range(24)),
    _Field(2, "day of month", range(1, 32), r"l|\d\d?w"),
    _Field(3, "month", range(1, 13)),
    _Field(4, "weekday", range(7), r"l\d|(\d|[a-z]{3})#\d"),
)
_VALUE = r"[0-9]{1,2}|[a-z]{3}"
_ITEM = rf"(?:\*|(?P<low>{_VALUE})(?:-(?P<high>{_VALUE}))?)(?:/(?P<step>[0-9]+))?"


class CronDays(NamedTuple):
    """An empty field limits nothing. With both `weekdays` and `monthdays`, a day may match either."""

    weekdays: tuple[int, ...]  # Monday is 0.
    monthdays: tuple[int, ...]
    months: tuple[int, ...]
    nth: int  # Which of a month's `weekdays`, or 0 for all.


@dataclass(frozen=True)
class Cron:
    """Through a clock change it follows real time if it names every hour, else the wall clock."""

    expression: str
    zone: ZoneInfo

    kind: ClassVar[str] = "cron"
    wall_clock: ClassVar[bool] = True

    def __post_init__(self) -> None:
        if len(self.expression) > LONGEST_EXPRESSION:
            raise ScheduleError(
                "A cron expression can be at most {most} characters long.", most=LONGEST_EXPRESSION
            )
        object.__setattr__(self, "expression", " ".join(self.expression.split()))
        if len(self._fields) != len(_FIELDS):
            raise ScheduleError(
                "A cron expression has five fields (minute, hour, day of month, month, weekday) "
                "and no seconds, as in 0 9 * * 1-5."
            )
        for field, text in zip(_FIELDS, self._fields, strict=True):
            _values(field, text)
        _check_days(*self._fields[2:])

    @cached_property
    def times(self) -> tuple[time, ...]:
        return _times(*self._fields[:2])

    @property
    def days(self) -> CronDays | None:
        """None where only the expression itself can say which days it means."""
        monthday, _, weekday = self._fields[2:]
        position = re.fullmatch(r"l\d|\w+#(\d)", weekday)
        must_match_both = "*" not in (monthday, weekday) and not _either_day(monthday, weekday)
        if not position and (_needs_own_day_field(monthday, weekday) or must_match_both):
            return None
        weekdays, monthdays, months = (
            () if self._fields[field.position] == "*" else self._values(field)
            for field in (_WEEKDAY, _MONTHDAY, _MONTH)
        )
        nth = int(position[1] or -1) if position else 0
        return CronDays(tuple(sorted((day - 1) % 7 for day in weekdays)), monthdays, months, nth)

    def at_times(self, times: Collection[time]) -> Self | None:
        """The same days at other times, if an expression can name just those."""
        minutes, hours = sorted({t.minute for t in times}), sorted({t.hour for t in times})
        fields = [",".join(map(str, minutes)), ",".join(map(str, hours)), *self._fields[2:]]
        changed = replace(self, expression=" ".join(fields))
        return changed if set(changed.times) == set(times) else None

    def next_after(self, moment: datetime) -> datetime | None:
        return next_on_clock(moment, self.zone, self.days_from, self.times, follow_real_time=self._is_hourly)

    def days_from(self, first: date) -> Iterator[date]:
        """The days on which it fires, from `first` on."""
        while day := _first_day(first, *self._fields[2:]):
            yield day
            first = day + timedelta(days=1)

    def in_zone(self, zone: ZoneInfo) -> Self:
        return replace(self, zone=zone)

    @cached_property
    def _fields(self) -> list[str]:
        text = self.expression.lower()
        return ["*" if field == "?" else field for field in _NICKNAMES.get(text, text).split()]

    @cached_property
    def _is_hourly(self) -> bool:
        return len(self._values(_HOUR)) == 24

    def _values(self, field: _Field) -> tuple[int, ...]:
        return _values(field, self._fields[field.position])


@lru_cache(maxsize=1024)
def _values(field: _Field, text: str) -> tuple[int, ...]:
    """The numbers that a field names, with -1 for the last day of the month."""
    from croniter import croniter

    alone = " ".join(text if other is field else "*" for other in _FIELDS)
    invalid = ScheduleError("{text} is not a valid cron {field}.", text=text, field=field.name)
    for item in text.split(","):
        if match := re.fullmatch(_ITEM, item):
            _check_item(field, item, *match.groups())
        elif not re.fullmatch(field.extras, item):
            raise invalid
    try:
        values = croniter(alone).expanded[field.position]
    except ValueError:
        raise invalid from None
    return tuple(field.values if "*" in values else sorted(-1 if v == "l" else int(v) for v in values))


def _check_item(field: _Field, item: str, low: str | None, high: str | None, step: str | None) -> None:
    """Refuses what croniter would accept with a meaning that its writer cannot have intended."""
    if step and int(step) > len(field.values):
        raise ScheduleError(
            "The step in {item} is longer than the cron {field} can count. Use an interval instead.",
            item=item,
            field=field.name,
        )
    whole_week = field is _WEEKDAY and high == "7" != low
    if low and high and not whole_week and _values(field, low) == _values(field, high):
        raise ScheduleError(
            "The cron range {item} starts where it ends. Write just {low}.", item=item, low=low
        )
    if field is _WEEKDAY and low and step and not high:
        raise ScheduleError(
            "Cron programs disagree on whether {item} includes Sunday. List the weekdays.", item=item
        )


@lru_cache(maxsize=1024)
def _check_days(monthday: str, month: str, weekday: str) -> None:
    if _needs_own_day_field(monthday, weekday) and "*" not in (monthday, weekday):
        raise ScheduleError("With #, W or a last weekday such as L5, the other cron day field must be *.")
    if not _first_day(date(2000, 1, 1), monthday, month, weekday):
        raise ScheduleError("That cron expression would never fire: there is no such date.")


def _needs_own_day_field(monthday: str, weekday: str) -> bool:
    return "w" in monthday or "#" in weekday or "l" in weekday


def _either_day(monthday: str, weekday: str) -> bool:
    """In cron a day may match either day field, unless one of them starts with a star."""
    return not monthday.startswith("*") and not weekday.startswith("*")


@lru_cache(maxsize=2048)
def _times(minute: str, hour: str) -> tuple[time, ...]:
    return tuple(time(h, m) for h in _values(_HOUR, hour) for m in _values(_MINUTE, minute))


@lru_cache(maxsize=2048)
def _first_day(first: date, monthday: str, month: str, weekday: str) -> date | None:
    from croniter import croniter

    eve = datetime.combine(first, time()) - timedelta(minutes=1)
    try:
        found = croniter(f"0 0 {monthday} {month} {weekday}", eve, day_or=_either_day(monthday, weekday))
        day = found.get_next(datetime).date()
    except ValueError:
        return None
    return day if day.year <= LAST_YEAR else None
