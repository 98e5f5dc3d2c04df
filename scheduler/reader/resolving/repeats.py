"""Turns slots into a repeat by the calendar."""

from dataclasses import replace
from datetime import date, time, timedelta

from scheduler.phrases import Phrase, Weekday, plural
from scheduler.reader.questions import (
    EVERY_DAY,
    Unclear,
    choice,
    shown,
    time_choice,
)
from scheduler.reader.resolving import limits
from scheduler.reader.resolving.context import Context, time_of
from scheduler.reader.resolving.days import check_monthdays, days, moved, window
from scheduler.reader.resolving.holidays import holiday_in
from scheduler.reader.resolving.one_shots import moment
from scheduler.reader.resolving.times import times
from scheduler.reader.slots import DATE, DAYS_IN, SLOTS_OF_A_RULE, Holiday, Span, When, drop, has, only
from scheduler.schedules import Calendar
from scheduler.schedules.calendars import Unit
from scheduler.schedules.public_holidays import country_of
from scheduler.schedules.units import DAY, HOUR

_ON_WHICH_DAYS = Phrase("On which days?")
_DAYS_OF_A_WEEK = {2: (0, 3), 3: (0, 2, 4)}
_HOURS_OF_A_DAY = {2: (9, 21), 3: (9, 15, 21)}


def repeat(when: When, context: Context) -> Calendar:
    limits.check_end(when := _with_days_of_each_month(when))
    if "often" in when:
        _check_often(when, *when["often"])
        when = When(every=(1, when["often"][1])) | when
    if not has(when, DATE | {"every", "parts"}) and "repeats" in when:
        raise Unclear(
            Phrase("How often?"),
            EVERY_DAY,
            choice(Phrase("Every week"), When(every=(1, "week"))),
            choice(Phrase("Every month"), When(every=(1, "month"))),
        )
    return calendar(when, times(drop(when, {"offset"}) | When(repeats=True), context), context)


def _with_days_of_each_month(when: When) -> When:
    """In "monthly from the 20th to the 25th", those are its days and not its limits."""
    start, until = when.get("start", When()), when.get("until", When())
    is_range = start.keys() == until.keys() == {"monthdays"} and start["monthdays"] < until["monthdays"]
    if not is_range or when.get("every", (1, "day"))[1] != "month" or has(when, DATE):
        return when
    monthdays = tuple(range(start["monthdays"][0], until["monthdays"][0] + 1))
    return drop(when, {"start", "until"}) | When(monthdays=monthdays)


def _check_often(when: When, count: int, unit: Unit) -> None:
    """Twice a week needs its two days."""
    if unit == "day" and not has(when, {"clocks", "parts"}):
        hours = _HOURS_OF_A_DAY.get(count)
        raise Unclear(Phrase("At what times?"), *([time_choice(*(h * HOUR for h in hours))] if hours else []))
    if unit == "week" and "weekdays" not in when:
        week = _DAYS_OF_A_WEEK.get(count)
        raise Unclear(
            _ON_WHICH_DAYS, *([choice(shown([*map(Weekday, week)]), When(weekdays=week))] if week else [])
        )
    if unit == "month" and not has(when, {"monthdays", "nth"}):
        twice = choice(Phrase("The 1st and 15th"), When(monthdays=(1, 15)))
        raise Unclear(_ON_WHICH_DAYS, *([twice] if count == 2 else []))
    if unit == "year":
        months = 12 // max(count, 1)
        evenly = choice(
            plural("Every {count} month", "Every {count} months", months), When(every=(months, "month"))
        )
        raise Unclear(Phrase("How often, exactly?"), *([evenly] if count in (2, 3, 4) else []))


def several(when: When, context: Context) -> Calendar:
    """Each of a few named times once: "tomorrow at 9 and 5", "on Monday and Thursday"."""
    seconds = times(when, context)
    named_days = len(set(when.get("monthdays") or when.get("nth") or when.get("weekdays", ())))
    if named_days > 1 or not has(when, DATE):
        context.assume(Phrase("Once at each of those times."))
        rule = calendar(when | When(count=len(seconds) * max(named_days, 1)), seconds, context)
    else:
        day = When(offset=(context.day_of(moment(when, context)) - context.today).days)
        rule = calendar(drop(when, DATE) | When(start=day, until=day), seconds, context)
    ends_today = rule.until and rule.until.date() == context.today
    return replace(rule, start=context.today) if ends_today else rule  # So that it is described as one day.


def calendar(when: When, seconds: list[int], context: Context) -> Calendar:
    interval, unit = when.get("every", (1, _unit_implied(when)))
    when = _dates_as_limits(when, unit, context)
    start = limits.first_day(when, context)
    rule = _timed(_days_rule(when, unit, start or context.today, context), seconds, when.get("shift", Span()))
    if start and start > context.today:
        rule = replace(rule, start=start)
    if interval > 1:
        rule = _spaced(rule, interval, start, context, names_days=has(when, DATE))
    rule = _with_days_off(rule, when, context)
    return replace(rule, until=limits.calendar_end(when, rule, context))


def _with_days_off(rule: Calendar, when: When, context: Context) -> Calendar:
    if "no_holidays" in when:
        if not (country := when["no_holidays"] or context.country or country_of(context.zone)):
            raise Unclear(Phrase("Whose public holidays? Choose a country in /settings, then ask me again."))
        rule = replace(rule, not_on_holidays_of=country)
    if point := when.get("not_on"):
        # "Except the 15th" or "except Christmas" may mean every time that it comes round.
        if not has(point, {"offset", "period", "month", "which"}) or len(point.get("monthdays", ())) > 1:
            raise Unclear(Phrase("I can't make one repeat of that. On which days and at what times?"))
        is_stretch = point.keys() <= {"period", "month", "year"} and (stretch := window(point, context.today))
        first, last = stretch if is_stretch and stretch else [next(days(point, context))] * 2
        rule = replace(rule, not_on=tuple(first + timedelta(days=n) for n in range((last - first).days + 1)))
    return rule


def _spaced(
    rule: Calendar, interval: int, start: date | None, context: Context, *, names_days: bool
) -> Calendar:
    """Periods count from the first of the named days, or else from the start or today."""
    origin = start or context.today
    if origin < context.today:
        origin = next(rule.days_from(origin), origin)
    elif names_days and (first := rule.next_after(context.now)):
        origin = context.day_of(first)
    if (rule.months, rule.monthdays, interval % 4) == ((2,), (29,), 0):  # Every leap day.
        origin = next(day for day in rule.days_from(origin) if day.day == 29)
    rule = replace(rule, interval=interval, start=origin)
    first = rule.next_after(context.now)
    return replace(rule, start=context.day_of(first)) if first else rule


def _unit_implied(when: When) -> Unit:
    if has(when, {"monthdays", "nth"}):
        return "year" if "month" in when else "month"
    return "week" if "weekdays" in when else "day"


def _dates_as_limits(when: When, unit: Unit, context: Context) -> When:
    """A date that is no part of the rule says when the rule holds: "weekly, tomorrow", "daily in May"."""
    dated = drop(only(when, DATE), SLOTS_OF_A_RULE[unit] | {"which"})
    if when.get("which") == "next":
        dated = When(period=("week", 1)) | dated
    if not dated:
        return when
    rest = drop(when, dated.keys())
    if "nth" in dated:
        dated["weekdays"] = when["weekdays"]
    if "month" in dated and "monthdays" in when:
        dated["monthdays"] = when["monthdays"][:1]
    stretch = window(dated, context.today)
    period = when["every"][0] * DAYS_IN[unit] if "every" in when else 1
    if (
        stretch and (stretch[1] - stretch[0]).days >= period and stretch[1] >= context.today
    ):  # It has room to repeat within them.
        first, last = (When(offset=max(0, (day - context.today).days)) for day in stretch)
        return When(start=first, until=last) | rest
    return When(start=dated) | rest


def _days_rule(when: When, unit: Unit, first: date, context: Context) -> Calendar:
    """The days alone. What the words leave open is taken from the first day."""
    if "holiday" in when:
        return _holiday_rule(when["holiday"], context)
    weekdays, monthdays, nth = when.get("weekdays", ()), when.get("monthdays", ()), when.get("nth", ())
    check_monthdays(when)
    if "without" in when and not (weekdays := tuple(set(weekdays or range(7)) - set(when["without"]))):
        raise Unclear(Phrase("That leaves no days. On which days?"))
    if unit == "week" and not weekdays:
        weekdays = (first.weekday(),)
        context.assume(Phrase("No day given, so {weekday}.", weekday=Weekday(first.weekday())))
    if unit in ("month", "year") and not monthdays and not nth:
        if weekdays:
            name, day = Weekday(weekdays[0]), When(weekdays=weekdays[:1])
            raise Unclear(
                Phrase("Which {weekday} of the month?", weekday=name),
                choice(Phrase("The first"), day | When(nth=(1,))),
                choice(Phrase("The last"), day | When(nth=(-1,))),
            )
        monthdays = (1 if "month" in when else first.day,)
        context.assume(Phrase("No day given, so day {day} of the month.", day=monthdays[0]))
    months = (when.get("month", first.month),) if unit == "year" else when.get("months", ())
    rule = Calendar((time(),), context.zone, unit, 1, weekdays, monthdays, nth, months, lunar="lunar" in when)
    return replace(rule, working_days_of=when.get("working_days", ""))


def _holiday_rule(holiday: Holiday, context: Context) -> Calendar:
    """The yearly rule that gives the holiday's dates, if there is one."""
    dates = [day for ahead in range(7) if (day := holiday_in(context.today.year + ahead, holiday))]
    day = next(days(When(holiday=holiday), context))
    fixed = Calendar((time(),), context.zone, "year", monthdays=(day.day,), months=(day.month,))
    floating = [
        replace(fixed, monthdays=(), weekdays=(day.weekday(),), nth=(n,)) for n in ((day.day + 6) // 7, -1)
    ]
    for rule in (fixed, *floating):
        if all(next(rule.days_from(date(known.year, 1, 1))) == known for known in dates):
            return rule
    raise Unclear(
        Phrase("That holiday moves from year to year, so I can't repeat on it. Which day shall I use?")
    )


def _timed(rule: Calendar, seconds: list[int], shift: Span) -> Calendar:
    """Sets the times. A lead time, or a time past midnight, may move the days too."""
    totals = [second + shift.days * DAY + shift.seconds for second in seconds]
    rule = replace(rule, times=tuple(map(time_of, totals)))
    move, *other_moves = {total // DAY for total in totals}
    if not shift.months:
        is_daily = rule.unit == "day" and not rule.weekdays and not rule.working_days_of
        if is_daily or (move == 0 and not other_moves):
            return rule
        if not other_moves and (moved_rule := _days_moved(rule, move)):
            return moved_rule
    raise Unclear(Phrase("I can't make one repeat of that. On which days and at what times?"))


def _days_moved(rule: Calendar, move: int) -> Calendar | None:
    if rule.nth or rule.working_days_of:
        return None
    if rule.lunar:  # Its months vary in length, so a day can only move within one.
        is_within = all(day > 0 and 0 < day + move < 30 for day in rule.monthdays)
        return replace(rule, monthdays=tuple(day + move for day in rule.monthdays)) if is_within else None
    if rule.weekdays:
        return replace(rule, weekdays=tuple((day + move) % 7 for day in rule.weekdays))
    if rule.unit == "year":
        if len(rule.monthdays) > 1 or rule.monthdays[0] < 0:
            return None
        day = moved(date(2001, rule.months[0], 1), Span(days=rule.monthdays[0] - 1 + move))
        return replace(rule, months=(day.month,), monthdays=(day.day,))
    # There is no day 0: the day before the 1st is -1, the last of the month before.
    monthdays = tuple(
        day + move - (day > 0 >= day + move) + (day < 0 <= day + move) for day in rule.monthdays
    )
    return replace(rule, monthdays=monthdays) if min(monthdays) >= -28 and max(monthdays) <= 31 else None
