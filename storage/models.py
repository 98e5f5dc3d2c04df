"""The tables. A `thread_id` is a forum topic, or 0 for the chat itself."""

from datetime import datetime
from enum import StrEnum, auto

from sqlalchemy import ForeignKey, Index, UniqueConstraint, text
from sqlalchemy.orm import Mapped, MappedAsDataclass, mapped_column, relationship

from storage.base import IDS_NEVER_REUSED, Base, ChatId, Id, Json


class Access(StrEnum):
    UNKNOWN = auto()
    ALLOWED = auto()
    REVOKED = auto()


class Kind(StrEnum):
    TASK = auto()  # runs an agent turn
    REMINDER = auto()  # is delivered as written
    STANDUP = auto()
    FOLLOW_UP = auto()  # a hidden, later step of another job, named by its message


class JobState(StrEnum):
    ACTIVE = auto()
    PAUSED = auto()
    SUSPENDED = auto()  # its chat cannot be reached
    UNREADABLE = auto()
    REMOVED = auto()  # kept a while for Undo


class Status(StrEnum):
    QUEUED = auto()
    OK = auto()
    SILENT = auto()
    FAILED = auto()
    SKIPPED = auto()
    MISSED = auto()


class Progress(StrEnum):
    PENDING = auto()
    DELIVERED = auto()
    UNDELIVERED = auto()


def _partial_index(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    return Index(name, *columns, unique=unique, sqlite_where=text(where), postgresql_where=text(where))


class Chat(Base, kw_only=True):
    """Has an id of its own, since Telegram's changes when a group becomes a supergroup."""

    __tablename__ = "chats"
    __table_args__ = (
        _partial_index("ix_chats_usage", "tokens_day", "tokens_today", where="tokens_day IS NOT NULL"),
        _partial_index("ix_chats_suspended", "suspended", where="suspended IS NOT NULL"),
        IDS_NEVER_REUSED,
    )

    id: Mapped[Id] = mapped_column(init=False)
    telegram_id: Mapped[int] = mapped_column(unique=True)
    title: Mapped[str] = mapped_column(default="")
    access: Mapped[str] = mapped_column(default=Access.UNKNOWN)
    suspended: Mapped[str | None] = mapped_column(default=None)  # the reason
    zone: Mapped[str | None] = mapped_column(default=None)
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


class Errand(MappedAsDataclass, kw_only=True, eq=False, repr=False):
    """What is to be done, where and for whom. A run copies it, so that it outlives its job."""

    chat_id: Mapped[ChatId]
    thread_id: Mapped[int] = mapped_column(default=0)
    number: Mapped[int | None] = mapped_column(default=None)  # the job's id as its chat sees it
    kind: Mapped[str]
    message: Mapped[str]
    creator_id: Mapped[int | None] = mapped_column(default=None)
    addressee_id: Mapped[int | None] = mapped_column(default=None)
    addressee: Mapped[str] = mapped_column(default="")
    nag_seconds: Mapped[int | None] = mapped_column(default=None)
    request_id: Mapped[int | None] = mapped_column(default=None)  # the message that asked for it
    quote_id: Mapped[int | None] = mapped_column(default=None)  # the message that it brings back
    parent_id: Mapped[int | None] = mapped_column(default=None)  # the job that a follow-up belongs to


class Job(Errand, Base, kw_only=True):
    __tablename__ = "jobs"
    __table_args__ = (
        UniqueConstraint("chat_id", "number"),
        Index(None, "state", "next_at"),
        _partial_index("ix_jobs_parent", "parent_id", where="parent_id IS NOT NULL"),
        IDS_NEVER_REUSED,
    )

    id: Mapped[Id] = mapped_column(init=False)
    name: Mapped[str] = mapped_column(default="")
    schedule: Mapped[str]
    next_at: Mapped[datetime]
    state: Mapped[str] = mapped_column(default=JobState.ACTIVE)
    recurring: Mapped[bool] = mapped_column(default=True)
    durable: Mapped[bool] = mapped_column(default=True)
    failures: Mapped[int] = mapped_column(default=0)
    tokens: Mapped[int] = mapped_column(default=0)
    note: Mapped[str] = mapped_column(default="")
    last_result: Mapped[str] = mapped_column(default="")
    sources: Mapped[list[str] | None] = mapped_column(default=None)  # see bot.agent.trust
    request_text: Mapped[str | None] = mapped_column(default=None)  # to tell what an edit has changed
    origin: Mapped[str | None] = mapped_column(default=None)  # its identity in an imported file
    created_at: Mapped[datetime]
    removed_at: Mapped[datetime | None] = mapped_column(default=None)
    removed_from: Mapped[str | None] = mapped_column(default=None)  # the state that Undo restores

    chat: Mapped[Chat] = relationship(init=False, viewonly=True)


class Run(Errand, Base, kw_only=True):
    __tablename__ = "runs"
    __table_args__ = (
        UniqueConstraint("job_id", "due_at"),
        Index(None, "chat_id", "id"),
        Index(None, "chat_id", "number", "id"),
        Index(None, "started_at"),
        _partial_index("ix_runs_pending", "job_id", where="delivery = 'pending'"),
        IDS_NEVER_REUSED,
    )

    id: Mapped[Id] = mapped_column(init=False)
    job_id: Mapped[int]
    zone: Mapped[str]
    one_shot: Mapped[bool]
    missed: Mapped[int] = mapped_column(default=0)  # later occurrences that were merged into this one
    due_at: Mapped[datetime]
    started_at: Mapped[datetime]
    finished_at: Mapped[datetime | None] = mapped_column(default=None)
    status: Mapped[str] = mapped_column(default=Status.QUEUED)
    delivery: Mapped[str | None] = mapped_column(default=None)  # a Progress; None if there is nothing to send
    result_preview: Mapped[str] = mapped_column(default="")
    tokens: Mapped[int] = mapped_column(default=0)
    answered: Mapped[str | None] = mapped_column(default=None)  # Done, a snooze or Retry, in words

    job: Mapped[Job | None] = relationship(
        init=False, viewonly=True, primaryjoin="foreign(Run.job_id) == Job.id"
    )


class Lease(Base, kw_only=True):
    """A worker's right to write. Its id is the fencing token."""

    __tablename__ = "leases"
    __table_args__ = (IDS_NEVER_REUSED,)

    id: Mapped[Id] = mapped_column(init=False)
    renewed_at: Mapped[datetime]


class Role(Base, kw_only=True):
    """A duty that only one worker has at a time."""

    __tablename__ = "roles"

    name: Mapped[str] = mapped_column(primary_key=True)
    lease_id: Mapped[int] = mapped_column(ForeignKey("leases.id", ondelete="CASCADE"))


class Update(Base, kw_only=True):
    """The inbox. A handled update keeps only its id, to recognise a repeat."""

    __tablename__ = "updates"
    __table_args__ = (_partial_index("ix_updates_unhandled", "id", where="event IS NOT NULL"),)

    id: Mapped[Id] = mapped_column(init=False)
    telegram_id: Mapped[int] = mapped_column(unique=True)
    telegram_chat_id: Mapped[int]
    event: Mapped[Json | None]
    received_at: Mapped[datetime] = mapped_column(index=True)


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
        _partial_index("ix_turns_taken", "chat_id", "thread_id", where="lease_id IS NOT NULL", unique=True),
        IDS_NEVER_REUSED,
    )

    id: Mapped[Id] = mapped_column(init=False)
    chat_id: Mapped[ChatId]
    thread_id: Mapped[int]
    event: Mapped[Json | None] = mapped_column(default=None)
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


class Delivery(Base, kw_only=True):
    """The outbox, and the record of what was sent: one row for each Telegram message.

    A row is taken once `ready_at` has come. Of a chat's pending rows only the first has a `ready_at`,
    which keeps them in order. A delivered row that gets one again is sent as an edit.
    """

    __tablename__ = "deliveries"
    __table_args__ = (
        Index(None, "chat_id", "state", "id"),
        Index(None, "created_at"),
        _partial_index("ix_deliveries_ready", "urgent", "ready_at", where="ready_at IS NOT NULL"),
        _partial_index("ix_deliveries_message", "chat_id", "message_id", where="message_id IS NOT NULL"),
        _partial_index("ix_deliveries_subject", "subject", where="subject IS NOT NULL"),
        IDS_NEVER_REUSED,
    )

    id: Mapped[Id] = mapped_column(init=False)
    chat_id: Mapped[ChatId]
    thread_id: Mapped[int] = mapped_column(default=0)
    text: Mapped[str]
    entities: Mapped[list[Json]] = mapped_column(default_factory=list)
    markup: Mapped[Json | None] = mapped_column(default=None)
    document: Mapped[Json | None] = mapped_column(default=None)
    reply_to: Mapped[int | None] = mapped_column(default=None)
    subject: Mapped[str | None] = mapped_column(default=None)  # what it is about, such as "job:12"
    sources: Mapped[list[str] | None] = mapped_column(default=None)  # see bot.agent.trust
    run_id: Mapped[int | None] = mapped_column(default=None)
    is_last_part: Mapped[bool] = mapped_column(default=True)
    urgent: Mapped[bool] = mapped_column(default=False)
    state: Mapped[str] = mapped_column(default=Progress.PENDING)
    ready_at: Mapped[datetime | None] = mapped_column(default=None)
    revision: Mapped[int] = mapped_column(default=0)
    attempts: Mapped[int] = mapped_column(default=0)
    message_id: Mapped[int | None] = mapped_column(default=None)
    created_at: Mapped[datetime]
    sent_at: Mapped[datetime | None] = mapped_column(default=None)

    chat: Mapped[Chat] = relationship(init=False, viewonly=True)
    run: Mapped[Run | None] = relationship(
        init=False, viewonly=True, primaryjoin="foreign(Delivery.run_id) == Run.id"
    )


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


class Notice(Base, kw_only=True):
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
