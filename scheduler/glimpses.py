"""Each day's first few entries, for a calendar. A full day's later ones are neither loaded nor worked out."""

from bisect import bisect_right, insort
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from operator import attrgetter, itemgetter
from zoneinfo import ZoneInfo

from sqlalchemy import select

from scheduler import agenda, jobs
from scheduler.agenda import Entry
from scheduler.schedules import Calendar
from scheduler.schedules.clock import midnight
from storage.database import Transaction
from storage.models import Chat, Job, Run

LOADED_AT_ONCE = 1000


@dataclass(frozen=True)
class Glimpse:
    entries: Sequence[Entry]
    has_more: bool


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

    by_clock = []
    for job in listed:
        if not (wanted[job.id] and agenda.fires_before(job, edges[-1])):
            continue
        schedule = jobs.schedule_of(job)
        # A break may put a last occurrence off to any time of day.
        if isinstance(schedule, Calendar) and schedule.zone == zone and not job.breaks:
            by_clock.append((min(schedule.times[0], job.next_at.astimezone(zone).time()), job.next_at, job))
        else:
            for entry in agenda.occurrences(job, edges[0], edges[-1]):
                _keep(found[entry.at.astimezone(zone).date()], entry)
    by_clock.sort(key=itemgetter(0))
    for its, start, end in zip(found.values(), edges, edges[1:], strict=False):
        for job in _early_enough(by_clock, its, most, end, zone):
            for entry in agenda.occurrences(job, start, end):
                _keep(its, entry)
    return {day: Glimpse(its[:most], len(its) > most) for day, its in found.items()}


def _keep(entries: list[Entry], entry: Entry) -> None:
    insort(entries, entry, key=attrgetter("at"))


def _early_enough(
    by_clock: list[tuple[time, datetime, Job]], entries: list[Entry], most: int, end: datetime, zone: ZoneInfo
) -> Iterator[Job]:
    """The jobs that may yet be among a day's first, while `entries` fills up."""
    for earliest, next_at, job in by_clock:
        if len(entries) > most and earliest >= entries[most].at.astimezone(zone).time():
            return
        if next_at < end:
            yield job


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
