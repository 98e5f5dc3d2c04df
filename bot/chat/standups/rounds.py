"""Opening rounds, at most one for each day, and moving them on when a job fires or something changes."""

from datetime import datetime, timedelta

from sqlalchemy import select

from bot.chat.standups import card, prompts, timing
from bot.chat.standups.course import Course
from bot.dialogue.scene import Setup
from bot.telegram import outbox
from bot.telegram.outbox import Message
from scheduler import jobs, runs, schedules
from scheduler.kinds import EARLIEST_ZONE
from storage import turns
from storage.database import Transaction
from storage.models import Chat, JobState, Reason, Run, Status, Step
from storage.standups import Round, Standup

LONGEST_ROUND = timedelta(days=3)
NOT_STARTED = {
    Reason.DAY_OFF: "Today is a day off. To change that: /standup cancel day off today",
    Reason.HELD_ALREADY: "Today's round has been started already. A reply to its prompt still counts.",
}


def begin(tx: Transaction, setup: Setup, chat: Chat, run: Run) -> None:
    """The standup's job has fired."""
    standup = tx.get_one(Standup, run.job_id)
    on_request = not timing.is_occurrence(standup, run.due_at)
    round_ = timing.round_at(tx, standup, _latest_start(tx, standup, run), on_request=on_request)
    if obstacle := obstacle_on(tx, standup, round_.day):
        runs.finish(tx, run, Status.SKIPPED, obstacle)
        if on_request:
            outbox.put(tx, chat, run.thread_id, Message(NOT_STARTED[obstacle]))
    elif round_.closes_at <= tx.now:
        runs.finish(tx, run, Status.MISSED, Reason.WINDOW_PASSED)
    else:
        if earlier := _of_day(tx, standup, round_.day):  # it has asked nobody yet
            Course(tx, setup, chat, standup, earlier).drop(Status.SKIPPED, Reason.HELD_ALREADY)
        tx.add(round_)
        tx.flush()
        course = Course(tx, setup, chat, standup, round_, run)
        course.advance()
        runs.finish(tx, run, Status.OK, prompts.title(round_), sending=course.has_sent)
    card.refresh(tx, chat, standup)


def take_step(tx: Transaction, setup: Setup, chat: Chat, run: Run) -> None:
    """One of the standup's follow-ups has fired."""
    if run.step == Step.SUMMARY:
        turns.enqueue(tx, chat.id, run.thread_id, run_id=run.id)
        return
    standup, has_sent = tx.get_one(Standup, run.parent_id), False
    if run.step == Step.CHANGED:
        replan(tx, setup, chat, standup)
    elif round_ := tx.get(Round, run.target_id):
        course = Course(tx, setup, chat, standup, round_, run)
        course.advance()
        has_sent = course.has_sent
        card.refresh(tx, chat, standup)
    runs.finish(tx, run, Status.OK, "", sending=has_sent)


def changed(tx: Transaction, setup: Setup, chat: Chat, standup: Standup) -> None:
    """To be called after a change to the roster or the answers."""
    _advance_open(tx, setup, chat, standup)
    card.refresh(tx, chat, standup)


def replan(tx: Transaction, setup: Setup, chat: Chat, standup: Standup) -> None:
    """To be called after a change to the settings or the job."""
    _advance_open(tx, setup, chat, standup)
    if standup.job.state == JobState.ACTIVE and timing.in_own_time(standup):
        _open_those_begun_elsewhere(tx, standup)
    changed(tx, setup, chat, standup)


def obstacle_on(tx: Transaction, standup: Standup, day: str) -> Reason | None:
    """Why no round can start on that day, as a key of `NOT_STARTED`."""
    if day in standup.days_off:
        return Reason.DAY_OFF
    return Reason.HELD_ALREADY if (round_ := _of_day(tx, standup, day)) and round_.has_asked else None


def _of_day(tx: Transaction, standup: Standup, day: str) -> Round | None:
    return tx.scalar(select(Round).filter_by(job_id=standup.job_id, day=day))


def _advance_open(tx: Transaction, setup: Setup, chat: Chat, standup: Standup) -> None:
    still_open = select(Round).filter_by(job_id=standup.job_id, closed_at=None).order_by(Round.id)
    for round_ in tx.scalars(still_open).all():
        Course(tx, setup, chat, standup, round_).advance()


def _latest_start(tx: Transaction, standup: Standup, run: Run) -> datetime:
    """After downtime one run stands for several occurrences, and only the last is worth asking about."""
    if not run.missed:
        return run.due_at
    since = max(run.due_at, tx.now - LONGEST_ROUND)
    return max(_starts_since(tx, standup, since), default=run.due_at)


def _open_those_begun_elsewhere(tx: Transaction, standup: Standup) -> None:
    """A day has passed for the job, in the earliest zone, while it may still be ahead for the members."""
    for start in _starts_since(tx, standup, tx.now - timing.ROUND_THE_WORLD):
        round_ = timing.round_at(tx, standup, start)
        run = tx.scalar(select(Run).filter_by(job_id=standup.job_id, due_at=start))
        was_skipped = (
            run and run.status == Status.SKIPPED and run.reason not in (Reason.DAY_OFF, Reason.CALLED_OFF)
        )
        is_taken = round_.day in standup.days_off or _of_day(tx, standup, round_.day)
        is_ahead = start < standup.job.next_at and timing.last_own_time(tx, standup, round_) > tx.now
        if is_ahead and not is_taken and not was_skipped:
            tx.add(round_)
            if not run:
                [run] = runs.start_all(
                    tx, [runs.Occurrence(standup.job, start, EARLIEST_ZONE, one_shot=False)]
                )
            runs.finish(tx, run, Status.OK, prompts.title(round_))


def _starts_since(tx: Transaction, standup: Standup, since: datetime) -> list[datetime]:
    schedule = jobs.schedule_of(standup.job)
    return schedules.upcoming(schedule, since, schedules.count_between(schedule, since, tx.now))
