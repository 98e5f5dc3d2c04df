"""What is sent to Telegram."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto

from pydantic import with_config
from sqlalchemy import ColumnElement, Index, literal_column
from sqlalchemy.orm import Mapped, mapped_column, relationship
from typing_extensions import TypedDict

from storage.base import IDS_NEVER_REUSED, Base, ChatId, Id, Json, partial_index
from storage.models.chats import Chat
from storage.models.enclosures import File
from storage.models.jobs import Run
from storage.models.subjects import Subject, SubjectColumn
from storage.models.taint import TAINT, Taint
from storage.typed_json import TypedJson


@with_config(extra="allow")
class Entity(TypedDict):
    """What every one of Telegram's entities has. Some types have more, such as a `url`."""

    type: str
    offset: int
    length: int


class Progress(StrEnum):
    PENDING = auto()
    DELIVERED = auto()
    UNDELIVERED = auto()


# For queries, because a partial index does not match a parameter.
PENDING_LITERAL: ColumnElement[str] = literal_column(f"'{Progress.PENDING}'")


class Lane(StrEnum):
    """What a delivery is for, most pressing first."""

    ANSWER = auto()  # to a person who is allowed
    DUE = auto()
    OTHER = auto()  # notices, and changes to a message that many people touch
    MENTIONS = auto()  # calls those whom an earlier message named and could not notify
    PROBE = auto()  # finds out whether the chat takes anything at all
    STRANGER = auto()


@dataclass(frozen=True)
class Pin:
    """Asks for a message to be pinned once it is sent."""

    replaces: int | None = None  # the message to unpin


class Delivery(Base, kw_only=True):
    """The outbox, and the record of what was sent: one row for each Telegram message.

    A row is taken once `ready_at` has come. The pending rows of one chat, lane and asker form a line, in
    which only the first has a `ready_at`: that keeps them in order. A delivered row that gets one again is
    sent as an edit, and an undelivered one is tried again.
    """

    __tablename__ = "deliveries"
    __table_args__ = (
        Index(None, "chat_id", "state", "id"),
        Index(None, "created_at"),
        partial_index("ix_deliveries_ready", "lane", "ready_at", where="ready_at IS NOT NULL"),
        partial_index("ix_deliveries_line", "chat_id", "lane", "asker_id", "id", where="state = 'pending'"),
        partial_index("ix_deliveries_message", "chat_id", "message_id", where="message_id IS NOT NULL"),
        partial_index("ix_deliveries_subject", "subject", where="subject IS NOT NULL"),
        IDS_NEVER_REUSED,
    )

    id: Mapped[Id] = mapped_column(init=False)
    chat_id: Mapped[ChatId]
    thread_id: Mapped[int] = mapped_column(default=0)
    text: Mapped[str]
    entities: Mapped[list[Json]] = mapped_column(TypedJson(list[Entity]), default_factory=list)
    markup: Mapped[Json | None] = mapped_column(default=None)
    document: Mapped[Json | None] = mapped_column(default=None)
    # One file, with the text as its caption, or an album with no text.
    files: Mapped[list[File] | None] = mapped_column(TypedJson(list[File]), default=None)
    pin: Mapped[Pin | None] = mapped_column(TypedJson(Pin), default=None)
    reply_to: Mapped[int | None] = mapped_column(default=None)
    subject: Mapped[Subject | None] = mapped_column(SubjectColumn, default=None)
    taint: Mapped[Taint | None] = mapped_column(TAINT, default=None)
    managed_id: Mapped[int | None] = mapped_column(default=None)  # the chat that taps and replies act on
    run_id: Mapped[int | None] = mapped_column(default=None)
    is_last_part: Mapped[bool] = mapped_column(default=True)
    lane: Mapped[str] = mapped_column(default=Lane.OTHER, server_default=Lane.OTHER.value)
    asker_id: Mapped[int] = mapped_column(default=0, server_default="0")  # the person whom it answers
    late_note: Mapped[str | None] = mapped_column(default=None)  # its last line; empty if it needs none
    state: Mapped[str] = mapped_column(default=Progress.PENDING)
    ready_at: Mapped[datetime | None] = mapped_column(default=None)
    revision: Mapped[int] = mapped_column(default=0)
    attempts: Mapped[int] = mapped_column(default=0)
    message_id: Mapped[int | None] = mapped_column(default=None)
    created_at: Mapped[datetime]
    sent_at: Mapped[datetime | None] = mapped_column(default=None)
    retracted_at: Mapped[datetime | None] = mapped_column(default=None)  # it is to be deleted from the chat

    chat: Mapped[Chat] = relationship(init=False, viewonly=True)
    run: Mapped[Run | None] = relationship(
        init=False, viewonly=True, primaryjoin="foreign(Delivery.run_id) == Run.id"
    )
