"""Turns slots into a repeating schedule."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Literal

from scheduler.reader.context import Context, Unclear, time_of
from scheduler.reader.days import NO_SUCH_DAY, days, moved, window
from scheduler.reader.holidays import holiday_in
from scheduler.reader.once import moment
from scheduler.reader.slots import DATE, TIME, Span, When, drop, has, only
from scheduler.reader.times import span_of_day, times
from scheduler.schedules import Calendar, Every, upcoming
from scheduler.wording import DAY, HOUR, MINUTE, WEEKDAY_NAMES, ordinal_words

MOST_COUNTED = 500
WAKING_HOURS = (9 * HOUR, 21 * HOUR)
_LAST_SECOND = DAY - 1
_OFTEN_CHOICES = {
    (2, "day"): "09:00 and 21:00",
    (3, "day"): "09:00, 15:00 and 21:00",
    (4, "day"): "09:00, 13:00, 17:00 and 21:00",
    (2, "week"): "Monday and Thursday",
    (3, "week"): "Monday, Wednesday and Friday",
    (2, "month"): "The 1st and 15th",
}


def repeat(when: When, context: Context) -> Calendar | Every:
    if when.get("until") == When():
        raise Unclear("Until when?", "For a week", "For a month", "No end")
    if when.get("count", 0) > MOST_COUNTED:
        raise Unclear(
            f"I can count up to {MOST_COUNTED} times. Until when?", "For a week", "For a month", "No end"
        )
    interval, unit = _pace(when)
    if unit != "second":
        return _calendar(when, interval, unit, times(when, context), context)
    if (
        "hours" in when
        or "parts" in when
        or "without" in when
        or _on_certain_days(when)
        or "repeats" in when.get("start", {})
    ):
        return _calendar(drop(when, {"shift"}), 1, "day", _stepped(when, interval, context), context)
    return _elapsed(when, interval, context)


def several(when: When, context: Context) -> Calendar:
    """ "Tomorrow at 9 and 5", "on Monday and Thursday": each once."""
    seconds = times(when, context)
    if (
        (len(when.get("weekdays", ())) < 2
        and len(when.get("monthdays", ())) < 2)
        or when.get("which") == "weekend"
    ):
        if not has(when, DATE):
            return _calendar(when | When(count=len(seconds)), 1, "day", seconds, context)
        day = moment(drop(when, {"shift"}), context).astimezone(context.zone).date()
        today = When(offset=(day - context.today).days)
        return _calendar(drop(when, DATE) | When(start=today, until=today), 1, "day", seconds, context)
    count = len(seconds) * len(set(when.get("monthdays") or when["weekdays"]))
    context.assume("Once on each of those days.")
    return _calendar(
        when | When(count=count), 1, "month" if "monthdays" in when else "week", seconds, context
    )


def _on_certain_days(when: When) -> bool:
    return (
        (has(when, DATE)
        and when.get("offset") != 0
        and "clocks" not in when
        and "delay" not in when)
        or "repeats" in when
    )


def _pace(when: When) -> tuple[int, Literal["second", "day", "week", "month", "year"]]:
    if "often" in when and "every" not in when:
        count, unit = when["often"]
        given = {
            "day": when.get("clocks") or when.get("parts"),
            "week": when.get("weekdays"),
            "month": when.get("monthdays"),
        }
        if len(given.get(unit) or ()) < 2:
            question = (
                "At what times?"
                if unit == "day"
                else "On which days?"
                if unit in given
                else "How often, exactly?"
            )
            raise Unclear(question, *filter(None, [_OFTEN_CHOICES.get((count, unit))]))
        return 1, unit
    if "every" in when:
        return when["every"]
    if "monthdays" in when or "nth" in when:
        return 1, "year" if "month" in when else "month"
    if "weekdays" in when:
        return 1, "week"
    if "parts" in when or "repeats" not in when:
        return 1, "day"
    raise Unclear("How often?", "Every day", "Every week", "Every month")


def _elapsed(when: When, seconds: int, context: Context) -> Every:
    schedule = Every(seconds, context.now, context.zone)
    start = when.get("start") or (only(when, DATE | TIME) if "clocks" in when or "delay" in when else None)
    if start:
        first = _moment_even_if_passed(start, context)
        schedule = replace(schedule, anchor=first - timedelta(seconds=seconds))
    begins = max(schedule.anchor + timedelta(seconds=seconds if start else 0), context.now)
    end = None
    if "until" in when or when.get("offset") == 0:
        end = _end(when.get("until") or When(offset=0), begins, context)
    elif when.get("lasting", Span()).roughly():
        end = moment(When(delay=Span(seconds=when["lasting"].roughly())), replace(context, now=begins))
    elif "count" in when:
        end = upcoming(schedule, context.now, when["count"])[-1]
    return replace(schedule, until=end)


def _moment_even_if_passed(point: When, context: Context) -> datetime:
    """ "Every 8 hours from 08:00 today" keeps that rhythm, though 08:00 is over."""
    if has(point, DATE) and has(point, TIME) and next(days(point, context)) == context.today:
        return context.moment(context.today, times(point, context)[0])
    return context.now if point == When(offset=0) else moment(point, context)


def _end(point: When, begins: datetime, context: Context) -> datetime:
    """The last moment that "until ..." includes."""
    later = replace(context, now=begins)
    if has(point, TIME):
        return moment(point, context if has(point, DATE) else later)
    if point.keys() <= {"month", "year"}:
        first = (window(point, later.today) or (later.today,))[0]
        context.assume("It ends as that month begins.")
        return context.moment(first, -1)
    stretch = window(point, context.today) if point.keys() == {"period"} else None
    relative = "offset" in point or "delay" in point or "period" in point
    return context.moment(
        stretch[1]
        if stretch
        else next(days(point | When(which=point.get("which", "this")), context if relative else later)),
        _LAST_SECOND,
    )


def _stepped(when: When, step: int, context: Context) -> list[int]:
    """The times of day of "every 2 hours from 9 to 5"."""
    start, until = when.get("start", When()), when.get("until", When())
    if "hours" in when:
        first, last = span_of_day(*when["hours"])
    elif "parts" in when:
        first, last = max(6, when["parts"][0].first) * HOUR, min(24, when["parts"][-1].last) * HOUR - 1
    elif "repeats" in start:
        first, last = 0, _LAST_SECOND
    elif "clocks" in start and "clocks" in until:
        first, last = span_of_day(start["clocks"][0], until["clocks"][0])
    else:
        first, last = WAKING_HOURS
        first = times(start or when, context)[0] if "clocks" in start or "clocks" in when else first
        last = times(until, context)[0] if "clocks" in until else last
        context.assume(f"From {time_of(first):%H:%M} to {time_of(last):%H:%M}.")
    if step < MINUTE or first > last:
        raise Unclear("Within set hours I can repeat at most once a minute. How often?", "Every minute")
    return list(range(first, min(last, first + _LAST_SECOND) + 1, step))


def _calendar(
    when: When,
    interval: int,
    unit: Literal["day", "week", "month", "year"],
    seconds: list[int],
    context: Context,
) -> Calendar:
    when = _with_limits_from_dates(when, unit, context)
    start = _start(when, context)
    rule = _days_rule(when, unit, start or context.today, context)
    rule = _shifted(rule, seconds, when)
    if interval > 1:  # Periods count from the first day that fits, or from today when any day would.
        named = start or has(when, DATE) or rule.unit == "day"
        first = replace(rule, start=start).next_after(context.now) if named else None
        if (
            (rule.unit == "day"
            and "clocks" not in when
            and "parts" not in when)
            or (start
            and rule.unit == "day")
        ):
            first = None
        if rule.unit == "day" and first and first.astimezone(context.zone).date() > context.today:
            first = None
        rule = replace(
            rule,
            interval=interval,
            start=first.astimezone(context.zone).date() if first else start or context.today,
        )
        first = rule.next_after(context.now)
        rule = replace(rule, start=first.astimezone(context.zone).date()) if first else rule
    elif start and start > context.today:
        rule = replace(rule, start=start)
    return replace(rule, until=_until(when, rule, context))


def _with_limits_from_dates(when: When, unit: str, context: Context) -> When:
    """In a repeat, a date that is not part of the rule says when it starts: "weekly from tomorrow"."""
    rule_slots = {"weekdays", "nth"} | ({"monthdays"} if unit in ("month", "year") else set())
    if unit == "year":
        rule_slots |= {"month", "holiday"}
    dated = drop(only(when, DATE), rule_slots | {"which"})
    if when.get("which") == "next":
        dated = When(period=("week", 1))
    if not dated:
        return when
    if "month" in dated and "monthdays" in when:
        dated["monthdays"] = when["monthdays"][:1]
    rest = drop(when, set(dated) - rule_slots)
    stretch = window(dated, context.today)
    subdaily = when.get("every", (1, ""))[1] == "second"
    if stretch and (
        (stretch[0] < stretch[1] and when.get("every", (1,))[0] == 1) or subdaily
    ):  # "every day next week"
        first, last = (When(offset=(day - context.today).days) for day in stretch)
        return When(start=first, until=last) | rest
    return When(start=dated) | rest


def _start(when: When, context: Context) -> date | None:
    point = only(when.get("start", When()), DATE)
    if not point:
        return None
    stretch = window(point, context.today) if point.keys() <= {"period", "month", "year"} else None
    return max(stretch[0], context.today) if stretch else next(days(point, context))


def _days_rule(
    when: When, unit: Literal["day", "week", "month", "year"], first: date, context: Context
) -> Calendar:
    """The days alone. What the words leave open is taken from the first day."""
    weekdays, monthdays, nth = when.get("weekdays", ()), when.get("monthdays", ()), when.get("nth", ())
    months = (when["month"],) if "month" in when else ()
    if "without" in when:
        weekdays = tuple(set(weekdays or range(7)) - set(when["without"]))
        if not weekdays:
            raise Unclear("That leaves no days. On which days?")
    if "holiday" in when:
        return _holiday_rule(when["holiday"], context)
    if any(not 0 < abs(day) <= 31 for day in monthdays):
        raise Unclear(NO_SUCH_DAY)
    if unit == "week" and not weekdays:
        weekdays = (first.weekday(),)
        context.assume(f"No day given, so {WEEKDAY_NAMES[first.weekday()]}s.")
    if unit in ("month", "year") and not monthdays and not nth:
        if weekdays:
            name = WEEKDAY_NAMES[weekdays[0]]
            raise Unclear(
                f"Which {name} of the month?", *(f"The {n} {name} of the month" for n in ("first", "last"))
            )
        monthdays = (1 if months else first.day,)
        context.assume(f"No day given, so the {ordinal_words(monthdays[0])}.")
    if unit == "year" and not months:
        months = (first.month,)
    return Calendar(
        (time_of(0),), context.zone, unit, weekdays=weekdays, monthdays=monthdays, nth=nth, months=months
    )


def _holiday_rule(name: str, context: Context) -> Calendar:
    """The yearly rule that gives the holiday's dates, if there is one."""
    dates = [day for ahead in range(7) if (day := holiday_in(context.today.year + ahead, name))]
    day = next(days(When(holiday=name), context))
    fixed = Calendar((time_of(0),), context.zone, "year", monthdays=(day.day,), months=(day.month,))
    floating = [
        replace(fixed, monthdays=(), weekdays=(day.weekday(),), nth=(n,)) for n in ((day.day + 6) // 7, -1)
    ]
    for rule in (fixed, *floating):
        if all(next(rule.days_from(date(known.year, 1, 1))) == known for known in dates):
            return rule
    raise Unclear(f"{name} moves from year to year, so I can't repeat on it. Which day shall I use?")


def _shifted(rule: Calendar, seconds: list[int], when: When) -> Calendar:
    """Sets the times. A lead time, or a time past midnight, may move the days too."""
    shift = when.get("shift", Span())
    totals = [second + shift.days * DAY + shift.seconds for second in seconds]
    rule = replace(rule, times=tuple(time_of(total % DAY) for total in totals))
    moves = {total // DAY for total in totals}
    if (moves == {0} or (rule.unit == "day" and not rule.weekdays)) and not shift.months:
        return rule
    move = min(moves)
    if len(moves) == 1 and not shift.months and not rule.nth:
        if not rule.monthdays:
            return replace(rule, weekdays=tuple((day + move) % 7 for day in rule.weekdays))
        if rule.unit == "year" and rule.monthdays[0] > 0:
            day = moved(date(2001, rule.months[0], 1), Span(days=rule.monthdays[0] - 1 + move))
            return replace(rule, months=(day.month,), monthdays=(day.day,))
        # Days before the 1st count back from the end of the month before, and there is no day 0.
        monthdays = [day + move - (day > 0 >= day + move) + (day < 0 <= day + move) for day in rule.monthdays]
        if abs(move) < 28 and max(monthdays) <= 31 and (rule.unit == "month" and not rule.months):
            return replace(rule, monthdays=tuple(monthdays))
    raise Unclear("I can't work out that repeat. On which days and at what time shall I remind you?")


def _until(when: When, rule: Calendar, context: Context) -> datetime | None:
    first = rule.next_after(context.now)
    if not first:
        return None
    if "count" in when:
        end = upcoming(rule, context.now, when["count"])[-1]
    elif has(when.get("until", When()), DATE):
        end = _end(when["until"], first, context)
    elif when.get("lasting", Span()).roughly():
        span, local = when["lasting"], first.astimezone(context.zone).replace(tzinfo=None)
        end = datetime.combine(moved(local.date(), span), local.time())
        return end + timedelta(seconds=min(span.seconds, 10**10) - 1)
    else:
        return None
    return end.astimezone(context.zone).replace(tzinfo=None)
