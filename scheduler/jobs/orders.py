"""Doing one thing to several jobs at once, and taking it back."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from scheduler import kinds
from scheduler.actor import Actor
from scheduler.jobs import breaks, states
from scheduler.jobs.checks import may_control
from scheduler.jobs.lookup import is_readable, is_series
from scheduler.jobs.states import Verb
from storage.database import Transaction
from storage.models import Break, Job, JobState

VERBS = (Verb.REMOVE, Verb.PAUSE, Verb.RESUME, Verb.SKIP)


@dataclass(frozen=True)
class Order:
    verb: Verb  # one of VERBS
    breaks: tuple[Break, ...] = ()  # with any, the verb is PAUSE
    only_paused: bool = False  # "resume on Monday" is a pause until then, of the jobs that are paused now


def affected(tx: Transaction, actor: Actor, order: Order, found: Sequence[Job]) -> list[Job]:
    """Those that the actor may change, and that the order would. Check-ins are managed one at a time."""
    return [
        job
        for job in found
        if not kinds.of(job).has_rounds and may_control(actor, job) and _would_change(tx, order, job)
    ]


def carry_out(tx: Transaction, actor: Actor, order: Order, chosen: Sequence[Job]) -> None:
    if order.breaks:
        for job in chosen:
            states.pause_during(tx, actor, job, order.breaks)
    elif order.verb == Verb.PAUSE:
        states.pause(tx, actor, *chosen)
    elif order.verb == Verb.REMOVE:
        states.remove(tx, actor, *chosen)
    else:
        for job in chosen:
            states.apply(tx, actor, job, order.verb)


def can_be_undone(order: Order) -> bool:
    return order.verb in (Verb.REMOVE, Verb.PAUSE)


def undo(
    tx: Transaction, actor: Actor, order: Order, chosen: Sequence[Job], were_paused: Collection[int] = ()
) -> None:
    """`were_paused` has the ids of those that were paused with no end before the order."""
    for job in chosen:
        if order.verb == Verb.REMOVE:
            states.restore(tx, actor, job)
        elif order.breaks and job.state != JobState.REMOVED:
            states.end_breaks(tx, actor, job, order.breaks)
            if job.id in were_paused:
                states.pause(tx, actor, job)
        elif job.state == JobState.PAUSED:
            states.resume(tx, actor, job)


def _would_change(tx: Transaction, order: Order, job: Job) -> bool:
    if order.verb == Verb.REMOVE:
        return True
    if order.only_paused:
        return job.state == JobState.PAUSED
    if order.verb == Verb.RESUME:
        return job.state == JobState.PAUSED or bool(breaks.current(job, tx.now))
    if job.state != JobState.ACTIVE or not is_readable(job):
        return False
    if order.breaks:
        return job.next_at < order.breaks[-1].end and (
            is_series(job) or any(start <= job.next_at < end for start, end in order.breaks)
        )
    return order.verb == Verb.PAUSE or breaks.next_after(job, job.next_at) is not None
