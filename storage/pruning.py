"""Forgetting what is old, in small batches, so that the database stays bounded."""

from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, delete, exists, select, tuple_
from sqlalchemy.orm import aliased

from storage.database import Transaction
from storage.models import (
    Chat,
    Delivery,
    Job,
    JobState,
    Notice,
    OpenQuestion,
    Progress,
    Round,
    Run,
    Share,
    Status,
    Update,
)
from storage.repairs import DamagedRow
from storage.speakers import TRUSTED_FOR, Speaker
from storage.web_keys import WebKey
from storage.wordings import Wording

BATCH = 1000
# Telegram repeats an update for at most a day.
UPDATES_KEPT = timedelta(days=2)
ROUNDS_KEPT = timedelta(days=400)

_later = aliased(Run)
_FINISHED = Run.finished_at.is_not(None) & Run.delivery.is_distinct_from(Progress.PENDING)
_SUPERSEDED = exists().where(_later.job_id == Run.job_id, _later.id > Run.id, _later.status == Status.OK)
# Nudges repeat their job's latest run, and can go on for longer than history is kept.
_NUDGING = exists().where(Job.parent_id == Run.job_id) & ~_SUPERSEDED
# An old message's edit is acted on only while a job that it asked for is there.
_HAS_JOB = exists().where(Job.chat_id == Wording.chat_id, Job.request_id == Wording.message_id)
_SETTLED = (Delivery.state != Progress.PENDING) & Delivery.ready_at.is_(None)  # no edit is waiting either
# A one-shot that could not be delivered waits for its chat, however long that takes.
_HELD = Run.one_shot & Run.delivery.is_not_distinct_from(Progress.UNDELIVERED) & Run.number.is_not(None)
_OF_HELD_RUN = exists().where(Run.id == Delivery.run_id, _HELD)
# Nobody speaks in a channel, so whoever brought the bot there would never be heard again.
_channel = aliased(Chat)
_OF_CHANNEL = exists().where(_channel.id == Speaker.chat_id, _channel.is_channel)


def prune(tx: Transaction, kept: timedelta) -> bool:
    """Deletes one batch of each kind, never unfinished work. True if more may be left."""
    cutoff = tx.now - kept
    deleted = [
        _delete_batch(tx, Update, Update.received_at < tx.now - UPDATES_KEPT, Update.event.is_(None)),
        _delete_batch(tx, Delivery, Delivery.created_at < cutoff, _SETTLED, ~_OF_HELD_RUN),
        _delete_batch(tx, Run, Run.started_at < cutoff, _FINISHED, ~_NUDGING, ~_HELD),
        _delete_batch(tx, Job, Job.state == JobState.REMOVED, Job.removed_at < cutoff),
        _delete_batch(tx, OpenQuestion, OpenQuestion.created_at < cutoff),
        _delete_batch(tx, Wording, Wording.heard_at < tx.now - max(kept, UPDATES_KEPT), ~_HAS_JOB),
        _delete_batch(tx, DamagedRow, DamagedRow.found_at < cutoff),
        _delete_batch(tx, WebKey, WebKey.expires_at < tx.now),
        _delete_batch(tx, Notice, Notice.until < tx.now),
        _delete_batch(tx, Speaker, Speaker.heard_at < tx.now - TRUSTED_FOR, ~_OF_CHANNEL),
        _delete_batch(tx, Share, Share.tokens_day < tx.now.date().isoformat(), ~Share.is_stopped),
        _delete_batch(tx, Round, Round.opened_at < tx.now - max(kept, ROUNDS_KEPT)),
    ]
    return BATCH in deleted


def _delete_batch(tx: Transaction, table: Any, *expired: ColumnElement[bool]) -> int:
    key = list(table.__table__.primary_key)
    batch = select(*key).where(*expired).limit(BATCH)
    if table not in (Update, DamagedRow):  # a chat that is in use keeps its rows until the next time
        batch = batch.join(Chat, Chat.id == table.chat_id)
        batch = batch.with_for_update(of=Chat, skip_locked=True, key_share=True)
    if found := tx.execute(batch).all():
        # Asked again, since a row may have changed just before its chat was locked.
        still_expired = delete(table).where(tuple_(*key).in_(found), *expired)
        tx.execute(still_expired, execution_options={"synchronize_session": False})
    return len(found)
