"""Turns slots into a change of a schedule, which keeps whatever they leave unsaid: "10am" keeps its days."""

from dataclasses import replace
from datetime import datetime, time

from scheduler.phrases import Phrase
from scheduler.reader.questions import Unclear
from scheduler.reader.resolving.context import Context
from scheduler.reader.resolving.schedule import resolve, whole_periods
from scheduler.reader.slots import (
    DATE,
    ENDS,
    LIMITS,
    REPEAT,
    TIME,
    Clock,
    Span,
    When,
    drop,
    has,
    is_elapsed,
    only,
)
from scheduler.schedules import At, Calendar, Cron, Every, Schedule, Several, amend, together
from scheduler.schedules.units import seconds_into_day

_OWN_TIME = TIME | {"step", "vague"}
_EVERY_DAY = When(every=(1, "day"))


def amended(old: Schedule, move: Span | None, when: When, context: Context) -> Schedule:
    """A series that is given one date, or a move, comes out as a one-shot, for the caller to refuse."""
    if isinstance(old, At):
        return _one_shot(old.moment.astimezone(context.zone), move, when, context)
    if move:
        return _one_shot(
            (old.next_after(context.now) or context.now).astimezone(context.zone), move, when, context
        )
    if isinstance(old, Several):
        return _each_part(old, when, context)
    new = _interval(old, when, context) if isinstance(old, Every) else _on_the_clock(old, when, context)
    new = amend.with_days_off_of(old, new)
    if "start" not in when:
        new = amend.with_start_of(old, new, context.today)
    return new if has(when, ENDS) else amend.with_end_of(old, new)


def _each_part(old: Several, when: When, context: Context) -> Schedule:
    """New days replace all of its parts. A time of day alone suits them only if they share one."""
    coming = [part for part in old.parts if part.next_after(context.now)]
    if has(when, DATE | REPEAT) or not coming:
        return resolve(when, context)
    clocks = {at.astimezone(old.zone).time() for part in coming if (at := part.next_after(context.now))}
    if len(clocks) > 1 and has(when, TIME):
        raise Unclear(Phrase("That has several alerts. Send all of them as they should be."))
    return together(*(amended(part, None, when, context) for part in coming))


def _one_shot(old: datetime, move: Span | None, when: When, context: Context) -> Schedule:
    if "this_time" in when and (periods := whole_periods(when)):
        move, when = periods, drop(when, {"period"})
    day = When(year=old.year, month=old.month, monthdays=(old.day,))
    if move:
        return resolve(day | _with_times(when, old.time()) | When(shift=move), context)
    if old <= context.now or is_elapsed(when):  # it was paused, and its day is no guide
        return resolve(when, context)
    if only(when, DATE).keys() == {"monthdays"} and not has(when, REPEAT):  # "the 21st" of its own month
        context.now = max(context.now, context.moment(old.date().replace(day=1), 0))
    names_days = has(when, DATE | REPEAT | LIMITS | {"either"})
    return resolve(_with_times(when if names_days else day | when, old.time()), context)


def _interval(old: Every, when: When, context: Context) -> Schedule:
    return resolve(when if has(when, REPEAT) else When(step=old.seconds) | when, context)


def _on_the_clock(old: Calendar | Cron, when: When, context: Context) -> Schedule:
    if is_elapsed(when) and not has(when, REPEAT):
        return resolve(when, context)
    if "step" in when and len(old.times) > 2 and not has(when, TIME):  # "every 3 hours" is not all night
        first, *_, last = map(Clock, map(seconds_into_day, old.times))
        when = When(hours=(first, last)) | when
    names_several = max(len(when.get("weekdays", ())), len(when.get("monthdays", ()))) > 1
    if names_several or "nth" in when:  # said of a series, "Monday and Friday" is every week
        when = When(repeats=True) | when
    if has(when, DATE | {"every", "often", "either", "also"}) or ("step" in when and not has(when, TIME)):
        return resolve(_with_times(when, *old.times), context)
    if has(when, LIMITS | {"not_on", "from_completion"}):
        return _within_new_limits(old, when, context)
    daily = resolve(_EVERY_DAY | _with_times(when, *old.times), context)
    if not (isinstance(daily, Calendar) and (retimed := amend.at_times(old, daily.times))):
        raise _needs_whole_schedule()
    return retimed.in_zone(daily.zone)


def _within_new_limits(old: Calendar | Cron, when: When, context: Context) -> Schedule:
    if isinstance(old, Calendar):
        rule = When(every=(old.interval, old.unit)) | (When(lunar=True) if old.lunar else When())
        rule |= When(working_days=old.working_days_of) if old.working_days_of else When()
        weekdays, monthdays, nth, months = old.weekdays, old.monthdays, old.nth, old.months
    elif (days := old.days) and not (days.weekdays and days.monthdays):
        weekdays, monthdays, months, nth = *days[:3], (days.nth,) if days.nth else ()
        rule = When(every=(1, "month" if monthdays or nth else "day"))
    else:
        raise _needs_whole_schedule()
    named = When(weekdays=weekdays, monthdays=monthdays, nth=nth)
    rule |= only(named, {slot for slot, values in named.items() if values})
    if rule["every"][1] == "year":
        rule["month"] = months[0]
    new = resolve(rule | _with_times(when, *old.times), context)
    return (
        replace(new, months=months) if months and "months" not in when and isinstance(new, Calendar) else new
    )


def _with_times(when: When, *old: time) -> When:
    """The old times, unless others are named. A bare hour is then taken to be near them."""
    if "this_time" in when:  # "The same time" is the job's.
        when = drop(when, {"vague"})
    if not any(has(alert, _OWN_TIME) for alert in (when, *when.get("also", ()))):
        return when | When(clocks=tuple(Clock(seconds_into_day(clock)) for clock in old))
    return when | When(lean=max(4, min(12, old[0].hour - 8))) if len(old) == 1 else when


def _needs_whole_schedule() -> Unclear:
    return Unclear(Phrase("I can't make one repeat of that. On which days and at what times?"))
