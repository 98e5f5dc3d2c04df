"""How a check-in stands: what its card shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import select

from scheduler import jobs
from scheduler.checkins import finding, timing
from storage.database import Transaction
from storage.models import CheckIn, JobState, Member, Round

NEXT_SHOWN = 3
MEMBERS_SHOWN = 25


@dataclass(frozen=True)
class Overview:
    checkin: CheckIn
    now: datetime
    today: date
    coming: list[datetime]  # the starts of the next rounds that will really ask someone
    next_round: Round  # as it would be
    kept_end: datetime | None  # the round in hand keeps its end when the window is shortened
    first_members: Sequence[Member]
    roster_size: int


def of(tx: Transaction, checkin: CheckIn) -> Overview:
    coming = _coming(tx, checkin)
    in_order = select(Member).filter_by(job_id=checkin.job_id).order_by(Member.joined_at, Member.person_id)
    kept_ends = (
        round_.closes_at
        for round_ in finding.open_rounds(tx, checkin)
        if round_.own_time is None and round_.closes_at > timing.digest_due(tx, checkin, round_)
    )
    return Overview(
        checkin=checkin,
        now=tx.now,
        today=timing.day_at(checkin, tx.now),
        coming=coming,
        next_round=timing.round_at(tx, checkin, coming[0] if coming else checkin.job.next_at),
        kept_end=next(kept_ends, None),
        first_members=tx.scalars(in_order.limit(MEMBERS_SHOWN)).all(),
        roster_size=finding.roster_size(tx, checkin),
    )


def _coming(tx: Transaction, checkin: CheckIn) -> list[datetime]:
    job, since = checkin.job, tx.now - 2 * timing.ROUND_THE_WORLD
    recent = tx.scalars(select(Round).where(Round.job_id == job.id, Round.opened_at > since)).all()
    waiting, taken = [r.opened_at for r in recent if not r.has_asked], {r.day for r in recent}
    scheduled = jobs.upcoming(job, NEXT_SHOWN + len(taken)) if job.state == JobState.ACTIVE else []
    return sorted([*waiting, *(at for at in scheduled if timing.day_at(checkin, at) not in taken)])[
        :NEXT_SHOWN
    ]
