"""Leafing through a check-in's rounds, a page at a time. The caller has made sure that the reader is inside.

What was said in private reaches the others with its round's digest, and no sooner.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, distinct, func, select

from scheduler.actor import Actor
from scheduler.checkins import attendance
from scheduler.jobs.searching import text_matcher
from storage.database import Transaction
from storage.models import Answer, Attendance, CheckIn, Member, Presence, Round

MOST_SEARCHED = 350_000  # characters, in one go
LEAST_COUNTED = 100  # for one answer, however short


class Headcount(NamedTuple):
    round: Round
    answered: int
    asked: int  # counted as the digest counts


class Statement(NamedTuple):
    """What one person said in one round. It has no answers if the reader may not see them yet."""

    round: Round
    person_id: int
    name: str
    answers: list[Answer]


class Found(NamedTuple):
    entries: list[Statement]
    reached: date | None  # the day of the last answer that was looked at, if older ones are left
    last_id: int  # of that answer


@dataclass(frozen=True)
class Participation:
    member: Member
    presences: list[str | None]  # for each round; None if they had no part in it

    @property
    def answered(self) -> int:
        return sum(presence in (Presence.ANSWERED, Presence.ANSWERING) for presence in self.presences)

    @property
    def asked(self) -> int:
        return sum(presence not in (None, Presence.AWAY) for presence in self.presences)


def rounds(tx: Transaction, checkin: CheckIn, most: int, until: date = date.max) -> Sequence[Round]:
    """Newest first."""
    return tx.scalars(_held(checkin).where(Round.day <= until).order_by(Round.day.desc()).limit(most)).all()


def day_after(tx: Transaction, checkin: CheckIn, day: date, steps: int = 1) -> date | None:
    """That of the round so many rounds later, or of the last if there are fewer."""
    later = _held(checkin).with_only_columns(Round.day).where(Round.day > day).order_by(Round.day)
    return max(tx.scalars(later.limit(steps)), default=None)


def headcounts(tx: Transaction, held: Sequence[Round]) -> list[Headcount]:
    answered = select(func.count(distinct(Answer.person_id))).where(Answer.round_id == Round.id)
    silent = select(func.count()).where(Attendance.round_id == Round.id)
    silent = silent.where(Attendance.presence == Presence.AWAITED)
    counts = select(Round, answered.scalar_subquery(), silent.scalar_subquery())
    counts = counts.where(Round.id.in_([round_.id for round_ in held])).order_by(Round.day.desc())
    return [Headcount(round_, spoke, spoke + others) for round_, spoke, others in tx.execute(counts)]


def absent(tx: Transaction, round_: Round, presence: Presence) -> Sequence[str]:
    names = select(Attendance.name).filter_by(round_id=round_.id, presence=presence)
    return tx.scalars(names.order_by(*attendance.IN_ORDER)).all()


def of_round(tx: Transaction, reader: Actor, round_: Round, most: int, skip: int) -> list[Statement]:
    """In the order that people first answered."""
    people = select(Answer.person_id).filter_by(round_id=round_.id).group_by(Answer.person_id)
    page = tx.scalars(people.order_by(func.min(Answer.id)).offset(skip).limit(most)).all()
    return _entries(tx, reader, _answers().where(Round.id == round_.id, Answer.person_id.in_(page)))


def of_person(
    tx: Transaction, reader: Actor, checkin: CheckIn, person_id: int, most: int, skip: int
) -> list[Statement]:
    """Newest first."""
    spoke = select(Answer.id).where(Answer.round_id == Round.id, Answer.person_id == person_id).exists()
    theirs = _held(checkin).with_only_columns(Round.id).where(spoke).order_by(Round.day.desc())
    page = tx.scalars(theirs.offset(skip).limit(most)).all()
    return _entries(tx, reader, _answers().where(Round.id.in_(page), Answer.person_id == person_id))


def search(tx: Transaction, reader: Actor, checkin: CheckIn, words: str, most: int, after: int) -> Found:
    """The newest answers that have all the words. To go on, give `last_id` as `after`.

    They are matched as jobs are, and so not in SQL. That is why one search reads only so much.
    """
    given = select(Answer.id, Answer.name, Answer.text).join(Round).where(Round.job_id == checkin.job_id)
    given = given.where(_readable_by(reader)).order_by(Round.day.desc(), Answer.id)
    if day := _day_of(tx, checkin, after):
        given = given.where(Round.day <= day, (Round.day < day) | (Answer.id > after))
    matches, found, room, last_id = text_matcher(words), list[int](), MOST_SEARCHED, 0
    with tx.connection().execute(given.execution_options(yield_per=500)) as rows:
        for answer_id, name, text in rows:
            if room <= 0 or len(found) == most:
                break
            if matches(f"{name} {text}"):
                found.append(answer_id)
            last_id, room = answer_id, room - max(len(text), LEAST_COUNTED)
        else:
            last_id = 0
    entries = _entries(tx, reader, _answers().where(Answer.id.in_(found)))
    return Found(entries, _day_of(tx, checkin, last_id), last_id)


def members(tx: Transaction, checkin: CheckIn, most: int, skip: int) -> Sequence[Member]:
    by_name = (
        select(Member).filter_by(job_id=checkin.job_id).order_by(func.lower(Member.name), Member.person_id)
    )
    return tx.scalars(by_name.offset(skip).limit(most)).all()


def participation(tx: Transaction, held: Sequence[Round], people: Sequence[Member]) -> list[Participation]:
    cells = select(Attendance.round_id, Attendance.person_id, Attendance.presence).where(
        Attendance.round_id.in_([round_.id for round_ in held]),
        Attendance.person_id.in_([member.person_id for member in people]),
    )
    known = {(round_id, person_id): presence for round_id, person_id, presence in tx.execute(cells)}
    return [
        Participation(member, [known.get((round_.id, member.person_id)) for round_ in held])
        for member in people
    ]


def _held(checkin: CheckIn) -> Select[Round]:
    return select(Round).filter_by(job_id=checkin.job_id, has_asked=True)


def _day_of(tx: Transaction, checkin: CheckIn, answer_id: int) -> date | None:
    return tx.scalar(_held(checkin).with_only_columns(Round.day).join(Answer).where(Answer.id == answer_id))


def _answers() -> Select[Round, Answer]:
    return select(Round, Answer).join_from(Answer, Round).order_by(Round.day.desc(), Answer.id)


def _entries(tx: Transaction, reader: Actor, wanted: Select[Round, Answer]) -> list[Statement]:
    entries: dict[tuple[int, int], Statement] = {}
    for round_, answer, is_readable in tx.execute(wanted.add_columns(_readable_by(reader))):
        entry = entries.setdefault(
            (round_.id, answer.person_id), Statement(round_, answer.person_id, answer.name, [])
        )
        if is_readable:
            entry.answers.append(answer)
    return list(entries.values())


def _readable_by(reader: Actor) -> ColumnElement[bool]:
    was_in_group = Answer.telegram_chat_id < 0
    return Round.is_posted | was_in_group | (Answer.person_id == reader.id)
