"""The rules for jobs. Tools, commands, buttons and the CLI all change jobs through here."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import delete, func, select
from sqlalchemy.orm import object_session

from scheduler import runs, schedules
from scheduler.phrases import Refusal
from scheduler.schedules import At, Schedule, ScheduleError
from scheduler.wording import duration_words, moment_words
from storage.database import Queue, Transaction
from storage.models import Chat, Job, JobState, Kind, Run, Status, Turn
from storage.standups import Standup

MAX_JOBS_PER_CHAT = 500
MAX_MESSAGE_LENGTH = 4096
MOST_NUDGES = 12
# Steps of follow-ups.
RUN_NOW, CHANGED = "run", "changed"


@dataclass(frozen=True)
class Limits:
    min_interval: float
    kinds: Collection[str]


def check(schedule: Schedule, limits: Limits, asked_at: datetime, *, recurring: bool = True) -> datetime:
    """Returns the first occurrence, or refuses.

    Time counts from the request, so one that waited out some downtime is late, not refused.
    """
    kind = "cron" if schedule.kind == "calendar" else schedule.kind
    if kind not in limits.kinds:
        raise Refusal(f"This bot's operator has switched off '{kind}' schedules.")
    first = schedule.next_after(asked_at)
    if first is None and isinstance(schedule, At):
        now = moment_words(asked_at, schedule.zone, asked_at)
        raise Refusal(f"{schedule.describe()} has already passed: it is now {now}.")
    if first is None:
        raise Refusal("That schedule would never fire.")
    gap = schedules.shortest_gap(schedule, asked_at) if recurring else None
    if gap is not None and gap < limits.min_interval:
        raise Refusal(f"That is too often. The shortest interval is {duration_words(limits.min_interval)}.")
    return first


def check_message(message: str) -> str:
    if not message.strip():
        raise Refusal("A job needs a message.")
    if len(message) > MAX_MESSAGE_LENGTH:
        raise Refusal(f"That message is too long. The limit is {MAX_MESSAGE_LENGTH:,} characters.")
    return message.strip()


def add(
    tx: Transaction, chat: Chat, schedule: Schedule, first: datetime, *, message: str, **details: Any
) -> Job:
    """Stores a job whose schedule has passed `check`. `details` are further columns."""
    _check_room(tx, chat)
    job = Job(
        chat_id=chat.id,
        number=chat.last_number + 1,
        message=check_message(message),
        schedule=schedules.dump(schedule),
        next_at=first,
        created_at=tx.now,
        **details,
    )
    chat.last_number += 1
    tx.add(job)
    tx.flush()
    tx.wake(Queue.JOBS)
    return job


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


def upcoming(job: Job, most: int) -> list[datetime]:
    """The times at which the stored job will really fire."""
    schedule, days_off = schedule_of(job), _days_off(job)
    later = schedules.upcoming(schedule, job.next_at, most - 1 + len(days_off)) if job.recurring else []
    moments = [job.next_at, *later]
    return [at for at in moments if at.astimezone(schedule.zone).date().isoformat() not in days_off][:most]


def visible(chat: Chat) -> tuple[Any, ...]:
    """The conditions for a chat's jobs as its people know them."""
    # Written as a range so that the chat's own index is chosen; follow-ups have no number.
    return Job.chat_id == chat.id, Job.number > 0, Job.state != JobState.REMOVED


def listing(
    tx: Transaction, chat: Chat, *, offset: int = 0, most: int | None = None, **equal: Any
) -> Sequence[Job]:
    query = select(Job).where(*visible(chat)).filter_by(**equal)
    return tx.scalars(query.order_by(Job.number).offset(offset).limit(most)).all()


def count(tx: Transaction, chat: Chat) -> int:
    return tx.execute(select(func.count()).where(*visible(chat))).scalar_one()


def numbered(tx: Transaction, chat: Chat, number: int) -> Job:
    if 0 < number <= chat.last_number and (found := listing(tx, chat, number=number)):
        return found[0]
    raise Refusal(f"This chat has no job #{number}. It may have finished or been removed.")


def reschedule(tx: Transaction, job: Job, schedule: Schedule, first: datetime) -> None:
    """`first` is in the future. Skips of coming occurrences belonged to the old schedule, and go with it."""
    tx.execute(delete(Run).where(Run.job_id == job.id, Run.due_at > tx.now, Run.status == Status.SKIPPED))
    job.schedule, job.next_at = schedules.dump(schedule), first
    if job.state == JobState.UNREADABLE:
        job.state = JobState.ACTIVE
    _changed(tx, job)


def reword(job: Job, message: str) -> None:
    if message != job.message:
        job.message = check_message(message)
        job.note, job.last_result, job.sources = "", "", None


def move_to_zone(tx: Transaction, job: Job, zone: ZoneInfo) -> None:
    """Clock times follow the zone. One-shots and intervals keep their moments, and are only shown in it."""
    old = schedule_of(job)
    new = old.in_zone(zone)
    if not old.wall_clock:
        job.schedule = schedules.dump(new)
        return
    first = new.next_after(tx.now)
    # Going west, this morning's pill must not come round a second time.
    while first and schedules.runs_per_day(new, tx.now) <= 1:
        as_it_was = first.astimezone(zone).replace(tzinfo=old.zone)
        if not tx.scalar(select(Run.id).filter_by(job_id=job.id, due_at=as_it_was)):
            break
        first = new.next_after(first)
    # In the new zone its last occurrence may have passed, and it must not vanish for that.
    if first:
        reschedule(tx, job, new, first)


def pause(tx: Transaction, job: Job) -> None:
    job.state = JobState.PAUSED
    _stop_work_in_hand(tx, job)
    _changed(tx, job)


def resume(tx: Transaction, job: Job) -> None:
    """A repeat goes on from now; a one-shot whose time has passed arrives at once, late."""
    if job.state != JobState.ACTIVE:
        _revive(tx, job, JobState.ACTIVE)
        job.failures = 0


def skip(tx: Transaction, job: Job) -> None:
    """Passes over the next occurrence, and records that."""
    if job.state == JobState.PAUSED:
        raise Refusal(f"#{job.number} is paused, so there is nothing to skip.")
    if upcoming(job, 1) != [job.next_at]:
        raise Refusal("A day off comes first. To add another, send /standup no standup on and the day.")
    schedule = schedule_of(job)
    following = schedule.next_after(max(job.next_at, tx.now)) if job.recurring else None
    if following is None:
        raise Refusal(f"#{job.number} has no later occurrence. Reschedule or delete it instead.")
    [run] = runs.start_all(tx, [runs.Occurrence(job, job.next_at, schedule.zone, one_shot=False)])
    runs.finish(tx, run, Status.SKIPPED, "Skipped on request")
    job.next_at = following
    _changed(tx, job)


def run_now(tx: Transaction, job: Job) -> None:
    """Fires the job once more, leaving its state and its next time as they are."""
    schedule_of(job)
    if any(step.message == RUN_NOW for step in follow_ups(tx, job.id)) or runs.busy(tx, [job.id]):
        raise Refusal(f"#{job.number} is already running.")
    follow_up(tx, job, RUN_NOW, tx.now)


def remove(tx: Transaction, job: Job) -> None:
    if job.state != JobState.REMOVED:
        job.removed_from, job.removed_at, job.state = job.state, tx.now, JobState.REMOVED
        _stop_work_in_hand(tx, job)
        _changed(tx, job)


def restore(tx: Transaction, chat: Chat, job: Job) -> None:
    if job.state == JobState.REMOVED:
        _check_room(tx, chat)
        if job.kind == Kind.STANDUP and listing(tx, chat, kind=Kind.STANDUP, thread_id=job.thread_id):
            raise Refusal("There is another standup here now.")
        _revive(tx, job, JobState.PAUSED if job.removed_from == JobState.PAUSED else JobState.ACTIVE)
        job.removed_from = job.removed_at = None


def follow_up(tx: Transaction, parent: Job | Run, step: str, at: datetime) -> None:
    """Schedules a hidden one-shot that belongs to `parent`'s job, such as a nudge. `step` names it."""
    tx.add(
        Job(
            chat_id=parent.chat_id,
            thread_id=parent.thread_id,
            parent_id=parent.id if isinstance(parent, Job) else parent.job_id,
            kind=Kind.FOLLOW_UP,
            message=step,
            schedule=schedules.dump(At(at, ZoneInfo("UTC"))),
            next_at=at,
            created_at=tx.now,
        )
    )
    tx.wake(Queue.JOBS)


def follow_ups(tx: Transaction, job_id: int) -> Sequence[Job]:
    return tx.scalars(select(Job).filter_by(parent_id=job_id)).all()


def cancel_follow_ups(tx: Transaction, job_id: int, step_prefix: str = "") -> None:
    tx.execute(
        delete(Job).where(Job.parent_id == job_id, Job.message.startswith(step_prefix, autoescape=True))
    )


def suspend_chat(tx: Transaction, chat: Chat, reason: str) -> None:
    chat.suspended = reason
    _shift(tx, chat, JobState.ACTIVE, JobState.SUSPENDED)


def resume_chat(tx: Transaction, chat: Chat) -> None:
    """What fell due meanwhile arrives as it does after downtime."""
    chat.suspended = None
    _shift(tx, chat, JobState.SUSPENDED, JobState.ACTIVE)
    tx.wake(Queue.JOBS)


def _shift(tx: Transaction, chat: Chat, old: JobState, new: JobState) -> None:
    for job in tx.scalars(select(Job).filter_by(chat_id=chat.id)):
        if job.state == old:
            job.state = new


def _days_off(job: Job) -> Collection[str]:
    session = object_session(job) if job.kind == Kind.STANDUP else None
    standup = session.get(Standup, job.id) if session else None
    return standup.days_off if standup else ()


def _check_room(tx: Transaction, chat: Chat) -> None:
    if chat.last_number >= MAX_JOBS_PER_CHAT and count(tx, chat) >= MAX_JOBS_PER_CHAT:
        raise Refusal(
            f"This chat already has {MAX_JOBS_PER_CHAT} jobs, which is the limit. Remove some first."
        )


def _revive(tx: Transaction, job: Job, state: JobState) -> None:
    if job.next_at <= tx.now and repeats(job):
        following = schedule_of(job).next_after(tx.now)
        if following is None:
            raise Refusal(f"#{job.number} has no occurrences left. Reschedule or delete it.")
        job.next_at = following
    job.state = state
    _changed(tx, job)


def _changed(tx: Transaction, job: Job) -> None:
    """A standup has a card and an open round to bring into line, whoever changed its job."""
    if job.kind == Kind.STANDUP:
        follow_up(tx, job, CHANGED, tx.now)
    tx.wake(Queue.JOBS)


def _stop_work_in_hand(tx: Transaction, job: Job) -> None:
    """Ends its nudges and its waiting turn. A standup's open round still gets its digest."""
    cancel_follow_ups(tx, job.id, RUN_NOW if job.kind == Kind.STANDUP else "")
    waiting = select(Turn).join(Turn.run).where(Run.job_id == job.id, runs.PENDING, Turn.lease_id.is_(None))
    for turn in tx.scalars(waiting.with_for_update(of=Turn)).all():
        assert turn.run
        runs.finish(tx, turn.run, Status.SKIPPED, "The job was stopped")
        tx.delete(turn)
