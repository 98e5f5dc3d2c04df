"""Repeats, their limits, and nudges."""

from scheduler.phrases import Phrase
from scheduler.reader.meanings.dates import last_of
from scheduler.reader.slots import DATE, NIGHT, REPEAT, TIME, Clock, Part, Span, When, drop, has, only
from scheduler.schedules.units import DAY, HOUR, MINUTE

DAILY, WEEKLY = When(every=(1, "day")), When(every=(1, "week"))
MONTHLY, YEARLY = When(every=(1, "month")), When(every=(1, "year"))


def every(span: Span) -> When:
    if span.seconds or not span.roughly():
        return When(step=span.roughly())
    if span.days:
        days = span.roughly() // DAY
        return When(every=(days, "day") if days % 7 else (days // 7, "week"))
    return When(every=(span.months, "month") if span.months % 12 else (span.months // 12, "year"))


def as_habit(when: When) -> When:
    """After a verb that means "keep reminding", whatever can come round again does."""
    day, options = only(when, DATE).keys(), when.get("either", ())
    if repeat := next((each for each in options if not isinstance(each, str) and has(each, REPEAT)), None):
        return drop(when, {"either"}) | repeat
    if has(when, REPEAT | {"nudge", "shift", "either"}):
        return when
    if day == {"delay"}:
        return drop(when, {"delay"}) | every(when["delay"])
    if day in ({"weekdays"}, {"monthdays"}):
        return when | (WEEKLY if "weekdays" in day else MONTHLY)
    return when | DAILY if not day and has(when, TIME) else when


def on_days(groups: tuple[tuple[int, ...], ...]) -> When:
    return When(weekdays=tuple(day for group in groups for day in group), repeats=True)


def days_in_a_row(days: tuple[int, ...]) -> When:
    """A working week comes round again, but "from Friday to Sunday" is the coming one."""
    is_working_week = len(days) > 4 or (len(days) == 4 and days[0] < 2)
    return on_days((days,)) if is_working_week else When(weekdays=days, in_a_row=True)


def without_days(groups: tuple[tuple[int, ...], ...]) -> When:
    return When(without=on_days(groups)["weekdays"])


def in_parts(parts: tuple[Part, ...]) -> When:
    return When(parts=parts, repeats=True)


def often(count: int, repeat: When) -> When:
    if count == 1:
        return repeat
    if "step" in repeat:
        return When(step=repeat["step"] // max(count, 1))
    return When(often=(count, repeat.get("every", DAILY["every"])[1]))


def from_until(first: When, last: When) -> When | None:
    return (
        When(start=first, until=last_of(last)) if first.keys() != {"clocks"} else None
    )  # Those are hours of a day.


def from_to(first: When, last: When) -> When | None:
    is_weekday_range = first.keys() == {"weekdays"} and "weekdays" in last  # "from Monday to Friday"
    if first.keys() == {"monthdays"} and "month" in last:  # "from the 5th to 9 May"
        first = last | first
    return None if is_weekday_range else from_until(first, last)


def past_each_hour(repeat: When, minutes: int) -> When | None:
    if "step" not in repeat or minutes > 59:
        return None
    return repeat | When(hours=(Clock(minutes * MINUTE), Clock(DAY - 1)))


def on_day_of_month(repeat: When, day: When) -> When | None:
    """Only after "monthly" is "on the last day" a day of the month."""
    is_monthly = "every" in repeat and repeat["every"][1] == "month"
    return repeat | day if is_monthly and min(day.get("monthdays") or day["nth"]) < 0 else None


def every_nth(day: When) -> When:
    may_mean_alternate = day["nth"] == (2,)
    return (
        day
        | MONTHLY
        | (When(note=Phrase('For every 2 weeks, say "every other".')) if may_mean_alternate else When())
    )


def nudging(span: Span | None) -> When | None:
    return When(nudge=span.seconds if span else 0) if not span or span.seconds == span.roughly() else None


def all_months_but(months: tuple[int, ...]) -> When | None:
    kept = tuple(month for month in range(1, 13) if month not in months)
    return When(months=kept) if kept else None


def quiet_between(first: Clock, last: Clock) -> When:
    """Reads "not between 10 and 7" as the night, and "not between 12 and 2" as lunch."""
    is_night = not first.exact and not last.exact and 12 * HOUR > first.seconds > last.seconds >= 5 * HOUR
    return When(quiet=(Clock(first.seconds + 12 * HOUR) if is_night else first, last))


def quiet_after(clock: Clock) -> When:
    seconds = clock.seconds + (12 * HOUR if not clock.exact and clock.seconds < 12 * HOUR else 0)
    return When(quiet=(Clock(seconds + 1), Clock(DAY)))


def quiet_before(clock: Clock) -> When:
    return When(quiet=(Clock(0), Clock(clock.seconds)))


def quiet_in(part: Part) -> When:
    first, last = (21 * HOUR + 1, 9 * HOUR) if part == NIGHT else (part.first * HOUR, part.last % 24 * HOUR)
    return When(quiet=(Clock(first), Clock(last)))
