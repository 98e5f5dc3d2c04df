"""Turns the slots for a day into dates."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date, time, timedelta
from itertools import islice, takewhile

from scheduler.phrases import Phrase, Weekday
from scheduler.reader.questions import (
    Unclear,
    day_choice,
)
from scheduler.reader.resolving.context import Context
from scheduler.reader.resolving.holidays import VARY_BY_COUNTRY, holiday_in
from scheduler.reader.resolving.times import ask_for_event
from scheduler.reader.slots import Holiday, Span, When, drop
from scheduler.schedules import Calendar
from scheduler.schedules.clock import LAST_YEAR, check_year

_NO_SUCH_DAY = Phrase("There is no such day. Which day do you mean?")


def moved(day: date, span: Span) -> date:
    """A month after 31 January is the last day of February."""
    year, month = divmod(day.year * 12 + day.month - 1 + span.months, 12)
    check_year(year)
    check_year(year + int(span.days / 366))
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1])) + timedelta(days=span.days)


def check_monthdays(when: When) -> None:
    longest = 30 if "lunar" in when else monthrange(2000, when.get("month") or 1)[1]
    if not all(0 < abs(day) <= longest for day in when.get("monthdays", ())):
        raise Unclear(_NO_SUCH_DAY)


def window(when: When, today: date) -> tuple[date, date] | None:
    """The first and last day of the stretch that the slots name, if they name one."""
    when = _solar(when)
    if "offset" in when:
        return _around(today + timedelta(days=when["offset"]), "day")
    if "delay" in when:
        unit = "week" if "weekdays" in when else "month" if "monthdays" in when else "day"
        return _around(moved(today, when["delay"]), unit)
    if "period" in when:
        unit, ahead = when["period"]
        step = {"month": Span(months=1), "year": Span(months=12)}.get(unit, Span(days=7))
        first, last = _around(moved(today, step.times(ahead)), unit)
        return _around(date(first.year, when["month"], 1), "month") if "month" in when else (first, last)
    if "year" in when:
        check_year(when["year"])
        return _around(date(when["year"], when.get("month", 1), 1), "month" if "month" in when else "year")
    if "month" in when and "monthdays" not in when and "nth" not in when:
        return _around(date(today.year + (when["month"] < today.month), when["month"], 1), "month")
    return None


def days(when: When, context: Context) -> Iterator[date]:
    """The days that the slots can mean, the likeliest first. A single named day may lie in the past."""
    found = _days(when, context)
    first = next(found)
    if not _agrees(first, when, context.today):
        raise Unclear(Phrase("Those are different days. Which day do you mean?"), day_choice(first))
    yield first
    yield from found


def _agrees(day: date, when: When, today: date) -> bool:
    """One slot finds the day, and each of the others must hold for it: "tomorrow in March" cannot."""
    anchors = [slot for slot in ("offset", "delay", "period", "year") if slot in when]
    for slot in anchors[1:]:
        stretch = window(drop(when, set(anchors) - {slot}), today)
        if stretch and not stretch[0] <= day <= stretch[1]:
            return False
    is_named_day = "holiday" not in when or day.weekday() in when.get("weekdays", range(7))
    return is_named_day and day.month == _solar(when).get("month", day.month)


def _days(when: When, context: Context) -> Iterator[date]:
    today, stretch = context.today, window(when, context.today)
    if "holiday" in when:
        return iter([_holiday(when["holiday"], stretch[0] if stretch else today, context)])
    if "nth" in when or "monthdays" in when:
        return _by_month(when, stretch, context)
    if "weekdays" in when:
        return _by_week(when, stretch, context)
    if not stretch:
        return (today + timedelta(days=ahead) for ahead in range(3))
    first, last = stretch
    if first == last:
        return iter([first])
    if "shift" in when:
        raise ask_for_event(when, Phrase("On which day is it?"))
    if first <= today <= last and (last - first).days > 1:
        rest = [today + timedelta(days=ahead) for ahead in range(1, 4)]
        raise Unclear(Phrase("On which day?"), *(day_choice(day) for day in rest if day <= last))
    context.assume(Phrase("No day given, so the first that fits."))
    return iter([first, last] if (last - first).days == 1 else [first])


def _solar(when: When) -> When:
    """A lunar month says nothing of the common calendar's."""
    return drop(when, {"month"}) if "lunar" in when else when


def _around(day: date, unit: str) -> tuple[date, date]:
    if unit in ("week", "weekend"):
        monday = day - timedelta(days=day.weekday())
        return monday + timedelta(days=5 if unit == "weekend" else 0), monday + timedelta(days=6)
    if unit == "month":
        return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])
    return (date(day.year, 1, 1), date(day.year, 12, 31)) if unit == "year" else (day, day)


def _holiday(holiday: Holiday, first: date, context: Context) -> date:
    if holiday.country == "US" and holiday.name in VARY_BY_COUNTRY:
        context.assume(Phrase("I took that holiday's date in the United States."))
    for year in (first.year, first.year + 1):
        if (day := holiday_in(year, holiday)) and day >= first:
            return day
    raise Unclear(Phrase("I don't know that holiday's date that year. Which day is it?"))


def _by_week(when: When, stretch: tuple[date, date] | None, context: Context) -> Iterator[date]:
    today, weekdays, which = context.today, when["weekdays"], when.get("which")
    name = Weekday(weekdays[0])
    if which == "next" and not stretch:
        stretch = _around(today + timedelta(days=7), "week")
        if weekdays[0] > today.weekday():
            context.assume(Phrase("Next {weekday} is the one in next week.", weekday=name))
    first, last = stretch or (today, today + timedelta(days=14))
    if not stretch and not which and weekdays == (today.weekday(),):
        context.assume(Phrase("Today is {weekday}, so the next one.", weekday=name))
        first += timedelta(days=1)
    fortnight = (first + timedelta(days=ahead) for ahead in range(15))
    found = [day for day in fortnight if day <= last and day.weekday() in weekdays]
    if not found:
        raise _mismatch(first, when, context)
    return iter(found)


def _by_month(when: When, stretch: tuple[date, date] | None, context: Context) -> Iterator[date]:
    monthdays, nth = when.get("monthdays", ()), when.get("nth", ())
    check_monthdays(when)
    rule = Calendar(
        (time(),),
        context.zone,
        "month",
        monthdays=monthdays,
        nth=nth,
        weekdays=when["weekdays"] if nth else (),
        months=(when["month"],) if "month" in when else (),
        lunar="lunar" in when,
    )
    first, last = stretch or (context.today, date(LAST_YEAR, 12, 31))
    within = takewhile(lambda day: day <= last, islice(rule.days_from(first), 9))
    real = (day for day in within if nth or rule.lunar or day.day in monthdays or min(monthdays) < 0)
    if not (nearest := next(real, None)):
        raise Unclear(_NO_SUCH_DAY)
    if not nth and nearest.weekday() not in when.get("weekdays", range(7)):
        raise _mismatch(nearest, when, context)
    yield nearest
    if "month" not in when or len(monthdays) > 1:  # A date that has just passed never means next year's.
        yield from real


def _mismatch(day: date, when: When, context: Context) -> Unclear:
    weekday = when["weekdays"][0]
    nearest = day + timedelta(days=(weekday - day.weekday() + 3) % 7 - 3)
    if nearest < context.today:
        nearest += timedelta(days=7)
    return Unclear(
        Phrase("{date} is not a {weekday}. Which day do you mean?", date=day, weekday=Weekday(weekday)),
        *(day_choice(each) for each in (day, nearest) if each >= context.today),
    )
