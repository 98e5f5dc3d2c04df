"""A job that goes to its people in turn. They form a queue: whoever has had a turn goes to the back."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from zoneinfo import ZoneInfo

from scheduler import jobs
from scheduler.actor import Actor
from scheduler.jobs import shares
from scheduler.phrases import Refusal
from storage.database import Transaction
from storage.models import Job, Run, Seat


def take_turn(job: Job, run: Run) -> None:
    """Addresses the run. If all are away it goes to all, and nobody has had a turn."""
    whose, job.rotation = _advanced(job.rotation or [], run.due_at.astimezone(ZoneInfo(run.zone)).date())
    if whose:
        run.addressee, run.addressee_id = whose.name, whose.id


def give_back(job: Job, run: Run) -> None:
    """Undoes `take_turn`."""
    job.rotation = sorted(job.rotation or [], key=lambda seat: seat.name != run.addressee)


def coming(job: Job, most: int) -> list[Seat | None]:
    """Whose each of the next occurrences is. None where all are away."""
    queue, found = job.rotation or [], []
    for at in jobs.upcoming(job, most):
        whose, queue = _advanced(queue, at.astimezone(jobs.schedule_of(job).zone).date())
        found.append(whose)
    return found


def new_seat(actor: Actor) -> Seat:
    return Seat(f"@{actor.username}") if actor.username else Seat(actor.name, actor.id)


def seat_of(job: Job, who: Seat | Actor) -> Seat | None:
    handle = f"@{who.username}" if isinstance(who, Actor) else who.name
    for seat in job.rotation or []:
        if seat.id == who.id if seat.id else seat.name.casefold() == handle.casefold():
            return seat
    return None


def swap(tx: Transaction, actor: Actor, job: Job, one: Seat, other: Seat) -> None:
    """The two change places in the queue. Either of them may ask for that."""
    one, other = _seats(tx, actor, job, one, other)
    job.rotation = [{one: other, other: one}.get(seat, seat) for seat in job.rotation or []]


def excuse(tx: Transaction, actor: Actor, job: Job, who: Seat, away: tuple[date, date] | None) -> None:
    """They are passed over on those days and keep their place, so theirs is the first turn afterwards."""
    [theirs] = _seats(tx, actor, job, who)
    job.rotation = [replace(seat, away=away) if seat == theirs else seat for seat in job.rotation or []]


def add(actor: Actor, job: Job, who: Seat) -> None:
    jobs.require_control(actor, job)
    jobs.seat(job, [*(job.rotation or []), who])


def remove(tx: Transaction, actor: Actor, job: Job, who: Seat) -> None:
    [theirs] = _seats(tx, actor, job, who)
    if not (others := [seat for seat in job.rotation or [] if seat != theirs]):
        raise Refusal("{name} is the last one in it. Delete the job instead.", name=theirs.name)
    jobs.seat(job, others)


def left_group(tx: Transaction, actor: Actor) -> None:
    for job in jobs.listing(tx, actor.chat):
        if (theirs := seat_of(job, actor)) and (others := [s for s in job.rotation or [] if s != theirs]):
            jobs.seat(job, others)


def _seats(tx: Transaction, actor: Actor, job: Job, *people: Seat) -> list[Seat]:
    """Their places, if the actor is one of them or may change the job."""
    shares.require_welcome(tx, actor)
    jobs.by_id(tx, actor.chat, job.id)
    found = []
    for who in people:
        if not (seat := seat_of(job, who)):
            raise Refusal("{name} is not in that rotation.", name=who.name)
        found.append(seat)
    if seat_of(job, actor) not in found:
        jobs.require_control(actor, job)
    return found


def _advanced(queue: Sequence[Seat], day: date) -> tuple[Seat | None, list[Seat]]:
    for seat in queue:
        if not (seat.away and seat.away[0] <= day <= seat.away[1]):
            return seat, [*(other for other in queue if other != seat), seat]
    return None, list(queue)
