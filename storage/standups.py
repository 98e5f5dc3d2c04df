"""The tables of standups. Days are ISO dates."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from storage.base import IDS_NEVER_REUSED, Base, ChatId, Id, Json
from storage.models import Job


class Member(Base, kw_only=True):
    __tablename__ = "members"

    job_id: Mapped[int] = mapped_column(ForeignKey("standups.job_id", ondelete="CASCADE"), primary_key=True)
    person_id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    back_on: Mapped[str] = mapped_column(default="")  # away on the days before this one
    days_away: Mapped[list[str]] = mapped_column(default_factory=list)  # and on these
    joined_at: Mapped[datetime]

    def is_away(self, day: str) -> bool:
        return day < self.back_on or day in self.days_away


class Standup(Base, kw_only=True):
    """What a standup has beyond its job, which holds the schedule and the state."""

    __tablename__ = "standups"

    job_id: Mapped[int] = mapped_column(ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True)
    # In members' own time the job is in another zone, and the digest goes out at `digest_time` in this one.
    zone: Mapped[str]
    digest_time: Mapped[str]
    questions: Mapped[list[str]]
    window_seconds: Mapped[int]
    days_off: Mapped[list[str]] = mapped_column(default_factory=list)

    job: Mapped[Job] = relationship(init=False, viewonly=True)
    members: Mapped[list[Member]] = relationship(
        init=False, cascade="all, delete-orphan", order_by=(Member.joined_at, Member.person_id)
    )


class Answer(Base, kw_only=True):
    """One message of a person's answer."""

    __tablename__ = "answers"
    __table_args__ = (Index(None, "person_id", "message_id"),)

    id: Mapped[Id] = mapped_column(init=False)
    round_id: Mapped[int] = mapped_column(ForeignKey("rounds.id", ondelete="CASCADE"), index=True)
    person_id: Mapped[int]
    name: Mapped[str]
    text: Mapped[str]
    telegram_chat_id: Mapped[int]  # the group, or the person's private chat
    message_id: Mapped[int]
    sent_at: Mapped[datetime]


class Round(Base, kw_only=True):
    """One day's standup. It outlives its job, as history."""

    __tablename__ = "rounds"
    __table_args__ = (
        UniqueConstraint("job_id", "day"),
        Index(None, "chat_id", "id"),
        Index(None, "job_id", "closed_at"),
        IDS_NEVER_REUSED,
    )

    id: Mapped[Id] = mapped_column(init=False)
    chat_id: Mapped[ChatId]
    thread_id: Mapped[int]
    job_id: Mapped[int]
    day: Mapped[str]
    questions: Mapped[list[str]]
    own_time: Mapped[str | None]  # "09:30" if each member is asked at that time in their own zone
    opened_at: Mapped[datetime] = mapped_column(index=True)
    closes_at: Mapped[datetime]
    # Each member's part in it, by id: {"name", "asked": epoch seconds or null, "away": bool}.
    attendance: Mapped[Json] = mapped_column(default_factory=dict)
    has_asked: Mapped[bool] = mapped_column(default=False)
    nudged: Mapped[bool] = mapped_column(default=False)
    closed_at: Mapped[datetime | None] = mapped_column(default=None)
    summary: Mapped[str] = mapped_column(default="")
    is_posted: Mapped[bool] = mapped_column(default=False)  # its digest
