"""Who has been heard in a group. Where Telegram hides a group's members, this is how the bot knows them."""

from datetime import datetime, timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Mapped, mapped_column

from storage.base import Base, ChatId
from storage.database import Transaction
from storage.models import Chat, Job, Member

TRUSTED_FOR = timedelta(days=30)  # a bot is not always told that someone has left
RENEWED_AFTER = timedelta(days=1)


class Speaker(Base, kw_only=True):
    __tablename__ = "speakers"

    chat_id: Mapped[ChatId] = mapped_column(primary_key=True)
    person_id: Mapped[int] = mapped_column(primary_key=True)
    heard_at: Mapped[datetime]


def hear(tx: Transaction, group: Chat, person_id: int) -> None:
    if not (speaker := tx.get(Speaker, (group.id, person_id))):
        tx.add(Speaker(chat_id=group.id, person_id=person_id, heard_at=tx.now))
    elif tx.now - speaker.heard_at > RENEWED_AFTER:
        speaker.heard_at = tx.now


def forget(tx: Transaction, group: Chat, person_id: int) -> None:
    tx.execute(delete(Speaker).filter_by(chat_id=group.id, person_id=person_id))


def is_known_member(tx: Transaction, telegram_id: int, person_id: int) -> bool:
    """Whether the person has lately spoken in the group, or is on one of its rosters."""
    group = select(Chat.id).filter_by(telegram_id=telegram_id).scalar_subquery()
    spoke = select(Speaker).filter_by(chat_id=group, person_id=person_id)
    listed = select(Member).filter_by(person_id=person_id).join(Job, Job.id == Member.job_id)
    lately, here = spoke.where(Speaker.heard_at > tx.now - TRUSTED_FOR), listed.where(Job.chat_id == group)
    return bool(tx.scalar(select(lately.exists() | here.exists())))
