"""The agent's work, and what it remembers of it."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from storage.base import IDS_NEVER_REUSED, Base, ChatId, Id, Json, partial_index
from storage.models.chats import Chat
from storage.models.jobs import Run
from storage.typed_json import TypedJson


class Conversation(Base, kw_only=True):
    __tablename__ = "conversations"

    chat_id: Mapped[ChatId] = mapped_column(primary_key=True)
    thread_id: Mapped[int] = mapped_column(primary_key=True)
    exchanges: Mapped[list[Json]] = mapped_column(default_factory=list)
    cleared_at: Mapped[datetime | None] = mapped_column(default=None)


class Turn(Base, kw_only=True):
    """Work for the agent: a person's message (`event`) or a fired task (`run`)."""

    __tablename__ = "turns"
    __table_args__ = (
        Index(None, "chat_id", "thread_id", "id"),
        Index(None, "run_id", "ready_at"),
        partial_index("ix_turns_taken", "chat_id", "thread_id", where="lease_id IS NOT NULL", unique=True),
        IDS_NEVER_REUSED,
    )

    id: Mapped[Id] = mapped_column(init=False)
    chat_id: Mapped[ChatId]
    thread_id: Mapped[int]
    event: Mapped[Json | None] = mapped_column(TypedJson(Json, essential=True), default=None)
    run_id: Mapped[int | None] = mapped_column(ForeignKey("runs.id", ondelete="CASCADE"), default=None)
    transcript: Mapped[Json | None] = mapped_column(default=None)
    attempts: Mapped[int] = mapped_column(default=0)
    ready_at: Mapped[datetime] = mapped_column(index=True)
    created_at: Mapped[datetime]
    lease_id: Mapped[int | None] = mapped_column(ForeignKey("leases.id", ondelete="SET NULL"), default=None)

    chat: Mapped[Chat] = relationship(init=False, viewonly=True)
    run: Mapped[Run | None] = relationship(init=False, viewonly=True)
    conversation: Mapped[Conversation | None] = relationship(
        init=False,
        viewonly=True,
        primaryjoin="and_(foreign(Turn.chat_id) == Conversation.chat_id,"
        " foreign(Turn.thread_id) == Conversation.thread_id)",
    )
