"""When a standup's days are counted, its members are asked and its digest is due.

In members' own time the job is scheduled in the zone where each day begins first. It then opens the round
before anyone's turn has come, and the round asks each member at that time on their own clock.
"""

from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta
from itertools import groupby
from zoneinfo import ZoneInfo

from sqlalchemy import select

from scheduler import jobs
from scheduler.kinds import EARLIEST_ZONE
from scheduler.wording import date_words
from storage.database import Transaction
from storage.models import Person
from storage.standups import Member, Round, Standup

# How much later the last zone reaches a time of day than the first.
ROUND_THE_WORLD = timedelta(hours=26)


def in_own_time(standup: Standup) -> bool:
    return jobs.schedule_of(standup.job).zone == EARLIEST_ZONE


def home_zone(standup: Standup) -> ZoneInfo:
    """The zone of the digest's time, and of members who have named none."""
    zone = jobs.schedule_of(standup.job).zone
    return ZoneInfo(standup.zone) if zone == EARLIEST_ZONE else zone


def day_at(moment: datetime, zone: ZoneInfo) -> str:
    return moment.astimezone(zone).date().isoformat()


def day_words(day: str, now: datetime | None = None) -> str:
    """With its year, if that is not the year of `now`."""
    parsed = date.fromisoformat(day)
    return date_words(parsed, year=now is not None and parsed.year != now.year)


def days_words(days: Collection[str], now: datetime) -> str:
    """Days in a row are given by their first and last."""
    in_a_row = groupby(
        enumerate(sorted(days)), lambda each: date.fromisoformat(each[1]).toordinal() - each[0]
    )
    spans = ([day_words(day, now) for _, day in span] for _, span in in_a_row)
    return ", ".join(f"{span[0]} to {span[-1]}" if span[1:] else span[0] for span in spans)


def with_days(days: Collection[str], more: Collection[str], now: datetime) -> list[str]:
    """Both together, less those that have passed in every zone."""
    long_past = (now - timedelta(days=3)).date().isoformat()
    return sorted({*more, *(day for day in days if day > long_past)})


def own_times(tx: Transaction, standup: Standup, round_: Round) -> dict[str, datetime]:
    """When each member is to be asked."""
    zones = (
        select(Member.person_id, Person.zone)
        .outerjoin(Person, Person.id == Member.person_id)
        .where(Member.job_id == standup.job_id)
    )
    return {str(person): _own_time(round_, zone or standup.zone) for person, zone in tx.execute(zones)}


def last_own_time(tx: Transaction, standup: Standup, round_: Round) -> datetime:
    return max(own_times(tx, standup, round_).values(), default=_own_time(round_, standup.zone))


def own_time_digest(tx: Transaction, standup: Standup, round_: Round) -> datetime:
    """The first time that the digest's hour comes after the last member has been asked."""
    last = last_own_time(tx, standup, round_)
    moment = _on_its_day(round_, standup.digest_time, standup.zone)
    while moment.astimezone(UTC) <= last:
        moment += timedelta(days=1)
    return moment.astimezone(UTC)


def round_at(tx: Transaction, standup: Standup, start: datetime, *, on_request: bool = False) -> Round:
    """The round that would start then, not yet stored. One started on request asks everybody at once."""
    job = standup.job
    local = start.astimezone(home_zone(standup) if on_request else jobs.schedule_of(job).zone)
    round_ = Round(
        chat_id=job.chat_id,
        thread_id=job.thread_id,
        job_id=job.id,
        day=local.date().isoformat(),
        questions=standup.questions,
        own_time=f"{local:%H:%M}" if in_own_time(standup) and not on_request else None,
        opened_at=start,
        closes_at=start + timedelta(seconds=standup.window_seconds),
    )
    if round_.own_time:
        round_.closes_at = own_time_digest(tx, standup, round_)
    return round_


def is_occurrence(standup: Standup, moment: datetime) -> bool:
    return jobs.schedule_of(standup.job).next_after(moment - timedelta(seconds=1)) == moment


def _own_time(round_: Round, zone: str) -> datetime:
    assert round_.own_time
    return _on_its_day(round_, round_.own_time, zone).astimezone(UTC)


def _on_its_day(round_: Round, clock: str, zone: str) -> datetime:
    return datetime.combine(date.fromisoformat(round_.day), time.fromisoformat(clock), ZoneInfo(zone))
