"""Reading a text that should be just a day, some days, a clock time, a duration or a place.

Each gives None unless all of the words are that one thing, with one meaning.
"""

from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from scheduler.places.zones import Place, find_places
from scheduler.reader.detecting import parse, whole
from scheduler.reader.parsing.attribution import choose
from scheduler.reader.questions import Unclear
from scheduler.reader.resolving.context import Context, time_of
from scheduler.reader.resolving.days import days as days_meant
from scheduler.reader.resolving.days import moved, window
from scheduler.reader.resolving.times import times
from scheduler.reader.slots import DATE, STRETCHES, Span, When, drop, has, only
from scheduler.schedules import ScheduleError
from scheduler.schedules.units import HOUR

LONGEST_PART = 500
MOST_DAYS = 366


def day(text: str, now: datetime, zone: ZoneInfo) -> date | None:
    """Today or later: "Monday", "26 March", "until Friday", "for two weeks"."""
    when = _whole(text, "return_day")
    found = _stretch(when, Context(now, zone)) if when else None
    return found[0] if found else None


def days(text: str, now: datetime, zone: ZoneInfo) -> list[date] | None:
    """In order, up to `MOST_DAYS`: "26 March and 2 April", "from 24 Dec to 2 Jan", "next week"."""
    context, found = Context(now, zone), set[date]()
    for first_named, last_named in _whole(text, "day_ranges") or ():
        if first_named is last_named and (several := _each_named(first_named)):
            ranges = [_stretch(one, context) for one in several]
        else:
            ranges = [_from_to(first_named, last_named, context)]
        for ends in ranges:
            if not ends or not 0 <= (ends[1] - ends[0]).days < MOST_DAYS:
                return None
            found |= {ends[0] + timedelta(days=later) for later in range((ends[1] - ends[0]).days + 1)}
    return sorted(found) if 0 < len(found) <= MOST_DAYS else None


def clock(text: str) -> time | None:
    """As in "18:00", "at 6pm" or "noon". A bare hour is read as it is in a daily repeat."""
    sentence = parse(text[:LONGEST_PART])
    when = drop(choose(sentence)[0], {"lean", "note"})
    if not when or drop(when, {"clocks", "parts"}) or sentence.other_words():
        return None
    anywhere = Context(datetime.fromtimestamp(0, ZoneInfo("UTC")), ZoneInfo("UTC"))
    first, *others = times(when | When(repeats=True), anywhere)
    return None if others else time_of(first)


def hours(text: str) -> tuple[time, time] | None:
    """As in "22:00-07:00" or "10pm to 7". Where am or pm is left open, they are a night's."""
    sentence = parse(text[:LONGEST_PART])
    when = choose(sentence)[0]
    if when.keys() != {"hours"} or sentence.other_words():
        return None
    start, end = when["hours"]
    is_evening = not start.exact and start.seconds > end.seconds
    ends_by_day = start.exact and not end.exact and 0 <= start.seconds - 12 * HOUR < end.seconds <= 6 * HOUR
    return time_of(start.seconds + 12 * HOUR * is_evening), time_of(end.seconds + 12 * HOUR * ends_by_day)


def duration(text: str) -> timedelta | None:
    """As in "90 min" or "an hour and a half". Months have no one length."""
    span: Span | None = _whole(text, "duration")
    return timedelta(days=span.days, seconds=span.seconds) if span and not span.months else None


def places(text: str) -> list[Place]:
    """What an answer about where someone is may mean, whatever its case and lead-in: "я в Казани"."""
    names = (text, *(_whole(text, "place") or ()))
    return next(filter(None, map(find_places, names)), [])


def _whole(text: str, kind: str) -> Any:
    return whole(text.strip().rstrip(".!。！"), kind) if len(text) <= LONGEST_PART else None


def _each_named(when: When) -> list[When]:
    """The days of "Monday and Wednesday", one by one."""
    if "nth" in when:
        return []
    if monthdays := when.get("monthdays"):
        return [when | When(monthdays=(each,)) for each in monthdays]
    return [when | When(weekdays=(each,)) for each in when.get("weekdays", ())]


def _from_to(first: When, last: When, context: Context) -> tuple[date, date] | None:
    if not (begins := _stretch(first, context)):
        return None
    if not has(last, {"offset", "delay", "period"}):  # "Thursday to Monday" ends after it has begun
        context, last = Context(context.moment(begins[0], 0), context.zone), When(which="this") | last
    ends = _stretch(last, context)
    return (begins[0], ends[1]) if ends else None


def _stretch(when: When, context: Context) -> tuple[date, date] | None:
    """The first and last day that the slots name, from today on."""
    if drop(when, DATE | {"shift", "note"}) or not has(when, DATE) or when.get("delay", Span()).seconds:
        return None
    try:
        if only(when, DATE).keys() <= STRETCHES and (whole := window(when, context.today)):
            first, last = whole
        else:
            first = last = moved(next(days_meant(drop(when, {"shift"}), context)), when.get("shift", Span()))
    except (Unclear, ScheduleError):
        return None
    return (max(first, context.today), last) if last >= context.today else None
