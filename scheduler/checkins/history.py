"""What rounds came to: who said what, how many take part, and who is blocked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import func, select

from scheduler.actor import Actor
from scheduler.checkins import attendance
from scheduler.phrases import Phrase
from storage.database import Transaction
from storage.models import Answer, Attendance, Chat, CheckIn, Member, Presence, Round
from storage.pruning import ROUNDS_KEPT


@dataclass(frozen=True)
class Contribution:
    name: str
    text: str

    def within(self, most: int) -> str:
        """For the model: a long text without its middle, since what is in the way tends to come last."""
        if len(self.text) <= most:
            return self.text
        return f"{self.text[: most // 2]} [cut] {self.text[len(self.text) - most // 2 :]}"


@dataclass(frozen=True)
class Tally:
    answers: list[Contribution]  # each person's messages joined, in the order that people first answered
    away: list[str]
    silent: list[str]


@dataclass(frozen=True)
class Turnout:
    name: str
    answered: int
    asked: int


@dataclass(frozen=True)
class Stats:
    name: str
    since: date
    rounds: int
    members: list[Turnout]  # those who answer least come first
    blocked: Sequence[Member]


def tally(tx: Transaction, round_: Round) -> Tally:
    names: dict[int, str] = {}
    texts: dict[int, list[str]] = {}
    given = select(Answer.person_id, Answer.name, Answer.question, Answer.text, Answer.photo_id).filter_by(
        round_id=round_.id
    )
    for person_id, name, question, words, photo_id in tx.execute(given.order_by(Answer.id)):
        names[person_id], text = name, f"📷 {words}".strip() if photo_id else words
        is_numbered = question is not None and len(round_.questions) > 1
        texts.setdefault(person_id, []).append(f"{(question or 0) + 1}. {text}" if is_numbered else text)
    others = select(Attendance.name, Attendance.presence).filter_by(round_id=round_.id)
    others = others.where(Attendance.person_id.not_in(given.with_only_columns(Answer.person_id)))
    absent = tx.execute(others.order_by(*attendance.IN_ORDER)).all()
    return Tally(
        answers=[Contribution(name, "\n".join(texts[person_id])) for person_id, name in names.items()],
        away=[row.name for row in absent if row.presence == Presence.AWAY],
        silent=[row.name for row in absent if row.presence != Presence.AWAY],
    )


def blocked(tx: Transaction, job_id: int, *, before: date = date.max) -> Sequence[Member]:
    """Those whose blocker is open, the oldest first."""
    members = select(Member).where(Member.job_id == job_id, Member.blocked_since < before)
    return tx.scalars(members.order_by(Member.blocked_since, Member.joined_at)).all()


def newest_first(tx: Transaction, chat: Chat, period: timedelta = ROUNDS_KEPT) -> Sequence[Round]:
    """The rounds of all the chat's check-ins."""
    held = select(Round).filter_by(chat_id=chat.id, has_asked=True).where(Round.opened_at > tx.now - period)
    return tx.scalars(held.order_by(Round.id.desc())).all()


def export(tx: Transaction, actor: Actor) -> Iterator[tuple[Round, Tally]]:
    actor.require_admin(Phrase("Only an admin of this group can export standups."))
    return ((round_, tally(tx, round_)) for round_ in newest_first(tx, actor.chat))


def stats(tx: Transaction, checkin: CheckIn, since: date) -> Stats:
    """Counts the rounds that have closed. A day away counts neither for a member nor against them."""
    closed = select(Round.id).where(
        Round.job_id == checkin.job_id, Round.day >= since, Round.closed_at.is_not(None)
    )
    answered = func.count().filter(Attendance.presence != Presence.AWAITED)
    counted = tx.execute(
        select(func.max(Attendance.name), answered, func.count())
        .where(Attendance.round_id.in_(closed), Attendance.presence != Presence.AWAY)
        .group_by(Attendance.person_id)
    )
    members = sorted((Turnout(*row) for row in counted), key=lambda m: (m.answered / m.asked, m.name))
    rounds = len(tx.scalars(closed).all())
    return Stats(checkin.job.message, since, rounds, members, blocked(tx, checkin.job_id))
