"""The inbox's rows."""

from collections.abc import Collection, Sequence

from sqlalchemy import bindparam, exists, select, update

from storage.base import Json
from storage.database import Queue, Transaction
from storage.models import Access, Chat, Update

BATCH = 100

_UNHANDLED = (
    select(Update)
    .where(Update.event.is_not(None), Update.telegram_chat_id.not_in(bindparam("busy")))
    .order_by(Update.id)
    .limit(BATCH)
)
_OF_REGULARS = _UNHANDLED.where(
    Update.telegram_chat_id.in_(bindparam("owners"))
    | exists().where(
        Chat.telegram_id == Update.telegram_chat_id, (Chat.access == Access.ALLOWED) | (Chat.last_number > 0)
    )
)
_CONSUME = (
    update(Update)
    .where(Update.id == bindparam("update"), Update.event.is_not(None))
    .values(event=None)
    .returning(Update.id)
    .execution_options(synchronize_session=False)
)
# Telegram starts its ids anew after a quiet week, and on another Bot API server.
_GIVE_UP_ID = (
    update(Update)
    .where(Update.telegram_id == bindparam("update"))
    .where((Update.telegram_chat_id != bindparam("chat")) | (Update.source != bindparam("its_source")))
    .values(telegram_id=None)
)


def store(tx: Transaction, updates: Sequence[tuple[int, int, Json]]) -> None:
    """Stores (update id, chat id, event) rows, passing over those that have been seen before."""
    rows = [
        {
            "telegram_id": update_id,
            "telegram_chat_id": chat_id,
            "source": f"{event.get('message_id')} {event.get('press_id')}",
            "event": event,
            "received_at": tx.now,
        }
        for update_id, chat_id, event in updates
    ]
    arrivals = [
        {"update": row["telegram_id"], "chat": row["telegram_chat_id"], "its_source": row["source"]}
        for row in rows
    ]
    tx.connection().execute(_GIVE_UP_ID, arrivals)
    tx.insert_new(Update, rows)
    tx.wake(Queue.INBOX)


def unhandled(tx: Transaction, busy_chats: Collection[int]) -> Sequence[Update]:
    return tx.scalars(_UNHANDLED, {"busy": list(busy_chats)}).all()


def of_regulars(tx: Transaction, busy_chats: Collection[int], owners: Collection[int]) -> Sequence[Update]:
    """Those from chats that are allowed by name or have had jobs. This reads through the whole backlog."""
    return tx.scalars(_OF_REGULARS, {"busy": list(busy_chats), "owners": list(owners)}).all()


def consume(tx: Transaction, update_id: int) -> bool:
    """Marks an update as handled by this transaction. False if another one did."""
    return tx.scalar(_CONSUME, {"update": update_id}) is not None
