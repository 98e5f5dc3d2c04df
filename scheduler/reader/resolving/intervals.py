"""Turns slots into a repeat that is shorter than a day: in elapsed time, or within set hours and days."""

from dataclasses import replace
from datetime import datetime, timedelta

from scheduler.phrases import Phrase
from scheduler.reader.questions import (
    Unclear,
    choice,
)
from scheduler.reader.resolving import limits
from scheduler.reader.resolving.context import Context, time_of
from scheduler.reader.resolving.days import days, window
from scheduler.reader.resolving.one_shots import after, moment
from scheduler.reader.resolving.repeats import calendar
from scheduler.reader.resolving.times import span_of_day, times
from scheduler.reader.slots import DATE, TIME, Span, When, drop, has, only
from scheduler.schedules import Calendar, Every
from scheduler.schedules.units import DAY, HOUR, MINUTE

WAKING_HOURS = (9 * HOUR, 21 * HOUR)
_DEAD_OF_NIGHT = 3 * HOUR
_NEED_A_CALENDAR = frozenset(
    {"hours", "parts", "without", "no_holidays", "working_days", "months", "quiet", "every"}
)


def interval(when: When, context: Context) -> Calendar | Every:
    limits.check_end(when)
    has_start, days_repeat = has(when, {"clocks", "delay"}), has(when, {"repeats", "every"})
    on_set_days = has(when, DATE) and (days_repeat or (when.get("offset") != 0 and not has_start))
    if has(when, _NEED_A_CALENDAR) or on_set_days:
        if has(when, DATE) and not days_repeat:
            when = _those_days_only(when, context)
        return calendar(drop(when, {"shift"}), _times_of_day(when, context), context)
    schedule, begins = Every(when["step"], context.now, context.zone), context.now
    if start := when.get("start", When()) | (only(when, DATE | TIME) if has_start else When()):
        begins = _first_beat(start, context)
        schedule = replace(schedule, anchor=begins - timedelta(seconds=when["step"]), has_set_start=True)
    return replace(schedule, until=_end(when, schedule, begins, context))


def _those_days_only(when: When, context: Context) -> When:
    """Every hour "on Friday" means one Friday."""
    stretch = window(when, context.today)
    is_one_day = has(when, {"monthdays", "nth", "holiday"}) or not stretch or stretch[0] == stretch[1]
    if "period" in when or not is_one_day or len(when.get("weekdays", ())) > 1:
        return when
    day = When(offset=(next(days(when, context)) - context.today).days)
    start, until = when.get("start", When()), when.get("until", When())
    return drop(when, DATE) | When(start=start | day, until=until | day)


def _first_beat(start: When, context: Context) -> datetime:
    """A start that is already over still sets the rhythm."""
    if start == When(offset=0):
        return context.now
    if has(start, DATE) and has(start, TIME) and (day := next(days(start, context))) <= context.today:
        return context.moment(day, times(start, context)[0])
    return moment(start, context)


def _end(when: When, schedule: Every, begins: datetime, context: Context) -> datetime | None:
    if "count" in when:
        return limits.last_counted(schedule, when["count"], context)
    if when.get("lasting", Span()).roughly():
        return after(begins, when["lasting"], context)
    until = when.get("until") or (When(offset=0) if when.get("offset") == 0 else None)
    return limits.last_moment(until, begins, context) if until else None


def _times_of_day(when: When, context: Context) -> list[int]:
    start = when.get("start", When()).get("clocks") or when.get("clocks")
    until = when.get("until", When()).get("clocks")
    quiet = span_of_day(*when["quiet"]) if "quiet" in when else (0, 0)
    if "hours" in when:
        first, last = span_of_day(*when["hours"])
    elif start and until:
        first, last = span_of_day(start[0], until[0])
    elif "parts" in when:
        first, last = max(6, when["parts"][0].first) * HOUR, min(24, when["parts"][-1].last) * HOUR - 1
    elif not (start or until) and _is_within(_DEAD_OF_NIGHT, *quiet):
        first, last = quiet[1] % DAY, quiet[0] or WAKING_HOURS[1]
        last += DAY * (last < first)
    else:
        first = times(When(clocks=start, repeats=True), context)[0] if start else WAKING_HOURS[0]
        last = times(When(clocks=until, repeats=True), context)[0] if until else WAKING_HOURS[1]
        last = quiet[0] if quiet[1] == DAY and not until else last  # "not after 11pm"
        last = last if last > first else DAY - 1
        context.assume(
            Phrase("From {first} to {last}.", first=time_of(first), last=time_of(last - last % MINUTE))
        )
    if when["step"] < MINUTE:
        raise Unclear(
            Phrase("Within set hours or days I can repeat once a minute at most. How often?"),
            choice(Phrase("Every minute"), When(step=MINUTE)),
        )
    beats = range(first, min(max(first, last), first + DAY - 1) + 1, when["step"])
    if not (kept := [beat for beat in beats if not _is_within(beat, *quiet)]):
        raise Unclear(Phrase("That leaves no times. At what times?"))
    return kept


def _is_within(seconds: int, first: int, last: int) -> bool:
    return (seconds - first) % DAY < last - first
