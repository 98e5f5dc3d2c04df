"""A chat's occurrences, past and to come, and what became of each. Nothing here changes anything."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum, auto
from functools import partial
from heapq import merge
from itertools import islice
from operator import attrgetter
from zoneinfo import ZoneInfo

from sqlalchemy import Select, func, literal, select, union

from scheduler import jobs, kinds, runs
from scheduler.phrases import Refusal
from scheduler.schedules.clock import INSTANT, midnight
from storage.database import Transaction
from storage.models import Chat, Job, JobState, Kind, Outcome, Run, Status

LONGEST_PERIOD = timedelta(days=366)
MOST_ENTRIES = 5000
MOST_IN_A_DAY = 4  # a job that comes more often has one entry for the day
MOST_RECORDED = 31  # of one job in a period: its latest
WEEKS_RECORDED = 4


class Fate(StrEnum):
    COMING = auto()
    DONE = auto()
    SNOOZED = auto()
    SKIPPED = auto()
    LEFT = auto()  # it rang, and nobody answered
    RAN = auto()  # it needed no answer
    FAILED = auto()


@dataclass(frozen=True, slots=True)
class Entry:
    """One occurrence: a run once it is recorded, and until then its job."""

    at: datetime
    source: Job | Run
    is_frequent: bool = False  # it also stands for the job's later ones on that day

    @property
    def job_id(self) -> int:
        return self.source.job_id if isinstance(self.source, Run) else self.source.id

    @property
    def fate(self) -> Fate:
        return fate(self.source) if isinstance(self.source, Run) else Fate.COMING

    @property
    def can_be_done(self) -> bool:
        """A series is done in order, so only its next occurrence can be done early."""
        if isinstance(self.source, Job):
            return kinds.of(self.source).takes_nudges and self.at == self.source.next_at
        return self.fate in (Fate.LEFT, Fate.SNOOZED)


@dataclass(frozen=True)
class Day:
    """What is left undone, and what is still to come today."""

    zone: ZoneInfo
    undone: Sequence[Entry]
    coming: Sequence[Entry]
    is_sent_daily: bool  # the chat has a job that sends its agenda


def day(tx: Transaction, chat: Chat, zone: ZoneInfo) -> Day:
    tomorrow = midnight(tx.now.astimezone(zone).date() + timedelta(days=1), zone)
    return Day(
        zone,
        [Entry(run.due_at, run) for run in undone(tx, chat)],
        list(coming(tx, chat, tx.now, tomorrow)),
        is_sent_daily=bool(jobs.listing(tx, chat, kind=Kind.AGENDA)),
    )


def fate(run: Run) -> Fate:
    if run.outcome:
        return Fate.DONE if run.outcome == Outcome.DONE else Fate.SNOOZED
    if run.status in (Status.SKIPPED, Status.MISSED):
        return Fate.SKIPPED
    if run.status == Status.FAILED:
        return Fate.FAILED
    return Fate.LEFT if kinds.of(run).takes_nudges else Fate.RAN


def between(
    tx: Transaction, chat: Chat, start: datetime, end: datetime, words: str = "", most: int = MOST_ENTRIES
) -> list[Entry]:
    """The first occurrences from `start` until before `end`, recorded or to come, in order."""
    both = merge(recorded(tx, chat, start, end, words), coming(tx, chat, start, end, words), key=_AT)
    return list(islice(both, most))


def coming(tx: Transaction, chat: Chat, start: datetime, end: datetime, words: str = "") -> Iterator[Entry]:
    """In order, and worked out only as far as they are read."""
    _check(start, end)
    live = (job for job in jobs.search(tx, chat, words) if fires_before(job, end))
    return merge(*(occurrences(job, start, end) for job in live), key=_AT)


def fires_before(job: Job, end: datetime) -> bool:
    is_due = job.state == JobState.ACTIVE and job.next_at < end
    return is_due and job.kind != Kind.AGENDA and jobs.is_readable(job)


def recorded(tx: Transaction, chat: Chat, start: datetime, end: datetime, words: str = "") -> list[Entry]:
    found = filter(jobs.matcher(words), tx.scalars(runs_between(chat, start, end)))
    return [Entry(run.due_at, run) for run in found]


def runs_between(chat: Chat, start: datetime, end: datetime) -> Select[Run]:
    """The query for a period's recorded entries, in order."""
    _check(start, end)
    # A job that has finished is gone, and is known by its last run.
    job_ids = union(
        select(Job.id).where(Job.chat_id == chat.id, Job.number > 0, Job.kind != Kind.AGENDA),
        select(Run.job_id).where(*runs.one_shots(chat.id, start)),
    ).subquery()
    # Each job's runs are read from the oldest that counts, so a frequent one's others cost nothing.
    its_runs = select(Run.due_at).where(Run.job_id == job_ids.c.id, Run.due_at >= start, Run.due_at < end)
    oldest = its_runs.order_by(Run.due_at.desc()).offset(MOST_RECORDED - 1).limit(1).scalar_subquery()
    since = func.coalesce(oldest, literal(start, Run.due_at.type)).label("since")
    bounds = select(job_ids.c.id, since).cte().prefix_with("MATERIALIZED")
    counts = (Run.job_id == bounds.c.id) & (Run.due_at >= bounds.c.since) & (Run.due_at < end)
    latest = select(Run).join_from(bounds, Run, counts)
    # Once a snooze is done, the run that was snoozed says so.
    stands = Run.target_id.is_(None) | Run.outcome.is_distinct_from(Outcome.DONE)
    return latest.where(stands).order_by(Run.due_at, Run.id)


def undone(tx: Transaction, chat: Chat) -> Sequence[Run]:
    """The reminders that rang and got no answer, oldest first. Of a series, only the latest can be."""
    has_rung = (Run.status == Status.OK) | (Run.outcome == Outcome.DONE)
    its_latest = select(Run.id).where(Run.job_id == Job.id, Run.due_at <= tx.now, has_rung)
    of_series = select(its_latest.order_by(Run.due_at.desc()).limit(1).scalar_subquery()).where(
        *jobs.visible(chat), Job.state == JobState.ACTIVE
    )
    candidates = union(of_series, select(Run.id).where(*runs.one_shots(chat.id)))
    is_left = Run.kind == Kind.REMINDER, Run.status == Status.OK, Run.outcome.is_(None)
    left = select(Run).where(Run.id.in_(candidates), *is_left)
    return tx.scalars(left.order_by(Run.due_at, Run.id)).all()


def meant(tx: Transaction, chat: Chat, number: int, zone: ZoneInfo) -> Entry:
    """The occurrence that "I have done it" means: the last that rang, unless the next is more likely."""
    recent = runs.history(tx, chat, MOST_RECORDED, number)
    last = next((run for run in recent if fate(run) != Fate.SKIPPED), None)
    job = last.job if last else jobs.numbered(tx, chat, number)
    if last and job and job.state == JobState.ACTIVE:
        today = tx.now.astimezone(zone).date()
        is_recent = last.due_at >= midnight(today, zone)
        comes_today = job.next_at < midnight(today + timedelta(days=1), zone)
        if Entry(last.due_at, last).can_be_done:
            last = None if comes_today and not is_recent else last
        elif comes_today or not is_recent:
            last = None
    if last:
        return Entry(last.due_at, last)
    assert job
    return Entry(job.next_at, job)


def record(tx: Transaction, job: Job) -> dict[date, list[Fate]]:
    """What became of a repeating reminder on each day of its last weeks. A frequent one's is shorter."""
    if not (kinds.of(job).takes_nudges and jobs.is_series(job)):
        return {}
    zone = jobs.schedule_of(job).zone
    today = tx.now.astimezone(zone).date()
    monday = today - timedelta(days=today.weekday(), weeks=WEEKS_RECORDED - 1)
    recent = select(Run).where(Run.job_id == job.id, Run.due_at >= midnight(monday, zone))
    most = WEEKS_RECORDED * 7 * MOST_IN_A_DAY
    days: dict[date, list[Fate]] = {}
    for run in reversed(tx.scalars(recent.order_by(Run.due_at.desc()).limit(most)).all()):
        days.setdefault(run.due_at.astimezone(zone).date(), []).append(fate(run))
    return days


_AT = attrgetter("at")


def _check(start: datetime, end: datetime) -> None:
    if end - start > LONGEST_PERIOD + timedelta(days=1):  # a day's grace for clock changes
        raise Refusal("That period is too long. The limit is {span}.", span=LONGEST_PERIOD)


def occurrences(job: Job, start: datetime, end: datetime) -> Iterator[Entry]:
    zone, is_day_off = jobs.schedule_of(job).zone, kinds.of(job).is_day_off
    after = partial(jobs.next_after, job)
    at = job.next_at if job.next_at >= start else after(start - INSTANT)
    while at and at < end:
        day, times = at.astimezone(zone).date(), list[datetime]()
        while at and at < end and at.astimezone(zone).date() == day and len(times) <= MOST_IN_A_DAY:
            times.append(at)
            at = after(at)
        if is_frequent := len(times) > MOST_IN_A_DAY:
            times, at = times[:1], after(midnight(day + timedelta(days=1), zone) - INSTANT)
        if not is_day_off(job, day):
            yield from (Entry(each, job, is_frequent) for each in times)
