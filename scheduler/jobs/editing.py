"""Adding a job, and changing what it says or when it comes."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import select

from scheduler import follow_ups, kinds, runs, schedules
from scheduler.actor import Actor
from scheduler.jobs import breaks, shares
from scheduler.jobs.checks import MAX_NAME_LENGTH, check, check_message, check_room, require_control
from scheduler.jobs.lookup import is_series, schedule_of
from scheduler.jobs.shares import Ringing
from scheduler.jobs.states import mark_changed
from scheduler.phrases import Refusal
from scheduler.schedules import At, Calendar, Schedule, amend
from storage.database import Queue, Transaction
from storage.models import Chat, Enclosure, Job, JobState, Kind, Outcome, Reason, Run, Seat, Status, Step

# A repeat whose request has waited longer than this does not begin by catching up.
CATCH_UP = timedelta(hours=1)
MOST_SEATS = 50


@dataclass(frozen=True)
class Addressee:
    name: str  # or "everyone", or empty for anyone; @usernames follow it or stand alone
    id: int | None = None
    in_turn: Sequence[Seat] = ()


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
    enclosure: Enclosure | None = None
    request_text: str | None = None
    tools: Sequence[str] = ()  # of servers, which it may use if it is a task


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


def add(tx: Transaction, actor: Actor, draft: Draft) -> Job:
    if actor.own_job_id:
        raise Refusal("A scheduled run may not add jobs.")
    traits = kinds.KINDS[draft.kind]
    if traits.admins_only:
        actor.require_admin(traits.admins_only)
    if actor.chat.is_channel and not traits.suits_channels:
        raise Refusal("A channel takes /post and /poll.")
    traits.check_message(draft.message)
    since = actor.asked_at or tx.now
    if draft.recurring and not isinstance(draft.schedule, At):
        since = max(since, tx.now - CATCH_UP)
    traits.check_schedule(draft.schedule, tx.now)
    job = Job(
        chat_id=actor.chat.id,
        thread_id=actor.thread_id,
        creator_id=actor.id,
        creator_name=actor.name if actor.chat.is_group else "",
        by_member=shares.is_member(actor),
        request_id=actor.message_id,
        kind=draft.kind,
        name=draft.name,
        schedule=schedules.dump(draft.schedule),
        next_at=check(draft.schedule, actor.limits, since, recurring=draft.recurring),
        message=check_message(draft.message),
        recurring=draft.recurring,
        durable=draft.durable,
        tools=list(draft.tools) if draft.tools and traits.uses_model else None,
        nudge_seconds=_nudge_gap(actor, draft.kind, draft.nudge_seconds),
        created_at=tx.now,
    )
    shares.check_ringing(tx, actor, Ringing.of(job))
    _address(actor, job, draft)
    return _store(tx, actor.chat, job)


def add_again(tx: Transaction, chat: Chat, run: Run, when: At, kind: Kind, quote_id: int | None) -> Job:
    """Brings a run back as a one-shot of its own, so that its series is left alone and /jobs shows it."""
    errand: dict[str, Any] = runs.errand(run) | {"kind": kind, "quote_id": quote_id, "request_id": None}
    errand["target_id"] = run.target_id or run.id
    job = Job(**errand, schedule=schedules.dump(when), next_at=when.moment, created_at=tx.now)
    return _store(tx, chat, job)


def change(tx: Transaction, actor: Actor, job: Job, wanted: Change) -> Job:
    """Makes all of the change, or refuses with nothing changed."""
    require_control(actor, job)
    shares.require_welcome(tx, actor)
    kind = wanted.kind or job.kind
    is_plain = kinds.of(job).is_plain and kinds.KINDS[kind].is_plain
    is_reshaped = kind != job.kind or wanted.recurring is False or wanted.durable is False
    if (is_reshaped and not is_plain) or (wanted.message is not None and kinds.of(job).has_rounds):
        raise Refusal("That can be changed only for a reminder or a task.")
    if wanted.name and wanted.name != job.name and len(wanted.name) > MAX_NAME_LENGTH:
        raise Refusal("A name may have {most} characters at most.", most=MAX_NAME_LENGTH)
    message = job.message if wanted.message is None else check_message(wanted.message)
    kinds.KINDS[kind].check_message(message)
    recurring = job.recurring if wanted.recurring is None else wanted.recurring
    if wanted.nudge_seconds is None:
        nudge_seconds = job.nudge_seconds if kinds.KINDS[kind].takes_nudges else None
    else:
        nudge_seconds = _nudge_gap(actor, kind, wanted.nudge_seconds)

    if schedule := wanted.schedule:
        kinds.of(job).check_schedule(schedule, tx.now)
        first = check(schedule, actor.limits, tx.now, recurring=recurring)
        shares.check_ringing(tx, actor, Ringing(schedule, first, recurring, nudge_seconds), job)
        _reschedule(tx, job, schedule, _unless_done_today(tx, job, schedule, first) if recurring else first)
    elif (recurring and not job.recurring) or nudge_seconds not in (None, job.nudge_seconds):
        if recurring and not job.recurring:
            check(schedule_of(job), actor.limits, tx.now)
        shares.check_ringing(tx, actor, Ringing(schedule_of(job), job.next_at, recurring, nudge_seconds), job)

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


def enclose(actor: Actor, job: Job, draft: Draft) -> None:
    """Has the job bring back what the draft does, for messages that arrived after their request."""
    require_control(actor, job)
    job.message, job.quote_id, job.enclosure = check_message(draft.message), draft.quote_id, draft.enclosure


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
    job.next_at = breaks.planned(job, first)
    mark_changed(tx, job)


def count_from(tx: Transaction, job: Job, moment: datetime) -> None:
    """Begins a series anew if it counts from completion."""
    anew = amend.after_completion(schedule_of(job), moment) if is_series(job) else None
    if anew and (first := anew.next_after(max(moment, tx.now))):
        job.schedule = schedules.dump(anew)
        move_next(tx, job, first)


def seat(job: Job, people: Sequence[Seat]) -> None:
    """Makes the job go to these people in turn. The caller has checked who may."""
    if len({who.id or who.name.casefold() for who in people}) < len(people):
        raise Refusal("Each person can be in a rotation only once.")
    if len(people) > MOST_SEATS:
        raise Refusal("A rotation can have {most} people.", most=MOST_SEATS)
    job.rotation, job.addressee, job.addressee_id = list(people), " ".join(who.name for who in people), None


def _nudge_gap(actor: Actor, kind: str, seconds: int | None) -> int | None:
    if seconds and not kinds.KINDS[kind].takes_nudges:
        raise Refusal("Only a plain reminder can be repeated until it is done.")
    return max(seconds, shares.shortest_nudge(actor)) if seconds else None


def _address(actor: Actor, job: Job, draft: Draft) -> None:
    if kinds.of(job).is_plain:
        whom = draft.addressee or Addressee(actor.name if actor.id else "", actor.id)
        job.addressee_id, job.addressee = whom.id, whom.name if actor.chat.is_group else ""
        queue = job.rotation or []
        # Mending a typo must not start the turns afresh.
        is_same = {who.name for who in queue} == {who.name for who in whom.in_turn}
        job.rotation = None
        if whom.in_turn:
            seat(job, queue if is_same else whom.in_turn)
    job.quote_id, job.request_text = draft.quote_id, draft.request_text
    job.enclosure = draft.enclosure or job.enclosure


def _store(tx: Transaction, chat: Chat, job: Job) -> Job:
    check_room(tx, chat)
    if job.by_member:
        shares.check_room(tx, chat, job.creator_id)
    job.number = chat.last_number = chat.last_number + 1
    tx.add(job)
    tx.flush()
    tx.wake(Queue.JOBS)
    return job


def _reschedule(tx: Transaction, job: Job, schedule: Schedule, first: datetime) -> None:
    _keep_skipped_days(tx, job)
    job.schedule = schedules.dump(schedule)
    if isinstance(schedule, At):  # that very moment is wanted
        job.breaks = None
    else:  # a snooze that repeats is a series of its own
        job.target_id = None
    if job.state == JobState.UNREADABLE:
        job.state = JobState.ACTIVE
    move_next(tx, job, first)


def _unless_done_today(tx: Transaction, job: Job, schedule: Schedule, first: datetime) -> datetime:
    """Moving a daily pill from 8 to 9 must not ask for it again on the day that it was taken at 8."""
    last = next(iter(runs.history(tx, tx.get_one(Chat, job.chat_id), 1, job.number)), None)
    is_daily = isinstance(schedule, Calendar) and len(schedule.times) == 1
    if not (is_daily and last and last.outcome == Outcome.DONE):
        return first
    is_same_day = last.due_at.astimezone(schedule.zone).date() == first.astimezone(schedule.zone).date()
    return (is_same_day and schedule.next_after(first)) or first


def _keep_skipped_days(tx: Transaction, job: Job) -> None:
    """Skipping a day's only occurrence takes that day off. Other skips go with the old schedule."""
    passed_over = select(Run).where(Run.job_id == job.id, Run.due_at > tx.now, Run.status == Status.SKIPPED)
    for run in tx.scalars(passed_over).all():
        if is_series(job) and not kinds.of(job).has_rounds:
            old = schedule_of(job)
            [day] = breaks.of_days([run.due_at.astimezone(old.zone).date()], old.zone)
            if schedules.count_between(old, day.start - runs.ASIDE, day.end - runs.ASIDE, 2) == 1:
                breaks.add(job, [day], tx.now)
        if run.reason != Reason.DONE_EARLY:
            tx.delete(run)
    tx.flush()
