"""Chats that cannot be written to. Their jobs are held, and one delivery at a time tries the chat again.

That probe is a message that was refused, or else a "typing" action. So it costs no tokens.
"""

import logging
from datetime import timedelta

from sqlalchemy import exists, select

from scheduler import jobs, kinds, runs, tasks
from storage import deliveries
from storage.database import Queue, Transaction
from storage.models import Chat, Delivery, Job, JobState, Lane, Progress, Suspension

log = logging.getLogger(__name__)

FIRST_RETRY, LONGEST_RETRY = timedelta(minutes=1), timedelta(hours=4)
STALE_AFTER = timedelta(days=1)  # for an answer or a notice


def suspend(tx: Transaction, chat: Chat, reason: Suspension, refused: Delivery | None = None) -> None:
    """Holds the chat's jobs until `resume`, and records what was waiting as undelivered."""
    if chat.suspended == Suspension.NOT_ALLOWED:
        reason = Suspension.NOT_ALLOWED
    jobs.suspend_chat(tx, chat, reason)
    for row in deliveries.unsent(tx, chat):
        give_up(tx, row)
    if reason == Suspension.UNREACHABLE:
        _start_probing(tx, chat, refused)
    log.info("suspended chat=%s reason=%s", chat.id, reason)


def resume(tx: Transaction, chat: Chat, run_id: int | None = None) -> None:
    """Sends what is still worth sending, and the rest of the message of the run that got through."""
    jobs.resume_chat(tx, chat)
    for row in deliveries.unsent(tx, chat):
        if row.state == Progress.PENDING:
            continue
        row.ready_at, row.attempts = None, 0
        if (run_id and row.run_id == run_id) or _is_worth_sending(tx, row):
            row.state = Progress.PENDING
            deliveries.advance(tx, row)
            if row.run:
                row.run.delivery = Progress.PENDING
    log.info("resumed chat=%s", chat.id)


def probe_all(tx: Transaction) -> None:
    """For chats that have no probe: an import has given them jobs, or an earlier version suspended them."""
    is_probed = exists().where(
        Delivery.chat_id == Chat.id, Delivery.state == Progress.UNDELIVERED, Delivery.ready_at.is_not(None)
    )
    unprobed = select(Chat).where(Chat.suspended == Suspension.UNREACHABLE, ~is_probed)
    for chat in tx.scalars(unprobed.order_by(Chat.id).with_for_update(key_share=True)).all():
        _start_probing(tx, chat, None)


def give_up(tx: Transaction, row: Delivery) -> None:
    row.ready_at = None
    if row.state == Progress.PENDING:
        row.state, row.attempts = Progress.UNDELIVERED, 0
        deliveries.advance(tx, row)
        if row.run:
            row.run.delivery = Progress.UNDELIVERED
            tasks.forget_undelivered(row.run)


def retry_later(tx: Transaction, row: Delivery) -> None:
    """The row counts as undelivered meanwhile, and holds up no other."""
    give_up(tx, row)
    row.ready_at = tx.now + min(FIRST_RETRY * 2 ** min(row.attempts, 20), LONGEST_RETRY)
    row.attempts += 1
    if row.run:
        row.thread_id = row.run.thread_id  # its own topic may be open again by then
    tx.wake(Queue.OUTBOX)


def wait_for_topic(tx: Transaction, row: Delivery) -> None:
    """All that wait for the same topic are tried together, and so keep their order."""
    retry_later(tx, row)
    for other in deliveries.unsent(tx, row.chat):
        if other.state == Progress.UNDELIVERED and other.ready_at and other.thread_id == row.thread_id:
            other.ready_at = row.ready_at


def is_still_wanted(tx: Transaction, row: Delivery) -> bool:
    """A reminder or a report is, until its job has a newer one or is removed."""
    if not (run := row.run) or not kinds.of(run).is_plain:
        return False
    if run.one_shot:
        return True
    return bool(run.job and run.job.state != JobState.REMOVED and not runs.superseded(tx, run))


def has_work(tx: Transaction, chat: Chat) -> bool:
    """Whether silence would cost the chat anything. If not, its next message is soon enough to hear of it."""
    held = Job.state.in_([JobState.ACTIVE, JobState.SUSPENDED])
    has_jobs = tx.scalar(select(exists().where(Job.chat_id == chat.id, held)))
    return bool(has_jobs) or any(row.run and row.run.one_shot for row in deliveries.unsent(tx, chat))


def _is_worth_sending(tx: Transaction, row: Delivery) -> bool:
    if not (run := row.run):
        return row.lane in (Lane.ANSWER, Lane.DUE, Lane.OTHER) and tx.now - row.created_at < STALE_AFTER
    is_latest = run.job and run.job.next_at > tx.now and is_still_wanted(tx, row)
    return bool(run.one_shot or is_latest)


def _start_probing(tx: Transaction, chat: Chat, refused: Delivery | None) -> None:
    if not has_work(tx, chat):
        return
    if refused and (refused.lane == Lane.PROBE or is_still_wanted(tx, refused)):
        retry_later(tx, refused)
        return
    probe = Delivery(chat_id=chat.id, text="", lane=Lane.PROBE, state=Progress.UNDELIVERED, created_at=tx.now)
    tx.add(probe)
    tx.flush()
    retry_later(tx, probe)
