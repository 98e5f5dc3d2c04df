"""A job's later steps, such as a nudge. Each is a hidden one-shot job, so there is no second scheduler."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, delete, select

from scheduler import schedules
from storage.database import Queue, Transaction
from storage.models import Job, Kind, Run, Step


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
    return tx.scalars(select(Job).where(*_matching(job_id, step, target_id))).all()


def cancel(tx: Transaction, job_id: int, step: Step | None = None, target_id: int | None = None) -> None:
    tx.execute(delete(Job).where(*_matching(job_id, step, target_id)))


def _matching(job_id: int, step: Step | None, target_id: int | None) -> list[ColumnElement[bool]]:
    wanted = (Job.parent_id, job_id), (Job.step, step), (Job.target_id, target_id)
    return [column == value for column, value in wanted if value is not None]
