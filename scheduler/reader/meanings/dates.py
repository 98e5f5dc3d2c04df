"""Days."""

import re
from zoneinfo import ZoneInfo

from scheduler.phrases import Phrase
from scheduler.reader.meanings.clocks import at, face, written
from scheduler.reader.slots import NIGHT, UNCLEAR, Clock, Part, Span, When
from scheduler.schedules import ScheduleError, parse_moment
from scheduler.schedules.units import seconds_into_day

THIS_WEEKEND = When(period=("weekend", 0))
END_OF_WEEK = When(weekdays=(4,), note=Phrase("The week ends on Friday."))


def dated(day: int | None, month: int, year: int | None = None) -> When:
    when = When(month=month)
    if day is not None:
        when["monthdays"] = (day,)
    if year is not None:
        when["year"] = year + 2000 if year < 100 else year
    return when


def full_year(digits: str) -> int | None:
    return int(digits) if re.fullmatch(r"(19|20)\d\d", digits) else None


def short_year(digits: str) -> int | None:
    """Reads the 28 of "3 March 28", where a smaller number may be an hour."""
    return 2000 + int(digits) if len(digits) == 2 and int(digits) > 24 else full_year(digits)


def night_before(day: When) -> When:
    """Reads "in der Nacht auf Samstag"."""
    return day | When(shift=Span(days=-1), parts=(NIGHT,))


def numeric(digits: str, *, day_first: bool = False) -> When | None:
    """Reads 2027-03-05, 23/7 or 7/23/27, and leaves 3/4 open unless the day comes first."""
    first, second, *rest = map(int, re.split("[-/.]", digits))
    if first > 1000 and rest:
        return dated(rest[0], second, first)
    orders = [
        (day, month) for day, month in dict.fromkeys([(second, first), (first, second)]) if 1 <= month <= 12
    ]
    dates = [dated(day, month, *rest) for day, month in orders if 1 <= day <= 31]
    if len(dates) < 2 or day_first:
        return dates[-1] if dates else None
    return When(either=tuple(dates))


def weekdays_through(first: int, last: int) -> tuple[int, ...]:
    return tuple((first + step) % 7 for step in range((last - first) % 7 + 1))


def months_through(first: int, last: int) -> tuple[int, ...]:
    return tuple((first - 1 + step) % 12 + 1 for step in range((last - first) % 12 + 1))


def timestamp(text: str) -> When:
    try:
        moment = parse_moment(text, ZoneInfo("UTC"))
    except ScheduleError:
        return UNCLEAR
    clock = Clock(seconds_into_day(moment.time()))
    return dated(moment.day, moment.month, moment.year) | When(clocks=(clock,), zones=(ZoneInfo("UTC"),))


def with_part(day: When, part: Part | None) -> When:
    return day | When(parts=(part,)) if part else day


def weeks_on(span: Span, day: When) -> When | None:
    return day | When(shift=span) if span.days and span.days % 7 == 0 else None


def day_range(first: When, last: When | None = None) -> tuple[When, When]:
    return first, last or first


def range_in_month(first: int, last: When) -> tuple[When, When] | None:
    """Reads "15-19 March"."""
    return (last | When(monthdays=(first,)), last) if "monthdays" in last else None


def dotted(digits: str) -> When | None:
    """Reads 15.03 or 15.03.27. Whoever writes a date with dots puts the day first, if it can be."""
    day, month, *year = digits.split(".")
    if year:
        return numeric(digits, day_first=True) if len(year[0]) in (2, 4) or len(day) == 4 else None
    return (
        dated(int(day), int(month))
        if 1 <= int(day) <= 31 and 1 <= int(month) <= 12 and len(month) < 3
        else None
    )


def surely_dotted(digits: str) -> When | None:
    """Among a task's words, 15.03 is a date, but 3.11 may be a version and 12.10 a price."""
    return dotted(digits) if re.fullmatch(r"\d\d?\.0\d|\d\d\.1[12]|.*\..*\..*", digits) else None


def dotted_or_clock(digits: str) -> When | None:
    """10.11 is either. The rest of the sentence may settle which."""
    day, clock = dotted(digits), face(digits)
    if day and clock:
        return When(either=(day, When(clocks=(clock,))))
    return When(clocks=(clock,)) if clock else day if len(digits) > 3 else None


def day_or_written(digits: str) -> When | None:
    """As `dotted_or_clock`, where dates are usually written so: nobody sets a reminder for 15.02 o'clock."""
    day, clock = dotted(digits), written(digits)
    if day and clock and digits.endswith(("0", "5")):
        return When(either=(day, at(clock)))
    return day if day and len(digits) > 3 else clock and at(clock)


def last_of(point: When) -> When:
    """The end of a range includes all of the month or year that it names."""
    if point.keys() == {"year"}:
        return point | When(month=12, monthdays=(31,))
    is_whole_month = "month" in point and point.keys() <= {"month", "year"}
    return (
        point | When(monthdays=(-1,)) if is_whole_month or point.get("period", ("",))[0] == "month" else point
    )


def nth_from_now(count: int, weekdays: tuple[int, ...]) -> When | None:
    """Reads "3 Fridays from now"."""
    return When(weekdays=weekdays, shift=Span(days=7 * (count - 1))) if len(weekdays) == 1 and count else None


def days_of_month(first: int, last: int, month: When) -> When | None:
    """Reads "5 to 9 May" as the limits of a repeat. Without one, it is the first day."""
    return (
        When(start=month | When(monthdays=(first,)), until=month | When(monthdays=(last,)))
        if first < last <= 31
        else None
    )
