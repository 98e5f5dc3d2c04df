"""Forgetting what is old, in small batches, so that the database stays bounded."""

from datetime import timedelta
from functools import cache
from typing import Any

from sqlalchemy import BindParameter, ColumnElement, Executable, bindparam, delete, exists, select, tuple_
from sqlalchemy.orm import aliased

from storage.database import Transaction
from storage.models import (
    Chat,
    Delivery,
    Job,
    JobState,
    NoticeMark,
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

_BEFORE: BindParameter[Any] = bindparam("before")
_EXPIRED: dict[Any, ColumnElement[bool]] = {
    Update: (Update.received_at < _BEFORE) & Update.event.is_(None),
    Delivery: (Delivery.created_at < _BEFORE) & _SETTLED & ~_OF_HELD_RUN,
    Run: (Run.started_at < _BEFORE) & _FINISHED & ~_NUDGING & ~_HELD,
    Job: (Job.removed_at < _BEFORE) & (Job.state == JobState.REMOVED),
    OpenQuestion: OpenQuestion.created_at < _BEFORE,
    Wording: (Wording.heard_at < _BEFORE) & ~_HAS_JOB,
    DamagedRow: DamagedRow.found_at < _BEFORE,
    WebKey: WebKey.expires_at < _BEFORE,
    NoticeMark: NoticeMark.until < _BEFORE,
    Speaker: (Speaker.heard_at < _BEFORE) & ~_OF_CHANNEL,
    Share: (Share.tokens_day < _BEFORE) & ~Share.is_stopped,
    Round: Round.opened_at < _BEFORE,
}


def prune(tx: Transaction, kept: timedelta) -> bool:
    """Deletes one batch of each kind, never unfinished work. True if more may be left."""
    cutoffs = {
        Update: tx.now - UPDATES_KEPT,
        Wording: tx.now - max(kept, UPDATES_KEPT),
        WebKey: tx.now,
        NoticeMark: tx.now,
        Speaker: tx.now - TRUSTED_FOR,
        Share: tx.now.date().isoformat(),
        Round: tx.now - max(kept, ROUNDS_KEPT),
    }
    return BATCH in [_delete_batch(tx, table, cutoffs.get(table, tx.now - kept)) for table in _EXPIRED]


def _delete_batch(tx: Transaction, table: Any, before: object) -> int:
    if found := tx.connection().execute(_batch(table), {"before": before, "most": BATCH}).all():
        # Asked again, since a row may have changed just before its chat was locked.
        still_expired = delete(table).where(tuple_(*table.__table__.primary_key).in_(found), _EXPIRED[table])
        tx.connection().execute(still_expired, {"before": before})
    return len(found)


@cache
def _batch(table: Any) -> Executable:
    batch = select(*table.__table__.primary_key).where(_EXPIRED[table]).limit(bindparam("most"))
    if table in (Update, DamagedRow):
        return batch
    # A chat that is in use keeps its rows until the next time.
    batch = batch.join(Chat, Chat.id == table.chat_id)
    return batch.with_for_update(of=Chat, skip_locked=True, key_share=True)
