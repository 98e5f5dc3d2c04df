"""Whose time zone is which, and what a change of zone does to their jobs."""

from collections.abc import Collection
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from scheduler import jobs, kinds
from scheduler.actor import Actor
from scheduler.phrases import Phrase, Refusal
from scheduler.places.zones import UNKNOWN
from storage import people
from storage.database import Transaction
from storage.models import Chat, Job


@dataclass(frozen=True)
class Holder:
    """Whose zone is meant: the actor's own, or their group's."""

    actor: Actor
    is_group: bool
    default: ZoneInfo | None  # the operator's

    @property
    def person_id(self) -> int | None:
        """An anonymous admin has no zone of their own, so speaks for the group."""
        return None if self.is_group else self.actor.id


def require_control(holder: Holder) -> None:
    if not holder.person_id:
        holder.actor.require_admin(Phrase("Only an admin of this group can set the group's time zone."))


def in_force(tx: Transaction, chat: Chat, person_id: int | None, default: ZoneInfo | None) -> ZoneInfo | None:
    """The person's, or else the chat's, or else the operator's default."""
    person = people.find(tx, person_id) if person_id else None
    name = (person and person.zone) or chat.zone
    return ZoneInfo(name) if name else default


def current(tx: Transaction, holder: Holder) -> ZoneInfo | None:
    return in_force(tx, holder.actor.chat, holder.person_id, holder.default)


def change(tx: Transaction, holder: Holder, zone: ZoneInfo) -> ZoneInfo | None:
    """Returns the zone that was left. Jobs at clock times stay in it until `move_series`."""
    require_control(holder)
    chat = holder.actor.chat
    # A private chat remembers the zone that its jobs were made in, should it have been changed in a group.
    old = ZoneInfo(chat.zone) if chat.zone and not chat.is_group else current(tx, holder)
    if holder.person_id:
        people.find_or_add(tx, holder.person_id).zone = zone.key
    if not (holder.person_id and chat.is_group):
        chat.zone = zone.key
    for job in _jobs_in(tx, holder, [(old or UNKNOWN).key]):
        if not jobs.schedule_of(job).wall_clock:
            jobs.move_to_zone(tx, holder.actor, job, zone)
    return old


def series_in(tx: Transaction, holder: Holder, keys: Collection[str]) -> list[Job]:
    """The holder's jobs that repeat at clock times of those zones."""
    return [job for job in _jobs_in(tx, holder, keys) if job.recurring and jobs.schedule_of(job).wall_clock]


def move_series(tx: Transaction, holder: Holder, keys: Collection[str], zone: ZoneInfo) -> list[Job]:
    require_control(holder)
    if zone != current(tx, holder):  # it has been changed again, in another chat
        raise Refusal("Nothing was moved, since the zone is no longer {zone}.", zone=zone)
    moving = series_in(tx, holder, keys)
    for job in moving:
        jobs.move_to_zone(tx, holder.actor, job, zone)
    return moving


def _jobs_in(tx: Transaction, holder: Holder, keys: Collection[str]) -> list[Job]:
    is_member = holder.actor.chat.is_group and holder.person_id
    return [
        job
        for job in jobs.listing(tx, holder.actor.chat)
        if not is_member or (job.creator_id == holder.person_id and not kinds.of(job).admins_only)
        if jobs.is_readable(job) and jobs.schedule_of(job).zone.key in keys
    ]
