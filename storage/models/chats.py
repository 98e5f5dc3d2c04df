"""Chats and people."""

from datetime import datetime, time
from enum import StrEnum, auto

from sqlalchemy import false
from sqlalchemy.orm import Mapped, mapped_column

from storage.base import IDS_NEVER_REUSED, Base, ChatId, Id, partial_index


class Access(StrEnum):
    UNKNOWN = auto()
    ALLOWED = auto()
    REVOKED = auto()


class Roll(StrEnum):
    """The owner's lists of chats."""

    ASKED = auto()
    ALLOWED = auto()
    REVOKED = auto()


class Suspension(StrEnum):
    UNREACHABLE = auto()
    NOT_ALLOWED = "not allowed"


class Chat(Base, kw_only=True):
    """Has an id of its own, since Telegram's changes when a group becomes a supergroup."""

    __tablename__ = "chats"
    __table_args__ = (
        partial_index("ix_chats_usage", "tokens_day", "tokens_today", where="tokens_day IS NOT NULL"),
        partial_index("ix_chats_suspended", "suspended", where="suspended IS NOT NULL"),
        IDS_NEVER_REUSED,
    )

    id: Mapped[Id] = mapped_column(init=False)
    telegram_id: Mapped[int] = mapped_column(unique=True)
    title: Mapped[str] = mapped_column(default="")
    username: Mapped[str] = mapped_column(default="", server_default="")
    access: Mapped[str] = mapped_column(default=Access.UNKNOWN)
    asked_at: Mapped[datetime | None] = mapped_column(default=None)  # when it was last turned away
    sponsor_id: Mapped[int | None] = mapped_column(default=None)  # on whose word a group was let in
    suspended: Mapped[str | None] = mapped_column(default=None)  # a Suspension
    zone: Mapped[str | None] = mapped_column(default=None)
    language: Mapped[str] = mapped_column(default="", server_default="")  # perhaps one with no catalogue
    has_chosen_language: Mapped[bool] = mapped_column(default=False, server_default=false())
    twelve_hour: Mapped[bool] = mapped_column(default=False, server_default=false())
    country: Mapped[str | None] = mapped_column(default=None)  # as chosen; `habits.country` also guesses
    default_time: Mapped[time | None] = mapped_column(default=None)  # for a request that names only a day
    quiet_from: Mapped[time | None] = mapped_column(default=None)
    quiet_until: Mapped[time | None] = mapped_column(default=None)
    is_channel: Mapped[bool] = mapped_column(default=False, server_default=false())  # also counts as a group
    only_admins_schedule: Mapped[bool] = mapped_column(default=False, server_default=false())
    last_number: Mapped[int] = mapped_column(default=0)
    memory: Mapped[list[str]] = mapped_column(default_factory=list)
    tokens_day: Mapped[str | None] = mapped_column(default=None)  # the UTC date of `tokens_today`
    tokens_today: Mapped[int] = mapped_column(default=0)
    tokens_total: Mapped[int] = mapped_column(default=0)

    @property
    def is_group(self) -> bool:
        return self.telegram_id < 0


class Person(Base, kw_only=True):
    __tablename__ = "people"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)  # Telegram's
    zone: Mapped[str | None] = mapped_column(default=None)
    is_owner: Mapped[bool] = mapped_column(default=False)


class NoticeMark(Base, kw_only=True):
    """Marks a thing that a chat has been told, so that it is not told again too soon."""

    __tablename__ = "notices"

    chat_id: Mapped[ChatId] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    until: Mapped[datetime]


class Invitation(Base, kw_only=True):
    """The one-time code that makes its bearer the first owner."""

    __tablename__ = "invitations"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    code: Mapped[str]
