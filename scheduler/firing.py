"""Firing: recording a run and advancing its job, together."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, delete, func, select
from sqlalchemy.orm import contains_eager

from scheduler import agenda, jobs, kinds, reminders, rotations, runs
from scheduler.checkins import rounds
from scheduler.jobs import breaks
from scheduler.notices import AgendaDue, CheckInFired, Notice, Publish
from scheduler.runs import Occurrence
from storage import turns
from storage.database import Transaction
from storage.models import Chat, Job, JobState, Kind, Reason, Run, Status, Step

MOST_MISSED = 100


def _check_in(tx: Transaction, chat: Chat, run: Run) -> Iterable[Notice]:
    return [CheckInFired(chat, run, rounds.take_step(tx, run) if run.step else rounds.begin(tx, run))]


def _send_agenda(tx: Transaction, chat: Chat, run: Run) -> Iterable[Notice]:
    day = agenda.day(tx, chat, ZoneInfo(run.zone))
    is_empty = not (day.undone or day.coming)
    runs.finish(tx, run, Status.SILENT if is_empty else Status.OK, "", sending=not is_empty)
    return () if is_empty else [AgendaDue(chat, run, day)]


def _publish(_: Transaction, chat: Chat, run: Run) -> Iterable[Notice]:
    return [Publish(chat, run)]


def _ask_model(tx: Transaction, _: Chat, run: Run) -> Iterable[Notice]:
    turns.enqueue_runs(tx, [run.job_id])
    return ()


# What each kind of job, and each step of one, does with its new run. A kind that `uses_model` needs no line.
ACTIONS: dict[str, Callable[[Transaction, Chat, Run], Iterable[Notice]]] = {
    Kind.REMINDER: reminders.ring,
    Step.NUDGE: reminders.nudge,
    Kind.AGENDA: _send_agenda,
    Kind.POLL: _publish,
    Kind.POST: _publish,
    Kind.STANDUP: _check_in,
    Step.CHANGED: _check_in,
    Step.ROUND: _check_in,
    Step.OPEN: _check_in,
    Step.SUMMARY: _ask_model,
}

_ACTIVE = Job.state == JobState.ACTIVE
_IS_DUE = _ACTIVE & (Job.next_at <= bindparam("now", type_=Job.next_at.type))
_DUE = (
    select(Job)
    .join(Job.chat)
    .options(contains_eager(Job.chat))
    .where(_IS_DUE)
    .order_by(Job.next_at, Job.id)
    .limit(bindparam("most"))
)
_LOCK_CHATS = (
    select(Chat.id)
    .join(Job)
    .where(_IS_DUE)
    .order_by(Job.next_at)
    .limit(bindparam("most"))
    .with_for_update(of=Chat, skip_locked=True, key_share=True)
)
_DUE_IN_CHATS = _DUE.where(Job.chat_id.in_(bindparam("chats")))
_DELETE = delete(Job).where(Job.id.in_(bindparam("ids"))).execution_options(synchronize_session=False)
_NEXT_DUE = select(func.min(Job.next_at)).where(_ACTIVE)


def next_due(tx: Transaction) -> datetime | None:
    return tx.scalar(_NEXT_DUE)


def due(tx: Transaction, most: int) -> Sequence[Job]:
    """The jobs that are due, with their chats locked. Chats that another worker has are left to it."""
    limits = {"now": tx.now, "most": most}
    if not tx.on_postgres:
        return tx.scalars(_DUE, limits).all()
    # In one statement, a lock released in mid-scan would let a chat's later job overtake an earlier one.
    chats = list(set(tx.scalars(_LOCK_CHATS, limits)))
    return tx.scalars(_DUE_IN_CHATS, limits | {"chats": chats}).all()


def fire(tx: Transaction, batch: Sequence[Job]) -> Iterator[Notice]:
    """Runs the jobs, and yields what their chats are to be told in this same transaction."""
    occurrences, spent = _advance(tx, batch)
    going, skipped = _unless_busy(tx, occurrences)
    runs.record(tx, occurrences)
    for run in runs.recorded(tx, skipped):
        runs.finish(tx, run, Status.SKIPPED, Reason.STILL_BUSY)
    for each, run in _with_runs(tx, [each for each in going if each.job.rotation]):
        rotations.take_turn(each.job, run)
    if spent:
        tx.execute(_DELETE, {"ids": spent})
    # A task's run is not loaded until its turn comes.
    turns.enqueue_runs(tx, [each.job.id for each in going if kinds.of(each.job).uses_model])
    for each, run in _with_runs(tx, [each for each in going if not kinds.of(each.job).uses_model]):
        yield from ACTIONS[run.step or run.kind](tx, each.job.chat, run)


def set_aside(job: Job) -> None:
    """For a job that could not be fired. It is kept, and holds up no other."""
    job.state = JobState.UNREADABLE


def _advance(tx: Transaction, batch: Sequence[Job]) -> tuple[list[Occurrence], list[int]]:
    """Moves each job on. Returns the occurrences that are due, and the ids of the jobs that have no more."""
    occurrences, spent = [], []
    for job in batch:
        if job.step == Step.RUN_NOW:
            occurrence, following = _extra_occurrence(tx, job), None
        else:
            occurrence, following = _due_occurrence(tx, job)
        occurrences.append(occurrence)
        if following:
            job.next_at = following
        elif kinds.of(job).has_rounds:
            job.state = JobState.PAUSED
        else:
            spent.append(job.id)
    return occurrences, spent


def _unless_busy(
    tx: Transaction, occurrences: Sequence[Occurrence]
) -> tuple[list[Occurrence], list[Occurrence]]:
    """Those that go ahead, and those that are skipped. A last one never is: nothing would make up for it."""
    repeating = [each.job.id for each in occurrences if not each.one_shot]
    busy = runs.busy(tx, repeating) if repeating else set()
    going: list[Occurrence] = []
    skipped: list[Occurrence] = []
    for each in occurrences:
        (skipped if each.job.id in busy and not each.one_shot else going).append(each)
        busy.add(each.job.id)
    return going, skipped


def _with_runs(tx: Transaction, occurrences: Sequence[Occurrence]) -> Iterable[tuple[Occurrence, Run]]:
    return zip(occurrences, runs.recorded(tx, occurrences), strict=True)


def _due_occurrence(tx: Transaction, job: Job) -> tuple[Occurrence, datetime | None]:
    """The occurrence into which all overdue ones merge, and the time of the first one after those."""
    schedule = jobs.schedule_of(job)
    following = jobs.next_after(job, job.next_at)
    missed = 0
    if following and following <= tx.now:
        missed = breaks.count_missed(job, tx.now, MOST_MISSED)
        following = jobs.next_after(job, tx.now)
    return Occurrence(job, job.next_at, schedule.zone, following is None, missed), following


def _extra_occurrence(tx: Transaction, request: Job) -> Occurrence:
    job = tx.get_one(Job, request.parent_id)
    job.watch = None  # whoever asks for a run wants the model to look
    return Occurrence(job, request.next_at, jobs.schedule_of(job).zone, not jobs.repeats(job))
