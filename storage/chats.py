"""A chat's row. Lock it before writing any of the chat's data: that is the one lock order."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import JSON, bindparam, delete, func, select, type_coerce, union_all, update
from sqlalchemy.orm import Mapped, mapped_column

from storage.base import Base, ChatId
from storage.database import Transaction
from storage.models import (
    Access,
    Chat,
    Conversation,
    Delivery,
    Job,
    Lane,
    NoticeMark,
    OpenQuestion,
    Person,
    Progress,
    Round,
    Run,
    Share,
    Turn,
)
from storage.repairs import DamagedRow
from storage.speakers import Speaker
from storage.web_keys import WebKey
from storage.wordings import Wording


class FormerId(Base, kw_only=True):
    """A supergroup's id from when it was a group. Updates that bear it can arrive after the move."""

    __tablename__ = "former_ids"

    telegram_id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    chat_id: Mapped[ChatId]


_LOCK = select(Chat).where(Chat.telegram_id == bindparam("telegram_id")).with_for_update(key_share=True)


def find(tx: Transaction, telegram_id: int) -> Chat | None:
    """Returns the chat, locked."""
    return tx.scalar(_LOCK, {"telegram_id": telegram_id})


def lock(tx: Transaction, telegram_id: int) -> Chat:
    """Returns the chat that has or once had this id, locked, creating it if it is new."""
    if chat := find(tx, telegram_id):
        return chat
    if telegram_id < 0 and (former := tx.get(FormerId, telegram_id)):
        return tx.get_one(Chat, former.chat_id, with_for_update={"key_share": True})
    tx.insert_new(Chat, [{"telegram_id": telegram_id, "memory": []}])
    return tx.scalars(_LOCK, {"telegram_id": telegram_id}).one()


def lock_all(tx: Transaction, ids: Iterable[int]) -> None:
    if tx.on_postgres:  # a SQLite transaction holds the whole file
        tx.execute(select(Chat.id).where(Chat.id.in_(ids)).order_by(Chat.id).with_for_update(key_share=True))


def move(tx: Transaction, chat: Chat, new_id: int) -> None:
    """Follows a locked group to its supergroup. Telegram may say so several times, in any order."""
    if chat.telegram_id == new_id:
        return
    # The supergroup numbers its messages afresh, so the old numbers would point at other messages.
    tx.execute(update(Delivery).filter_by(chat_id=chat.id).values(message_id=None, reply_to=None))
    tx.execute(delete(Wording).filter_by(chat_id=chat.id))
    for errand in (Job, Run):
        tx.execute(update(errand).filter_by(chat_id=chat.id).values(request_id=None, quote_id=None))
    if early := find(tx, new_id):
        _absorb(tx, chat, early)
    tx.add(FormerId(telegram_id=chat.telegram_id, chat_id=chat.id))
    chat.telegram_id = new_id


def _absorb(tx: Transaction, chat: Chat, early: Chat) -> None:
    """Takes in what the supergroup stored before it was known to be this group."""
    for numbered in (Job, Run):
        renumbered = {"chat_id": chat.id, "number": numbered.number + chat.last_number}
        tx.execute(update(numbered).filter_by(chat_id=early.id).values(renumbered))
    tx.execute(update(Turn).filter_by(chat_id=early.id).values(chat_id=chat.id, lease_id=None))
    for table in (Delivery, OpenQuestion, Wording, Round):
        tx.execute(update(table).filter_by(chat_id=early.id).values(chat_id=chat.id))
    chat.last_number += early.last_number
    chat.memory = [*chat.memory, *early.memory]
    chat.zone = early.zone or chat.zone
    if chat.access == Access.UNKNOWN:
        chat.access, chat.sponsor_id = early.access, early.sponsor_id
    tx.delete(early)
    tx.flush()


def erase(tx: Transaction, chat: Chat) -> None:
    """Keeps only the chat's id, its permission, and the counters that stop reuse and overspending."""
    for table in (
        Turn,
        Delivery,
        Run,
        Job,
        OpenQuestion,
        Conversation,
        Round,
        NoticeMark,
        Speaker,
        DamagedRow,
    ):
        tx.execute(delete(table).filter_by(chat_id=chat.id))
    tx.execute(delete(WebKey).filter_by(chat_id=chat.id))
    tx.execute(delete(Share).filter_by(chat_id=chat.id, is_stopped=False))
    tx.execute(update(Share).filter_by(chat_id=chat.id).values(name=""))
    chat.title, chat.zone, chat.memory, chat.tokens_total = "", None, [], 0
    tx.execute(update(Wording).filter_by(chat_id=chat.id).values(command=None, checksum=None))
    chat.username = ""
    chat.country = chat.default_time = chat.quiet_from = chat.quiet_until = None
    tx.execute(update(Person).filter_by(id=chat.telegram_id).values(zone=None))
    tx.erases = True


def first_notice(tx: Transaction, chat: Chat, name: str, until: datetime) -> bool:
    """True if the chat has not been told this lately; it then counts as told until `until`."""
    notice = tx.get(NoticeMark, (chat.id, name))
    if notice and notice.until > tx.now:
        return False
    tx.merge(NoticeMark(chat_id=chat.id, name=name, until=until))
    return True


def backlog(tx: Transaction, chat: Chat, person_id: int) -> tuple[int, int]:
    """How many answers the chat's people are waiting for, and how many of them this person is."""
    waiting, own = tx.execute(_BACKLOG, {"chat": chat.id, "person": person_id}).one()
    return waiting, own


_WAITING = union_all(
    select(func.coalesce(type_coerce(Turn.event, JSON)["sender", "id"].as_float(), 0).label("asker")).where(
        Turn.chat_id == bindparam("chat"), Turn.run_id.is_(None)
    ),
    select(Delivery.asker_id).where(
        Delivery.chat_id == bindparam("chat"),
        Delivery.state == Progress.PENDING,
        Delivery.lane == Lane.ANSWER,
    ),
).subquery()
_BACKLOG = select(func.count(), func.count().filter(_WAITING.c.asker == bindparam("person")))
