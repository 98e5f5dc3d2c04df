"""What each answer from Telegram means for a delivery."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from telegram.error import ChatMigrated, RetryAfter, TelegramError

from bot.i18n import locale_of
from bot.services import reachability
from bot.telegram import mentions, outbox
from bot.telegram.client import retry_after
from bot.telegram.outbox import Message
from bot.telegram.refusals import Cause, cause_of
from bot.telegram.text import MAX_UNITS, Text, units
from bot.views import delivery as views
from scheduler import kinds, reminders
from storage import chats, deliveries
from storage.database import Transaction
from storage.models import About, Delivery, Lane, Progress, Subject, Suspension

log = logging.getLogger(__name__)

FIRST_PAUSE, LONGEST_PAUSE = 0.25, 10  # seconds between attempts in an outage
# A message that has failed so often, and for so long, may be what causes the failures.
SUSPECT_ATTEMPTS, SUSPECT_AGE = 5, timedelta(minutes=2)
NOTICE_GAP = timedelta(hours=1)
# The refusals of one message that may pass.
RETRIES = {Cause.TOPIC_CLOSED: reachability.wait_for_topic, Cause.OUTAGE: reachability.retry_later}


@dataclass(frozen=True)
class NotYet:
    seconds: float


@dataclass(frozen=True)
class Attempt:
    delivery: Delivery  # as it was when picked
    result: int | NotYet | Exception  # the message's id, if it was sent


def settle(tx: Transaction, attempts: Sequence[Attempt]) -> list[float]:
    """Returns how many seconds after its due time each newly delivered run arrived."""
    by_id = {attempt.delivery.id: attempt for attempt in attempts}
    lateness = []
    for row in deliveries.hold(tx, [attempt.delivery for attempt in attempts]):
        picked = by_id[row.id].delivery
        match by_id[row.id].result:
            case int(message_id):
                if row.state != Progress.DELIVERED and row.run and row.is_last_part:
                    lateness.append((tx.now - row.run.due_at).total_seconds())
                _sent(tx, row, picked, message_id)
            case NotYet(seconds):
                _postpone(tx, row, seconds)
            case Exception() as error:
                _refused(tx, row, picked, error)
    return lateness


def _sent(tx: Transaction, row: Delivery, picked: Delivery, message_id: int) -> None:
    was = row.state
    row.state, row.sent_at = Progress.DELIVERED, tx.now
    row.attempts, row.ready_at, row.document = 0, None, None
    if row.chat.telegram_id == picked.chat.telegram_id:
        row.message_id = message_id
    if row.revision != picked.revision:  # it was rewritten in flight
        row.ready_at = tx.now + (outbox.SHARED_EDIT_GAP if row.chat.is_group else timedelta())
    if was == Progress.DELIVERED:
        return
    deliveries.advance(tx, row)
    if row.run and row.is_last_part and row.run.delivery == was:
        row.run.delivery, row.run.delivered_at = Progress.DELIVERED, tx.now
    if row.run and row.is_last_part:  # only now, so that the chat is never left without one
        for earlier in reminders.replaced_by(tx, row.run):
            deliveries.retract(tx, row.chat, Subject(About.RUN, earlier.id), before=row)
    if row.chat.is_group:
        _mention_the_rest(tx, row)
    if picked.chat.suspended == row.chat.suspended == Suspension.UNREACHABLE:
        reachability.resume(tx, row.chat, row.run_id)
    if not (row.text or row.files):  # a probe that showed nothing
        tx.delete(row)


def _mention_the_rest(tx: Transaction, row: Delivery) -> None:
    # In a model's report, an @name is more often someone on another site than in this group.
    is_peoples_own = bool(row.run and not kinds.of(row.run).uses_model)
    for names in mentions.calls(Text(row.text, tuple(row.entities)), usernames=is_peoples_own):
        call = Message(names, subject=row.subject, reply_to=row.message_id)
        outbox.put(tx, row.chat, row.thread_id, call, lane=Lane.MENTIONS)


def _refused(tx: Transaction, row: Delivery, picked: Delivery, error: Exception) -> None:
    """A row that is neither postponed nor given up is tried again at once."""
    cause = cause_of(error)
    if picked.message_id and cause == Cause.NOT_MODIFIED:
        _sent(tx, row, picked, picked.message_id)
        return
    reason = error.message if isinstance(error, TelegramError) else type(error).__name__
    log.warning("send refused delivery=%s chat=%s: %s", row.id, row.chat_id, reason)
    if row.chat.telegram_id != picked.chat.telegram_id:
        return  # the old group refused it, and the chat has moved since
    if isinstance(error, ChatMigrated):
        chats.move(tx, row.chat, error.new_chat_id)
    elif isinstance(error, RetryAfter):
        _postpone(tx, row, retry_after(error))
    elif row.ready_at is None:
        pass  # it was given up in flight
    elif cause == Cause.TOPIC_CLOSED and row.thread_id:
        row.thread_id, row.reply_to = 0, None  # only this message: the topic may be reopened
    elif cause == Cause.CONTENT and row.files and not row.message_id:
        row.text, row.files = f"{row.text}\n{views.file_refused(locale_of(row.chat))}".lstrip(), None
    elif cause == Cause.CONTENT and _can_simplify(row):
        _simplify(row)
    elif row.state == Progress.UNDELIVERED and row.chat.suspended == Suspension.UNREACHABLE:
        _probe_refused(tx, row, cause)
    elif cause == Cause.CHAT_CLOSED or (cause in (Cause.CONTENT, Cause.OTHER) and _is_needed_probe(tx, row)):
        reachability.give_up(tx, row)
        is_unsent = row.state == Progress.UNDELIVERED
        reachability.suspend(tx, row.chat, Suspension.UNREACHABLE, row if is_unsent else None)
    elif cause == Cause.OUTAGE and row.state != Progress.UNDELIVERED:
        _wait_out(tx, row)
    else:
        _set_aside(tx, row, cause)


def _is_needed_probe(tx: Transaction, row: Delivery) -> bool:
    """A chat that refuses even the plain notice of a refusal is closed, whatever Telegram calls it."""
    return row.lane == Lane.PROBE and reachability.has_work(tx, row.chat)


def _probe_refused(tx: Transaction, row: Delivery, cause: Cause) -> None:
    if not reachability.has_work(tx, row.chat):
        reachability.give_up(tx, row)
    elif cause in (Cause.CHAT_CLOSED, Cause.OUTAGE) or (
        row.lane == Lane.PROBE and cause != Cause.TOPIC_CLOSED
    ):
        reachability.retry_later(tx, row)
    else:  # the chat is open, and the trouble is this message's own
        reachability.resume(tx, row.chat, row.run_id)


def _wait_out(tx: Transaction, row: Delivery) -> None:
    """One message that always fails looks like an outage. Letting another try tells which it is."""
    row.attempts += 1
    _postpone(tx, row, min(FIRST_PAUSE * 2 ** min(row.attempts - 1, 8), LONGEST_PAUSE))
    if row.state != Progress.PENDING:
        return
    if deliveries.first_in_line(tx, row) != row.id:
        row.ready_at = None  # it has had its try
    elif row.attempts >= SUSPECT_ATTEMPTS and tx.now - row.created_at > SUSPECT_AGE:
        if deliveries.was_overtaken(tx, row):
            _set_aside(tx, row, Cause.OUTAGE)
        else:
            deliveries.let_another_try(tx, row)


def _set_aside(tx: Transaction, row: Delivery, cause: Cause) -> None:
    """The chat's other messages go on. It is told, unless it was the notice that failed."""
    is_news = row.state == Progress.PENDING and row.lane != Lane.PROBE
    retry = RETRIES.get(cause)
    if retry and row.state != Progress.DELIVERED and reachability.is_still_wanted(tx, row):
        retry(tx, row)
        return
    reachability.give_up(tx, row)
    is_one_shot = bool(row.run and row.run.one_shot)
    if is_news and (is_one_shot or chats.first_notice(tx, row.chat, "undelivered", tx.now + NOTICE_GAP)):
        outbox.put(tx, row.chat, row.thread_id, views.undelivered(locale_of(row.chat)), lane=Lane.PROBE)


def _can_simplify(row: Delivery) -> bool:
    return bool(row.entities or row.reply_to or row.markup)


def _simplify(row: Delivery) -> None:
    """Takes away what Telegram may have objected to: first the formatting, then the buttons."""
    if not (row.entities or row.reply_to):
        row.markup = None
    for address in dict.fromkeys(entity["url"] for entity in row.entities if "url" in entity):
        if units(longer := f"{row.text}\n{address}") <= MAX_UNITS:
            row.text = longer
    row.entities, row.reply_to = [], None


def _postpone(tx: Transaction, row: Delivery, seconds: float) -> None:
    if row.ready_at:
        row.ready_at = tx.now + timedelta(seconds=seconds)
