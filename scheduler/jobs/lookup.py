"""Finding a chat's jobs, and reading their schedules."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, func, select

from scheduler import kinds, runs, schedules
from scheduler.jobs.breaks import next_after
from scheduler.phrases import Refusal
from scheduler.schedules import At, Schedule, ScheduleError
from storage.database import Transaction
from storage.models import Chat, Job, JobState

MOST_PASSED_OVER = 100  # days off, since a yearly schedule may fall on a holiday every time

# Written as a range so that the chat's own index is chosen; follow-ups have no number.
_IS_VISIBLE = Job.number > 0, Job.state != JobState.REMOVED
_LISTING = select(Job).where(Job.chat_id == bindparam("chat"), *_IS_VISIBLE).order_by(Job.number)


def schedule_of(job: Job) -> Schedule:
    return schedules.load(job.schedule)


def is_readable(job: Job) -> bool:
    try:
        schedule_of(job)
    except ScheduleError:
        return False
    return True


def repeats(job: Job) -> bool:
    return job.recurring and not isinstance(schedule_of(job), At)


def is_series(job: Job) -> bool:
    return is_readable(job) and repeats(job)


def in_own_time(job: Job) -> bool:
    return kinds.of(job).in_own_time(job)


def upcoming(job: Job, most: int) -> list[datetime]:
    """The times at which the stored job will really fire."""
    schedule, is_day_off = schedule_of(job), kinds.of(job).is_day_off
    found: list[datetime] = []
    at: datetime | None = job.next_at
    for _ in range(most + MOST_PASSED_OVER):
        if at is None or len(found) == most:
            break
        if not is_day_off(job, at.astimezone(schedule.zone).date()):
            found.append(at)
        at = next_after(job, at) if len(found) < most else None
    return found


def first_unrecorded(tx: Transaction, job: Job, since: datetime) -> datetime | None:
    """An occurrence that has been sent or skipped does not come round again."""
    first = next_after(job, since)
    while first and runs.is_recorded(tx, job, first):
        first = next_after(job, first)
    return first


def visible(chat: Chat) -> tuple[Any, ...]:
    """The conditions for a chat's jobs as its people know them."""
    return Job.chat_id == chat.id, *_IS_VISIBLE


def listing(
    tx: Transaction, chat: Chat, *, offset: int = 0, most: int | None = None, **equal: Any
) -> Sequence[Job]:
    query = _LISTING.filter_by(**equal) if equal else _LISTING
    return tx.scalars(
        query.offset(offset).limit(most) if offset or most is not None else query, {"chat": chat.id}
    ).all()


def count(tx: Transaction, chat: Chat) -> int:
    return tx.execute(select(func.count()).where(*visible(chat))).scalar_one()


def numbered(tx: Transaction, chat: Chat, number: int) -> Job:
    if 0 < number <= chat.last_number and (found := listing(tx, chat, number=number)):
        return found[0]
    raise Refusal("This chat has no job #{number}. It may have finished or been removed.", number=number)


def by_id(tx: Transaction, chat: Chat, job_id: int, *, removed_too: bool = False) -> Job:
    return require_in_chat(chat, tx.get(Job, job_id), removed_too=removed_too)


def require_in_chat(chat: Chat, job: Job | None, *, removed_too: bool) -> Job:
    if not job or job.chat_id != chat.id or not job.number:
        raise Refusal("That job has finished or is gone.")
    if job.state == JobState.REMOVED and not removed_too:
        raise Refusal("#{number} has been removed.", number=job.number)
    return job
