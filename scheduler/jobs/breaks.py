"""Time off. A job with a break stays active and is planned around it, so nothing has to end the pause."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from scheduler import schedules
from scheduler.phrases import Refusal
from scheduler.schedules.clock import INSTANT, midnight, moment_of
from storage.models import Break, Job

MOST_BREAKS = 100


def of_days(days: Iterable[date], zone: ZoneInfo) -> list[Break]:
    """Days in a row make one break."""
    found: list[Break] = []
    for day in sorted(days):
        start, end = midnight(day, zone), midnight(day + timedelta(days=1), zone)
        found.append(Break(found.pop().start if found and found[-1].end == start else start, end))
    return found


def ahead(job: Job, now: datetime) -> list[Break]:
    """Those that have not ended, in order."""
    return [each for each in job.breaks or () if each.end > now]


def current(job: Job, now: datetime) -> list[Break]:
    return [each for each in ahead(job, now) if each.start <= now]


def add(job: Job, wanted: Iterable[Break], now: datetime) -> None:
    kept = sorted({*ahead(job, now), *(each for each in wanted if each.end > now)})
    if len(kept) > MOST_BREAKS:
        raise Refusal("A job can have {most} pauses ahead of it.", most=MOST_BREAKS)
    job.breaks = kept or None


def next_after(job: Job, moment: datetime) -> datetime | None:
    """When the job fires again, having fired at `moment`."""
    if not job.recurring:
        return None
    schedule = schedules.load(job.schedule)
    at = schedule.next_after(moment)
    for start, end in job.breaks or ():
        if at and start <= at < end:
            at = schedule.next_after(end - INSTANT)
    return at


def count_missed(job: Job, now: datetime, most: int) -> int:
    """The occurrences since its next one, leaving out those in a break."""
    schedule, since, missed = schedules.load(job.schedule), job.next_at, 0
    for start, end in ahead(job, since):
        missed += schedules.count_between(schedule, since, min(start - INSTANT, now), most)
        since = max(since, end - INSTANT)
    return missed + schedules.count_between(schedule, since, now, most)


def planned(job: Job, first: datetime) -> datetime:
    """When a job that is due at `first` really fires. A last occurrence is put off, and never dropped."""
    if not current(job, first):
        return first
    if following := next_after(job, first):
        return following
    zone = schedules.load(job.schedule).zone
    clock = first.astimezone(zone).time()
    for start, end in job.breaks or ():
        if start <= first < end:
            back = end.astimezone(zone)
            first = moment_of(datetime.combine(back.date(), clock), zone) if back.time() == time() else end
    return first
