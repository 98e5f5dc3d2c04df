"""When a check-in's days are counted, its members are asked and its digest is due."""

from collections.abc import Collection
from datetime import UTC, date, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

from sqlalchemy import select

from scheduler import jobs, schedules
from storage.database import Transaction
from storage.models import CheckIn, Member, Person, Round

FIRST_OFFSET = timezone(timedelta(hours=14))
# How much later the last zone reaches a time of day than the first.
ROUND_THE_WORLD = timedelta(hours=26)


def home_zone(checkin: CheckIn) -> ZoneInfo:
    """The zone of the digest's time, and of members who have named none."""
    return jobs.schedule_of(checkin.job).zone


def day_at(checkin: CheckIn, moment: datetime) -> date:
    return moment.astimezone(home_zone(checkin)).date()


def zone_of(tx: Transaction, checkin: CheckIn, person_id: int | None) -> ZoneInfo:
    """The zone in which this person's days are counted."""
    person = tx.get(Person, person_id) if checkin.own_time and person_id else None
    return ZoneInfo(person.zone) if person and person.zone else home_zone(checkin)


def with_days(days: Collection[date], more: Collection[date], now: datetime) -> list[date]:
    """Both together, less those that have passed in every zone."""
    long_past = (now - timedelta(days=3)).date()
    return sorted({*more, *(day for day in days if day > long_past)})


def is_occurrence(checkin: CheckIn, moment: datetime) -> bool:
    return jobs.schedule_of(checkin.job).next_after(moment - timedelta(seconds=1)) == moment


def occurrences(checkin: CheckIn, since: datetime, until: datetime) -> list[datetime]:
    schedule = jobs.schedule_of(checkin.job)
    return schedules.upcoming(schedule, since, schedules.count_between(schedule, since, until))


def first_on_earth(checkin: CheckIn, start: datetime) -> datetime:
    """When the first clock anywhere shows what the check-in's own shows at `start`."""
    return start.astimezone(home_zone(checkin)).replace(tzinfo=FIRST_OFFSET).astimezone(UTC)


def own_time(round_: Round, zone: ZoneInfo) -> datetime:
    """When someone in that zone is asked."""
    if round_.own_time is None:
        return round_.opened_at
    return datetime.combine(round_.day, round_.own_time, zone).astimezone(UTC)


def last_own_time(tx: Transaction, checkin: CheckIn, round_: Round) -> datetime:
    named = select(Person.zone).select_from(Member).outerjoin(Person, Person.id == Member.person_id)
    zones = tx.scalars(named.where(Member.job_id == checkin.job_id).distinct()).all() or [None]
    return max(own_time(round_, ZoneInfo(zone) if zone else home_zone(checkin)) for zone in zones)


def digest_due(tx: Transaction, checkin: CheckIn, round_: Round) -> datetime:
    """In own time, the first time that the digest's hour comes after the last member has been asked."""
    if round_.own_time is None:
        return round_.opened_at + timedelta(seconds=checkin.window_seconds)
    last = last_own_time(tx, checkin, round_)
    moment = datetime.combine(round_.day, checkin.digest_time, home_zone(checkin))
    while moment.astimezone(UTC) <= last:
        moment += timedelta(days=1)
    return moment.astimezone(UTC)


def round_at(tx: Transaction, checkin: CheckIn, start: datetime, *, on_request: bool = False) -> Round:
    """The round that would start then, not yet stored. One started on request asks everybody at once."""
    job, local = checkin.job, start.astimezone(home_zone(checkin))
    round_ = Round(
        chat_id=job.chat_id,
        thread_id=job.thread_id,
        job_id=job.id,
        name=job.message,
        day=local.date(),
        questions=checkin.questions,
        own_time=local.time() if checkin.own_time and not on_request else None,
        opened_at=start,
        closes_at=start,
    )
    round_.closes_at = digest_due(tx, checkin, round_)
    return round_
