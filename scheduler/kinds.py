"""How each kind of job differs from the others. What one does when it fires is in `firing.ACTIONS`."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import object_session

from scheduler import days_off, polls, schedules
from scheduler.phrases import Phrase, Refusal
from scheduler.schedules import At, Schedule
from storage.database import Transaction
from storage.models import CheckIn, Job, JobState, Kind, Run

MOST_NUDGES = 12


@dataclass(frozen=True)
class Traits:
    icon: str
    uses_model: bool = False
    is_sent_as_written: bool = False
    takes_nudges: bool = False
    # It is only a message and a time, so it can be reworded or turned into another such kind.
    is_plain: bool = False
    # It has rounds, which hear of each change to the job and outlast a pause and its last occurrence.
    has_rounds: bool = False
    # For a kind that belongs to the group and not to its maker: what anyone but an admin is told.
    admins_only: Phrase | None = None
    suits_channels: bool = False
    check_message: Callable[[str], object] = lambda message: None
    check_schedule: Callable[[Schedule, datetime], None] = lambda schedule, now: None
    check_restore: Callable[[Transaction, Job], None] = lambda tx, job: None
    is_day_off: Callable[[Job, date], bool] = lambda job, day: False
    in_own_time: Callable[[Job], bool] = lambda job: False  # its schedule is read on each member's clock


def _at_most_daily(schedule: Schedule, now: datetime) -> None:
    if isinstance(schedule, At):
        raise Refusal('A standup repeats. Try something like "weekdays at 9:30".')
    gap = schedules.shortest_gap(schedule, now)
    if gap and gap < timedelta(days=1).total_seconds():
        raise Refusal("A standup runs at most once a day.")


def _name_is_free(tx: Transaction, job: Job) -> None:
    others = select(Job.message).filter_by(chat_id=job.chat_id, thread_id=job.thread_id, kind=job.kind)
    if job.message.casefold() in map(str.casefold, tx.scalars(others.where(Job.state != JobState.REMOVED))):
        raise Refusal("There is another standup here now.")


def _checkin(job: Job) -> CheckIn | None:
    session = object_session(job)
    return session.get(CheckIn, job.id) if session else None


def _is_day_off(job: Job, day: date) -> bool:
    return bool((checkin := _checkin(job)) and days_off.is_off(checkin, day))


def _in_own_time(job: Job) -> bool:
    return bool((checkin := _checkin(job)) and checkin.own_time)


KINDS: dict[str, Traits] = {
    Kind.REMINDER: Traits("⏰", is_sent_as_written=True, is_plain=True, takes_nudges=True),
    Kind.TASK: Traits("🤖", is_plain=True, uses_model=True),
    Kind.AGENDA: Traits("📋"),
    Kind.POLL: Traits("📊", is_sent_as_written=True, suits_channels=True, check_message=polls.read),
    # It reads as the group's own word.
    Kind.POST: Traits(
        "📣",
        is_sent_as_written=True,
        suits_channels=True,
        admins_only=Phrase("Only an admin can schedule or change a post."),
    ),
    Kind.STANDUP: Traits(
        "👥",
        has_rounds=True,
        admins_only=Phrase("Only an admin of this group can change the standup."),
        check_schedule=_at_most_daily,
        check_restore=_name_is_free,
        is_day_off=_is_day_off,
        in_own_time=_in_own_time,
    ),
}
_OTHER = Traits("⚠️")


def of(job: Job | Run) -> Traits:
    """A follow-up, or a row that has been damaged, has no traits."""
    return KINDS.get(job.kind, _OTHER)
