"""Who takes part in a round. What one member does touches one row, however long the roster is."""

from collections.abc import Sequence
from zoneinfo import ZoneInfo

from sqlalchemy import select

from storage.database import Transaction
from storage.models import Answer, Attendance, Member, Person, Presence, Round

MISSING = Attendance.presence.in_([Presence.AWAITED, Presence.ANSWERING])
IN_ORDER = (Attendance.joined_at, Attendance.person_id)


def call_roll(tx: Transaction, round_: Round) -> None:
    """Fills a new round from the roster."""
    for member in tx.scalars(select(Member).filter_by(job_id=round_.job_id)).all():
        if member.is_expected(round_.day):
            tx.add(_new(round_, member))


def follow_roster(tx: Transaction, round_: Round, person_id: int) -> None:
    """Brings one person's row into line with their place on the roster and with what they have said."""
    member, row = tx.get(Member, (round_.job_id, person_id)), tx.get(Attendance, (round_.id, person_id))
    if not (member and member.is_expected(round_.day)):
        if row:
            tx.delete(row)
        return
    row = row or _new(round_, member)
    tx.add(row)
    row.name, is_away = member.name, member.is_away(round_.day)
    if has_answered(tx, round_, person_id):
        row.presence = Presence.ANSWERED if row.question is None or is_away else Presence.ANSWERING
    else:
        row.presence = Presence.AWAY if is_away else Presence.AWAITED


def missing(tx: Transaction, round_: Round) -> list[tuple[Attendance, ZoneInfo | None]]:
    """Those who are still to answer, with their own zones."""
    with_zones = select(Attendance, Person.zone).outerjoin(Person, Person.id == Attendance.person_id)
    found = tx.execute(with_zones.where(Attendance.round_id == round_.id, MISSING).order_by(*IN_ORDER))
    return [(row, ZoneInfo(zone) if zone else None) for row, zone in found]


def everyone(tx: Transaction, round_: Round) -> Sequence[Attendance]:
    return tx.scalars(select(Attendance).filter_by(round_id=round_.id).order_by(*IN_ORDER)).all()


def has_answered(tx: Transaction, round_: Round, person_id: int) -> bool:
    return bool(tx.scalar(select(Answer.id).filter_by(round_id=round_.id, person_id=person_id).limit(1)))


def has_answers(tx: Transaction, round_: Round) -> bool:
    return bool(tx.scalar(select(Answer.id).filter_by(round_id=round_.id).limit(1)))


def has_named_anyone(tx: Transaction, round_: Round) -> bool:
    asked = select(Attendance.person_id).filter_by(round_id=round_.id).where(Attendance.asked_at.is_not(None))
    return bool(tx.scalar(asked.limit(1)))


def is_complete(tx: Transaction, round_: Round) -> bool:
    """Where nobody was asked by name there is no telling who "everybody" is."""
    if tx.scalar(select(Attendance.person_id).filter_by(round_id=round_.id).where(MISSING).limit(1)):
        return False
    return has_answers(tx, round_) and has_named_anyone(tx, round_)


def _new(round_: Round, member: Member) -> Attendance:
    return Attendance(
        round_id=round_.id,
        person_id=member.person_id,
        name=member.name,
        joined_at=member.joined_at,
        presence=Presence.AWAY if member.is_away(round_.day) else Presence.AWAITED,
    )
