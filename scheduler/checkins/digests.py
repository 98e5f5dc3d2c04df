"""A closed round's digest, which may wait a little for the model's summary and is then kept current."""

from datetime import timedelta

from scheduler import days_off, follow_ups, jobs
from scheduler.checkins import history, timing
from scheduler.checkins.notices import Digest, Notice, WeekEnded
from storage.database import Transaction
from storage.models import CheckIn, Round, Step

# A summary that takes longer is edited in.
SUMMARY_WAIT = timedelta(seconds=10)
SUMMARY_LENGTH = 800


def summarise_first(tx: Transaction, round_: Round) -> None:
    job = tx.get_one(CheckIn, round_.job_id).job
    follow_ups.add(tx, job, Step.SUMMARY, tx.now, round_.id)
    follow_ups.add(tx, job, Step.ROUND, tx.now + SUMMARY_WAIT, round_.id)


def summarised(tx: Transaction, round_: Round, summary: str) -> list[Notice]:
    """`summary` is empty if the model gave none."""
    round_.summary = summary.strip()[:SUMMARY_LENGTH].replace("@", "")
    return changed(tx, round_) or post(tx, round_)


def post(tx: Transaction, round_: Round) -> list[Notice]:
    if round_.is_posted:
        return []
    round_.is_posted = True
    follow_ups.cancel(tx, round_.job_id, Step.ROUND, round_.id)
    return [_digest(tx, round_, is_new=True), *_week_ended(tx, round_)]


def changed(tx: Transaction, round_: Round) -> list[Notice]:
    return [_digest(tx, round_, is_new=False)] if round_.is_posted else []


def _digest(tx: Transaction, round_: Round, *, is_new: bool) -> Digest:
    still_blocked = history.blocked(tx, round_.job_id, before=round_.day)
    return Digest(round_, history.tally(tx, round_), still_blocked, is_new)


def _week_ended(tx: Transaction, round_: Round) -> list[Notice]:
    checkin = tx.get(CheckIn, round_.job_id)
    if not (checkin and checkin.sums_up_weeks and jobs.is_readable(checkin.job)):
        return []
    monday = round_.day - timedelta(days=round_.day.weekday())
    coming = timing.occurrences(checkin, round_.opened_at, round_.opened_at + timedelta(weeks=1))
    days = (timing.day_at(checkin, start) for start in coming)
    if any(
        round_.day < day < monday + timedelta(weeks=1) and not days_off.is_off(checkin, day) for day in days
    ):
        return []
    return [WeekEnded(round_, history.stats(tx, checkin, monday))]
