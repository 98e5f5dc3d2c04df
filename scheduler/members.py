"""What a group's admins decide about its members, and what happens to the jobs of one who leaves."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import delete, func, select

from scheduler import jobs, kinds
from scheduler.actor import Actor
from scheduler.jobs import shares
from scheduler.phrases import Phrase, Refusal
from storage.database import Transaction
from storage.models import Chat, Job, JobState, Run, Share, Step

FOR_ADMINS = Phrase("Only an admin of this group can do that.")
MOST_LISTED = 30


class Maker(NamedTuple):
    id: int  # 0 for all who write as a channel
    name: str
    jobs: int
    is_stopped: bool


def restrict_scheduling(actor: Actor, *, to_admins: bool) -> None:
    """Members' jobs that exist go on."""
    actor.require_admin(FOR_ADMINS)
    actor.chat.only_admins_schedule = to_admins


def makers(tx: Transaction, actor: Actor) -> list[Maker]:
    """Those who are stopped, then those with the most jobs, then those who have lately asked the model."""
    actor.require_admin(FOR_ADMINS)
    chat, maker = actor.chat, func.coalesce(Job.creator_id, 0).label("maker")
    held = tx.scalars(select(Share).filter_by(chat_id=chat.id).order_by(Share.tokens_today.desc()))
    counted = select(maker, func.max(Job.creator_name), func.count()).group_by("maker")
    found = {each.person_id: Maker(each.person_id, each.name, 0, each.is_stopped) for each in held}
    is_someones = Job.creator_id.is_not(None) | Job.by_member
    for person, name, count in tx.execute(counted.where(*jobs.visible(chat), is_someones)):
        found[person] = Maker(person, name, count, person in found and found[person].is_stopped)
    return sorted(found.values(), key=lambda each: (not each.is_stopped, -each.jobs))[:MOST_LISTED]


def stop(tx: Transaction, actor: Actor, person_id: int) -> Sequence[Job]:
    """They can no longer schedule or ask the model here. Returns their jobs, which are now paused."""
    actor.require_admin(FOR_ADMINS)
    if person_id == actor.id or not actor.chat.is_group:
        raise Refusal("You cannot stop yourself.")
    share, names = (
        shares.of(tx, actor.chat, person_id),
        (job.creator_name for job in _jobs_of(tx, actor.chat, person_id)),
    )
    share.is_stopped, share.name = True, next(names, share.name)
    return pause_jobs_of(tx, actor.chat, person_id)


def let_back(tx: Transaction, actor: Actor, person_id: int) -> None:
    """Their jobs stay paused, for them to resume."""
    actor.require_admin(FOR_ADMINS)
    shares.of(tx, actor.chat, person_id).is_stopped = False


def remove_jobs_of(tx: Transaction, actor: Actor, person_id: int) -> Sequence[Job]:
    actor.require_admin(FOR_ADMINS)
    theirs = _jobs_of(tx, actor.chat, person_id)
    for job in theirs:
        jobs.remove(tx, actor, job)
    return theirs


def pause_jobs_of(tx: Transaction, chat: Chat, person_id: int) -> Sequence[Job]:
    """Also ends the nudges of their reminders that have fired and are gone."""
    live = (JobState.ACTIVE, JobState.SUSPENDED)
    running = [job for job in _jobs_of(tx, chat, person_id) if job.state in live]
    for job in running:
        jobs.pause(tx, Actor.operator(chat), job)
    their_runs = select(Run.id).filter_by(chat_id=chat.id, **_made_by(person_id))
    tx.execute(delete(Job).filter_by(chat_id=chat.id, step=Step.NUDGE).where(Job.target_id.in_(their_runs)))
    return running


def _jobs_of(tx: Transaction, chat: Chat, person_id: int) -> list[Job]:
    """A check-in is the group's, whoever set it up."""
    return [job for job in jobs.listing(tx, chat, **_made_by(person_id)) if not kinds.of(job).has_rounds]


def _made_by(person_id: int) -> dict[str, Any]:
    return {"creator_id": person_id} if person_id else {"creator_id": None, "by_member": True}
