"""A reminder once it has fired: its nudges, and Done and Snooze, which act on that occurrence only."""

from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import select

from scheduler import follow_ups, habits, jobs, kinds, rotations, runs
from scheduler.actor import Actor
from scheduler.jobs import shares
from scheduler.kinds import MOST_NUDGES
from scheduler.notices import Notice, Nudge, Ring
from scheduler.phrases import Phrase, Refusal
from scheduler.schedules import At
from scheduler.schedules.clock import moment_of
from storage.database import Transaction
from storage.models import Chat, Job, JobState, Kind, Outcome, Reason, Run, Status, Step


def ring(tx: Transaction, chat: Chat, run: Run) -> Iterator[Notice]:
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
    if morning := habits.end_of_quiet(chat, tx.now):
        runs.finish(tx, step, Status.SKIPPED, Reason.NOT_NEEDED)
        follow_ups.add(tx, run, Step.NUDGE, morning, run.id)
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
    run = _theirs(tx, actor, run_id)
    if run.outcome:
        raise Refusal(_already(run, tx.now))
    return run


def done(tx: Transaction, actor: Actor, run_id: int) -> Sequence[Run]:
    """Ends the whole occurrence, with its nudges and its snooze. Returns its runs."""
    run = _theirs(tx, actor, run_id)
    if run.outcome in (Outcome.DONE, Outcome.RETRIED):
        raise Refusal(_already(run, tx.now))
    return _complete(tx, actor, run)


def tick(tx: Transaction, actor: Actor, job_id: int, due_at: datetime) -> Sequence[Run]:
    """Marks an entry of the agenda as done, whether or not it has rung since it was shown."""
    second = due_at.replace(microsecond=0)
    that_second = Run.due_at >= second, Run.due_at < second + timedelta(seconds=1)
    if run_id := tx.scalar(select(Run.id).where(Run.job_id == job_id, *that_second).order_by(Run.id.desc())):
        return done(tx, actor, run_id)
    job = jobs.by_id(tx, actor.chat, job_id)
    if job.next_at.replace(microsecond=0) != second:
        raise Refusal("#{number} no longer comes at that time.", number=job.number)
    return done_early(tx, actor, job)


def done_early(tx: Transaction, actor: Actor, job: Job) -> Sequence[Run]:
    """Records the job's next occurrence as done, so that it does not ring."""
    _require_theirs(actor, jobs.by_id(tx, actor.chat, job.id))
    if not kinds.of(job).takes_nudges or job.state != JobState.ACTIVE:
        raise Refusal("#{number} has nothing coming that could be ticked off.", number=job.number)
    if job.target_id and (snoozed := tx.get(Run, job.target_id)):
        return _complete(tx, actor, snoozed)
    schedule, due_at = jobs.schedule_of(job), job.next_at
    following = jobs.next_after(job, max(due_at, tx.now))
    run = runs.start(tx, runs.Occurrence(job, due_at, schedule.zone, one_shot=following is None))
    runs.finish(tx, run, Status.SKIPPED, Reason.DONE_EARLY)
    if job.rotation:
        rotations.take_turn(job, run)
    if following:
        job.next_at = following
    else:
        jobs.remove(tx, Actor.operator(actor.chat), job)
        runs.make_way(tx, job, due_at)  # a removed job can be restored
    return _complete(tx, actor, run)


def undo(tx: Transaction, actor: Actor, run_id: int) -> Sequence[Run]:
    """Takes back a Done. What it had held back comes at its time, or at once if that has passed."""
    run = _theirs(tx, actor, run_id)
    if run.outcome != Outcome.DONE:
        raise Refusal("That is not marked as done.")
    first = runs.of_occurrence(tx, run)[0]
    _count_from(tx, first, first.due_at)
    if run.reason == Reason.DONE_EARLY:
        _undo_early(tx, actor, run)
        return []
    for job in _snoozes(tx, run):
        if job.removed_at == run.answered_at:
            jobs.restore(tx, Actor.operator(actor.chat), job)
    reopened = [each for each in runs.of_occurrence(tx, run) if each.outcome == Outcome.DONE]
    for each in reopened:
        if each.back_at:
            each.outcome = Outcome.SNOOZED
            continue
        each.outcome = each.answered_at = each.answered_by = each.answerer = None
        is_stopped = each.job.state != JobState.ACTIVE if each.job else not each.one_shot
        if (each.nudges_sent or 0) < MOST_NUDGES and not is_stopped:
            _plan_nudge(tx, each, tx.now)
    return reopened


def replaced_by(tx: Transaction, run: Run) -> list[Run]:
    """The reminders whose earlier messages give way to this run's, if it is a nudge or ends a snooze."""
    if not run.target_id or run.step not in (None, Step.NUDGE):
        return []
    earlier = [tx.get(Run, run.target_id)] if run.step else runs.of_occurrence(tx, run)
    return [each for each in earlier if each and each.id < run.id and kinds.of(each).takes_nudges]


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
    return At(moment_of(datetime.combine(day, time(was.hour, was.minute)), zone), zone)


def retry(tx: Transaction, actor: Actor, run_id: int) -> Job:
    """Runs a one-shot task again, after the model had failed it."""
    run = unanswered(tx, actor, run_id)
    job = jobs.add_again(tx, actor.chat, run, At(tx.now, ZoneInfo(run.zone)), Kind(run.kind), run.quote_id)
    _answer(tx, actor, run, Outcome.RETRIED)
    return job


def _theirs(tx: Transaction, actor: Actor, run_id: int) -> Run:
    shares.require_welcome(tx, actor)
    run = tx.get(Run, run_id)
    if run is None or run.chat_id != actor.chat.id or not kinds.of(run).is_plain:
        raise Refusal("That reminder is too old to change. Reply to it with /remind and a time.")
    _require_theirs(actor, run)
    return run


def concerns(actor: Actor, reminder: Job | Run) -> bool:
    """Whether the actor made it, or it is meant for them."""
    is_theirs = actor.id and actor.id in (reminder.creator_id, reminder.addressee_id)
    named = set(reminder.addressee.lower().split())
    is_anyones = not named and actor.chat.is_group  # such as "remind Dad", whom the bot cannot tell
    names_them = named & {"everyone", f"@{actor.username}".lower()}
    return bool(is_theirs or names_them or is_anyones)


def _require_theirs(actor: Actor, reminder: Job | Run) -> None:
    if not (concerns(actor, reminder) or actor.is_admin):
        raise Refusal("That reminder is someone else's.")


def _complete(tx: Transaction, actor: Actor, run: Run) -> Sequence[Run]:
    for job in _snoozes(tx, run):
        jobs.remove(tx, Actor.operator(actor.chat), job)
    completed = [each for each in runs.of_occurrence(tx, run) if each.outcome != Outcome.RETRIED]
    for each in completed:
        _answer(tx, actor, each, Outcome.DONE)
    if completed:
        _count_from(tx, completed[0], tx.now)
    return completed


def _count_from(tx: Transaction, first: Run, moment: datetime) -> None:
    """For "every 3 days after I do it". An older occurrence, answered late, moves nothing."""
    if first.job and not first.target_id and not runs.superseded(tx, first):
        jobs.count_from(tx, first.job, moment)


def _snoozes(tx: Transaction, run: Run) -> Sequence[Job]:
    """The jobs that are, or were, to bring the run's occurrence back."""
    numbered = select(Job).where(Job.chat_id == run.chat_id, Job.number > 0)
    return tx.scalars(numbered.where(Job.target_id == (run.target_id or run.id))).all()


def _undo_early(tx: Transaction, actor: Actor, run: Run) -> None:
    job = jobs.by_id(tx, actor.chat, run.job_id, removed_too=run.one_shot)
    if runs.history(tx, actor.chat, 1, run.number) != [run]:
        raise Refusal("#{number} has moved on since, so that cannot be undone.", number=run.number)
    if job.rotation:
        rotations.give_back(job, run)
    tx.delete(run)
    tx.flush()
    if run.one_shot:
        jobs.restore(tx, Actor.operator(actor.chat), job)
    else:
        jobs.move_next(tx, job, run.due_at)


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
    run.answerer = actor.name if actor.chat.is_group else None
    follow_ups.cancel(tx, run.job_id, Step.NUDGE, run.id)


def _plan_nudge(tx: Transaction, run: Run, last_due: datetime) -> None:
    if run.nudge_seconds:
        gap = timedelta(seconds=run.nudge_seconds)
        follow_ups.add(tx, run, Step.NUDGE, last_due + gap * ((tx.now - last_due) // gap + 1), run.id)
