"""Pausing, resuming, skipping, running, removing and restoring jobs."""

from collections.abc import Callable, Sequence
from datetime import datetime
from enum import StrEnum, auto

from sqlalchemy import bindparam, select

from scheduler import follow_ups, kinds, runs
from scheduler.actor import Actor
from scheduler.jobs import breaks, shares
from scheduler.jobs.checks import (
    check_room,
    require_control,
)
from scheduler.jobs.lookup import (
    first_unrecorded,
    is_readable,
    listing,
    repeats,
    schedule_of,
    upcoming,
)
from scheduler.phrases import Phrase, Refusal
from scheduler.schedules import At
from storage.database import Queue, Transaction
from storage.models import Break, Chat, Job, JobState, Reason, Run, Status, Step, Turn

_WAITING_TURNS = (
    select(Turn)
    .join(Turn.run)
    .where(Run.job_id.in_(bindparam("jobs")), runs.PENDING, Turn.lease_id.is_(None))
    .with_for_update(of=Turn)
)


class Verb(StrEnum):
    PAUSE = auto()
    RESUME = auto()
    SKIP = auto()
    RUN = auto()
    REMOVE = auto()
    RESTORE = auto()


class StaleSkip(Refusal):
    """The job has moved on since the button or the page was shown."""


def apply(tx: Transaction, actor: Actor, job: Job, verb: Verb, shown_next: int | None = None) -> None:
    """`shown_next` is the next time that the actor saw, in epoch seconds, so that they skip no other."""
    if verb == Verb.SKIP and shown_next not in (None, int(job.next_at.timestamp())):
        raise StaleSkip(Phrase("That occurrence has passed or was skipped already."))
    operations: dict[Verb, Callable[[Transaction, Actor, Job], None]] = {
        Verb.PAUSE: pause,
        Verb.RESUME: resume,
        Verb.SKIP: skip,
        Verb.RUN: run_now,
        Verb.REMOVE: remove,
        Verb.RESTORE: restore,
    }
    operations[verb](tx, actor, job)


def pause(tx: Transaction, actor: Actor, *chosen: Job) -> None:
    for job in chosen:
        require_control(actor, job)
    _stop(tx, chosen, JobState.PAUSED)


def pause_during(tx: Transaction, actor: Actor, job: Job, wanted: Sequence[Break]) -> None:
    """The job goes on by itself afterwards, even if it had been paused with no end."""
    require_control(actor, job)
    if kinds.of(job).has_rounds:
        raise Refusal("For a standup, send /standup no standup on and the days.")
    if all(each.end <= tx.now for each in wanted):
        raise Refusal("That time has passed.")
    if job.state == JobState.PAUSED:
        resume(tx, actor, job)
    breaks.add(job, wanted, tx.now)
    if job.nudge_seconds and breaks.current(job, tx.now):
        follow_ups.cancel(tx, job.id, Step.NUDGE)
    job.next_at = breaks.planned(job, job.next_at)


def end_breaks(tx: Transaction, actor: Actor, job: Job, ended: Sequence[Break]) -> None:
    require_control(actor, job)
    job.breaks = [each for each in breaks.ahead(job, tx.now) if each not in ended] or None
    schedule = schedule_of(job)
    if isinstance(schedule, At):
        first: datetime | None = schedule.moment
    else:
        first = first_unrecorded(tx, job, tx.now) if job.recurring else schedule.next_after(tx.now)
    if first:
        job.next_at = min(job.next_at, breaks.planned(job, first))
    mark_changed(tx, job)


def resume(tx: Transaction, actor: Actor, job: Job) -> None:
    """A repeat goes on from now; a one-shot whose time has passed arrives at once, late."""
    require_control(actor, job)
    if job.state != JobState.ACTIVE:
        _revive(tx, actor, job, JobState.ACTIVE)
        job.failures = 0
    elif job.breaks:
        end_breaks(tx, actor, job, breaks.current(job, tx.now) or job.breaks)


def skip(tx: Transaction, actor: Actor, job: Job) -> None:
    """Passes over the next occurrence, and records that."""
    require_control(actor, job)
    if job.state == JobState.PAUSED:
        raise Refusal("#{number} is paused, so there is nothing to skip.", number=job.number)
    if upcoming(job, 1) != [job.next_at]:
        raise Refusal("A day off comes first. To add another, send /standup no standup on and the day.")
    schedule = schedule_of(job)
    following = breaks.next_after(job, max(job.next_at, tx.now))
    if following is None:
        raise Refusal(
            "#{number} has no later occurrence. Reschedule or delete it instead.", number=job.number
        )
    run = runs.start(tx, runs.Occurrence(job, job.next_at, schedule.zone, one_shot=False))
    runs.finish(tx, run, Status.SKIPPED, Reason.ON_REQUEST)
    job.next_at = following
    mark_changed(tx, job)


def run_now(tx: Transaction, actor: Actor, job: Job) -> None:
    """Fires the job once more, leaving its state and its next time as they are."""
    require_control(actor, job)
    schedule_of(job)
    if follow_ups.waiting(tx, job.id, Step.RUN_NOW) or runs.busy(tx, [job.id]):
        raise Refusal("#{number} is already running.", number=job.number)
    shares.check_extra_ring(tx, actor)
    follow_ups.add(tx, job, Step.RUN_NOW, tx.now)


def remove(tx: Transaction, actor: Actor, *chosen: Job) -> None:
    for job in chosen:
        require_control(actor, job, removed_too=True)
    present = [job for job in chosen if job.state != JobState.REMOVED]
    for job in present:
        job.removed_from, job.removed_at = job.state, tx.now
    _stop(tx, present, JobState.REMOVED)


def restore(tx: Transaction, actor: Actor, job: Job) -> None:
    require_control(actor, job, removed_too=True)
    if job.state == JobState.REMOVED:
        check_room(tx, actor.chat)
        if shares.is_member(actor):
            shares.check_room(tx, actor.chat, job.creator_id)
        kinds.of(job).check_restore(tx, job)
        _revive(tx, actor, job, JobState.PAUSED if job.removed_from == JobState.PAUSED else JobState.ACTIVE)
        job.removed_from = job.removed_at = None


def end_conversation(tx: Transaction, chat: Chat, thread_id: int) -> Sequence[Job]:
    """Removes the topic's jobs that were to last only as long as its conversation, whoever made them."""
    ended = listing(tx, chat, thread_id=thread_id, durable=False)
    remove(tx, Actor.operator(chat), *ended)
    return ended


def suspend_chat(tx: Transaction, chat: Chat, reason: str) -> None:
    chat.suspended = reason
    _shift(tx, chat, JobState.ACTIVE, JobState.SUSPENDED)


def resume_chat(tx: Transaction, chat: Chat) -> None:
    """What fell due meanwhile arrives as it does after downtime."""
    chat.suspended = None
    _shift(tx, chat, JobState.SUSPENDED, JobState.ACTIVE)
    tx.wake(Queue.JOBS)


def mark_changed(tx: Transaction, job: Job) -> None:
    if kinds.of(job).has_rounds:
        follow_ups.add(tx, job, Step.CHANGED, tx.now)
    tx.wake(Queue.JOBS)


def _shift(tx: Transaction, chat: Chat, old: JobState, new: JobState) -> None:
    for job in tx.scalars(select(Job).filter_by(chat_id=chat.id)):
        if job.state == old:
            job.state = new


def _revive(tx: Transaction, actor: Actor, job: Job, state: JobState) -> None:
    first = job.next_at
    if job.next_at <= tx.now and repeats(job):
        following = breaks.next_after(job, tx.now)
        if following is None:
            raise Refusal("#{number} has no occurrences left. Reschedule or delete it.", number=job.number)
        first = following
    if is_readable(job):
        shares.check_ringing(tx, actor, shares.Ringing.of(job)._replace(first=max(first, tx.now)), job)
    job.state, job.next_at = state, first
    mark_changed(tx, job)


def _stop(tx: Transaction, chosen: Sequence[Job], state: JobState) -> None:
    """Also ends their nudges and their waiting turns. An open round still gets its digest."""
    if not chosen:
        return
    for job in chosen:
        job.state = state
        mark_changed(tx, job)
        if kinds.of(job).has_rounds:
            follow_ups.cancel(tx, job.id, Step.RUN_NOW)
    follow_ups.cancel_all(tx, [job.id for job in chosen if not kinds.of(job).has_rounds])
    for turn in tx.scalars(_WAITING_TURNS, {"jobs": [job.id for job in chosen]}).all():
        assert turn.run
        runs.finish(tx, turn.run, Status.SKIPPED, Reason.JOB_STOPPED)
        tx.delete(turn)
