"""Noticing that the host's clock has jumped, and undoing what a wrong clock did to the jobs.

A jump forward looks just like downtime. Only a later jump the other way shows that the clock was wrong.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, select, update

from scheduler import firing, follow_ups, jobs, kinds, runs, schedules
from scheduler.schedules import At, Every
from storage import chats
from storage.database import Queue, Transaction
from storage.models import ClockMark, Delivery, Job, Kind, Run, Turn

LOOK_EVERY = timedelta(minutes=5)
SLACK = timedelta(minutes=15)  # less than this is no jump: it may lie between two looks, or two workers
WILD = timedelta(days=60)
LONG_OVERDUE = timedelta(days=7)


def is_wild(tx: Transaction) -> bool:
    """Whether the clock is more likely to be wrong than not, so that nothing should be spent on it yet."""
    mark = tx.get(ClockMark, 1)
    if not mark or abs(tx.now - mark.seen_at) < WILD or _has_returned(mark, tx.now):
        return False
    next_due = firing.next_due(tx)
    return tx.now < mark.seen_at or (next_due is not None and tx.now - next_due > LONG_OVERDUE)


def accept(tx: Transaction) -> None:
    """Takes the clock to be right, and brings the jobs into line if it has jumped."""
    tx.insert_new(ClockMark, [{"id": 1, "seen_at": tx.now}])
    mark = tx.get_one(ClockMark, 1, with_for_update=True, populate_existing=True)
    if abs(tx.now - mark.seen_at) > SLACK:
        has_returned = _has_returned(mark, tx.now)
        if tx.now < mark.seen_at:
            if has_returned:
                _bring_back_early(tx)
            _come_back(tx)
        elif has_returned and mark.before_jump and mark.before_jump - mark.seen_at > WILD:
            # It was far behind, so nothing was missed. A shorter jump may be downtime after all.
            for job in _series(tx, Job.next_at < mark.before_jump):
                if first := jobs.first_unrecorded(tx, job, mark.before_jump):
                    jobs.move_next(tx, job, first)
        mark.before_jump = None if has_returned else mark.seen_at
    mark.seen_at = tx.now


def _has_returned(mark: ClockMark, now: datetime) -> bool:
    """Whether this jump undoes the one before, and leaves the clock no earlier than it was then."""
    before = mark.before_jump
    return before is not None and now >= before and (now < mark.seen_at) == (before < mark.seen_at)


def _come_back(tx: Transaction) -> None:
    """Whatever was planned by the later clock would otherwise wait for that time to come round."""
    for job in _series(tx, Job.next_at > tx.now):
        schedule = jobs.schedule_of(job)
        if isinstance(schedule, Every) and not schedule.has_set_start and schedule.anchor > tx.now:
            gap = timedelta(seconds=schedule.seconds)
            in_step = schedule.anchor + gap * ((tx.now - schedule.anchor) // gap)
            job.schedule = schedules.dump(replace(schedule, anchor=in_step))
        if (first := jobs.first_unrecorded(tx, job, tx.now)) and first < job.next_at:
            jobs.move_next(tx, job, first)
    for step in _locked(tx, Job.kind == Kind.FOLLOW_UP, Job.created_at > tx.now):
        step.next_at, step.created_at = tx.now + (step.next_at - step.created_at), tx.now
    for table in (Delivery, Turn):
        tx.execute(update(table).where(table.ready_at > tx.now).values(ready_at=tx.now))
    for queue in Queue:
        tx.wake(queue)


def _bring_back_early(tx: Transaction) -> None:
    """What the wrong clock sent as overdue has its time still to come."""
    early = select(Run).where(Run.due_at > tx.now, Run.outcome.is_(None)).order_by(Run.id)
    spent = [
        run for run in tx.scalars(early) if run.started_at - run.due_at > SLACK and kinds.of(run).is_plain
    ]
    chats.lock_all(tx, {run.chat_id for run in spent})
    for place, run in enumerate(spent):
        if not run.one_shot:
            # It now counts as an extra run, which frees its occurrence. No two of a job may share a time.
            run.due_at = tx.now - timedelta(milliseconds=len(spent) - place)
        elif not tx.scalar(select(Job.id).filter_by(chat_id=run.chat_id, number=run.number)):
            follow_ups.cancel(tx, run.job_id)
            when = schedules.dump(At(run.due_at, ZoneInfo(run.zone)))
            tx.add(Job(**runs.errand(run), schedule=when, next_at=run.due_at, created_at=tx.now))


def _series(tx: Transaction, condition: ColumnElement[bool]) -> list[Job]:
    return [job for job in _locked(tx, condition) if jobs.is_series(job)]


def _locked(tx: Transaction, *conditions: ColumnElement[bool]) -> Sequence[Job]:
    chats.lock_all(tx, set(tx.scalars(select(Job.chat_id).where(*conditions))))
    return tx.scalars(select(Job).where(*conditions)).all()
