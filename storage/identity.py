"""Which bot the database belongs to. Message ids and update ids mean nothing to any other."""

from sqlalchemy import delete, update
from sqlalchemy.orm import Mapped, mapped_column

from storage.base import Base
from storage.database import StorageError, Transaction
from storage.models import Delivery, OpenQuestion, Progress, Update

ONLY_ROW = 1
MESSAGE_IDS = ("message_id", "reply_to", "request_id", "quote_id")  # the columns, in whatever table


class Identity(Base, kw_only=True):
    __tablename__ = "identity"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    bot_id: Mapped[int]
    username: Mapped[str]


def find(tx: Transaction) -> Identity | None:
    return tx.get(Identity, ONLY_ROW)


def require(tx: Transaction, bot_id: int, username: str) -> None:
    """A new token for the same bot passes."""
    if (known := find(tx)) and known.bot_id != bot_id:
        raise StorageError(
            f"This database belongs to @{known.username}, but TELEGRAM_BOT_TOKEN is for @{username}."
            " Correct the token or DATABASE_URL, or carry the jobs over with `cronogram switch-bot`."
        )


def claim(tx: Transaction, bot_id: int, username: str) -> None:
    """The first bot to start on a database owns it."""
    tx.insert_new(Identity, [{"id": ONLY_ROW, "bot_id": bot_id, "username": username}])
    require(tx, bot_id, username)
    tx.execute(update(Identity).values(username=username))


def switch(tx: Transaction, bot_id: int, username: str) -> bool:
    """Gives the database to another bot, without all that points at the old one's messages.

    False if it is that bot's already.
    """
    if (known := find(tx)) and known.bot_id == bot_id:
        return False
    tx.execute(delete(OpenQuestion))
    tx.execute(update(Update).values(telegram_id=None))
    tx.execute(update(Delivery).where(Delivery.state != Progress.PENDING).values(ready_at=None))  # edits
    for table in Base.metadata.sorted_tables:
        for column in (column for column in table.columns if column.name in MESSAGE_IDS):
            if column.primary_key:
                tx.execute(delete(table))
            else:  # no message has the id 0
                tx.execute(update(table).values({column: None if column.nullable else 0}))
    tx.execute(delete(Identity))
    claim(tx, bot_id, username)
    return True
