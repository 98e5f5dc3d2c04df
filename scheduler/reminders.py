"""A reminder once it has fired: its nudges, and Done and Snooze, which act on that occurrence only."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from scheduler import follow_ups, jobs, kinds, runs
from scheduler.actor import Actor
from scheduler.notices import Notice, Nudge, Ring
from scheduler.phrases import Phrase, Refusal
from scheduler.schedules import At
from storage.database import Transaction
from storage.models import Chat, Job, JobState, Kind, Outcome, Reason, Run, Status, Step

MOST_NUDGES = 12


def ring(tx: Transaction, chat: Chat, run: Run) -> Iterator[Notice]:
    runs.finish(tx, run, Status.OK, run.message, sending=True)
    if run.nudge_seconds:
        follow_ups.cancel(tx, run.job_id, Step.NUDGE)  # only the latest occurrence is nudged
        _plan_nudge(tx, run, run.due_at)
    yield Ring(chat, run)


def nudge(tx: Transaction, chat: Chat, step: Run) -> Iterator[Notice]:
    run = tx.get(Run, step.target_id)
    # After downtime a nudge can fall due together with the next occurrence.
    if run is None or run.outcome or runs.superseded(tx, run):
        runs.finish(tx, step, Status.SKIPPED, Reason.NOT_NEEDED)
        return
    runs.finish(tx, step, Status.OK, run.message, sending=True)
    run.nudges_sent = (run.nudges_sent or 0) + 1
    if run.nudges_sent < MOST_NUDGES:
        _plan_nudge(tx, run, step.due_at)
    yield Nudge(chat, step, run)


def is_answerable(run: Run) -> bool:
    """A repeating task's report is only news."""
    return kinds.of(run).takes_nudges or (kinds.of(run).is_plain and run.one_shot)


def unanswered(tx: Transaction, actor: Actor, run_id: int) -> Run:
    """The run, if the actor may answer it."""
    run = tx.get(Run, run_id)
    if run is None or run.chat_id != actor.chat.id or not kinds.of(run).is_plain:
        raise Refusal("That reminder is too old to change. Reply to it with /remind and a time.")
    if run.outcome:
        raise Refusal(_already(run, tx.now))
    is_theirs = actor.id and actor.id in (run.creator_id, run.addressee_id)
    named = set() if run.addressee_id else set(run.addressee.lower().split())
    names_them = named & {"everyone", f"@{actor.username}".lower()}
    if not (is_theirs or names_them or actor.is_admin):
        raise Refusal("That reminder is someone else's.")
    return run


def done(tx: Transaction, actor: Actor, run_id: int) -> None:
    _answer(tx, actor, unanswered(tx, actor, run_id), Outcome.DONE)


def snooze(tx: Transaction, actor: Actor, run_id: int, until: At, shown_as: int | None = None) -> Job:
    """Returns the job that will bring it back: a new one-shot, or its own series if that is due then.

    What a task wrote is brought back by quoting it, so `shown_as` is that message.
    """
    run = unanswered(tx, actor, run_id)
    job = run.job
    # "Tomorrow" on a daily pill must not ask for it twice.
    if not (job and job.state == JobState.ACTIVE and job.next_at == until.moment):
        quote_id = shown_as if shown_as and kinds.of(run).uses_model else run.quote_id
        job = jobs.add_again(tx, actor.chat, run, until, Kind.REMINDER, quote_id)
    _answer(tx, actor, run, Outcome.SNOOZED)
    run.back_at = until.moment
    return job


def tomorrow(run: Run, now: datetime, zone: ZoneInfo) -> At:
    """At the clock time at which it was due."""
    day, was = now.astimezone(zone).date() + timedelta(days=1), run.due_at.astimezone(zone)
    return At(datetime.combine(day, time(was.hour, was.minute), zone), zone)


def retry(tx: Transaction, actor: Actor, run_id: int) -> Job:
    """Runs a one-shot task again, after the model had failed it."""
    run = unanswered(tx, actor, run_id)
    job = jobs.add_again(tx, actor.chat, run, At(tx.now, ZoneInfo(run.zone)), Kind(run.kind), run.quote_id)
    _answer(tx, actor, run, Outcome.RETRIED)
    return job


def _already(run: Run, now: datetime) -> Phrase:
    if run.outcome == Outcome.DONE:
        return Phrase("Already answered: ✓ Done")
    if run.outcome == Outcome.RETRIED:
        return Phrase("Already answered: Trying again.")
    if run.back_at and run.back_at > now:
        return Phrase("Already answered: 💤 Again in {span}.", span=run.back_at - now)
    return Phrase("Already answered: 💤 Snoozed.")


def _answer(tx: Transaction, actor: Actor, run: Run, outcome: Outcome) -> None:
    run.outcome, run.answered_at, run.answered_by = outcome, tx.now, actor.id
    follow_ups.cancel(tx, run.job_id, Step.NUDGE, run.id)


def _plan_nudge(tx: Transaction, run: Run, last_due: datetime) -> None:
    if run.nudge_seconds:
        gap = timedelta(seconds=run.nudge_seconds)
        follow_ups.add(tx, run, Step.NUDGE, last_due + gap * ((tx.now - last_due) // gap + 1), run.id)
