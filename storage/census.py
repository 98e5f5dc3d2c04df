"""Counts over the whole database, each read from an index."""

from datetime import datetime

from sqlalchemy import exists, func, select

from storage.database import Transaction
from storage.models import Delivery, Job, JobState, Lease, Progress, Turn, Update

_ON_ITS_WAY = Delivery.ready_at.is_not(None) & (Delivery.state != Progress.UNDELIVERED)


def jobs_in(tx: Transaction, state: JobState) -> int:
    return tx.execute(select(func.count()).where(Job.state == state)).scalar_one()


def active_jobs(tx: Transaction) -> int:
    return jobs_in(tx, JobState.ACTIVE)


def workers_seen(tx: Transaction, since: datetime) -> int:
    return tx.execute(select(func.count()).where(Lease.renewed_at >= since)).scalar_one()


def owes_an_answer(tx: Transaction) -> bool:
    """Whether anything that a person has sent is still on its way through the bot."""
    stages = (Update.event.is_not(None), Turn.run_id.is_(None), _ON_ITS_WAY)
    return any(tx.scalar(select(exists().where(waiting))) for waiting in stages)


def queue_depths(tx: Transaction) -> dict[str, int]:
    """The outbox's is the number of deliveries that are first in their line, and edits."""
    waiting = {
        "inbox": select(func.count()).where(Update.event.is_not(None)),
        "turns": select(func.count()).select_from(Turn),
        "outbox": select(func.count()).where(_ON_ITS_WAY),
        "overdue": select(func.count()).where(Job.state == JobState.ACTIVE, Job.next_at <= tx.now),
    }
    return {queue: tx.execute(query).scalar_one() for queue, query in waiting.items()}
