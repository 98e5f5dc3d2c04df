"""The record of each occurrence."""

from collections.abc import Collection, Sequence
from dataclasses import fields
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, bindparam, func, insert, literal_column, select

from scheduler import kinds
from scheduler.problems import Problem
from storage.database import Transaction
from storage.models import Chat, Errand, Job, Kind, Reason, Run, Status
from storage.models.outbox import PENDING_LITERAL

PREVIEW_LENGTH = 200
ASIDE = timedelta(milliseconds=1)
# Through a long outage a frequent job would otherwise bury its chat.
MOST_UNDELIVERED = 20
_EPOCH = datetime.fromtimestamp(0, UTC)
ERRAND = [field.name for field in fields(Errand)]
PENDING = Run.delivery == PENDING_LITERAL

_GIVEN = ("due_at", "started_at", "zone", "one_shot", "missed", "status", "finished_at", "result_preview")
# The database copies each job's errand, which costs far less than passing it through here.
_START = insert(Run).from_select(
    ["job_id", "delivery", *ERRAND, *_GIVEN],
    select(
        Job.id,
        PENDING_LITERAL,
        *(getattr(Job, name) for name in ERRAND),
        *(bindparam(name, type_=getattr(Run, name).type) for name in _GIVEN),
    ).where(Job.id == bindparam("job")),
)
_STARTED = select(Run).where(Run.job_id.in_(bindparam("ids")), PENDING, Run.started_at == bindparam("now"))
_BUSY = (
    select(Run.job_id)
    .where(Run.job_id.in_(bindparam("ids")), PENDING)
    .group_by(Run.job_id)
    .having((func.count() > func.count(Run.finished_at)) | (func.count() >= MOST_UNDELIVERED))
)


class Occurrence(NamedTuple):
    job: Job
    due_at: datetime
    zone: ZoneInfo
    one_shot: bool
    missed: int = 0


def errand(source: Errand) -> dict[str, Any]:
    return {name: getattr(source, name) for name in ERRAND}


def start(tx: Transaction, occurrence: Occurrence) -> Run:
    record(tx, [occurrence])
    return recorded(tx, [occurrence])[0]


def record(tx: Transaction, occurrences: Sequence[Occurrence]) -> None:
    """A run for each, in one statement."""
    rows = [
        {"job": job.id, "due_at": due_at, "started_at": tx.now, "zone": zone.key}
        | {"one_shot": one_shot, "missed": missed, **_first_state(job, tx.now)}
        for job, due_at, zone, one_shot, missed in occurrences
    ]
    if rows:
        tx.flush()
        tx.connection().execute(_START, rows)


def recorded(tx: Transaction, occurrences: Sequence[Occurrence]) -> list[Run]:
    """The runs that this transaction has recorded for them, in their order."""
    keys = [(each.job.id, each.due_at.timestamp()) for each in occurrences]
    started = tx.scalars(_STARTED, {"ids": [job_id for job_id, _ in keys], "now": tx.now}) if keys else ()
    by_key = {(run.job_id, run.due_at.timestamp()): run for run in started}
    return [by_key[key] for key in keys]


def _first_state(job: Job, now: datetime) -> dict[str, Any]:
    """A message that is sent as written needs no work, so its run is recorded as finished."""
    if kinds.of(job).is_sent_as_written:
        return {"status": Status.OK, "finished_at": now, "result_preview": preview(job.message)}
    return {"status": Status.QUEUED, "finished_at": None, "result_preview": ""}


def preview(text: str) -> str:
    return " ".join(text[: 2 * PREVIEW_LENGTH].split())[:PREVIEW_LENGTH]


def finish(
    tx: Transaction, run: Run, status: Status, result: Reason | Problem | str, *, sending: bool = False
) -> None:
    """`result` is what the run produced, or why it produced nothing."""
    run.status, run.finished_at = status, tx.now
    is_reason = isinstance(result, Reason | Problem)
    run.reason, run.result_preview = (result, "") if is_reason else (None, preview(result))
    if not sending:
        run.delivery = None


def busy(tx: Transaction, job_ids: Collection[int]) -> set[int]:
    """The jobs that must not start a run now: one is unfinished, or too many await delivery."""
    return set(tx.scalars(_BUSY, {"ids": job_ids}))


def is_recorded(tx: Transaction, job: Job, due_at: datetime) -> bool:
    its_run = select(Run.id).where(Run.job_id == job.id, Run.due_at.between(due_at, due_at + 100 * ASIDE))
    return tx.scalar(its_run.limit(1)) is not None


def make_way(tx: Transaction, job: Job, since: datetime) -> None:
    """An occurrence can have only one run, so those made by a clock that has been set back move aside."""
    ahead = select(Run).where(Run.job_id == job.id, Run.due_at >= since).order_by(Run.due_at.desc())
    for run in tx.scalars(ahead).all():
        run.due_at += ASIDE
        tx.flush()


def history(tx: Transaction, chat: Chat, most: int, number: int | None = None) -> Sequence[Run]:
    """A chat's latest runs, or those of one job, which may be gone by now."""
    query = select(Run).where(Run.chat_id == chat.id, Run.kind != Kind.FOLLOW_UP)
    if number is not None:
        query = query.where(Run.number == min(number, chat.last_number + 1))
    return tx.scalars(query.order_by(Run.id.desc()).limit(most)).all()


def one_shots(chat_id: int, since: datetime = _EPOCH) -> tuple[ColumnElement[bool], ...]:
    """The conditions for the last runs of a chat's jobs, written so as to match their partial index."""
    # Without a range of `due_at`, SQLite prefers an index that has every run of the chat.
    return (
        Run.chat_id == chat_id,
        literal_column("runs.one_shot"),
        Run.number.is_not(None),
        Run.due_at >= since,
    )


def of_occurrence(tx: Transaction, run: Run) -> Sequence[Run]:
    """The first run of this one's occurrence, and then each by which a snooze brought it back."""
    first_id = run.target_id or run.id
    again = select(Run).where(*one_shots(run.chat_id), Run.target_id == first_id).order_by(Run.id)
    return [*filter(None, [tx.get(Run, first_id)]), *tx.scalars(again)]


def superseded(tx: Transaction, run: Run) -> bool:
    """Whether a later occurrence of the same job has run."""
    later = select(Run.id).where(Run.job_id == run.job_id, Run.id > run.id, Run.status != Status.SKIPPED)
    return tx.scalar(later.limit(1)) is not None


def came_of(tx: Transaction, chat: Chat, request_id: int | None) -> bool:
    """Whether a job that this message asked for has fired."""
    return tx.scalar(select(Run.id).filter_by(chat_id=chat.id, request_id=request_id).limit(1)) is not None
