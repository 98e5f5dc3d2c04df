"""How the whole bot is doing, for an owner. Of a chat, only its name and its jobs' numbers are read."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from sqlalchemy import BigInteger, Double, cast, func, select, type_coerce

from bot.services.access import Owner
from scheduler.schedules.units import DAY, MINUTE
from storage import census, usage
from storage.database import Transaction
from storage.models import Chat, Job, JobState, Run

DAYS_SHOWN = 30
_IN_TROUBLE = (
    Job.number.is_not(None),
    Job.state != JobState.REMOVED,
    (Job.state != JobState.ACTIVE) | (Job.failures > 0),
)


@dataclass(frozen=True)
class DayFigures:
    """A UTC day. Its messages are those of the jobs that fired in it."""

    date: date
    tokens: int
    delivered: int = 0
    within_a_minute: int = 0
    longest_delay: float = 0  # in seconds


class Trouble(NamedTuple):
    chat: Chat
    number: int
    kind: str
    state: str
    failures: int


def days(tx: Transaction, owner: Owner) -> list[DayFigures]:
    """Up to today, the oldest first."""
    first = tx.now.date() - timedelta(days=DAYS_SHOWN - 1)
    start, tokens = datetime.combine(first, time(), UTC), usage.by_day(tx, first)
    delay = type_coerce(Run.delivered_at, Double) - type_coerce(Run.due_at, Double)
    seconds_in = cast(type_coerce(Run.started_at, Double) - start.timestamp(), BigInteger)
    place = (seconds_in // DAY).label("place")
    counted = select(place, func.count(), func.count().filter(delay <= MINUTE), func.max(delay))
    counted = counted.where(Run.started_at >= start, Run.delivered_at.is_not(None)).group_by("place")
    deliveries = {first + timedelta(days=row[0]): row[1:] for row in tx.execute(counted)}
    shown = (first + timedelta(days=count) for count in range(DAYS_SHOWN))
    return [DayFigures(day, tokens.get(day, 0), *deliveries.get(day, ())) for day in shown]


def queues(tx: Transaction, owner: Owner) -> dict[str, int]:
    return census.queue_depths(tx)


def count_troubles(tx: Transaction, owner: Owner) -> int:
    return tx.execute(select(func.count()).where(*_IN_TROUBLE)).scalar_one()


def troubles(tx: Transaction, owner: Owner, most: int, skip: int) -> list[Trouble]:
    """The jobs that fail or do not run, with those that have failed most first."""
    found = select(Chat, Job.number, Job.kind, Job.state, Job.failures).join_from(Job, Chat)
    found = found.where(*_IN_TROUBLE).order_by(Job.failures.desc(), Job.id.desc())
    return [Trouble._make(row) for row in tx.execute(found.offset(skip).limit(most))]
