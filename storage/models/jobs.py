"""Jobs and their runs."""

from datetime import datetime
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import Index, UniqueConstraint, false
from sqlalchemy.orm import Mapped, MappedAsDataclass, mapped_column, relationship

from storage.base import IDS_NEVER_REUSED, Base, ChatId, Id, partial_index
from storage.models.chats import Chat
from storage.models.enclosures import ENCLOSURE, Enclosure
from storage.models.groups import Seat
from storage.models.taint import TAINT, Taint
from storage.models.watch import Watch
from storage.typed_json import TypedJson


class Kind(StrEnum):
    TASK = auto()  # runs an agent turn
    REMINDER = auto()  # is delivered as written
    STANDUP = auto()
    POLL = auto()
    POST = auto()  # is published as written, for nobody in particular
    AGENDA = auto()  # sends the day's agenda
    FOLLOW_UP = auto()  # a hidden, later step of another job


class Step(StrEnum):
    """What a follow-up does."""

    RUN_NOW = auto()
    NUDGE = auto()  # its target is the reminder's run
    CHANGED = auto()  # brings a standup's card and open rounds into line with its job
    OPEN = auto()  # opens a round in its members' own time, ahead of its job
    ROUND = auto()  # moves on its target, a round
    SUMMARY = auto()  # has the model sum up its target, a round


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
    UNCHANGED = auto()  # silent, with no need to ask the model
    FAILED = auto()
    SKIPPED = auto()
    MISSED = auto()


class Reason(StrEnum):
    """Why a run was skipped or missed, or failed."""

    ON_REQUEST = auto()
    JOB_STOPPED = auto()
    STILL_BUSY = auto()
    NOT_NEEDED = auto()
    DONE_EARLY = auto()
    OWN_FAULT = auto()
    DAY_OFF = auto()
    HELD_ALREADY = auto()
    CALLED_OFF = auto()
    ALL_AWAY = auto()
    WINDOW_PASSED = auto()
    NOT_ASKED = auto()  # the prompt could not be delivered


class Outcome(StrEnum):
    """How a person answered a run's message."""

    DONE = auto()
    SNOOZED = auto()
    RETRIED = auto()


class Break(NamedTuple):
    """A period in which a job does not fire. It ends just before `end`."""

    start: datetime
    end: datetime


class Errand(MappedAsDataclass, kw_only=True, eq=False, repr=False):
    """What is to be done, where and for whom. A run copies it, so that it outlives its job."""

    chat_id: Mapped[ChatId]
    thread_id: Mapped[int] = mapped_column(default=0)
    number: Mapped[int | None] = mapped_column(default=None)  # the job's id as its chat sees it
    kind: Mapped[str]
    message: Mapped[str]
    creator_id: Mapped[int | None] = mapped_column(default=None)
    creator_name: Mapped[str] = mapped_column(default="", server_default="")  # kept in groups only
    # It counts toward the share of its maker, an ordinary member of a group.
    by_member: Mapped[bool] = mapped_column(default=False, server_default=false())
    addressee_id: Mapped[int | None] = mapped_column(default=None)
    addressee: Mapped[str] = mapped_column(default="")
    nudge_seconds: Mapped[int | None] = mapped_column(default=None)
    tools: Mapped[list[str] | None] = mapped_column(
        TypedJson(list[str]), default=None
    )  # servers', for a task
    request_id: Mapped[int | None] = mapped_column(default=None)  # the message that asked for it
    quote_id: Mapped[int | None] = mapped_column(default=None)  # the message that it brings back
    enclosure: Mapped[Enclosure | None] = mapped_column(ENCLOSURE, default=None)
    parent_id: Mapped[int | None] = mapped_column(default=None)  # the job that a follow-up belongs to
    step: Mapped[str | None] = mapped_column(default=None)  # a follow-up's Step
    # What a step acts on. For a snooze, which has no step, it is the first run of its occurrence.
    target_id: Mapped[int | None] = mapped_column(default=None)


class Job(Errand, Base, kw_only=True):
    __tablename__ = "jobs"
    __table_args__ = (
        UniqueConstraint("chat_id", "number"),
        Index(None, "state", "next_at"),
        partial_index("ix_jobs_parent", "parent_id", where="parent_id IS NOT NULL"),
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
    taint: Mapped[Taint | None] = mapped_column(TAINT, default=None)  # of both
    watch: Mapped[Watch | None] = mapped_column(TypedJson(Watch), default=None, deferred=True)
    rotation: Mapped[list[Seat] | None] = mapped_column(TypedJson(list[Seat]), default=None)  # next one first
    breaks: Mapped[list[Break] | None] = mapped_column(TypedJson(list[Break]), default=None)  # in order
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
        partial_index("ix_runs_pending", "job_id", where="delivery = 'pending'"),
        partial_index("ix_runs_one_shots", "chat_id", "due_at", where="one_shot AND number IS NOT NULL"),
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
    delivered_at: Mapped[datetime | None] = mapped_column(default=None)
    result_preview: Mapped[str] = mapped_column(default="")
    tokens: Mapped[int] = mapped_column(default=0)
    reason: Mapped[str | None] = mapped_column(default=None)  # a Reason, or a failed task's Problem
    nudges_sent: Mapped[int | None] = mapped_column(default=None)
    outcome: Mapped[str | None] = mapped_column(default=None)  # an Outcome
    answered_at: Mapped[datetime | None] = mapped_column(default=None)
    answered_by: Mapped[int | None] = mapped_column(default=None)
    answerer: Mapped[str | None] = mapped_column(default=None)  # their name, in a group
    back_at: Mapped[datetime | None] = mapped_column(default=None)  # the end of a snooze

    job: Mapped[Job | None] = relationship(
        init=False, viewonly=True, primaryjoin="foreign(Run.job_id) == Job.id"
    )
