"""An ordinary member's share of a group: how many jobs they have there, and how often those ring."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import func, select

from scheduler import schedules
from scheduler.actor import Actor
from scheduler.jobs.lookup import count, is_readable, listing, schedule_of, visible
from scheduler.kinds import MOST_NUDGES
from scheduler.phrases import Refusal
from scheduler.schedules import Schedule
from scheduler.schedules.units import DAY, HOUR
from storage.database import Transaction
from storage.models import Chat, Job, JobState, Run, Share, Status

MOST_JOBS = 20
ROOM_FOR_MEMBERS = 400  # the rest of a chat's jobs are kept for its admins
# Hourly over the day, though a few may fall close together.
MOST_DAILY, MOST_HOURLY = 24, 4
LOOK_AHEAD = 32  # occurrences of each job
# An operator who allows intervals shorter than this, in seconds, is trying the bot out.
PACED_FROM = 10


class Ringing(NamedTuple):
    """All that decides when a job rings its chat."""

    schedule: Schedule
    first: datetime
    recurring: bool
    nudge_seconds: int | None

    @classmethod
    def of(cls, job: Job) -> "Ringing":
        return cls(schedule_of(job), job.next_at, job.recurring, job.nudge_seconds)


def is_member(actor: Actor) -> bool:
    """As opposed to an admin, or a job at work."""
    return actor.chat.is_group and not actor.own_job_id and not actor.is_admin


def is_stopped(tx: Transaction, chat: Chat, person_id: int | None) -> bool:
    return bool((share := tx.get(Share, (chat.id, person_id or 0))) and share.is_stopped)


def of(tx: Transaction, chat: Chat, person_id: int | None) -> Share:
    if not (share := tx.get(Share, (chat.id, person_id or 0))):
        tx.add(share := Share(chat_id=chat.id, person_id=person_id or 0))
        tx.flush()
    return share


def require_welcome(tx: Transaction, actor: Actor) -> None:
    if actor.chat.is_group and is_stopped(tx, actor.chat, actor.id) and is_member(actor):
        raise Refusal("An admin has stopped you from using me in this group.")


def check_room(tx: Transaction, chat: Chat, person_id: int | None) -> None:
    theirs = select(func.count()).where(*visible(chat), Job.creator_id == person_id)
    if tx.execute(theirs).scalar_one() >= MOST_JOBS:
        raise Refusal("A member can have {most} jobs in a group. Remove one first.", most=MOST_JOBS)
    if chat.last_number >= ROOM_FOR_MEMBERS and count(tx, chat) >= ROOM_FOR_MEMBERS:
        raise Refusal("This group has so many jobs that only an admin can add more.")


def shortest_nudge(actor: Actor) -> int:
    return HOUR if _is_paced(actor) else round(actor.limits.min_interval)


def check_ringing(tx: Transaction, actor: Actor, wanted: Ringing, job: Job | None = None) -> None:
    """Before a job, or a new one, is set to ring so."""
    _require_right_to_schedule(tx, actor)
    if not _is_paced(actor):
        return
    repeats = wanted.recurring and schedules.runs_per_day(wanted.schedule, tx.now)
    gap = schedules.shortest_gap(wanted.schedule, tx.now) if repeats else None
    if gap and gap < HOUR:
        raise Refusal("In a group, only an admin can repeat something more often than hourly.")
    others = listing(tx, actor.chat, creator_id=actor.id, state=JobState.ACTIVE, most=2 * MOST_JOBS)
    ringings = [wanted, *(Ringing.of(other) for other in others if other is not job and is_readable(other))]
    daily = sum(schedules.runs_per_day(each.schedule, tx.now) for each in ringings if each.recurring)
    coming = [at for each in ringings for at in _rings(each)]
    if daily > MOST_DAILY or _is_crowded([*_recent_rings(tx, actor), *coming], wanted.first):
        raise _too_many()


def check_extra_ring(tx: Transaction, actor: Actor) -> None:
    _require_right_to_schedule(tx, actor)
    if _is_paced(actor) and _is_crowded([*_recent_rings(tx, actor), tx.now.timestamp()], tx.now):
        raise _too_many()


def _require_right_to_schedule(tx: Transaction, actor: Actor) -> None:
    require_welcome(tx, actor)
    if (actor.chat.only_admins_schedule or actor.chat.is_channel) and is_member(actor):
        raise Refusal("In this group only admins can schedule. You can in a private chat with me.")


def _is_paced(actor: Actor) -> bool:
    return actor.limits.min_interval >= PACED_FROM and is_member(actor)


def _rings(ringing: Ringing) -> Iterator[float]:
    """The coming occurrences in epoch seconds, each with the nudges that follow if nobody answers."""
    later = schedules.upcoming(ringing.schedule, ringing.first, LOOK_AHEAD) if ringing.recurring else []
    times = [at.timestamp() for at in (ringing.first, *later)]
    nudges = range(MOST_NUDGES + 1 if ringing.nudge_seconds else 1)
    for at, following in zip(times, [*times[1:], float("inf")], strict=True):
        yield from (ring for n in nudges if (ring := at + n * (ringing.nudge_seconds or 0)) < following)


def _recent_rings(tx: Transaction, actor: Actor) -> Iterator[float]:
    """The last day's rings. A one-shot's job is gone once it has fired, but its nudges are still to come."""
    theirs = select(Run).filter_by(chat_id=actor.chat.id, creator_id=actor.id, status=Status.OK)
    for run in tx.scalars(theirs.where(Run.started_at > tx.now - timedelta(days=1))):
        nudges = MOST_NUDGES if run.one_shot and not run.outcome else run.nudges_sent or 0
        for n in range(nudges + 1 if run.nudge_seconds else 1):
            yield run.due_at.timestamp() + n * (run.nudge_seconds or 0)


def _is_crowded(rings: Iterable[float], since: datetime) -> bool:
    times, start = sorted(rings), since.timestamp()
    # A day is an hour short when the clocks go forward.
    spans = {MOST_HOURLY: HOUR, MOST_DAILY: DAY - HOUR}
    return any(
        last >= start and last - first < span
        for most, span in spans.items()
        for first, last in zip(times, times[most:], strict=False)
    )


def _too_many() -> Refusal:
    return Refusal(
        "Your jobs would ring this group too often. A member gets {daily} rings a day, nudges included, and"
        " {hourly} in any one hour. Ask an admin, or set it in a private chat with me.",
        daily=MOST_DAILY,
        hourly=MOST_HOURLY,
    )
