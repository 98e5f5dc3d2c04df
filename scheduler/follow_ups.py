"""A job's later steps, such as a nudge. Each is a hidden one-shot job, so there is no second scheduler."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, delete, select

from scheduler import schedules
from storage.database import Queue, Transaction
from storage.models import Job, Kind, Run, Step

_STEP, _TARGET = bindparam("its_step", type_=Job.step.type), bindparam("target", type_=Job.target_id.type)
_MATCHING = (
    Job.parent_id.in_(bindparam("parents")),
    _STEP.is_(None) | (Job.step == _STEP),
    _TARGET.is_(None) | (Job.target_id == _TARGET),
)
_WAITING = select(Job).where(*_MATCHING)
# By default each call would go through every job that the transaction has loaded.
_CANCEL = delete(Job).where(*_MATCHING).execution_options(synchronize_session="fetch")


def add(tx: Transaction, parent: Job | Run, step: Step, at: datetime, target_id: int | None = None) -> None:
    """`Step` says what the target of each is."""
    tx.add(
        Job(
            chat_id=parent.chat_id,
            thread_id=parent.thread_id,
            parent_id=parent.id if isinstance(parent, Job) else parent.job_id,
            kind=Kind.FOLLOW_UP,
            message="",
            step=step,
            target_id=target_id,
            schedule=schedules.dump(schedules.At(at, ZoneInfo("UTC"))),
            next_at=at,
            created_at=tx.now,
        )
    )
    tx.wake(Queue.JOBS)


def waiting(tx: Transaction, job_id: int, step: Step, target_id: int | None = None) -> Sequence[Job]:
    return tx.scalars(_WAITING, {"parents": [job_id], "its_step": step, "target": target_id}).all()


def cancel(tx: Transaction, job_id: int, step: Step | None = None, target_id: int | None = None) -> None:
    tx.execute(_CANCEL, {"parents": [job_id], "its_step": step, "target": target_id})


def cancel_all(tx: Transaction, job_ids: Sequence[int]) -> None:
    tx.execute(_CANCEL, {"parents": job_ids, "its_step": None, "target": None})
