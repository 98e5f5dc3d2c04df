"""Looking up check-ins, members, rounds and answers."""

from collections.abc import Sequence

from sqlalchemy import func, select

from scheduler import jobs
from scheduler.phrases import Refusal
from storage.database import Transaction
from storage.models import Answer, Attendance, Chat, CheckIn, Job, JobState, Member, Round


def by_id(tx: Transaction, chat: Chat, job_id: int) -> CheckIn:
    if not (checkin := tx.get(CheckIn, jobs.by_id(tx, chat, job_id).id)):
        raise Refusal("That standup is gone.")
    return checkin


def in_topic(tx: Transaction, chat: Chat, thread_id: int | None) -> Sequence[CheckIn]:
    """None means any topic."""
    here = select(CheckIn).join(Job).where(*jobs.visible(chat))
    if thread_id is not None:
        here = here.where(Job.thread_id == thread_id)
    return tx.scalars(here.order_by(Job.number)).all()


def of_member(tx: Transaction, chat: Chat, person_id: int) -> Sequence[CheckIn]:
    """In any topic. Removed ones count too, since Undo may bring them back."""
    theirs = (
        select(CheckIn).join(Job).join(Member).where(Job.chat_id == chat.id, Member.person_id == person_id)
    )
    return tx.scalars(theirs.order_by(Job.number)).all()


def of_round(tx: Transaction, round_: Round) -> CheckIn:
    checkin = tx.get(CheckIn, round_.job_id)
    if checkin is None or checkin.job.state == JobState.REMOVED:
        raise Refusal("That standup has been deleted.")
    return checkin


def roster_size(tx: Transaction, checkin: CheckIn) -> int:
    return tx.execute(select(func.count()).where(Member.job_id == checkin.job_id)).scalar_one()


def members_called(tx: Transaction, chat: Chat, name: str) -> list[Member]:
    """By @username, name or first name, among all the chat's rosters. One for each person."""
    everyone = tx.scalars(select(Member).join(Job, Job.id == Member.job_id).where(Job.chat_id == chat.id))
    wanted, found = name.casefold(), {}
    for member in everyone:
        own = member.name.casefold()
        if wanted in (f"@{member.username}".casefold(), own, own.partition(" ")[0]):
            found[member.person_id] = member
    return list(found.values())


def open_rounds(tx: Transaction, checkin: CheckIn) -> Sequence[Round]:
    return tx.scalars(select(Round).filter_by(job_id=checkin.job_id, closed_at=None).order_by(Round.id)).all()


def round_for(tx: Transaction, job_id: int, person_id: int | None) -> Round | None:
    """The open round that last asked the person, or else the latest: in own time, days' rounds overlap."""
    held = select(Round).filter_by(job_id=job_id, has_asked=True).order_by(Round.day.desc())
    asked_them = (
        held.filter_by(closed_at=None)
        .join(Attendance)
        .where(Attendance.person_id == person_id, Attendance.asked_at.is_not(None))
    )
    return tx.scalar(asked_them.limit(1)) or tx.scalar(held.limit(1))


def answer_in(tx: Transaction, chat: Chat, person_id: int | None, message_id: int | None) -> Answer | None:
    """The answer that the person gave in that message."""
    same = {"person_id": person_id, "message_id": message_id, "telegram_chat_id": chat.telegram_id}
    return tx.scalar(select(Answer).filter_by(**same)) if message_id else None
