"""What time words mean before they meet a calendar: slots, which several phrases fill together."""

from collections.abc import Set
from typing import Literal, NamedTuple, TypedDict, cast
from zoneinfo import ZoneInfo

from scheduler.phrases import Phrase
from scheduler.schedules.calendars import Unit
from scheduler.schedules.units import DAY, HOUR


class Clock(NamedTuple):
    seconds: int  # Into the day. The small hours of a night lie past 24:00.
    exact: bool = True  # False when it could be am or pm.
    by_custom: bool = False  # Exact only as the 24-hour clock is usual: "8:30 abends" is still 20:30.


class Part(NamedTuple):
    """A part of the day: the hour that it stands for, and those that it covers."""

    hour: int
    first: int
    last: int

    def place(self, clock: Clock) -> int | None:
        """The reading of a clock time that falls in this part of the day."""
        step = DAY if clock.exact and not clock.by_custom else DAY // 2
        readings = range(clock.seconds % step, 2 * DAY, step)
        return next((s for s in readings if self.first * HOUR <= s < self.last * HOUR), None)


class Span(NamedTuple):
    """Months and days go by the calendar; seconds elapse."""

    months: int = 0
    days: int = 0
    seconds: int = 0

    def times(self, factor: int) -> "Span":
        return Span(*(amount * factor for amount in self))

    def roughly(self) -> int:
        return (self.months * 30 + self.days) * DAY + self.seconds


class Holiday(NamedTuple):
    name: str  # In the holidays library.
    country: str  # Whose date is meant, perhaps with a region: "US", "GB-ENG".


class When(TypedDict, total=False):
    # The time of day.
    clocks: tuple[Clock, ...]
    parts: tuple[Part, ...]
    hours: tuple[Clock, Clock]  # "from 9 to 5"
    this_time: bool  # The time that it is now: "this time tomorrow".
    needs_step: bool  # They may be mere numbers, unless they bound an interval: "9-5".
    # The day.
    offset: int  # Days from today.
    delay: Span  # "in 3 days", "in 10 minutes"
    period: tuple[Literal["weekend", "week", "month", "year"], int]  # ("week", 1) is next week.
    weekdays: tuple[int, ...]
    in_a_row: bool  # They are one stretch of days, unless a repeat says otherwise: "from Friday to Sunday".
    which: Literal["this", "next"]  # How the weekdays were named.
    monthdays: tuple[int, ...]
    nth: tuple[int, ...]
    month: int
    year: int
    lunar: bool  # `month` and `monthdays` are those of the Chinese calendar.
    holiday: Holiday
    perhaps: "When"  # A day in the task, which may or may not be the reminder's.
    # A repeat.
    every: tuple[int, Unit]
    step: int  # Seconds: "every 2 hours".
    often: tuple[int, Unit]  # "twice a week"
    repeats: bool  # Somehow: "on Fridays", "a recurring reminder".
    # Its limits.
    start: "When"
    until: "When"  # Empty when the end is something that only the speaker knows.
    lasting: Span  # Zero for no end.
    count: int
    without: tuple[int, ...]  # Weekdays.
    months: tuple[int, ...]  # It holds in these alone.
    quiet: tuple[Clock, Clock]  # Hours that an interval leaves out: "not between 10pm and 7am".
    not_on: "When"  # A day that is ruled out: "Friday, not tomorrow".
    no_holidays: str  # The country whose public holidays are left out; empty for the speaker's.
    working_days: str  # The country on whose official working days alone it holds.
    from_completion: bool  # "every 3 days after I do it"
    # The rest.
    also: tuple["When", ...]  # Further alerts, each with what was said of it alone.
    only_coming: bool  # Those of them that have passed may be left out.
    shift: Span  # From the event to the reminder: "an hour before".
    zones: tuple[ZoneInfo | None, ...]  # All that the name could mean. None is the speaker's own.
    nudge: int  # Seconds between nudges; 0 when not said.
    lean: int  # The task suggests that a bare hour below this one is pm: 4 for breakfast, 10 for dinner.
    note: Phrase  # What was assumed in reading the words.
    vague: bool  # A time of day that only the speaker knows: "after work".
    some_day: bool  # A day that only the speaker knows: "on payday".
    unclear: bool  # Time words that cannot be used: "in a few days", "25:00".
    crowded: bool  # The text had too many numbers and time words to be read to its end.
    either: tuple["str | When", ...]  # Readings to choose from: the words of each, or its slots.
    both: bool  # Each of them was meant, which takes two reminders.


UNCLEAR, VAGUE = When(unclear=True), When(vague=True)
# "The same time" is the present one on another day, but "the same time every day" may be any.
THIS_TIME, SAME_TIME = When(this_time=True), When(this_time=True, vague=True)
MORNING, MIDDAY, AFTERNOON = Part(9, 1, 12), Part(12, 10, 16), Part(15, 12, 20)
END_OF_DAY, EVENING, NIGHT = Part(17, 15, 24), Part(19, 15, 25), Part(21, 16, 29)
TIME = frozenset({"clocks", "parts", "hours"})
DATE = frozenset(
    {
        "offset",
        "delay",
        "period",
        "weekdays",
        "which",
        "monthdays",
        "nth",
        "month",
        "year",
        "lunar",
        "holiday",
    }
)
REPEAT = frozenset({"every", "step", "often", "repeats"})
ENDS = frozenset({"until", "lasting", "count"})
STRETCHES = frozenset({"period", "month", "year"})
LIMITS = frozenset(
    {"start", "until", "lasting", "count", "without", "months", "quiet", "no_holidays", "working_days"}
)
PERIODS = {"week": Span(days=7), "month": Span(months=1), "year": Span(months=12)}
DAYS_IN: dict[Unit, int] = {"day": 1, "week": 7, "month": 31, "year": 366}  # At most.
# Those that can choose the days of a repeat, by its unit.
SLOTS_OF_A_RULE: dict[Unit, set[str]] = {
    "day": {"weekdays"},
    "week": {"weekdays"},
    "month": {"weekdays", "nth", "monthdays", "lunar"},
    "year": {"weekdays", "nth", "monthdays", "month", "lunar", "holiday"},
}


def has(when: When, slots: Set[str]) -> bool:
    return not slots.isdisjoint(when)


def only(when: When, slots: Set[str]) -> When:
    return cast(When, {slot: value for slot, value in when.items() if slot in slots})


def drop(when: When, slots: Set[str]) -> When:
    return cast(When, {slot: value for slot, value in when.items() if slot not in slots})


def is_elapsed(when: When) -> bool:
    """Whether it is a delay that no wall clock bears on: "in 2 hours", but not "in 2 days"."""
    return "delay" in when and not has(when, TIME) and (when["delay"].seconds != 0 or when["delay"] == Span())


def clash(one: When, other: When) -> bool:
    """Whether they cannot be about the same time."""
    ones, others = dict(one), dict(other)
    if any(ones[slot] != others[slot] for slot in ones.keys() & others.keys() - {"note", "which", "nudge"}):
        return True
    return _excludes(one, other) or _excludes(other, one)


def _excludes(one: When, other: When) -> bool:
    if is_elapsed(one) and "delay" not in other:
        return has(other, TIME | DATE) and other.get("offset") != 0
    if "parts" in one and "clocks" in other:
        return not any(part.place(clock) is not None for part in one["parts"] for clock in other["clocks"])
    return False
