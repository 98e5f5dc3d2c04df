"""The outbox's rows. Picking one costs the same however deep the outbox is."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

from sqlalchemy import bindparam, func, insert, select, union_all, update
from sqlalchemy.orm import aliased, joinedload

from storage import chats
from storage.base import Json
from storage.database import Queue, Transaction
from storage.models import Chat, Delivery, Lane, Progress, Subject
from storage.models.outbox import PENDING_LITERAL

_NOW = bindparam("now", type_=Delivery.ready_at.type)
_other = aliased(Delivery)
_IN_LINE = (
    (_other.chat_id == bindparam("chat"))
    & (_other.lane == bindparam("in_lane"))
    & (_other.asker_id == bindparam("asker"))
    & (_other.state == PENDING_LITERAL)
)
_FIRST_IN_LINE = select(func.min(_other.id)).where(_IN_LINE)
_LEAST_TRIED = select(_other).where(_IN_LINE).order_by(_other.attempts, _other.id).limit(1)
_INSERT = insert(Delivery)
_ADVANCE = (
    update(Delivery)
    .where(Delivery.id == _FIRST_IN_LINE.scalar_subquery(), Delivery.ready_at.is_(None))
    .values(ready_at=_NOW)
)
_FIRST_OF_EACH_LANE = union_all(
    *(
        select(_other.id)
        .where(_other.lane == lane, _other.ready_at <= _NOW, _other.chat_id.not_in(bindparam("busy")))
        .order_by(_other.ready_at)
        .limit(bindparam("most"))
        .subquery()
        .select()
        for lane in Lane
    )
)
_READY = (
    select(Delivery)
    .where(Delivery.id.in_(_FIRST_OF_EACH_LANE))
    .options(joinedload(Delivery.chat, innerjoin=True), joinedload(Delivery.run))
    .order_by(Delivery.ready_at, Delivery.id)
)
_NEXT_READY = select(
    *(
        select(func.min(Delivery.ready_at))
        .where(Delivery.lane == lane, Delivery.ready_at > _NOW)
        .scalar_subquery()
        for lane in Lane
    )
)
_HELD = (
    select(Delivery)
    .where(Delivery.id.in_(bindparam("ids")))
    .options(joinedload(Delivery.chat, innerjoin=True), joinedload(Delivery.run))
)
_SENT_AS = select(Delivery).filter_by(chat_id=bindparam("chat"), message_id=bindparam("message"))
_LATEST = (
    select(Delivery)
    .filter_by(chat_id=bindparam("chat"), state=Progress.DELIVERED)
    .options(joinedload(Delivery.run))
    .order_by(Delivery.id.desc())
    .limit(bindparam("most"))
)


def add_all(tx: Transaction, wanted: Iterable[Json]) -> None:
    """Straight into the table: building objects would take several times as long."""
    if rows := list(wanted):
        used = [name for name in rows[0] if any(row[name] is not None for row in rows)]
        tx.connection().execute(_INSERT, [{"created_at": tx.now} | {n: row[n] for n in used} for row in rows])
        _advance(tx, [(row["chat_id"], row["lane"], row["asker_id"]) for row in rows])


def advance(tx: Transaction, row: Delivery) -> None:
    """Makes the first of the row's line ready as `tx` commits, in one call for all lines."""
    _advance(tx, [(row.chat_id, row.lane, row.asker_id)])


def _advance(tx: Transaction, lines: Iterable[tuple[int, str, int]]) -> None:
    tx.info.setdefault(advance, set()).update(lines)
    tx.before_commit.add(advance_now)
    tx.wake(Queue.OUTBOX)


def advance_now(tx: Transaction) -> None:
    if lines := tx.info.pop(advance, None):
        tx.flush()
        each = [{"chat": chat, "in_lane": lane, "asker": asker, "now": tx.now} for chat, lane, asker in lines]
        tx.connection().execute(_ADVANCE, each)


def first_in_line(tx: Transaction, row: Delivery) -> int | None:
    return tx.scalar(_FIRST_IN_LINE, _line_of(row))


def let_another_try(tx: Transaction, first: Delivery) -> None:
    """Makes the least tried of those behind `first` ready, out of turn."""
    if other := tx.scalar(_LEAST_TRIED.where(_other.id != first.id), _line_of(first)):
        other.ready_at = tx.now


def was_overtaken(tx: Transaction, row: Delivery) -> bool:
    line = {"chat_id": row.chat_id, "lane": row.lane, "asker_id": row.asker_id}
    later = select(Delivery.id).filter_by(**line, state=Progress.DELIVERED).where(Delivery.id > row.id)
    return tx.scalar(later.limit(1)) is not None


def _line_of(row: Delivery) -> dict[str, object]:
    return {"chat": row.chat_id, "in_lane": row.lane, "asker": row.asker_id}


def ready(tx: Transaction, most: int, busy_chats: Collection[int]) -> Sequence[Delivery]:
    """Up to `most` of each lane, those that have waited longest first."""
    return tx.scalars(_READY, {"now": tx.now, "busy": list(busy_chats), "most": most}).all()


def next_ready(tx: Transaction) -> datetime | None:
    return min(filter(None, tx.execute(_NEXT_READY, {"now": tx.now}).one()), default=None)


def hold(tx: Transaction, deliveries: Sequence[Delivery]) -> Sequence[Delivery]:
    """Locks the deliveries' chats and returns fresh copies of those that still exist."""
    chats.lock_all(tx, [delivery.chat_id for delivery in deliveries])
    return tx.scalars(_HELD, {"ids": [delivery.id for delivery in deliveries]}).all()


def about(tx: Transaction, chat: Chat, subject: Subject) -> Sequence[Delivery]:
    """Without the files that went ahead of a message, which are never changed."""
    rows = tx.scalars(select(Delivery).filter_by(subject=subject, retracted_at=None).order_by(Delivery.id))
    return [row for row in rows if row.chat_id == chat.id and row.lane != Lane.MENTIONS and row.text]


def has_arrived(tx: Transaction, chat: Chat, subject: Subject) -> bool:
    return any(row.state == Progress.DELIVERED for row in about(tx, chat, subject))


def withdraw(tx: Transaction, chat: Chat, subject: Subject) -> None:
    """Drops the messages on this subject that have not been sent."""
    for row in unsent(tx, chat):
        if row.subject == subject:
            if row.run and row.run.delivery == Progress.PENDING:
                row.run.delivery = Progress.UNDELIVERED
            tx.delete(row)
            advance(tx, row)


def retract(tx: Transaction, chat: Chat, subject: Subject, before: Delivery) -> None:
    """Has the messages on this subject that an earlier run sent deleted from the chat."""
    for row in about(tx, chat, subject):
        if row.message_id and row.id < before.id and row.run_id != before.run_id:
            row.retracted_at = row.ready_at = tx.now
            row.lane, row.revision = Lane.OTHER, row.revision + 1
            tx.wake(Queue.OUTBOX)


def unsent(tx: Transaction, chat: Chat) -> Sequence[Delivery]:
    states = Delivery.state.in_([Progress.PENDING, Progress.UNDELIVERED])
    rows = select(Delivery).filter_by(chat_id=chat.id).where(states).options(joinedload(Delivery.run))
    return tx.scalars(rows.order_by(Delivery.id)).all()


def shown_as(tx: Transaction, chat: Chat, message_id: int, text: str) -> Delivery | None:
    """The row behind one of the bot's messages.

    Its id is unknown when the send was repeated after a crash, or is not recorded yet. Its text is not.
    """
    if (row := tx.scalar(_SENT_AS, {"chat": chat.id, "message": message_id})) or not text:
        return row
    in_chat = select(Delivery).filter_by(chat_id=chat.id).order_by(Delivery.id.desc()).limit(1)
    is_shown = (Delivery.text == text) | (Delivery.text + "\n" + Delivery.late_note == text)
    may_have_arrived = (Delivery.state == Progress.DELIVERED) | Delivery.ready_at.is_not(None)
    return tx.scalar(in_chat.where(is_shown, may_have_arrived))


def latest(tx: Transaction, chat: Chat, most: int) -> Sequence[Delivery]:
    """What the chat was sent last, newest first, with the runs behind it."""
    return tx.scalars(_LATEST, {"chat": chat.id, "most": most}).all()
