"""Counts over the whole database, each read from an index."""

from sqlalchemy import func, select

from storage.database import Transaction
from storage.models import Delivery, Job, JobState, Turn, Update


def active_jobs(tx: Transaction) -> int:
    return tx.execute(select(func.count()).where(Job.state == JobState.ACTIVE)).scalar_one()


def queue_depths(tx: Transaction) -> dict[str, int]:
    """The outbox's is the number of deliveries that are first in their chat's line, and edits."""
    waiting = {
        "inbox": select(func.count()).where(Update.event.is_not(None)),
        "turns": select(func.count()).select_from(Turn),
        "outbox": select(func.count()).where(Delivery.ready_at.is_not(None)),
        "overdue": select(func.count()).where(Job.state == JobState.ACTIVE, Job.next_at <= tx.now),
    }
    return {queue: tx.execute(query).scalar_one() for queue, query in waiting.items()}
