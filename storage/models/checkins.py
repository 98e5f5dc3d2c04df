"""Check-ins, such as a standup or a retro: their rosters, rounds and answers."""

from datetime import date, datetime, time
from enum import StrEnum, auto
from typing import Annotated

from pydantic import BaseModel
from sqlalchemy import ForeignKey, Index, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from storage.base import IDS_NEVER_REUSED, Base, ChatId, Id
from storage.models.jobs import Job
from storage.typed_json import TypedJson

Flag = Annotated[bool, mapped_column(server_default=false())]


class Arrangement(BaseModel, frozen=True):
    """The settings that a change replaces outright, kept so that it can be undone."""

    schedule: str
    own_time: bool
    questions: list[str]
    window_seconds: int
    digest_time: time


class CheckIn(Base, kw_only=True):
    """What a check-in has beyond its job, which holds the name, the schedule and the state."""

    __tablename__ = "standups"

    job_id: Mapped[int] = mapped_column(ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True)
    questions: Mapped[list[str]]
    own_time: Mapped[Flag] = mapped_column(default=False)  # the schedule is read on each member's clock
    window_seconds: Mapped[int]  # from the prompt to the digest
    digest_time: Mapped[time]  # takes the window's place in own time, and is in the schedule's zone
    days_off: Mapped[list[date]] = mapped_column(TypedJson(list[date]), default_factory=list)
    holidays: Mapped[str | None] = mapped_column(default=None)  # whose are days off: "DE" or "DE-BY"
    sums_up_weeks: Mapped[Flag] = mapped_column(default=False)
    pins_digests: Mapped[Flag] = mapped_column(default=False)
    replaced: Mapped[Arrangement | None] = mapped_column(TypedJson(Arrangement), default=None)

    job: Mapped[Job] = relationship(init=False, viewonly=True)


class Member(Base, kw_only=True):
    __tablename__ = "members"

    job_id: Mapped[int] = mapped_column(ForeignKey("standups.job_id", ondelete="CASCADE"), primary_key=True)
    person_id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    username: Mapped[str | None] = mapped_column(default=None)
    joined_at: Mapped[datetime]
    in_private: Mapped[Flag] = mapped_column(default=False)  # is asked in their own chat with the bot

    weekdays: Mapped[list[int] | None] = mapped_column(TypedJson(list[int]), default=None)  # a part-timer's
    back_on: Mapped[date | None] = mapped_column(default=None)  # away on the days before this one
    days_away: Mapped[list[date]] = mapped_column(TypedJson(list[date]), default_factory=list)  # and on these

    silent_since: Mapped[date | None] = mapped_column(default=None)
    silent_rounds: Mapped[int] = mapped_column(default=0, server_default="0")
    is_dormant: Mapped[Flag] = mapped_column(default=False)  # silent for so long that they are not asked

    answered_on: Mapped[date | None] = mapped_column(default=None)
    plan: Mapped[str | None] = mapped_column(default=None)  # as they gave it on that day
    blocker: Mapped[str | None] = mapped_column(default=None)
    blocked_since: Mapped[date | None] = mapped_column(default=None)

    def is_expected(self, day: date) -> bool:
        return not self.is_dormant and (not self.weekdays or day.weekday() in self.weekdays)

    def is_away(self, day: date) -> bool:
        return day < (self.back_on or day) or day in self.days_away


class Round(Base, kw_only=True):
    """One day of a check-in. It outlives its job, as history."""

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
    name: Mapped[str] = mapped_column(server_default="Standup")
    day: Mapped[date]
    questions: Mapped[list[str]]
    own_time: Mapped[time | None]  # each member is asked at this time in their own zone
    opened_at: Mapped[datetime] = mapped_column(index=True)  # the job's occurrence, also in own time
    closes_at: Mapped[datetime]
    has_asked: Mapped[bool] = mapped_column(default=False)
    closed_at: Mapped[datetime | None] = mapped_column(default=None)
    summary: Mapped[str] = mapped_column(default="")
    is_posted: Mapped[bool] = mapped_column(default=False)  # its digest


class Presence(StrEnum):
    AWAITED = auto()
    ANSWERING = auto()  # one question at a time, and not yet the last
    ANSWERED = auto()
    AWAY = auto()


class Attendance(Base, kw_only=True):
    """A member's part in one round. It follows the roster until the round closes."""

    __tablename__ = "attendance"
    __table_args__ = (Index(None, "round_id", "presence"),)

    round_id: Mapped[int] = mapped_column(ForeignKey("rounds.id", ondelete="CASCADE"), primary_key=True)
    person_id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    joined_at: Mapped[datetime]
    presence: Mapped[str] = mapped_column(default=Presence.AWAITED)
    asked_at: Mapped[datetime | None] = mapped_column(default=None)
    question: Mapped[int | None] = mapped_column(default=None)  # the one that waits in private, from 0
    is_nudged: Mapped[bool] = mapped_column(default=False)


class Answer(Base, kw_only=True):
    """One message of a person's answer."""

    __tablename__ = "answers"
    __table_args__ = (Index(None, "person_id", "message_id"), Index(None, "round_id", "person_id"))

    id: Mapped[Id] = mapped_column(init=False)
    round_id: Mapped[int] = mapped_column(ForeignKey("rounds.id", ondelete="CASCADE"))
    person_id: Mapped[int]
    name: Mapped[str]
    question: Mapped[int | None] = mapped_column(default=None)  # None if it answers them all
    text: Mapped[str]
    photo_id: Mapped[str | None] = mapped_column(default=None)  # Telegram keeps the file
    telegram_chat_id: Mapped[int]  # the group, or the person's private chat
    message_id: Mapped[int]
    sent_at: Mapped[datetime]
