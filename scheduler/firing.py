"""Firing: recording a run and advancing its job, together."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import contains_eager

from scheduler import jobs, runs, schedules
from storage.database import Transaction
from storage.models import Chat, Job, JobState, Kind, Run, Status

MOST_MISSED = 100

_ACTIVE = Job.state == JobState.ACTIVE
_DUE = (
    select(Job)
    .join(Job.chat)
    .options(contains_eager(Job.chat))
    .where(_ACTIVE, Job.next_at <= bindparam("now", type_=Job.next_at.type))
    .order_by(Job.next_at, Job.id)
    .limit(bindparam("most"))
    .with_for_update(of=(Chat, Job), skip_locked=True, key_share=True)
)
_NEXT_DUE = select(func.min(Job.next_at)).where(_ACTIVE)


def next_due(tx: Transaction) -> datetime | None:
    return tx.scalar(_NEXT_DUE)


def due(tx: Transaction, most: int) -> Sequence[Job]:
    """Locks the jobs that are due, and their chats, leaving those that another worker has."""
    return tx.scalars(_DUE, {"now": tx.now, "most": most}).all()


def fire(tx: Transaction, batch: Sequence[Job]) -> list[tuple[Chat, Run]]:
    """Returns the new runs, for the caller to act on in this same transaction."""
    fired = []
    busy = runs.busy(tx, [job.parent_id or job.id for job in batch])
    with tx.no_autoflush:
        for job in batch:
            run = _extra_run(tx, job) if job.parent_id and job.message == jobs.RUN_NOW else _advance(tx, job)
            # A last occurrence is never skipped: no later one would make up for it.
            if run.job_id in busy and not run.one_shot:
                runs.finish(tx, run, Status.SKIPPED, "An earlier run was still in hand")
            else:
                busy.add(run.job_id)
                fired.append((job.chat, run))
    tx.flush()
    return fired


def _advance(tx: Transaction, job: Job) -> Run:
    """Starts one run, into which all overdue occurrences merge, and moves the job past them."""
    schedule = jobs.schedule_of(job)
    following = schedule.next_after(job.next_at) if job.recurring else None
    missed = 0
    if following and following <= tx.now:
        missed = schedules.count_between(schedule, job.next_at, tx.now, MOST_MISSED)
        following = schedule.next_after(tx.now)
    run = runs.start(tx, job, job.next_at, schedule.zone, one_shot=following is None, missed=missed)
    if following:
        job.next_at = following
    elif job.kind == Kind.STANDUP:  # its roster must outlast its last prompt
        job.state = JobState.PAUSED
    else:
        tx.delete(job)
    return run


def _extra_run(tx: Transaction, request: Job) -> Run:
    job = tx.get_one(Job, request.parent_id)
    tx.delete(request)
    return runs.start(tx, job, request.next_at, jobs.schedule_of(job).zone, one_shot=not jobs.repeats(job))
