"""A round's course: prompt, nudge, close.

`advance` does whatever is due and sets one follow-up job for the next thing. What it has done is in the
round's row, so it may be called after any change, and a restart repeats nothing.
"""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import select

from bot.chat.scene import Setup
from bot.standups import digest, roster
from bot.standups.prompts import Prompter
from scheduler import jobs, runs
from storage import turns
from storage.base import Json
from storage.database import Transaction
from storage.models import Chat, JobState, Person, Run, Status
from storage.standups import Answer, Round, Standup

SUMMARY_WAIT = timedelta(seconds=10)
LONGEST_ROUND = timedelta(days=3)


def begin(tx: Transaction, setup: Setup, chat: Chat, run: Run) -> None:
    """The standup's job has fired."""
    standup = tx.get_one(Standup, run.job_id)
    round_ = _latest_unclosed(tx, standup, run)
    if round_ is None:
        runs.finish(tx, run, Status.MISSED, "Its window had passed")
    elif round_.day in standup.days_off:
        runs.finish(tx, run, Status.SKIPPED, "A day off")
    else:
        tx.add(round_)
        tx.flush()
        if not round_.own_time:
            _take_attendance(standup, round_)
            Prompter(tx, setup, chat, round_, run).prompt(_missing(tx, round_))
        sent = advance(tx, setup, chat, round_, run)
        runs.finish(tx, run, Status.OK, digest.title(round_), sending=sent or not round_.own_time)
    roster.refresh_card(tx, chat, standup)


def take_step(tx: Transaction, setup: Setup, chat: Chat, run: Run) -> None:
    """One of the round's follow-ups has fired."""
    step, round_id, _ = run.message.split(":")
    if step == digest.SUMMARY:
        turns.enqueue(tx, chat.id, run.thread_id, run_id=run.id)
    else:
        round_ = tx.get(Round, int(round_id))
        runs.finish(tx, run, Status.OK, "", sending=bool(round_ and advance(tx, setup, chat, round_, run)))


def open_rounds(tx: Transaction, standup: Standup) -> Sequence[Round]:
    return tx.scalars(select(Round).filter_by(job_id=standup.job_id, closed_at=None).order_by(Round.id)).all()


def changed(tx: Transaction, setup: Setup, chat: Chat, standup: Standup) -> None:
    roster.refresh_card(tx, chat, standup)
    for round_ in open_rounds(tx, standup):
        advance(tx, setup, chat, round_)


def advance(tx: Transaction, setup: Setup, chat: Chat, round_: Round, run: Run | None = None) -> bool:
    """Returns whether it sent anything."""
    if round_.closed_at:
        return round_.summary is None and digest.post(tx, chat, round_, "", run)
    standup = tx.get_one(Standup, round_.job_id)
    _take_attendance(standup, round_)
    asked_at = _own_times(tx, standup, round_) if round_.own_time else {}
    if round_.own_time:
        round_.closes_at = _digest_time(standup, round_, asked_at)
    missing = _missing(tx, round_)
    has_answers = tx.scalar(select(Answer.id).filter_by(round_id=round_.id).limit(1)) is not None
    was_asked = any(entry["asked"] for entry in round_.attendance.values())
    is_called_off = standup.job.state == JobState.REMOVED or round_.day in standup.days_off
    if is_called_off and not has_answers:
        jobs.cancel_follow_ups(tx, round_.job_id, _step(round_))
        tx.delete(round_)
        return False
    if is_called_off or tx.now >= round_.closes_at or (has_answers and was_asked and not missing):
        return _close(tx, setup, chat, standup, round_, run)

    prompter = Prompter(tx, setup, chat, round_, run)
    next_steps = [
        round_.closes_at,
        *prompter.in_own_time(standup, missing, asked_at),
        *prompter.nudge(missing),
    ]
    _wake_at(tx, standup, round_, min(next_steps))
    return prompter.has_sent


def _latest_unclosed(tx: Transaction, standup: Standup, run: Run) -> Round | None:
    """A round for the latest occurrence that the run stands for, if its window is still open."""
    schedule = jobs.schedule_of(standup.job)
    is_scheduled = schedule.next_after(run.due_at - timedelta(seconds=1)) == run.due_at
    start = run.due_at
    if run.missed:
        later = schedule.next_after(max(start, tx.now - LONGEST_ROUND))
        while later and later <= tx.now:
            start, later = later, schedule.next_after(later)
    own_time = is_scheduled and roster.in_own_time(standup)
    local = start.astimezone(
        schedule.zone if is_scheduled or not roster.in_own_time(standup) else ZoneInfo(standup.zone)
    )
    round_ = Round(
        chat_id=run.chat_id,
        thread_id=run.thread_id,
        job_id=standup.job_id,
        day=local.date().isoformat(),
        questions=standup.questions,
        own_time=f"{local:%H:%M}" if own_time else None,
        opened_at=start,
        closes_at=start + timedelta(seconds=standup.window_seconds),
    )
    if own_time:
        round_.closes_at = _digest_time(standup, round_, _own_times(tx, standup, round_))
    return round_ if round_.closes_at > tx.now else None


def _take_attendance(standup: Standup, round_: Round) -> None:
    before: Json = round_.attendance
    attendance = {
        (key := str(member.person_id)): {
            "name": member.name,
            "asked": before[key]["asked"] if key in before else None,
            "away": member.back_on > round_.day,
        }
        for member in standup.members
    }
    if attendance != before:
        round_.attendance = attendance


def _missing(tx: Transaction, round_: Round) -> list[str]:
    answered = set(map(str, tx.scalars(select(Answer.person_id).filter_by(round_id=round_.id))))
    return [
        person for person, entry in round_.attendance.items() if not entry["away"] and person not in answered
    ]


def _at(round_: Round, clock: str, zone: str) -> datetime:
    return datetime.combine(date.fromisoformat(round_.day), time.fromisoformat(clock), ZoneInfo(zone))


def _own_times(tx: Transaction, standup: Standup, round_: Round) -> dict[str, datetime]:
    ids = [member.person_id for member in standup.members]
    zones = dict(tx.execute(select(Person.id, Person.zone).where(Person.id.in_(ids))).all())
    return {
        str(id_): _at(round_, round_.own_time or "", zones.get(id_) or standup.zone).astimezone(UTC)
        for id_ in ids
    }


def _digest_time(standup: Standup, round_: Round, asked_at: dict[str, datetime]) -> datetime:
    """The first one that leaves the last member some time to answer."""
    last = max(asked_at.values(), default=_at(round_, round_.own_time or "", standup.zone))
    moment = _at(round_, standup.digest_time, standup.zone)
    while moment.astimezone(UTC) <= last:
        moment += timedelta(days=1)
    return moment.astimezone(UTC)


def _close(
    tx: Transaction, setup: Setup, chat: Chat, standup: Standup, round_: Round, run: Run | None
) -> bool:
    round_.closed_at = tx.now
    if not (setup.settings.has_model and digest.answers(tx, round_)):
        return digest.post(tx, chat, round_, "", run)
    jobs.follow_up(tx, standup.job, f"{digest.SUMMARY}:{round_.id}:", tx.now)
    _wake_at(tx, standup, round_, tx.now + SUMMARY_WAIT)  # a later summary is edited in
    return False


def _step(round_: Round) -> str:
    return f"round:{round_.id}:"


def _wake_at(tx: Transaction, standup: Standup, round_: Round, moment: datetime) -> None:
    if not any(
        step.message == _step(round_) and step.next_at == moment
        for step in jobs.follow_ups(tx, round_.job_id)
    ):
        jobs.cancel_follow_ups(tx, round_.job_id, _step(round_))
        jobs.follow_up(tx, standup.job, _step(round_), moment)
