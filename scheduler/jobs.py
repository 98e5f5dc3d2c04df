"""The operations on jobs. Commands, buttons, tools and the CLI all change jobs through here."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import delete, func, select

from scheduler import follow_ups, kinds, runs, schedules
from scheduler.actor import Actor, Limits
from scheduler.phrases import LocalTime, Refusal
from scheduler.schedules import At, Schedule, ScheduleError
from storage.database import Queue, Transaction
from storage.models import Chat, Job, JobState, Kind, Reason, Run, Status, Step, Turn

MAX_JOBS_PER_CHAT = 500
MAX_MESSAGE_LENGTH = 4096
MOST_PASSED_OVER = 100  # days off, since a yearly schedule may fall on a holiday every time
# A repeat whose request has waited longer than this does not begin by catching up.
CATCH_UP = timedelta(hours=1)


@dataclass(frozen=True)
class Addressee:
    name: str  # or "everyone", or a @username
    id: int | None = None


@dataclass(frozen=True)
class Draft:
    """A job that has been asked for."""

    schedule: Schedule
    message: str
    kind: Kind
    name: str = ""
    recurring: bool = True
    durable: bool = True
    nudge_seconds: int | None = None
    addressee: Addressee | None = None  # the actor, if none
    quote_id: int | None = None
    request_text: str | None = None


@dataclass(frozen=True)
class Change:
    """What is None stays as it is."""

    schedule: Schedule | None = None
    message: str | None = None
    kind: Kind | None = None
    name: str | None = None
    recurring: bool | None = None
    durable: bool | None = None
    nudge_seconds: int | None = None  # 0 switches nudges off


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
        at = schedule.next_after(at) if job.recurring and len(found) < most else None
    return found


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
    raise Refusal("This chat has no job #{number}. It may have finished or been removed.", number=number)


def by_id(tx: Transaction, chat: Chat, job_id: int, *, removed_too: bool = False) -> Job:
    return _of_chat(chat, tx.get(Job, job_id), removed_too=removed_too)


def check(schedule: Schedule, limits: Limits, asked_at: datetime, *, recurring: bool = True) -> datetime:
    """Returns the first occurrence, or refuses.

    Time counts from the request, so one that waited out some downtime is late, not refused.
    """
    kind = "cron" if schedule.kind == "calendar" else schedule.kind
    if kind not in limits.kinds:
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


def require_control(actor: Actor, job: Job, *, removed_too: bool = False) -> None:
    """Every operation checks this. Call it yourself only to refuse before asking a question."""
    _of_chat(actor.chat, job, removed_too=removed_too)
    if job.id == actor.own_job_id:
        return
    if refusal := kinds.of(job).admins_only:
        actor.require_admin(refusal)
        return
    is_creator = actor.id and actor.id == job.creator_id
    wrote_request = actor.message_id and actor.message_id == job.request_id
    if not (is_creator or wrote_request or actor.is_admin):
        raise Refusal("Only the person who made #{number}, or an admin, can change it.", number=job.number)


def add(tx: Transaction, actor: Actor, draft: Draft) -> Job:
    if actor.own_job_id:
        raise Refusal("A scheduled run may not add jobs.")
    traits = kinds.KINDS[draft.kind]
    if traits.admins_only:
        actor.require_admin(traits.admins_only)
    since = actor.asked_at or tx.now
    if draft.recurring and not isinstance(draft.schedule, At):
        since = max(since, tx.now - CATCH_UP)
    traits.check_schedule(draft.schedule, tx.now)
    job = Job(
        chat_id=actor.chat.id,
        thread_id=actor.thread_id,
        creator_id=actor.id,
        request_id=actor.message_id,
        kind=draft.kind,
        name=draft.name,
        schedule=schedules.dump(draft.schedule),
        next_at=check(draft.schedule, actor.limits, since, recurring=draft.recurring),
        message=check_message(draft.message),
        recurring=draft.recurring,
        durable=draft.durable,
        nudge_seconds=_nudge_gap(actor, draft.kind, draft.nudge_seconds),
        created_at=tx.now,
    )
    _address(actor, job, draft)
    return _store(tx, actor.chat, job)


def add_again(tx: Transaction, chat: Chat, run: Run, when: At, kind: Kind, quote_id: int | None) -> Job:
    """Brings a run back as a one-shot of its own, so that its series is left alone and /jobs shows it."""
    errand: dict[str, Any] = runs.errand(run) | {"kind": kind, "quote_id": quote_id, "request_id": None}
    job = Job(**errand, schedule=schedules.dump(when), next_at=when.moment, created_at=tx.now)
    return _store(tx, chat, job)


def change(tx: Transaction, actor: Actor, job: Job, wanted: Change) -> Job:
    """Makes all of the change, or refuses with nothing changed."""
    require_control(actor, job)
    kind = wanted.kind or job.kind
    is_plain = kinds.of(job).is_plain and kinds.KINDS[kind].is_plain
    if not is_plain and (kind != job.kind or wanted.recurring is False or wanted.durable is False):
        raise Refusal("That can be changed only for a reminder or a task.")
    message = job.message if wanted.message is None else check_message(wanted.message)
    recurring = job.recurring if wanted.recurring is None else wanted.recurring
    if wanted.nudge_seconds is None:
        nudge_seconds = job.nudge_seconds if kinds.KINDS[kind].takes_nudges else None
    else:
        nudge_seconds = _nudge_gap(actor, kind, wanted.nudge_seconds)

    if schedule := wanted.schedule:
        kinds.of(job).check_schedule(schedule, tx.now)
        _reschedule(tx, job, schedule, check(schedule, actor.limits, tx.now, recurring=recurring))
    elif recurring and not job.recurring:
        check(schedule_of(job), actor.limits, tx.now)

    if message != job.message:
        job.message, job.note, job.last_result, job.taint = message, "", "", None
    if job.nudge_seconds and not nudge_seconds:
        follow_ups.cancel(tx, job.id, Step.NUDGE)
    job.kind, job.recurring, job.nudge_seconds = kind, recurring, nudge_seconds
    job.name = job.name if wanted.name is None else wanted.name
    job.durable = job.durable if wanted.durable is None else wanted.durable
    return job


def replace(tx: Transaction, actor: Actor, job: Job, draft: Draft) -> Job:
    """Makes the job what an edited request now asks for. It keeps its number."""
    is_moved = job.schedule != schedules.dump(draft.schedule)  # mending a typo must not undo a skip
    wanted = Change(
        schedule=draft.schedule if is_moved else None,
        message=draft.message,
        kind=draft.kind,
        name=draft.name,
        recurring=draft.recurring,
        durable=draft.durable,
        nudge_seconds=draft.nudge_seconds or 0,
    )
    _address(actor, change(tx, actor, job, wanted), draft)
    return job


def move_to_zone(tx: Transaction, actor: Actor, job: Job, zone: ZoneInfo) -> None:
    """Clock times follow the zone. One-shots and intervals keep their moments, and are only shown in it."""
    require_control(actor, job)
    old = schedule_of(job)
    new = old.in_zone(zone)
    if not old.wall_clock:
        job.schedule = schedules.dump(new)
        return
    first = new.next_after(tx.now)
    # Going west, this morning's pill must not come round a second time.
    while first and schedules.runs_per_day(new, tx.now) <= 1:
        as_it_was = first.astimezone(zone).replace(tzinfo=old.zone)
        if not runs.is_recorded(tx, job, as_it_was):
            break
        first = new.next_after(first)
    # In the new zone its last occurrence may have passed, and it must not vanish for that.
    if first:
        _reschedule(tx, job, new, first)


def move_next(tx: Transaction, job: Job, first: datetime) -> None:
    """Has the job go on from another of its occurrences."""
    runs.make_way(tx, job, first)
    job.next_at = first
    _changed(tx, job)


def pause(tx: Transaction, actor: Actor, job: Job) -> None:
    require_control(actor, job)
    _stop(tx, job, JobState.PAUSED)


def resume(tx: Transaction, actor: Actor, job: Job) -> None:
    """A repeat goes on from now; a one-shot whose time has passed arrives at once, late."""
    require_control(actor, job)
    if job.state != JobState.ACTIVE:
        _revive(tx, job, JobState.ACTIVE)
        job.failures = 0


def skip(tx: Transaction, actor: Actor, job: Job) -> None:
    """Passes over the next occurrence, and records that."""
    require_control(actor, job)
    if job.state == JobState.PAUSED:
        raise Refusal("#{number} is paused, so there is nothing to skip.", number=job.number)
    if upcoming(job, 1) != [job.next_at]:
        raise Refusal("A day off comes first. To add another, send /standup no standup on and the day.")
    schedule = schedule_of(job)
    following = schedule.next_after(max(job.next_at, tx.now)) if job.recurring else None
    if following is None:
        raise Refusal(
            "#{number} has no later occurrence. Reschedule or delete it instead.", number=job.number
        )
    [run] = runs.start_all(tx, [runs.Occurrence(job, job.next_at, schedule.zone, one_shot=False)])
    runs.finish(tx, run, Status.SKIPPED, Reason.ON_REQUEST)
    job.next_at = following
    _changed(tx, job)


def run_now(tx: Transaction, actor: Actor, job: Job) -> None:
    """Fires the job once more, leaving its state and its next time as they are."""
    require_control(actor, job)
    schedule_of(job)
    if follow_ups.waiting(tx, job.id, Step.RUN_NOW) or runs.busy(tx, [job.id]):
        raise Refusal("#{number} is already running.", number=job.number)
    follow_ups.add(tx, job, Step.RUN_NOW, tx.now)


def remove(tx: Transaction, actor: Actor, job: Job) -> None:
    require_control(actor, job, removed_too=True)
    if job.state != JobState.REMOVED:
        job.removed_from, job.removed_at = job.state, tx.now
        _stop(tx, job, JobState.REMOVED)


def restore(tx: Transaction, actor: Actor, job: Job) -> None:
    require_control(actor, job, removed_too=True)
    if job.state == JobState.REMOVED:
        _check_room(tx, actor.chat)
        kinds.of(job).check_restore(tx, job)
        _revive(tx, job, JobState.PAUSED if job.removed_from == JobState.PAUSED else JobState.ACTIVE)
        job.removed_from = job.removed_at = None


def end_conversation(tx: Transaction, chat: Chat, thread_id: int) -> Sequence[Job]:
    """Removes the topic's jobs that were to last only as long as its conversation, whoever made them."""
    ended = listing(tx, chat, thread_id=thread_id, durable=False)
    for job in ended:
        remove(tx, Actor.operator(chat), job)
    return ended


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


def _of_chat(chat: Chat, job: Job | None, *, removed_too: bool) -> Job:
    if not job or job.chat_id != chat.id or not job.number:
        raise Refusal("That job has finished or is gone.")
    if job.state == JobState.REMOVED and not removed_too:
        raise Refusal("#{number} has been removed.", number=job.number)
    return job


def _check_room(tx: Transaction, chat: Chat) -> None:
    if chat.last_number >= MAX_JOBS_PER_CHAT and count(tx, chat) >= MAX_JOBS_PER_CHAT:
        raise Refusal(
            "This chat already has {most} jobs, which is the limit. Remove some first.",
            most=MAX_JOBS_PER_CHAT,
        )


def _nudge_gap(actor: Actor, kind: str, seconds: int | None) -> int | None:
    if seconds and not kinds.KINDS[kind].takes_nudges:
        raise Refusal("Only a plain reminder can be repeated until it is done.")
    return max(seconds, round(actor.limits.min_interval)) if seconds else None


def _address(actor: Actor, job: Job, draft: Draft) -> None:
    if kinds.of(job).is_plain:
        whom = draft.addressee or Addressee(actor.name if actor.id else "", actor.id)
        job.addressee_id, job.addressee = whom.id, whom.name if actor.chat.is_group else ""
    job.quote_id, job.request_text = draft.quote_id, draft.request_text


def _store(tx: Transaction, chat: Chat, job: Job) -> Job:
    _check_room(tx, chat)
    job.number = chat.last_number = chat.last_number + 1
    tx.add(job)
    tx.flush()
    tx.wake(Queue.JOBS)
    return job


def _reschedule(tx: Transaction, job: Job, schedule: Schedule, first: datetime) -> None:
    """Skips of coming occurrences belonged to the old schedule, and go with it."""
    tx.execute(delete(Run).where(Run.job_id == job.id, Run.due_at > tx.now, Run.status == Status.SKIPPED))
    job.schedule = schedules.dump(schedule)
    if job.state == JobState.UNREADABLE:
        job.state = JobState.ACTIVE
    move_next(tx, job, first)


def _revive(tx: Transaction, job: Job, state: JobState) -> None:
    if job.next_at <= tx.now and repeats(job):
        following = schedule_of(job).next_after(tx.now)
        if following is None:
            raise Refusal("#{number} has no occurrences left. Reschedule or delete it.", number=job.number)
        job.next_at = following
    job.state = state
    _changed(tx, job)


def _stop(tx: Transaction, job: Job, state: JobState) -> None:
    """Also ends its nudges and its waiting turn. An open round still gets its digest."""
    job.state = state
    follow_ups.cancel(tx, job.id, Step.RUN_NOW if kinds.of(job).has_rounds else None)
    waiting = select(Turn).join(Turn.run).where(Run.job_id == job.id, runs.PENDING, Turn.lease_id.is_(None))
    for turn in tx.scalars(waiting.with_for_update(of=Turn)).all():
        assert turn.run
        runs.finish(tx, turn.run, Status.SKIPPED, Reason.JOB_STOPPED)
        tx.delete(turn)
    _changed(tx, job)


def _changed(tx: Transaction, job: Job) -> None:
    if kinds.of(job).has_rounds:
        follow_ups.add(tx, job, Step.CHANGED, tx.now)
    tx.wake(Queue.JOBS)
