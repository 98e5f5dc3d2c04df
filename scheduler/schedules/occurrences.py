"""Questions about the occurrences of any schedule."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import islice, pairwise, takewhile
from math import inf

from scheduler.schedules.calendars import Calendar
from scheduler.schedules.cron import Cron
from scheduler.schedules.elapsed import At, Every
from scheduler.schedules.several import Several
from scheduler.schedules.units import DAY, gaps

Schedule = At | Every | Cron | Calendar | Several

_DAYS_SAMPLED = 64
_DAYS_AVERAGED = 52 * 7


def upcoming(schedule: Schedule, after: datetime, count: int) -> list[datetime]:
    return list(islice(_occurrences(schedule, after), count))


def count_between(schedule: Schedule, start: datetime, end: datetime, most: int = 100) -> int:
    """Occurrences after `start` up to and including `end`. Only an interval counts past `most`."""
    if isinstance(schedule, Every):
        return max(0, schedule.count_to(end) - schedule.count_to(start))
    end = end.astimezone(UTC)
    return sum(
        1 for _ in takewhile(lambda moment: moment <= end, islice(_occurrences(schedule, start), most))
    )


def shortest_gap(schedule: Schedule, after: datetime) -> float | None:
    """The fewest seconds between two occurrences, clock changes aside. None when there are not two left."""
    if len(upcoming(schedule, after, 2)) < 2 or isinstance(schedule, At):
        return None
    if isinstance(schedule, Every):
        return schedule.seconds
    if isinstance(schedule, Several):
        between = pairwise(upcoming(schedule, after, _DAYS_SAMPLED))
        within = filter(None, (shortest_gap(part, after) for part in schedule.parts))
        return min(*((later - earlier).total_seconds() for earlier, later in between), *within, inf)
    days = islice(schedule.days_from(after.astimezone(schedule.zone).date()), _DAYS_SAMPLED)
    within_a_day = gaps(schedule.times)
    overnight = [(later - earlier).days * DAY - sum(within_a_day) for earlier, later in pairwise(days)]
    return min(within_a_day + overnight)


def runs_per_day(schedule: Schedule, after: datetime) -> float:
    """The average over the coming year, or for as long as it lasts. A one-shot counts as none."""
    if isinstance(schedule, At) or not schedule.next_after(after):
        return 0.0
    if isinstance(schedule, Every):
        return DAY / schedule.seconds
    if isinstance(schedule, Several):
        return sum(runs_per_day(part, after) for part in schedule.parts)
    first = after.astimezone(schedule.zone).date()
    last = first + timedelta(days=_DAYS_AVERAGED - 1)
    if isinstance(schedule, Calendar) and schedule.until:
        last = min(last, schedule.until.date())
    days = sum(1 for _ in takewhile(lambda day: day <= last, schedule.days_from(first)))
    return len(schedule.times) * days / ((last - first).days + 1)


def _occurrences(schedule: Schedule, after: datetime) -> Iterator[datetime]:
    while moment := schedule.next_after(after):
        yield moment
        after = moment
