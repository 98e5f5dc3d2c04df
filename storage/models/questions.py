"""What the bot has asked."""

from datetime import datetime

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from storage.base import IDS_NEVER_REUSED, Base, ChatId, Id, Json


class Question(Base, kw_only=True):
    """Something the bot has asked a person, with what it needs to carry on from the answer."""

    __tablename__ = "questions"
    __table_args__ = (Index(None, "chat_id", "thread_id", "person_id"), IDS_NEVER_REUSED)

    id: Mapped[Id] = mapped_column(init=False)
    chat_id: Mapped[ChatId]
    thread_id: Mapped[int]
    person_id: Mapped[int | None]
    kind: Mapped[str]
    payload: Mapped[Json]
    choices: Mapped[list[str]]
    takes_text: Mapped[bool]
    created_at: Mapped[datetime]
