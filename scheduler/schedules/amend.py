"""Changing one thing about a series, and keeping the rest."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from scheduler.schedules.calendars import Calendar
from scheduler.schedules.clock import ScheduleError
from scheduler.schedules.cron import Cron
from scheduler.schedules.elapsed import Every
from scheduler.schedules.occurrences import Schedule


def at_times(old: Calendar | Cron, times: Sequence[time]) -> Calendar | Cron | None:
    """The same days at other times. None if a cron expression cannot name those."""
    if isinstance(old, Cron):
        return old.at_times(times)
    return replace(
        old, times=tuple(times), until=old.until and datetime.combine(old.until.date(), max(times))
    )


def with_start_of(old: Schedule, new: Schedule, today: date) -> Schedule:
    """Keeps a first day that is still to come, and which weeks of "every other week" are the series' own."""
    if not (isinstance(old, Calendar) and isinstance(new, Calendar) and old.start):
        return new
    has_same_rhythm = new.interval > 1 and (new.unit, new.interval) == (old.unit, old.interval)
    return replace(new, start=old.start) if old.start > today or has_same_rhythm else new


def with_end_of(old: Schedule, new: Schedule) -> Schedule:
    match old, new:
        case Every(until=datetime() as until), Every():
            return replace(new, until=until)
        case Calendar(until=datetime() as until), Calendar():
            return replace(new, until=datetime.combine(until.date(), new.times[-1]))
    return new


def with_days_off_of(old: Schedule, new: Schedule) -> Schedule:
    """Keeps the days and holidays that are left out."""
    if not (isinstance(old, Calendar) and isinstance(new, Calendar)):
        return new
    holidays = new.not_on_holidays_of or old.not_on_holidays_of
    return replace(new, not_on=(*old.not_on, *new.not_on), not_on_holidays_of=holidays)


def after_completion(old: Schedule, done_at: datetime) -> Schedule | None:
    """A series that counts from completion, begun anew. None for any other, or if it would then be over."""
    if not (isinstance(old, Every | Calendar) and old.from_completion):
        return None
    with suppress(ScheduleError):
        if isinstance(old, Every):
            return replace(old, anchor=done_at, has_set_start=False)
        day = done_at.astimezone(old.zone).date()
        anew = replace(
            old,
            start=day,
            weekdays=(day.weekday(),) if old.unit == "week" else old.weekdays,
            monthdays=(day.day,) if old.monthdays else (),
            months=(day.month,) if old.unit == "year" else old.months,
        )
        following = next(anew.days_from(day + timedelta(days=1)), None)
        return replace(anew, start=following) if following else None
    return None
