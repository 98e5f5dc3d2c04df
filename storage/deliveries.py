"""The outbox's rows. Picking one costs the same however deep the outbox is."""

from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import bindparam, exists, func, select, update
from sqlalchemy.orm import aliased, joinedload

from storage import chats
from storage.database import Queue, Transaction
from storage.models import Chat, Delivery, Progress, Subject

_line = aliased(Delivery)
_NOW = bindparam("now", type_=Delivery.ready_at.type)
_FIRST_IN_LINE = (
    select(
        select(func.min(_line.id))
        .where(_line.chat_id == Chat.id, _line.state == Progress.PENDING)
        .scalar_subquery()
    )
    .select_from(Chat)
    .where(Chat.id.in_(bindparam("chats")))
)
# The first in line is as urgent as anything that waits behind it.
_ADVANCE = (
    update(Delivery)
    .where(Delivery.id.in_(_FIRST_IN_LINE))
    .values(
        ready_at=func.coalesce(Delivery.ready_at, _NOW),
        urgent=exists().where(
            _line.chat_id == Delivery.chat_id, _line.state == Progress.PENDING, _line.urgent
        ),
    )
    .execution_options(synchronize_session=False)
)
_READY = (
    select(Delivery)
    .where(Delivery.urgent == bindparam("urgent"), Delivery.ready_at <= _NOW)
    .where(Delivery.id.not_in(bindparam("in_flight")))
    .options(joinedload(Delivery.chat, innerjoin=True))
    .order_by(Delivery.ready_at)
    .limit(bindparam("most"))
)
_NEXT_READY = select(
    *(
        select(func.min(Delivery.ready_at))
        .where(Delivery.urgent == urgent, Delivery.ready_at > _NOW)
        .scalar_subquery()
        for urgent in (True, False)
    )
)
_HELD = (
    select(Delivery)
    .where(Delivery.id.in_(bindparam("ids")))
    .options(joinedload(Delivery.chat, innerjoin=True), joinedload(Delivery.run))
)


def advance(tx: Transaction, chat_id: int) -> None:
    """Makes the chat's first pending delivery ready, in one statement for all chats as `tx` commits."""
    tx.touched_chats.add(chat_id)
    tx.before_commit.add(advance_now)
    tx.wake(Queue.OUTBOX)


def advance_now(tx: Transaction) -> None:
    if tx.touched_chats:
        tx.execute(_ADVANCE, {"chats": list(tx.touched_chats), "now": tx.now})
        tx.touched_chats.clear()


def ready(tx: Transaction, most: int, in_flight: Collection[int]) -> list[Delivery]:
    """Answers to people come before scheduled messages."""
    found: list[Delivery] = []
    for urgent in (True, False):
        if len(found) < most:
            arguments = {
                "urgent": urgent,
                "now": tx.now,
                "in_flight": list(in_flight),
                "most": most - len(found),
            }
            found += tx.scalars(_READY, arguments)
    return found


def next_ready(tx: Transaction) -> datetime | None:
    return min(filter(None, tx.execute(_NEXT_READY, {"now": tx.now}).one()), default=None)


def hold(tx: Transaction, deliveries: Sequence[Delivery]) -> Sequence[Delivery]:
    """Locks the deliveries' chats and returns fresh copies of those that still exist."""
    chats.lock_all(tx, [delivery.chat_id for delivery in deliveries])
    return tx.scalars(_HELD, {"ids": [delivery.id for delivery in deliveries]}).all()


def about(tx: Transaction, chat: Chat, subject: Subject) -> Sequence[Delivery]:
    rows = tx.scalars(select(Delivery).filter_by(subject=subject).order_by(Delivery.id))
    return [row for row in rows if row.chat_id == chat.id]


def shown_as(tx: Transaction, chat: Chat, message_id: int, text: str) -> Delivery | None:
    """The row behind one of the bot's messages.

    Its id is unknown when the send was repeated after a crash, or is not recorded yet. Its text is not.
    """
    in_chat = select(Delivery).filter_by(chat_id=chat.id).order_by(Delivery.id.desc()).limit(1)
    by_id = select(Delivery).filter_by(chat_id=chat.id, message_id=message_id)
    return tx.scalar(by_id) or tx.scalar(
        in_chat.filter_by(text=text).where(
            (Delivery.state == Progress.DELIVERED) | Delivery.ready_at.is_not(None)
        )
    )


def latest(tx: Transaction, chat: Chat, most: int) -> Sequence[Delivery]:
    """What the chat was sent last, newest first, with the runs behind it."""
    sent = select(Delivery).filter_by(chat_id=chat.id, state=Progress.DELIVERED)
    return tx.scalars(sent.options(joinedload(Delivery.run)).order_by(Delivery.id.desc()).limit(most)).all()
