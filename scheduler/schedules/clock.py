"""From the wall clock to real moments, through clock changes.

A time that happens twice means its first pass. A time that is skipped means the moment the gap ends.
Moments are compared in UTC only, because Python compares two datetimes of one zone by their wall clock.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from scheduler.phrases import Refusal

FIRST_YEAR, LAST_YEAR = 1970, 2199
INSTANT = timedelta(microseconds=1)  # taken off a moment, so that `next_after` may find that very one


class ScheduleError(Refusal, ValueError):
    """Says what is wrong with a schedule, in a sentence fit for a person or a model."""


def check_year(year: int) -> None:
    if not FIRST_YEAR <= year <= LAST_YEAR:
        raise ScheduleError("The year must be from {first} to {last}.", first=FIRST_YEAR, last=LAST_YEAR)


def in_utc(moment: datetime) -> datetime:
    if moment.tzinfo is None:
        raise ScheduleError("The time needs a zone or a UTC offset.")
    check_year(moment.year)
    moment = moment.astimezone(UTC)
    check_year(moment.year)
    return moment


def parse_moment(text: str, zone: ZoneInfo) -> datetime:
    """Reads an ISO 8601 date and time, which is in `zone` unless it has an offset."""
    tidy = re.sub(r" ?(UTC|GMT)$", "Z", " ".join(text.upper().split()))
    try:
        moment = datetime.fromisoformat(tidy)
    except ValueError:
        raise ScheduleError("The time must be a real one in ISO 8601, such as 2027-03-05T17:30.") from None
    if len(tidy) <= len("2027-03-05"):
        raise ScheduleError(
            "The date needs a time of day, such as {example}.", example=f"{moment.date()}T09:00"
        )
    return in_utc(moment) if moment.tzinfo else moment_of(moment, zone)


def moment_of(wall: datetime, zone: ZoneInfo) -> datetime:
    """The one moment that a wall-clock time stands for."""
    check_year(wall.year)
    return _moments(wall, zone, follow_real_time=False)[0]


def midnight(day: date, zone: ZoneInfo) -> datetime:
    """The moment at which the day begins."""
    return moment_of(datetime.combine(day, time()), zone)


def next_on_clock(
    after: datetime,
    zone: ZoneInfo,
    days_from: Callable[[date], Iterator[date]],
    times: Sequence[time],
    *,
    follow_real_time: bool = False,
    until: datetime | None = None,
) -> datetime | None:
    """The first of the sorted `times`, on one of the days, that comes after a moment.

    With `follow_real_time`, a repeated time counts twice and a skipped one does not count.
    """
    after = after.astimezone(UTC)
    local = after.astimezone(zone)
    since = local.replace(tzinfo=None, fold=0)
    if follow_real_time:  # An earlier time on the clock may still have its second pass ahead.
        since -= local.replace(fold=1).astimezone(UTC) - local.replace(fold=0).astimezone(UTC)
    ahead: list[datetime] = []
    for day in days_from(since.date()):
        for clock in times[bisect_right(times, since.time()) :] if day == since.date() else times:
            wall = datetime.combine(day, clock)
            if until and wall > until:
                return None
            moments = _moments(wall, zone, follow_real_time)
            ahead += [moment for moment in moments if moment > after]
            if moments and moments[0] > after:
                return min(ahead)
    return None


def _moments(wall: datetime, zone: ZoneInfo, follow_real_time: bool) -> tuple[datetime, ...]:
    first = wall.replace(tzinfo=zone, fold=0).astimezone(UTC)
    second = wall.replace(tzinfo=zone, fold=1).astimezone(UTC)
    if first < second and follow_real_time:
        return first, second
    if first <= second:
        return (first,)
    return () if follow_real_time else (_end_of_gap(second, first, zone),)


def _end_of_gap(before: datetime, after: datetime, zone: ZoneInfo) -> datetime:
    def changed(seconds: int) -> bool:
        return (before + timedelta(seconds=seconds)).astimezone(zone).utcoffset() == new_offset

    new_offset = after.astimezone(zone).utcoffset()
    return before + timedelta(
        seconds=bisect_left(range((after - before) // timedelta(seconds=1)), True, key=changed)
    )
