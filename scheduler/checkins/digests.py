"""A closed round's digest, which may wait a little for the model's summary and is then kept current."""

from dataclasses import replace
from datetime import timedelta

from sqlalchemy import select

from scheduler import days_off, follow_ups, jobs
from scheduler.checkins import history, timing
from scheduler.checkins.notices import Digest, Notice, Photo, WeekEnded
from storage import deliveries
from storage.database import Transaction
from storage.models import About, Answer, CheckIn, Pin, Round, Step, Subject

# A summary that takes longer is edited in.
SUMMARY_WAIT = timedelta(seconds=10)
SUMMARY_LENGTH = 800
MOST_PHOTOS = 10  # each is a message, of the twenty that a group takes in a minute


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
    digest = replace(_digest(tx, round_, is_new=True), pin=_pin(tx, round_))
    return [digest, *photos(tx, round_), *_week_ended(tx, round_)]


def changed(tx: Transaction, round_: Round) -> list[Notice]:
    return [_digest(tx, round_, is_new=False)] if round_.is_posted else []


def photos(tx: Transaction, round_: Round) -> list[Photo]:
    """Those that follow the digest."""
    shown = select(Answer).filter_by(round_id=round_.id).where(Answer.photo_id.is_not(None))
    return [Photo(round_, answer) for answer in tx.scalars(shown.order_by(Answer.id).limit(MOST_PHOTOS))]


def _pin(tx: Transaction, round_: Round) -> Pin | None:
    checkin = tx.get(CheckIn, round_.job_id)
    if not (checkin and checkin.pins_digests):
        return None
    posted = select(Round.id).filter_by(job_id=round_.job_id, is_posted=True).where(Round.id != round_.id)
    last_id = tx.scalar(posted.order_by(Round.closed_at.desc()).limit(1))
    rows = deliveries.about(tx, checkin.job.chat, Subject(About.DIGEST, last_id)) if last_id else []
    return Pin(replaces=rows[0].message_id if rows and rows[0].pin else None)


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
