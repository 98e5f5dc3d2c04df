"""Opening rounds, at most one for each day, and moving them on when a job fires or something changes.

A round in its members' own time cannot wait for its job, which fires on the check-in's own clock. It opens
when that time of day first comes anywhere, and the job then finds it under way.
"""

from datetime import date, datetime, timedelta

from sqlalchemy import select

from scheduler import days_off, follow_ups, jobs, runs
from scheduler.actor import Actor
from scheduler.checkins import attendance, finding, timing
from scheduler.checkins.course import Course, was_skipped
from scheduler.checkins.notices import CardChanged, Held, Notice, NotStarted
from scheduler.phrases import Phrase, Refusal
from storage.database import Transaction
from storage.models import CheckIn, JobState, Reason, Round, Run, Status, Step

LONGEST_ROUND = timedelta(days=3)
NOT_STARTED = {
    Reason.DAY_OFF: Phrase("Today is a day off. To change that: /standup cancel day off today"),
    Reason.HELD_ALREADY: Phrase(
        "Today's round has been started already. A reply to its prompt still counts."
    ),
}


def start_now(tx: Transaction, actor: Actor, checkin: CheckIn) -> None:
    """Holds today's round now, in place of the scheduled one."""
    jobs.require_control(actor, checkin.job)
    if obstacle := _obstacle(tx, checkin, timing.day_at(checkin, tx.now)):
        raise Refusal(NOT_STARTED[obstacle])
    jobs.run_now(tx, actor, checkin.job)


def begin(tx: Transaction, run: Run) -> list[Notice]:
    """The check-in's job has fired."""
    checkin = tx.get_one(CheckIn, run.job_id)
    on_request = not timing.is_occurrence(checkin, run.due_at)
    round_ = timing.round_at(tx, checkin, _latest_start(tx, checkin, run), on_request=on_request)
    earlier, notices = _of_day(tx, checkin, round_.day), list[Notice]()
    if earlier and earlier.opened_at == round_.opened_at:
        notices.append(Held(earlier, run))
    elif obstacle := _obstacle(tx, checkin, round_.day):
        runs.finish(tx, run, Status.SKIPPED, obstacle)
        notices += [NotStarted(checkin, NOT_STARTED[obstacle])] if on_request else []
    elif round_.closes_at <= tx.now:
        runs.finish(tx, run, Status.MISSED, Reason.WINDOW_PASSED)
    else:
        if earlier:  # it has asked nobody yet
            Course(tx, checkin, earlier).drop(Status.SKIPPED, Reason.HELD_ALREADY)
        notices += [*_open(tx, checkin, round_), Held(round_, run)]
    if checkin.own_time and not follow_ups.waiting(tx, checkin.job_id, Step.OPEN):  # as after a suspension
        follow_ups.add(tx, checkin.job, Step.OPEN, tx.now)
    return [*notices, CardChanged(checkin)]


def take_step(tx: Transaction, run: Run) -> list[Notice]:
    """One of the check-in's follow-ups has fired."""
    checkin = tx.get_one(CheckIn, run.parent_id)
    if run.step != Step.ROUND:
        return replan(tx, checkin)
    round_ = tx.get(Round, run.target_id)
    return [*Course(tx, checkin, round_).advance(), CardChanged(checkin)] if round_ else []


def replan(tx: Transaction, checkin: CheckIn) -> list[Notice]:
    """To be called after a change to the settings or the job."""
    if not jobs.is_readable(checkin.job):
        return [CardChanged(checkin)]
    checkin.own_time = checkin.own_time and jobs.schedule_of(checkin.job).wall_clock
    notices = [
        n for round_ in finding.open_rounds(tx, checkin) for n in Course(tx, checkin, round_).advance()
    ]
    follow_ups.cancel(tx, checkin.job_id, Step.OPEN)
    if checkin.own_time and checkin.job.state == JobState.ACTIVE:
        notices += _open_in_own_time(tx, checkin)
    return [*notices, CardChanged(checkin)]


def follow_member(tx: Transaction, checkin: CheckIn, person_id: int) -> list[Notice]:
    """To be called after a change to one person's place on the roster, or to their answers."""
    courses = (Course(tx, checkin, round_) for round_ in finding.open_rounds(tx, checkin))
    return [notice for course in courses for notice in course.follow_member(person_id)]


def _open(tx: Transaction, checkin: CheckIn, round_: Round) -> list[Notice]:
    tx.add(round_)
    tx.flush()
    attendance.call_roll(tx, round_)
    return Course(tx, checkin, round_).advance()


def _open_in_own_time(tx: Transaction, checkin: CheckIn) -> list[Notice]:
    """Opens the rounds that have begun somewhere and are still ahead for someone, and waits for the next."""
    schedule, notices = jobs.schedule_of(checkin.job), list[Notice]()
    start = schedule.next_after(tx.now - timing.ROUND_THE_WORLD)
    while start and timing.first_on_earth(checkin, start) <= tx.now:
        round_ = timing.round_at(tx, checkin, start)
        is_taken = days_off.is_off(checkin, round_.day) or _of_day(tx, checkin, round_.day)
        is_ahead = tx.now < min(round_.closes_at, max(start, timing.last_own_time(tx, checkin, round_)))
        if is_ahead and not is_taken and not was_skipped(tx, checkin, start):
            notices += _open(tx, checkin, round_)
            if start < checkin.job.next_at:  # the job will not fire for it
                notices.append(Held(round_, _run_at(tx, checkin, start)))
        start = schedule.next_after(start)
    if start:
        follow_ups.add(tx, checkin.job, Step.OPEN, timing.first_on_earth(checkin, start))
    return notices


def _run_at(tx: Transaction, checkin: CheckIn, start: datetime) -> Run:
    occurrence = runs.Occurrence(checkin.job, start, timing.home_zone(checkin), one_shot=False)
    recorded = tx.scalar(select(Run).filter_by(job_id=checkin.job_id, due_at=start))
    return recorded or runs.start(tx, occurrence)


def _obstacle(tx: Transaction, checkin: CheckIn, day: date) -> Reason | None:
    if days_off.is_off(checkin, day):
        return Reason.DAY_OFF
    return Reason.HELD_ALREADY if (round_ := _of_day(tx, checkin, day)) and round_.has_asked else None


def _of_day(tx: Transaction, checkin: CheckIn, day: date) -> Round | None:
    return tx.scalar(select(Round).filter_by(job_id=checkin.job_id, day=day))


def _latest_start(tx: Transaction, checkin: CheckIn, run: Run) -> datetime:
    """After downtime one run stands for several occurrences, and only the last is worth asking about."""
    if not run.missed:
        return run.due_at
    return max(
        timing.occurrences(checkin, max(run.due_at, tx.now - LONGEST_ROUND), tx.now), default=run.due_at
    )
