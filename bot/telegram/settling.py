"""What each answer from Telegram means for a delivery."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import select
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from bot.telegram import outbox
from bot.telegram.client import retry_after
from bot.telegram.text import MAX_UNITS, units
from scheduler import jobs
from storage import chats, deliveries
from storage.database import Transaction
from storage.models import Chat, Delivery, Kind, Progress

log = logging.getLogger(__name__)

UNREACHABLE = "unreachable"
FIRST_PAUSE, LONGEST_PAUSE = 0.25, 10  # seconds between attempts in an outage
LATE = timedelta(minutes=1)
NOTICE_GAP = timedelta(hours=1)
UNDELIVERED = "⚠️ Telegram refused one of my messages to this chat, so it was not delivered."
HELD_BACK = "Late: I could not write here when this was due."

# Lower-cased parts of Telegram's descriptions. An error that is not listed never suspends a chat.
TOPIC_GONE = ("thread not found", "topic_closed", "topic_deleted")
CHAT_GONE = (
    *("blocked by the user", "is deactivated", "can't initiate conversation", "was kicked", "not a member"),
    *("chat was deleted", "chat not found"),
    *("not enough rights to send text", "no write access", "need administrator rights"),
    *("chat_write_forbidden", "no rights to send"),
)


@dataclass(frozen=True)
class NotYet:
    seconds: float


@dataclass(frozen=True)
class Attempt:
    delivery: Delivery  # as it was when picked
    result: int | NotYet | Exception  # the message's id, if it was sent

    @property
    def hit_outage(self) -> bool:
        answered = BadRequest | Forbidden | ChatMigrated | RetryAfter
        return isinstance(self.result, TelegramError) and not isinstance(self.result, answered)


def settle(tx: Transaction, attempts: Sequence[Attempt]) -> list[float]:
    """Returns how many seconds after its due time each newly delivered run arrived."""
    by_id = {attempt.delivery.id: attempt for attempt in attempts}
    lateness = []
    for row in deliveries.hold(tx, [attempt.delivery for attempt in attempts]):
        attempt, was_pending = by_id[row.id], row.state == Progress.PENDING
        match attempt.result:
            case int(message_id):
                _sent(tx, row, attempt.delivery, message_id)
                if was_pending and row.run and row.is_last_part:
                    lateness.append((tx.now - row.run.due_at).total_seconds())
            case NotYet(seconds):
                _postpone(tx, row, seconds)
            case Exception() as error:
                _refused(tx, row, attempt, error)
    return lateness


def suspend(tx: Transaction, chat: Chat, reason: str) -> None:
    """Holds the chat's jobs until `resume`, and records what was waiting as undelivered."""
    jobs.suspend_chat(tx, chat, reason)
    for row in _in_state(tx, chat, Progress.PENDING):
        _give_up(tx, row)
    log.info("suspended chat=%s reason=%s", chat.id, reason)


def resume(tx: Transaction, chat: Chat) -> None:
    """A one-shot that could not be delivered has no later occurrence, so it is sent now."""
    jobs.resume_chat(tx, chat)
    for row in _in_state(tx, chat, Progress.UNDELIVERED):
        if row.run and row.run.one_shot:
            row.state = row.run.delivery = Progress.PENDING
            _mark_if_late(tx, row)
            deliveries.advance(tx, chat.id)
    log.info("resumed chat=%s", chat.id)


def _in_state(tx: Transaction, chat: Chat, state: Progress) -> Sequence[Delivery]:
    return tx.scalars(select(Delivery).filter_by(chat_id=chat.id, state=state)).all()


def _sent(tx: Transaction, row: Delivery, picked: Delivery, message_id: int) -> None:
    if row.state == Progress.PENDING:
        deliveries.advance(tx, row.chat_id)
        if row.run and row.is_last_part and row.run.delivery == Progress.PENDING:
            row.run.delivery = Progress.DELIVERED
    row.state, row.sent_at = Progress.DELIVERED, tx.now
    row.attempts, row.ready_at, row.document = 0, None, None
    if row.chat.telegram_id == picked.chat.telegram_id:
        row.message_id = message_id
    if row.revision != picked.revision:  # it was rewritten in flight
        row.ready_at = tx.now + (outbox.SHARED_EDIT_GAP if row.chat.is_group else timedelta())


def _refused(tx: Transaction, row: Delivery, attempt: Attempt, error: Exception) -> None:
    """A row that is neither postponed nor given up is tried again at once."""
    reason = error.message.lower() if isinstance(error, TelegramError) else type(error).__name__
    edited_id = attempt.delivery.message_id
    if edited_id and "not modified" in reason:
        _sent(tx, row, attempt.delivery, edited_id)
        return
    log.warning("send refused delivery=%s chat=%s: %s", row.id, row.chat_id, reason[:100])
    if row.chat.telegram_id != attempt.delivery.chat.telegram_id:
        return  # the old group refused it, and the chat has moved since
    if isinstance(error, RetryAfter):
        _postpone(tx, row, retry_after(error))
    elif isinstance(error, ChatMigrated):
        chats.move(tx, row.chat, error.new_chat_id)
    elif attempt.hit_outage:
        _postpone(tx, row, min(FIRST_PAUSE * 2 ** min(row.attempts, 8), LONGEST_PAUSE))
        row.attempts += 1
        for waiting in _in_state(tx, row.chat, Progress.PENDING):
            _mark_if_late(tx, waiting)
    elif row.thread_id and any(words in reason for words in TOPIC_GONE):
        row.thread_id, row.reply_to = 0, None  # only this message: the topic may be reopened
    elif any(words in reason for words in CHAT_GONE):
        _give_up(tx, row)
        suspend(tx, row.chat, UNREACHABLE)
    elif isinstance(error, BadRequest) and "to edit not found" not in reason and _can_simplify(row):
        _simplify(row)
    else:
        _give_up(tx, row)
        if not edited_id and chats.first_notice(tx, row.chat, "undelivered", tx.now + NOTICE_GAP):
            outbox.put(tx, row.chat, row.thread_id, outbox.Message(UNDELIVERED))


def _can_simplify(row: Delivery) -> bool:
    return bool(row.entities or row.reply_to or row.markup)


def _simplify(row: Delivery) -> None:
    """Takes away what Telegram may have objected to: first the formatting, then the buttons."""
    if not (row.entities or row.reply_to):
        row.markup = None
    for address in dict.fromkeys(entity["url"] for entity in row.entities if "url" in entity):
        _append(row, address)
    row.entities, row.reply_to = [], None


def _mark_if_late(tx: Transaction, row: Delivery) -> None:
    if row.run_id and row.is_last_part and tx.now - row.created_at > LATE and HELD_BACK not in row.text:
        _append(row, HELD_BACK)


def _append(row: Delivery, line: str) -> None:
    """Adds a last line, if there is room."""
    if units(longer := f"{row.text}\n{line}") <= MAX_UNITS:
        row.text = longer


def _postpone(tx: Transaction, row: Delivery, seconds: float) -> None:
    if row.ready_at:
        row.ready_at = tx.now + timedelta(seconds=seconds)


def _give_up(tx: Transaction, row: Delivery) -> None:
    row.ready_at = None
    if row.state == Progress.PENDING:
        row.state = Progress.UNDELIVERED
        deliveries.advance(tx, row.chat_id)
        if row.run:
            row.run.delivery = Progress.UNDELIVERED
            if (job := row.run.job) and job.kind == Kind.TASK:
                job.last_result = job.note = ""  # or its next run would take unseen news for old
