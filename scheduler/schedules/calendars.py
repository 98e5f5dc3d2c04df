"""Wall-clock repeats built from typed fields, including those that cron cannot say."""

from calendar import monthrange
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from typing import ClassVar, Literal, Self, get_args
from zoneinfo import ZoneInfo

from scheduler.schedules.clock import LAST_YEAR, ScheduleError, check_year, next_on_clock
from scheduler.schedules.lunar import lunar_days
from scheduler.schedules.public_holidays import is_holiday, is_working_day
from scheduler.schedules.units import WORKDAYS

Unit = Literal["day", "week", "month", "year"]

MOST_TIMES = 1440
LONGEST_INTERVAL = 366
# A rule that matches nothing in this many of its periods running has ended. That bounds every search.
MOST_EMPTY_PERIODS = 800
_RANGES = {"weekdays": range(7), "months": range(1, 13), "monthdays": range(-28, 32), "nth": range(-20, 21)}


@dataclass(frozen=True)
class Calendar:
    """At each of `times`, on the chosen days of every `interval`-th day, week, month or year.

    Periods are counted from the one that holds `start`, and weeks begin on Monday.
    """

    times: tuple[time, ...]
    zone: ZoneInfo
    unit: Unit = "day"
    interval: int = 1
    weekdays: tuple[int, ...] = ()  # Monday is 0.
    monthdays: tuple[int, ...] = ()  # -1 is the last day. A day that a month lacks is its last day too.
    nth: tuple[int, ...] = ()  # Which of a month's `weekdays`; -1 is the last.
    months: tuple[int, ...] = ()
    start: date | None = None
    until: datetime | None = None  # On the wall clock, inclusive. "5 times" is stored as the fifth time.
    not_on: tuple[date, ...] = ()
    not_on_holidays_of: str = ""  # A country; see `public_holidays`.
    working_days_of: str = ""  # A country. Only its official working days count, some weekends among them.
    lunar: bool = False  # `months` and `monthdays` are those of the Chinese calendar.
    from_completion: bool = False  # It starts anew each time that it is done.

    kind: ClassVar[str] = "calendar"
    wall_clock: ClassVar[bool] = True

    def __post_init__(self) -> None:
        for name in ("times", "not_on", *_RANGES):
            if values := getattr(self, name):
                object.__setattr__(self, name, tuple(sorted(set(values))))
        self._check_fields()
        self._check_shape()
        first = next(self.days_from(self.start or date(2000, 1, 1)), None)
        if not first or (self.until and datetime.combine(first, self.times[0]) > self.until):
            raise ScheduleError("That schedule would never fire.")

    def next_after(self, moment: datetime) -> datetime | None:
        return next_on_clock(moment, self.zone, self.days_from, self.times, until=self.until)

    def days_from(self, first: date) -> Iterator[date]:
        """The days on which it fires, from `first` on."""
        first = max(first, self.start or first)
        last = self.until.date() if self.until else date(LAST_YEAR, 12, 31)
        period = self._period_of(first)
        if self.start:
            period += (self._period_of(self.start) - period) % self.interval
        empty = 0
        while empty < MOST_EMPTY_PERIODS and period <= self._period_of(last):
            empty += 1
            for day in self._days_of(period):
                if first <= day <= last and not self._leaves_out(day):
                    empty = 0
                    yield day
            period += self.interval

    def in_zone(self, zone: ZoneInfo) -> Self:
        return replace(self, zone=zone)

    def _leaves_out(self, day: date) -> bool:
        if (self.months and not self.lunar and day.month not in self.months) or day in self.not_on:
            return True
        if self.working_days_of and not is_working_day(self.working_days_of, day):
            return True
        return bool(self.not_on_holidays_of) and is_holiday(self.not_on_holidays_of, day)

    def _period_of(self, day: date) -> int:
        if self.unit == "day":
            return day.toordinal()
        if self.unit == "week":
            return (day.toordinal() - 1) // 7  # Day 1 was a Monday.
        return day.year * 12 + day.month - 1 if self.unit == "month" and not self.lunar else day.year

    def _days_of(self, period: int) -> list[date]:
        if self.lunar:
            return lunar_days(period, self.months, self.monthdays)
        if self.unit == "day":
            day = date.fromordinal(period)
            return [day] if not self.weekdays or day.weekday() in self.weekdays else []
        if self.unit == "week":
            return [date.fromordinal(period * 7 + 1 + weekday) for weekday in self.weekdays]
        if self.unit == "month":
            return self._days_of_month(period // 12, period % 12 + 1)
        return [day for month in self.months for day in self._days_of_month(period, month)]

    def _days_of_month(self, year: int, month: int) -> list[date]:
        first_weekday, length = monthrange(year, month)
        numbers = {min(n, length) if n > 0 else length + 1 + n for n in self.monthdays}
        if self.nth:
            fitting = [n + 1 for n in range(length) if (first_weekday + n) % 7 in self.weekdays]
            numbers = {fitting[n - 1 if n > 0 else n] for n in self.nth if abs(n) <= len(fitting)}
        return [date(year, month, number) for number in sorted(numbers)]

    def _check_fields(self) -> None:
        if not 1 <= len(self.times) <= MOST_TIMES or any(t.tzinfo or t.microsecond for t in self.times):
            raise ScheduleError("A repeat needs from 1 to {most} plain times of day.", most=MOST_TIMES)
        if self.unit not in get_args(Unit):
            raise ScheduleError("A repeat goes by day, week, month or year.")
        if not isinstance(self.interval, int) or not 1 <= self.interval <= LONGEST_INTERVAL:
            raise ScheduleError(
                "A repeat can be from 1 to {most} days, weeks, months or years apart.", most=LONGEST_INTERVAL
            )
        for name, allowed in _RANGES.items():
            for value in getattr(self, name):
                if not isinstance(value, int) or value not in allowed or (value == 0 and name != "weekdays"):
                    raise ScheduleError("{number} is not a possible day or month in a repeat.", number=value)
        for limit in filter(None, (self.start, self.until)):
            check_year(limit.year)
        if self.until and self.until.tzinfo:
            raise ScheduleError("A repeat ends at a time on its own wall clock, with no offset.")

    def _check_shape(self) -> None:
        if self.interval > 1 and not self.start:
            raise ScheduleError("A repeat that passes over some periods needs a starting day.")
        if self.unit == "week" and not self.weekdays:
            raise ScheduleError("A weekly repeat needs a day of the week.")
        if self.unit == "year" and not self.months:
            raise ScheduleError("A yearly repeat needs a month.")
        if self.lunar and (not self.monthdays or self.interval > 1):
            raise ScheduleError("A lunar repeat is on a numbered day, every month or every year.")
        if self.unit in ("day", "week"):
            if self.monthdays or self.nth:
                raise ScheduleError("Only a monthly or yearly repeat can name a day of the month.")
            return
        by_number = self.monthdays and not self.nth and not self.weekdays
        by_weekday = (
            self.nth and not self.monthdays and (len(self.weekdays) == 1 or self.weekdays == WORKDAYS)
        )
        if not by_number and not by_weekday:
            raise ScheduleError("That repeat needs one kind of day, such as the 15th or the first Monday.")
