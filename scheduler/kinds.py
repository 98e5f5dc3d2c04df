"""How each kind of job differs from the others. What one does when it fires is in `firing.ACTIONS`."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import select
from sqlalchemy.orm import object_session

from scheduler import schedules
from scheduler.phrases import Phrase, Refusal
from scheduler.schedules import At, Schedule
from storage.database import Transaction
from storage.models import Job, JobState, Kind, Run
from storage.standups import Standup

# A standup in its members' own time is scheduled where each day begins first.
EARLIEST_ZONE = ZoneInfo("Etc/GMT-14")


@dataclass(frozen=True)
class Traits:
    icon: str
    uses_model: bool = False
    takes_nudges: bool = False
    # It is only a message and a time, so it can be reworded or turned into another such kind.
    is_plain: bool = False
    # It has rounds, which hear of each change to the job and outlast a pause and its last occurrence.
    has_rounds: bool = False
    # For a kind that belongs to the group and not to its maker: what anyone but an admin is told.
    admins_only: Phrase | None = None
    check_schedule: Callable[[Schedule, datetime], None] = lambda schedule, now: None
    check_restore: Callable[[Transaction, Job], None] = lambda tx, job: None
    days_off: Callable[[Job], Collection[str]] = lambda job: ()  # ISO dates


def _at_most_daily(schedule: Schedule, now: datetime) -> None:
    if isinstance(schedule, At):
        raise Refusal('A standup repeats. Try something like "weekdays at 9:30".')
    gap = schedules.shortest_gap(schedule, now)
    if gap and gap < timedelta(days=1).total_seconds():
        raise Refusal("A standup runs at most once a day.")


def _alone_in_topic(tx: Transaction, job: Job) -> None:
    others = select(Job.id).filter_by(chat_id=job.chat_id, thread_id=job.thread_id, kind=job.kind)
    if tx.scalar(others.where(Job.state != JobState.REMOVED)):
        raise Refusal("There is another standup here now.")


def _days_off(job: Job) -> Collection[str]:
    session = object_session(job)
    standup = session.get(Standup, job.id) if session else None
    return standup.days_off if standup else ()


KINDS: dict[str, Traits] = {
    Kind.REMINDER: Traits("⏰", is_plain=True, takes_nudges=True),
    Kind.TASK: Traits("🤖", is_plain=True, uses_model=True),
    Kind.STANDUP: Traits(
        "👥",
        has_rounds=True,
        admins_only=Phrase("Only an admin of this group can change the standup."),
        check_schedule=_at_most_daily,
        check_restore=_alone_in_topic,
        days_off=_days_off,
    ),
}
_OTHER = Traits("⚠️")


def of(job: Job | Run) -> Traits:
    """A follow-up, or a row that has been damaged, has no traits."""
    return KINDS.get(job.kind, _OTHER)
