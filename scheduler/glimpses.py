"""Each day's first few entries, for a calendar. A full day's later ones are neither loaded nor worked out."""

from bisect import bisect_right, insort
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from operator import attrgetter
from zoneinfo import ZoneInfo

from sqlalchemy import select

from scheduler import agenda, jobs
from scheduler.agenda import Entry
from scheduler.schedules import Calendar, Cron
from scheduler.schedules.clock import INSTANT, midnight
from storage.database import Transaction
from storage.models import Chat, Job, Run

LOADED_AT_ONCE = 1000


@dataclass(frozen=True)
class Glimpse:
    entries: Sequence[Entry]
    has_more: bool


@dataclass
class _Coming:
    job: Job
    next_at: datetime | None  # moved on only for a day on which it may matter
    earliest: time  # on no day does it come sooner


def by_day(
    tx: Transaction,
    chats: Sequence[Chat],
    days: Sequence[date],
    zone: ZoneInfo,
    most: int,
    is_wanted: Callable[[Job | Run], bool],
) -> dict[date, Glimpse]:
    """`days` are in a row."""
    edges = [midnight(day, zone) for day in (*days, days[-1] + timedelta(days=1))]
    listed = [job for chat in chats for job in jobs.listing(tx, chat)]
    wanted = {job.id: is_wanted(job) for job in listed}
    found: dict[date, list[Entry]] = {day: [] for day in days}
    for chat in chats:
        for run in filter(is_wanted, _first_runs(tx, chat, edges, most, wanted)):
            _keep(found[run.due_at.astimezone(zone).date()], Entry(run.due_at, run))

    live = (job for job in listed if wanted[job.id] and agenda.fires_before(job, edges[-1]))
    coming = sorted(
        (_Coming(job, job.next_at, _earliest(job, zone)) for job in live), key=attrgetter("earliest")
    )
    for its, start, end in zip(found.values(), edges, edges[1:], strict=False):
        _fill(its, most, coming, start, end, zone)
    return {day: Glimpse(its[:most], len(its) > most) for day, its in found.items()}


def _keep(entries: list[Entry], entry: Entry) -> None:
    insort(entries, entry, key=attrgetter("at"))


def _earliest(job: Job, zone: ZoneInfo) -> time:
    # A break may have put its next occurrence off to any time of day.
    schedule, next_clock = jobs.schedule_of(job), job.next_at.astimezone(zone).time()
    if isinstance(schedule, Calendar | Cron) and schedule.zone == zone:
        return min(schedule.times[0], next_clock)
    return time.min if jobs.repeats(job) else next_clock


def _fill(
    entries: list[Entry], most: int, coming: list[_Coming], start: datetime, end: datetime, zone: ZoneInfo
) -> None:
    """Adds the day's occurrences of each job that comes early enough to be among its first."""
    for each in coming:
        too_late = entries[most].at if len(entries) > most else end
        if too_late < end and each.earliest >= too_late.astimezone(zone).time():
            return
        if each.next_at and each.next_at < start:
            each.next_at = jobs.next_after(each.job, start - INSTANT)
        if each.next_at and each.next_at < too_late:
            for entry in agenda.occurrences(each.job, each.next_at, end):
                _keep(entries, entry)


def _first_runs(
    tx: Transaction, chat: Chat, edges: list[datetime], most: int, wanted: dict[int, bool]
) -> Iterator[Run]:
    """The run of a job that is gone takes no place, since only loading it tells whether it is wanted."""
    taken, ids = Counter[int](), []
    keys = agenda.runs_between(chat, edges[0], edges[-1]).with_only_columns(Run.id, Run.job_id, Run.due_at)
    for run_id, job_id, due_at in tx.execute(keys).all():
        if taken[day := bisect_right(edges, due_at)] <= most and wanted.get(job_id, True):
            taken[day] += job_id in wanted
            ids.append(run_id)
    for first in range(0, len(ids), LOADED_AT_ONCE):
        batch = select(Run).where(Run.id.in_(ids[first : first + LOADED_AT_ONCE]))
        yield from tx.scalars(batch.order_by(Run.due_at, Run.id))
