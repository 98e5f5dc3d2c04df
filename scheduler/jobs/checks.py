"""What a job must satisfy, and who may change it."""

from datetime import datetime, timedelta

from scheduler import kinds, schedules
from scheduler.actor import Actor, Limits
from scheduler.jobs.lookup import count, require_in_chat
from scheduler.phrases import LocalTime, Refusal
from scheduler.schedules import At, Schedule
from storage.database import Transaction
from storage.models import Chat, Job

MAX_JOBS_PER_CHAT = 500
MAX_MESSAGE_LENGTH = 4096
MAX_NAME_LENGTH = 100


def check(schedule: Schedule, limits: Limits, asked_at: datetime, *, recurring: bool = True) -> datetime:
    """Returns the first occurrence, or refuses.

    Time counts from the request, so one that waited out some downtime is late, not refused.
    """
    for part in schedules.parts_of(schedule):
        if (kind := "cron" if part.kind == "calendar" else part.kind) not in limits.kinds:
            raise Refusal("This bot's operator has switched off '{kind}' schedules.", kind=kind)
    first = schedule.next_after(asked_at)
    if first is None and isinstance(schedule, At):
        now = LocalTime(asked_at, schedule.zone, asked_at)
        raise Refusal("{time} has already passed: it is now {now}.", time=schedule, now=now)
    if first is None:
        raise Refusal("That schedule would never fire.")
    gap = schedules.shortest_gap(schedule, asked_at) if recurring else None
    if gap is not None and gap < limits.min_interval:
        shortest = timedelta(seconds=limits.min_interval)
        raise Refusal("That is too often. The shortest interval is {interval}.", interval=shortest)
    return first


def check_message(message: str) -> str:
    if not message.strip():
        raise Refusal("A job needs a message.")
    if len(message) > MAX_MESSAGE_LENGTH:
        raise Refusal("That message is too long. The limit is {most:,} characters.", most=MAX_MESSAGE_LENGTH)
    return message.strip()


def check_room(tx: Transaction, chat: Chat) -> None:
    if chat.last_number >= MAX_JOBS_PER_CHAT and count(tx, chat) >= MAX_JOBS_PER_CHAT:
        raise Refusal(
            "This chat already has {most} jobs, which is the limit. Remove some first.",
            most=MAX_JOBS_PER_CHAT,
        )


def require_control(actor: Actor, job: Job, *, removed_too: bool = False) -> None:
    """Every operation checks this. Call it yourself only to refuse before asking a question."""
    require_in_chat(actor.chat, job, removed_too=removed_too)
    if job.id == actor.own_job_id:
        return
    if refusal := kinds.of(job).admins_only:
        actor.require_admin(refusal)
        return
    is_creator = actor.id and actor.id == job.creator_id
    wrote_request = actor.message_id and actor.message_id == job.request_id
    if not (is_creator or wrote_request or actor.is_admin):
        raise Refusal("Only the person who made #{number}, or an admin, can change it.", number=job.number)


def may_control(actor: Actor, job: Job) -> bool:
    try:
        require_control(actor, job)
    except Refusal:
        return False
    return True
