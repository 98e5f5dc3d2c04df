"""Forgetting what is old, in small batches, so that the database stays bounded."""

from datetime import timedelta
from typing import Any

from sqlalchemy import delete, select

from storage.database import Transaction
from storage.models import Delivery, Job, JobState, Notice, Progress, Question, Run, Update
from storage.standups import Round

BATCH = 1000
# Telegram repeats an update for at most a day.
UPDATES_KEPT = timedelta(days=2)
ROUNDS_KEPT = timedelta(days=400)


def prune(tx: Transaction, kept: timedelta) -> bool:
    """Deletes one batch of each kind, never unfinished work. True if more may be left."""
    cutoff = tx.now - kept
    expired: list[tuple[Any, ...]] = [
        (Update, Update.received_at < tx.now - UPDATES_KEPT, Update.event.is_(None)),
        (Delivery, Delivery.created_at < cutoff, Delivery.state != Progress.PENDING),
        (Run, Run.started_at < cutoff, Run.delivery.is_distinct_from(Progress.PENDING)),
        (Job, Job.state == JobState.REMOVED, Job.removed_at < cutoff),
        (Question, Question.created_at < cutoff),
        (Round, Round.opened_at < tx.now - max(kept, ROUNDS_KEPT)),
    ]
    more = False
    for table, *conditions in expired:
        ids = tx.scalars(
            select(table.id).where(*conditions).limit(BATCH).with_for_update(skip_locked=True)
        ).all()
        tx.execute(delete(table).where(table.id.in_(ids)), execution_options={"synchronize_session": False})
        more |= len(ids) == BATCH
    tx.execute(delete(Notice).where(Notice.until < tx.now))
    return more
