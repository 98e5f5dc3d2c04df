"""What the bot has asked."""

from datetime import datetime

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from storage.base import IDS_NEVER_REUSED, Base, ChatId, Id, Json
from storage.typed_json import TypedJson


class OpenQuestion(Base, kw_only=True):
    """Something the bot has asked a person, with what it needs to carry on from the answer."""

    __tablename__ = "questions"
    __table_args__ = (Index(None, "chat_id", "thread_id", "person_id"), IDS_NEVER_REUSED)

    id: Mapped[Id] = mapped_column(init=False)
    chat_id: Mapped[ChatId]
    thread_id: Mapped[int]
    person_id: Mapped[int | None]
    kind: Mapped[str]
    payload: Mapped[Json] = mapped_column(TypedJson(Json, essential=True))  # see `bot.dialogue.questions`
    choices: Mapped[list[Json]]  # each a label and a value
    takes_text: Mapped[bool]
    created_at: Mapped[datetime]
